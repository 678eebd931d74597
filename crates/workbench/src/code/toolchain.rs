//! All that the code screen needs from a language, besides its [`Debugger`](gridstep_language::Debugger).

use std::sync::Arc;

use gridstep_assignments::meant_by;
use gridstep_grid::{InputError, Level, Rules};
use gridstep_judge::{Assignment, Build, Case, Fit, Listing, Loaded, Options};
use gridstep_language::{Code, Diagnostic, Language, SourceFile};
use serde::Serialize;

use crate::storage::downloads::Offer;

pub trait Toolchain {
    fn language(&self) -> Language;
    /// The built-in assignments in this language.
    fn assignments(&self) -> Vec<Arc<dyn Assignment>>;
    fn keywords(&self) -> Vec<Keyword>;
    fn examples(&self) -> Vec<Listing>;
    fn new_file(&self) -> SourceFile;
    /// Reads a file of code. Mistakes in the code are no error here, since the editor shows those.
    fn open(&self, name: &str, bytes: &[u8]) -> Result<OpenedCode, InputError>;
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

impl dyn Toolchain {
    /// The built-in assignment that a program was written for, if it is for any.
    pub(crate) fn assignment_of(&self, build: &Build) -> Option<Arc<dyn Assignment>> {
        meant_by(build, &self.assignments())
    }

    /// The game that these files play, where that is certain.
    pub(crate) fn game_of(&self, files: &[SourceFile]) -> Option<Rules> {
        let build = Build::new(Code {
            files: files.into(),
            ..Code::default()
        });
        let mut assignments = self.assignments().into_iter();
        assignments.find(|one| one.fit(&build) == Fit::Own)?.rules()
    }

    /// What the editor shows until the person has code of their own: the starter for a level's
    /// game, or else an empty program.
    pub(crate) fn starter(&self, level: Option<&Level>) -> Code {
        let mut assignments = self.assignments().into_iter();
        let for_game =
            level.and_then(|level| assignments.find(|one| one.rules() == Some(level.rules)));
        for_game.map_or_else(
            || self.language().empty_program().into(),
            |one| one.starter(),
        )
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
pub struct OpenedCode {
    pub files: Vec<SourceFile>,
    /// Whether it is more than a header or data, such as `Jungle.asm`.
    pub is_program: bool,
    /// The game that it plays, if it plays one.
    pub game: Option<Rules>,
    /// The level that it holds as data, unless that is only the sample that a starter comes with.
    pub level: Option<Level>,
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
