//! The one trait behind which Blocks, Save Simba and a lecturer's exercise stand.

use std::collections::BTreeSet;
use std::pin::Pin;

use gridstep_grid::{Level, Rules};
use gridstep_language::{Code, Diagnostic, Language, SourceFile};
use gridstep_text::RawFile;
use serde::{Deserialize, Serialize};

use crate::lc3::{self, Called, HandCall, Signature};
use crate::{AssignmentName, Build, Case, Loaded, Makeup, Part, Points, Unchecked};

/// All that decides a verdict, besides the assignment and the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Makes a part with a warning fail.
    pub strict: bool,
    /// The LC-3's edition. A check does not go by the program's own setting.
    pub second_edition: bool,
    /// Chooses the cases, and the garbage in unset memory.
    pub seed: u32,
}

/// The work of judging, which ends a slice at each [`pause`](crate::slices::pause).
pub type Judging<'a> = Pin<Box<dyn Future<Output = Result<Vec<Part>, Unchecked>> + Send + 'a>>;

/// Whether a program was meant for an assignment, however wrong it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit {
    Own,
    /// It could be an attempt, but nothing in it says so for certain.
    Possible,
    /// It is for a related assignment, which has this name.
    Sibling(String),
    /// It is for something else. The words are the end of a sentence about it.
    Foreign(String),
}

/// A program into which routines have been copied from the student's earlier work.
pub struct BroughtIn {
    pub code: Code,
    pub routines: Vec<&'static str>,
    /// The name of the one file that they came from.
    pub from: String,
}

/// Something that judges a program. Every error that is a `String` is a sentence, unless its method says otherwise.
pub trait Assignment: Send + Sync {
    fn name(&self) -> AssignmentName;

    fn language(&self) -> Language;

    /// What a student starts from.
    fn starter(&self) -> Code;

    /// The names of its parts, which can be given points.
    fn parts(&self) -> Vec<String>;

    /// Those of its parts that students wrote for an earlier assignment, and bring along.
    fn earlier_parts(&self) -> Vec<String> {
        Vec::new()
    }

    fn fit(&self, build: &Build) -> Fit;

    /// Whether it is a lecturer's own, and not built in.
    fn is_exercise(&self) -> bool {
        false
    }

    /// Use [`check`](crate::check) to make a report of this.
    fn judge<'a>(&'a self, build: &'a Build, options: Options) -> Judging<'a>;

    /// Sets up a case of an earlier report, with its verdict on the program as it is now.
    fn debug(&self, build: &Build, case: &Case, options: Options) -> Result<Loaded, String>;

    /// Loads a program to be run by hand, on the level and with these files to open.
    fn load(
        &self,
        build: &Build,
        level: Option<&Level>,
        files: &[SourceFile],
    ) -> Result<Loaded, Vec<Diagnostic>>;

    /// The files and the machine that it fixes. Its own methods complete a program by this.
    fn makeup(&self) -> &Makeup {
        Makeup::OPEN
    }

    /// [`Makeup::complete`], which a caller reaches this way to keep it out of the page's first download.
    fn complete(&self, code: &Code) -> Code {
        self.makeup().complete(code)
    }

    /// The game whose board goes with it.
    fn rules(&self) -> Option<Rules> {
        None
    }

    /// What each part is worth, unless a marker says otherwise.
    fn points(&self) -> Points {
        Points::default()
    }

    /// Whether an error is none for this assignment, as a missing `main` where it brings its own.
    fn excuses(&self, _error: &Diagnostic) -> bool {
        false
    }

    /// See [`Report::lacks_every_routine`](crate::Report::lacks_every_routine).
    fn lacks_every_routine(&self, _build: &Build) -> bool {
        false
    }

    /// The names by which it may call a student's C functions, in whichever files those are.
    fn called_functions(&self) -> BTreeSet<String> {
        BTreeSet::new()
    }

    /// Whether none of the work has been done.
    fn is_starter(&self, code: &Code, _parts: &[Part]) -> bool {
        code.has_same_words_as(&self.starter())
    }

    /// The parts that a sheet has columns for. They may be more than its own, so that the sheets of
    /// related assignments line up.
    fn sheet_columns(&self) -> Vec<String> {
        self.parts()
    }

    /// What to say of a student who sent no program for it.
    fn no_submission(&self) -> String;

    /// Whether a file's name alone makes it a submission.
    fn is_named_for(&self, _file_name: &str) -> bool {
        false
    }

    /// Whether a file is input for a program, such as `Jungle.asm`, which students send along with it.
    fn is_input_file(&self, name: &str, file: &RawFile) -> bool;

    /// The level as a source file that the program loads, where it loads one.
    fn level_as_source(&self, _build: &Build, _level: &Level) -> Option<SourceFile> {
        None
    }

    /// Copies in the routines that Gridstep [stands in for](Loaded::stood_in), if `earlier` has any written.
    fn bring_in(&self, _build: &Build, _earlier: &Build) -> Option<BroughtIn> {
        None
    }

    /// An LC-3 program as its subroutines expect to find it, where that takes more than loading it.
    fn lc3_harness(
        &self,
        _build: &Build,
        _options: Options,
    ) -> Option<Result<lc3::Harness, Unchecked>> {
        None
    }

    /// The LC-3 subroutines that are called on a board, and so by [`Assignment::call`].
    fn signatures(&self) -> Vec<Signature> {
        Vec::new()
    }

    /// Makes a call by hand on a level's board, and judges it. `None` leaves it to [`HandCall::make`].
    fn call(
        &self,
        _build: &Build,
        _call: &HandCall,
        _level: &Level,
        _options: Options,
    ) -> Option<Result<Called, String>> {
        None
    }
}
