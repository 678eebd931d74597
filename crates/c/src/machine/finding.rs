//! What the machine has to say about a run.

use crate::Place;

/// A mistake that showed while the program ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// A fixed name for its kind, such as `out-of-bounds`.
    pub code: &'static str,
    pub kind: FindingKind,
    pub place: Option<Place>,
    /// The step to seek to, so that the next step is the one that made the mistake.
    pub step: u64,
    /// What happened, with the expression and its values.
    pub message: String,
    /// What to try.
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// The run cannot go on.
    Fault,
    /// The run goes on as it would under gcc. It comes once for each line.
    Warning,
}

impl FindingKind {
    pub fn as_str(self) -> &'static str {
        match self {
            FindingKind::Fault => "fault",
            FindingKind::Warning => "warning",
        }
    }
}
