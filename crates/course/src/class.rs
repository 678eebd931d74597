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

use gridstep_marking::{self as marking, Refusal, Sifted};
pub use gridstep_marking::{
    File, MAX_BYTES, MAX_FILES, MAX_SOURCE_BYTES, MAX_STUDENT_BYTES, MAX_STUDENTS, Student,
};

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
        let class = marking::Class::new(files, &Grader::default()).map_err(|e| e.to_string())?;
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
    fn columns(&self) -> Vec<String> {
        self.0.columns()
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
pub struct Points(marking::Points);

impl Points {
    pub fn parse(text: &str) -> Result<Points, String> {
        let points = marking::Points::parse(text, &Grader::default());
        points.map(Points).map_err(|error| error.to_string())
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        (self.0.set(name, value, &Grader::default())).map_err(|error| error.to_string())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, name: &str) -> Option<u32> {
        self.0.of(name)
    }

    pub fn earned(&self, verdict: &Verdict) -> Option<u32> {
        self.0.earned(&verdict.to_part(None))
    }

    pub fn score(&self, report: &Report) -> u32 {
        self.0.score(&report.into())
    }

    pub fn show(hundredths: u32) -> String {
        marking::Points::show(hundredths)
    }
}

/// See [`marking::sheet`].
pub mod sheet {
    pub use gridstep_marking::sheet::Format;

    use super::{Grader, Points, Row, marking};

    pub struct Sheet<'a>(marking::sheet::Sheet<'a>);

    pub fn write<'a>(
        format: Format,
        rows: impl IntoIterator<Item = &'a Row>,
        passed_over: &[String],
        points: &Points,
    ) -> String {
        let rows: Vec<_> = rows.into_iter().map(converted).collect();
        marking::sheet::write(format, &rows, passed_over, &points.0, &Grader::default())
    }

    pub fn columns() -> Vec<&'static str> {
        Grader::part_names()
    }

    impl<'a> Sheet<'a> {
        pub fn new(format: Format, points: &'a Points) -> Sheet<'a> {
            Sheet(marking::sheet::Sheet::new(
                format,
                &points.0,
                &Grader::default(),
            ))
        }

        pub fn start(&self) -> String {
            self.0.start()
        }

        pub fn row(&mut self, row: &Row) -> String {
            self.0.row(&converted(row))
        }

        pub fn end(&self, passed_over: &[String]) -> String {
            self.0.end(passed_over)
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
