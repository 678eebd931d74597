//! Where a run pauses for the debugger to look at it, so that it goes at full speed elsewhere.

use std::ops::Range;

use super::{Listing, Statement};

#[derive(Default)]
pub struct Lookout {
    /// What to run in place of the program's own listing.
    pub marked: Option<Listing>,
    /// It pauses after an instruction that changes any of this memory.
    pub addresses: Vec<Range<u64>>,
    /// Whether it must pause even if the memory is given the value that it had.
    pub sees_rewrites: bool,
    /// It pauses before a return from this many calls, or fewer.
    pub floor: usize,
    /// The change that it paused after, and the statement that made it.
    pub seen: Option<(Touch, Statement)>,
}

/// A change to watched memory.
#[derive(Clone, Debug)]
pub struct Touch {
    pub addresses: Range<u64>,
    /// If not, the memory has become unset or has ended.
    pub is_write: bool,
}

pub fn overlap(one: &Range<u64>, other: &Range<u64>) -> bool {
    one.start < other.end && other.start < one.end
}
