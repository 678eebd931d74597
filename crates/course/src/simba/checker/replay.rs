//! Keeps a case so that it can be run again, and sets it up in a debugger.

use gridstep_lc3::Stop;
use gridstep_marking::{Case, Exhibit, QuotedLine};
use gridstep_text::sentence;
use serde::{Deserialize, Serialize};

use super::harness::Harness;
use super::kinds::KindSet;
use super::{Options, Random, TestCase, harness_for};
use crate::{Code, Feed, Loaded, Referee};

/// One call, or one game, that the checker has run.
#[derive(Clone, PartialEq)]
pub struct Replay {
    /// A [`Scenario`].
    pub(super) case: Case,
    pub(super) options: Options,
    // What the run showed is kept here, because a `Failure` can have no further field.
    pub(super) line: Option<QuotedLine>,
    pub(super) exhibits: Vec<Exhibit>,
    /// The kinds of case that fail by the routine's own fault.
    pub(super) failing_kinds: KindSet,
}

/// What is inside the [`Case`] of a report.
#[derive(Serialize, Deserialize)]
pub(super) struct Scenario {
    /// The routine to call, or `None` for a game.
    pub label: Option<String>,
    /// The calls that are made first, in the same machine.
    pub earlier: Vec<TestCase>,
    pub case: TestCase,
}

/// The instructions that a call may take when no contract gives it a limit.
pub(super) const CALL_LIMIT: u64 = 500_000;

/// A debugger paused at the routine's first instruction, whose run stops with [`Stop::Returned`];
/// for a game, at the start, with the keys queued and a referee.
///
/// Its history begins there. `Debugger::reset` would lose the case, so to start over, call this
/// again. The code may have been edited since the case was made. An error is a sentence.
pub fn debug(code: &Code, case: &Case, options: &Options) -> Result<Loaded, String> {
    let (mut harness, scenario) = Scenario::open(code, case, options)?;
    let mut feed = Feed::Unrelated;
    if let Some(label) = &scenario.label {
        let address = harness.entry(label)?;
        harness.forget_calls();
        for earlier in &scenario.earlier {
            harness.enter(address, earlier);
            if harness.debugger.run(CALL_LIMIT) != Stop::Returned {
                harness.forget_calls();
                break;
            }
        }
        harness.enter(address, &scenario.case);
    } else {
        harness.start_game(&scenario.case);
        harness.debugger.type_keys(&scenario.case.keys);
        feed = Feed::Fed(Referee::at(harness.layout, scenario.case.position).into());
    }
    // Restoring a state clears the history, so that Back cannot undo the set-up.
    let start = harness.debugger.save();
    harness.debugger.restore(&start);
    Ok(Loaded {
        debugger: harness.debugger,
        layout: Some(harness.layout),
        feed,
    })
}

impl Replay {
    /// See [`simba::debug`](crate::simba::debug).
    pub fn debug(&self, code: &Code) -> Result<Loaded, String> {
        debug(code, &self.case, &self.options)
    }
}

impl Scenario {
    /// Reads a case, and loads the code as it is now. An error is a sentence.
    pub fn open(
        code: &Code,
        case: &Case,
        options: &Options,
    ) -> Result<(Harness, Scenario), String> {
        let mut scenario = (case.read::<Scenario>().filter(Scenario::is_within_limits))
            .ok_or("This case cannot be read. Check the program again.")?;
        let harness = harness_for(code, options).map_err(|reason| sentence(&reason))?;
        harness.accepts(&scenario.case.position.board)?;
        for case in scenario.earlier.iter_mut().chain([&mut scenario.case]) {
            // An edit may have put code where a node was.
            if !harness.free_memory.holds_list(case) {
                (harness.free_memory).lay_list(case, &mut Random::new(options.seed));
            }
        }
        Ok((harness, scenario))
    }

    /// A case may come from a saved file, so one far larger than the checker makes is refused.
    fn is_within_limits(&self) -> bool {
        const MOST: usize = 64;
        let is_small = |case: &TestCase| {
            let counters = case.position.counters;
            case.keys.len().max(case.list.len()) <= MOST
                && counters
                    .iter()
                    .all(|&count| count as usize <= gridstep_grid::MAX_MOVES)
        };
        self.earlier.len() <= MOST && self.earlier.iter().chain([&self.case]).all(is_small)
    }
}
