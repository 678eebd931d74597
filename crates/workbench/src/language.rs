//! The face that each language shows to the page.
//!
//! The editor, the controls, breakpoints, the console and Check are written against these traits
//! alone. A language is downloaded when it is first needed, so the model never names one.

mod debugger;

use std::ops::Range;
use std::rc::Rc;

use gridstep_document::gallery::Listing;
use gridstep_document::{Code, SourceFile, is_c, open};
use gridstep_grid::{InputError, Level, Rules};
use gridstep_marking::{Case, Check};
pub use gridstep_text::Fix;
use serde::Serialize;

pub use debugger::{
    Debugger, Finding, Frame, Goal, LastWrite, LiveBoard, Mismatch, Site, SourceLine, Stop, Stops,
    Timeline,
};

use crate::code::Driver;
use crate::course::Courses;
use crate::downloads::Offer;
use crate::session::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanguageId {
    Lc3,
    C,
    /// Exercise and course files.
    Toml,
}

impl LanguageId {
    pub const ALL: [Self; 3] = [Self::Lc3, Self::C, Self::Toml];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lc3 => "LC-3",
            Self::C => "C",
            Self::Toml => "Exercise",
        }
    }

    /// The language of a file of code. LC-3 goes by many extensions, so it takes all that are left.
    pub fn of_file(name: &str) -> Self {
        match name {
            _ if is_c(name) => Self::C,
            _ if open::is_toml(name) => Self::Toml,
            _ => Self::Lc3,
        }
    }

    /// The language of code that has just been opened, which may have any name or none.
    pub(crate) fn of_upload(name: &str, bytes: &[u8]) -> Self {
        match name {
            _ if open::is_toml_file(name, bytes) => Self::Toml,
            _ if open::is_c_file(name, bytes) => Self::C,
            _ => Self::Lc3,
        }
    }

    /// The game that students write in it.
    pub(crate) fn game(self) -> Rules {
        match self {
            Self::Lc3 => Rules::SIMBA,
            Self::C | Self::Toml => Rules::BLOCKS,
        }
    }

    /// Whether it has a starter to show beside a level of this game. LC-3 has one that needs no board.
    pub(crate) fn suits(self, rules: Rules) -> bool {
        self == Self::Lc3 || rules == self.game()
    }

    pub fn of(code: &Code) -> Option<Self> {
        code.files.first().map(|file| Self::of_file(&file.name))
    }
}

pub trait Language {
    fn id(&self) -> LanguageId;
    fn code_screen(self: Rc<Self>, session: &Session) -> Box<dyn Driver>;
    /// The workings of courses, which come with the language that they are written in.
    fn courses(self: Rc<Self>) -> Option<Rc<dyn Courses>> {
        None
    }
    fn keywords(&self) -> Vec<Keyword> {
        Vec::new()
    }
    fn examples(&self) -> Vec<Listing>;
    /// What the editor shows beside a level of this game, until the person has code of their own.
    fn starter(&self, rules: Rules) -> Code;
    fn new_file(&self) -> SourceFile;
    /// Reads a file of code. Mistakes in the code are no error here, since the editor shows those.
    fn open(&self, name: &str, bytes: &[u8]) -> Result<OpenedCode, InputError>;
    /// Finds what is wrong with the code, and loads it with the level if nothing is.
    fn build(&self, code: &Code, level: &Level) -> Build;
    /// The assignments that [`CheckOptions::assignment`] can name: an id and a name for each.
    fn assignments(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }
    /// A language whose files are not programs has no check, and so no case.
    fn check(&self, _code: &Code, _options: &CheckOptions) -> Option<Box<dyn Check>> {
        None
    }
    /// Sets one of the checker's cases up, and judges it afresh. An error is a sentence.
    fn debug_case(
        &self,
        _code: &Code,
        _case: &Case,
        _options: &CheckOptions,
    ) -> Result<CaseRun, String> {
        Err("Only a program can be run.".into())
    }
    /// The files that can be made from the code, such as object files.
    fn products(&self, _code: &Code) -> Vec<Offer> {
        Vec::new()
    }
    /// The level as the file that this code loads, where that differs from the exercise's own file.
    fn level_as_data(&self, _code: &Code, _level: &Level) -> Option<Offer> {
        None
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
    /// Whether it is more than data, such as `Jungle.asm`.
    pub is_program: bool,
    /// Whether it is one student's whole answer to an assignment.
    pub is_submission: bool,
    /// The game that it plays, if it plays one.
    pub game: Option<Rules>,
    /// The level that it holds as data, unless that is only the sample that a starter comes with.
    pub level: Option<Level>,
}

#[derive(Default)]
pub struct Build {
    /// One for each file, in their order.
    pub files: Vec<FileAnalysis>,
    pub uses_board: bool,
    /// Whether the program is typed its moves one by one. Otherwise it is given them with the board.
    pub takes_moves_as_keys: bool,
    /// The name of the first routine that is still to be written.
    pub first_task: Option<&'static str>,
    /// The line at which a starter is opened.
    pub work_begins: Option<SourceLine>,
    /// The addresses at which a run could start.
    pub starts: Vec<u16>,
    /// There is none while the code has errors.
    pub debugger: Option<Box<dyn Debugger>>,
}

#[derive(Default)]
pub struct FileAnalysis {
    pub problems: Vec<Problem>,
    /// What the file defines, from its top.
    pub names: Vec<Name>,
    /// The level that the file holds as data, or what is wrong with that.
    pub level: Option<Result<Level, InputError>>,
    /// That level is only the sample that a starter comes with, so it is nobody's choice of board.
    pub has_starters_level: bool,
}

#[derive(Clone)]
pub struct Problem {
    pub is_error: bool,
    /// In bytes of the file's text.
    pub range: Range<usize>,
    pub line: usize,
    /// What is wrong and what to try, as sentences.
    pub text: String,
    /// Each is as likely as the others to be what was meant.
    pub fixes: Vec<Fix>,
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CheckOptions {
    /// The id of the assignment to check, in place of the one that the code points to.
    pub assignment: Option<String>,
    pub warnings_fail: bool,
}

pub struct CaseRun {
    pub debugger: Box<dyn Debugger>,
    /// What the case is, and whether the code passes it now.
    pub verdict: String,
}
