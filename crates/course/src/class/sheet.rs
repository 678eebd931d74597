//! The marks as CSV and as JSON. Both can be written a row at a time, so a class need not be kept.

use super::{Points, Row};
use crate::Assignment;
use crate::check::{GAME, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    Json,
}

/// Writes one file in parts: [`Sheet::start`], [`Sheet::row`] for each, and [`Sheet::end`].
pub struct Sheet<'a> {
    format: Format,
    points: &'a Points,
    rows: usize,
}

/// A whole file.
pub fn write<'a>(
    format: Format,
    rows: impl IntoIterator<Item = &'a Row>,
    passed_over: &[String],
    points: &Points,
) -> String {
    let mut sheet = Sheet::new(format, points);
    let mut text = sheet.start();
    text.extend(rows.into_iter().map(|row| sheet.row(row)));
    text + &sheet.end(passed_over)
}

/// Every routine of every assignment, and the games: the columns are the same for any class.
pub fn columns() -> Vec<&'static str> {
    let mut names = Vec::new();
    for routine in Assignment::ALL.iter().rev().flat_map(|one| one.routines) {
        if !names.contains(&routine.name) {
            names.push(routine.name);
        }
    }
    names.push(GAME);
    names
}

impl<'a> Sheet<'a> {
    pub fn new(format: Format, points: &'a Points) -> Sheet<'a> {
        Sheet {
            format,
            points,
            rows: 0,
        }
    }

    pub fn start(&self) -> String {
        if self.format == Format::Json {
            return "{\"submissions\": [".into();
        }
        let mut cells = vec!["name,assignment,passed".to_owned()];
        cells.extend(columns().into_iter().map(String::from));
        cells.extend(self.scored().iter().map(|name| format!("{name} points")));
        cells.extend((!self.points.is_empty()).then(|| "score".into()));
        cells.join(",") + ",warnings,note\r\n"
    }

    pub fn row(&mut self, row: &Row) -> String {
        self.rows += 1;
        match self.format {
            Format::Csv => self.csv(row),
            Format::Json => format!(
                "{}\n{}",
                if self.rows > 1 { "," } else { "" },
                self.json(row)
            ),
        }
    }

    /// Only JSON lists the files that were passed over.
    pub fn end(&self, passed_over: &[String]) -> String {
        match self.format {
            Format::Csv => String::new(),
            Format::Json => format!("\n], \"passed_over\": {}}}\n", strings(passed_over)),
        }
    }

    fn scored(&self) -> Vec<&'static str> {
        let mut names = columns();
        names.retain(|name| self.points.of(name).is_some());
        names
    }

    fn csv(&self, Row { name, report, .. }: &Row) -> String {
        let verdict = |name| report.routines.iter().find(|verdict| verdict.name == name);
        let assignment = report.assignment.map_or("", |one| one.id);
        let mut cells = vec![
            text_cell(name),
            assignment.into(),
            report.passed().to_string(),
        ];
        for name in columns() {
            cells.push(
                verdict(name)
                    .map_or("", |verdict| verdict.status.as_str())
                    .into(),
            );
        }
        for name in self.scored() {
            let earned = verdict(name).and_then(|verdict| self.points.earned(verdict));
            cells.push(earned.map(Points::show).unwrap_or_default());
        }
        cells.extend((!self.points.is_empty()).then(|| Points::show(self.points.score(report))));
        cells.extend([
            report.warning_count().to_string(),
            text_cell(&report.headline()),
        ]);
        cells.join(",") + "\r\n"
    }

    fn json(&self, Row { name, report, .. }: &Row) -> String {
        let routines: Vec<String> = report
            .routines
            .iter()
            .map(|v| self.json_verdict(v))
            .collect();
        let score = (!self.points.is_empty()).then(|| self.points.score(report));
        format!(
            "{{\"name\": {}, \"assignment\": {}, \"passed\": {}, \"error\": {}, \"headline\": {}, \
            \"score\": {}, \"routines\": [{}]}}",
            string(Some(name)),
            string(report.assignment.map(|one| one.id)),
            report.passed(),
            string(report.error.as_deref()),
            string(Some(&report.headline())),
            or_null(score.map(Points::show)),
            routines.join(","),
        )
    }

    fn json_verdict(&self, verdict: &Verdict) -> String {
        let failure = verdict.failure.as_deref();
        format!(
            "\n  {{\"name\": \"{}\", \"status\": \"{}\", \"summary\": \"{}\", \"cases\": {}, \
            \"cases_passed\": {}, \"points\": {}, \"cause\": {}, \"failure\": {}, \"help\": {}, \
            \"line\": {}, \"warnings\": {}}}",
            verdict.name,
            verdict.status.as_str(),
            verdict.summary(),
            verdict.cases,
            verdict.passed,
            or_null(self.points.earned(verdict).map(Points::show)),
            string(verdict.cause),
            string(failure.map(|failure| &*failure.sentence)),
            string(failure.and_then(|failure| failure.help.as_deref())),
            or_null(
                failure
                    .and_then(|failure| failure.place)
                    .map(|place| place.line.to_string())
            ),
            strings(&verdict.warnings),
        )
    }
}

/// Text that a spreadsheet shows as it is: an apostrophe keeps it from being run as a formula.
fn text_cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = format!("{}{text}", if is_formula { "'" } else { "" });
    // Some spreadsheets split at semicolons or tabs, where a formula could then start.
    match text.contains([',', ';', '"', '\t', '\r', '\n']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

fn string(text: Option<&str>) -> String {
    or_null(text.and_then(|text| serde_json::to_string(text).ok()))
}

fn strings(texts: &[String]) -> String {
    let quoted: Vec<String> = texts.iter().map(|text| string(Some(text))).collect();
    format!("[{}]", quoted.join(", "))
}

fn or_null(json: Option<String>) -> String {
    json.unwrap_or_else(|| "null".into())
}
