//! Puts the errors of the parser's crate into a beginner's words.
//!
//! That crate gives only sentences, so they are matched by their wording. Its version is pinned,
//! and the tests hold every message.

mod braces;
pub mod lexical;
pub mod meaning;
pub mod syntax;
pub mod tolerated;
mod types;

use super::raw_diagnostic::RawDiagnostic;
use crate::parser::{ParserError, is_beyond_the_parser};

/// The pieces of a message that are in single quotes: names and types.
fn quoted(message: &str) -> Vec<&str> {
    message.split('\'').skip(1).step_by(2).collect()
}

/// An error too rare to have words of our own.
fn as_it_is(error: &ParserError) -> RawDiagnostic {
    const LONGEST: usize = 160;
    if error.message.contains("inside a statement expression") {
        let help = "write it as an ordinary block";
        return RawDiagnostic::unsupported(error.range, "labels and jumps inside `({ … })`", help);
    }
    let first = error.message.split([';', '\n']).next().unwrap_or_default();
    let message = gridstep_text::printable(&first[..first.floor_char_boundary(LONGEST)]);
    if is_beyond_the_parser(error) {
        return RawDiagnostic::unsupported(
            error.range,
            "this part of C",
            "write it in a more usual way",
        );
    }
    let help = "check this line against an example that works";
    RawDiagnostic::error("invalid-c", error.range, message.replace('\'', "`"), help)
}
