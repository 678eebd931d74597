//! Finds the brace that is missing or left over, from how the lines are indented.

use cinrs_core::SourceRange;
use cinrs_core::pp::Token;

use crate::front::files::{Files, is_system};
use crate::front::problem::{Problem, after};

/// `None` if there are as many `{` as `}`.
pub fn unmatched(tokens: &[Token], files: &Files) -> Option<Problem> {
    let count = |brace| {
        tokens
            .iter()
            .filter(|token| token.kind.spelling() == brace)
            .count()
    };
    let surplus = count("{").cmp(&count("}"));
    if surplus.is_eq() {
        return None;
    }
    let mut open: Vec<(SourceRange, usize)> = Vec::new();
    let (mut line, mut indent, mut last) = (None, 0, None);
    let mut suspect = None;
    for token in tokens
        .iter()
        .filter(|token| !is_system(token.range) && !token.is_eof())
    {
        let (range, text) = (token.range, token.kind.spelling());
        let place = files.locate(range).map(|(place, _)| place);
        let starts_line = std::mem::replace(&mut line, place) != place;
        let follows_statement =
            last.is_some_and(|last: &Token| matches!(last.kind.spelling(), ";" | "}"));
        if starts_line
            && (follows_statement
                || matches!(text, "{" | "}")
                || last.is_some_and(|last| last.kind.spelling() == "{"))
        {
            indent = width(files.indent(range));
            if let Some(&(opener, outer)) = open.last().filter(|_| suspect.is_none()) {
                let has_left = match text {
                    "}" => indent < outer,
                    "case" | "default" => false,
                    _ => indent <= outer && follows_statement,
                };
                if surplus.is_gt() && has_left {
                    let closing = format!("{}}}", files.indent(opener));
                    suspect = Some(unclosed(opener).with_fix(files.line_before(range, &closing)));
                } else if surplus.is_lt() && text == "}" && indent > outer {
                    suspect = Some(unopened(range, files));
                }
            }
        }
        match text {
            "{" => open.push((range, indent)),
            "}" if open.pop().is_none() => return suspect.or(Some(unopened(range, files))),
            _ => {}
        }
        last = Some(token);
    }
    suspect.or(Some(
        unclosed(open.last()?.0).edit(after(last?.range), " }"),
    ))
}

fn width(indent: &str) -> usize {
    indent.len() + 3 * indent.matches('\t').count()
}

fn unclosed(opener: SourceRange) -> Problem {
    Problem::error(
        "unclosed",
        opener,
        "this `{` is never closed",
        "add `}` where its block ends",
    )
}

fn unopened(closer: SourceRange, files: &Files) -> Problem {
    let help = "remove it, or add the `{` where its block starts";
    Problem::error("extra-brace", closer, "this `}` has no `{`", help)
        .with_fix(Some(files.removal(closer)))
}
