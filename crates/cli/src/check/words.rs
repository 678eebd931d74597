//! A report for a person to read.

use std::fmt::Write;

use gridstep_document::{Code, is_c};
use gridstep_grid::rules::simba::Drawing;
use gridstep_grid::{Cell, Picture, SIZE};
use gridstep_marking::{Exhibit, Failure, Figure, Points, Row, Status, Value};
use gridstep_text::printable;

/// One line.
pub fn in_brief(row: &Row, points: &Points) -> String {
    let mark = if row.report.passed() { "pass" } else { "FAIL" };
    let (score, headline) = (score(row, points), row.report.headline());
    line(&format!("{mark}  {}{score}  {headline}", row.name))
}

/// Every part, and then the failing case of each that is wrong by its own fault.
pub fn in_full(row: &Row, points: &Points) -> String {
    let Row { name, report, .. } = row;
    let Some(assignment) = &report.assignment else {
        let in_lc3 = row.code.iter().filter(|code| !is_in_c(code));
        let mut files = in_lc3.flat_map(|code| &code.files);
        let help = match files.any(|file| file.unit().assembly.has_errors()) {
            true => "  help: `gridstep asm FILE` shows each error in its line, with a fix\n",
            false => "",
        };
        return in_brief(row, points) + help + "\n";
    };
    let mut text = line(&format!(
        "{name}: {}{}",
        assignment.name,
        score(row, points)
    ));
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
        let _ = writeln!(text, "  {mark}  {:<16}{summary}", part.name);
        for warning in &part.warnings {
            let _ = writeln!(text, "{:24}warning: {warning}", "");
        }
    }
    for part in report.parts.iter().filter(|part| part.cause.is_none()) {
        if let Some(failure) = &part.failure {
            text += &failing_case(name, &part.name, failure);
        }
    }
    text + "\n"
}

pub fn is_in_c(code: &Code) -> bool {
    code.files.iter().any(|file| is_c(&file.name))
}

pub fn totals(rows: usize, passed: usize, passed_over: &[String]) -> String {
    const SHOWN: usize = 5;
    let mut text = format!("{passed} of {rows} passed.");
    if !passed_over.is_empty() {
        let (shown, rest) = passed_over.split_at(passed_over.len().min(SHOWN));
        text += &format!(" Not checked: {}", shown.join(", "));
        if !rest.is_empty() {
            text += &format!(" and {} more, which --json lists", rest.len());
        }
        text.push('.');
    }
    line(&text)
}

/// Text as one line, so that a file with a line break in its name cannot forge a row.
fn line(text: &str) -> String {
    text.replace(['\r', '\n'], " ") + "\n"
}

fn score(row: &Row, points: &Points) -> String {
    match points.is_empty() {
        true => String::new(),
        false => format!(" ({} points)", Points::show(points.score(&row.report))),
    }
}

fn failing_case(path: &str, part: &str, failure: &Failure) -> String {
    let mut text = format!("\n{part}: {}\n", failure.sentence);
    if let Some(quoted) = &failure.line {
        text += &line(&format!("  {path}:{}: {}", quoted.number, quoted.text));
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
        Exhibit::Values(values) => {
            String::from("\n") + &String::from_iter(values.iter().map(value))
        }
        Exhibit::Output { expected, actual } => {
            let expected = expected
                .iter()
                .map(|text| format!("Expected output\n{text}"));
            side_by_side(&Vec::from_iter(
                expected.chain([format!("What it printed\n{actual}")]),
            ))
        }
    }
}

fn board(figure: &Figure) -> String {
    let drawing = match figure.picture.trail {
        Some(_) => figure.picture.drawing().display().to_string(),
        None => without_walls(&figure.picture),
    };
    let notes = figure.note.replace(", ", "\n  ");
    format!("{}\n{drawing}  {notes}", figure.caption)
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

/// Texts as columns, without their blank lines. Three of them fit in 80 characters.
fn side_by_side(texts: &[String]) -> String {
    const TALLEST: usize = 24;
    let column = |text: &String| {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        // Control characters are spelled out before the padding, which keeps the columns straight.
        Vec::from_iter(lines.take(TALLEST).map(printable))
    };
    let columns: Vec<Vec<String>> = texts.iter().map(column).collect();
    let mut text = String::from("\n");
    for index in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let cell =
            |lines: &Vec<String>| format!("  {:<23.23}", lines.get(index).map_or("", |line| line));
        text += &line(String::from_iter(columns.iter().map(cell)).trim_end());
    }
    text
}
