//! The words and numbers that are new in C23. `bool` and its values are the parser's own.

use gridstep_text::quote;

use super::Name;
use super::raw_diagnostic::RawDiagnostic;
use crate::parser::{Keyword, ParserToken, TokenKind, spelling};

/// Makes a keyword of each such word that is used as one, and warns of the first.
pub fn claim_keywords(tokens: &mut [ParserToken], names: &[Name]) -> Option<RawDiagnostic> {
    let is_free = |word| names.iter().all(|name| name.name != word);
    let applied = [
        (
            "static_assert",
            Keyword::StaticAssert,
            "add `#include <assert.h>`",
        ),
        ("alignof", Keyword::Alignof, "add `#include <stdalign.h>`"),
        ("alignas", Keyword::Alignas, "add `#include <stdalign.h>`"),
        ("typeof_unqual", Keyword::TypeofUnqualGnu, "use `typeof`"),
    ];
    let applied = Vec::from_iter(applied.iter().filter(|(word, ..)| is_free(*word)));
    let mut warning = None;
    for index in 1..tokens.len() {
        let (word, next) = (spelling(tokens, index - 1), &tokens[index]);
        let (keyword, help) = match applied.iter().find(|(own, ..)| *own == word) {
            Some(&&(_, keyword, help)) if next.kind.spelling() == "(" => (keyword, help),
            _ if word == "constexpr" && next.kind.macro_name().is_some() => {
                (Keyword::Constexpr, "use `const`, `enum` or `#define`")
            }
            _ => continue,
        };
        let message = format!("{} is a keyword only in C23", quote(word));
        let token = &mut tokens[index - 1];
        token.kind = TokenKind::Keyword(keyword);
        let help = format!("{help} (gcc before 15 refuses this)");
        warning.get_or_insert(RawDiagnostic::warning(
            "gcc-version",
            token.range,
            message,
            help,
        ));
    }
    warning
}

pub fn digit_separator(tokens: &[ParserToken]) -> Option<RawDiagnostic> {
    let token = tokens.iter().find(|token| {
        let word = token.kind.spelling();
        word.starts_with(|first: char| first.is_ascii_digit()) && word.contains('\'')
    })?;
    let message = "a `'` between digits is new in C23";
    let help = "remove it (gcc before 15 refuses this)";
    Some(RawDiagnostic::warning(
        "gcc-version",
        token.range,
        message,
        help,
    ))
}
