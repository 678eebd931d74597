//! A lecturer's own exercise, from one TOML file: reads it, checks code against it, fills in its
//! answers from a solution, and makes the students' copy.

mod brief;
mod c;
mod constraints;
mod engine;
mod examiner;
mod files;
mod lc3;
mod machine;
mod memory;
mod outcome;
mod part;
mod pattern;
mod picture;
mod read;
mod samples;
mod strings;
mod students;
mod test_files;
mod trial;
mod verdict;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use gridstep_grid::Rules;
use gridstep_judge::c::has_main;
use gridstep_judge::{Assignment, Build, Makeup, Points};
use gridstep_language::{Code, Diagnostic, Language, SourceFile};

use crate::synopsis::Synopsis;
use crate::toml_file::TomlError;
use crate::{ASSEMBLER, Assembler};
use examiner::Examiner;
use part::{OwnCase, OwnPart};

pub use brief::{Block, Span};
pub use engine::Engine;
pub use samples::{Sample, Shown};
pub use test_files::{NO_TEST_FILES, Started, from_test_files};
pub use trial::{FailedCase, Trial};

/// The largest exercise file.
pub const MAX_BYTES: usize = 512 << 10;

/// An exercise that has been read. It is cheap to clone.
#[derive(Clone)]
pub struct Exercise(Arc<ExerciseFile>);

struct ExerciseFile {
    /// The file, which the ranges in the parts refer to.
    text: String,
    id: Option<String>,
    title: String,
    language: Language,
    /// An exercise in LC-3 has it, and one in C does not.
    assembler: Option<Assembler>,
    brief: String,
    makeup: Makeup,
    starter: Vec<SourceFile>,
    solution: Vec<SourceFile>,
    /// The built-in assignment that it is based on.
    base: Option<&'static Synopsis>,
    /// The parts that the file adds to those of its base.
    parts: Vec<OwnPart>,
    points: Points,
    /// The names of the functions that a C program may have yet to define. Finding them takes the C lexer.
    awaited: OnceLock<BTreeSet<String>>,
    /// It is found once, and only for C.
    told: OnceLock<c::Told>,
    /// Why nothing can be checked against it yet.
    unready: Option<TomlError>,
}

impl Exercise {
    /// Reads a file's text, as [`gridstep_text::decode`] gives it.
    pub fn read(text: &str) -> Result<Exercise, TomlError> {
        Exercise::read_with(text, Some(ASSEMBLER))
    }

    /// As [`Exercise::read`]. Without an assembler, it refuses an exercise in LC-3.
    pub fn read_with(text: &str, assembler: Option<Assembler>) -> Result<Exercise, TomlError> {
        let contents = read::contents(&gridstep_text::normalise(text), assembler)?;
        Ok(Exercise(contents.into()))
    }

    /// Refuses an exercise in which a case still lacks its answer. Such a file can be read and
    /// [filled in](Exercise::try_solution), but nothing can be checked against it.
    pub fn ready(&self) -> Result<(), TomlError> {
        self.0.unready.clone().map_or(Ok(()), Err)
    }

    /// As [`Exercise::ready`], but it lets `keeps` alone judge a case. Links and saved marks from
    /// earlier releases hold such cases, and whoever opens one cannot mend it.
    pub fn checkable(&self) -> Result<(), TomlError> {
        let is_checkable = |part: &OwnPart| {
            let has_only_keeps =
                |case| !part.keeps.is_empty() && part.missing_results(case).next().is_none();
            (part.cases.iter()).all(|case| part.is_answered(case) || has_only_keeps(case))
        };
        match self.0.parts.iter().all(is_checkable) {
            true => Ok(()),
            false => self.ready(),
        }
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// What a student's work is kept under, so that the title is free to change or to recur.
    pub fn id(&self) -> Option<&str> {
        self.0.id.as_deref()
    }

    /// Whatever tells it from another exercise with its title: each part's name, once with the brief
    /// and once with the starter.
    pub fn traits(&self) -> Vec<[String; 3]> {
        let starter = self.starter().files.into_iter().map(|file| file.text);
        let texts = [self.0.brief.clone(), starter.collect()];
        let language = self.0.language.id();
        let with_texts = |part: String| {
            texts
                .clone()
                .map(|text| [language.into(), part.clone(), text])
        };
        self.parts().into_iter().flat_map(with_texts).collect()
    }

    pub fn title(&self) -> &str {
        &self.0.title
    }

    pub fn language(&self) -> Language {
        self.0.language
    }

    /// What a student starts from.
    pub fn starter(&self) -> Code {
        files::starter(&self.0)
    }

    pub fn makeup(&self) -> &Makeup {
        &self.0.makeup
    }

    /// The names of its base's parts, and then of its own.
    pub fn parts(&self) -> Vec<String> {
        let mut names = self.0.base.map_or(Vec::new(), Synopsis::parts);
        names.extend(self.checked_parts().map(|part| part.name.clone()));
        names
    }

    /// The game of its base.
    pub fn rules(&self) -> Option<Rules> {
        Some(self.0.base?.rules)
    }

    /// How many cases were left out of this copy.
    pub fn withheld_cases(&self) -> usize {
        self.0.parts.iter().map(|part| part.withheld).sum()
    }

    /// What judges programs by it.
    pub fn assignment(&self) -> Arc<dyn Assignment> {
        Arc::new(Examiner::new(self))
    }

    /// As [`Exercise::assignment`], for a caller that has only the engine of its language. `None` if it is
    /// based on an assignment that is not among `built_in`.
    pub fn assignment_on(
        &self,
        engine: &'static Engine,
        built_in: Vec<Arc<dyn Assignment>>,
    ) -> Option<Arc<dyn Assignment>> {
        Some(Arc::new(Examiner::on(self, engine, built_in)?))
    }

    pub fn brief(&self) -> Vec<Block> {
        brief::blocks(&self.0.brief)
    }

    /// The solution that the file holds.
    pub fn solution(&self) -> Option<Code> {
        (!self.0.solution.is_empty()).then(|| Code {
            files: self.0.solution.clone(),
            ..Code::default()
        })
    }

    /// Whether this copy has anything to check.
    pub fn has_cases(&self) -> bool {
        self.0.base.is_some() || self.cases().next().is_some()
    }

    /// Whether it holds what the students' copy leaves out: a solution or a hidden case.
    pub fn has_secrets(&self) -> bool {
        !self.0.solution.is_empty() || self.cases().any(|case| case.is_hidden)
    }

    /// The starter, the provided files, the parts' names and sentences, and the brief.
    fn told_texts(&self) -> Vec<String> {
        let parts = self.0.parts.iter().flat_map(|own| [&own.name, &own.about]);
        let files = self.starter().files.into_iter().map(|file| file.text);
        files.chain(parts.chain([&self.0.brief]).cloned()).collect()
    }

    fn told_words(&self) -> BTreeSet<String> {
        let texts = self.told_texts().join(" ");
        let words = texts.split(|one: char| !one.is_alphanumeric() && one != '_');
        words.map(String::from).collect()
    }

    fn cases(&self) -> impl Iterator<Item = &OwnCase> {
        self.0.parts.iter().flat_map(|part| &part.cases)
    }

    fn line_of(&self, case: &OwnCase) -> usize {
        gridstep_text::line_column(self.text(), case.range.start).0
    }

    fn supplies_main(&self) -> bool {
        self.cases().any(|case| case.c.code.is_some())
    }

    fn provided_main(&self) -> Option<&SourceFile> {
        (self.0.makeup.provided.iter()).find(|file| has_main(&file.text))
    }

    fn built_solution(&self) -> Option<Build> {
        Some(Build::new(self.makeup().complete(&self.solution()?)))
    }

    fn excuses(&self, error: &Diagnostic) -> bool {
        error.code == "missing-main" && self.supplies_main() || self.awaits(error)
    }

    /// The file's own parts, without those of which this copy has no case.
    fn checked_parts(&self) -> impl Iterator<Item = &OwnPart> {
        self.0.parts.iter().filter(|part| !part.cases.is_empty())
    }
}

impl PartialEq for Exercise {
    fn eq(&self, other: &Exercise) -> bool {
        self.text() == other.text()
    }
}
