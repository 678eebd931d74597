//! Finds which of a student's files make one C program.

use gridstep_language::{Code, Language, SourceFile};

use super::{has_main, read};
use crate::Neighbour;

/// The most `.c` files without `main` that are tried in one program. Each may cost a compilation.
pub const MOST_UNITS: usize = 8;

pub(super) struct Pieces<'a> {
    /// The C files that lie near a submission, the nearest first.
    near: Vec<SourceFile>,
    /// The lecturer's files, which every program is built with.
    provided: &'a [SourceFile],
}

impl<'a> Pieces<'a> {
    pub fn new(neighbours: &[Neighbour], provided: &'a [SourceFile]) -> Self {
        let files = neighbours
            .iter()
            .filter(|own| Language::of_file(own.name) == Language::C);
        let near = Vec::from_iter(files.filter_map(|own| read(own.name, own.bytes).ok()));
        Pieces { near, provided }
    }

    /// The file, its headers, and the other `.c` files that it cannot be built without. One of those
    /// may be left out, since a folder often holds an old copy or a scrap.
    pub fn program(&self, first: &SourceFile) -> Code {
        let is_unit = |file: &&SourceFile| !is_header(file) && !has_main(&file.text);
        let units = Vec::from_iter(self.near.iter().filter(is_unit).take(MOST_UNITS));
        let alone = self.with_headers(first, &[]);
        let compiles = |code: &Code| {
            gridstep_c::compile(&[&code.files, self.provided].concat())
                .program
                .is_some()
        };
        if units.is_empty() || compiles(&alone) {
            return alone;
        }
        let without = |index: usize| {
            let mut kept = units.clone();
            (index < kept.len()).then(|| kept.remove(index));
            self.with_headers(first, &kept)
        };
        let found = (0..=units.len()).rev().map(without).find(compiles);
        found.unwrap_or_else(|| {
            let shares_header = |unit: &&SourceFile| {
                (alone.files.iter()).any(|file| includes(unit, file) || includes(file, unit))
            };
            let related = Vec::from_iter(units.iter().copied().filter(shares_header));
            self.with_headers(first, &related)
        })
    }

    /// Whether a file is part of a program whose `main` is in another.
    pub fn holds_main_for(&self, piece: &SourceFile) -> bool {
        let mut mains = self.near.iter().filter(|file| has_main(&file.text)).take(2);
        !has_main(&piece.text)
            && mains.any(|main| {
                let others = self.near.iter().filter(|&file| file != main);
                let near = [piece].into_iter().chain(others).cloned().collect();
                Pieces { near, ..*self }.program(main).files.contains(piece)
            })
    }

    fn with_headers(&self, first: &SourceFile, units: &[&SourceFile]) -> Code {
        let mut files = [&[first], units].concat();
        let mut next = 0;
        while let Some(&file) = files.get(next) {
            let is_new = |other: &&SourceFile| includes(file, other) && !files.contains(other);
            let included = Vec::from_iter(self.near.iter().filter(is_new));
            files.extend(included);
            next += 1;
        }
        Code {
            files: files.into_iter().take(Code::MAX_FILES).cloned().collect(),
            ..Code::default()
        }
    }
}

pub(super) fn is_header(file: &SourceFile) -> bool {
    file.name.ends_with(['h', 'H'])
}

/// The compiler ignores folders too. Given a header with other capitals, it can name the mistake.
fn includes(file: &SourceFile, other: &SourceFile) -> bool {
    let included = |line: &str| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let path = directive
            .strip_prefix("include")?
            .split(['"', '<', '>'])
            .nth(1)?;
        Some(
            path.rsplit(['/', '\\'])
                .next()?
                .eq_ignore_ascii_case(&other.name),
        )
    };
    file.text.lines().any(|line| included(line) == Some(true))
}
