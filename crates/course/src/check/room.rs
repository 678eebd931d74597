//! The memory that a submission leaves free, in which test lists are laid.

use std::ops::Range;

use gridstep_grid::{Cell, SIZE};
use gridstep_lc3::Program;
use gridstep_lc3::isa::USER_MEMORY;

use super::{Case, Dice};
use crate::list::{self, NODE_WORDS};

pub(super) struct Room {
    /// Where a node may start, in order.
    slots: Vec<u16>,
}

/// A gap between nodes catches code that steps to the next one instead of following the pointer.
const STRIDE: usize = NODE_WORDS as usize + 1;
/// A stack that has reached one address may go this much further next time.
const MARGIN: u16 = 64;
const MOST_NODES: usize = SIZE * SIZE;

impl Room {
    /// `None` if a full board's list would not fit.
    pub fn new(program: &Program, head: u16) -> Option<Room> {
        let mut is_taken = vec![false; 1 << 16];
        is_taken[usize::from(head)] = true;
        for block in program.blocks() {
            is_taken[block.addresses()].fill(true);
        }
        let starts = (USER_MEMORY.start..USER_MEMORY.end - NODE_WORDS).step_by(STRIDE);
        let is_free = |&start: &u16| !is_taken[start.into()..][..NODE_WORDS.into()].contains(&true);
        let slots: Vec<u16> = starts.filter(is_free).collect();
        (slots.len() >= MOST_NODES).then_some(Room { slots })
    }

    /// Keeps later lists away from an address that the submission writes.
    pub fn avoid(&mut self, address: u16) {
        let near = self.between(address.saturating_sub(MARGIN)..address.saturating_add(MARGIN));
        // Code that leaves less room than this writes at random, and nowhere is safe from it.
        if self.slots.len() - near.len() >= MOST_NODES {
            self.slots.drain(near);
        }
    }

    /// Whether a case's list lies where this room could have laid it.
    pub fn holds(&self, case: &Case) -> bool {
        (case.list.iter()).all(|(node, _)| self.slots.binary_search(node).is_ok())
    }

    /// Gives a case its list, in any order. One that is to be loaded is scattered through memory;
    /// the others lie together, which is quicker to put back.
    pub fn lay(&self, case: &mut Case, dice: &mut Dice) {
        let mut cells: Vec<Cell> = (list::pieces(&case.position.board).iter())
            .map(|&(cell, _)| cell)
            .collect();
        dice.shuffle(&mut cells);
        case.list.clear();
        let mut index = dice.below(self.slots.len());
        for cell in cells {
            if !case.is_loaded {
                index = dice.below(self.slots.len());
                while case
                    .list
                    .iter()
                    .any(|&(taken, _)| taken == self.slots[index])
                {
                    index = (index + 1) % self.slots.len();
                }
            }
            case.list.push((self.slots[index], cell));
            index = (index + 1) % self.slots.len();
        }
    }

    fn between(&self, addresses: Range<u16>) -> Range<usize> {
        let index = |address| self.slots.partition_point(|&slot| slot < address);
        index(addresses.start)..index(addresses.end)
    }
}
