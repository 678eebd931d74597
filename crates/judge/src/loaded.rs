//! A program that is ready to be run by hand, with whatever its assignment adds to the run.

use gridstep_grid::Picture;
use gridstep_language::{Debugger, Place, Stop, Stops};
use gridstep_text::listed;

pub struct Loaded {
    pub debugger: Box<dyn Debugger>,
    /// There is one where the program keeps a board.
    pub follower: Option<Box<dyn Follower>>,
    /// Why the program is not given the level, though it could use one, as a sentence.
    pub level_refusal: Option<String>,
    /// For a case of a check: what the case is, and whether the program passes it now.
    pub verdict: Option<String>,
    /// The stubs whose work Gridstep does, since they belong to an earlier assignment.
    pub stood_in: Vec<&'static str>,
    /// The other routines that are only stubs, in the order of a report. A run stops the first time that it reaches each.
    pub unwritten: Vec<(&'static str, Place)>,
    /// Those of them at which it has stopped.
    reached: Vec<Place>,
}

/// Finds the board in a running program's memory. It is given the debugger that it was loaded with.
pub trait Follower {
    /// As [`Debugger::run`], for a follower that must look at the program between its steps.
    fn run(&mut self, debugger: &mut dyn Debugger, budget: u64) -> Stop {
        debugger.run(budget)
    }

    fn board(&self, debugger: &dyn Debugger) -> Option<LiveBoard>;

    /// Whether a program that has ended printed the level's report, where there is one to print.
    fn has_right_report(&self, _debugger: &dyn Debugger) -> Option<bool> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveBoard {
    pub picture: Picture,
    /// Where the picture comes from, and what else the program keeps about it.
    pub caption: String,
    /// How far the program has got through the level's moves, where that is known.
    pub moves_played: Option<usize>,
    pub misplay: Option<Misplay>,
}

/// The first moment at which the program's board and the rules disagreed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misplay {
    pub text: String,
    pub step: u64,
    /// Whether the instruction at that step wrote the wrong value.
    pub is_write: bool,
}

impl Loaded {
    pub fn new(debugger: impl Debugger) -> Loaded {
        Loaded {
            debugger: Box::new(debugger),
            follower: None,
            level_refusal: None,
            verdict: None,
            stood_in: Vec::new(),
            unwritten: Vec::new(),
            reached: Vec::new(),
        }
    }

    pub fn run(&mut self, budget: u64) -> Stop {
        let stop = match &mut self.follower {
            Some(follower) => follower.run(&mut *self.debugger, budget),
            None => self.debugger.run(budget),
        };
        match stop {
            // A stub sets no result, and the line that then uses the result is not to blame.
            Stop::Warning(found) if found.code == "unset-value" && !self.reached.is_empty() => {
                return Stop::Budget;
            }
            Stop::Breakpoint => {
                let stub = self.stub_here().map(|(_, place)| place);
                self.reached.extend(stub);
            }
            _ => {}
        }
        stop
    }

    pub fn set_stops(&mut self, mut stops: Stops) {
        let unreached = (self.unwritten.iter()).filter(|(_, place)| !self.reached.contains(place));
        (stops.breakpoints).extend(unreached.map(|&(_, place)| (place, String::new())));
        self.debugger.set_stops(&stops);
    }

    /// The unwritten routine that the program is about to run.
    pub fn stub_here(&self) -> Option<(&'static str, Place)> {
        let here = self.debugger.site().place?;
        (self.unwritten.iter().copied()).find(|&(_, place)| place == here)
    }

    pub fn board(&self) -> Option<LiveBoard> {
        self.follower.as_ref()?.board(&*self.debugger)
    }

    pub fn has_right_report(&self) -> Option<bool> {
        self.follower.as_ref()?.has_right_report(&*self.debugger)
    }
}

/// The sentence that goes with any run in which Gridstep does the work of these routines.
pub fn stand_ins_in_words(routines: &[&str]) -> Option<String> {
    let names = listed(routines.iter().map(|name| format!("`{name}`")));
    (!routines.is_empty()).then(|| format!("Gridstep stands in for your {names}."))
}
