//! A diagnostic in the making, which does not yet know its file and line.

use gridstep_language::{Diagnostic, Fix, Severity};
use gridstep_text::quote;

use super::files::Files;
use crate::parser::SourceRange;

/// A range and its new text.
pub type Edit = (SourceRange, String);

#[derive(Clone, Debug)]
pub struct RawDiagnostic {
    pub severity: Severity,
    pub code: &'static str,
    pub range: SourceRange,
    pub message: String,
    pub help: String,
    pub fix: Option<Edit>,
}

impl RawDiagnostic {
    pub fn error(
        code: &'static str,
        range: SourceRange,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> RawDiagnostic {
        RawDiagnostic {
            severity: Severity::Error,
            code,
            range,
            message: message.into(),
            help: help.into(),
            fix: None,
        }
    }

    pub fn warning(
        code: &'static str,
        range: SourceRange,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> RawDiagnostic {
        RawDiagnostic {
            severity: Severity::Warning,
            ..RawDiagnostic::error(code, range, message, help)
        }
    }

    pub fn unsupported(range: SourceRange, what: &str, help: &str) -> RawDiagnostic {
        let message = format!("Gridstep does not support {what}");
        RawDiagnostic::error("unsupported", range, message, help)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Offers to replace the problem's own range.
    pub fn replace(self, replacement: impl Into<String>) -> RawDiagnostic {
        let range = self.range;
        self.edit(range, replacement)
    }

    pub fn edit(self, range: SourceRange, replacement: impl Into<String>) -> RawDiagnostic {
        self.with_fix(Some((range, replacement.into())))
    }

    pub fn with_fix(self, fix: Option<Edit>) -> RawDiagnostic {
        RawDiagnostic { fix, ..self }
    }

    /// Asks whether `name` was meant, and offers it.
    pub fn suggest(self, name: Option<&str>) -> RawDiagnostic {
        let Some(name) = name else { return self };
        let help = format!("did you mean {}?", quote(name));
        RawDiagnostic { help, ..self }.replace(name)
    }

    /// A problem in text that Gridstep supplied is shown at the start of the file `fallback`.
    pub fn place(self, files: &Files, fallback: usize) -> Diagnostic {
        let (file, range) = files
            .locate(self.range)
            .map_or((fallback, 0..0), |(place, bytes)| (place.file, bytes));
        let fix = self.fix.and_then(|(range, replacement)| {
            let (place, range) = files.locate(range)?;
            (place.file == file).then_some(Fix { range, replacement })
        });
        let text = files.0.get(file);
        Diagnostic {
            file,
            severity: self.severity,
            code: self.code,
            line: text.map_or(1, |text| text.line(range.start)),
            column: text.map_or(1, |text| text.column(range.start)),
            range,
            message: self.message,
            help: self.help,
            fixes: Vec::from_iter(fix),
        }
    }
}

/// Where text goes to follow `range` directly.
pub fn after(range: SourceRange) -> SourceRange {
    SourceRange::at(range.end)
}

/// The candidate that `word` most likely misspells.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 40;
    const MOST_TRIED: usize = 1_000;
    /// Comparing two words pairs each letter of one with each of the other.
    const MOST_PAIRS: usize = 100_000;
    let allowed = word.len() / 3;
    let lower = word.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|&other| other != word && other.len() <= LONGEST_WORD)
        .filter(|other| other.len().abs_diff(word.len()) <= allowed)
        .take(MOST_TRIED.min(MOST_PAIRS / word.len().max(1) / word.len().max(1)))
        .map(|other| {
            (
                strsim::osa_distance(&lower, &other.to_ascii_lowercase()),
                other,
            )
        })
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, other)| other)
}
