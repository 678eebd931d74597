//! Describes a part's first failing case, and finds the line to show for it.

use gridstep_judge::lc3::{Blame, Clue, Why};
use gridstep_judge::{Case, Failure};
use gridstep_text::sentence;

use super::PartCheck;
use crate::simba::checker::call::CaseResult;
use crate::simba::checker::exhibits::{self, Detail};
use crate::simba::checker::replay::Scenario;
use crate::simba::checker::rig::Rig;
use crate::simba::checker::{Routine, TestCase, game};

/// About how many passing cases a failing one is compared with.
const COMPARED: usize = 64;

/// A failure, before the other cases have had a say in its line.
pub(super) struct FirstFailure {
    pub failure: Failure,
    /// The index of its case.
    pub index: usize,
    pub blame: Option<Blame>,
}

impl FirstFailure {
    pub fn show_line(&mut self, rig: &Rig) {
        let failure = &mut self.failure;
        failure.line = (self.blame).and_then(|blame| blame.line(rig.machine().program()));
        failure.help = self.blame.and_then(Blame::help).or(failure.help.take());
    }
}

impl PartCheck {
    /// The report on the case that has just been run, if it went wrong.
    pub(super) fn describe_failure(
        &self,
        rig: &mut Rig,
        result: CaseResult,
    ) -> Option<FirstFailure> {
        let symptom = result.symptom.as_ref()?;
        let routine = self.subject.map(|(_, routine)| routine);
        let index = self.outcomes.len();
        let earlier = &self.cases[index.min(self.first_repeat)..index];
        let mut case = self.cases[index].clone();
        case.keys.truncate(result.keys);
        let case = &case;
        let situation = situation(routine, case, earlier.len());
        let machine = rig.machine();
        let finding = (machine.findings()).find(|finding| finding.step >= result.steps.0);
        let own_finding = finding
            .filter(|one| (one.site.address).is_some_and(|at| rig.owners.is_own(routine, at)));
        let noticed = own_finding.map(|finding| {
            let line = finding
                .site
                .place
                .map(|place| format!("line {}: ", place.line));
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
        let clue_in_finding = finding.map_or(Clue::None, |one| Clue::of_finding(one, Why::Noticed));
        let blame = rig.blame(routine, symptom.clue, &result);
        let blame = blame.or_else(|| rig.blame(routine, clue_in_finding, &result));
        let failure = Failure {
            sentence: sentence(&format!("{situation}: {}", symptom.words)),
            help: symptom.help.clone().or(noticed).or(left_over),
            line: None,
            in_full: None,
            exhibits: exhibits::of(rig, routine, case, &result, Detail::WhatIsWrong),
            case: Case::new(&Scenario {
                label: routine.map(|routine| routine.name.into()),
                earlier: earlier.to_vec(),
                case: case.clone(),
            }),
        };
        Some(FirstFailure {
            failure,
            index,
            blame,
        })
    }

    /// The failure with its line, now that the passing cases can be compared with it.
    pub(super) fn complete(&self, rig: &mut Rig, mut found: FirstFailure) -> Failure {
        let (index, blame) = (found.index, found.blame);
        let is_answer = blame.is_none_or(|blame| matches!(blame.why, Why::Wrote | Why::Printed));
        if let Some(subject) = self.subject.filter(|_| is_answer) {
            let calls = &self.cases[index.min(self.first_repeat)..=index];
            // A case that fails only after others is nearest to itself, called alone.
            let alone = calls[1..].last();
            let passing = alone
                .into_iter()
                .chain(self.passing_sample(subject.1, index));
            found.blame = rig.compare_paths(subject, &self.stand_ins, blame, calls, passing);
        }
        found.show_line(rig);
        found.failure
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
