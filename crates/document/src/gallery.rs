//! The levels and programs that come with Gridstep: the files in `levels/`, compiled in.

use gridstep_grid::Level;
use gridstep_judge::Listing;

use crate::json;
use crate::level_file::{self, LevelFile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The file's name without its number and extension. Links use it, so it never changes.
    pub id: &'static str,
    pub level: Level,
    /// What the level says that its script comes to.
    pub result: String,
}

/// In the order of the files' numbers. The first is what a first visit shows.
pub fn levels() -> impl Iterator<Item = Entry> {
    const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));
    FILES.iter().map(|&(name, text)| {
        let read = || {
            let file: LevelFile = json::read(text, level_file::VERSION)?;
            Ok(Entry {
                id: Listing::id_of(name),
                result: file.result.clone(),
                level: file.level(text)?,
            })
        };
        read().unwrap_or_else(|error: gridstep_grid::InputError| panic!("levels/{name}: {error}"))
    })
}

pub fn level(id: &str) -> Option<Entry> {
    levels().find(|entry| entry.id == id)
}

/// The LC-3 programs in `levels/programs`, in the order of the files' numbers.
pub fn lc3_examples() -> impl Iterator<Item = Listing> {
    examples(include!(concat!(env!("OUT_DIR"), "/lc3_examples.rs")))
}

/// As [`lc3_examples`], for C.
pub fn c_examples() -> impl Iterator<Item = Listing> {
    examples(include!(concat!(env!("OUT_DIR"), "/c_examples.rs")))
}

fn examples(files: &'static [(&str, &str)]) -> impl Iterator<Item = Listing> {
    files
        .iter()
        .map(|&(name, source)| Listing::read(name, source))
}
