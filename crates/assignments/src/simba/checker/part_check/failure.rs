//! Describes a part's first failing case, and finds the line to show for it.

use gridstep_judge::lc3::{Blame, Clue, Why, quote_line};
use gridstep_judge::{Case, Failure};
use gridstep_text::sentence;

use super::PartCheck;
use crate::simba::checker::call::CaseResult;
use crate::simba::checker::exhibits::{self, Detail};
use crate::simba::checker::replay::Scenario;
use crate::simba::checker::rig::Rig;
use crate::simba::checker::{Routine, TestCase, game};

const HIGH_ADDRESS: &str = "an address from x8000 up tests as negative, so test for the end of the list with `BRz` or `BRnp`";

/// A failure, before the line to mend has been looked for.
pub(super) struct FirstFailure {
    pub failure: Failure,
    /// The index of its case.
    pub index: usize,
    /// Where its run was seen to go wrong.
    pub blame: Option<Blame>,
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

    /// The failure with its line. A student edits the line that is shown, so it is one that a
    /// trial has confirmed, or else the one at which the run broke off.
    pub(super) async fn complete(&mut self, rig: &mut Rig, found: FirstFailure) -> Failure {
        for skipped in self.outcomes.len()..self.cases.len() {
            self.prepare(rig, skipped);
        }
        let (mut failure, seen) = (found.failure, found.blame);
        // The last write of a wrong value says little, and what the machine noticed is in the help.
        let lead = seen.filter(|seen| !matches!(seen.why, Why::Wrote | Why::Noticed));
        let suspect = lead.map(|lead| lead.address);
        let mend = self.line_to_mend(rig, found.index, suspect).await;
        if let Some(mend) = &mend
            && self.trips_on_high_address(rig, found.index, mend.address)
        {
            failure.help = Some(HIGH_ADDRESS.into());
        }
        let program = rig.machine().program();
        let crash = seen.filter(|seen| seen.is_crash());
        let (line, aside) = match (mend, crash) {
            (Some(mend), _) => (
                quote_line(program, mend.address, mend.reason),
                crash.filter(|crash| crash.address != mend.address),
            ),
            (None, Some(crash)) => (crash.line(program), None),
            (None, None) => (None, lead),
        };
        if let Some(words) = aside.and_then(|aside| aside.in_words(program)) {
            failure.sentence += &format!(" {words}");
        }
        Failure { line, ..failure }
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
