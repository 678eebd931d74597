//! The names that an exercise tells its students of, which say who is to blame when a program lacks one.

use std::collections::BTreeSet;

use gridstep_c::{LIBRARY, Outline};
use gridstep_language::Diagnostic;

use super::driver::Driver;
use crate::exercise::Exercise;

pub struct Told {
    words: BTreeSet<String>,
    /// The library's functions that students are to write for themselves, such as `strlen`.
    rewritten: Vec<&'static str>,
}

impl Exercise {
    pub(super) fn told(&self) -> &Told {
        self.0.told.get_or_init(|| {
            let starter = self.starter().files;
            let words = self.told_words();
            let solution = self
                .solution()
                .map(|own| self.makeup().complete(&own).files);
            let outlines = Vec::from_iter(
                solution
                    .iter()
                    .chain([&starter])
                    .map(|own| Outline::of(own)),
            );
            let is_rewritten = |name: &&str| {
                words.contains(*name) && outlines.iter().any(|own| own.find(name).is_some())
            };
            let rewritten = LIBRARY
                .iter()
                .map(|own| own.name)
                .filter(is_rewritten)
                .collect();
            Told { words, rewritten }
        })
    }
}

impl Told {
    /// A function that a case is meant to test, and for which the library's would stand in.
    pub(super) fn left_to_library(
        &self,
        driver: &Driver,
        program: &Outline,
    ) -> Option<&'static str> {
        let mut lacking = self.rewritten.iter().copied();
        lacking.find(|name| program.find(name).is_none() && driver.words().contains(*name))
    }

    /// Whether an error is about a name that no student was told of. A function or a field may be
    /// asked for on a handout, so it must also be close to one that they were told of.
    pub(super) fn is_silent_on(&self, error: &Diagnostic) -> bool {
        let is_near_told = || {
            (error.fixes.iter())
                .any(|fix| self.words.contains(&fix.replacement) && fix.replacement != "main")
        };
        let is_about_name = match error.code {
            "undeclared" => true,
            "undefined-function" | "unknown-field" => is_near_told(),
            _ => false,
        };
        let name = error.message.rsplit('`').nth(1);
        is_about_name && name.is_some_and(|name| !self.words.contains(name))
    }
}
