//! What is wrong with a file or script, where, and what to try.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// Line and column, counted from 1. `None` when the file as a whole is at fault.
    pub place: Option<(usize, usize)>,
    /// What was found, and what was expected.
    pub message: String,
    /// What to try.
    pub help: String,
}

impl InputError {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            place: None,
            message: message.into(),
            help: help.into(),
        }
    }

    /// Places the error at a byte offset in `text`.
    pub fn at(self, text: &str, offset: usize) -> Self {
        Self {
            place: Some(gridstep_text::line_column(text, offset)),
            ..self
        }
    }
}

/// The place and the message, without the help.
impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}
