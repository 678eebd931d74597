//! Exercises in C.

use gridstep_judge::{Build, Loaded, Options, Unchecked};
use gridstep_language::{Language, Place};

use super::{Engine, Harnessed, InHarness, Running};
use crate::exercise::Exercise;
use crate::exercise::c::{CSubject, Shares};
use crate::exercise::constraints::Use;
use crate::exercise::examiner::Examiner;
use crate::exercise::outcome::Outcome;
use crate::exercise::part::{OwnCase, OwnPart};

pub const ENGINE: Engine = Engine {
    language: Language::C,
    harness,
    load: Exercise::load_c,
    check_code: Exercise::check_code,
    prints_for_students: Exercise::prints_for_students,
    excuses: Exercise::excuses,
    lacks_every_routine: Exercise::lacks_every_function,
    called_functions: Exercise::called_functions,
    is_data: |_, _| false,
};

struct InMachine<'a> {
    subject: CSubject<'a>,
    exercise: Exercise,
    build: &'a Build,
    seed: u32,
}

fn harness<'a>(examiner: &Examiner, build: &'a Build, options: Options) -> Harnessed<'a> {
    Ok(Box::new(InMachine {
        subject: CSubject::new(&examiner.exercise, build)?,
        exercise: examiner.exercise.clone(),
        build,
        seed: options.seed,
    }))
}

impl InHarness for InMachine<'_> {
    fn run<'a>(
        &'a mut self,
        part: &'a OwnPart,
        case: &'a OwnCase,
        limit: u64,
    ) -> Running<'a, Outcome> {
        Box::pin(self.subject.run(part, case, self.seed, limit))
    }

    fn debug(
        self: Box<Self>,
        part: &OwnPart,
        case: &OwnCase,
        outcome: &Outcome,
    ) -> Result<Loaded, String> {
        self.subject.debug(part, case, outcome.garbage_seed)
    }

    fn recurses<'a>(
        &'a mut self,
        part: &'a OwnPart,
        case: &'a OwnCase,
        routine: &'a str,
    ) -> Running<'a, bool> {
        Box::pin(self.subject.recurses(part, case, routine))
    }

    fn place_of(&self, routine: &str) -> Option<Place> {
        Some(self.subject.outline().find(routine)?.place)
    }

    fn uses<'a>(&'a self, part: &'a OwnPart) -> Running<'a, [Vec<Use>; 2]> {
        Box::pin(self.subject.uses(part))
    }

    fn warnings(&self) -> Vec<String> {
        gridstep_judge::c::warnings(self.build, self.exercise.makeup()).collect()
    }

    fn unwritten_function(&self) -> Option<String> {
        let mut errors = self.build.compilation().diagnostics.iter();
        Some(
            self.build
                .in_words(errors.find(|one| self.exercise.awaits(one))?),
        )
    }

    fn prints_to_fill(&self, part: &OwnPart, case: &OwnCase, shares: &Shares) -> Option<String> {
        self.subject.prints_to_fill(part, case, shares)
    }

    fn check_fairness(&self) -> Result<(), Unchecked> {
        self.subject.check_fairness()
    }
}
