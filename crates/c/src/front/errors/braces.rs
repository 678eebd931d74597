//! Finds the brace that is missing or left over, from how the lines are indented.

use crate::front::files::{Files, is_system};
use crate::front::raw_diagnostic::{RawDiagnostic, after};
use crate::parser::{ParserToken, SourceRange};

/// A `{`, or the end of a heading such as `if (…)` that has none, and its statement's indent.
#[derive(Clone, Copy)]
struct Opening {
    range: SourceRange,
    indent: usize,
}

/// `None` if there are as many `{` as `}`.
pub fn unmatched(tokens: &[ParserToken], files: &Files) -> Option<RawDiagnostic> {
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
    let (mut open, mut headings): (Vec<Opening>, Vec<Opening>) = (Vec::new(), Vec::new());
    let (mut line, mut indent) = (None, 0);
    let (mut last, mut last_range) = (";", SourceRange::at(0));
    for token in tokens
        .iter()
        .filter(|token| !is_system(token.range) && !token.is_eof())
    {
        let (range, text) = (token.range, token.kind.spelling());
        let place = files.locate(range).map(|(place, _)| place);
        let follows_statement = matches!(last, ";" | "}");
        let follows_heading = matches!(last, ")" | "else" | "do") && text != "{";
        let is_new =
            follows_statement || follows_heading || last == "{" || matches!(text, "{" | "}");
        let mut heading = None;
        if std::mem::replace(&mut line, place) != place && is_new {
            headings.extend(follows_heading.then_some(Opening {
                range: last_range,
                indent,
            }));
            indent = width(files.indent(range));
            while let Some(ended) = headings.pop_if(|heading| heading.indent >= indent) {
                heading = Some(ended).filter(|ended| ended.indent == indent);
            }
            if let Some(opening) = open.last() {
                let has_left = match text {
                    "}" => indent < opening.indent,
                    "case" | "default" => false,
                    _ => indent <= opening.indent && follows_statement,
                };
                if surplus.is_gt() && has_left {
                    let closing = format!("{}}}", files.indent(opening.range));
                    return Some(
                        unclosed(opening.range).with_fix(files.line_before(range, &closing)),
                    );
                } else if surplus.is_lt() && text == "}" && indent > opening.indent {
                    return Some(unopened(range, heading, files));
                }
            }
        }
        match text {
            "{" => open.push(Opening { range, indent }),
            "}" if open.pop().is_none() => return Some(unopened(range, heading, files)),
            _ => {}
        }
        (last, last_range) = (text, range);
    }
    Some(unclosed(open.last()?.range).edit(after(last_range), " }"))
}

fn width(indent: &str) -> usize {
    indent.len() + 3 * indent.matches('\t').count()
}

fn unclosed(opener: SourceRange) -> RawDiagnostic {
    RawDiagnostic::error(
        "unclosed",
        opener,
        "this `{` is never closed",
        "add `}` where its block ends",
    )
}

/// `heading` is the one that `closer` lines up with.
fn unopened(closer: SourceRange, heading: Option<Opening>, files: &Files) -> RawDiagnostic {
    let Some((Opening { range, .. }, (place, _))) = heading.zip(files.locate(closer)) else {
        let help = "remove it, or add the `{` where its block starts";
        return RawDiagnostic::error("extra-brace", closer, "this `}` has no `{`", help)
            .with_fix(Some(files.removal(closer)));
    };
    let message = format!("there is no `{{` here for the `}}` on line {}", place.line);
    RawDiagnostic::error(
        "extra-brace",
        range,
        message,
        "add the `{`, or remove that `}`",
    )
    .edit(after(range), " {")
}
