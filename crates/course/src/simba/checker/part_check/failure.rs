//! Describes a part's first failing case, and finds the line to show for it.

use gridstep_marking::Case;
use gridstep_text::sentence;

use super::PartCheck;
use crate::Scene;
use crate::simba::checker::blame::{Blame, Clue, Why};
use crate::simba::checker::call::CaseResult;
use crate::simba::checker::exhibits::{self, Detail};
use crate::simba::checker::harness::Harness;
use crate::simba::checker::kinds::KindSet;
use crate::simba::checker::replay::{Replay, Scenario};
use crate::simba::checker::{Failure, Routine, TestCase, game, printed, shortened};

/// About how many passing cases a failing one is compared with.
const COMPARED: usize = 64;

/// A failure, before the other cases have had a say in its line.
pub(super) struct Found {
    pub failure: Box<Failure>,
    /// The index of its case.
    pub index: usize,
    pub blame: Option<Blame>,
}

impl PartCheck {
    /// The report on the case that has just been run, if it had a problem.
    pub(super) fn describe_failure(
        &self,
        harness: &mut Harness,
        result: CaseResult,
    ) -> Option<Found> {
        let problem = result.problem.as_ref()?;
        let routine = self.subject.map(|(_, routine)| routine);
        let index = self.outcomes.len();
        let earlier = &self.cases[index.min(self.first_repeat)..index];
        let mut case = self.cases[index].clone();
        case.keys.truncate(result.keys);
        let case = &case;
        let situation = situation(routine, case, earlier.len());
        let machine = harness.machine();
        let finding = (machine.findings()).find(|finding| finding.step >= result.steps.0);
        let own_finding = finding.filter(|one| harness.owners.is_own(routine, one.address));
        let noticed = own_finding.map(|finding| {
            let line = finding.place.map(|place| format!("line {}: ", place.line));
            format!(
                "{}{}; {}",
                line.unwrap_or_default(),
                finding.message,
                finding.help
            )
        });
        let left_over = (!earlier.is_empty()).then(|| {
            "the first call works, so look for a variable that is not reset between calls".into()
        });
        let clue_in_finding = finding.map_or(Clue::None, |finding| Clue::Event {
            address: finding.address,
            step: finding.step,
            why: Why::Noticed,
        });
        let blame = harness.blame(routine, problem.clue, &result);
        let blame = blame.or_else(|| harness.blame(routine, clue_in_finding, &result));
        let failure = Box::new(Failure {
            sentence: sentence(&format!("{situation}: {}", problem.words)),
            help: problem.help.clone().or(noticed).or(left_over),
            place: None,
            replay: Replay {
                case: Case::new(&Scenario {
                    label: routine.map(|routine| routine.name.into()),
                    earlier: earlier.to_vec(),
                    case: case.clone(),
                }),
                options: self.options,
                line: None,
                failing_kinds: KindSet::default(),
                exhibits: exhibits::of(harness, routine, case, &result, Detail::WhatIsWrong),
            },
            expected_output: (result.contract).and_then(|own| printed::in_full(&own.output)),
            output: shortened(&result.output),
            before: result.before,
            expected: result.expected,
            actual: Scene::read(harness.machine(), &harness.layout),
        });
        Some(Found {
            failure,
            index,
            blame,
        })
    }

    /// The failure with its line, and with the kinds of case that fail.
    pub(super) fn complete(&self, harness: &mut Harness, found: Found) -> Box<Failure> {
        let Found {
            mut failure,
            index,
            mut blame,
        } = found;
        let is_answer = blame.is_none_or(|blame| matches!(blame.why, Why::Wrote | Why::Printed));
        if let Some(subject) = self.subject.filter(|_| is_answer) {
            let calls = &self.cases[index.min(self.first_repeat)..=index];
            // A case that fails only after others is nearest to itself, called alone.
            let alone = calls[1..].last();
            let passing = alone
                .into_iter()
                .chain(self.passing_sample(subject.1, index));
            blame = harness.compare_paths(subject, &self.stand_ins, blame, calls, passing);
        }
        failure.show(harness.machine().program(), blame);
        failure.replay.failing_kinds = self.failing_kinds(harness);
        failure
    }

    /// Of each kind, the few passing cases that are nearest in order to the one at `index`.
    fn passing_sample(&self, routine: &Routine, index: usize) -> impl Iterator<Item = &TestCase> {
        let mut passing = Vec::from_iter((0..self.first_repeat).filter(|&at| self.has_passed(at)));
        passing.sort_by_key(|at| at.abs_diff(index));
        let kinds = routine.kinds;
        let mut taken = vec![0; kinds.count];
        passing
            .into_iter()
            .map(|at| &self.cases[at])
            .filter(move |case| {
                let count = &mut taken[(kinds.kind_of)(case)];
                *count += 1;
                *count <= COMPARED / kinds.count
            })
    }
}

/// A case in words, as the start of a sentence. Without a routine, the case is a game.
pub fn situation(routine: Option<&Routine>, case: &TestCase, calls_before: usize) -> String {
    let words = match routine {
        Some(routine) => (routine.describe)(case),
        None => game::describe(case),
    };
    match calls_before {
        0 => words,
        _ => format!("on call {} in a row, {words}", calls_before + 1),
    }
}
