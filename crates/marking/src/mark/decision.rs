//! What a marker decides about one student. No result ever changes it.

use std::collections::BTreeMap;

use gridstep_language::Code;
use serde::{Deserialize, Serialize};

use crate::Row;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decision {
    /// The name of the submission that counts, in place of the one that the rules would choose.
    pub chosen: Option<String>,
    /// The same for each exercise of a homework, by its index.
    pub chosen_by_exercise: BTreeMap<usize, String>,
    pub fixed: Option<FixedCopy>,
    pub overridden: Option<Override>,
    pub comment: String,
}

/// The marker's corrected copy of a submission. It counts only while that submission does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FixedCopy {
    pub code: Code,
    pub of: Fingerprint,
}

/// The marker's own score. It always counts, and is flagged once another submission does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    /// In hundredths.
    pub score: u32,
    pub against: Fingerprint,
}

/// Tells whether a submission is still the one that the marker saw. Saved marks hold it, so the way
/// that it is made must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u32);

impl Fingerprint {
    /// It depends on the source alone or, where there is none, on the name.
    pub fn of(row: &Row) -> Fingerprint {
        let text = match &row.code {
            Some(code) => code.files.iter().map(|file| &*file.text).collect(),
            None => row.name.clone(),
        };
        Fingerprint(rawzip::crc32(text.as_bytes()))
    }
}
