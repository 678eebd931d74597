//! The files that a program in several files may be built from.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gridstep_judge::{Assignment, Build, Fit, Neighbour, Rejection, linked_extensions, sift};
use gridstep_language::Language;

use crate::File;
use crate::class::own_name;

/// A student's files past this many are each checked, but are no part of another's program.
pub const MAX_NEIGHBOURS: usize = 64;

#[derive(Default)]
pub(crate) struct Neighbours(Vec<Kept>);

struct Kept {
    path: String,
    place: String,
    name: String,
    bytes: Vec<u8>,
}

impl Neighbours {
    /// Takes paths and contents, with the latest attempt's first.
    pub fn new<'a>(
        language: Language,
        files: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> Neighbours {
        let is_linked = |(path, _): &(&str, _)| {
            File::unread(path, 0).has_extension_in(linked_extensions(language))
        };
        let keep = |(path, bytes): (&str, &[u8])| {
            let (place, name) = place_and_name(path);
            Kept {
                path: path.into(),
                place,
                name,
                bytes: bytes.into(),
            }
        };
        Neighbours(
            files
                .filter(is_linked)
                .take(MAX_NEIGHBOURS)
                .map(keep)
                .collect(),
        )
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|kept| kept.bytes.len()).sum()
    }

    /// Of several files with one name, the nearest counts: that of the same folder and attempt.
    pub fn sift(
        &self,
        assignment: &dyn Assignment,
        file: &File,
        bytes: &[u8],
    ) -> Result<Build, Rejection> {
        let (place, name) = place_and_name(&file.path);
        let mut others = Vec::from_iter(self.0.iter().filter(|kept| kept.path != file.path));
        others.sort_by_cached_key(|kept| {
            let pairs = kept.place.split('/').zip(place.split('/'));
            Reverse(pairs.take_while(|(one, other)| one == other).count())
        });
        let mut names = BTreeSet::from([&name]);
        others.retain(|kept| names.insert(&kept.name));
        let others = others.iter().map(|kept| Neighbour {
            name: &kept.name,
            bytes: &kept.bytes,
        });
        sift(
            assignment,
            (file.name(), &name),
            bytes,
            &Vec::from_iter(others),
        )
    }
}

/// Whether a file, taken by itself, is a program that was meant for an assignment, however wrong it is.
pub(crate) fn fits(assignment: &dyn Assignment, file: &File, bytes: &[u8]) -> bool {
    let sifted = Neighbours::default().sift(assignment, file, bytes);
    sifted.is_ok_and(|build| !matches!(assignment.fit(&build), Fit::Sibling(_)))
}

/// A file's folder, with the attempt where its name gives one, and the name that its student gave it.
fn place_and_name(path: &str) -> (String, String) {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (attempt, name) = own_name(name);
    (format!("{folder}/{attempt}"), name)
}
