//! The checker: each routine alone against its contract, then whole games, which are
//! compared with the rules in `gridstep_grid`. Limits count instructions, so a program and a seed give the same report everywhere.
//!
//! ```
//! use gridstep_course::check::{Check, Options};
//!
//! let starter = gridstep_course::gallery::program("simba-starter").unwrap().code();
//! let report = Check::new(&starter, &Options::default()).finish();
//! assert_eq!(report.headline(), "IS_INPUT_VALID: Not written yet.");
//! ```

pub(crate) mod blame;
pub(super) mod boards;
pub(super) mod by_hand;
pub(crate) mod call;
mod contract;
mod exhibits;
mod free_memory;
mod game;
pub(crate) mod harness;
mod kinds;
mod owners;
mod part_check;
pub(crate) mod printed;
pub(super) mod replay;
mod report;
mod stand_ins;
mod warnings;

use gridstep_lc3::Unit;

pub use by_hand::{Called, call};
pub use contract::{Input, Routine};
pub use gridstep_marking::Status;
pub use replay::Replay;
pub use report::{Failure, Report, Verdict};

pub(super) use boards::Random;
pub(super) use contract::{Expected, ExpectedOutput, MINUS_ONE, TestCase};
pub(super) use kinds::Sorting;

use super::layout::is_stub;
use crate::{Assignment, Code, SourceFile};
use harness::Harness;
use part_check::{LostRegister, PartCheck};

/// The name under which whole games are reported.
pub const GAME: &str = "game";

/// A budget for [`Check::advance`] that takes a page a few milliseconds.
pub const SLICE: u64 = 200_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Options {
    /// The assignment to check against. Without one, the program's subroutines decide.
    pub assignment: Option<&'static Assignment>,
    /// Makes a routine with a warning fail.
    pub strict: bool,
    /// This decides the edition. Of the program's own [`Settings`](crate::Settings), only the
    /// start address is used.
    pub second_edition: bool,
    /// Chooses the boards, the lists and the garbage in registers.
    pub seed: u32,
}

/// The check of one submission, which can be done a slice at a time.
pub struct Check {
    /// `None` once the report is complete.
    harness: Option<Harness>,
    options: Options,
    report: Report,
    /// The routine, or the games, being checked now.
    part: Option<PartCheck>,
    /// The routines that change a register which the main program needs, by their index in the
    /// report. They fail only if that breaks the game, since a student's main program may save it.
    lost_registers: Vec<(usize, LostRegister)>,
}

impl Check {
    /// Assembles the program. What keeps it from being checked comes out as the report's error.
    pub fn new(code: &Code, options: &Options) -> Check {
        Check::start(harness_for(code, options), options)
    }

    /// Works for about `budget` instructions, and gives the report once it is complete.
    ///
    /// It goes over by one case at most, which the limits keep short even for endless code. How the
    /// work is sliced makes no difference to the report.
    pub fn advance(&mut self, budget: u64) -> Option<Report> {
        let mut spent = 0;
        while self.harness.is_some() {
            spent += self.step();
            if spent >= budget {
                return None;
            }
        }
        Some(self.report.clone())
    }

    /// Does all the rest at once.
    pub fn finish(mut self) -> Report {
        while self.harness.is_some() {
            self.step();
        }
        self.report
    }

    /// How many entries of the report are done, and how many it will have.
    pub fn progress(&self) -> (usize, usize) {
        let total = self
            .report
            .assignment
            .map_or(0, |one| one.routines.len() + 1);
        (self.report.routines.len(), total)
    }

    pub(crate) fn of_unit(unit: Unit, options: &Options) -> Check {
        Check::start(Harness::new(vec![unit], None, options), options)
    }

    fn start(harness: Result<Harness, String>, options: &Options) -> Check {
        Check {
            report: Report {
                assignment: harness
                    .as_ref()
                    .ok()
                    .map(|harness| harness.layout.assignment),
                error: harness.as_ref().err().cloned(),
                routines: Vec::new(),
            },
            harness: harness.ok(),
            options: *options,
            part: None,
            lost_registers: Vec::new(),
        }
    }

    /// Does one piece of work, and returns its cost in instructions.
    fn step(&mut self) -> u64 {
        let Some(harness) = &mut self.harness else {
            return 0;
        };
        let verdicts = &mut self.report.routines;
        let routine = harness.layout.assignment.routines.get(verdicts.len());
        match (&mut self.part, routine) {
            (Some(part), _) if !part.is_over() => return part.step(harness),
            (Some(part), Some(_)) => {
                if part.retry_with_stand_ins(harness, verdicts) {
                    return SLICE;
                }
                let lost = part.lost_register.take();
                (self.lost_registers).extend(lost.map(|lost| (verdicts.len(), lost)));
                let verdict = part.finish(harness, verdicts);
                add_verdict(verdicts, verdict);
                self.part = None;
            }
            (Some(part), None) => {
                for (
                    index,
                    LostRegister {
                        case,
                        failure,
                        count,
                    },
                ) in self.lost_registers.drain(..)
                {
                    if !part.has_failed() || harness.key_reaches_move(&case) {
                        continue;
                    }
                    let verdict = &mut verdicts[index];
                    (verdict.status, verdict.passed) =
                        (Status::Fail, verdict.passed.saturating_sub(count));
                    verdict.failure.get_or_insert(failure);
                }
                if part.retry_with_stand_ins(harness, verdicts) {
                    return SLICE;
                }
                let verdict = part.finish(harness, verdicts);
                add_verdict(verdicts, verdict);
                for verdict in verdicts.iter_mut().filter(|_| self.options.strict) {
                    if !verdict.warnings.is_empty() {
                        verdict.status = Status::Fail;
                    }
                }
                (self.harness, self.part) = (None, None);
            }
            (None, Some(&routine)) => {
                harness.forget_calls();
                match harness.address_of(routine.name) {
                    Some(address) if !is_stub(harness.machine().program(), address) => {
                        self.part = Some(PartCheck::new(
                            harness,
                            Some((address, routine)),
                            &self.options,
                        ));
                    }
                    label => verdicts.push(Verdict::missing(routine.name, label.is_some())),
                }
            }
            (None, None) => self.part = Some(PartCheck::new(harness, None, &self.options)),
        }
        SLICE
    }
}

/// A routine that only had a warning fails once it is found to break another part.
fn add_verdict(verdicts: &mut Vec<Verdict>, new: Verdict) {
    let is_cause = |one: &&mut Verdict| Some(one.name) == new.cause && one.status == Status::Pass;
    if let Some(cause) = verdicts.iter_mut().find(is_cause) {
        let broken = if new.name == GAME {
            "the game"
        } else {
            new.name
        };
        cause.status = Status::Fail;
        cause.warnings.push(format!("that breaks {broken}"));
    }
    verdicts.push(new);
}

fn harness_for(code: &Code, options: &Options) -> Result<Harness, String> {
    let units = code.files.iter().map(SourceFile::unit).collect();
    Harness::new(units, code.settings.start, options)
}

/// The start of an output, since a program that loops may print far more than anyone would read.
pub(crate) fn shortened(output: &str) -> String {
    const LONGEST: usize = 2_000;
    output[..output.floor_char_boundary(LONGEST)].into()
}
