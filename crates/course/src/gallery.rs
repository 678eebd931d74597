//! The levels that come with Gridstep: the files in `levels/`, compiled in.

use crate::Document;
use crate::level_file::{self, LevelFile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The file's name without its number and extension. Links use it, so it never changes.
    pub id: &'static str,
    pub document: Document,
    /// What the level says that its script comes to.
    pub result: String,
}

/// In the order of the files' numbers. The first is what a first visit shows.
pub fn levels() -> impl Iterator<Item = Entry> {
    const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));
    FILES.iter().map(|&(name, text)| {
        let read = || {
            let mut file: LevelFile = level_file::parse(text, level_file::VERSION)?;
            Ok(Entry {
                id: id_of(name),
                result: std::mem::take(&mut file.result),
                document: file.into_document(text)?,
            })
        };
        read().unwrap_or_else(|error: gridstep_grid::InputError| panic!("levels/{name}: {error}"))
    })
}

pub fn level(id: &str) -> Option<Entry> {
    levels().find(|entry| entry.id == id)
}

fn id_of(file_name: &str) -> &str {
    let name = file_name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
