//! Gives right answers in place of a student's routines, to learn whose fault a failure is.

use gridstep_judge::Part;
use gridstep_judge::lc3::RET;
use gridstep_language::Stop;
use gridstep_lc3::{Debugger, Edit, Location, Reg};

use super::rig::Rig;
use super::{Routine, TestCase};
use crate::simba::Scene;

/// The routines to answer for, with their addresses.
pub(super) type StandIns<'a> = &'a [(u16, &'static Routine)];

/// What an answer costs, in instructions' worth of time.
const ANSWER: u64 = 20;

impl Rig {
    /// The routines of the chosen parts, but for those that have no label.
    pub fn routines_of(
        &self,
        parts: &[Part],
        is_chosen: impl Fn(&Part) -> bool,
    ) -> Vec<(u16, &'static Routine)> {
        let located = |part: &Part| {
            let routine = self.layout.variant.routine(&part.name)?;
            Some((self.address_of(&part.name)?, routine))
        };
        let chosen = parts.iter().filter(|part| is_chosen(part));
        chosen.filter_map(located).collect()
    }

    /// Runs by way of `run`, and answers each call of a stand-in. `situation` gives the jungle that
    /// the routine should find.
    pub fn run_standing_in(
        &mut self,
        stand_ins: StandIns,
        situation: impl Fn(&Routine) -> TestCase,
        limit: u64,
        mut run: impl FnMut(&mut Debugger, u64) -> Stop,
    ) -> Stop {
        for &(address, _) in stand_ins {
            self.harness.debugger.set_breakpoint(address, None);
        }
        let mut end = self.machine().steps() + limit;
        let stop = loop {
            let left = end.saturating_sub(self.machine().steps());
            let stop = run(&mut self.harness.debugger, left);
            let is_entered = |&&(address, _): &&_| {
                stop == Stop::Breakpoint && self.machine().cpu().pc() == address
            };
            let Some(&(address, routine)) = stand_ins.iter().find(is_entered) else {
                break stop;
            };
            end = end.saturating_sub(ANSWER);
            if self.answer(routine, situation(routine)) {
                // A real `RET` closes the call, which a jump to R7 would leave open.
                let first_word = self.machine().peek(address);
                self.set(address, RET);
                let stop = run(&mut self.harness.debugger, 1);
                self.set(address, first_word);
                if stop != Stop::Budget {
                    break stop;
                }
            }
        };
        for &(address, _) in stand_ins {
            self.harness.debugger.remove_breakpoint(address);
        }
        stop
    }

    /// Does what a routine should, but for printing. Where its contract says nothing about the
    /// inputs that it has been given, this does nothing and returns false.
    fn answer(&mut self, routine: &Routine, mut case: TestCase) -> bool {
        let given = |&(register, _): &(Reg, _)| (register, self.machine().register(register));
        case.registers = routine.inputs.iter().map(given).collect();
        let has_its_list = routine.loads()
            && case.list.first().map(|&(node, _)| node) == Some(case.register(Reg::R0));
        if !has_its_list && !routine.covers(&case) {
            return false;
        }
        let expected = (routine.expect)(&case, &self.layout);
        let mut edits = Vec::new();
        if let Some(position) = routine.leaves(&case, &expected) {
            let has_lives = self.layout.variant.has_lives();
            self.write_scene(&Scene::of(&position, case.home, has_lives), &mut edits);
        }
        for &(register, value) in &expected.results {
            edits.push(Edit::Set(Location::Register(register), value));
        }
        self.harness.debugger.edit_all(&edits);
        // A caller may branch on the result at once.
        if let Some(&(register, _)) = expected.results.first() {
            self.set_codes_by(register);
        }
        true
    }
}
