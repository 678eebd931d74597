//! Full-width characters, which a Chinese or Japanese keyboard types in place of ASCII.

use gridstep_language::{Diagnostic, Fix};
use gridstep_text::quote;

use super::lexer::{Kind, Token};
use crate::diagnostic::{DiagnosticCode, join_fixes};

/// One error for all those in a line's tokens. In a string they are text.
pub(super) fn check(tokens: &[Token], source: &str) -> Option<Diagnostic> {
    let mut edits = Vec::new();
    for token in tokens.iter().filter(|token| is_in(token)) {
        edits.extend(token.text.char_indices().filter_map(|(index, wide)| {
            let start = token.start + index;
            Some(Fix {
                range: start..start + wide.len_utf8(),
                replacement: plain(wide)?.into(),
            })
        }));
    }
    let first = edits.first()?;
    let (wide, plain) = (
        quote(&source[first.range.clone()]),
        quote(&first.replacement),
    );
    let problem = DiagnosticCode::UnexpectedText.at(
        first.range.clone(),
        format!("{wide} is a full-width character, not the plain {plain}"),
        format!("switch your keyboard to English, and type {plain}"),
    );
    Some(Diagnostic {
        fixes: Vec::from_iter(join_fixes(edits, source)),
        ..problem
    })
}

pub(super) fn is_in(token: &Token) -> bool {
    !token.text.is_ascii()
        && !matches!(
            token.kind,
            Kind::String { .. } | Kind::StringOverLines { .. }
        )
        && token
            .text
            .chars()
            .any(|character| plain(character).is_some())
}

fn plain(wide: char) -> Option<char> {
    match wide {
        '！'..='～' => char::from_u32(u32::from(wide) - u32::from('！') + u32::from('!')),
        '、' => Some(','),
        '。' => Some('.'),
        _ => None,
    }
}
