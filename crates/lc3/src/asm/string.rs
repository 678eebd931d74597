//! Text in quotes: the operand of `.STRINGZ`, and single characters.

use super::lexer::{Kind, Token};
use crate::diagnostic::{Code, Diagnostic, Report, quote};

/// The words of a string token, with the final zero.
pub(super) fn words(token: Token, report: &mut Report) -> Vec<u16> {
    let (start, text) = contents(token, report);
    let mut words = Vec::with_capacity(text.len() + 1);
    let mut bytes = text.bytes().enumerate().peekable();
    while let Some((index, mut byte)) = bytes.next() {
        if let (b'\\', Some(&(_, next))) = (byte, bytes.peek()) {
            match escape(next) {
                Some(meaning) => (byte, _) = (meaning, bytes.next()),
                None => report.add(unknown_escape(&text[index..], start + index)),
            }
        }
        words.push(byte.into());
    }
    words.push(0);
    if let Some((index, character)) = text.char_indices().find(|(_, c)| !c.is_ascii()) {
        report.add(non_ascii(character, start + index));
    }
    words
}

/// The code of an ASCII character in single quotes, such as `'q'` or `'\n'`.
pub(crate) fn parse_character(text: &str) -> Option<u16> {
    match *text.as_bytes() {
        [b'\'', code, b'\''] | [b'\'', b'\\', code @ b'\'', b'\''] => Some(code.into()),
        [b'\'', b'\\', letter, b'\''] => escape(letter).map(u16::from),
        _ => None,
    }
}

/// What lies between the quotes, and its offset.
fn contents<'a>(token: Token<'a>, report: &mut Report) -> (usize, &'a str) {
    let mut inside = token.text.chars();
    let opener = inside.next();
    let start = token.end() - inside.as_str().len();
    if token.kind == (Kind::String { closed: false }) {
        let help = "end it with `\"` on the same line; write `\\n` for a new line";
        let problem = Diagnostic::new(
            Code::UnterminatedString,
            token.range(),
            "this string has no closing quote",
            help,
        );
        report.add(problem.edit(token.end()..token.end(), "\""));
    } else if (opener, inside.next_back()) != (Some('"'), Some('"')) {
        let problem = Diagnostic::new(
            Code::CurlyQuotes,
            token.range(),
            "this string has curly quotes, as word processors and PDFs write them",
            "use straight quotes: `\"`",
        );
        report.add(problem.replace(format!("\"{}\"", inside.as_str())));
    }
    (start, inside.as_str())
}

fn escape(letter: u8) -> Option<u8> {
    Some(match letter {
        b'n' => b'\n',
        b't' => b'\t',
        b'r' => b'\r',
        b'e' => 0x1B,
        b'0' => 0,
        b'\\' | b'"' => letter,
        _ => return None,
    })
}

fn unknown_escape(text: &str, start: usize) -> Diagnostic {
    let written: String = text.chars().take(2).collect();
    Diagnostic::new(
        Code::UnknownEscape,
        start..start + written.len(),
        format!(
            "{} is not an escape, so both characters are kept",
            quote(&written)
        ),
        r#"the escapes are \n \t \r \e \0 \\ and \"; write `\\` for a backslash"#,
    )
    .replace(format!("\\{written}"))
}

fn non_ascii(character: char, start: usize) -> Diagnostic {
    let size = character.len_utf8();
    Diagnostic::new(
        Code::NonAsciiString,
        start..start + size,
        format!(
            "{} is not ASCII, so it takes {size} words",
            quote(&character.to_string())
        ),
        "other LC-3 tools store it differently, so plain ASCII characters are safer",
    )
}
