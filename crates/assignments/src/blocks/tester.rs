//! Runs a `blocks.c` on one level after another.

use std::convert::Infallible;

use gridstep_grid::Level;
use gridstep_judge::Build;
use gridstep_judge::Unchecked;
use gridstep_judge::c::{End, Harness, Limits, Ran, reads_garbage};
use gridstep_judge::slices::finish;
use gridstep_language::Finding;

use super::orientation::Reflection;
use super::{Fault, IS_PLAYABLE, OUTPUT_LIMIT, Runner, setup};

/// The steps that a run may take besides those for its moves. A usual program takes about 700.
const STEPS_FOR_A_RUN: u64 = 2_000_000;
/// A usual program takes about 10, and one that searches and copies the board about 600.
const STEPS_FOR_A_MOVE: u64 = 2_500;
/// What a run may take beyond twice the program's usual steps, once one run has not ended.
const SPARE_STEPS: u64 = 20_000;
/// A limit is rounded up to a multiple of this.
const ROUND_STEPS: u64 = 5_000;
const GARBAGE_SEED: u64 = 1;

pub struct Tester {
    pub(super) harness: Harness,
    /// The most steps that a run of at most one move has taken to finish.
    longest_short_run: u64,
    has_run_away: bool,
    /// The program is given this reflection of each board, and judged on the board itself.
    pub(super) reflection: Option<Reflection>,
    /// No run takes more steps than this, however long its script is.
    pub(super) most_steps: u64,
}

/// One run of the program.
#[derive(Clone)]
pub(super) struct LevelRun {
    pub ran: Ran,
    /// `None` if it printed the report.
    pub fault: Option<Fault>,
    pub garbage_seed: Option<u64>,
}

impl Tester {
    pub fn new(build: &Build) -> Result<Tester, Unchecked> {
        Ok(Tester {
            harness: Harness::new(build)?,
            longest_short_run: 0,
            has_run_away: false,
            reflection: None,
            most_steps: u64::MAX,
        })
    }

    /// The warnings and the fault of a run on a level, which must be one that can be played.
    pub fn findings_on(&mut self, level: &Level) -> Vec<Finding> {
        finish(self.attempt(level, None)).ran.findings
    }

    pub(super) async fn attempt(&mut self, level: &Level, garbage_seed: Option<u64>) -> LevelRun {
        let moves = level.script().commands().len() as u64;
        let limits = Limits {
            steps: self.step_limit(moves),
            output: OUTPUT_LIMIT,
        };
        let given = Level {
            board: self
                .reflection
                .map_or(level.board, |one| one.of(&level.board)),
            ..level.clone()
        };
        let setup = setup(&given, garbage_seed).expect(IS_PLAYABLE);
        let mut ran = self.harness.run(setup, "", limits).await;
        if ran.end.is_endless() {
            (self.has_run_away, ran.output) = (true, Vec::new());
        } else if moves <= 1 {
            self.longest_short_run = self.longest_short_run.max(ran.steps);
        }
        LevelRun {
            fault: Fault::in_run(level, &ran.end, &ran.output),
            ran,
            garbage_seed,
        }
    }

    pub(super) async fn attempt_all(&mut self, levels: Vec<Level>) -> Vec<(Level, LevelRun)> {
        let mut runs = Vec::new();
        for level in levels {
            let run = self.attempt(&level, None).await;
            runs.push((level, run));
        }
        runs
    }

    /// The same level with garbage in place of zeros, if that changes what the program does.
    pub(super) async fn without_luck(
        &mut self,
        level: &Level,
        with_zeros: &LevelRun,
    ) -> Option<LevelRun> {
        with_zeros
            .ran
            .findings
            .iter()
            .find(|one| reads_garbage(one))?;
        let attempt = self.attempt(level, Some(GARBAGE_SEED)).await;
        (!attempt.has_exited() || attempt.ran.output != with_zeros.ran.output).then_some(attempt)
    }

    /// Only the first endless run is waited for in full. Later ones are cut off at about twice the
    /// steps that the program has needed to finish.
    fn step_limit(&self, moves: u64) -> u64 {
        let for_the_run = match self.has_run_away {
            true => STEPS_FOR_A_RUN.min(2 * self.longest_short_run + SPARE_STEPS),
            false => STEPS_FOR_A_RUN,
        };
        (for_the_run + moves * STEPS_FOR_A_MOVE)
            .next_multiple_of(ROUND_STEPS)
            .min(self.most_steps)
    }
}

/// A program that is right only by luck gives its run with garbage.
impl Runner for Tester {
    type Error = Infallible;

    fn run(&mut self, level: &Level) -> Result<(End, Vec<u8>), Infallible> {
        let with_zeros = finish(self.attempt(level, None));
        let unlucky = match with_zeros.fault {
            None => finish(self.without_luck(level, &with_zeros)),
            Some(_) => None,
        };
        let Ran { end, output, .. } = unlucky.unwrap_or(with_zeros).ran;
        Ok((end, output))
    }
}

impl LevelRun {
    pub fn has_exited(&self) -> bool {
        self.ran.end.has_exited()
    }
}
