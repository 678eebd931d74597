//! The checker: each routine alone against its contract, then whole games, with the engine as the
//! oracle. Limits count instructions, so a program and a seed give the same report everywhere.
//!
//! ```
//! use gridstep_course::check::{Check, Options};
//!
//! let starter = gridstep_course::gallery::program("simba-starter").unwrap().code();
//! let report = Check::new(&starter, &Options::default()).finish();
//! assert_eq!(report.headline(), "IS_INPUT_VALID: Not written yet.");
//! ```

pub(crate) mod boards;
mod contract;
mod exam;
mod game;
mod printed;
mod remarks;
mod replay;
mod report;
mod rig;
mod room;
mod trial;

use gridstep_lc3::Unit;

pub use contract::{Input, Routine};
pub use replay::{Called, Replay, call};
pub use report::{Failure, Report, Status, Verdict};

pub(crate) use boards::Dice;
pub(crate) use contract::{Case, Expected, MINUS_ONE, Output};

use crate::{Assignment, Code, SourceFile};
use exam::Exam;
use rig::Rig;

/// The name under which whole games are reported.
pub const GAME: &str = "game";

/// A budget for [`Check::advance`] that takes a page a few milliseconds.
pub const SLICE: u64 = 200_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Options {
    /// In place of the one that the labels point to.
    pub assignment: Option<&'static Assignment>,
    /// Makes a routine with a warning fail.
    pub strict: bool,
    /// The program's own [`Settings`](crate::Settings) do not count, but for where it starts.
    pub second_edition: bool,
    /// For the boards, the lists and the garbage in registers.
    pub seed: u32,
}

/// The check of one submission, which can be done a slice at a time.
pub struct Check {
    /// `None` once the report is complete.
    rig: Option<Rig>,
    options: Options,
    report: Report,
    exam: Option<Exam>,
    /// Routines that lose a register which the main program needs, with the first case and the count
    /// of them. They fail only if that breaks the game, since a student's main program may save it.
    hazards: Vec<(usize, Box<Failure>, usize)>,
}

impl Check {
    /// Assembles the program. What keeps it from being checked comes out as the report's error.
    pub fn new(code: &Code, options: &Options) -> Check {
        Check::on(rig_for(code, options), options)
    }

    /// Works for about `budget` instructions, and gives the report once it is complete.
    ///
    /// It goes over by one case at most, which the limits keep short even for endless code. How the
    /// work is sliced makes no difference to the report.
    pub fn advance(&mut self, budget: u64) -> Option<Report> {
        let mut spent = 0;
        while self.rig.is_some() {
            spent += self.step();
            if spent >= budget {
                return None;
            }
        }
        Some(self.report.clone())
    }

    /// Does all the rest at once.
    pub fn finish(mut self) -> Report {
        while self.rig.is_some() {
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
        Check::on(Rig::new(vec![unit], None, options), options)
    }

    fn on(rig: Result<Rig, String>, options: &Options) -> Check {
        Check {
            report: Report {
                assignment: rig.as_ref().ok().map(|rig| rig.layout.assignment),
                error: rig.as_ref().err().cloned(),
                routines: Vec::new(),
            },
            rig: rig.ok(),
            options: *options,
            exam: None,
            hazards: Vec::new(),
        }
    }

    /// Does one piece of work, and says what it cost.
    fn step(&mut self) -> u64 {
        let Some(rig) = &mut self.rig else { return 0 };
        let verdicts = &mut self.report.routines;
        let routine = rig.layout.assignment.routines.get(verdicts.len());
        match (&mut self.exam, routine) {
            (Some(exam), _) if !exam.is_over() => return exam.step(rig),
            (Some(exam), Some(_)) => {
                let hazard = exam.hazard.take();
                (self.hazards).extend(hazard.map(|(case, count)| (verdicts.len(), case, count)));
                verdicts.push(exam.finish(rig, verdicts));
                self.exam = None;
            }
            (Some(exam), None) => {
                for (index, failure, count) in self.hazards.drain(..) {
                    if !exam.has_failed() || rig.hands_key_on(&failure.replay.cases()[0]) {
                        continue;
                    }
                    let verdict = &mut verdicts[index];
                    (verdict.status, verdict.passed) =
                        (Status::Fail, verdict.passed.saturating_sub(count));
                    verdict.failure.get_or_insert(failure);
                }
                verdicts.push(exam.finish(rig, verdicts));
                for verdict in verdicts.iter_mut().filter(|_| self.options.strict) {
                    if !verdict.warnings.is_empty() {
                        verdict.status = Status::Fail;
                    }
                }
                (self.rig, self.exam) = (None, None);
            }
            (None, Some(&routine)) => {
                rig.refresh();
                match rig.address_of(routine.name) {
                    Some(address) if rig.machine().peek(address) != RET => {
                        self.exam = Some(Exam::new(rig, Some((address, routine)), &self.options));
                    }
                    label => verdicts.push(Verdict::missing(routine.name, label.is_some())),
                }
            }
            (None, None) => self.exam = Some(Exam::new(rig, None, &self.options)),
        }
        SLICE
    }
}

/// `RET` and `JMP R7`. A routine that starts with it is a stub.
const RET: u16 = 0xC1C0;

fn rig_for(code: &Code, options: &Options) -> Result<Rig, String> {
    let units = code.files.iter().map(SourceFile::unit).collect();
    Rig::new(units, code.settings.start, options)
}

/// Gives words their capital and their full stop.
fn sentence(words: &str) -> String {
    let mut sentence = format!("{words}.");
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// As much of an output as is worth showing.
fn start_of(output: String) -> String {
    const LONGEST: usize = 2_000;
    output[..output.floor_char_boundary(LONGEST)].into()
}
