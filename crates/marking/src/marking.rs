//! One student's files: unpacked, read, sifted for submissions, and checked.

use std::sync::Arc;

use bytes::Bytes;
use gridstep_document::Code;
use serde::{Deserialize, Serialize};

use crate::class::without_litter;
use crate::file::{Contents, File};
use crate::zip::{self, Unpacking};
use crate::{
    Check, Grader, MAX_ROWS, MAX_STUDENT_BYTES, MAX_ZIPPED_FILES, Refusal, Rejection,
    RejectionKind, Report, Sifted, Student,
};

/// The marking of one student, which can be done a slice at a time.
pub struct Marking<R = Report> {
    name: String,
    grader: Arc<dyn Grader<R>>,
    /// Whether the student is one loose file, which is the submission whatever it is called.
    is_loose: bool,
    /// Whether the student is the whole class.
    is_alone: bool,
    /// The files still to look at, as a stack with the next one on top.
    waiting: Vec<File>,
    work: Option<(File, Work<R>)>,
    unzipped_files: usize,
    unzipped_bytes: u64,
    /// The rejected file that was most likely meant as the submission, and why it is not one.
    nearest_miss: Option<String>,
    marked: Marked<R>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marked<R = Report> {
    /// One for each submission, or else one that says why there is none. Only a loose file of
    /// data, such as `Jungle.asm`, has no row at all.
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

enum Work<R> {
    Unpacking(Unpacking),
    Checking(Code, Box<dyn Check<R>>),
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
        let Student {
            name,
            mut files,
            is_alone,
        } = student;
        files.reverse();
        Marking {
            is_loose: matches!(&files[..], [only] if only.path == name && !only.is_zip()),
            name,
            grader,
            is_alone,
            waiting: files,
            work: None,
            unzipped_files: 0,
            unzipped_bytes: 0,
            nearest_miss: None,
            marked: Marked::default(),
        }
    }

    /// Works for a few milliseconds. Call it until it gives the result.
    pub fn advance(&mut self) -> Option<Marked<R>> {
        match self.work.take() {
            Some((file, Work::Unpacking(mut unpacking))) => match unpacking.step().transpose() {
                Some(bytes) => self.open(file, bytes),
                None => self.work = Some((file, Work::Unpacking(unpacking))),
            },
            Some((file, Work::Checking(code, mut check))) => match check.advance() {
                Some(report) => self.add_row(file.path, report, Some(code)),
                None => self.work = Some((file, Work::Checking(code, check))),
            },
            None => match self.waiting.pop() {
                Some(file) => self.fetch(file),
                None => return Some(self.conclude()),
            },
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

    fn fetch(&mut self, file: File) {
        if !self.is_loose && file.has_extension_in(self.grader.object_extensions()) {
            self.marked.passed_over.push(file.path);
        } else if !file.is_within_limit() {
            let limit = file.limit();
            self.refuse(file, Refusal::TooLarge { limit });
        } else if let Contents::Zipped(entry) = &file.contents {
            match Unpacking::new(entry) {
                Ok(unpacking) => self.work = Some((file, Work::Unpacking(unpacking))),
                Err(refusal) => self.refuse(file, refusal),
            }
        } else {
            let bytes = file.bytes();
            self.open(file, bytes);
        }
    }

    fn open(&mut self, file: File, bytes: Result<Bytes, Refusal>) {
        match bytes {
            Ok(bytes) if file.is_zip() => {
                if let Err(refusal) = self.add_zipped(&file, bytes) {
                    self.refuse(file, refusal);
                }
            }
            Ok(bytes) => match self.grader.sift(file.name(), &bytes) {
                Sifted::Submission(code, check) => {
                    self.work = Some((file, Work::Checking(code, check)));
                }
                Sifted::Rejected(rejection) => self.reject(file, rejection),
            },
            Err(refusal) => self.refuse(file, refusal),
        }
    }

    fn add_zipped(&mut self, zip: &File, bytes: Bytes) -> Result<(), Refusal> {
        let folder = format!("{}/", zip.path);
        let mut files = without_litter(zip::list(bytes, &folder, MAX_ZIPPED_FILES)?);
        files.retain(|file| !file.is_folder());
        self.unzipped_files += files.len();
        self.unzipped_bytes += File::bytes_to_read(&files);
        if self.unzipped_files > MAX_ZIPPED_FILES || self.unzipped_bytes > MAX_STUDENT_BYTES {
            return Err(Refusal::UnpacksTooLarge);
        }
        self.waiting.extend(files.into_iter().rev());
        Ok(())
    }

    /// A file that cannot be looked into gets a row if its name says that it may be the submission.
    fn refuse(&mut self, file: File, refusal: Refusal) {
        if self.is_loose || file.is_zip() || file.has_extension_in(self.grader.source_extensions())
        {
            self.add_row(file.path, refusal.into(), None);
        } else {
            self.marked.passed_over.push(file.path);
        }
    }

    /// A file that is not a submission gets a row if it is all that the student sent.
    fn reject(&mut self, file: File, Rejection { kind, reason, code }: Rejection) {
        match kind {
            RejectionKind::NotSource => self.refuse(file, Refusal::Other(reason)),
            RejectionKind::Data if !(self.is_loose && self.is_alone) => {
                self.marked.passed_over.push(file.path);
            }
            _ if self.is_loose => self.add_row(file.path, Refusal::Other(reason).into(), code),
            _ => {
                if self.nearest_miss.is_none() || kind == RejectionKind::BrokenProgram {
                    self.nearest_miss = Some(format!("{}: {reason}", file.path));
                }
                self.marked.passed_over.push(file.path);
            }
        }
    }

    fn add_row(&mut self, name: String, report: R, code: Option<Code>) {
        self.marked.rows.push(Row { name, report, code });
        if self.marked.rows.len() == MAX_ROWS && !self.waiting.is_empty() {
            self.waiting.clear();
            self.add_row(self.name.clone(), Refusal::TooManySubmissions.into(), None);
        }
    }

    fn conclude(&mut self) -> Marked<R> {
        if self.marked.rows.is_empty() && !self.is_loose {
            let found = match (self.nearest_miss.take(), &self.marked.passed_over[..]) {
                (Some(nearest_miss), _) => nearest_miss,
                (None, []) => "it is empty".into(),
                (None, [only]) => format!("it holds only {only}"),
                (None, [first, rest @ ..]) => format!("it holds {first} and {} more", rest.len()),
            };
            let reason = format!("{} ({found})", self.grader.no_submission());
            self.add_row(self.name.clone(), Refusal::Other(reason).into(), None);
        }
        std::mem::take(&mut self.marked)
    }
}
