//! A course as the browser stores it: once, for all the drafts that are work on it.

use std::hash::Hasher;

use fnv::FnvHasher;
use gridstep_grid::InputError;
use serde::{Deserialize, Serialize};

use crate::json;

pub const VERSION: u32 = 1;

/// The newest edition of a course, with the fingerprints of the earlier ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredCourse {
    pub gridstep: u32,
    /// The end of its key in storage.
    pub key: String,
    /// The fragment that opens the newest edition.
    pub link: String,
    /// When that was first opened, in milliseconds since 1970.
    pub seen: u64,
    /// A [`fingerprint`] of each edition, the newest last.
    pub editions: Vec<String>,
    pub id: Option<String>,
    pub title: String,
    pub audience: Audience,
    /// Fingerprints of what is in it. A correction leaves at least one of them as it was.
    pub traits: Vec<String>,
}

/// Copies for different audiences are never editions of one course, so none is shown for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    Students,
    /// It holds a solution or a hidden case.
    Lecturer,
    /// Its author is trying it. Each preview stands alone, so that it starts as a student's would.
    Preview,
}

impl StoredCourse {
    pub fn write(&self) -> String {
        json::compact(self)
    }

    pub fn read(text: &str) -> Result<Self, InputError> {
        json::read(text, VERSION)
    }

    pub fn newest_edition(&self) -> &str {
        self.editions.last().map_or("", String::as_str)
    }

    pub fn has(&self, edition: &str) -> bool {
        self.editions.iter().any(|own| own == edition)
    }

    /// Whether the two go by one id or, where either has none, by one title.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        self.audience == other.audience
            && self.audience != Audience::Preview
            && has_same_name((&self.id, &self.title), (&other.id, &other.title))
    }

    /// A name alone does not settle it, since titles recur and an id is copied along with its file.
    pub fn is_edition_of(&self, other: &Self) -> bool {
        let is_named_twice = self.id.is_some() && other.id.is_some() && self.title == other.title;
        let is_alike = self.traits.iter().any(|own| other.traits.contains(own));
        self.is_namesake_of(other) && (is_named_twice || is_alike)
    }

    /// This course, with the editions of `newer` after its own.
    pub fn followed_by(&self, newer: &Self) -> Self {
        let earlier = self.editions.iter().filter(|own| !newer.has(own));
        Self {
            key: self.key.clone(),
            seen: self.seen.max(newer.seen),
            editions: earlier.chain(&newer.editions).cloned().collect(),
            ..newer.clone()
        }
    }
}

/// Takes the id and the title of two courses, or of two lessons. Titles count unless both have ids.
pub fn has_same_name(one: (&Option<String>, &str), other: (&Option<String>, &str)) -> bool {
    match (one.0, other.0) {
        (Some(id), Some(other_id)) => id == other_id,
        _ => one.1 == other.1,
    }
}

/// A short name for some texts. It is stored, so it must be the same in every release.
pub fn fingerprint(texts: &[&str]) -> String {
    let mut hasher = FnvHasher::default();
    for text in texts {
        hasher.write(text.as_bytes());
        hasher.write(&[0xFF]);
    }
    format!("{:016x}", hasher.finish())
}
