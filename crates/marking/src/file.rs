//! A file of a class, whose bytes may be in memory, on a disk or in a zip.

use std::sync::Arc;

use bytes::Bytes;
use gridstep_judge::Assignment;
use gridstep_judge::names::has_extension;

use crate::class::METADATA;
use crate::zip::Unpacking;
use crate::{MAX_BYTES, MAX_SOURCE_BYTES, MAX_STUDENT_BYTES, Refusal, zip};

#[derive(Clone)]
pub struct File {
    /// Its names are separated by `/`, and a folder's path ends with one.
    pub(crate) path: String,
    pub(crate) size: u64,
    pub(crate) contents: Contents,
    /// How many folders at the start of the path come before the student's own name.
    pub(crate) outer_folders: usize,
}

#[derive(Clone)]
pub(crate) enum Contents {
    InMemory(Bytes),
    Lazy(Arc<dyn Fn() -> Result<Vec<u8>, String> + Send + Sync>),
    Zipped(zip::ZippedFile),
    Unreadable(Refusal),
}

impl File {
    /// `path` starts with the name of what was dropped: `class/student-001/Program4.asm`.
    pub fn new(path: &str, bytes: Vec<u8>) -> File {
        File::with(path, bytes.len() as u64, Contents::InMemory(bytes.into()))
    }

    /// A file that is read when its student is marked, so that a class need not fit in memory.
    pub fn lazy(
        path: &str,
        size: u64,
        read: impl Fn() -> Result<Vec<u8>, String> + Send + Sync + 'static,
    ) -> File {
        File::with(path, size, Contents::Lazy(Arc::new(read)))
    }

    /// A file that [is not wanted](File::is_wanted), or could not be read. With a path that ends
    /// in `/` it is a folder, which gets its row even if it is empty.
    pub fn unread(path: &str, size: u64) -> File {
        File::with(path, size, Contents::Unreadable(Refusal::Unread))
    }

    /// Puts folders before the path. They become part of the student's name, so that two students
    /// of one name stay apart, but the files under them are not grouped as one student.
    pub fn under(mut self, folders: &str) -> File {
        let folders = File::unread(&format!("{folders}/"), 0).path;
        self.outer_folders += folders.matches('/').count();
        self.path.insert_str(0, &folders);
        self
    }

    /// The file in a folder that is a student.
    pub(crate) fn in_folder(&self, folder: &str) -> File {
        File::with(
            &format!("{folder}/{}", self.path),
            self.size,
            self.contents.clone(),
        )
    }

    /// Whether a file's bytes can be of any use, so that a caller need not fetch a video.
    pub fn is_wanted(path: &str, size: u64) -> bool {
        let file = File::unread(path, size);
        size <= if file.is_zip() {
            MAX_BYTES
        } else {
            file.limit()
        }
    }

    pub(crate) fn with(path: &str, size: u64, contents: Contents) -> File {
        let names = path
            .split_inclusive(['/', '\\'])
            .map(|name| name.replace('\\', "/"));
        File {
            path: names
                .filter(|name| !matches!(&**name, "/" | "./" | "../"))
                .collect(),
            size,
            contents,
            outer_folders: 0,
        }
    }

    /// All its bytes at once.
    pub(crate) fn bytes(&self) -> Result<Bytes, Refusal> {
        match &self.contents {
            Contents::InMemory(bytes) => Ok(bytes.clone()),
            Contents::Lazy(read) => read().map(Bytes::from).map_err(Refusal::Other),
            Contents::Zipped(entry) => Unpacking::new(entry)?.finish(),
            Contents::Unreadable(refusal) => Err(refusal.clone()),
        }
    }

    /// Whether both have one path and the same bytes. Two zipped files go by their checksums.
    pub(crate) fn is_same_as(&self, other: &File) -> bool {
        (&self.path, self.size) == (&other.path, other.size)
            && match (&self.contents, &other.contents) {
                (Contents::Zipped(own), Contents::Zipped(other)) => own.checksum == other.checksum,
                _ => !self.is_within_limit() || self.bytes() == other.bytes(),
            }
    }

    /// The path up to the end of the student's name and, if the student is a folder, the rest of it.
    pub(crate) fn student_and_rest(&self) -> (&str, Option<&str>) {
        match self.path.match_indices('/').nth(self.outer_folders) {
            Some((end, _)) => (&self.path[..end], Some(&self.path[end + 1..])),
            None => (&self.path, None),
        }
    }

    /// The file with its path from inside this folder, if it is in it.
    pub(crate) fn inside(&self, folder: &str) -> Option<File> {
        let rest = self.path.strip_prefix(folder)?.strip_prefix('/')?;
        (!rest.is_empty()).then(|| File::with(rest, self.size, self.contents.clone()))
    }

    /// Whether it lies at the top, and not in a student's folder.
    pub(crate) fn is_loose(&self) -> bool {
        self.student_and_rest().1.is_none()
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.path.ends_with('/')
    }

    pub(crate) fn is_zip(&self) -> bool {
        has_extension(&self.path, "zip")
    }

    /// The last name in the path.
    pub(crate) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Renames `a.asm` as `a (2).asm`.
    pub(crate) fn number(&mut self, number: usize) {
        let extension = self.name().rsplit_once('.').map(|(_, own)| own.len() + 1);
        let end_of_stem = self.path.len() - extension.unwrap_or(0);
        self.path.insert_str(end_of_stem, &format!(" ({number})"));
    }

    pub(crate) fn is_source_for(&self, assignment: &dyn Assignment) -> bool {
        self.has_extension_in(
            assignment
                .makeup()
                .program_extensions(assignment.language()),
        )
    }

    pub(crate) fn has_extension_in(&self, extensions: &[&str]) -> bool {
        (extensions.iter()).any(|extension| has_extension(&self.path, extension))
    }

    /// The most that a student's file of this kind may hold.
    pub(crate) fn limit(&self) -> u64 {
        if self.is_zip() || self.name() == METADATA {
            MAX_STUDENT_BYTES
        } else {
            MAX_SOURCE_BYTES
        }
    }

    pub(crate) fn is_within_limit(&self) -> bool {
        !self.is_folder() && self.size <= self.limit()
    }

    /// The total size of those files that are small enough to be read.
    pub(crate) fn bytes_to_read(files: &[File]) -> u64 {
        let read = files.iter().filter(|file| file.is_within_limit());
        read.map(|file| file.size).sum()
    }
}
