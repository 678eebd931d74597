//! Draws the diagnostics and findings of both languages as rustc draws its errors.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};
use gridstep_language::{Diagnostic, Finding, FindingKind, Language, Severity, SourceFile};
use gridstep_lc3::{Program, Unit, hex};
use gridstep_text::printable;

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

/// Prints an LC-3 file's diagnostics to standard error.
pub fn show_all(unit: &Unit) {
    let show = |one: &Diagnostic| show(Some((&unit.name, &unit.text)), one);
    show_most(&unit.assembly.diagnostics, show, "asm");
}

pub fn show_all_in_c(sources: &[SourceFile], all: &[Diagnostic]) {
    show_most(
        all,
        |one| show(sources.get(one.file).map(text_of), one),
        "run",
    );
}

pub fn show(file: Option<SourceText>, diagnostic: &Diagnostic) {
    let message = Message {
        level: match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        },
        code: diagnostic.code,
        text: &diagnostic.message,
        help: &diagnostic.help,
    };
    draw(message.group(|group| match file {
        Some(file) => with_source(group, file, diagnostic.line, diagnostic.range.clone()),
        None => group,
    }));
}

pub fn show_finding_in_lc3(program: &Program, finding: &Finding) {
    let unit = (finding.site.place).and_then(|place| program.units().get(place.file));
    show_finding(
        unit.map(|unit| (&*unit.name, &*unit.text)),
        finding,
        Language::Lc3,
    );
}

pub fn show_finding_in_c(sources: &[SourceFile], finding: &Finding) {
    let file = (finding.site.place).and_then(|place| sources.get(place.file));
    show_finding(file.map(text_of), finding, Language::C);
}

fn show_finding(file: Option<SourceText>, finding: &Finding, language: Language) {
    let message = Message {
        level: match finding.kind {
            FindingKind::Fault => Level::ERROR.with_name("fault"),
            FindingKind::Warning => Level::WARNING,
        },
        code: finding.code,
        text: &finding.message,
        help: &finding.help,
    };
    let comment = match language {
        Language::Lc3 => ";",
        Language::C => " // ",
    };
    let mut group = message.group(|group| match file.zip(finding.site.place) {
        Some((file, place)) => with_source(
            group,
            file,
            place.line,
            code_on_line(file.1, place.line, comment),
        ),
        None => group.elements(finding.site.address.map(|at| Origin::path(hex(at)))),
    });
    if finding.needs_privilege {
        group = group.element(Level::NOTE.message("`--ignore-privilege` allows it"));
    }
    draw(group);
}

fn text_of(file: &SourceFile) -> SourceText<'_> {
    (&file.name, &file.text)
}

/// Shows them all or, if they are too many, errors first. `command` can list the rest.
fn show_most(all: &[Diagnostic], show: impl Fn(&Diagnostic), command: &str) {
    let mut shown = Vec::from_iter(all);
    if all.len() > MOST_SHOWN {
        shown.sort_by_key(|diagnostic| !diagnostic.is_error());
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
