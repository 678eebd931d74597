//! Every verdict as CSV or JSON, with a row for each submission. Scripts rely on both. They can be
//! written a row at a time, so a class need not be kept.

use gridstep_judge::{Part, Points, Report};
use serde::Serialize;
use serde_json::Number;

use crate::{Mark, Row, Scheme, cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Json,
}

/// Writes one file in pieces: [`Sheet::start`], [`Sheet::student`] for each, and [`Sheet::end`].
pub struct Sheet {
    format: Format,
    scheme: Scheme,
    columns: Vec<String>,
    has_rows: bool,
    students: Vec<JsonStudent>,
}

/// What the JSON says of the class as a whole.
#[derive(Default, Serialize)]
pub struct Footer {
    pub passed_over: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<String>,
    /// What was assumed about the files, or that the marking did not finish.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Sheet {
    /// The CSV has a column for each of these parts.
    pub fn new(format: Format, scheme: Scheme, columns: Vec<String>) -> Sheet {
        Sheet {
            format,
            scheme,
            columns,
            has_rows: false,
            students: Vec::new(),
        }
    }

    pub fn start(&self) -> String {
        if self.format == Format::Json {
            return "{\"submissions\": [".into();
        }
        let mut cells = Vec::from(["name", "assignment", "passed"].map(String::from));
        cells.extend(self.columns.iter().cloned());
        cells.extend(self.scored_columns().map(|name| format!("{name} points")));
        cells.extend((!self.scheme.points.is_empty()).then(|| "score".into()));
        cells.extend(["warnings", "note"].map(String::from));
        cells::line(&cells)
    }

    pub fn row(&mut self, Row { name, report, .. }: &Row) -> String {
        let is_first = !std::mem::replace(&mut self.has_rows, true);
        match self.format {
            Format::Csv => self.csv_row(name, report),
            Format::Json => {
                let separator = if is_first { "\n" } else { ",\n" };
                separator.to_owned() + &json(&self.json_row(name, report))
            }
        }
    }

    /// The rows of all that a student sent. The JSON also gives their mark, at its end.
    pub fn student(&mut self, mark: &Mark) -> String {
        self.students.push(JsonStudent {
            id: mark.student.id.clone(),
            name: mark.student.name.clone(),
            late: mark.is_late(),
            passed: mark.report().passed(),
            score: mark.score(&self.scheme).and_then(json_points),
            needs_person: mark.needs_person(),
            attempts: mark.attempts(),
            submission: mark.counted().name.clone(),
            headline: mark.report().headline(),
            flags: mark.flags(),
        });
        (mark.submissions().iter().chain(&mark.fixed))
            .map(|row| self.row(row))
            .collect()
    }

    pub fn end(&self, footer: &Footer) -> String {
        #[derive(Serialize)]
        struct JsonEnd<'a> {
            #[serde(flatten)]
            footer: &'a Footer,
            students: &'a [JsonStudent],
        }
        let students = &self.students;
        match self.format {
            Format::Csv => String::new(),
            // The object's own opening brace is left off, since `start` wrote the file's.
            Format::Json => format!("\n], {}\n", &json(&JsonEnd { footer, students })[1..]),
        }
    }

    fn scored_columns(&self) -> impl Iterator<Item = &String> {
        (self.columns.iter()).filter(|name| self.scheme.points.of(name).is_some())
    }

    fn csv_row(&self, name: &str, report: &Report) -> String {
        let assignment = report.assignment.as_ref().map_or("", |one| &one.id);
        let mut cells = vec![name.into(), assignment.into(), report.passed().to_string()];
        for name in &self.columns {
            let status = report.part(name).map(|part| part.status.as_str());
            cells.push(status.unwrap_or_default().into());
        }
        for name in self.scored_columns() {
            let earned = report.part(name).and_then(|part| self.scheme.earned(part));
            cells.push(earned.map(Points::show).unwrap_or_default());
        }
        if !self.scheme.points.is_empty() {
            cells.push(
                self.scheme
                    .score(report)
                    .map(Points::show)
                    .unwrap_or_default(),
            );
        }
        cells.extend([report.warning_count().to_string(), report.headline()]);
        cells::line(&cells)
    }

    fn json_row<'r>(&self, name: &'r str, report: &'r Report) -> JsonRow<'r> {
        JsonRow {
            name,
            assignment: report.assignment.as_ref().map(|one| &*one.id),
            passed: report.passed(),
            error: report.error.as_deref(),
            headline: report.headline(),
            score: self.scheme.score(report).and_then(json_points),
            routines: report
                .parts
                .iter()
                .map(|part| self.json_part(part))
                .collect(),
        }
    }

    fn json_part<'r>(&self, part: &'r Part) -> JsonPart<'r> {
        let failure = part.failure.as_ref();
        JsonPart {
            name: &part.name,
            status: part.status.as_str(),
            summary: part.summary(),
            cases: part.cases,
            cases_passed: part.passed,
            points: self.scheme.earned(part).and_then(json_points),
            cause: part.cause.as_deref(),
            failure: failure.map(|failure| &*failure.sentence),
            help: failure.and_then(|failure| failure.help.as_deref()),
            line: failure.and_then(|failure| Some(failure.line.as_ref()?.number)),
            warnings: &part.warnings,
        }
    }
}

#[derive(Serialize)]
struct JsonStudent {
    id: String,
    name: String,
    late: bool,
    passed: bool,
    score: Option<Number>,
    needs_person: bool,
    attempts: usize,
    /// The name of the row that counts.
    submission: String,
    headline: String,
    flags: Vec<String>,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    name: &'a str,
    assignment: Option<&'a str>,
    passed: bool,
    error: Option<&'a str>,
    headline: String,
    score: Option<Number>,
    routines: Vec<JsonPart<'a>>,
}

#[derive(Serialize)]
struct JsonPart<'a> {
    name: &'a str,
    status: &'a str,
    summary: String,
    cases: usize,
    cases_passed: usize,
    points: Option<Number>,
    cause: Option<&'a str>,
    failure: Option<&'a str>,
    help: Option<&'a str>,
    line: Option<usize>,
    warnings: &'a [String],
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a sheet is plain data")
}

/// Whole points are written as integers.
fn json_points(hundredths: u32) -> Option<Number> {
    Points::show(hundredths).parse().ok()
}
