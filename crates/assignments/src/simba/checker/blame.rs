//! Chooses the line to show with a failure. A student edits the line that is named, so it is always
//! one of the failing part's own, and none is better than a wrong one.

use gridstep_judge::lc3::{Blame, Clue, Why};
use gridstep_language::{Goal, Stop};
use gridstep_lc3::isa::Instruction;
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Debugger, Location, Machine};

use super::call::CaseResult;
use super::rig::Rig;
use super::stand_ins::StandIns;
use super::{Routine, TestCase, printed};

/// One of a routine's own instructions, as a case ran it.
struct Visit {
    address: u16,
    /// Whether it is a branch that tells negative from positive, just after a node's address from
    /// x8000 up has set the condition codes.
    tests_high_address: bool,
}

/// A path is followed an instruction at a time, so these bound the work: for one, and for all.
const LONGEST_PATH: u64 = 10_000;
const ALL_PATHS: u64 = 100_000;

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

    /// Chooses the line for a wrong answer by comparing the failing case with those that pass. If
    /// they run the blamed line too, it is not at fault. The line is then the branch at which the
    /// failing case leaves the path of the most similar one.
    ///
    /// Only cases with the same sort of answer are compared, since the others should go another way.
    /// The failing case is the last of `calls`, which are made in a row.
    pub fn compare_paths<'a>(
        &mut self,
        subject: (u16, &Routine),
        stand_ins: StandIns,
        blame: Option<Blame>,
        calls: &[TestCase],
        passing: impl Iterator<Item = &'a TestCase>,
    ) -> Option<Blame> {
        let (mut paths, mut spent) = (Vec::new(), 0);
        for case in passing {
            self.harness.forget_calls();
            paths.push((case, self.path(subject, case, stand_ins)));
            spent += self.machine().steps() - self.harness.debugger.first_step();
            if spent > ALL_PATHS {
                break;
            }
        }
        let visits = || paths.iter().flat_map(|(_, path)| path);
        let is_shared = |one: &Blame| visits().any(|v| v.address == one.address);
        if blame.is_some_and(|blame| !is_shared(&blame)) {
            return blame;
        }
        let (case, earlier) = calls.split_last()?;
        self.harness.forget_calls();
        for case in earlier {
            self.call(subject, case, stand_ins, &mut Default::default());
        }
        let failing = self.path(subject, case, stand_ins);
        let in_common = |path: &[Visit]| {
            let pairs = path.iter().zip(&failing);
            pairs.take_while(|(a, b)| a.address == b.address).count()
        };
        let expect = |case| (subject.1.expect)(case, &self.layout);
        let nearness = |(other, path): &(_, Vec<Visit>)| {
            (in_common(path), expect(*other).is_like(&expect(case)))
        };
        let (shared, is_alike) = paths.iter().map(nearness).max()?;
        if !is_alike || shared == failing.len() {
            return None;
        }
        let last = &failing[shared.checked_sub(1)?];
        let word = Instruction::decode(self.machine().peek(last.address));
        matches!(word, Instruction::Br(1..7, _)).then_some(Blame {
            address: last.address,
            why: match last.tests_high_address {
                true => Why::PartedOnHighAddress,
                false => Why::Parted,
            },
            is_call: false,
        })
    }

    /// The routine's own instructions that a call runs, in order.
    fn path(
        &mut self,
        (entry, routine): (u16, &Routine),
        case: &TestCase,
        stand_ins: StandIns,
    ) -> Vec<Visit> {
        let mut path = Vec::new();
        let step_by_step = |debugger: &mut Debugger, budget| {
            for _ in 0..budget {
                let machine = debugger.machine();
                path.push(Visit {
                    address: machine.cpu().pc(),
                    tests_high_address: tests_high_address(machine, case),
                });
                match debugger.run(1) {
                    Stop::Budget => {}
                    stop => return stop,
                }
            }
            Stop::Budget
        };
        self.enter(entry, case);
        self.run_standing_in(stand_ins, |_| case.clone(), LONGEST_PATH, step_by_step);
        path.retain(|visit| self.owners.is_own(Some(routine), visit.address));
        path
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

fn tests_high_address(machine: &Machine, case: &TestCase) -> bool {
    const NEGATIVE: u16 = 0b100;
    let cpu = machine.cpu();
    let is_held = |&(node, _): &(u16, _)| node >= 0x8000 && cpu.registers().contains(&node);
    let instruction = Instruction::decode(machine.peek(cpu.pc()));
    matches!(
        instruction,
        Instruction::Br(0b001 | 0b011 | 0b100 | 0b110, _)
    ) && cpu.condition_codes() == NEGATIVE
        && case.list.iter().any(is_held)
}
