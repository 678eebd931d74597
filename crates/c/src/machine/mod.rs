//! The checked machine.

mod finding;

pub use finding::{Finding, FindingKind};

/// What a run is given, apart from its standard input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The files that the program can open, by name.
    pub files: Vec<(String, Vec<u8>)>,
    /// With a seed, memory that was never set holds garbage in place of zeros.
    pub garbage_seed: Option<u64>,
}

/// Names a variable or a block of the heap. It is the same in every run of one program and setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectKey(u64);
