//! Compiles a program with somebody else's `main` in place of its own.

use std::collections::BTreeSet;

use gridstep_language::SourceFile;

use super::{Compilation, compile_with};
use crate::front::{Driver, Outline, borrowed_words};

/// The name of a driver's file. Nobody's own file is likely to have it.
const NAME: &str = "(case).c";

/// A program and a driver, which is C with a `main`. The driver is read after the `.c` file that
/// defines the most of what it names, so it sees the types and `static` functions there.
pub struct Driven<'a> {
    /// The driver is the last.
    sources: Vec<SourceFile>,
    driver: Driver<'a>,
}

impl<'a> Driven<'a> {
    /// It follows one of the first `own_files` sources if it can.
    pub fn new(
        sources: &[SourceFile],
        own_files: usize,
        outline: &'a Outline,
        driver: &str,
    ) -> Driven<'a> {
        let words = borrowed_words(driver);
        let named_in = |file: &usize| {
            let definitions = outline.definitions.iter();
            let own = definitions.filter(|own| own.place.file == *file);
            (
                *file < own_files,
                own.filter(|own| words.contains(&own.name)).count(),
            )
        };
        let units = (0..sources.len()).filter(|&file| !sources[file].name.ends_with(['h', 'H']));
        let follows = units.rev().max_by_key(named_in).unwrap_or(0);
        let file = SourceFile {
            saved_as: sources
                .get(follows)
                .map(|own| own.saved_as)
                .unwrap_or_default(),
            ..SourceFile::new(NAME, driver)
        };
        Driven {
            sources: [sources, &[file]].concat(),
            driver: Driver {
                file: sources.len(),
                follows,
                own_files,
                outline,
                sees_macros: true,
            },
        }
    }

    /// The program may lack the `awaited` functions, unless the driver is the first to call one.
    pub fn compile(&self, awaited: &BTreeSet<String>) -> Compilation {
        let first = compile_with(&self.sources, Some(self.driver), awaited);
        if first.program.is_some() {
            return first;
        }
        // A macro such as `size` may have the name of one of the driver's variables.
        let driver = Driver {
            sees_macros: false,
            ..self.driver
        };
        let second = compile_with(&self.sources, Some(driver), awaited);
        if second.program.is_some() {
            second
        } else {
            first
        }
    }

    /// The names of the program's and of the library's that the driver's `main` uses, by itself or
    /// through its own helpers.
    pub fn names_used(&self) -> Vec<String> {
        let mut own = Outline::with(&self.sources, Some(self.driver));
        (own.definitions).retain(|one| one.place.file == self.driver.file);
        let reached = own.reached_from(["main"].into_iter());
        let names = reached.iter().flat_map(|one| one.uses.keys());
        Vec::from_iter(names.filter(|name| own.find(name).is_none()).cloned())
    }
}
