//! Finding the blocks of the heap that no pointer leads to.
//!
//! Any eight bytes that spell an address count as a pointer, so a block in use is never called lost.

use crate::debugger::cell::Position;
use crate::machine::{Kind, State};
use crate::program::{WINDOW, pointer};

/// The addresses of the blocks that have not been freed.
#[derive(Default)]
pub struct Heap {
    pub held: Vec<u64>,
    pub lost: Vec<u64>,
}

impl Heap {
    pub fn new(state: &State) -> Heap {
        let (mut blocks, mut waiting) = (Vec::new(), Vec::new());
        for object in state.memory.objects() {
            match object.kind {
                Kind::Heap(_) => blocks.push(object.address()),
                _ => waiting.push(object.address()),
            }
        }
        let Some(last) = blocks
            .iter()
            .chain(&waiting)
            .map(|&it| pointer::slot(it))
            .max()
            .filter(|_| !blocks.is_empty())
        else {
            return Heap::default();
        };
        let mut is_reached = vec![false; last + 1];
        waiting.extend(in_registers(state));
        while let Some(address) = waiting.pop() {
            if let Some(object) = state.memory.live(address)
                && !std::mem::replace(&mut is_reached[pointer::slot(address)], true)
            {
                let words = object
                    .bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&it| u64::from_le_bytes(it));
                let words = words
                    .enumerate()
                    .filter(|&(index, word)| is_address(word) && object.is_set(8 * index));
                waiting.extend(words.map(|(_, word)| word));
            }
        }
        let (held, lost) = blocks
            .iter()
            .partition(|&&block| is_reached[pointer::slot(block)]);
        Heap { held, lost }
    }
}

/// Two small `int`s side by side name an object too, but at an offset far outside any.
pub fn is_address(word: u64) -> bool {
    pointer::offset(word).abs() < 1 << 27
}

/// The values of the variables in registers, and those that unfinished statements still hold.
fn in_registers(state: &State) -> impl Iterator<Item = u64> {
    let (registers, depth) = (&state.stack.registers, state.stack.calls.len() - 1);
    let is_mid_statement = !state.is_between_steps() && state.end.is_none();
    let held = state.stack.top().base as usize + if is_mid_statement { WINDOW } else { 0 };
    let variables = state.variables_at(depth).filter_map(move |variable| {
        match state.cell_of(variable, depth)?.at {
            Position::Register(index) => Some(index),
            _ => None,
        }
    });
    let words = (0..held).chain(variables).map(|index| registers[index]);
    words.map(|word| word.bits).filter(|&bits| is_address(bits))
}
