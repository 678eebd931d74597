//! Class marking for the jungle assignments, with the checker's own [`Report`] in each row.
//!
//! These are adapters. New code uses `gridstep_marking` with a [`Grader`].
//!
//! ```
//! # #![allow(deprecated)]
//! use gridstep_course::check::Options;
//! use gridstep_course::class::{Class, File, Marking};
//!
//! let class = Class::new(vec![File::new("student-001.asm", b"HALT".to_vec())])?;
//! for student in class.students {
//!     let marked = Marking::new(student, &Options::default()).finish();
//!     assert!(marked.rows[0].report.headline().starts_with("It does not assemble"));
//! }
//! # Ok::<(), String>(())
//! ```

#![deprecated(note = "use `gridstep_marking` with `gridstep_course::simba::Grader`")]
#![allow(deprecated)]

use std::sync::Arc;

use gridstep_marking::{self as marking, Grader as _, Refusal, Sifted};
pub use gridstep_marking::{
    File, MAX_BYTES, MAX_FILES, MAX_SOURCE_BYTES, MAX_STUDENT_BYTES, MAX_STUDENTS, Student,
};

use crate::MarkingOptions;
use crate::check::{Options, Report, Verdict};
use crate::simba::Grader;

pub type Marked = marking::Marked<Report>;
pub type Row = marking::Row<Report>;

/// See [`marking::Class`].
pub struct Class {
    pub students: Vec<Student>,
    pub passed_over: Vec<String>,
}

impl Class {
    pub fn new(files: Vec<File>) -> Result<Class, String> {
        let graders = MarkingOptions::default().graders();
        let class = marking::Class::new(files, &graders, None).map_err(|e| e.to_string())?;
        Ok(Class {
            students: class.students,
            passed_over: class.passed_over,
        })
    }
}

/// See [`marking::check_size`].
pub fn check_size(files: usize, bytes: u64) -> Result<(), String> {
    marking::check_size(files, bytes).map_err(|error| error.to_string())
}

/// See [`marking::Marking`].
pub struct Marking(marking::Marking<Report>);

impl Marking {
    pub fn new(student: Student, options: &Options) -> Marking {
        let grader = GraderAdapter(Grader::new(*options));
        Marking(marking::Marking::new(student, Arc::new(grader)))
    }

    pub fn advance(&mut self) -> Option<Marked> {
        self.0.advance()
    }

    pub fn finish(self) -> Marked {
        self.0.finish()
    }
}

/// A [`Grader`] whose reports stay as the checker made them.
struct GraderAdapter(Grader);

impl marking::Grader<Report> for GraderAdapter {
    fn assignment(&self) -> marking::AssignmentName {
        self.0.assignment()
    }

    fn columns(&self) -> Vec<String> {
        self.0.columns()
    }

    fn fits(&self, name: &str, bytes: &[u8]) -> bool {
        self.0.fits(name, bytes)
    }

    fn source_extensions(&self) -> &[&str] {
        self.0.source_extensions()
    }

    fn object_extensions(&self) -> &[&str] {
        self.0.object_extensions()
    }

    fn no_submission(&self) -> String {
        self.0.no_submission()
    }

    fn sift(&self, name: &str, bytes: &[u8]) -> Sifted<Report> {
        self.0.sift_as(name, bytes)
    }
}

impl From<Refusal> for Report {
    fn from(refusal: Refusal) -> Report {
        Report::refused(refusal.to_string())
    }
}

/// See [`marking::Points`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Points(marking::Scheme);

impl Points {
    pub fn parse(text: &str) -> Result<Points, String> {
        let points = marking::Points::parse(text, &all_columns()).map_err(|e| e.to_string())?;
        Ok(Points(marking::Scheme {
            points,
            ..Default::default()
        }))
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        (self.0.points.set(name, value, &all_columns())).map_err(|error| error.to_string())
    }

    pub fn is_empty(&self) -> bool {
        self.0.points.is_empty()
    }

    pub fn of(&self, name: &str) -> Option<u32> {
        self.0.points.of(name)
    }

    pub fn earned(&self, verdict: &Verdict) -> Option<u32> {
        self.0.earned(&verdict.to_part(None))
    }

    pub fn score(&self, report: &Report) -> u32 {
        self.0.score(&report.into()).unwrap_or(0)
    }

    pub fn show(hundredths: u32) -> String {
        marking::Points::show(hundredths)
    }
}

fn all_columns() -> Vec<String> {
    Grader::default().sheet_columns()
}

/// See [`marking::sheet`].
pub mod sheet {
    use std::marker::PhantomData;

    pub use gridstep_marking::sheet::Format;

    use super::{Grader, Points, Row, all_columns, marking};

    pub struct Sheet<'a>(marking::sheet::Sheet, PhantomData<&'a Points>);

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

    pub fn columns() -> Vec<&'static str> {
        Grader::part_names()
    }

    impl<'a> Sheet<'a> {
        pub fn new(format: Format, points: &'a Points) -> Sheet<'a> {
            Sheet(
                marking::sheet::Sheet::new(format, points.0.clone(), all_columns()),
                PhantomData,
            )
        }

        pub fn start(&self) -> String {
            self.0.start()
        }

        pub fn row(&mut self, row: &Row) -> String {
            self.0.row(&converted(row))
        }

        pub fn end(&self, passed_over: &[String]) -> String {
            self.0.end(&marking::sheet::Footer {
                passed_over: passed_over.into(),
                ..Default::default()
            })
        }
    }

    /// No sheet shows the code, so it is left out.
    fn converted(row: &Row) -> marking::Row {
        marking::Row {
            name: row.name.clone(),
            report: (&row.report).into(),
            code: None,
        }
    }
}
