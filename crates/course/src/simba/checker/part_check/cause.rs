//! Finds whether a part fails because of another routine, by standing in for the suspects.

use super::PartCheck;
use crate::simba::checker::harness::Harness;
use crate::simba::checker::replay::Scenario;
use crate::simba::checker::stand_ins::StandIns;
use crate::simba::checker::warnings::WarningLog;
use crate::simba::checker::{Failure, Status, Verdict};

impl PartCheck {
    /// After a failure, starts the cases over with stand-ins for the `earlier` routines that are
    /// wrong, and says whether it did. What fails then is this part's own fault.
    ///
    /// Routines that only have a warning are stood in for last, and only if that mends the case. A
    /// caller may rely on what they leave in a register, and would then fail in a misleading way.
    pub fn retry_with_stand_ins(&mut self, harness: &mut Harness, earlier: &[Verdict]) -> bool {
        let Some(found) = &self.failure else {
            return false;
        };
        let is_wrong = |one: &Verdict| one.status != Status::Pass;
        let wrong = harness.routines_of(earlier, is_wrong);
        let suspects =
            harness.routines_of(earlier, |one| is_wrong(one) || !one.warnings.is_empty());
        let stand_ins = match self.stand_ins.len() {
            count if count < wrong.len() => wrong,
            count
                if count < suspects.len()
                    && self.passes_with(harness, &found.failure, &suspects) =>
            {
                suspects
            }
            _ => return false,
        };
        let mut last =
            std::mem::replace(self, PartCheck::new(harness, self.subject, &self.options));
        self.first_round = Some(last.first_round.take().unwrap_or_else(|| last.into()));
        self.stand_ins = stand_ins;
        true
    }

    /// The suspect that a failure comes from: the case passes with stand-ins for all of them, and
    /// fails once this one's own code is back.
    pub(super) fn culprit(&self, harness: &mut Harness, failure: &Failure) -> Option<&'static str> {
        let suspects = &self.stand_ins;
        let mut passes_with = |stand_ins| self.passes_with(harness, failure, stand_ins);
        if !passes_with(suspects) {
            return None;
        }
        // A routine comes after those that it calls, so the first to break the case is the root.
        let index = (0..suspects.len()).find(|&index| !passes_with(&suspects[index + 1..]))?;
        Some(suspects[index].1.name)
    }

    fn passes_with(&self, harness: &mut Harness, failure: &Failure, stand_ins: StandIns) -> bool {
        let Some(scenario) = failure.replay.case.read::<Scenario>() else {
            return false;
        };
        let mut log = WarningLog::default();
        harness.forget_calls();
        scenario.earlier.iter().chain([&scenario.case]).all(|case| {
            let result = match self.subject {
                Some(subject) => harness.call(subject, case, stand_ins, &mut log),
                None => harness.play(case, stand_ins, &mut log),
            };
            result.problem.is_none()
        })
    }
}
