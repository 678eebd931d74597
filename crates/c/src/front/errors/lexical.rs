//! Mistakes within one token.

use gridstep_text::quote;

use crate::front::files::Files;
use crate::front::limits::{DIAGNOSTICS, NAME_BYTES};
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::parser::{ParserError, SourceRange, TokenKind, WrittenToken};

/// Refuses a quote or comment that is never closed.
pub fn check_closed(token: &WrittenToken, files: &Files) -> Result<(), Box<RawDiagnostic>> {
    let open = token
        .errors
        .iter()
        .find(|error| error.message.contains("terminat"));
    open.map_or(Ok(()), |error| Err(explain(error, token, files).into()))
}

/// Gives a token's error, or adds its warnings.
pub fn check(
    token: &WrittenToken,
    files: &Files,
    warnings: &mut Vec<RawDiagnostic>,
) -> Result<(), Box<RawDiagnostic>> {
    if token.ident().is_some_and(|name| name.len() > NAME_BYTES) {
        let message = format!("this name is longer than {NAME_BYTES} characters");
        return Err(RawDiagnostic::error("too-large", token.range, message, "shorten it").into());
    }
    for error in &token.errors {
        let is_known = || warnings.iter().any(|known| known.range == error.range);
        if error.message.starts_with("unknown escape")
            && (warnings.len() > DIAGNOSTICS || is_known())
        {
            continue;
        }
        let problem = explain(error, token, files);
        if problem.is_error() {
            return Err(problem.into());
        }
        warnings.push(problem);
    }
    Ok(())
}

fn explain(error: &ParserError, token: &WrittenToken, files: &Files) -> RawDiagnostic {
    let (range, said) = (error.range, error.message.as_str());
    let text = files.text(range);
    let is = |start| said.starts_with(start);
    if is("unknown escape") {
        return unknown_escape(range, files);
    }
    if is("unterminated comment") {
        let start = SourceRange::new(range.start, range.start + 2);
        return RawDiagnostic::error(
            "unclosed",
            start,
            "this comment never ends",
            "add `*/` at its end",
        );
    }
    if is("missing terminating") {
        let mark = if said.contains('"') { '"' } else { '\'' };
        let message = format!("this `{mark}` is not closed on its line");
        let inside = text.trim_end().trim_end_matches([';', ')', '”', '’']);
        let end = range.start + inside.len() as u32;
        let curly = text[inside.len()..].starts_with(['”', '’']);
        let closing = SourceRange::new(end, end + if curly { 3 } else { 0 });
        let fix = (text.matches('"').count() <= 1).then(|| (closing, mark.into()));
        return RawDiagnostic::error(
            "unclosed",
            range,
            message,
            format!("add the closing `{mark}`"),
        )
        .with_fix(fix);
    }
    if is("multi-character") {
        let message = format!("{} is more than one character", quote(text));
        let help = "single quotes hold one plain character, and double quotes hold text";
        return RawDiagnostic::warning("long-character", range, message, help);
    }
    if is("empty character") {
        let help = "write `' '` for a space, or `'\\0'` for the end of a string";
        return RawDiagnostic::error(
            "bad-character",
            range,
            "there is no character in these quotes",
            help,
        )
        .replace("' '");
    }
    match &token.kind {
        TokenKind::Error(character) => stray(character, range, files),
        TokenKind::Int(_) | TokenKind::Float(_) => {
            let help = if said.contains("too large") {
                "the largest whole number is 18446744073709551615"
            } else if said.contains("octal") {
                "a number that starts with 0 is in base 8, so remove the 0"
            } else {
                "a name cannot start with a digit, and multiplying needs `*`"
            };
            let digits = text.trim_start_matches('0');
            let fix = said.contains("octal").then(|| (range, digits.into()));
            let message = format!(
                "{} is not a number that C can read",
                quote(token.kind.spelling())
            );
            RawDiagnostic::error("bad-number", range, message, help).with_fix(fix)
        }
        _ => super::as_it_is(error),
    }
}

fn unknown_escape(range: SourceRange, files: &Files) -> RawDiagnostic {
    let backslash = SourceRange::new(range.start, range.start + 1);
    let letter: String = files.around(backslash).1.chars().take(1).collect();
    let message = format!(
        "{} is not an escape, so it is just {}",
        quote(&format!("\\{letter}")),
        quote(&letter)
    );
    let (help, replacement) = match &*letter {
        "%" => ("write `%%` for `printf` to print a percent sign", "%"),
        _ => ("remove the backslash, or write `\\\\` to keep it", ""),
    };
    let fix = (files.text(backslash) == "\\").then(|| (backslash, replacement.into()));
    let whole = SourceRange::new(range.start, backslash.end + letter.len() as u32);
    RawDiagnostic::warning("unknown-escape", whole, message, help).with_fix(fix)
}

/// A character that C has no use for, which is most often a word processor's version of one.
fn stray(character: &str, range: SourceRange, files: &Files) -> RawDiagnostic {
    let rest = files.around(range).1;
    for (curly, straight) in [(['“', '”', '"'], '"'), (['‘', '’', '\''], '\'')] {
        if character.starts_with(curly) {
            let fix = rest.match_indices(curly).next().map(|(at, close)| {
                let whole = SourceRange::new(range.start, range.end + (at + close.len()) as u32);
                (whole, format!("{straight}{}{straight}", &rest[..at]))
            });
            let help = format!("type the straight `{straight}` instead");
            return RawDiagnostic::error(
                "curly-quotes",
                range,
                "C does not read curly quotes",
                help,
            )
            .with_fix(fix);
        }
    }
    let plain = match character.chars().next().unwrap_or_default() {
        '–' | '—' | '−' => Some("-".into()),
        '×' => Some("*".into()),
        '÷' => Some("/".into()),
        '≤' => Some("<=".into()),
        '≥' => Some(">=".into()),
        '≠' => Some("!=".into()),
        wide @ '！'..='～' => char::from_u32(wide as u32 - 0xFEE0).map(String::from),
        _ => None::<String>,
    };
    let message = format!("{} is not part of C", quote(character));
    let help = "remove it, or put it in a string or a comment";
    RawDiagnostic::error("stray-character", range, message, help).suggest(plain.as_deref())
}
