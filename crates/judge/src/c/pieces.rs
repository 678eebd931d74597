//! Finds which of a student's files make one C program.

use std::collections::BTreeSet;

use gridstep_c::{Outline, compile_unfinished};
use gridstep_language::{Code, Language, SourceFile};

use super::{has_main, read};
use crate::names::{is_copy, is_header, is_old};
use crate::{Assignment, Makeup, Neighbour};

/// The most `.c` files without `main` that are tried in one program. Each may cost a compilation.
pub const MOST_UNITS: usize = 8;

pub(super) struct Pieces<'a> {
    /// The C files that lie near a submission, the nearest first, but old copies last.
    near: Vec<SourceFile>,
    /// The lecturer's files, which every program is built with.
    provided: &'a [SourceFile],
    /// The names that the assignment calls.
    called: BTreeSet<String>,
}

impl<'a> Pieces<'a> {
    pub fn new(neighbours: &[Neighbour], assignment: &'a dyn Assignment) -> Self {
        let files = neighbours
            .iter()
            .filter(|own| Language::of_file(own.name) == Language::C);
        let mut near = Vec::from_iter(files.filter_map(|own| read(own.name, own.bytes).ok()));
        near.sort_by_key(|file| (is_old(&file.name), is_copy(&file.name)));
        Pieces {
            near,
            provided: &assignment.makeup().provided,
            called: assignment.called_functions(),
        }
    }

    /// The file, its headers, and the other `.c` files that it or the assignment needs. A file with
    /// nothing that the assignment calls may be a scrap, so it does not take in those for the assignment.
    pub fn program(&self, first: &SourceFile) -> Code {
        let is_unit = |file: &&SourceFile| !is_header(&file.name) && !has_main(&file.text);
        let all = Vec::from_iter(self.near.iter().filter(is_unit).take(MOST_UNITS));
        let mut units = self.needed_by(first, &all);
        for unit in all.into_iter().filter(|_| !self.called.is_empty()) {
            let joined = [&units[..], &[unit]].concat();
            let [before, after] = [&units, &joined].map(|own| self.with_headers(first, own));
            if (1..self.count_called(&after)).contains(&self.count_called(&before))
                && self.builds(&after, &self.called)
            {
                units = joined;
            }
        }
        self.with_headers(first, &units)
    }

    /// The units that a file cannot be built without. One may be left out, since a folder often holds
    /// an old copy or a scrap.
    fn needed_by<'b>(&self, first: &SourceFile, units: &[&'b SourceFile]) -> Vec<&'b SourceFile> {
        let builds =
            |units: &[&SourceFile]| self.builds(&self.with_headers(first, units), &BTreeSet::new());
        if units.is_empty() || builds(&[]) {
            return Vec::new();
        }
        let without = |index: usize| {
            let mut kept = units.to_vec();
            (index < kept.len()).then(|| kept.remove(index));
            kept
        };
        let found = (0..=units.len()).rev().map(without).find(|own| builds(own));
        found.unwrap_or_else(|| {
            let alone = self.with_headers(first, &[]);
            let shares_header = |unit: &&SourceFile| {
                (alone.files.iter()).any(|file| includes(unit, file) || includes(file, unit))
            };
            let mut related = Vec::from_iter(units.iter().copied().filter(shares_header));
            // Of several versions of one file, the first counts.
            let mut defined = BTreeSet::new();
            related.retain(|unit| {
                let own = self.functions_in(&self.with_headers(unit, &[]), 1);
                let is_new = defined.is_disjoint(&own);
                defined.extend(own);
                is_new
            });
            related
        })
    }

    /// Whether it lacks at most a `main` and the `awaited` functions.
    fn builds(&self, code: &Code, awaited: &BTreeSet<String>) -> bool {
        let compilation = compile_unfinished(&[&code.files, self.provided].concat(), awaited);
        (compilation.diagnostics.iter()).all(|one| !one.is_error() || one.code == "missing-main")
    }

    /// How many of the functions that the assignment calls it defines.
    fn count_called(&self, code: &Code) -> usize {
        (&self.functions_in(code, code.files.len()) & &self.called).len()
    }

    /// The functions that its first few files define.
    fn functions_in(&self, code: &Code, files: usize) -> BTreeSet<String> {
        let all = Outline::of(&[&code.files, self.provided].concat()).definitions;
        let own = (all.into_iter()).filter(|own| own.is_function && own.place.file < files);
        own.map(|own| own.name).collect()
    }

    /// Whether a file is part of a program whose `main` is in another.
    pub fn holds_main_for(&self, piece: &SourceFile) -> bool {
        let mut mains = self.near.iter().filter(|file| has_main(&file.text)).take(2);
        !has_main(&piece.text)
            && mains.any(|main| {
                let others = self.near.iter().filter(|&file| file != main);
                let pieces = Pieces {
                    near: [piece].into_iter().chain(others).cloned().collect(),
                    provided: self.provided,
                    called: self.called.clone(),
                };
                pieces.program(main).files.contains(piece)
            })
    }

    fn with_headers(&self, first: &SourceFile, units: &[&SourceFile]) -> Code {
        let files = [first].into_iter().chain(units.iter().copied()).cloned();
        let mut code = Code {
            files: files.collect(),
            ..Code::default()
        };
        add_included(&mut code, &self.near);
        code
    }
}

/// Adds the student's own headers that the files to hand in include.
pub(crate) fn add_headers(code: &mut Code, neighbours: &[Neighbour], makeup: &Makeup) {
    let others = (neighbours.iter()).filter(|own| makeup.slot_of(own.name).is_none());
    let files = others.filter_map(|own| read(own.name, own.bytes).ok());
    add_included(
        code,
        &Vec::from_iter(files.filter(|file| is_header(&file.name))),
    );
}

fn add_included(code: &mut Code, near: &[SourceFile]) {
    let mut next = 0;
    while let Some(file) = code.files.get(next) {
        let is_new = |other: &&SourceFile| includes(file, other) && !code.files.contains(other);
        let included = Vec::from_iter(near.iter().filter(is_new).cloned());
        code.files.extend(included);
        next += 1;
    }
    code.files.truncate(Code::MAX_FILES);
}

/// Such a `.c` file is compiled by itself too, though its author would not name it to the compiler.
pub(super) fn includes_a_unit(code: &Code) -> bool {
    let mut units = code.files.iter().filter(|file| !is_header(&file.name));
    units.any(|unit| code.files.iter().any(|file| includes(file, unit)))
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
