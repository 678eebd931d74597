//! All of a person's drafts as one file.
//!
//! Each draft is kept as the text that was stored, so one that this version cannot read is not lost.

use gridstep_grid::InputError;
use serde::{Deserialize, Serialize};

use crate::json;

pub const VERSION: u32 = 1;

/// The largest backup that is read: 256 MB. A browser stores about 5 MB, and the rest is room for
/// drafts that are only in memory because they did not fit.
pub const MAX_BYTES: usize = 256 << 20;

/// Takes the id and the stored text of each draft.
pub fn write(drafts: &[(String, String)]) -> String {
    let drafts = drafts.iter().map(|(id, text)| StoredDraft { id, text });
    json::pretty(&Backup {
        gridstep: VERSION,
        drafts: drafts.collect(),
    })
}

/// Gives back what [`write()`] took.
pub fn read(text: &str) -> Result<Vec<(String, String)>, InputError> {
    check_size(text.len())?;
    let backup: Backup<String> = json::read(text, VERSION)?;
    let drafts = backup.drafts.into_iter();
    Ok(drafts.map(|StoredDraft { id, text }| (id, text)).collect())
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

/// `Text` is borrowed for writing and owned for reading.
#[derive(Serialize, Deserialize)]
struct Backup<Text> {
    gridstep: u32,
    drafts: Vec<StoredDraft<Text>>,
}

#[derive(Serialize, Deserialize)]
struct StoredDraft<Text> {
    id: Text,
    text: Text,
}
