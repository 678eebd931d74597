//! A class's marks: the marking under way, the table, and the points.
//!
//! It is a model of its own, so that the page downloads it only for a marker.

use std::rc::Rc;
use std::sync::Arc;

use gridstep_course::simba;
use gridstep_document::Code;
use gridstep_marking::{
    Case, Class, ClassError, File, Grader, Marking, Part, Points, Row, Scheme, Status, Student,
    sheet,
};

use crate::downloads::Download;
use crate::language::CheckOptions;
use crate::lc3;

pub const PAGE_ROWS: usize = 500;

#[derive(Default)]
pub struct Marks {
    pub options: MarkOptions,
    /// In the class's own order, which is by name.
    rows: Vec<Rc<Row>>,
    passed_over: Vec<String>,
    queue: Option<Queue>,
    /// How many students are done, and how many there are.
    progress: (usize, usize),
    sorted_by: Column,
    is_reversed: bool,
    pub page: usize,
    scheme: Scheme,
    typed_points: Vec<TypedPoints>,
}

#[derive(Clone, Default, PartialEq)]
pub struct MarkOptions {
    pub check: CheckOptions,
    pub second_edition: bool,
}

/// A student's program, as the marker opens it in the code screen.
#[derive(Clone)]
pub struct Submission {
    pub name: String,
    pub code: Code,
    pub case: Option<Case>,
    pub options: CheckOptions,
}

#[derive(Clone, Default, PartialEq)]
pub enum Column {
    #[default]
    Name,
    Part(String),
    /// The score where there are points, and otherwise the number of parts that pass.
    Total,
}

pub struct TypedPoints {
    pub part: String,
    pub text: String,
    pub problem: Option<String>,
}

struct Queue {
    waiting: std::vec::IntoIter<Student>,
    current: Option<Marking>,
    grader: Arc<dyn Grader>,
}

impl Marks {
    /// Empties the table. The points stay, for the next class.
    pub fn clear(&mut self) {
        (self.rows, self.passed_over, self.queue) = (Vec::new(), Vec::new(), None);
        (self.progress, self.page) = ((0, 0), 0);
    }

    pub fn start(&mut self, files: Vec<File>) -> Result<(), ClassError> {
        self.clear();
        let class = Class::new(files, &[self.grader()], None)?;
        (self.progress, self.passed_over) = ((0, class.students.len()), class.passed_over);
        self.queue = Some(Queue {
            waiting: class.students.into_iter(),
            current: None,
            grader: self.grader(),
        });
        Ok(())
    }

    pub fn cancel(&mut self) {
        self.queue = None;
    }

    pub fn is_marking(&self) -> bool {
        self.queue.is_some()
    }

    /// Does a few milliseconds of the marking.
    pub fn work(&mut self) {
        let Some(queue) = &mut self.queue else { return };
        let Some(marking) = &mut queue.current else {
            queue.current = queue
                .waiting
                .next()
                .map(|student| Marking::new(student, queue.grader.clone()));
            self.queue.take_if(|queue| queue.current.is_none());
            return;
        };
        if let Some(marked) = marking.advance() {
            queue.current = None;
            self.rows.extend(marked.rows.into_iter().map(Rc::new));
            self.passed_over.extend(marked.passed_over);
            self.progress.0 += 1;
        }
    }

    pub fn progress(&self) -> (usize, usize) {
        self.progress
    }

    pub fn rows(&self) -> &[Rc<Row>] {
        &self.rows
    }

    pub fn passed_over(&self) -> &[String] {
        &self.passed_over
    }

    /// The parts that any row has, in the assignments' order.
    pub fn columns(&self) -> Vec<String> {
        let mut columns = self.grader().sheet_columns();
        columns.retain(|name| self.rows.iter().any(|row| row.report.part(name).is_some()));
        columns
    }

    pub fn has_points(&self) -> bool {
        !self.scheme.points.is_empty()
    }

    pub fn typed_points(&self) -> &[TypedPoints] {
        &self.typed_points
    }

    pub fn set_points(&mut self, part: String, text: String) {
        let names = self.grader().sheet_columns();
        // A value that cannot be read must not leave the one before it counting unseen.
        let points = &mut self.scheme.points;
        let result = (points.set(&part, "", &names)).and(points.set(&part, &text, &names));
        self.typed_points.retain(|typed| typed.part != part);
        let problem = result.err().map(|error| error.to_string());
        self.typed_points.push(TypedPoints {
            part,
            text,
            problem,
        });
    }

    /// Sorting by the same column again reverses the order.
    pub fn sort_by(&mut self, column: Column) {
        self.is_reversed = self.sorted_by == column && !self.is_reversed;
        (self.sorted_by, self.page) = (column, 0);
    }

    /// The column that the table is sorted by, and whether the order is reversed.
    pub fn order(&self) -> (&Column, bool) {
        (&self.sorted_by, self.is_reversed)
    }

    /// The indices of the rows on the page shown: the worst first, and among equals by name.
    pub fn shown_rows(&self) -> Vec<usize> {
        let rank = |row: &Row| match &self.sorted_by {
            Column::Name => 0,
            Column::Total => self.total(row),
            Column::Part(name) => row
                .report
                .part(name)
                .map_or(0, |part| Standing::of(part) as u32 + 1),
        };
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by_cached_key(|&index| rank(&self.rows[index]));
        if self.is_reversed {
            order.reverse();
        }
        order
            .into_iter()
            .skip(self.page * PAGE_ROWS)
            .take(PAGE_ROWS)
            .collect()
    }

    pub fn total_text(&self, row: &Row) -> String {
        match self.has_points() {
            true => Points::show(self.total(row)),
            false => format!("{} of {}", self.total(row), row.report.parts.len()),
        }
    }

    pub fn export(&self, format: sheet::Format) -> Download {
        let mut sheet =
            sheet::Sheet::new(format, self.scheme.clone(), self.grader().sheet_columns());
        let mut text = sheet.start();
        text.extend(self.rows.iter().map(|row| sheet.row(row)));
        text += &sheet.end(&sheet::Footer {
            passed_over: self.passed_over.clone(),
            ..Default::default()
        });
        match format {
            sheet::Format::Csv => Download::new("marks.csv", text),
            sheet::Format::Json => Download::new("marks.json", text),
        }
    }

    /// A row's program with the options that it was marked under, so that both screens agree.
    pub fn submission(&self, row: &Row) -> Option<Submission> {
        let mut code = row.code.clone()?;
        code.settings.second_edition = self.options.second_edition;
        Some(Submission {
            name: row.name.clone(),
            code,
            case: None,
            options: self.options.check.clone(),
        })
    }

    fn total(&self, row: &Row) -> u32 {
        match self.has_points() {
            true => self.scheme.score(&row.report).unwrap_or(0),
            false => row
                .report
                .parts
                .iter()
                .filter(|part| part.status == Status::Pass)
                .count() as u32,
        }
    }

    fn grader(&self) -> Arc<dyn Grader> {
        let options = lc3::checker_options(&self.options.check, self.options.second_edition);
        Arc::new(simba::Grader::new(options))
    }
}

/// How a part did, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Missing,
    Fail,
    Warned,
    Pass,
}

impl Standing {
    pub fn of(part: &Part) -> Self {
        match part.status {
            Status::Missing { .. } => Self::Missing,
            Status::Fail => Self::Fail,
            Status::Pass if part.warnings.is_empty() => Self::Pass,
            Status::Pass => Self::Warned,
        }
    }

    pub fn word(self) -> &'static str {
        ["missing", "fail", "warned", "pass"][self as usize]
    }
}
