//! Tells the errors that every compiler gives from those that may be Gridstep's alone.

use gridstep_language::{Diagnostic, SourceFile};

/// Gridstep's limits, what its library lacks, and the rules in which it is stricter than some versions of gcc.
const DOUBTFUL_CODES: [&str; 7] = [
    "unsupported",
    "too-large",
    "too-deep",
    "undefined-function",
    "pointer-mix-up",
    "missing-prototype",
    "invalid-c",
];

/// The words that C23 or glibc's headers have, and that Gridstep takes for undeclared names.
const DOUBTFUL_WORDS: [&str; 11] = [
    "bool", "true", "false", "nullptr", "uint", "ulong", "ushort", "u_char", "u_short", "u_int",
    "u_long",
];

/// Whether a usual compiler may take the code for which Gridstep gives this error.
pub fn may_be_valid(sources: &[SourceFile], error: &Diagnostic) -> bool {
    let text = sources.get(error.file).map_or("", |file| &file.text);
    let marked = text.get(error.range.clone()).unwrap_or_default();
    // gcc continues a line even where spaces follow its backslash.
    let is_continued = |line: &str| line.trim_end().ends_with('\\') && !line.ends_with('\\');
    DOUBTFUL_CODES.contains(&error.code)
        || DOUBTFUL_WORDS.contains(&marked)
        || text.lines().take(error.line).any(is_continued)
}
