//! The files that a program in several files may be built from.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gridstep_judge::c::{MOST_UNITS, has_main};
use gridstep_judge::{Assignment, Build, Fit, Neighbour, Rejection, lc3, linked_extensions, sift};
use gridstep_language::{Code, SourceFile};

use crate::File;
use crate::class::{names_before_canvas, own_name};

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

impl Kept {
    /// The name of a file from Canvas whose number is the student's own: `lab-4.h` where it is
    /// included as that, or `part-1.c` where there is a `part-2.c` and no `part.c`.
    fn name_with_own_number(&self, all: &[Kept]) -> Option<String> {
        let names = self.possible_names();
        let [numbered, _, ..] = &names[..] else {
            return None;
        };
        let is_included = |name: &&String| {
            let quoted = format!("{name}\"");
            (all.iter()).any(|kept| String::from_utf8_lossy(&kept.bytes).contains(&quoted))
        };
        let namesakes = Vec::from_iter(all.iter().filter(|kept| kept.name == self.name));
        let is_series =
            namesakes.len() > 1 && namesakes.iter().all(|kept| kept.possible_names().len() > 1);
        (names
            .iter()
            .find(is_included)
            .or(is_series.then_some(numbered)))
        .cloned()
    }

    /// An object file goes into a program as text, under another name.
    fn is_object_in(&self, code: &Code) -> bool {
        let is_in =
            |files: Vec<SourceFile>| files.first().is_some_and(|file| code.files.contains(file));
        File::unread(&self.name, 0).has_extension_in(&["obj"])
            && lc3::read(&self.name, &self.bytes).is_ok_and(is_in)
    }

    fn possible_names(&self) -> Vec<String> {
        names_before_canvas(File::unread(&self.path, 0).name())
    }
}

impl Neighbours {
    /// Takes paths and contents, with the latest attempt's first.
    pub fn new<'a>(
        assignment: &dyn Assignment,
        files: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> Neighbours {
        let is_linked = |(path, _): &(&str, _)| {
            File::unread(path, 0).has_extension_in(linked_extensions(assignment))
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
        let mut all = Vec::from_iter(files.filter(is_linked).take(MAX_NEIGHBOURS).map(keep));
        let names = Vec::from_iter(all.iter().map(|kept| kept.name_with_own_number(&all)));
        for (kept, name) in all.iter_mut().zip(names) {
            kept.name = name.unwrap_or(kept.name.clone());
        }
        Neighbours(all)
    }

    /// The paths of the files that were built into a program.
    pub fn paths_in<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = &'a str> {
        let is_piece = |kept: &&Kept| {
            let mut named = code.files.iter().filter(|file| file.name == kept.name);
            named.any(|file| *file == SourceFile::read(&kept.name, &kept.bytes))
                || kept.is_object_in(code)
        };
        self.0.iter().filter(is_piece).map(|kept| &*kept.path)
    }

    /// Whether there are more C files than the search for a program's pieces takes in.
    pub fn overflow_a_program(&self) -> bool {
        let pieces = |extension| {
            let is_piece = |kept: &&Kept| {
                File::unread(&kept.name, 0).has_extension_in(&[extension])
                    && !has_main(&String::from_utf8_lossy(&kept.bytes))
            };
            BTreeSet::from_iter(self.0.iter().filter(is_piece).map(|kept| &kept.name)).len()
        };
        let units = pieces("c");
        units > MOST_UNITS || units + pieces("h") >= Code::MAX_FILES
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
    let fits = || {
        let sifted = Neighbours::default().sift(assignment, file, bytes);
        sifted.is_ok_and(|build| !matches!(assignment.fit(&build), Fit::Sibling(_)))
    };
    unless_it_panics(fits).unwrap_or(true)
}

/// Keeps a fault of Gridstep's on one student's files from ending the class. WebAssembly cannot
/// catch a panic, so the page marks in workers.
pub(crate) fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// A file's folder, with the attempt where its name gives one, and the name that its student gave it.
fn place_and_name(path: &str) -> (String, String) {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (attempt, name) = own_name(name);
    (format!("{folder}/{attempt}"), name)
}
