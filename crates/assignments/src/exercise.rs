//! A lecturer's own exercise, from one TOML file: reads it, checks code against it, fills in its
//! answers from a solution, and makes the students' copy.

mod brief;
mod c;
mod constraints;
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
use std::sync::Arc;

use gridstep_grid::{Level, Rules};
use gridstep_judge::c::has_main;
use gridstep_judge::lc3::{Called, HandCall, Signature, is_data};
use gridstep_judge::{
    Assignment, AssignmentName, BroughtIn, Build, Case, Fit, Judging, Loaded, Makeup, Options,
    Part, Points, Status,
};
use gridstep_language::{Code, Diagnostic, Language, SourceFile};
use gridstep_lc3::Unit;
use gridstep_text::quote;

use crate::toml_file::TomlError;
use part::{OwnCase, OwnPart};

pub use brief::{Block, Span};
pub use samples::{Sample, Shown};
pub use test_files::{Started, from_test_files};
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
    brief: String,
    makeup: Makeup,
    starter: Vec<SourceFile>,
    solution: Vec<SourceFile>,
    /// The built-in assignment that it is based on.
    base: Option<Arc<dyn Assignment>>,
    /// The parts that the file adds to those of its base.
    parts: Vec<OwnPart>,
    points: Points,
    /// The names of the functions that a C program may have yet to define.
    awaited: BTreeSet<String>,
    /// Why nothing can be checked against it yet.
    unready: Option<TomlError>,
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

    fn cases(&self) -> impl Iterator<Item = &OwnCase> {
        self.0.parts.iter().flat_map(|part| &part.cases)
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

    fn base(&self) -> Option<&dyn Assignment> {
        self.0.base.as_deref()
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

/// An exercise that is based on a built-in assignment has that one's board, files and parts, and adds parts of its own.
impl Assignment for Exercise {
    fn name(&self) -> AssignmentName {
        AssignmentName {
            id: "exercise".into(),
            name: self.0.title.clone(),
        }
    }

    fn language(&self) -> Language {
        self.0.language
    }

    fn starter(&self) -> Code {
        files::starter(&self.0)
    }

    fn makeup(&self) -> &Makeup {
        &self.0.makeup
    }

    fn parts(&self) -> Vec<String> {
        let mut names = self.base().map_or(Vec::new(), |base| base.parts());
        names.extend(self.checked_parts().map(|part| part.name.clone()));
        names
    }

    fn fit(&self, build: &Build) -> Fit {
        self.base().map_or(Fit::Possible, |base| base.fit(build))
    }

    fn judge<'a>(&'a self, build: &'a Build, options: Options) -> Judging<'a> {
        Box::pin(async move {
            let makeup = self.makeup();
            let (missing, whole) = (makeup.missing_from(build.code())?, makeup.rebuilt(build));
            let build = whole.as_ref().unwrap_or(build);
            machine::refuse_source_as_machine_code(build, makeup)?;
            let mut parts = self.judge_parts(build, makeup.options(options)).await?;
            let lacks = |name| format!("the program has no file named {}", quote(name));
            parts[0].warnings.extend(missing.into_iter().map(lacks));
            Ok(parts)
        })
    }

    fn debug(&self, build: &Build, case: &Case, options: Options) -> Result<Loaded, String> {
        let (whole, options) = (self.makeup().rebuilt(build), self.makeup().options(options));
        self.debug_case(whole.as_ref().unwrap_or(build), case, options)
    }

    /// A C program gets the files of the first case that has any and is not hidden.
    fn load(
        &self,
        build: &Build,
        level: Option<&Level>,
        files: &[SourceFile],
    ) -> Result<Loaded, Vec<Diagnostic>> {
        let whole = self.makeup().rebuilt(build);
        let build = whole.as_ref().unwrap_or(build);
        match (self.base(), self.language()) {
            (Some(base), _) => {
                let given = self
                    .sample_with_files()
                    .into_iter()
                    .flat_map(|case| &case.c.files);
                let texts = Vec::from_iter(given.filter_map(c::CaseFile::as_text));
                base.load(build, level, &[files, &texts].concat())
            }
            (None, Language::C) => self.load_c(build, files),
            (None, Language::Lc3) => {
                gridstep_judge::lc3::load(build.units().to_vec(), build.code().settings)
            }
        }
    }

    fn rules(&self) -> Option<Rules> {
        self.base()?.rules()
    }

    fn points(&self) -> Points {
        self.0.points.clone()
    }

    fn withheld_cases(&self) -> usize {
        self.0.parts.iter().map(|part| part.withheld).sum()
    }

    fn excuses(&self, error: &Diagnostic) -> bool {
        error.code == "missing-main" && self.supplies_main() || self.awaits(error)
    }

    fn is_starter(&self, code: &Code, parts: &[Part]) -> bool {
        let (built_in, own) = parts.split_at(parts.len() - self.checked_parts().count());
        let is_stub = |part: &Part| part.status == Status::Missing { has_label: true };
        self.base()
            .is_some_and(|base| base.is_starter(code, built_in))
            && own.iter().all(is_stub)
            || self
                .makeup()
                .complete(code)
                .has_same_words_as(&self.starter())
    }

    fn no_submission(&self) -> String {
        match (self.base(), self.language()) {
            (Some(base), _) => base.no_submission(),
            (None, Language::Lc3) => "no file here is an LC-3 program".into(),
            (None, Language::C) => "no file here is a C program".into(),
        }
    }

    fn is_named_for(&self, file_name: &str) -> bool {
        self.base().is_some_and(|base| base.is_named_for(file_name))
    }

    /// Students keep the input files of the built-in assignments in the same folder.
    fn is_input_file(&self, name: &str, bytes: &[u8]) -> bool {
        match self.base() {
            Some(base) => base.is_input_file(name, bytes),
            None if self.language() == Language::Lc3 && is_data(&Unit::read(name, bytes)) => true,
            None => (crate::built_in().iter())
                .any(|one| one.language() == self.language() && one.is_input_file(name, bytes)),
        }
    }

    fn level_as_source(&self, build: &Build, level: &Level) -> Option<SourceFile> {
        self.base()?.level_as_source(build, level)
    }

    fn bring_in(&self, build: &Build, earlier: &Build) -> Option<BroughtIn> {
        self.base()?.bring_in(build, earlier)
    }

    fn signatures(&self) -> Vec<Signature> {
        self.base().map_or(Vec::new(), |base| base.signatures())
    }

    fn call(
        &self,
        build: &Build,
        call: &HandCall,
        level: &Level,
        options: Options,
    ) -> Option<Result<Called, String>> {
        self.base()?.call(build, call, level, options)
    }
}
