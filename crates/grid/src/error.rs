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

/// The user's text as a message shows it: in backticks, short, with invisible characters named.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 32;
    let mut quoted = String::from('`');
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == LONGEST => {
                quoted.push('…');
                break;
            }
            '\t' => quoted.push(' '),
            '\0'..='\x1F'
            | '\x7F'..='\u{9F}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}'
            | '\u{FEFF}' => quoted += &format!("<U+{:04X}>", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "`"
}
