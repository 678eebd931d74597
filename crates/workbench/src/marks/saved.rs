//! All that the marker has given, as one file that can be opened again for a regrade.

pub(super) mod contents;
mod version_1;

use gridstep_document::json;
use gridstep_grid::InputError;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Marks;
use super::given::Given;
use super::uploads::Sent;
use crate::storage::downloads::Download;
pub(super) use version_1::{Restored, RestoredStudent};

const VERSION: u32 = 2;
/// No marker adds files so often, and the numbers of later uploads must not run out.
const MOST_UPLOADS: u32 = 1_000_000;

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    gridstep: u32,
    /// `gridstep_document::open` knows the file by this name.
    marks: T,
}

impl Marks {
    pub fn save(&mut self) -> Download {
        self.has_changed = false;
        let saved = Saved {
            gridstep: VERSION,
            marks: &self.given,
        };
        Download::new("gridstep-marks.json", json::compact(&saved))
    }

    /// Opens what [`Marks::save`] wrote, in this version or the first.
    pub fn open(bytes: &[u8]) -> Result<Marks, InputError> {
        let text = gridstep_text::decode(bytes);
        let given = match json::read::<Saved<IgnoredAny>>(&text, VERSION)?.gridstep {
            1 => version_1::read(&text)?,
            _ => json::read::<Saved<Given>>(&text, VERSION)?.marks,
        };
        let numbers = given.uploads.iter().map(|upload| upload.number);
        let last_number = numbers.clone().chain(given.removed.values().copied()).max();
        let is_whole = |sent: &Sent| !matches!(sent, Sent::Restored(own) if !own.is_whole());
        let notes = given.decisions.values();
        let mut copies = notes.flat_map(|own| own.fixed.iter().chain(&own.drafts));
        if !numbers.is_sorted_by(|a, b| a < b) || last_number > Some(MOST_UPLOADS) {
            return Err(damaged("the uploads are not numbered in order"));
        } else if !given.uploads.iter().all(|upload| is_whole(&upload.sent))
            || copies.any(|copy| copy.code.files.is_empty())
        {
            return Err(damaged(NO_SUBMISSION));
        }
        let mut marks = Marks::default();
        marks.roll.last_number = last_number.unwrap_or(0);
        marks.take(given);
        match marks.given.assignment.is_some() && marks.assignment.is_none() {
            true => Err(damaged("these marks name an unknown assignment")),
            false => Ok(marks),
        }
    }
}

const NO_SUBMISSION: &str =
    "these marks have a student with no submission, or a program with no file";

fn damaged(problem: &str) -> InputError {
    InputError::new(problem, "open the file as Gridstep saved it")
}
