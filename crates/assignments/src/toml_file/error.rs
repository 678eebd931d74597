//! Why an exercise or course file is refused, and where.

use std::fmt;
use std::ops::Range;

use gridstep_language::{Diagnostic, Severity};

/// It displays as "line 3: what is wrong; what to try".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TomlError {
    /// Counted from 1.
    pub line: usize,
    pub column: usize,
    /// The bytes to mark, in the text as [`gridstep_text::decode`] gives it.
    pub range: Range<usize>,
    pub message: String,
    pub help: String,
}

impl TomlError {
    pub fn new(
        text: &str,
        range: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> TomlError {
        let start = text.floor_char_boundary(range.start);
        let (line, column) = gridstep_text::line_column(text, start);
        TomlError {
            line,
            column,
            range: start..text.ceil_char_boundary(range.end.max(start)),
            message: message.into(),
            help: help.into(),
        }
    }

    pub fn into_diagnostic(self, severity: Severity) -> Diagnostic {
        Diagnostic {
            severity,
            code: "exercise",
            file: 0,
            range: self.range,
            line: self.line,
            column: self.column,
            message: self.message,
            help: self.help,
            fixes: Vec::new(),
        }
    }

    /// Text that is not TOML. A word processor is named where it is the likely cause.
    pub(super) fn of_syntax(text: &str, error: &toml::de::Error) -> TomlError {
        let range = error.span().unwrap_or_default();
        let at = text.floor_char_boundary(range.start);
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let typeset = line.char_indices().find_map(|(offset, found)| {
            let (what, plain) = match found {
                '“' | '”' => ("a curly quote", "a straight \""),
                '‘' | '’' => ("a curly quote", "a straight '"),
                '−' | '–' => ("a dash", "a plain -"),
                '\u{A0}' => ("a non-breaking space", "an ordinary space"),
                _ => return None,
            };
            Some((line_start + offset, found, what, plain))
        });
        if let Some((start, found, what, plain)) = typeset {
            return TomlError::new(
                text,
                start..start + found.len_utf8(),
                format!("`{found}` is {what}, as a word processor writes it"),
                format!("type {plain} in its place, in a plain text editor"),
            );
        }
        let help = match error.message() {
            _ if line.starts_with("```") => "remove the lines of ``` from around the pasted text",
            words if words.contains("escape") => {
                "put code between ''' and ''', where a backslash is kept as it is"
            }
            words if words.contains("duplicate") => {
                "give each field once, and start each part, case or lesson with [[part]], [[part.case]] or [[lesson]]"
            }
            _ => "write `name = value`, with text in quotes, as in R0 = \"x4000\"",
        };
        let message = format!("this is not valid TOML: {}", error.message());
        TomlError::new(text, range, message, help)
    }
}

impl fmt::Display for TomlError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}; {}", self.line, self.message, self.help)
    }
}

impl std::error::Error for TomlError {}
