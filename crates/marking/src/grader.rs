//! All that marking knows of an assignment and its language.
//!
//! `R` is what a check gives. It is a [`Report`] unless a caller needs more than a report holds.

use gridstep_document::Code;

use crate::{AssignmentName, Neighbour, Report};

/// The check of one submission.
pub trait Check<R = Report>: Send {
    /// Works for a few milliseconds. Call it until it gives the report.
    fn advance(&mut self) -> Option<R>;
}

pub trait Grader<R = Report>: Send + Sync {
    fn assignment(&self) -> AssignmentName;

    /// The names of the assignment's parts, which can be given points.
    fn columns(&self) -> Vec<String>;

    /// The parts that a [`Sheet`](crate::sheet::Sheet) has columns for. They may be more than the
    /// assignment's own, so that related assignments' sheets line up.
    fn sheet_columns(&self) -> Vec<String> {
        self.columns()
    }

    /// The extensions of source files, without the dot.
    fn source_extensions(&self) -> &[&str];

    /// The extensions of the files that tools build from a source.
    fn object_extensions(&self) -> &[&str];

    /// What to say of a student with no submission: "no source file here defines `GRID`".
    fn no_submission(&self) -> String;

    /// Whether a file is a program that was meant for this assignment, however wrong it is.
    fn fits(&self, name: &str, bytes: &[u8]) -> bool;

    /// Looks at one of a student's files, and starts to check it if it is a submission.
    fn sift(&self, name: &str, bytes: &[u8]) -> Sifted<R>;

    /// The extensions of the files that one program may be spread over.
    fn linked_extensions(&self) -> &[&str] {
        &[]
    }

    /// As [`Grader::sift`], given the student's other files of those kinds, the nearest first. The
    /// submission's code is the file, and then those of the others that it needs.
    fn sift_among(&self, name: &str, bytes: &[u8], _neighbours: &[Neighbour]) -> Sifted<R> {
        self.sift(name, bytes)
    }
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
    /// Input for a program, under its usual name, such as `Jungle.asm`, or a piece of another file's program.
    Data,
    /// A program for something else, or notes that quote one.
    OtherProgram,
    /// A source with errors, which may have been meant as the submission.
    BrokenProgram,
    /// An empty file, or one that is not source code.
    NotSource,
}
