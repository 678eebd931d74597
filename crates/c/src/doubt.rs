//! Tells the errors that every compiler gives from those that may be Gridstep's alone.

use gridstep_language::Diagnostic;

/// Gridstep's limits, what its library lacks, calls that gcc builds wrongly, and errors too rare to sort.
const DOUBTFUL_CODES: [&str; 6] = [
    "unsupported",
    "too-large",
    "too-deep",
    "undefined-function",
    "wrong-arguments",
    "invalid-c",
];

/// Whether a usual compiler may take the code for which Gridstep gives this error.
pub fn may_be_valid(error: &Diagnostic) -> bool {
    DOUBTFUL_CODES.contains(&error.code)
}
