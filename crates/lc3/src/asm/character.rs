//! A character in single quotes, which stands for its code.

use gridstep_language::{Diagnostic, Severity};
use gridstep_text::quote;

use super::lexer::{Token, is_single_quote};
use super::string::escape;
use crate::diagnostic::DiagnosticCode;

/// The code of an ASCII character in single quotes, such as `'q'` or `'\n'`.
pub fn parse_character(text: &str) -> Option<u16> {
    match *text.as_bytes() {
        [b'\'', code, b'\''] | [b'\'', b'\\', code @ b'\'', b'\''] => Some(code.into()),
        [b'\'', b'\\', letter, b'\''] => escape(letter).map(u16::from),
        _ => None,
    }
}

/// The warning for a token that is such a character.
pub(super) fn as_number(token: Token) -> Option<Diagnostic> {
    let number = format!("x{:02X}", parse_character(token.text)?);
    let warning = DiagnosticCode::BadNumber.at(
        token.range(),
        format!("{} is read as its ASCII code", quote(token.text)),
        format!("write `{number}`: lc3tools refuses a character as a number"),
    );
    Some(Diagnostic {
        severity: Severity::Warning,
        ..warning.replace(number)
    })
}

/// Whether a word opens a single quote, perhaps after a `#` or a sign.
pub(super) fn is_quoted(word: &str) -> bool {
    word.trim_start_matches(['#', '-'])
        .starts_with(is_single_quote)
}

/// Explains a token in single quotes that is not just one character.
pub(super) fn malformed(token: Token) -> Option<Diagnostic> {
    let text = token.text;
    if !is_quoted(text) || parse_character(text).is_some() {
        return None;
    }
    let problem = |code: DiagnosticCode, complaint: &str, help: &str| {
        code.at(token.range(), format!("{} {complaint}", quote(text)), help)
    };
    let unsigned = text.trim_start_matches(['#', '-']);
    let Some(code) = parse_character(&unsigned.replace(is_single_quote, "'")) else {
        let help = "single quotes hold one ASCII character, such as `'k'` or `'\\n'`; for text, use `.STRINGZ` and double quotes";
        return Some(problem(
            DiagnosticCode::BadNumber,
            "is not a character",
            help,
        ));
    };
    let number = match text[..text.len() - unsigned.len()].contains('-') {
        true => format!("#-{code}"),
        false => format!("x{code:02X}"),
    };
    let (code, complaint) = match text == unsigned {
        true => (
            DiagnosticCode::CurlyQuotes,
            "has curly quotes, as word processors and PDFs write them",
        ),
        false => (DiagnosticCode::BadNumber, "is not a number"),
    };
    Some(
        problem(
            code,
            complaint,
            &format!("write its ASCII code: `{number}`"),
        )
        .replace(number),
    )
}
