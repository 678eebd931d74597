//! A report for a person to read.

use std::fmt::Write;

use gridstep_course::check::{Failure, Status, Verdict};
use gridstep_course::class::{Points, Row};
use gridstep_course::{Scene, Spot, Variable};

/// One line.
pub fn in_brief(row: &Row, points: &Points) -> String {
    let mark = if row.report.passed() { "pass" } else { "FAIL" };
    plain(&format!(
        "{mark}  {}{}  {}",
        row.name,
        score(row, points),
        row.report.headline()
    )) + "\n"
}

/// Every routine, and then the failing case of each that is wrong by its own fault.
pub fn in_full(row: &Row, points: &Points) -> String {
    let Row { name, report, .. } = row;
    let Some(assignment) = report.assignment else {
        let mut files = row.code.iter().flat_map(|code| &code.files);
        let help = match files.any(|file| file.unit().assembly.has_errors()) {
            true => "  help: `gridstep asm FILE` shows each error in its line, with a fix\n",
            false => "",
        };
        return in_brief(row, points) + help + "\n";
    };
    let mut text = plain(&format!(
        "{name}: {}{}",
        assignment.name,
        score(row, points)
    )) + "\n";
    for verdict in &report.routines {
        let mark = match verdict.status {
            Status::Pass => "pass",
            Status::Fail => "FAIL",
            Status::Missing { .. } => "todo",
        };
        let cause = verdict
            .cause
            .map(|cause| format!(": mend {cause} first"))
            .unwrap_or_default();
        let _ = writeln!(
            text,
            "  {mark}  {:<16}{}{cause}",
            verdict.name,
            verdict.summary()
        );
        for warning in &verdict.warnings {
            let _ = writeln!(text, "{:24}warning: {}", "", plain(warning));
        }
    }
    for verdict in report
        .routines
        .iter()
        .filter(|verdict| verdict.cause.is_none())
    {
        text.extend(
            verdict
                .failure
                .as_ref()
                .map(|failure| failing_case(row, verdict, failure)),
        );
    }
    text + "\n"
}

pub fn totals(rows: usize, passed: usize, passed_over: &[String]) -> String {
    const SHOWN: usize = 5;
    let mut text = format!("{passed} of {rows} passed.");
    if !passed_over.is_empty() {
        text += &format!(
            " Passed over: {}",
            passed_over[..passed_over.len().min(SHOWN)].join(", ")
        );
        if passed_over.len() > SHOWN {
            text += &format!(
                " and {} more, which --json lists",
                passed_over.len() - SHOWN
            );
        }
        text.push('.');
    }
    plain(&text) + "\n"
}

/// A student's text, without the characters that would command a terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

fn score(row: &Row, points: &Points) -> String {
    match points.is_empty() {
        true => String::new(),
        false => format!(" ({} points)", Points::show(points.score(&row.report))),
    }
}

fn failing_case(row: &Row, verdict: &Verdict, failure: &Failure) -> String {
    let mut text = format!("\n{}: {}\n", verdict.name, plain(&failure.sentence));
    if let Some((number, line)) = row.code.as_ref().and_then(|code| failure.line_in(code)) {
        let _ = writeln!(
            text,
            "  {}",
            plain(&format!("{}:{number}: {line}", row.name))
        );
    }
    if let Some(help) = &failure.help {
        let _ = writeln!(text, "  help: {}", plain(help));
    }
    if failure.actual != failure.expected {
        let scenes = [
            ("before", &failure.before),
            ("expected", &failure.expected),
            ("what happened", &failure.actual),
        ];
        text += &side_by_side(&scenes.map(|(title, scene)| (title, picture(scene))));
    } else if let Some(expected) = failure
        .expected_output
        .as_ref()
        .filter(|text| text.lines().count() > 2)
    {
        text += &side_by_side(&[
            ("expected", expected.clone()),
            ("printed", failure.output.clone()),
        ]);
    }
    text
}

fn picture(scene: &Scene) -> String {
    let mut text = scene.display();
    for &variable in Variable::of(scene.lives().is_some()) {
        let _ = writeln!(
            text,
            "  {:<12}{}",
            variable.label(),
            scene[Spot::Variable(variable)] as i16
        );
    }
    text
}

fn side_by_side(columns: &[(&str, String)]) -> String {
    const TALLEST: usize = 24;
    let columns: Vec<Vec<&str>> = (columns.iter())
        .map(|(title, text)| {
            [*title]
                .into_iter()
                .chain(text.lines().filter(|line| !line.trim().is_empty()))
                .take(TALLEST)
                .collect()
        })
        .collect();
    let mut text = String::from("\n");
    for index in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let cell =
            |lines: &Vec<&str>| format!("  {:<23.23}", plain(lines.get(index).unwrap_or(&"")));
        let _ = writeln!(
            text,
            "{}",
            String::from_iter(columns.iter().map(cell)).trim_end()
        );
    }
    text
}
