//! Splits text into lines, and a line into tokens. Mistakes are left for the parser.

use std::ops::Range;

use gridstep_text::is_blank;

use super::Mnemonic;
use crate::Reg;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The offset in the file.
    pub start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An opcode, label, register or number.
    Word,
    /// Includes its quotes. One that is not closed runs to the end of the line.
    String {
        closed: bool,
    },
    /// The first line of a string that closes on a later one, just before the offset `end`.
    StringOverLines {
        end: usize,
    },
    Comma,
    Colon,
    /// A full-width semicolon. What follows it on the line was meant as a comment.
    WideSemicolon,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn mnemonic(&self) -> Option<&'static Mnemonic> {
        Mnemonic::find(self.text)
    }
}

/// Each line's offset and text. A line ends at LF, CR or CRLF.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let len = rest
            .bytes()
            .position(|b| b == b'\n' || b == b'\r')
            .unwrap_or(rest.len());
        let line = (start, &rest[..len]);
        start += len
            + if rest[len..].starts_with("\r\n") {
                2
            } else {
                1
            };
        Some(line)
    })
}

/// Appends the tokens of the line at `offset`, up to its comment.
pub(super) fn tokenize<'a>(line: &'a str, offset: usize, tokens: &mut Vec<Token<'a>>) {
    let mut rest = line.trim_start_matches(is_blank);
    while let Some(first) = rest.chars().next() {
        let (kind, len) = match first {
            ';' => return,
            '；' => (Kind::WideSemicolon, first.len_utf8()),
            ',' | '，' | '、' => (Kind::Comma, first.len_utf8()),
            ':' | '：' => (Kind::Colon, first.len_utf8()),
            _ if is_quote(first) => string(rest, first),
            _ if let Some(len) = single_quoted_len(rest) => (Kind::Word, len),
            _ => (Kind::Word, word_len(rest)),
        };
        let start = offset + line.len() - rest.len();
        tokens.push(Token {
            kind,
            text: &rest[..len],
            start,
        });
        if kind == Kind::WideSemicolon {
            return;
        }
        rest = rest[len..].trim_start_matches(is_blank);
    }
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

pub(super) fn is_single_quote(character: char) -> bool {
    matches!(character, '\'' | '‘' | '’')
}

/// The length of what starts `text` in single quotes, with any `#` or sign before them.
fn single_quoted_len(text: &str) -> Option<usize> {
    let inside = (text.trim_start_matches(['#', '-'])).strip_prefix(is_single_quote)?;
    // The first character is text whatever it is, as in `';'`.
    let first_len = match inside.starts_with("\\''") {
        true => 2,
        false => inside.chars().next()?.len_utf8(),
    };
    let rest = inside[first_len..].trim_start_matches(|c| c != ';' && !is_single_quote(c));
    Some(text.len() - rest.strip_prefix(is_single_quote)?.len())
}

fn word_len(text: &str) -> usize {
    let ends_word = |(index, character): &(usize, char)| match character {
        'A'..='Z' | 'a'..='z' | '0'..='9' => false,
        ',' | ':' | ';' | '，' | '、' | '：' | '；' => true,
        // In `R1#2` and `.FILL#2` a number starts. In `ROW#2` the label goes on.
        '#' => Reg::parse(&text[..*index]).is_some() || Mnemonic::find(&text[..*index]).is_some(),
        _ => is_blank(*character) || is_quote(*character),
    };
    text.char_indices()
        .find(ends_word)
        .map_or(text.len(), |(index, _)| index)
}

fn string(text: &str, opener: char) -> (Kind, usize) {
    let mut curly_end = None;
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        let end = index + character.len_utf8();
        match character {
            '\\' => _ = characters.next(),
            '"' => return (Kind::String { closed: true }, end),
            _ if !is_quote(character) => {}
            // Between straight quotes a curly one is text, unless nothing else closes the string.
            _ if opener == '"' => curly_end = Some(end),
            _ => return (Kind::String { closed: true }, end),
        }
    }
    let closed = curly_end.is_some();
    (
        Kind::String { closed },
        curly_end.unwrap_or(text.trim_end().len()),
    )
}
