//! Runs a compiled `blocks.c` on one level after another, within limits that count steps.

use std::convert::Infallible;
use std::sync::Arc;

use gridstep_c::{Debugger, Finding, Goal, Place, Program, Setup, Stop};
use gridstep_grid::Level;

use super::{End, Fault, IS_PLAYABLE, OUTPUT_LIMIT, Run, Runner, setup};
use crate::slices::{finish, pause};

/// The steps that a run may take besides those for its moves. A usual program takes about 700.
const STEPS_FOR_A_RUN: u64 = 2_000_000;
/// A usual program takes about 10, and one that searches and copies the board about 600.
const STEPS_FOR_A_MOVE: u64 = 2_500;
/// The steps between two looks at the limits.
const BURST: u64 = 5_000;
/// The steps in a slice of a few milliseconds.
pub(crate) const SLICE: u64 = 40_000;
/// Starting a run and judging its output cost about as much as this many steps.
const STEPS_TO_START: u64 = 1_000;
const GARBAGE_SEED: u64 = 1;

/// Runs C on Gridstep's machine, where it can reach no real file.
pub struct Tester {
    program: Arc<Program>,
    /// The steps of all runs so far.
    spent: u64,
    spent_at_pause: u64,
    /// The most steps that a run of at most one move has taken to finish.
    longest_short_run: u64,
    has_run_away: bool,
    /// No run takes more steps than this, however long its script is.
    most_steps: u64,
}

/// One run of the program.
#[derive(Clone)]
pub(super) struct Attempt {
    pub run: Run,
    /// `None` if it printed the report.
    pub fault: Option<Fault>,
    pub findings: Vec<Finding>,
    /// The line that it had reached when it was stopped.
    pub place: Option<Place>,
    pub garbage_seed: Option<u64>,
}

impl Tester {
    pub fn new(program: Arc<Program>) -> Tester {
        Tester {
            program,
            spent: 0,
            spent_at_pause: 0,
            longest_short_run: 0,
            has_run_away: false,
            most_steps: u64::MAX,
        }
    }

    pub(super) fn with_most_steps(self, most_steps: u64) -> Tester {
        Tester { most_steps, ..self }
    }

    /// The warnings and the fault of a run on a level, which must be one that can be played.
    pub fn findings_on(&mut self, level: &Level) -> Vec<Finding> {
        finish(self.attempt(level, None)).findings
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) async fn attempt(&mut self, level: &Level, garbage_seed: Option<u64>) -> Attempt {
        let setup = Setup {
            garbage_seed,
            ..setup(level).expect(IS_PLAYABLE)
        };
        let moves = level.script().commands().len() as u64;
        let mut debugger = Debugger::new(self.program.clone(), setup);
        debugger.end_input();
        debugger.set_goal(Goal::Continue);
        let mut bursts = self.step_limit(moves).div_ceil(BURST);
        let end = loop {
            let before = debugger.steps();
            let stop = debugger.run(BURST);
            self.spend(match stop {
                Stop::Budget => BURST,
                _ => debugger.steps() - before + STEPS_TO_START,
            })
            .await;
            bursts -= 1;
            match stop {
                Stop::Halted => {
                    let status = debugger.exit_code().filter(|&status| status != 0);
                    let error = status.map(|status| format!("exit status: {status}"));
                    break End::Exited { error };
                }
                Stop::Fault(fault) => break End::Crashed(fault.message),
                _ if debugger.output().len() >= OUTPUT_LIMIT => break End::TooMuchOutput,
                _ if bursts == 0 => break End::OutOfTime,
                _ => {}
            }
        };
        let mut output = debugger.output();
        match end {
            End::OutOfTime | End::TooMuchOutput => (self.has_run_away, output) = (true, &[]),
            _ if moves > 1 => {}
            _ => self.longest_short_run = self.longest_short_run.max(debugger.steps()),
        }
        let run = Run {
            end,
            output: output.to_vec(),
        };
        Attempt {
            fault: Fault::in_run(level, &run),
            run,
            findings: debugger.findings().to_vec(),
            place: debugger.place(),
            garbage_seed,
        }
    }

    /// The same level with garbage in place of zeros, if that changes what the program does.
    pub(super) async fn without_luck(
        &mut self,
        level: &Level,
        with_zeros: &Attempt,
    ) -> Option<Attempt> {
        with_zeros.findings.iter().find(|one| reads_garbage(one))?;
        let attempt = self.attempt(level, Some(GARBAGE_SEED)).await;
        (!attempt.has_exited() || attempt.run.output != with_zeros.run.output).then_some(attempt)
    }

    /// Only the first endless run is waited for in full. After it, the program's own pace counts.
    fn step_limit(&self, moves: u64) -> u64 {
        let for_the_run = match self.has_run_away {
            true => STEPS_FOR_A_RUN.min(2 * self.longest_short_run + 4 * BURST),
            false => STEPS_FOR_A_RUN,
        };
        (for_the_run + moves * STEPS_FOR_A_MOVE).min(self.most_steps)
    }

    async fn spend(&mut self, steps: u64) {
        self.spent += steps;
        if self.spent - self.spent_at_pause >= SLICE {
            self.spent_at_pause = self.spent;
            pause().await;
        }
    }
}

/// A program that is right only by luck gives its run with garbage.
impl Runner for Tester {
    type Error = Infallible;

    fn run(&mut self, level: &Level) -> Result<Run, Infallible> {
        let with_zeros = finish(self.attempt(level, None));
        let unlucky = match with_zeros.fault {
            None => finish(self.without_luck(level, &with_zeros)),
            Some(_) => None,
        };
        Ok(unlucky.unwrap_or(with_zeros).run)
    }
}

impl Attempt {
    pub fn has_exited(&self) -> bool {
        matches!(self.run.end, End::Exited { .. })
    }
}

/// Whether a finding says that the program read memory that it never set, or does not own.
pub(crate) fn reads_garbage(finding: &Finding) -> bool {
    matches!(finding.code, "unset-value" | "out-of-bounds")
}
