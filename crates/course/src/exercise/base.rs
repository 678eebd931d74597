//! The built-in assignment that an exercise is based on.

use std::sync::Arc;

use gridstep_grid::Rules;
use gridstep_marking::{Check, Grader};

use super::{Language, Options};
use crate::{Assignment, Code, SourceFile, blocks, gallery, simba};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Base {
    id: &'static str,
}

impl Base {
    pub const BLOCKS: Base = Base { id: "blocks" };

    pub fn ids() -> impl Iterator<Item = &'static str> {
        (Assignment::ALL.iter().rev().map(|one| one.id)).chain([Base::BLOCKS.id])
    }

    pub fn from_id(id: &str) -> Option<Base> {
        (Base::ids().find(|own| own.eq_ignore_ascii_case(id))).map(|id| Base { id })
    }

    pub fn language(self) -> Language {
        self.jungle().map_or(Language::C, |_| Language::Lc3)
    }

    pub fn rules(self) -> Rules {
        self.jungle().map_or(Rules::BLOCKS, |one| one.rules)
    }

    pub fn starter(self) -> Option<SourceFile> {
        let example = match self.jungle() {
            Some(jungle) => gallery::lc3_examples().find(|example| {
                example.id.ends_with("starter")
                    && Assignment::of(&example.code().files[0].unit()) == Some(jungle)
            }),
            None => gallery::c_examples().find(|example| example.rules == Some(Rules::BLOCKS)),
        };
        example?.student_code().files.pop()
    }

    pub fn grader(self, options: &Options) -> Arc<dyn Grader> {
        match self.jungle_options(options) {
            Some(options) => Arc::new(simba::Grader::new(options)),
            None => Arc::new(blocks::Grader::new(blocks_options(options))),
        }
    }

    pub fn check(self, code: &Code, options: &Options) -> Box<dyn Check> {
        match self.jungle_options(options) {
            Some(options) => simba::check(code, &options),
            None => blocks::check(code, &blocks_options(options)),
        }
    }

    /// `None` for Blocks.
    pub fn jungle_options(self, options: &Options) -> Option<simba::Options> {
        Some(simba::Options {
            assignment: Some(self.jungle()?),
            strict: options.strict,
            second_edition: options.second_edition,
            seed: options.seed,
        })
    }

    fn jungle(self) -> Option<&'static Assignment> {
        Assignment::from_id(self.id)
    }
}

fn blocks_options(&Options { strict, seed, .. }: &Options) -> blocks::Options {
    blocks::Options { strict, seed }
}
