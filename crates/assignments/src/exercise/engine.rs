//! All that an exercise needs of its language's machine.
//!
//! The rest of this folder reaches a machine, or the C compiler, only through an [`Engine`]. So the page
//! can read any course, and then fetch only the language of the lesson in hand.

mod c;
mod lc3;

use std::collections::{BTreeMap, BTreeSet};
use std::pin::Pin;

use gridstep_judge::lc3::Target;
use gridstep_judge::{Build, Loaded, Options, Status, Unchecked};
use gridstep_language::{Diagnostic, Language, Place, SourceFile};
use gridstep_text::RawFile;

use super::Exercise;
use super::c::Shares;
use super::constraints::Use;
use super::examiner::Examiner;
use super::outcome::{Complaint, Outcome};
use super::part::{OwnCase, OwnPart};
use crate::toml_file::TomlError;

/// What runs the exercises of one language.
pub struct Engine {
    pub language: Language,
    pub(super) harness: for<'a> fn(&Examiner, &'a Build, Options) -> Harnessed<'a>,
    /// Loads a program to be run by hand, with these files to open.
    pub(super) load: fn(&Exercise, &Build, &[SourceFile]) -> Loading,
    /// Refuses the lecturer's own code where students could only take its mistakes for theirs.
    pub(super) check_code: fn(&Exercise) -> Result<(), TomlError>,
    /// What stands in for the solution in the students' copy, by the indexes of part and case.
    pub(super) prints_for_students: fn(&Exercise) -> BTreeMap<(usize, usize), String>,
    /// Whether an error is none for the exercise.
    pub(super) excuses: fn(&Exercise, &Diagnostic) -> bool,
    pub(super) lacks_every_routine: fn(&Exercise, &Build) -> bool,
    pub(super) called_functions: fn(&Exercise) -> BTreeSet<String>,
    /// Whether a file in this language holds no code.
    pub(super) is_data: fn(&str, &RawFile) -> bool,
}

type Harnessed<'a> = Result<Box<dyn InHarness + 'a>, Unchecked>;
type Loading = Result<Loaded, Vec<Diagnostic>>;
pub(super) type Running<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

impl Engine {
    pub const C: &Engine = &c::ENGINE;
    pub const LC3: &Engine = &lc3::ENGINE;

    pub(super) fn of(language: Language) -> &'static Engine {
        match language {
            Language::C => Engine::C,
            Language::Lc3 => Engine::LC3,
        }
    }
}

/// A program in its language's machine. Each error that is a `String` is the end of a sentence.
pub(super) trait InHarness: Send + Sync {
    fn run<'a>(
        &'a mut self,
        part: &'a OwnPart,
        case: &'a OwnCase,
        limit: u64,
    ) -> Running<'a, Outcome>;

    /// Sets a case up as it was for an outcome.
    fn debug(
        self: Box<Self>,
        part: &OwnPart,
        case: &OwnCase,
        outcome: &Outcome,
    ) -> Result<Loaded, String>;

    /// Whether a routine calls itself in a case.
    fn recurses<'a>(
        &'a mut self,
        part: &'a OwnPart,
        case: &'a OwnCase,
        routine: &'a str,
    ) -> Running<'a, bool>;

    /// What is wrong with a program that does not wait for a device in a case.
    fn fails_to_poll<'a>(
        &'a mut self,
        _: &'a OwnPart,
        _: &'a OwnCase,
    ) -> Running<'a, Option<Complaint>> {
        Box::pin(async { None })
    }

    fn place_of(&self, routine: &str) -> Option<Place>;

    /// What a part answers for, and the share of that which its cases can reach.
    fn uses<'a>(&'a self, part: &'a OwnPart) -> Running<'a, [Vec<Use>; 2]>;

    /// The status of a part whose subroutine has not been written.
    fn missing(&self, _part: &OwnPart) -> Option<Status> {
        None
    }

    /// The words that the last run left at a place.
    fn words_at(&self, _target: &Target, _count: usize) -> Result<Vec<u16>, String> {
        Err("only the LC-3 has `results`".into())
    }

    /// What the compiler doubts in the student's own files.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The compiler's words for a function that the exercise names and the program lacks.
    fn unwritten_function(&self) -> Option<String> {
        None
    }

    /// The `prints` that a case lacks, where it needs one.
    fn prints_to_fill(&self, _: &OwnPart, _: &OwnCase, _: &Shares) -> Option<String> {
        None
    }

    /// Refuses a verdict that may not be the student's doing.
    fn check_fairness(&self, has_passed: bool) -> Result<(), Unchecked>;
}
