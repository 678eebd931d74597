//! From a class's files to students, reports, marks and sheets. It knows no programming language:
//! an [`Assignment`](gridstep_judge::Assignment) says which files are submissions, and checks them.
//!
//! [`Class::new`] sorts the files by student, and a [`Survey`] finds their assignment. A [`Reading`]
//! unpacks one student's files and [`Coursework::marking`] checks them, each a slice at a time. Students are
//! independent of each other, so any thread may take one. Each submission gets a [`Row`] with its
//! report, and each student one [`Mark`], which a [`Scheme`] turns into a score.

mod cells;
mod class;
mod coursework;
mod error;
pub mod feedback;
mod file;
pub mod gradebook;
mod homework;
mod mark;
mod marking;
mod neighbours;
mod parcel;
mod scheme;
pub mod sheet;
pub mod sources;
mod student;
mod survey;
mod uploads;
pub mod zip;

pub use class::{Class, Grouping, System, check_size, is_litter, name_as_sent};
pub use coursework::Coursework;
pub use error::{ClassError, Refusal};
pub use file::File;
pub use homework::{ExerciseCase, Folder, Homework, MarkedHomework};
pub use mark::{Decision, Fingerprint, FixedCopy, Mark, Override};
pub use marking::{Marked, Row};
pub use neighbours::MAX_NEIGHBOURS;
pub use parcel::{Parcel, Reading, unpack};
pub use scheme::{Award, Credit, Scheme};
pub use student::{Attempt, Identity, Student};
pub use survey::Survey;
pub use uploads::{Answers, Joined, Question, Upload};

pub const MAX_STUDENTS: usize = 10_000;
/// Well above what one student may have, so that one crowded folder does not stop the class.
pub const MAX_FILES: usize = 250_000;
const MAX_STUDENT_FILES: usize = 50_000;
/// The limit for a class's zip, and for the sum of the files that are small enough to be read.
pub const MAX_BYTES: u64 = 500 << 20;
/// A larger file is not read. A real submission is about 30 kB.
pub const MAX_SOURCE_BYTES: u64 = 512 << 10;
/// The limit for a student's own zip, and for all that is read from it.
pub const MAX_STUDENT_BYTES: u64 = 32 << 20;
/// The most that is read of one student. A zip and what it unpacks to may each be as large as the limit.
const STUDENT_READING: u64 = 2 * MAX_STUDENT_BYTES;
/// The limit for all of one student's zips together, so that a zip which holds itself comes to an end.
const MAX_ZIPPED_FILES: usize = 5_000;
/// The most submissions that one student may have.
const MAX_ROWS: usize = 1_000;
/// Once a student's files have taken this many slices of work, no more of them are checked. A right
/// program takes about 60 in LC-3 and 5 in C.
const STUDENT_SLICES: usize = 1_000;
