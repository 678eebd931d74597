//! A lecturer's own exercise, from one TOML file: reads it, checks code against it, fills in its
//! answers from a solution, and makes the students' copy.
//!
//! ```
//! use gridstep_course::exercise::{Exercise, Language, Options};
//!
//! let draft = Exercise::read(Language::Lc3.template()).unwrap();
//! let mut trying = draft.try_solution(&draft.solution().unwrap(), &Options::default());
//! let trial = std::iter::repeat_with(|| trying.advance()).flatten().next().unwrap().unwrap();
//!
//! let exercise = Exercise::read(&trial.text).unwrap();
//! let mut check = exercise.check(&exercise.starter(), &Options::default());
//! let report = std::iter::repeat_with(|| check.advance()).flatten().next().unwrap();
//! assert_eq!(report.headline(), "DOUBLE: Not written yet.");
//! ```

mod base;
mod brief;
mod by_hand;
mod c;
mod checker;

mod grader;
mod lc3;
mod memory;
mod part;
mod read;
mod runner;
mod students;
mod trial;

use std::sync::Arc;

use gridstep_grid::Rules;
use gridstep_marking::{AssignmentName, Points};

use crate::{Code, SourceFile, TomlError};
use base::Base;
use part::{OwnCase, OwnPart};

pub use brief::{Block, Span};
pub use by_hand::Call;
pub use checker::{CaseSetup, Start};
pub use grader::Grader;
pub use trial::{FailedCase, Trial};

/// The largest exercise file.
pub const MAX_BYTES: usize = 512 << 10;
/// The most bytes that a case may expect, or a program may print in one case.
const MAX_OUTPUT: usize = 60_000;

/// An exercise that has been read. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Exercise(Arc<Contents>);

#[derive(Debug, Default, PartialEq)]
struct Contents {
    /// The file, which the ranges in the parts refer to.
    text: String,
    title: String,
    language: Language,
    brief: String,
    starter: Option<SourceFile>,
    solution: Option<SourceFile>,
    base: Option<Base>,
    /// The parts that the file adds to those of its base.
    parts: Vec<OwnPart>,
    points: Points,
    /// Why nothing can be checked against it yet.
    unready: Option<TomlError>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Lc3,
    C,
}

/// All that decides a verdict, besides the exercise and the code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Makes a part with a warning fail.
    pub strict: bool,
    pub second_edition: bool,
    /// Chooses the garbage, and the cases of a built-in assignment.
    pub seed: u32,
}

impl Exercise {
    /// Reads a file's text, as [`gridstep_text::decode`] gives it.
    pub fn read(text: &str) -> Result<Exercise, TomlError> {
        read::contents(&gridstep_text::normalise(text)).map(|contents| Exercise(contents.into()))
    }

    /// Refuses an exercise in which a case still lacks its answer. Such a file can be read and
    /// [filled in](Exercise::try_solution), but nothing can be checked against it.
    pub fn ready(&self) -> Result<(), TomlError> {
        self.0.unready.clone().map_or(Ok(()), Err)
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn title(&self) -> &str {
        &self.0.title
    }

    pub fn language(&self) -> Language {
        self.0.language
    }

    pub fn brief(&self) -> Vec<Block> {
        brief::blocks(&self.0.brief)
    }

    /// The game whose board goes with it, if it is based on a built-in assignment.
    pub fn rules(&self) -> Option<Rules> {
        self.0.base.map(Base::rules)
    }

    /// What a student starts from: the file's own starter, or else its base's or an empty program,
    /// with a stub for each subroutine that it adds.
    pub fn starter(&self) -> Code {
        let made = || {
            let mut file = (self.0.base.and_then(Base::starter))
                .unwrap_or_else(|| self.language().empty_program());
            lc3::add_stubs(&mut file, &self.0.parts);
            file
        };
        code_of(self.0.starter.clone().unwrap_or_else(made))
    }

    /// The solution that the file holds.
    pub fn solution(&self) -> Option<Code> {
        self.0.solution.clone().map(code_of)
    }

    /// Whether this copy has anything to check.
    pub fn has_cases(&self) -> bool {
        self.0.base.is_some() || self.cases().next().is_some()
    }

    /// Whether it holds what the students' copy leaves out: a solution or a hidden case.
    pub fn has_secrets(&self) -> bool {
        self.0.solution.is_some() || self.cases().any(|case| case.is_hidden)
    }

    /// The files of the first case that has any and is not hidden, for a C program to be run with.
    pub fn sample_files(&self) -> &[(String, String)] {
        let shown = self.cases().filter(|case| !case.is_hidden);
        (shown
            .map(|case| &case.files[..])
            .find(|files| !files.is_empty()))
        .unwrap_or_default()
    }

    pub fn points(&self) -> &Points {
        &self.0.points
    }

    /// How many hidden cases were left out of this copy.
    pub fn withheld_cases(&self) -> usize {
        self.0.parts.iter().map(|part| part.withheld).sum()
    }

    fn cases(&self) -> impl Iterator<Item = &OwnCase> {
        self.0.parts.iter().flat_map(|part| &part.cases)
    }

    fn name(&self) -> AssignmentName {
        AssignmentName {
            id: "exercise".into(),
            name: self.0.title.clone(),
        }
    }

    /// The file's own parts, without those of which this copy has no case.
    fn checked_parts(&self) -> impl Iterator<Item = &OwnPart> {
        self.0.parts.iter().filter(|part| !part.cases.is_empty())
    }
}

impl Language {
    pub const ALL: [Language; 2] = [Language::Lc3, Language::C];

    /// Its name in a file and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Language::Lc3 => "lc3",
            Language::C => "c",
        }
    }

    pub fn from_id(id: &str) -> Option<Language> {
        (Language::ALL.into_iter()).find(|one| one.id().eq_ignore_ascii_case(id))
    }

    /// A small exercise to edit, with a solution and with answers still to be filled in.
    pub fn template(self) -> &'static str {
        match self {
            Language::Lc3 => include_str!("exercise/templates/lc3.toml"),
            Language::C => include_str!("exercise/templates/c.toml"),
        }
    }

    fn empty_program(self) -> SourceFile {
        let (name, text) = match self {
            Language::Lc3 => (
                "main.asm",
                "        .ORIG x3000\n        HALT\n\n        .END\n",
            ),
            Language::C => (
                "main.c",
                "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n",
            ),
        };
        SourceFile {
            name: name.into(),
            text: text.into(),
        }
    }
}

fn code_of(file: SourceFile) -> Code {
    Code {
        files: vec![file],
        ..Code::default()
    }
}
