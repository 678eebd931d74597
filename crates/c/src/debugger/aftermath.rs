//! What can be said of a run that is over: the memory that it kept, or the loop that it was in.

use std::collections::BTreeMap;

use gridstep_language::Place;
use gridstep_text::{counted, grouped, listed};

use super::Debugger;
use crate::machine::{Kind, Lookout, Pause};

/// A loop that is still going after this many more steps is taken to be the endless one.
const TRIAL_STEPS: u64 = 20_000;

/// No more lines than this are named in a sentence.
const LINES_NAMED: usize = 5;

/// The memory that one line allocated, and that was never freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leak {
    pub place: Place,
    pub blocks: usize,
    pub bytes: usize,
}

impl Debugger {
    /// In the order of their lines. There are none until the program has exited.
    pub fn leaks(&self) -> Vec<Leak> {
        let (state, mut leaks) = (&self.machine.state, BTreeMap::new());
        if self.exit_code().is_none() {
            return Vec::new();
        }
        for object in state.memory.objects() {
            if let Kind::Heap(pc) = object.kind
                && let Some(place) = state.program.place(pc)
            {
                let leak = leaks.entry(place).or_insert(Leak {
                    place,
                    blocks: 0,
                    bytes: 0,
                });
                leak.blocks += 1;
                leak.bytes += object.bytes.len();
            }
        }
        leaks.into_values().collect()
    }

    /// "some memory was never freed: 8 bytes from line 4", if any was not.
    pub fn leaks_in_words(&self) -> Option<String> {
        let leaks = self.leaks();
        let named = leaks.iter().take(LINES_NAMED).map(|leak| {
            let blocks = match leak.blocks {
                1 => String::new(),
                count => format!(" in {} blocks", grouped(count as u64)),
            };
            let line = self.program().line_in_words(leak.place);
            format!("{}{blocks} from {line}", counted(leak.bytes, "byte"))
        });
        let others = leaks.len().saturating_sub(LINES_NAMED);
        let rest = (others > 0).then(|| format!("more from {}", counted(others, "other line")));
        (!leaks.is_empty())
            .then(|| format!("some memory was never freed: {}", listed(named.chain(rest))))
    }

    /// The condition of the loop that keeps the program from ending, or else where the program is.
    /// It runs on for a little, and takes the innermost of the loops under way that is never left.
    pub fn into_endless_loop(mut self) -> Option<Place> {
        let (here, program) = (self.place(), self.program().clone());
        let state = &self.machine.state;
        let calls = state.visible_calls().take(super::inspect::FRAME_LIMIT);
        let loops = calls.flat_map(|depth| {
            let around = program.loops_around(state.pc_at(depth));
            around.map(move |it| (depth, it))
        });
        let mut loops = Vec::from_iter(loops).into_iter().peekable();
        let mut budget = TRIAL_STEPS;
        while budget > 0 && loops.peek().is_some() {
            let next = self.machine.state.steps + 1;
            if matches!(
                self.machine.run(next, &mut budget, &mut Lookout::default()),
                Pause::Input | Pause::End
            ) {
                return here;
            }
            let state = &self.machine.state;
            let is_in = |depth, code: &std::ops::Range<_>| {
                depth < state.stack.calls.len() && code.contains(&state.pc_at(depth))
            };
            while loops
                .next_if(|(depth, it)| !is_in(*depth, &it.code))
                .is_some()
            {}
        }
        loops
            .next()
            .and_then(|(_, it)| program.place(it.test))
            .or(here)
    }
}
