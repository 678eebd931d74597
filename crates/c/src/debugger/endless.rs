//! Finds the loop that keeps a program from ending: the innermost of those under way that is never left.

use std::ops::Range;

use gridstep_language::Place;

use super::Debugger;
use super::inspect::FRAME_LIMIT;
use crate::machine::{Lookout, Pause};
use crate::program::Pc;

/// The fewest steps that a loop is given to end in.
const SHORTEST_TRIAL: u64 = 20_000;

/// Runs a program on for as long as it has run already. An inner loop that outlasts that would
/// have used up the limit by itself.
pub struct LoopSearch {
    debugger: Debugger,
    /// Where the program was stopped, and how much work it had done.
    stopped: (Option<Place>, u64),
    /// Those that have not been left, with the innermost last.
    loops: Vec<OpenLoop>,
}

struct OpenLoop {
    /// That of the call which is running it.
    depth: usize,
    code: Range<Pc>,
    test: Pc,
}

impl Debugger {
    /// From now on, a full heap makes room by dropping the oldest blocks of the call that asks.
    /// A loop that allocates for ever then runs on, and a program that needs its blocks crashes.
    /// Calls may also go as deep as on a real machine.
    pub fn stretch_limits(&mut self) {
        self.machine.state.stack.is_stretched = true;
        self.machine.state.droppable = Some(Default::default());
    }
}

impl LoopSearch {
    pub fn new(debugger: Debugger) -> LoopSearch {
        let state = &debugger.machine.state;
        let loops = state.visible_calls().take(FRAME_LIMIT).flat_map(|depth| {
            let around = state.program.loops_around(state.pc_at(depth));
            around.map(move |it| OpenLoop {
                depth,
                code: it.code.clone(),
                test: it.test,
            })
        });
        let mut loops = Vec::from_iter(loops);
        loops.reverse();
        LoopSearch {
            stopped: (debugger.place(), debugger.work()),
            loops,
            debugger,
        }
    }

    /// Takes up to `budget` steps, and says whether the search is over.
    pub fn advance(&mut self, mut budget: u64) -> bool {
        while budget > 0 && !self.is_over() {
            let machine = &mut self.debugger.machine;
            let pause = machine.run(
                machine.state.steps + 1,
                &mut budget,
                &mut Lookout::default(),
            );
            let state = &machine.state;
            let is_left = |it: &mut OpenLoop| {
                matches!(pause, Pause::Input | Pause::End)
                    || it.depth >= state.stack.calls.len()
                    || !it.code.contains(&state.pc_at(it.depth))
            };
            while self.loops.pop_if(is_left).is_some() {}
        }
        self.is_over()
    }

    /// The conditions of the loops that were never left, from the innermost out, and then the line
    /// at which the program was stopped.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let tests = self.loops.iter().rev().map(|it| it.test);
        (tests.filter_map(|test| self.debugger.program().place(test))).chain(self.stopped.0)
    }

    fn is_over(&self) -> bool {
        let trial = match self.loops.len() {
            0 => 0,
            // There is no other loop to blame, so a long trial would change little.
            1 => SHORTEST_TRIAL,
            _ => SHORTEST_TRIAL.max(self.stopped.1),
        };
        self.debugger.work() - self.stopped.1 >= trial
    }
}
