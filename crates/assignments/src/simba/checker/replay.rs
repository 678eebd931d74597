//! Keeps a case so that it can be run again, and sets it up in a debugger.

use gridstep_judge::{Build, Case, Loaded, Options, Unchecked};
use gridstep_language::Stop;
use serde::{Deserialize, Serialize};

use super::rig::Rig;
use super::{Random, TestCase, by_hand};
use crate::simba::follower::JungleFollower;
use crate::simba::{Referee, Variant, program_3};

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
/// The code may have been edited since the case was made. An error is a sentence.
pub fn debug(
    variant: &'static Variant,
    build: &Build,
    case: &Case,
    options: Options,
) -> Result<Loaded, String> {
    let (mut rig, scenario) = Scenario::open(variant, build, case, options)?;
    let stood_in = rig.stand_in_around(&scenario);
    let verdict = by_hand::verdict(&mut rig, &scenario, options)?;
    let mut referee = None;
    if let Some(label) = &scenario.label {
        let address = rig.entry(label)?;
        rig.harness.forget_calls();
        for earlier in &scenario.earlier {
            rig.enter(address, earlier);
            if rig.harness.debugger.run(CALL_LIMIT) != Stop::Returned {
                rig.harness.forget_calls();
                break;
            }
        }
        rig.enter(address, &scenario.case);
    } else {
        rig.start_game(&scenario.case);
        rig.harness.debugger.type_keys(&scenario.case.keys);
        referee = Some(Referee::at(rig.layout, scenario.case.position));
    }
    let (layout, mut loaded) = (rig.layout, rig.harness.debug());
    loaded.follower = Some(Box::new(JungleFollower { layout, referee }));
    (loaded.verdict, loaded.stood_in) = (Some(verdict), stood_in);
    Ok(loaded)
}

impl Rig {
    /// Stands in for Program 3 while a person tries one case. A whole check never does, so it cannot pass that way.
    pub fn stand_in_around(&mut self, scenario: &Scenario) -> Vec<&'static str> {
        let tried = scenario.label.as_deref();
        program_3::stand_in_but_for(tried, &mut self.harness.debugger, self.layout)
    }
}

impl Scenario {
    /// Reads a case, and loads the code as it is now. An error is a sentence.
    fn open(
        variant: &'static Variant,
        build: &Build,
        case: &Case,
        options: Options,
    ) -> Result<(Rig, Scenario), String> {
        let mut scenario = (case.read::<Scenario>().filter(Scenario::is_within_limits))
            .ok_or("This case cannot be read. Check the program again.")?;
        let rig = Rig::new(variant, build, options).map_err(Unchecked::sentence)?;
        rig.accepts(&scenario.case.position.board)?;
        for case in scenario.earlier.iter_mut().chain([&mut scenario.case]) {
            // An edit may have put code where a node was.
            if !rig.free_memory.holds_list(case) {
                (rig.free_memory).lay_list(case, &mut Random::new(options.seed));
            }
        }
        Ok((rig, scenario))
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
