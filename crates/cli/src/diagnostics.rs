//! Draws the diagnostics and findings of both languages as rustc draws its errors.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};
use gridstep_c as c;
use gridstep_course::TomlError;
use gridstep_lc3::{Diagnostic, Finding, FindingKind, Program, Unit};
use gridstep_text::{Severity, printable};

use crate::output::{draw, note};

/// More than this scroll the first ones, which matter most, out of sight.
const MOST_SHOWN: usize = 100;
/// A longer line is named, and not shown.
const LONGEST_LINE: usize = 1_000;

/// A source file's name and text.
type SourceText<'a> = (&'a str, &'a str);

/// A diagnostic or a finding, in either language.
struct Message<'a> {
    level: Level<'static>,
    code: &'a str,
    text: &'a str,
    help: &'a str,
}

/// Prints a file's diagnostics to standard error.
pub fn show_all(unit: &Unit) {
    let all = &unit.assembly.diagnostics;
    show_most(all, Diagnostic::is_error, |one| show(unit, one), "asm");
}

pub fn show(unit: &Unit, diagnostic: &Diagnostic) {
    let message = Message {
        level: level(diagnostic.severity),
        code: diagnostic.code.as_str(),
        text: &diagnostic.message,
        help: &diagnostic.help,
    };
    let (line, range) = (diagnostic.line, diagnostic.range.clone());
    draw(message.group(|group| with_source(group, (&unit.name, &unit.text), line, range)));
}

pub fn show_in_exercise(file: SourceText, error: &TomlError) {
    let message = Message {
        level: Level::ERROR,
        code: "exercise",
        text: &error.message,
        help: &error.help,
    };
    draw(message.group(|group| with_source(group, file, error.line, error.range.clone())));
}

pub fn show_finding(program: &Program, finding: &Finding) {
    let message = Message {
        level: kind(finding.kind() == FindingKind::Fault),
        code: finding.code.as_str(),
        text: &finding.message,
        help: &finding.help,
    };
    let mut group = message.group(|group| match finding.place {
        Some(place) => {
            let unit = &program.units()[place.file];
            let range = code_on_line(&unit.text, place.line, ";");
            with_source(group, (&unit.name, &unit.text), place.line, range)
        }
        None => group.element(Origin::path(format!("x{:04X}", finding.address))),
    });
    if finding.needs_privilege {
        group = group.element(Level::NOTE.message("`--ignore-privilege` allows it"));
    }
    draw(group);
}

pub fn show_all_in_c(sources: &[c::Source], all: &[c::Diagnostic]) {
    let show = |diagnostic: &c::Diagnostic| {
        let message = Message {
            level: level(diagnostic.severity),
            code: diagnostic.code,
            text: &diagnostic.message,
            help: &diagnostic.help,
        };
        draw(message.group(|group| match sources.get(diagnostic.file) {
            Some(c::Source { name, text }) => with_source(
                group,
                (name, text),
                diagnostic.line,
                diagnostic.range.clone(),
            ),
            None => group,
        }));
    };
    show_most(all, c::Diagnostic::is_error, show, "run");
}

pub fn show_finding_in_c(sources: &[c::Source], finding: &c::Finding) {
    let message = Message {
        level: kind(finding.kind == c::FindingKind::Fault),
        code: finding.code,
        text: &finding.message,
        help: &finding.help,
    };
    let place = (finding.place).and_then(|place| Some((sources.get(place.file)?, place.line)));
    draw(message.group(|group| match place {
        Some((c::Source { name, text }, line)) => {
            with_source(group, (name, text), line, code_on_line(text, line, " // "))
        }
        None => group,
    }));
}

/// Shows them all or, if they are too many, errors first. `command` can list the rest.
fn show_most<T>(all: &[T], is_error: fn(&T) -> bool, show: impl Fn(&T), command: &str) {
    let mut shown: Vec<&T> = all.iter().collect();
    if all.len() > MOST_SHOWN {
        shown.sort_by_key(|diagnostic| !is_error(diagnostic));
        shown.truncate(MOST_SHOWN);
    }
    shown.into_iter().for_each(show);
    if all.len() > MOST_SHOWN {
        note(&format!(
            "{} more are not shown; `gridstep {command} --json` lists them",
            all.len() - MOST_SHOWN
        ));
    }
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    }
}

fn kind(is_fault: bool) -> Level<'static> {
    match is_fault {
        true => Level::ERROR.with_name("fault"),
        false => Level::WARNING,
    }
}

impl<'a> Message<'a> {
    /// The title, whatever `with_place` adds, and the help.
    fn group(self, with_place: impl FnOnce(Group<'a>) -> Group<'a>) -> Group<'a> {
        let title = self.level.primary_title(printable(self.text)).id(self.code);
        let help = (!self.help.is_empty()).then(|| Level::HELP.message(printable(self.help)));
        with_place(Group::with_title(title)).elements(help)
    }
}

/// Adds the one line that `range` starts on, so that drawing takes no longer in a large file.
fn with_source<'a>(
    group: Group<'a>,
    (name, text): SourceText,
    number: usize,
    range: Range<usize>,
) -> Group<'a> {
    let name = printable(name);
    let start = text[..text.floor_char_boundary(range.start)]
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
    let shown_at =
        |offset: usize| printable(&line[..line.floor_char_boundary(offset - start)]).len();
    let marked = AnnotationKind::Primary.span(shown_at(range.start)..shown_at(range.end));
    group.element(
        Snippet::source(printable(line))
            .path(name)
            .line_start(number)
            .annotation(marked),
    )
}

/// The bytes of a line without its indent and comment.
fn code_on_line(text: &str, number: usize, comment: &str) -> Range<usize> {
    let mut lines = text.split_inclusive('\n');
    let start: usize = lines
        .by_ref()
        .take(number.saturating_sub(1))
        .map(str::len)
        .sum();
    let code = lines
        .next()
        .and_then(|line| line.split(comment).next())
        .unwrap_or_default()
        .trim_end();
    start + code.len() - code.trim_start().len()..start + code.len()
}
