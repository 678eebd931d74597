//! All that marking knows of an assignment and its language.
//!
//! `R` is what a check gives. It is a [`Report`] unless a caller needs more than a report holds.

use gridstep_document::Code;

use crate::Report;

/// The check of one submission.
pub trait Check<R = Report>: Send {
    /// Works for a few milliseconds. Call it until it gives the report.
    fn advance(&mut self) -> Option<R>;
}

pub trait Grader<R = Report>: Send + Sync {
    /// The names of the parts that a sheet has columns for, and that can be given points.
    fn columns(&self) -> Vec<String>;

    /// The extensions of source files, without the dot.
    fn source_extensions(&self) -> &[&str];

    /// The extensions of the files that tools build from a source.
    fn object_extensions(&self) -> &[&str];

    /// What to say of a student with no submission: "no source file here defines `GRID`".
    fn no_submission(&self) -> String;

    /// Looks at one of a student's files, and starts to check it if it is a submission.
    fn sift(&self, name: &str, bytes: &[u8]) -> Sifted<R>;
}

pub enum Sifted<R = Report> {
    Submission(Code, Box<dyn Check<R>>),
    Rejected(Rejection),
}

/// A file that is not a submission.
pub struct Rejection {
    pub kind: RejectionKind,
    /// The end of a sentence about the file: "it is empty".
    pub reason: String,
    /// The file's text, if it is a source.
    pub code: Option<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionKind {
    /// Input for a program, such as a jungle.
    Data,
    /// A program for something else, or notes that quote one.
    OtherProgram,
    /// A source with errors, which may have been meant as the submission.
    BrokenProgram,
    /// An empty file, or one that is not source code.
    NotSource,
}
