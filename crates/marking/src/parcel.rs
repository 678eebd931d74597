//! Reads and unpacks one student's files, a slice at a time, into data that can cross to a worker.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::class::sweep;
use crate::file::{Contents, File};
use crate::zip::{self, Unpacking};
use crate::{
    MAX_STUDENT_BYTES, MAX_STUDENT_FILES, MAX_ZIPPED_FILES, Refusal, STUDENT_READING, Student,
};

/// All that a student sent, with each zip replaced by what it held.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Parcel {
    pub(crate) name: String,
    /// Whether the student is one loose file, which is the submission whatever it is called.
    pub(crate) is_loose: bool,
    pub(crate) may_be_data: bool,
    /// Each path with its bytes: sources first, and of those the latest attempt's.
    pub(crate) files: Vec<(String, Result<Vec<u8>, Refusal>)>,
}

pub struct Reading {
    source_extensions: Vec<String>,
    /// The files still to read, as a stack with the next one on top.
    waiting: Vec<File>,
    unpacking: Option<(File, Unpacking)>,
    /// What each path has held. Two downloads, or one zip, can have a path twice.
    versions: BTreeMap<String, BTreeSet<Option<Bytes>>>,
    unzipped_files: usize,
    bytes_read: u64,
    parcel: Parcel,
}

/// Each file's path and bytes, with every zip replaced by what it holds, within one student's limits.
pub fn unpack(files: Vec<File>) -> Vec<(String, Result<Vec<u8>, Refusal>)> {
    let mut files = sweep(files, &mut BTreeSet::new());
    files.retain(|file| !file.is_folder());
    Reading::new(Student::unnamed(String::new(), files), &[])
        .finish()
        .files
}

impl Reading {
    pub fn new(student: Student, source_extensions: &[&str]) -> Reading {
        let Student {
            name,
            identity,
            mut files,
            may_be_data,
        } = student;
        if files.len() > MAX_STUDENT_FILES {
            let limit = MAX_STUDENT_FILES;
            let contents = Contents::Unreadable(Refusal::TooManyFiles { limit });
            files = vec![File::with(&name, 0, contents)];
        }
        let is_loose = identity.attempts.is_empty()
            && matches!(&files[..], [only] if only.path == name && !only.is_zip());
        // A header from saved marks has no attempt, and must not hide one that was sent since.
        files.sort_by_cached_key(|file| Reverse(identity.known_attempt_of(&file.path)));
        let mut reading = Reading {
            source_extensions: source_extensions.iter().map(|&own| own.into()).collect(),
            waiting: Vec::new(),
            unpacking: None,
            versions: BTreeMap::new(),
            unzipped_files: 0,
            bytes_read: 0,
            parcel: Parcel {
                name,
                is_loose,
                may_be_data,
                files: Vec::new(),
            },
        };
        reading.read_next(files);
        reading
    }

    /// Works for a few milliseconds. Call it until it gives the parcel.
    pub fn advance(&mut self) -> Option<Parcel> {
        if let Some((file, mut unpacking)) = self.unpacking.take() {
            match unpacking.step().transpose() {
                Some(bytes) => self.take(file, bytes),
                None => self.unpacking = Some((file, unpacking)),
            }
        } else if let Some(file) = self.waiting.pop() {
            if let Err(refusal) = self.fetch(&file) {
                self.take(file, Err(refusal));
            }
        } else {
            return Some(std::mem::take(&mut self.parcel));
        }
        None
    }

    pub(crate) fn finish(mut self) -> Parcel {
        loop {
            if let Some(parcel) = self.advance() {
                return parcel;
            }
        }
    }

    /// Sources go first, so that a folder of screenshots cannot use up the student's share.
    fn read_next(&mut self, mut files: Vec<File>) {
        let sources = Vec::from_iter(self.source_extensions.iter().map(String::as_str));
        files.sort_by_key(|file| !file.has_extension_in(&sources) && !file.is_zip());
        self.waiting.extend(files.into_iter().rev());
    }

    fn fetch(&mut self, file: &File) -> Result<(), Refusal> {
        if !file.is_within_limit() {
            return Err(Refusal::TooLarge {
                limit: file.limit(),
            });
        }
        if self.bytes_read + file.size > STUDENT_READING {
            return Err(Refusal::OverBudget);
        }
        self.bytes_read += file.size;
        match &file.contents {
            Contents::Zipped(entry) => {
                self.unpacking = Some((file.clone(), Unpacking::new(entry)?))
            }
            _ => self.take(file.clone(), file.bytes()),
        }
        Ok(())
    }

    fn take(&mut self, mut file: File, bytes: Result<Bytes, Refusal>) {
        let versions = self.versions.entry(file.path.clone()).or_default();
        if !versions.insert(bytes.clone().ok()) {
            return;
        }
        if versions.len() > 1 {
            file.number(versions.len());
        }
        let bytes = match bytes {
            Ok(bytes) if file.is_zip() => match self.list(&file, bytes) {
                Ok(files) => return self.read_next(files),
                Err(refusal) => Err(refusal),
            },
            other => other.map(Vec::from),
        };
        self.parcel.files.push((file.path, bytes));
    }

    fn list(&mut self, zip: &File, bytes: Bytes) -> Result<Vec<File>, Refusal> {
        let listed = zip::list(bytes, &format!("{}/", zip.path), MAX_ZIPPED_FILES)?;
        let mut files = sweep(listed, &mut BTreeSet::new());
        files.retain(|file| !file.is_folder());
        self.unzipped_files += files.len();
        let is_too_large = self.unzipped_files > MAX_ZIPPED_FILES
            || File::bytes_to_read(&files) > MAX_STUDENT_BYTES;
        match is_too_large {
            true => Err(Refusal::UnpacksTooLarge),
            false => Ok(files),
        }
    }
}
