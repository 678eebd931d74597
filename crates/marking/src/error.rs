//! Why a class, or one of its files, cannot be marked.

use std::fmt;

use gridstep_judge::Report;
use serde::{Deserialize, Serialize};

use crate::{
    MAX_BYTES, MAX_FILES, MAX_NEIGHBOURS, MAX_ROWS, MAX_STUDENT_BYTES, MAX_STUDENTS,
    MAX_ZIPPED_FILES,
};

/// Why nobody in a class can be marked. It displays as whole sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClassError {
    NoFiles,
    TooManyFiles,
    TooManyStudents,
    TooLarge,
    CannotOpen { path: String, why: Refusal },
}

/// Why Gridstep could not look at a file or a student, who then needs a person. It displays as the
/// end of a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The limit is in bytes.
    TooLarge {
        limit: u64,
    },
    Unread,
    NotAZip,
    DamagedZip,
    EncryptedZip,
    UnknownCompression,
    OverBudget,

    TooManyFiles {
        limit: usize,
    },
    UnpacksTooLarge,
    TooManySubmissions,
    /// The words of whatever tried to read the file.
    Other(String),
    BrokeDown,
    OtherArchive,
    TooManyPieces,
}

impl fmt::Display for ClassError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (limit, unit) = match self {
            ClassError::NoFiles => return f.write_str("There are no files to check."),
            ClassError::CannotOpen { path, why } => return write!(f, "Cannot open {path}: {why}."),
            ClassError::TooManyFiles => (MAX_FILES as u64, "files"),
            ClassError::TooManyStudents => (MAX_STUDENTS as u64, "students"),
            ClassError::TooLarge => (MAX_BYTES >> 20, "MB"),
        };
        write!(
            f,
            "That is more than the limit of {limit} {unit}. Mark the class in parts."
        )
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::TooLarge { limit } => match limit >> 20 {
                0 => write!(f, "it is larger than the limit of {} kB", limit >> 10),
                megabytes => write!(f, "it is larger than the limit of {megabytes} MB"),
            },
            Refusal::Unread => f.write_str("it could not be read"),
            Refusal::NotAZip => f.write_str("it is not a zip, or part of it is missing"),
            Refusal::DamagedZip => f.write_str("the zip is damaged, so make it again"),
            Refusal::EncryptedZip => {
                f.write_str("the zip has a password, so make it again without one")
            }
            Refusal::UnknownCompression => {
                f.write_str("the zip uses a compression other than Deflate, so unzip it first")
            }
            Refusal::OverBudget => f.write_str("it was not checked, because this student's other files took all their share of time or memory"),
            Refusal::TooManyFiles { limit } => {
                write!(f, "it holds more than the limit of {limit} files")
            }
            Refusal::UnpacksTooLarge => {
                let megabytes = MAX_STUDENT_BYTES >> 20;
                write!(
                    f,
                    "it unpacks to more than {MAX_ZIPPED_FILES} files or {megabytes} MB"
                )
            }
            Refusal::TooManySubmissions => {
                write!(
                    f,
                    "it holds more than {MAX_ROWS} submissions, so mark it as a class of its own"
                )
            }
            Refusal::BrokeDown => f.write_str("Gridstep broke down on these files"),
            Refusal::OtherArchive => f.write_str("it is an archive other than a zip, so unpack it first"),
            Refusal::TooManyPieces => write!(f, "only the first {MAX_NEIGHBOURS} of this student's C files can be part of a program"),
            Refusal::Other(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for ClassError {}

impl std::error::Error for Refusal {}

impl From<Refusal> for Report {
    fn from(refusal: Refusal) -> Report {
        Report::needing_person(refusal.to_string())
    }
}
