//! A draft as the browser stores it.

use std::rc::Rc;

use gridstep_grid::InputError;
use serde::{Deserialize, Serialize};

use crate::course::stored::fingerprint;
use crate::level_file::LevelFile;
use crate::{Document, json};

/// The newest version. A draft is written in the oldest that can hold its documents and its lesson.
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonRecord {
    /// The fingerprint of the edition that the work was done on, by which its stored course is found.
    #[serde(default)]
    pub edition: String,
    /// The fragment that opens that edition, where no course is stored. Version 1 always has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The course's title.
    pub course: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub title: String,
    /// The fingerprint of the starter. Code that still has it gives way to a corrected starter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starter: Option<String>,
    /// Whether the student has finished it at some time. It counts only while the work passes.
    #[serde(rename = "is_done")]
    pub was_finished: bool,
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
        let record = Record::from(&self.draft);
        let has_stored_course = self.lesson.iter().any(|lesson| lesson.link.is_none());
        json::compact(&Record {
            gridstep: if has_stored_course {
                2
            } else {
                record.gridstep
            },
            breakpoints: self.breakpoints.clone(),
            lesson: self.lesson.clone(),
            ..record
        })
    }

    /// There is no limit on size, so that whatever was written reads back.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let mut record: Record = json::read(text, VERSION)?;
        if let Some(lesson) = record.lesson.as_mut().filter(|own| own.edition.is_empty()) {
            lesson.edition =
                fingerprint(&[lesson.link.as_deref().unwrap_or_default(), &lesson.course]);
        }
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
