//! Blocks: runs a student's program on the test set, and shrinks a level that it fails.
//!
//! [`test`] takes anything that can run a program. [`check`] runs C source on Gridstep's own
//! machine and gives a verdict in parts, and a [`Follower`] finds the board in such a program.

mod blame;
mod board_array;
mod checker;
mod counts;
mod failure;
mod follower;
mod form;
mod grader;
mod layout;
mod parts;
mod pieces;
mod program;
mod symbols;
mod tester;

use std::fmt;

use gridstep_grid::marking::{self, Comparison, Diagnosis, Explanation, Finding};
use gridstep_grid::{Level, Play};

pub use checker::{Options, check};
pub use failure::{CaseSetup, retry};
pub use follower::{Follower, Following};
pub use grader::Grader;
pub use program::{is_blocks_program, setup, sources};
pub use tester::Tester;

pub(crate) use program::{compile, placed};
pub(crate) use tester::{SLICE, reads_garbage};

/// Something that runs a student's program on a level.
pub trait Runner {
    /// Why the program could not be run at all. It ends the test.
    type Error;

    /// The level is always one that [`Level::exercise_file`] can write.
    fn run(&mut self, level: &Level) -> Result<Run, Self::Error>;
}

/// The most that one run may print. A report is about 200 bytes.
pub const OUTPUT_LIMIT: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub end: End,
    pub output: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// `error` is the exit status in words, unless it is zero. That alone fails nothing, because
    /// marks go by the report and a `void main` may return anything.
    Exited {
        error: Option<String>,
    },
    /// How it crashed: "signal: 11 (SIGSEGV)".
    Crashed(String),
    OutOfTime,
    /// It printed more than [`OUTPUT_LIMIT`].
    TooMuchOutput,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub total: usize,
    pub passed: usize,
    /// Each with the name of its case.
    pub failures: Vec<(String, Fault)>,
    /// The first failure, shrunk.
    pub smallest: Option<Fault>,
}

/// A level that the program fails, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub level: Level,
    pub play: Play,
    pub end: End,
    pub comparison: Comparison,
}

/// It displays as a few words for a list of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Crashed,
    OutOfTime,
    TooMuchOutput,
    /// The board and the counts are right, but not how they are written.
    WrongFormat,
    WrongReport,
}

// A run that is out of time costs the whole time limit, so only a few are waited for.
const MAX_TIMEOUTS_IN_THE_SET: usize = 3;
const MAX_TIMEOUTS_IN_SHRINKING: usize = 10;
const MAX_RUNS_IN_SHRINKING: usize = 1000;

const IS_PLAYABLE: &str = "the test set's levels, and smaller ones, can all be played";

/// Runs the test set of this seed, and shrinks the first failure.
pub fn test<R: Runner>(runner: &mut R, seed: u32) -> Result<Results, R::Error> {
    let cases = marking::test_set(seed);
    let mut results = Results {
        total: cases.len(),
        ..Results::default()
    };
    let mut timeouts = 0;
    for case in cases {
        match fault_on(runner, &case.level)? {
            None => results.passed += 1,
            Some(fault) => {
                timeouts += usize::from(fault.end == End::OutOfTime);
                results.failures.push((case.name, fault));
            }
        }
        if timeouts == MAX_TIMEOUTS_IN_THE_SET {
            break;
        }
    }
    if let Some((_, first)) = results.failures.first() {
        results.smallest = Some(shrink(runner, first)?);
    }
    Ok(results)
}

/// A zip archive of [`marking::test_files`]. The same seed gives the same bytes.
pub fn test_zip(seed: u32) -> Vec<u8> {
    gridstep_marking::zip::write(&marking::test_files(seed))
        .expect("writing short names to memory cannot fail")
}

impl Results {
    /// How many cases were not run, because the program kept running out of time.
    pub fn skipped(&self) -> usize {
        self.total - self.passed - self.failures.len()
    }

    /// A misreading of the rules that explains a failure, with that failure and its case's name.
    /// Many misreadings agree on a short script, so this goes by the longest that failed.
    pub fn misreading(&self) -> Option<(&str, &Fault, Explanation)> {
        let (name, fault) = (self.failures.iter()).max_by_key(|(_, fault)| fault.play.len())?;
        match Diagnosis::new(&fault.play, &fault.comparison).finish() {
            Finding::Misread(why) => Some((name, fault, why)),
            Finding::NoMisreading => None,
        }
    }
}

impl Fault {
    /// `None` if the run gave the level's report.
    fn in_run(level: &Level, Run { end, output }: &Run) -> Option<Fault> {
        let play = Play::of(level).expect(IS_PLAYABLE);
        let has_exited = matches!(end, End::Exited { .. });
        if has_exited && *output == play.output(play.len()).as_bytes() {
            return None;
        }
        let comparison = Comparison::new(&play, output);
        (!has_exited || !comparison.is_exact()).then(|| Fault {
            level: level.clone(),
            play,
            end: end.clone(),
            comparison,
        })
    }

    pub fn kind(&self) -> FaultKind {
        match self.end {
            End::Crashed(_) => FaultKind::Crashed,
            End::OutOfTime => FaultKind::OutOfTime,
            End::TooMuchOutput => FaultKind::TooMuchOutput,
            End::Exited { .. } if self.comparison.has_right_values() => FaultKind::WrongFormat,
            End::Exited { .. } => FaultKind::WrongReport,
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FaultKind::Crashed => f.write_str("crashed"),
            FaultKind::OutOfTime => f.write_str("ran out of time"),
            FaultKind::TooMuchOutput => write!(f, "printed more than {} MB", OUTPUT_LIMIT >> 20),
            FaultKind::WrongFormat => f.write_str("right values, wrong format"),
            FaultKind::WrongReport => f.write_str("wrong report"),
        }
    }
}

fn fault_on<R: Runner>(runner: &mut R, level: &Level) -> Result<Option<Fault>, R::Error> {
    Ok(Fault::in_run(level, &runner.run(level)?))
}

/// Only a fault of the same kind counts, so that shrinking does not wander to another mistake.
fn shrink<R: Runner>(runner: &mut R, first: &Fault) -> Result<Fault, R::Error> {
    let mut smallest = Ok(first.clone());
    let (mut runs, mut timeouts) = (0, 0);
    let mut fails = |level: &Level| {
        if smallest.is_err()
            || runs == MAX_RUNS_IN_SHRINKING
            || timeouts == MAX_TIMEOUTS_IN_SHRINKING
        {
            return false;
        }
        runs += 1;
        match fault_on(runner, level) {
            Ok(None) => {}
            Ok(Some(fault)) => {
                timeouts += usize::from(fault.end == End::OutOfTime);
                if fault.kind() == first.kind() {
                    smallest = Ok(fault);
                    return true;
                }
            }
            Err(error) => smallest = Err(error),
        }
        false
    };
    marking::shrink(&first.level, &mut fails).expect(IS_PLAYABLE);
    smallest
}
