//! What can be said of a run that is over: the memory that it kept, and the room that it was refused.

use std::collections::BTreeMap;

use gridstep_language::Place;
use gridstep_text::{counted, grouped, listed};

use super::Debugger;
use crate::machine::Kind;

/// No more lines than this are named in a sentence.
const LINES_NAMED: usize = 5;
/// A real machine would refuse a larger block too.
const LARGEST_REAL_BLOCK: u64 = 16 << 30;

/// The memory that one line allocated, and that was never freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leak {
    pub place: Place,
    pub blocks: usize,
    pub bytes: usize,
}

impl Debugger {
    /// The line that was last refused memory, if a real machine would have given it.
    pub fn short_of_heap(&self) -> Option<Place> {
        let (place, size) = self.machine.state.refused_block?;
        (size <= LARGEST_REAL_BLOCK).then_some(place)
    }

    /// Whether the program has been refused room for its files, which a real machine would have had.
    pub fn short_of_files(&self) -> bool {
        self.machine.library.ran_short_of_files()
    }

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
}
