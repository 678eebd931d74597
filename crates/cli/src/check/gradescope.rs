//! The results.json that Gradescope reads from an autograder.

use std::path::Path;

use gridstep_document::course::Master;
use gridstep_judge::{Part, Points, Report, Status};
use gridstep_marking::{ClassError, Coursework, Mark, Row, Scheme};
use gridstep_text::{printable, sentence};
use serde_json::{Value, json};

use super::job::Job;
use super::words;
use crate::CommandError;
use crate::files::{self, FileKind};

pub const RESULTS: FileKind = FileKind {
    name: "Gradescope's results",
    recognises: |bytes| {
        serde_json::from_slice(bytes).is_ok_and(|json: Value| json["tests"].is_array())
    },
};

/// Writes the results for a submission that has no mark, with the reason.
pub fn write_refusal(
    path: &Path,
    coursework: &Coursework,
    scheme: &Scheme,
    error: &ClassError,
) -> Result<(), CommandError> {
    let row = Row {
        name: String::new(),
        report: Report {
            needs_person: *error != ClassError::NoFiles,
            ..Report::refused(error.to_string())
        },
        code: None,
    };
    write(path, &results(&row, None, &[], &coursework.parts(), scheme))
}

pub fn write_marked(path: &Path, job: &Job, mark: Option<&Mark>) -> Result<(), CommandError> {
    let Some(mark) = mark else {
        return write_refusal(path, &job.coursework, &job.scheme, &ClassError::NoFiles);
    };
    let row = mark.counted();
    let copy = job.master.as_ref().map(Master::students_copy).transpose();
    let copy = copy.map_err(|error| CommandError::Input(format!("error: {error}")))?;
    let copy = copy.filter(|copy| copy.incomplete().is_some());
    let open = copy.zip(row.code.clone()).map(|(copy, code)| Row {
        report: copy.coursework().check(code, job.options),
        ..row.clone()
    });
    let (notes, parts) = (mark.which_counts(), job.coursework.parts());
    write(
        path,
        &results(row, open.as_ref(), &notes, &parts, &job.scheme),
    )
}

/// Gradescope refuses a file with no score, so parts that have no points are each worth 1.
pub fn or_one_each(points: Points, parts: &[String]) -> Points {
    match points.is_empty() {
        true => parts.iter().map(|name| (name.clone(), 100)).collect(),
        false => points,
    }
}

/// `open` is the same work checked without the hidden cases, if there are any. Until the due date a
/// student sees only that, since a hidden case can change any count, cause or warning in `row`.
fn results(
    row: &Row,
    open: Option<&Row>,
    notes: &[String],
    parts: &[String],
    scheme: &Scheme,
) -> Value {
    let mut scheme = scheme.clone();
    scheme.points = or_one_each(scheme.points, parts);
    let mut lines = [&[open.unwrap_or(row).report.headline()], notes].concat();
    let mut results = json!({"output_format": "text", "stdout_visibility": "hidden"});
    let mut tests = Vec::new();
    if let Some(open) = open {
        lines.push(
            "Hidden cases count too. Their results and your score come after the due date.".into(),
        );
        let shown = open.report.parts.iter().filter(|part| part.cases > 0);
        tests.extend(shown.map(|part| {
            let mut test = test(open, &part.name, "visible");
            test["name"] = format!("{}, without the hidden cases", part.name).into();
            test
        }));
    }
    match scheme.score(&row.report) {
        None => lines.push(
            "Gridstep could not check this work, so it has no score. Tell your instructor.".into(),
        ),
        Some(score) => {
            let visibility = open.map_or("visible", |_| "after_due_date");
            tests.extend(parts.iter().map(|name| {
                let mut test = test(row, name, visibility);
                test["score"] = number(row.report.part(name).and_then(|part| scheme.earned(part)));
                test["max_score"] = number(scheme.points.of(name));
                test
            }));
            // Without it, Gradescope adds up the tests.
            if open.is_none() {
                results["score"] = number(Some(score));
            }
        }
    }
    results["output"] = printable(&lines.join("\n")).into();
    results["tests"] = tests.into();
    results
}

fn test(row: &Row, name: &str, visibility: &str) -> Value {
    let part = row.report.part(name);
    let has_passed = part.is_some_and(|part| part.status == Status::Pass);
    json!({
        "name": name,
        "status": if has_passed { "passed" } else { "failed" },
        "output": printable(&part.map_or_else(|| row.report.headline(), |part| output(row, part))),
        "output_format": "text",
        "visibility": visibility,
    })
}

fn write(path: &Path, results: &Value) -> Result<(), CommandError> {
    path.parent().map_or(Ok(()), files::make_folder)?;
    RESULTS.write(path, format!("{results:#}\n"))
}

fn output(row: &Row, part: &Part) -> String {
    let mut text = words::line(&sentence(&part.summary()));
    match &part.failure {
        _ if part.cause.is_some() => text += &words::line(&part.explanation()),
        Some(failure) => text += &words::failing_case(row, &part.name, failure),
        None => {}
    }
    text.extend((part.warnings.iter()).map(|warning| words::line(&format!("warning: {warning}"))));
    text
}

fn number(hundredths: Option<u32>) -> Value {
    Points::show(hundredths.unwrap_or(0))
        .parse()
        .expect("points are written as a number")
}
