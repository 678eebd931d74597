//! One student's files: sifted for submissions, and checked.

use std::sync::Arc;

use gridstep_document::Code;
use serde::{Deserialize, Serialize};

use crate::neighbours::Neighbours;
use crate::{
    Check, File, Grader, MAX_ROWS, Parcel, Reading, Refusal, Rejection, RejectionKind, Report,
    STUDENT_SLICES, Sifted, Student,
};

/// To look at this many bytes of source takes about as long as a slice of a check.
const BYTES_SIFTED_PER_SLICE: usize = 4 << 10;
/// A neighbour is only searched for a few words, which is quicker.
const NEIGHBOURS_BYTES_PER_SLICE: usize = 128 << 10;

/// The marking of one student, which can be done a slice at a time.
pub struct Marking<R = Report> {
    grader: Arc<dyn Grader<R>>,
    reading: Option<Reading>,
    /// Its files are those still to look at, as a stack with the next one on top.
    parcel: Parcel,
    neighbours: Neighbours,
    checking: Option<(String, Code, Box<dyn Check<R>>)>,
    slices_spent: usize,
    /// The rejected file that was most likely meant as the submission.
    nearest_miss: Option<(String, Rejection)>,
    marked: Marked<R>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marked<R = Report> {
    /// One for each submission, or else one that says why there is none. Only the class's own file
    /// of data, such as `Jungle.asm`, has no row at all.
    pub rows: Vec<Row<R>>,
    pub passed_over: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row<R = Report> {
    /// The file's path from the top of the class, or the student's folder.
    pub name: String,
    pub report: R,
    /// The source, for the editor and the debugger.
    pub code: Option<Code>,
}

impl<R> Default for Marked<R> {
    fn default() -> Self {
        Marked {
            rows: Vec::new(),
            passed_over: Vec::new(),
        }
    }
}

impl<R: From<Refusal>> Marking<R> {
    pub fn new(student: Student, grader: Arc<dyn Grader<R>>) -> Self {
        Marking {
            reading: Some(Reading::new(student, grader.source_extensions())),
            ..Marking::of_parcel(Parcel::default(), grader)
        }
    }

    /// For files that were read on another thread.
    pub fn of_parcel(mut parcel: Parcel, grader: Arc<dyn Grader<R>>) -> Self {
        let read = (parcel.files.iter())
            .filter_map(|(path, bytes)| Some((&**path, bytes.as_deref().ok()?)));
        let neighbours = Neighbours::new(&*grader, read);
        parcel.files.reverse();
        Marking {
            grader,
            reading: None,
            parcel,
            neighbours,
            checking: None,
            slices_spent: 0,
            nearest_miss: None,
            marked: Marked::default(),
        }
    }

    /// Works for a few milliseconds. Call it until it gives the result.
    pub fn advance(&mut self) -> Option<Marked<R>> {
        if let Some(reading) = &mut self.reading {
            *self = Marking::of_parcel(reading.advance()?, self.grader.clone());
        } else if let Some((.., check)) = &mut self.checking {
            self.slices_spent += 1;
            let report = check.advance()?;
            let (path, code, _) = self.checking.take()?;
            self.add_row(path, report, Some(code));
        } else if let Some((path, bytes)) = self.parcel.files.pop() {
            self.look_at(File::unread(&path, 0), bytes);
        } else {
            return Some(self.conclude());
        }
        None
    }

    /// Does all the rest at once.
    pub fn finish(mut self) -> Marked<R> {
        loop {
            if let Some(marked) = self.advance() {
                return marked;
            }
        }
    }

    fn look_at(&mut self, file: File, bytes: Result<Vec<u8>, Refusal>) {
        if !self.parcel.is_loose && file.has_extension_in(self.grader.object_extensions()) {
            return self.marked.passed_over.push(file.path);
        }
        let bytes = match bytes {
            Ok(_) if self.slices_spent > STUDENT_SLICES => {
                return self.refuse(file, Refusal::OverBudget);
            }
            Ok(bytes) => bytes,
            Err(refusal) => return self.refuse(file, refusal),
        };
        if file.has_extension_in(self.grader.source_extensions()) {
            self.slices_spent += bytes.len() / BYTES_SIFTED_PER_SLICE
                + self.neighbours.bytes() / NEIGHBOURS_BYTES_PER_SLICE;
        }
        match self.neighbours.sift(&*self.grader, &file, &bytes) {
            Sifted::Submission(code, check) => self.checking = Some((file.path, code, check)),
            Sifted::Rejected(rejection) => self.reject(file, rejection),
        }
    }

    /// A file that cannot be looked into gets a row if its name says that it may be the submission.
    fn refuse(&mut self, file: File, refusal: Refusal) {
        if self.parcel.is_loose
            || file.is_zip()
            || file.has_extension_in(self.grader.source_extensions())
        {
            self.add_row(file.path, refusal.into(), None);
        } else {
            self.marked.passed_over.push(file.path);
        }
    }

    /// A file that is not a submission gets a row if it is all that the student sent.
    fn reject(&mut self, file: File, rejection: Rejection) {
        match rejection.kind {
            RejectionKind::NotSource => self.refuse(file, Refusal::Other(rejection.reason)),
            RejectionKind::Data if !self.parcel.is_loose || self.parcel.may_be_data => {
                self.marked.passed_over.push(file.path);
            }
            _ if self.parcel.is_loose => {
                self.add_row(
                    file.path,
                    Refusal::Other(rejection.reason).into(),
                    rejection.code,
                );
            }
            kind => {
                let is_broken = |kind| kind == RejectionKind::BrokenProgram;
                let is_nearer =
                    |(_, before): &(_, Rejection)| is_broken(kind) && !is_broken(before.kind);
                if self.nearest_miss.as_ref().is_none_or(is_nearer) {
                    self.nearest_miss = Some((file.path.clone(), rejection));
                }
                self.marked.passed_over.push(file.path);
            }
        }
    }

    fn add_row(&mut self, name: String, report: R, code: Option<Code>) {
        self.marked.rows.push(Row { name, report, code });
        if self.marked.rows.len() == MAX_ROWS && !self.parcel.files.is_empty() {
            (self.marked.passed_over).extend(self.parcel.files.drain(..).map(|(path, _)| path));
            self.add_row(
                self.parcel.name.clone(),
                Refusal::TooManySubmissions.into(),
                None,
            );
        }
    }

    fn conclude(&mut self) -> Marked<R> {
        self.marked.passed_over.sort();
        if self.marked.rows.is_empty() && !self.parcel.is_loose {
            let (found, code) = match (self.nearest_miss.take(), &self.marked.passed_over[..]) {
                (Some((path, miss)), _) => (format!("{path}: {}", miss.reason), miss.code),
                (None, []) => ("it is empty".into(), None),
                (None, [only]) => (format!("it holds only {only}"), None),
                (None, [first, rest @ ..]) => {
                    (format!("it holds {first} and {} more", rest.len()), None)
                }
            };
            let reason = format!("{} ({found})", self.grader.no_submission());
            self.add_row(
                self.parcel.name.clone(),
                Refusal::Other(reason).into(),
                code,
            );
        }
        self.marked.rows.sort_by(|a, b| a.name.cmp(&b.name));
        std::mem::take(&mut self.marked)
    }
}
