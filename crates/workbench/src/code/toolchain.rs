//! All that the code screen needs from a language, besides its [`Debugger`](gridstep_language::Debugger).

use gridstep_grid::{InputError, Level};
use gridstep_judge::{Build, Case, Listing, Loaded, Options};
use gridstep_language::{Diagnostic, Language, SourceFile};
use serde::Serialize;

use crate::storage::downloads::Offer;

pub trait Toolchain {
    fn language(&self) -> Language;
    fn keywords(&self) -> Vec<Keyword>;
    fn examples(&self) -> Vec<Listing>;
    fn new_file(&self) -> SourceFile;
    /// There is one for each file, in their order.
    fn analyse(&self, build: &Build) -> Vec<FileAnalysis>;
    /// Loads a program that has no assignment.
    fn load(&self, build: &Build) -> Result<Loaded, Vec<Diagnostic>>;

    /// Sets a case up, if it is a call by hand that needs no assignment. An error is a sentence.
    fn debug_call(&self, _: &Build, _: &Case, _: Options) -> Option<Result<Loaded, String>> {
        None
    }

    /// The files that can be made from the code, such as object files.
    fn products(&self, _: &Build) -> Vec<Offer> {
        Vec::new()
    }
}

/// A word of the language, for highlighting, completion and help.
#[derive(Serialize)]
pub struct Keyword {
    pub name: &'static str,
    pub operands: &'static str,
    pub summary: &'static str,
}

#[derive(Default)]
pub struct FileAnalysis {
    pub diagnostics: Vec<Diagnostic>,
    /// What the file defines, from its top.
    pub names: Vec<Name>,
    /// The addresses in it at which a run could start.
    pub starts: Vec<u16>,
    /// The level that the file holds as data, or what is wrong with that.
    pub level: Option<Result<Level, InputError>>,
    /// That level is only the sample that a starter comes with, so it is nobody's choice of board.
    pub has_starters_level: bool,
}

#[derive(Serialize)]
pub struct Name {
    pub name: String,
    pub line: usize,
    /// What it stands for, such as an address.
    pub detail: String,
    #[serde(skip)]
    pub is_routine: bool,
}
