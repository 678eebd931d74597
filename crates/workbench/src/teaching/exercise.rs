//! A language as an exercise sets it: its own starter and check, and all else as usual.

use std::rc::Rc;

use gridstep_course::exercise::{self, Call, Exercise, Options, Start};
use gridstep_document::gallery::Listing;
use gridstep_document::{Code, SourceFile};
use gridstep_grid::{InputError, Level, Rules};
use gridstep_marking::{Case, Check};

use crate::c::{self, C, CDebugger};
use crate::code::{CodeScreen, Driver, Tab};
use crate::downloads::Offer;
use crate::language::{
    Build, CaseRun, CheckOptions, Keyword, Language, LanguageId, OpenedCode, SourceLine,
};
use crate::lc3::{Lc3, Lc3Debugger};
use crate::session::Session;

pub(super) struct WithExercise {
    exercise: Exercise,
    plain: &'static dyn Language,
}

impl WithExercise {
    pub fn language(exercise: &Exercise) -> Rc<dyn Language> {
        Rc::new(Self {
            exercise: exercise.clone(),
            plain: match exercise.language() {
                exercise::Language::Lc3 => &Lc3,
                exercise::Language::C => &C,
            },
        })
    }
}

impl From<exercise::Language> for LanguageId {
    fn from(language: exercise::Language) -> Self {
        match language {
            exercise::Language::Lc3 => Self::Lc3,
            exercise::Language::C => Self::C,
        }
    }
}

impl Language for WithExercise {
    fn id(&self) -> LanguageId {
        self.plain.id()
    }

    fn code_screen(self: Rc<Self>, session: &Session) -> Box<dyn Driver> {
        Box::new(CodeScreen::new(self, session, Tab::Brief))
    }

    fn keywords(&self) -> Vec<Keyword> {
        self.plain.keywords()
    }

    fn examples(&self) -> Vec<Listing> {
        self.plain.examples()
    }

    fn starter(&self, _: Rules) -> Code {
        self.exercise.starter()
    }

    fn new_file(&self) -> SourceFile {
        self.plain.new_file()
    }

    fn open(&self, name: &str, bytes: &[u8]) -> Result<OpenedCode, InputError> {
        self.plain.open(name, bytes)
    }

    fn build(&self, code: &Code, level: &Level) -> Build {
        let mut build = match self.id() {
            LanguageId::C => c::build_with_files(code, level, self.exercise.sample_files()),
            _ => self.plain.build(code, level),
        };
        build.work_begins =
            (build.work_begins).or_else(|| SourceLine::first_with(code, "Your code goes here"));
        build
    }

    fn check(&self, code: &Code, options: &CheckOptions) -> Option<Box<dyn Check>> {
        Some(self.exercise.check(code, &exercise_options(code, options)))
    }

    fn debug_case(
        &self,
        code: &Code,
        case: &Case,
        options: &CheckOptions,
    ) -> Result<CaseRun, String> {
        if case.read::<Call>().is_some() {
            return self.plain.debug_case(code, case, options);
        }
        let setup = self
            .exercise
            .retry(code, case, &exercise_options(code, options))?;
        Ok(CaseRun {
            verdict: setup.words,
            debugger: match setup.start {
                Start::Lc3(loaded) => {
                    Box::new(Lc3Debugger::new(*loaded, code.settings, Vec::new()))
                }
                Start::C {
                    setup,
                    input,
                    level,
                } => Box::new(CDebugger::in_case(
                    code,
                    setup,
                    &input,
                    level.map(|level| *level),
                )?),
            },
        })
    }

    fn products(&self, code: &Code) -> Vec<Offer> {
        self.plain.products(code)
    }

    fn level_as_data(&self, code: &Code, level: &Level) -> Option<Offer> {
        self.plain.level_as_data(code, level)
    }
}

pub(super) fn exercise_options(code: &Code, options: &CheckOptions) -> Options {
    Options {
        strict: options.warnings_fail,
        second_edition: code.settings.second_edition,
        ..Options::default()
    }
}
