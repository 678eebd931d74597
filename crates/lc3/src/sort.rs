//! One sort for every type. The standard one is compiled again for each, which costs the page 7 kB
//! of WebAssembly a time.

use std::cmp::Ordering;

/// The indices below `len`, in order. Equal ones stay as they were.
#[inline(never)]
pub fn indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

pub fn by_key<T: Clone, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> Vec<T> {
    let order = indices(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    order
        .into_iter()
        .map(|index| items[index].clone())
        .collect()
}
