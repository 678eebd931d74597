//! Finds whether a part fails because of another routine, by standing in for the suspects.

use gridstep_judge::{Failure, Part, Status};

use super::PartCheck;
use crate::simba::checker::replay::Scenario;
use crate::simba::checker::rig::Rig;
use crate::simba::checker::stand_ins::StandIns;
use crate::simba::checker::warnings::WarningLog;

impl PartCheck {
    /// After a failure, runs the cases again with stand-ins for the `earlier` routines that are
    /// wrong. What fails then is this part's own fault.
    pub async fn retry_with_stand_ins(&mut self, rig: &mut Rig, earlier: &[Part]) {
        while self.add_stand_ins(rig, earlier) {
            self.run(rig).await;
        }
    }

    /// Starts the cases over with more stand-ins, and says whether there were any more.
    ///
    /// Routines that only have a warning are stood in for last, and only if that mends the case. A
    /// caller may rely on what they leave in a register, and would then fail in a misleading way.
    fn add_stand_ins(&mut self, rig: &mut Rig, earlier: &[Part]) -> bool {
        let Some(found) = &self.failure else {
            return false;
        };
        let is_wrong = |one: &Part| one.status != Status::Pass;
        let wrong = rig.routines_of(earlier, is_wrong);
        let suspects = rig.routines_of(earlier, |one| is_wrong(one) || !one.warnings.is_empty());
        let stand_ins = match self.stand_ins.len() {
            count if count < wrong.len() => wrong,
            count if count < suspects.len() && self.passes_with(rig, &found.failure, &suspects) => {
                suspects
            }
            _ => return false,
        };
        let mut last = std::mem::replace(self, PartCheck::new(rig, self.subject, self.seed));
        self.first_round = Some(last.first_round.take().unwrap_or_else(|| last.into()));
        self.stand_ins = stand_ins;
        true
    }

    /// The suspect that a failure comes from: the case passes with stand-ins for all of them, and
    /// fails once this one's own code is back.
    pub(super) fn culprit(&self, rig: &mut Rig, failure: &Failure) -> Option<&'static str> {
        let suspects = &self.stand_ins;
        let mut passes_with = |stand_ins| self.passes_with(rig, failure, stand_ins);
        if !passes_with(suspects) {
            return None;
        }
        // A routine comes after those that it calls, so the first to break the case is the root.
        let index = (0..suspects.len()).find(|&index| !passes_with(&suspects[index + 1..]))?;
        Some(suspects[index].1.name)
    }

    fn passes_with(&self, rig: &mut Rig, failure: &Failure, stand_ins: StandIns) -> bool {
        let Some(scenario) = failure.case.read::<Scenario>() else {
            return false;
        };
        let mut log = WarningLog::default();
        rig.harness.forget_calls();
        scenario.earlier.iter().chain([&scenario.case]).all(|case| {
            let result = rig.try_case(self.subject, case, stand_ins, &mut log);
            result.symptom.is_none()
        })
    }
}
