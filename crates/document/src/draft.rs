//! A draft as the browser stores it.

use std::rc::Rc;

use gridstep_grid::InputError;
use serde::{Deserialize, Serialize};

use crate::level_file::LevelFile;
use crate::{Document, json};

/// The newest version. A draft has the version of its documents.
pub const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub document: Rc<Document>,
    /// The document as it was first opened.
    pub original: Rc<Document>,
    /// How many moves have been played.
    pub step: usize,
    /// When it was last changed, in milliseconds since 1970.
    pub changed: u64,
}

/// A draft, and what the debugger and a course keep with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredDraft {
    pub draft: Draft,
    pub breakpoints: Vec<Breakpoint>,
    pub lesson: Option<LessonRecord>,
}

/// The lesson of a course, or the exercise, that a draft is the work for.
///
/// Titles tell which, so that work and progress outlast the author's corrections.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonRecord {
    /// The fragment of the link that opens the course.
    pub link: String,
    /// The course's title, and the lesson's own.
    pub course: String,
    pub title: String,
    pub is_done: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakpoint {
    /// The name of one of the document's files.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// As it was typed. It is empty for a breakpoint that always stops.
    #[serde(default)]
    pub condition: String,
}

impl LessonRecord {
    /// It is the same for all work on one lesson.
    pub fn key(&self) -> (&str, &str) {
        (&self.course, &self.title)
    }
}

impl Draft {
    pub fn write(&self) -> String {
        json::compact(&Record::from(self))
    }

    pub fn read(text: &str) -> Result<Self, InputError> {
        StoredDraft::read(text).map(|stored| stored.draft)
    }
}

impl StoredDraft {
    pub fn write(&self) -> String {
        json::compact(&Record {
            breakpoints: self.breakpoints.clone(),
            lesson: self.lesson.clone(),
            ..Record::from(&self.draft)
        })
    }

    /// There is no limit on size, so that whatever was written reads back.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let record: Record = json::read(text, VERSION)?;
        let document = Rc::new(record.document.into_document(text)?);
        let original = match record.original {
            Some(original) => Rc::new(original.into_document(text)?),
            None => document.clone(),
        };
        Ok(Self {
            draft: Draft {
                document,
                original,
                step: record.step,
                changed: record.changed,
            },
            breakpoints: record.breakpoints,
            lesson: record.lesson,
        })
    }
}

/// Every release passes over fields here that it does not know, so an optional one can be added
/// without a new version. That is not so inside a [`LevelFile`].
#[derive(Serialize, Deserialize)]
struct Record {
    gridstep: u32,
    changed: u64,
    step: usize,
    document: LevelFile,
    /// Left out while it equals the document, since storage is small.
    original: Option<LevelFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    breakpoints: Vec<Breakpoint>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lesson: Option<LessonRecord>,
}

impl From<&Draft> for Record {
    fn from(draft: &Draft) -> Self {
        Self {
            gridstep: draft.document.version().max(draft.original.version()),
            changed: draft.changed,
            step: draft.step,
            document: (&*draft.document).into(),
            original: (draft.original != draft.document).then(|| (&*draft.original).into()),
            breakpoints: Vec::new(),
            lesson: None,
        }
    }
}
