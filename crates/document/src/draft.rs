//! A draft as the browser stores it.

use std::rc::Rc;

use gridstep_grid::InputError;
use serde::{Deserialize, Serialize};

use crate::Document;
use crate::level_file::{self, LevelFile};

pub const VERSION: u32 = 1;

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

#[derive(Serialize, Deserialize)]
struct Record {
    gridstep: u32,
    changed: u64,
    step: usize,
    document: LevelFile,
    /// Left out while it equals the document, since storage is small.
    original: Option<LevelFile>,
}

impl Draft {
    pub fn write(&self) -> String {
        level_file::to_json(serde_json::to_string(&Record {
            gridstep: VERSION,
            changed: self.changed,
            step: self.step,
            document: (&*self.document).into(),
            original: (self.original != self.document).then(|| (&*self.original).into()),
        }))
    }

    pub fn read(text: &str) -> Result<Self, InputError> {
        let record: Record = level_file::parse(text, VERSION)?;
        let document = Rc::new(record.document.into_document(text)?);
        Ok(Self {
            original: match record.original {
                Some(original) => Rc::new(original.into_document(text)?),
                None => document.clone(),
            },
            document,
            step: record.step,
            changed: record.changed,
        })
    }
}
