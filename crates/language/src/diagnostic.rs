//! A mistake that is found before a run.

use std::ops::Range;

use gridstep_text::sentence;

use crate::Place;

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// A fixed name for its kind, such as `unknown-opcode`.
    pub code: &'static str,
    /// An index into the program's files.
    pub file: usize,
    /// Bytes of the file's text. Empty at 0 for a file that is not text.
    pub range: Range<usize>,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    pub message: String,
    /// What to try.
    pub help: String,
    /// Each is as likely as the others to be what was meant.
    pub fixes: Vec<Fix>,
}

/// An edit that very likely fixes a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub range: Range<usize>,
    pub replacement: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn place(&self) -> Place {
        Place {
            file: self.file,
            line: self.line,
        }
    }

    /// Offers to replace the diagnostic's own range.
    pub fn replace(self, replacement: impl Into<String>) -> Diagnostic {
        let range = self.range.clone();
        self.edit(range, replacement)
    }

    /// Offers one more fix.
    pub fn edit(mut self, range: Range<usize>, replacement: impl Into<String>) -> Diagnostic {
        let replacement = replacement.into();
        self.fixes.push(Fix { range, replacement });
        self
    }

    /// What is wrong and what to try.
    pub fn sentences(&self) -> String {
        format!("{} {}", sentence(&self.message), sentence(&self.help))
    }
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}
