//! Draws the assembler's diagnostics and the machine's findings as rustc draws its errors.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use gridstep_lc3::{Diagnostic, Finding, FindingKind, Program, Unit};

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
        .primary_title(&diagnostic.message)
        .id(diagnostic.code.as_str());
    let group = with_source(
        Group::with_title(title),
        unit,
        diagnostic.line,
        diagnostic.range.clone(),
    );
    draw(group.element(Level::HELP.message(&diagnostic.help)));
}

pub fn show_finding(program: &Program, finding: &Finding) {
    let level = match finding.kind() {
        FindingKind::Fault => Level::ERROR.with_name("fault"),
        FindingKind::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(
        level
            .primary_title(&finding.message)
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
    group = group.element(Level::HELP.message(&finding.help));
    if finding.needs_privilege {
        group = group.element(Level::NOTE.message("`--ignore-privilege` allows it"));
    }
    draw(group);
}

/// Prints a remark to standard error, which may well be closed.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

/// Adds the one line that `range` starts on, so that drawing takes no longer in a large file.
fn with_source<'a>(
    group: Group<'a>,
    unit: &'a Unit,
    number: usize,
    range: Range<usize>,
) -> Group<'a> {
    let text = &unit.text;
    let start = text[..range.start]
        .rfind('\n')
        .map_or(0, |newline| newline + 1);
    let line = text[start..].split('\n').next().unwrap_or_default();
    if text.is_empty() {
        return group.element(Origin::path(&unit.name));
    }
    if line.len() > LONGEST_LINE {
        return group.element(Origin::path(&unit.name).line(number));
    }
    let marked =
        AnnotationKind::Primary.span(range.start - start..(range.end - start).min(line.len()));
    group.element(
        Snippet::source(line)
            .path(&unit.name)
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

fn draw(group: Group) {
    let wants_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if wants_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let _ = writeln!(io::stderr(), "{}\n", renderer.render(&[group]));
}
