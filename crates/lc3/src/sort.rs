//! Deprecated adapters over the standard sorts.

use std::cmp::Ordering;

/// The indices below `len`, in order. Equal ones stay as they were.
#[deprecated(note = "use `slice::sort_by`")]
pub fn indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// A sorted copy. Equal items stay as they were.
#[deprecated(note = "use `slice::sort_by_key`")]
pub fn by_key<T: Clone, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> Vec<T> {
    let mut sorted = items.to_vec();
    sorted.sort_by_key(key);
    sorted
}
