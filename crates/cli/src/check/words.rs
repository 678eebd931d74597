//! A report for a person to read.

use std::fmt::Write;

use gridstep_grid::rules::simba::Drawing;
use gridstep_grid::{Cell, Picture, SIZE};
use gridstep_judge::output::OutputMatch;
use gridstep_judge::{Exhibit, Failure, Figure, Points, Status, Value};
use gridstep_language::Language;
use gridstep_lc3::Unit;
use gridstep_marking::sheet::Footer;
use gridstep_marking::{Mark, Row, Scheme};
use gridstep_text::{counted, printable};

use super::job::Job;

/// One line, and one more for each thing that the marker should look at.
pub fn in_brief(mark: &Mark, scheme: &Scheme) -> String {
    if mark.needs_person() {
        return line(&format!("LOOK  {}", who(mark))) + &notes(mark.flags());
    }
    let verdict = if mark.report().passed() {
        "pass"
    } else {
        "FAIL"
    };
    let (who, score, headline) = (who(mark), score(mark, scheme), mark.report().headline());
    line(&format!("{verdict}  {who}{score}  {headline}")) + &notes(mark.flags())
}

/// Every part, and then the failing case of each that is wrong by its own fault.
pub fn in_full(mark: &Mark, scheme: &Scheme) -> String {
    let row @ Row { report, .. } = mark.counted();
    let Some(assignment) = &report.assignment else {
        let in_lc3 = row
            .code
            .iter()
            .filter(|code| code.language() == Some(Language::Lc3));
        let mut files = in_lc3.flat_map(|code| &code.files);
        let help = match files.any(|file| Unit::of(file).assembly.has_errors()) {
            true => "  help: `gridstep asm FILE` shows each error in its line, with a fix\n",
            false => "",
        };
        return in_brief(mark, scheme) + help + "\n";
    };
    let mut text = line(&format!(
        "{}: {}{}",
        who(mark),
        assignment.name,
        score(mark, scheme)
    ));
    text += &notes(
        report
            .meant_for
            .iter()
            .map(|_| report.headline())
            .chain(mark.flags()),
    );
    let names = report.parts.iter().map(|part| part.name.chars().count());
    let width = names.fold(15, usize::max);
    for part in &report.parts {
        let mark = match part.status {
            Status::Pass => "pass",
            Status::Fail => "FAIL",
            Status::Missing { .. } => "todo",
        };
        let cause = part
            .cause
            .as_ref()
            .map(|cause| format!(": fix {cause} first"));
        let summary = part.summary() + &cause.unwrap_or_default();
        let _ = writeln!(text, "  {mark}  {:<width$} {summary}", part.name);
        if let Some(award) = scheme.award(part).filter(|_| part.cause.is_some()) {
            let [earned, worth] = [award.earned, award.worth].map(Points::show);
            let _ = writeln!(
                text,
                "{:24}{earned} of {worth} points. {}",
                "", award.reason
            );
        }
        for warning in &part.warnings {
            let _ = writeln!(text, "{:24}warning: {warning}", "");
        }
    }
    for part in report.parts.iter().filter(|part| part.cause.is_none()) {
        if let Some(failure) = &part.failure {
            text += &failing_case(row, &part.name, failure);
        }
    }
    text + "\n"
}

/// What to say where no assignment was named, and no program is for one of those that are built in.
pub fn for_no_assignment(students: usize) -> String {
    let (subject, object) = match students {
        1 => ("This program is not", "it"),
        _ => ("None of these programs is", "one"),
    };
    format!(
        "{subject} for Blocks or Save Simba, so there is nothing to check {object} against. \
         Use `gridstep run` to run {object}, or add `--exercise FILE.toml` to check against an exercise."
    )
}

pub fn checked_as(job: &Job) -> String {
    match job.is_for_no_assignment {
        true => String::new(),
        false => format!("Checked as “{}”.\n", job.coursework.name().name),
    }
}

#[derive(Default)]
pub struct Totals {
    pub students: usize,
    pub passed: usize,
    need_person: usize,
}

impl Totals {
    pub fn add(&mut self, mark: &Mark) {
        self.students += 1;
        self.passed += usize::from(mark.report().passed());
        self.need_person += usize::from(mark.needs_person());
    }

    /// Says how many students have no score, if any has none.
    pub fn unjudged(&self) -> Option<String> {
        let verbs = match self.need_person {
            0 => return None,
            1 => "needs a person, and has",
            _ => "need a person, and have",
        };
        Some(format!(
            "{} {verbs} no score.",
            counted(self.need_person, "student")
        ))
    }

    pub fn in_words(&self, footer: &Footer) -> String {
        const SHOWN: usize = 5;
        let passed_over = &footer.passed_over;
        let mut text = format!("{} of {} passed.", self.passed, self.students);
        if !passed_over.is_empty() {
            let (shown, rest) = passed_over.split_at(passed_over.len().min(SHOWN));
            text += &format!(" Not checked: {}", shown.join(", "));
            if !rest.is_empty() {
                text += &format!(" and {} more, which --json lists", rest.len());
            }
            text.push('.');
        }
        let notes = footer.notes.iter().cloned().chain(self.unjudged());
        notes.chain([text]).map(|one| line(&one)).collect()
    }
}

/// Text as one line, so that a file with a line break in its name cannot forge a row.
pub fn line(text: &str) -> String {
    text.replace(['\r', '\n'], " ") + "\n"
}

/// The student as their system names them, or else the file.
fn who(mark: &Mark) -> String {
    let late = if mark.is_late() { ", late" } else { "" };
    match mark.student.is_from_system() {
        true => mark.student.label() + late,
        false => mark.counted().name.clone(),
    }
}

fn notes(notes: impl IntoIterator<Item = String>) -> String {
    (notes.into_iter())
        .map(|note| line(&format!("      note: {note}")))
        .collect()
}

fn score(mark: &Mark, scheme: &Scheme) -> String {
    let shown = |score| format!(" ({} points)", Points::show(score));
    mark.score(scheme).map(shown).unwrap_or_default()
}

pub fn failing_case(row: &Row, part: &str, failure: &Failure) -> String {
    let mut text = format!("\n{part}: {}\n", failure.sentence);
    if let Some(quoted) = &failure.line {
        let first = row.code.as_ref().and_then(|code| code.files.first());
        let path = match first.is_some_and(|first| first.name != quoted.file) {
            true => &quoted.file,
            false => &row.name,
        };
        text += &line(&format!("  {path}:{}: {}", quoted.number, quoted.text));
        text.extend(quoted.reason.iter().map(|why| format!("  {why}\n")));
    }
    if let Some(help) = &failure.help {
        let _ = writeln!(text, "  help: {help}");
    }
    text.extend(failure.exhibits.iter().map(exhibit));
    text
}

fn exhibit(exhibit: &Exhibit) -> String {
    match exhibit {
        Exhibit::Boards(figures) => side_by_side(&Vec::from_iter(figures.iter().map(board))),
        Exhibit::Displays(displays) => side_by_side(&displays.in_letters()),
        Exhibit::Values(values) => {
            String::from("\n") + &String::from_iter(values.iter().map(value))
        }
        Exhibit::Text { caption, text } => {
            let lines = [&**caption].into_iter().chain(text.lines());
            String::from("\n") + &String::from_iter(lines.map(|own| line(&format!("  {own}"))))
        }
        Exhibit::Output {
            expected,
            actual,
            compare,
        } => {
            let column = |caption, text, other| {
                let lines = (compare.shown(text, other).into_iter()).map(|(line, _)| line + "\n");
                match compare {
                    OutputMatch::Lines => without_blank_lines(&format!("{caption}\n{text}")),
                    _ => format!("{caption}\n{}", String::from_iter(lines)),
                }
            };
            let printed = column("What it printed", actual, expected.as_deref());
            let expected =
                (expected.iter()).map(|text| column("Expected output", text, Some(actual)));
            side_by_side(&Vec::from_iter(expected.chain([printed])))
        }
    }
}

fn board(figure: &Figure) -> String {
    let drawing = match figure.picture.trail {
        Some(_) => figure.picture.drawing().display().to_string(),
        None => without_walls(&figure.picture),
    };
    let notes = figure.note.replace(", ", "\n  ");
    without_blank_lines(&format!("{}\n{drawing}  {notes}", figure.caption))
}

fn without_blank_lines(text: &str) -> String {
    Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty())).join("\n")
}

/// A board as the Blocks report draws it.
fn without_walls(picture: &Picture) -> String {
    let mut text = String::new();
    for cell in Cell::all() {
        let place = Drawing::place_of(cell);
        match picture
            .strays
            .iter()
            .find(|stray| (stray.0, stray.1) == place)
        {
            Some((.., stray)) => text += stray,
            None => text.push(picture.board[cell].symbol()),
        }
        text.extend((cell.column() == SIZE - 1).then_some('\n'));
    }
    text
}

fn value(value: &Value) -> String {
    let expected = value.expected.as_ref().filter(|_| value.is_wrong());
    let remark = expected.map_or(String::new(), |expected| {
        format!(", but should be {expected}")
    });
    format!("  {:<12} {}{remark}\n", value.name, value.actual)
}

/// Texts as columns that fit in 80 characters. `…` shows where one is cut.
fn side_by_side(texts: &[String]) -> String {
    const TALLEST: usize = 24;
    const NARROWEST: usize = 23;
    let widest = (78 / texts.len().max(1)).saturating_sub(3).max(NARROWEST);
    let fitted = |line: &str| {
        // Control characters are spelled out before the padding, which keeps the columns straight.
        let line = printable(line.trim_end());
        match line.chars().count() > widest {
            true => format!("{line:.*}…", widest - 1),
            false => line,
        }
    };
    let column = |text: &String| {
        let more = text.lines().nth(TALLEST).map(|_| "…");
        Vec::from_iter(text.lines().take(TALLEST).chain(more).map(fitted))
    };
    let columns: Vec<Vec<String>> = texts.iter().map(column).collect();
    let lengths = columns.iter().flatten().map(|line| line.chars().count());
    let width = lengths.fold(NARROWEST, usize::max);
    let mut text = String::from("\n");
    for index in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let cell =
            |lines: &Vec<String>| format!("  {:<width$}", lines.get(index).map_or("", |line| line));
        text += &line(String::from_iter(columns.iter().map(cell)).trim_end());
    }
    text
}
