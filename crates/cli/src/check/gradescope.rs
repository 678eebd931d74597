//! The results.json that Gradescope reads from an autograder.

use std::fs;
use std::path::Path;

use gridstep_judge::{Assignment, Part, Points, Status};
use gridstep_marking::{Mark, Row, Scheme};
use gridstep_text::{printable, sentence};
use serde_json::{Value, json};

use super::words;
use crate::{CommandError, files};

/// Writes a test for each part of the assignment, given a mark or the reason why there is none.
pub fn write(
    path: &Path,
    assignment: &dyn Assignment,
    scheme: &Scheme,
    mark: Result<&Mark, &str>,
) -> Result<(), CommandError> {
    let (names, mut scheme) = (assignment.parts(), scheme.clone());
    // Gradescope refuses a file with no score.
    if scheme.points.is_empty() {
        let each = Vec::from_iter(names.iter().map(|name| format!("{name}=1"))).join(",");
        scheme.points = Points::parse(&each, &names).unwrap_or_default();
    }
    let headline = match mark {
        Ok(mark) => [vec![mark.report().headline()], mark.flags()]
            .concat()
            .join("\n"),
        Err(reason) => sentence(reason.trim_start_matches("error: ")),
    };
    let test = |name: &String| {
        let found = mark
            .ok()
            .and_then(|mark| Some((mark.counted(), mark.report().part(name)?)));
        let has_passed = found.is_some_and(|(_, part)| part.status == Status::Pass);
        json!({
            "name": name,
            "score": number(found.and_then(|(_, part)| scheme.earned(part))),
            "max_score": number(scheme.points.of(name)),
            "status": if has_passed { "passed" } else { "failed" },
            "output": printable(&found.map_or_else(|| headline.clone(), |(row, part)| output(row, part))),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let results = json!({
        "score": number(mark.ok().and_then(|mark| mark.score(&scheme))),
        "output": printable(&headline),
        "output_format": "text",
        "tests": Vec::from_iter(names.iter().map(test)),
    });
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| files::cannot_write(folder, &error))?;
    }
    files::write(path, &format!("{results:#}\n"))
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
