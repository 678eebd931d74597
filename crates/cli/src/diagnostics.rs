//! Draws the assembler's diagnostics and the machine's findings as rustc draws its errors.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};
use gridstep_lc3::{Diagnostic, Finding, FindingKind, Program, Unit};
use gridstep_text::printable;

use crate::output::{draw, note};

/// More than this scroll the first ones, which matter most, out of sight.
const MOST_SHOWN: usize = 100;
/// A longer line is named, and not shown.
const LONGEST_LINE: usize = 1_000;

/// Prints a file's diagnostics to standard error.
pub fn show_all(unit: &Unit) {
    let all = &unit.assembly.diagnostics;
    let mut shown: Vec<&Diagnostic> = all.iter().collect();
    if all.len() > MOST_SHOWN {
        shown.sort_by_key(|diagnostic| !diagnostic.is_error());
        shown.truncate(MOST_SHOWN);
    }
    for diagnostic in shown {
        show(unit, diagnostic);
    }
    if all.len() > MOST_SHOWN {
        note(&format!(
            "{} more are not shown; `gridstep asm --json` lists them",
            all.len() - MOST_SHOWN
        ));
    }
}

pub fn show(unit: &Unit, diagnostic: &Diagnostic) {
    let level = if diagnostic.is_error() {
        Level::ERROR
    } else {
        Level::WARNING
    };
    let title = level
        .primary_title(printable(&diagnostic.message))
        .id(diagnostic.code.as_str());
    let group = with_source(
        Group::with_title(title),
        unit,
        diagnostic.line,
        diagnostic.range.clone(),
    );
    draw(group.element(Level::HELP.message(printable(&diagnostic.help))));
}

pub fn show_finding(program: &Program, finding: &Finding) {
    let level = match finding.kind() {
        FindingKind::Fault => Level::ERROR.with_name("fault"),
        FindingKind::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(
        level
            .primary_title(printable(&finding.message))
            .id(finding.code.as_str()),
    );
    group = match finding.place {
        Some(place) => {
            let unit = &program.units()[place.file];
            with_source(
                group,
                unit,
                place.line,
                code_on_line(&unit.text, place.line),
            )
        }
        None => group.element(Origin::path(format!("x{:04X}", finding.address))),
    };
    group = group.element(Level::HELP.message(printable(&finding.help)));
    if finding.needs_privilege {
        group = group.element(Level::NOTE.message("`--ignore-privilege` allows it"));
    }
    draw(group);
}

/// Adds the one line that `range` starts on, so that drawing takes no longer in a large file.
fn with_source<'a>(
    group: Group<'a>,
    unit: &'a Unit,
    number: usize,
    range: Range<usize>,
) -> Group<'a> {
    let (text, name) = (&unit.text, printable(&unit.name));
    let start = text[..range.start]
        .rfind('\n')
        .map_or(0, |newline| newline + 1);
    let line = text[start..].split('\n').next().unwrap_or_default();
    if text.is_empty() {
        return group.element(Origin::path(name));
    }
    if line.len() > LONGEST_LINE {
        return group.element(Origin::path(name).line(number));
    }
    // Escapes are longer than what they stand for, so the mark moves with them.
    let shown_at = |offset: usize| printable(&line[..(offset - start).min(line.len())]).len();
    let marked = AnnotationKind::Primary.span(shown_at(range.start)..shown_at(range.end));
    group.element(
        Snippet::source(printable(line))
            .path(name)
            .line_start(number)
            .annotation(marked),
    )
}

/// The bytes of a line without its indent and comment.
fn code_on_line(text: &str, number: usize) -> Range<usize> {
    let mut lines = text.split_inclusive('\n');
    let start: usize = lines.by_ref().take(number - 1).map(str::len).sum();
    let code = lines
        .next()
        .and_then(|line| line.split(';').next())
        .unwrap_or_default()
        .trim_end();
    start + code.len() - code.trim_start().len()..start + code.len()
}
