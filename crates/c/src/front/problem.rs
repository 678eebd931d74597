//! A diagnostic in the making, which does not yet know its file and line.

use super::SourceRange;
use super::files::Files;
use crate::{Diagnostic, Fix, Severity};

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub code: &'static str,
    pub range: SourceRange,
    pub message: String,
    pub help: String,
    pub fix: Option<(SourceRange, String)>,
}

impl Problem {
    pub fn error(
        code: &'static str,
        range: SourceRange,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Problem {
        Problem {
            severity: Severity::Error,
            code,
            range,
            message: message.into(),
            help: help.into(),
            fix: None,
        }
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
            fix,
        }
    }
}
