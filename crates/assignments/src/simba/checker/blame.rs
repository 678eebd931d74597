//! Finds the line at which a run was seen to go wrong. It is always one of the failing part's own.

use gridstep_judge::lc3::{Blame, Clue, Why};
use gridstep_language::Goal;
use gridstep_lc3::Location;
use gridstep_lc3::machine::Writer;

use super::call::CaseResult;
use super::rig::Rig;
use super::{Routine, printed};

impl Rig {
    /// Follows a clue from the run that has just ended to one of the routine's own instructions or,
    /// without a routine, the main program's.
    pub fn blame(
        &mut self,
        routine: Option<&Routine>,
        clue: Clue,
        result: &CaseResult,
    ) -> Option<Blame> {
        let (from, to) = result.steps;
        let blame = match clue {
            Clue::None => None,
            Clue::Value(location) => self.writer(routine, location, from, Why::Wrote),
            Clue::Stray(location) => self.writer(routine, location, from, Why::Changed),
            Clue::Text => self.printer(routine, result),
            Clue::Event { address, step, why } => self.own_or_caller(routine, address, step, why),
        };
        self.seek(to);
        blame
    }

    /// What gave a register or word its value, after step `from`.
    fn writer(
        &mut self,
        routine: Option<&Routine>,
        location: Location,
        from: u64,
        why: Why,
    ) -> Option<Blame> {
        /// Each look further back replays the run.
        const MOST_CALLS: usize = 8;
        let value = self.machine().value(location);
        for _ in 0..MOST_CALLS {
            let write = self
                .machine()
                .last_write(location)
                .filter(|write| write.step > from)?;
            let Writer::Instruction(address) = write.by else {
                return None;
            };
            let blame = self.own_or_caller(routine, address, write.step - 1, why)?;
            if !blame.is_call {
                return Some(blame);
            }
            self.harness.debugger.set_breakpoint(blame.address, None);
            self.travel(Goal::RunBack);
            self.harness.debugger.remove_breakpoint(blame.address);
            // Otherwise the callee only put back what it found, and the write is an earlier one.
            if self.machine().value(location) != value {
                return Some(blame);
            }
        }
        None
    }

    /// What printed the first wrong character.
    fn printer(&mut self, routine: Option<&Routine>, result: &CaseResult) -> Option<Blame> {
        let expected = printed::in_full(&result.contract.as_ref()?.output)?;
        let (mut before, mut after) = result.steps;
        self.seek(before);
        let start = self.machine().console().total();
        self.seek(after);
        let offset = printed::first_wrong_byte(&expected, self.machine().console().since(start))?;
        while after - before > 1 {
            let middle = before.midpoint(after);
            self.seek(middle);
            match self.machine().console().total() > start + offset as u64 {
                true => after = middle,
                false => before = middle,
            }
        }
        self.seek(before);
        self.own_or_caller(
            routine,
            self.machine().program_cpu().pc(),
            before,
            Why::Printed,
        )
    }

    /// The instruction that is about to run at a step if it is the routine's own, and otherwise the
    /// routine's call that leads to it, with the machine left at that step.
    fn own_or_caller(
        &mut self,
        routine: Option<&Routine>,
        address: u16,
        step: u64,
        why: Why,
    ) -> Option<Blame> {
        let blame = |address, is_call| Blame {
            address,
            why,
            is_call,
        };
        if self.owners.is_own(routine, address) {
            return Some(blame(address, false));
        }
        self.seek(step);
        let frames = self.machine().call_stack().iter().rev();
        let mut calls = frames.map(|frame| frame.return_to.wrapping_sub(1));
        let call = calls.find(|&call| self.owners.is_own(routine, call))?;
        Some(blame(call, true))
    }

    fn seek(&mut self, step: u64) {
        if step != self.machine().steps() {
            self.travel(Goal::Seek(step));
        }
    }

    fn travel(&mut self, goal: Goal) {
        self.harness.debugger.set_goal(goal);
        self.harness.debugger.run(u64::MAX);
    }
}
