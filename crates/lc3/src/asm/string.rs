//! Text in double quotes: the operand of `.STRINGZ`.

use gridstep_language::Diagnostic;
use gridstep_text::{is_blank, quote};

use super::Mnemonic;
use super::lexer::{Kind, Token, is_quote, lines, tokenize};
use super::mnemonic::Form;
use crate::diagnostic::{DiagnosticCode, DiagnosticList};

/// The words of a string token, with the final zero.
pub(super) fn words(token: Token, report: &mut DiagnosticList) -> Vec<u16> {
    let (start, text) = contents(token, report);
    let mut words = Vec::with_capacity(text.len() + 1);
    // A line's end is one x0A, however the file spells it.
    let is_kept = |&(index, _): &(usize, u8)| !text.as_bytes()[index..].starts_with(b"\r\n");
    let as_line_feed = |(index, byte)| (index, if byte == b'\r' { b'\n' } else { byte });
    let mut bytes = text
        .bytes()
        .enumerate()
        .filter(is_kept)
        .map(as_line_feed)
        .peekable();
    while let Some((index, mut byte)) = bytes.next() {
        if let (b'\\', Some(&(_, next))) = (byte, bytes.peek()) {
            // As in lc3as, a backslash before a line's end leaves just that end.
            match escape(next).or((next == b'\n').then_some(next)) {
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

/// Where a string ends that a line of these `tokens` leaves open: after how many of the `following`
/// lines, and at what offset. `None` if none is open, or if its closing quote is simply missing.
pub(super) fn later_end<'a>(
    tokens: &[Token],
    following: impl Iterator<Item = (usize, &'a str)>,
) -> Option<(usize, usize)> {
    let [directive, last] = tokens.last_chunk()?;
    if last.kind != (Kind::String { closed: false }) || directive.mnemonic()?.form != Form::Stringz
    {
        return None;
    }
    let mut tokens = Vec::new();
    for (count, (offset, line)) in (1..).zip(following) {
        tokens.clear();
        tokenize(line, offset, &mut tokens);
        // Words such as "in" and "and" are opcodes too, so only a directive shows that this is code.
        let mut mnemonics = tokens.iter().filter_map(Token::mnemonic);
        let may_be_code = tokens.is_empty() || mnemonics.clone().next().is_some();
        if mnemonics.any(Mnemonic::is_directive) {
            return None;
        }
        let is_closer = |&(index, _): &(usize, &str)| !line[..index].ends_with('\\');
        if let Some((index, closer)) = line.match_indices(is_quote).find(is_closer) {
            let end = index + closer.len();
            let after = line[end..].trim_start_matches(is_blank);
            let is_in_comment = may_be_code && line[..index].contains(';');
            let ends_line = after.is_empty() || after.starts_with(';');
            return (ends_line && !is_in_comment).then_some((count, offset + end));
        }
    }
    None
}

/// As [`words`], for a string whose first line is `token`, and whose text with its quotes is `whole`.
pub(super) fn words_over_lines(token: Token, whole: &str, report: &mut DiagnosticList) -> Vec<u16> {
    let parts: Vec<&str> = lines(whole).map(|(_, line)| line).collect();
    let joined =
        parts.iter().map(
            |part| match (part.len() - part.trim_end_matches('\\').len()) % 2 {
                1 => &part[..part.len() - 1],
                _ => part,
            },
        );
    let warning = DiagnosticCode::StringOverLines.at(
        token.range(),
        format!(
            "this string runs over {} lines, and each line's end is stored in it",
            parts.len()
        ),
        "lc3tools refuses it: keep it on one line, and write `\\n` for each new line",
    );
    let range = token.start..token.start + whole.len();
    report.add(warning.edit(range, Vec::from_iter(joined).join("\\n")));
    let kind = Kind::String { closed: true };
    words(
        Token {
            kind,
            text: whole,
            ..token
        },
        report,
    )
}

/// What lies between the quotes, and its offset.
fn contents<'a>(token: Token<'a>, report: &mut DiagnosticList) -> (usize, &'a str) {
    let mut inside = token.text.chars();
    let opener = inside.next();
    let start = token.end() - inside.as_str().len();
    if token.kind == (Kind::String { closed: false }) {
        let help = "end it with `\"` on the same line; write `\\n` for a new line";
        let problem = DiagnosticCode::UnterminatedString.at(
            token.range(),
            "this string has no closing quote",
            help,
        );
        report.add(problem.edit(token.end()..token.end(), "\""));
    } else if (opener, inside.next_back()) != (Some('"'), Some('"')) {
        let problem = DiagnosticCode::CurlyQuotes.at(
            token.range(),
            "this string has curly quotes, as word processors and PDFs write them",
            "use straight quotes: `\"`",
        );
        report.add(problem.replace(format!("\"{}\"", inside.as_str())));
    }
    (start, inside.as_str())
}

pub(super) fn escape(letter: u8) -> Option<u8> {
    Some(match letter {
        b'n' => b'\n',
        b't' => b'\t',
        b'r' => b'\r',
        b'a' => 0x07,
        b'b' => 0x08,
        b'f' => 0x0C,
        b'v' => 0x0B,
        b'e' => 0x1B,
        b'0' => 0,
        b'\\' | b'"' => letter,
        _ => return None,
    })
}

fn unknown_escape(text: &str, start: usize) -> Diagnostic {
    let written: String = text.chars().take(2).collect();
    DiagnosticCode::UnknownEscape
        .at(
            start..start + written.len(),
            format!(
                "{} is not an escape, so both characters are kept",
                quote(&written)
            ),
            r#"the escapes are \n \t \r \a \b \f \v \e \0 \\ and \"; write `\\` for a backslash"#,
        )
        .replace(format!("\\{written}"))
}

fn non_ascii(character: char, start: usize) -> Diagnostic {
    let size = character.len_utf8();
    DiagnosticCode::NonAsciiString.at(
        start..start + size,
        format!(
            "{} is not ASCII, so it takes {size} words",
            quote(&character.to_string())
        ),
        "other LC-3 tools may store it differently, so plain ASCII characters are safer",
    )
}
