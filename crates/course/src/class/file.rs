//! A file of a class, whose bytes may be in memory, on a disk or in a zip.

use std::sync::Arc;

use super::zip::Packed;
use super::{MAX_BYTES, MAX_SOURCE_BYTES, MAX_STUDENT_BYTES};

pub(super) type Bytes = Arc<Vec<u8>>;

#[derive(Clone)]
pub struct File {
    /// With `/` between its names, and after that of a folder.
    pub(super) path: String,
    pub(super) size: u64,
    pub(super) contents: Contents,
    /// How many of the path's first folders only say where the student is.
    pub(super) outer: usize,
}

#[derive(Clone)]
pub(super) enum Contents {
    Here(Bytes),
    Elsewhere(Arc<dyn Fn() -> Result<Vec<u8>, String> + Send + Sync>),
    Packed(Packed),
    /// The reason.
    Unreadable(&'static str),
}

impl File {
    /// `path` starts with the name of what was dropped: `class/student-001/Program4.asm`.
    pub fn new(path: &str, bytes: Vec<u8>) -> File {
        File::with(path, bytes.len() as u64, Contents::Here(bytes.into()))
    }

    /// A file that is read when its student is marked, so that a class need not fit in memory.
    pub fn lazy(
        path: &str,
        size: u64,
        read: impl Fn() -> Result<Vec<u8>, String> + Send + Sync + 'static,
    ) -> File {
        File::with(path, size, Contents::Elsewhere(Arc::new(read)))
    }

    /// A file that [is not wanted](File::is_wanted), or could not be read. With a path that ends
    /// in `/` it is a folder, which gets its row even if it is empty.
    pub fn unread(path: &str, size: u64) -> File {
        File::with(path, size, Contents::Unreadable("it could not be read"))
    }

    /// Puts folders before the path, which tell students of one name apart and join none together.
    pub fn under(mut self, folders: &str) -> File {
        let folders = File::unread(&format!("{folders}/"), 0).path;
        self.outer += folders.matches('/').count();
        self.path.insert_str(0, &folders);
        self
    }

    /// Whether a file's bytes can be of any use, so that a caller need not fetch a video.
    pub fn is_wanted(path: &str, size: u64) -> bool {
        size <= if has_extension(path, "zip") {
            MAX_BYTES
        } else {
            MAX_SOURCE_BYTES
        }
    }

    pub(super) fn with(path: &str, size: u64, contents: Contents) -> File {
        let names = path
            .split_inclusive(['/', '\\'])
            .map(|name| name.replace('\\', "/"));
        File {
            path: names
                .filter(|name| !matches!(&**name, "/" | "./" | "../"))
                .collect(),
            size,
            contents,
            outer: 0,
        }
    }

    /// The bytes of a file that is not in a zip.
    pub(super) fn bytes(&self) -> Result<Bytes, String> {
        match &self.contents {
            Contents::Here(bytes) => Ok(bytes.clone()),
            Contents::Elsewhere(read) => read().map(Arc::new),
            Contents::Packed(_) => Err("it is inside another zip".into()),
            Contents::Unreadable(reason) => Err((*reason).into()),
        }
    }

    /// The path as far as the student's name, and what follows it if that is a folder's.
    pub(super) fn student_and_rest(&self) -> (&str, Option<&str>) {
        match self.path.match_indices('/').nth(self.outer) {
            Some((end, _)) => (&self.path[..end], Some(&self.path[end + 1..])),
            None => (&self.path, None),
        }
    }

    pub(super) fn is_folder(&self) -> bool {
        self.path.ends_with('/')
    }

    pub(super) fn is_zip(&self) -> bool {
        has_extension(&self.path, "zip")
    }

    pub(super) fn has_extension(&self, extension: &str) -> bool {
        has_extension(&self.path, extension)
    }

    /// The most that a student's file of this kind may hold.
    pub(super) fn limit(&self) -> u64 {
        if self.is_zip() {
            MAX_STUDENT_BYTES
        } else {
            MAX_SOURCE_BYTES
        }
    }

    pub(super) fn is_read(&self) -> bool {
        !self.is_folder() && self.size <= self.limit()
    }

    /// The path without its extension, if an assembler writes files like it.
    pub(super) fn object_stem(&self) -> Option<&str> {
        let is_object = gridstep_lc3::object::EXTENSIONS
            .iter()
            .any(|e| self.has_extension(e));
        Some(self.path.rsplit_once('.')?.0).filter(|_| is_object)
    }
}

fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}
