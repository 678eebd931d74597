//! An exercise as an assignment.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridstep_grid::{Level, Rules};
use gridstep_judge::lc3::{Called, HandCall, Signature};
use gridstep_judge::{
    Assignment, AssignmentName, BroughtIn, Build, Case, Fit, Judging, Loaded, Makeup, Options,
    Part, Points, Status,
};
use gridstep_language::{Code, Diagnostic, Language, SourceFile};
use gridstep_text::{RawFile, quote};

use super::{Engine, Exercise, c};

/// An exercise, with all that it takes to judge a program by it.
pub(super) struct Examiner {
    pub exercise: Exercise,
    pub engine: &'static Engine,
    /// The built-in assignments in its language, as far as the caller had them.
    built_in: Vec<Arc<dyn Assignment>>,
    base: Option<Arc<dyn Assignment>>,
}

impl Examiner {
    pub fn new(exercise: &Exercise) -> Examiner {
        let language = exercise.language();
        let mut built_in = crate::built_in();
        built_in.retain(|one| one.language() == language);
        Examiner::on(exercise, Engine::of(language), built_in).expect("a base is built in")
    }

    /// `None` if the exercise's base is not among `built_in`.
    pub fn on(
        exercise: &Exercise,
        engine: &'static Engine,
        built_in: Vec<Arc<dyn Assignment>>,
    ) -> Option<Examiner> {
        let base = match exercise.0.base {
            Some(base) => Some(
                built_in
                    .iter()
                    .find(|one| one.name().id == base.id)?
                    .clone(),
            ),
            None => None,
        };
        Some(Examiner {
            exercise: exercise.clone(),
            engine,
            built_in,
            base,
        })
    }

    pub fn base(&self) -> Option<&dyn Assignment> {
        self.base.as_deref()
    }
}

/// An exercise that is based on a built-in assignment has that one's board, files and parts, and adds parts of its own.
impl Assignment for Examiner {
    fn name(&self) -> AssignmentName {
        AssignmentName {
            id: "exercise".into(),
            name: self.exercise.title().into(),
        }
    }

    fn language(&self) -> Language {
        self.exercise.language()
    }

    fn starter(&self) -> Code {
        self.exercise.starter()
    }

    fn makeup(&self) -> &Makeup {
        self.exercise.makeup()
    }

    fn parts(&self) -> Vec<String> {
        self.exercise.parts()
    }

    fn fit(&self, build: &Build) -> Fit {
        self.base().map_or(Fit::Possible, |base| base.fit(build))
    }

    fn is_exercise(&self) -> bool {
        true
    }

    fn judge<'a>(&'a self, build: &'a Build, options: Options) -> Judging<'a> {
        Box::pin(async move {
            let makeup = self.makeup();
            let (missing, whole) = (makeup.missing_from(build.code())?, makeup.rebuilt(build));
            let build = whole.as_ref().unwrap_or(build);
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
        let Some(base) = self.base() else {
            return (self.engine.load)(&self.exercise, build, files);
        };
        let given = (self.exercise.sample_with_files().into_iter()).flat_map(|case| &case.c.files);
        let texts = Vec::from_iter(given.filter_map(c::CaseFile::as_text));
        base.load(build, level, &[files, &texts].concat())
    }

    fn rules(&self) -> Option<Rules> {
        self.exercise.rules()
    }

    fn points(&self) -> Points {
        self.exercise.0.points.clone()
    }

    fn excuses(&self, error: &Diagnostic) -> bool {
        (self.engine.excuses)(&self.exercise, error)
    }

    fn lacks_every_routine(&self, build: &Build) -> bool {
        self.base.is_none() && (self.engine.lacks_every_routine)(&self.exercise, build)
    }

    fn called_functions(&self) -> BTreeSet<String> {
        (self.engine.called_functions)(&self.exercise)
    }

    fn is_starter(&self, code: &Code, parts: &[Part]) -> bool {
        let (built_in, own) = parts.split_at(parts.len() - self.exercise.checked_parts().count());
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
            (None, Language::Lc3) => "no file here is an LC-3 program to mark".into(),
            (None, Language::C) => "no file here is a C program to mark".into(),
        }
    }

    fn is_named_for(&self, file_name: &str) -> bool {
        self.base().is_some_and(|base| base.is_named_for(file_name))
    }

    /// Students keep the input files of the built-in assignments in the same folder.
    fn is_input_file(&self, name: &str, file: &RawFile) -> bool {
        match self.base() {
            Some(base) => base.is_input_file(name, file),
            None if (self.engine.is_data)(name, file) => true,
            None => (self.built_in.iter()).any(|one| one.is_input_file(name, file)),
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
