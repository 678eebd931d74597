//! What is wrong with a file, as data for a front end to draw.

use std::ops::Range;

pub use gridstep_text::{Fix, Severity};

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// An index into the sources.
    pub file: usize,
    pub severity: Severity,
    /// The kind of the diagnostic, which is stable.
    pub code: &'static str,
    /// Bytes of the file's text.
    pub range: Range<usize>,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    pub message: String,
    pub help: String,
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Quotes a piece of the user's text for a message: short, on one line, and safe to print.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 48;
    let words: Vec<&str> = text.split_ascii_whitespace().take(LONGEST).collect();
    let line = words.join(" ");
    let mut characters = line.chars();
    let start: String = characters.by_ref().take(LONGEST).collect();
    let rest = characters.next().map_or("", |_| "…");
    format!("`{}{rest}`", gridstep_text::printable(&start))
}
