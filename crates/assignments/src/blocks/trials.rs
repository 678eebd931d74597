//! `gridstep test`: runs any Blocks program on the test set, and shrinks a level that it fails.

use gridstep_grid::Level;
use gridstep_grid::marking::{self, Diagnosis, Explanation};
use gridstep_judge::c::End;

use super::{Fault, IS_PLAYABLE};

/// Something that runs a student's program on a level.
pub trait Runner {
    /// Why the program could not be run at all. It ends the test.
    type Error;

    /// Gives how it ended and what it printed. The level is always one that [`Level::exercise_file`] can write.
    fn run(&mut self, level: &Level) -> Result<(End, Vec<u8>), Self::Error>;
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

// A run that is out of time costs the whole time limit, so only a few are waited for.
const MAX_TIMEOUTS_IN_THE_SET: usize = 3;
const MAX_TIMEOUTS_IN_SHRINKING: usize = 10;
pub(super) const MAX_RUNS_IN_SHRINKING: usize = 1000;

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

impl Results {
    /// How many cases were not run, because the program kept running out of time.
    pub fn skipped(&self) -> usize {
        self.total - self.passed - self.failures.len()
    }

    /// A misreading of the rules that explains a failure, with that failure and its case's name.
    /// Many misreadings agree on a short script, so this goes by the longest that failed.
    pub fn misreading(&self) -> Option<(&str, &Fault, Explanation)> {
        let (name, fault) = (self.failures.iter()).max_by_key(|(_, fault)| fault.play.len())?;
        let why = Diagnosis::new(&fault.play, &fault.comparison).finish()?;
        Some((name, fault, why))
    }
}

fn fault_on<R: Runner>(runner: &mut R, level: &Level) -> Result<Option<Fault>, R::Error> {
    let (end, output) = runner.run(level)?;
    Ok(Fault::in_run(level, &end, &output))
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
