//! Exercises in LC-3.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use gridstep_judge::lc3::{Harness, Target, is_data, is_stub, load};
use gridstep_judge::{Assignment, Build, Loaded, Options, Status, Unchecked};
use gridstep_language::{Language, Place};
use gridstep_lc3::Unit;
use gridstep_lc3::isa::DDR;
use strsim::osa_distance;

use super::{Engine, Harnessed, InHarness, Running};
use crate::exercise::Exercise;
use crate::exercise::constraints::{self, Use};
use crate::exercise::examiner::Examiner;
use crate::exercise::lc3::{entry, run};
use crate::exercise::machine::refuse_source_as_machine_code;
use crate::exercise::outcome::{Complaint, Outcome};
use crate::exercise::part::{OwnCase, OwnPart};

pub const ENGINE: Engine = Engine {
    language: Language::Lc3,
    harness,
    load: |_, build, _| load(build.units().to_vec(), build.code().settings),
    check_code: |_| Ok(()),
    prints_for_students: |_| BTreeMap::new(),
    excuses: |_, _| false,
    lacks_every_routine,
    called_functions: |_| BTreeSet::new(),
    is_data: |name, file| is_data(&Unit::read(name, file)),
};

struct InMachine<'a> {
    harness: Harness,
    build: &'a Build,
    exercise: Exercise,
    seed: u32,
}

fn called(exercise: &Exercise) -> impl Iterator<Item = &String> {
    exercise.0.parts.iter().flat_map(|part| &part.call)
}

fn lacks_every_routine(exercise: &Exercise, build: &Build) -> bool {
    called(exercise).next().is_some() && !called(exercise).any(|label| has_label(build, label))
}

fn has_label(build: &Build, label: &str) -> bool {
    (build.units().iter()).any(|unit| unit.assembly.symbols.get(label).is_some())
}

fn harness<'a>(examiner: &Examiner, build: &'a Build, options: Options) -> Harnessed<'a> {
    refuse_source_as_machine_code(build, examiner.makeup())?;
    let of_base = (examiner.base()).and_then(|base| base.lc3_harness(build, options));
    let mut harness = of_base.unwrap_or_else(|| Ok(Harness::new(build, options)?))?;
    harness.provided_files = examiner.makeup().provided.len();
    Ok(Box::new(InMachine {
        harness,
        build,
        exercise: examiner.exercise.clone(),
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
        Box::pin(async move {
            let imitation = self.imitation(part, case, limit).await;
            let mut outcome = run(
                &mut self.harness,
                self.build,
                (part, case),
                self.seed,
                limit,
            )
            .await;
            outcome.complaint = outcome.complaint.or(imitation);
            outcome
        })
    }

    fn debug(
        mut self: Box<Self>,
        part: &OwnPart,
        case: &OwnCase,
        _: &Outcome,
    ) -> Result<Loaded, String> {
        self.harness.enter(&entry(part, case, self.seed))?;
        Ok(self.harness.debug())
    }

    fn recurses<'a>(
        &'a mut self,
        part: &'a OwnPart,
        case: &'a OwnCase,
        routine: &'a str,
    ) -> Running<'a, bool> {
        Box::pin(async move {
            let entry = entry(part, case, self.seed);
            constraints::lc3::recurses(&mut self.harness, &entry, routine).await
        })
    }

    fn fails_to_poll<'a>(
        &'a mut self,
        part: &'a OwnPart,
        case: &'a OwnCase,
    ) -> Running<'a, Option<Complaint>> {
        Box::pin(async move {
            let entry = entry(part, case, self.seed);
            constraints::lc3::fails_to_poll(&mut self.harness, &entry, &part.constraints).await
        })
    }

    fn place_of(&self, routine: &str) -> Option<Place> {
        let address = self.harness.routine(routine).ok()?;
        self.harness.machine().program().place_of(address)
    }

    fn uses<'a>(&'a self, part: &'a OwnPart) -> Running<'a, [Vec<Use>; 2]> {
        let all =
            constraints::lc3::uses(&self.harness, part.call.as_deref(), called(&self.exercise));
        Box::pin(async { [all.clone(), all] })
    }

    fn missing(&self, part: &OwnPart) -> Option<Status> {
        match self.harness.routine(part.call.as_ref()?) {
            Ok(address) => is_stub(self.harness.machine().program(), address)
                .then_some(Status::Missing { has_label: true }),
            Err(_) => Some(Status::Missing { has_label: false }),
        }
    }

    fn words_at(&self, target: &Target, count: usize) -> Result<Vec<u16>, String> {
        self.harness.words_at(target, count)
    }

    fn check_fairness(&self, _has_passed: bool) -> Result<(), Unchecked> {
        let mut labels = self.exercise.0.parts.iter().flat_map(OwnPart::labels);
        match labels.find(|label| self.is_mistaken(label)) {
            // The label is left out, since it may be a hidden case's.
            Some(_) => Err(Unchecked::by_gridstep(
                "a label in the exercise's file seems to be misspelt. \
                 Whoever set it can find that with a solution and `gridstep exercise try`",
            )),
            None => Ok(()),
        }
    }
}

/// The addresses of the traps that print, and of any pointer to DDR, in the student's files or else in the provided ones.
fn printing_traps(exercise: &Exercise, build: &Build, in_provided: bool) -> BTreeSet<u16> {
    const OUT_TO_PUTSP: RangeInclusive<u16> = 0xF021..=0xF024;
    let units =
        (build.units().iter()).filter(|unit| exercise.makeup().provides(&unit.name) == in_provided);
    let blocks = units.flat_map(|unit| &unit.assembly.blocks);
    let words = blocks.flat_map(|block| (block.origin..=u16::MAX).zip(&block.words));
    words
        .filter_map(|(address, word)| {
            (OUT_TO_PUTSP.contains(word) || *word == DDR).then_some(address)
        })
        .collect()
}

impl InMachine<'_> {
    /// What is wrong with a program that prints where the solution leaves all printing to the provided files.
    async fn imitation(&mut self, part: &OwnPart, case: &OwnCase, limit: u64) -> Option<Complaint> {
        let exercise = &self.exercise;
        // Where the student's code is in charge, it may print for itself instead of calling a provided routine.
        let is_driven = part.call.is_none() && exercise.makeup().start.is_some();
        if !is_driven
            || !case.judges_output()
            || printing_traps(exercise, self.build, true).is_empty()
        {
            return None;
        }
        let (traps, solution) = (
            printing_traps(exercise, self.build, false),
            exercise.built_solution()?,
        );
        if traps.is_empty() || !printing_traps(exercise, &solution, false).is_empty() {
            return None;
        }
        self.harness.enter(&entry(part, case, self.seed)).ok()?;
        let prints = self.harness.run_to(&traps, limit, |_| true).await;
        prints.then(|| Complaint::new("it prints something that the provided code should print"))
    }

    /// Whether the program lacks a label that students were not told of, and has a like one that they were.
    fn is_mistaken(&self, label: &str) -> bool {
        if has_label(self.build, label) || self.exercise.solution().is_some() {
            return false;
        }
        let words = self.exercise.told_words();
        let is_told = |name: &str| words.iter().any(|own| own.eq_ignore_ascii_case(name));
        let is_like = |name: &str| osa_distance(&name.to_uppercase(), &label.to_uppercase()) == 1;
        let mut own = (self.build.units().iter()).flat_map(|unit| unit.assembly.symbols.iter());
        !is_told(label) && own.any(|own| is_like(&own.name) && is_told(&own.name))
    }
}
