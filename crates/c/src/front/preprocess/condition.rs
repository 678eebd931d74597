//! Decides `#if` and its relatives.

use gridstep_text::quote;

use super::{Checked, Preprocessor, Token};
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::front::{constant, limits};
use crate::parser::ast::{ExternalDecl, InitializerKind};
use crate::parser::{Keyword, Punct, SourceRange, TokenKind, for_parser, parse};

impl Preprocessor<'_> {
    /// Whether the lines after `#word operands` are wanted.
    pub(super) fn holds(
        &mut self,
        word: &str,
        operands: &[Token],
        line: SourceRange,
    ) -> Checked<bool> {
        let wrong = || {
            let message = format!("this `#{word}` has no condition that can be worked out");
            let help = "write it like `#if SIZE > 8` or `#ifdef DEBUG`";
            RawDiagnostic::error("bad-directive", line, message, help)
        };
        if word.ends_with("def") {
            let name = operands.first().and_then(Token::name).ok_or_else(wrong)?;
            return Ok(self.is_defined(name) != word.ends_with("ndef"));
        }
        let mut resolved = Vec::new();
        let mut rest = operands;
        while let [first, after @ ..] = rest {
            let (name, after) = match after {
                _ if first.text() != "defined" => (None, after),
                [open, name, close, after @ ..]
                    if open.is(Punct::LParen) && close.is(Punct::RParen) =>
                {
                    (Some(name), after)
                }
                [name, after @ ..] => (Some(name), after),
                [] => return Err(wrong().into()),
            };
            resolved.push(match name {
                Some(name) => self.made(
                    if self.is_defined(name.text()) {
                        "1"
                    } else {
                        "0"
                    },
                    first,
                )?,
                None => first.clone(),
            });
            rest = after;
        }
        let expanded = self.expand(resolved, 0)?;
        if let Some(asking) = expanded
            .iter()
            .find(|token| token.text().starts_with("__has_"))
        {
            let what = quote(asking.text());
            return Err(RawDiagnostic::unsupported(
                asking.range,
                &what,
                "include the header without asking",
            )
            .into());
        }
        Ok(evaluate(&expanded, line)?.ok_or_else(wrong)? != 0)
    }

    fn is_defined(&self, name: &str) -> bool {
        self.macros.contains_key(name) || matches!(name, "__LINE__" | "__FILE__")
    }
}

/// The parser reads only declarations, so it is given `int value = expression;`.
fn evaluate(expression: &[Token], line: SourceRange) -> Checked<Option<i64>> {
    let name = TokenKind::Ident("value".into());
    let start = [
        TokenKind::Keyword(Keyword::Int),
        name.clone(),
        TokenKind::Punct(Punct::Assign),
    ];
    let end = [TokenKind::Punct(Punct::Semi), TokenKind::Eof];
    // Any word that is left, even a keyword, counts as 0.
    let middle = expression
        .iter()
        .map(|token| token.name().map_or(&token.lexed.kind, |_| &name));
    let kinds = start.iter().chain(middle).chain(&end);
    let tokens: Vec<_> = kinds.map(|kind| for_parser(kind, line)).collect();
    limits::check_nesting(&tokens)?;
    let (tree, errors) = parse(&tokens);
    let ([ExternalDecl::Decl(declaration)], []) = (&tree.items[..], &errors[..]) else {
        return Ok(None);
    };
    let value = declaration
        .declarators
        .first()
        .and_then(|first| first.init.as_ref());
    Ok(match value.map(|value| &value.kind) {
        Some(InitializerKind::Expr(expr)) => constant::value(expr, &|_| Some(0)),
        _ => None,
    })
}
