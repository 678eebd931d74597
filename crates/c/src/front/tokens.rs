//! Splits text into tokens, forgiving what editors and word processors leave in it.

use std::sync::Arc;

use cinrs_core::lex::{self, Keyword, TokenKind};
use cinrs_core::{Options, SourceRange, Standard, TargetModel, pp};

/// A token as it was written. Macros and headers use each one many times.
pub type Lexed = Arc<lex::Token>;

/// GNU C89 takes both old habits, such as a `main` with no type, and all of C99.
pub fn options() -> Options {
    let mut options = Options::gnu(Standard::C89).for_target(TargetModel::LP64);
    // Defining a variadic function is refused in our own words, whichever Rust built this.
    options.c_variadic = true;
    options
}

/// The tokens of a text whose first byte is at `start`. The last is the end of the text.
pub fn lex(text: &str, start: u32) -> Vec<Lexed> {
    // Each replacement keeps the length, so that positions hold.
    let mut clean = text.replace("\r\n", "\0\n").replace('\r', "\n");
    if clean.contains('\0') {
        let restore = |(new, old): (char, char)| if new == '\0' { old } else { new };
        clean = clean.chars().zip(text.chars()).map(restore).collect();
    }
    if clean.starts_with('\u{FEFF}') {
        clean.replace_range(..3, "   ");
    }
    let mut tokens = Vec::new();
    let (mut starts_line, mut after_blank) = (false, false);
    for mut token in lex::lex_text(&clean, start, &(&options()).into()) {
        token.bol |= starts_line;
        token.preceded_by_space |= after_blank;
        after_blank = matches!(&token.kind, TokenKind::Error(text) if text.chars().all(is_blank));
        starts_line = after_blank && token.bol;
        if !after_blank {
            tokens.push(Arc::new(token));
        }
    }
    tokens
}

/// Pasting from a page or a PDF brings odd spaces, and DOS ends a file with Ctrl-Z.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

/// A token for the parser, which wants GNU's spellings of keywords made plain.
pub fn for_parser(kind: &TokenKind, range: SourceRange) -> pp::Token {
    let keyword = match kind.macro_name().unwrap_or_default() {
        "__attribute__" | "__attribute" => Some(Keyword::Attribute),
        "__extension__" => Some(Keyword::Extension),
        "__inline__" | "__inline" => Some(Keyword::InlineGnu),
        "__restrict__" | "__restrict" => Some(Keyword::RestrictGnu),
        "__alignof__" | "__alignof" => Some(Keyword::AlignofGnu),
        "__const" => Some(Keyword::Const),
        "__volatile__" => Some(Keyword::Volatile),
        _ => None,
    };
    pp::Token {
        kind: keyword.map_or_else(|| kind.clone(), TokenKind::Keyword),
        range,
        origin: pp::Origin::Source,
    }
}

/// How the token at `index` is written. It is empty where there is none.
pub fn spelling(tokens: &[pp::Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| token.kind.spelling())
}
