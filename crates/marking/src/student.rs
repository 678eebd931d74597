//! Who a student is, and the files that they sent.

use gridstep_judge::names::stem;
use serde::{Deserialize, Serialize};

use crate::File;
use crate::class::{moodle_sender, return_prefix};

#[derive(Clone)]
pub struct Student {
    /// The path of their first file or folder, from the top of the class.
    pub name: String,
    pub(crate) identity: Identity,
    /// With their paths from the top of the class.
    pub(crate) files: Vec<File>,
    /// Whether this may be no student at all, but the class's own file of data.
    pub(crate) may_be_data: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The system's own, or else the name of the file or folder. No two in a class are the same.
    pub id: String,
    pub name: String,
    /// The path of each file or folder that a system named, and the attempt that it belongs to.
    pub attempts: Vec<(String, Attempt)>,
}

/// When something was handed in. A later one sorts after an earlier.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Attempt {
    /// As `2026-11-02 10:15`, or empty where the system does not say.
    pub time: String,
    /// The system's number for the upload, which grows with time, or 0.
    pub upload: u64,
    pub is_late: bool,
}

impl Student {
    /// A student with no files yet.
    pub fn new(name: String, identity: Identity) -> Student {
        Student {
            name,
            identity,
            files: Vec::new(),
            may_be_data: false,
        }
    }

    /// A student who is known only by the name of a file or folder.
    pub(crate) fn unnamed(path: String, files: Vec<File>) -> Student {
        let is_file = matches!(&files[..], [only] if only.path == path);
        let name = Some(stem(&path))
            .filter(|stem| is_file && !stem.is_empty())
            .unwrap_or(&path);
        Student {
            identity: Identity::new(path.clone(), name.into()),
            name: path,
            files,
            may_be_data: is_file,
        }
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Adds files whose attempt the identity already knows.
    pub fn with_files(mut self, files: impl IntoIterator<Item = File>) -> Student {
        self.files.extend(files);
        self
    }

    /// Takes a later download of the same student. A system's files join those from before, as
    /// further attempts; any others replace them.
    pub fn update(&mut self, mut newer: Student) {
        if !newer.identity.attempts.is_empty() {
            let is_replaced =
                |path: &str| (newer.identity.attempts.iter()).any(|(own, _)| holds(own, path));
            self.files.retain(|file| !is_replaced(&file.path));
            self.identity
                .attempts
                .retain(|(path, _)| !is_replaced(path));
            newer.files.append(&mut self.files);
            newer.identity.attempts.append(&mut self.identity.attempts);
        }
        newer.identity.id = std::mem::take(&mut self.identity.id);
        *self = newer;
    }

    /// Whether a student of the same id in a later upload is this one, beyond doubt.
    pub(crate) fn is_surely(&self, newer: &Student) -> bool {
        let (own, other) = (&self.identity, &newer.identity);
        let mut pairs = self.files.iter().zip(&newer.files);
        own.is_from_system() && other.is_from_system() && own.name == other.name
            || self.files.len() == newer.files.len() && pairs.all(|(a, b)| a.is_same_as(b))
    }

    pub(crate) fn add(&mut self, path: String, attempt: Attempt, files: &[File]) {
        self.identity.attempts.push((path, attempt));
        self.files.extend_from_slice(files);
    }
}

impl Identity {
    pub fn new(id: String, name: String) -> Identity {
        Identity {
            id,
            name,
            attempts: Vec::new(),
        }
    }

    /// Whether a course system named the student. If not, the name is that of a file or folder.
    pub fn is_from_system(&self) -> bool {
        !self.attempts.is_empty()
    }

    /// The name and number that Moodle gave. They are a participant's or a group's, and only the
    /// worksheet tells which. The id may have more after the number, where a group shares it.
    pub fn moodle_participant_or_group(&self) -> Option<(String, String)> {
        (self.attempts.iter()).find_map(|(path, _)| moodle_sender(path))
    }

    /// How a file's name must start for Moodle or Canvas to give it back to this student:
    /// `Jane Doe_123_assignsubmission_file_`, or `doejane_123_456_` with their latest file's id.
    pub fn feedback_prefix(&self) -> Option<String> {
        let prefixes = (self.attempts.iter())
            .filter_map(|(path, attempt)| Some((attempt, return_prefix(path, attempt)?)));
        prefixes.max().map(|(_, prefix)| prefix)
    }

    /// What a gradebook may know them by: their system's id, or else the stem of their file's name.
    pub(crate) fn key(&self) -> &str {
        match self.is_from_system() {
            true => &self.id,
            false => self.name.rsplit('/').next().unwrap_or_default(),
        }
    }

    /// `Jane Doe (123)`, or the id alone where the name adds nothing.
    pub fn label(&self) -> String {
        match self.is_from_system() && self.name != self.id {
            true => format!("{} ({})", self.name, self.id),
            false => self.id.clone(),
        }
    }

    /// The attempt that a file belongs to, or else the latest.
    pub fn attempt_of(&self, path: &str) -> Attempt {
        (self.known_attempt_of(path).cloned()).unwrap_or_else(|| self.latest())
    }

    pub(crate) fn known_attempt_of(&self, path: &str) -> Option<&Attempt> {
        let found = self.attempts.iter().find(|(own, _)| holds(own, path));
        found.map(|(_, attempt)| attempt)
    }

    pub fn latest(&self) -> Attempt {
        let attempts = self.attempts.iter().map(|(_, attempt)| attempt);
        attempts.max().cloned().unwrap_or_default()
    }
}

/// Whether a path is that of a file or folder, or lies inside it.
fn holds(outer: &str, path: &str) -> bool {
    (path.strip_prefix(outer)).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
