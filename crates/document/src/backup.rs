//! All of a person's drafts as one file.
//!
//! Each draft is kept as the text that was stored, so one that this version cannot read is not lost.

use gridstep_grid::InputError;
use serde::{Deserialize, Serialize};

use crate::course::stored::StoredCourse;
use crate::json;

pub const VERSION: u32 = 1;

/// The largest backup that is read: 256 MB. A browser stores about 5 MB, and the rest is room for
/// drafts that are only in memory because they did not fit.
pub const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Backup {
    /// The id and the stored text of each draft.
    pub drafts: Vec<(String, String)>,
    /// The courses that they are work on.
    pub courses: Vec<StoredCourse>,
}

pub fn write(Backup { drafts, courses }: Backup) -> String {
    let drafts = drafts.into_iter().map(|(id, text)| Entry { id, text });
    json::pretty(&Record {
        gridstep: VERSION,
        drafts: drafts.collect(),
        courses,
    })
}

pub fn read(text: &str) -> Result<Backup, InputError> {
    check_size(text.len())?;
    let Record {
        drafts, courses, ..
    } = json::read(text, VERSION)?;
    let drafts = drafts.into_iter().map(|Entry { id, text }| (id, text));
    Ok(Backup {
        drafts: drafts.collect(),
        courses,
    })
}

/// Whether JSON text is meant as a backup, though it may be damaged.
pub(crate) fn is_backup(text: &str) -> bool {
    json::find_key(text, "drafts").is_some()
}

pub(crate) fn check_size(bytes: usize) -> Result<(), InputError> {
    gridstep_judge::check_size(
        "this file",
        bytes,
        MAX_BYTES,
        "check that it is the right file",
    )
}

#[derive(Serialize, Deserialize)]
struct Record {
    gridstep: u32,
    drafts: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    courses: Vec<StoredCourse>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    id: String,
    text: String,
}
