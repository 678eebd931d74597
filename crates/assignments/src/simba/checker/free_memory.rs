//! The memory that a submission leaves free, in which test lists are laid.

use std::ops::Range;

use gridstep_grid::SIZE;
use gridstep_lc3::isa::USER_MEMORY;
use gridstep_lc3::{Program, WordKind};

use super::{Random, TestCase};
use crate::simba::list::NODE_WORDS;

pub(super) struct FreeMemory {
    /// Where a node may start, in order.
    slots: Vec<u16>,
    /// For each address, whether it is near the end of a block or near where a data word points.
    is_pointed_at: Vec<bool>,
}

/// How far from a pointer, or from the end of a block, a program's own scratch words may lie.
pub(super) const REACH: u16 = 256;

/// A gap between nodes catches code that steps to the next one instead of following the pointer.
const STRIDE: usize = NODE_WORDS as usize + 1;
/// A stack that has reached one address may go this much further next time.
const MARGIN: u16 = 64;
const MOST_NODES: usize = SIZE * SIZE;

impl FreeMemory {
    /// `None` if a full board's list would not fit.
    pub fn new(program: &Program, head: u16) -> Option<FreeMemory> {
        let mut is_taken = vec![false; 1 << 16];
        is_taken[usize::from(head)] = true;
        let mut is_pointed_at = vec![false; 1 << 16];
        let mut point_at = |at: u16| {
            is_pointed_at[at.saturating_sub(REACH).into()..=at.saturating_add(REACH).into()]
                .fill(true);
        };
        for block in program.blocks() {
            is_taken[block.addresses()].fill(true);
            point_at(block.addresses().end as u16);
            for (&word, &kind) in block.words.iter().zip(&block.kinds) {
                if kind == WordKind::Data {
                    point_at(word);
                }
            }
        }
        let starts = (USER_MEMORY.start..USER_MEMORY.end - NODE_WORDS).step_by(STRIDE);
        let is_free = |&start: &u16| !is_taken[start.into()..][..NODE_WORDS.into()].contains(&true);
        let slots: Vec<u16> = starts.filter(is_free).collect();
        (slots.len() >= MOST_NODES).then_some(FreeMemory {
            slots,
            is_pointed_at,
        })
    }

    pub fn is_pointed_at(&self, address: u16) -> bool {
        self.is_pointed_at[usize::from(address)]
    }

    /// Keeps later lists away from an address that the submission writes.
    pub fn avoid(&mut self, address: u16) {
        let near = self.between(address.saturating_sub(MARGIN)..address.saturating_add(MARGIN));
        // Room for a full list is always kept. Code that would use it up is writing at random.
        if self.slots.len() - near.len() >= MOST_NODES {
            self.slots.drain(near);
        }
    }

    /// Whether all of a case's list is in free memory.
    pub fn holds_list(&self, case: &TestCase) -> bool {
        (case.list.iter()).all(|(node, _)| self.slots.binary_search(node).is_ok())
    }

    /// Gives a case its list, in a random order. A list that the case loads is scattered through
    /// memory. Any other is kept together, so that less memory must be restored after the call.
    pub fn lay_list(&self, case: &mut TestCase, random: &mut Random) {
        let occupied = case.position.board.occupied();
        let mut cells = Vec::with_capacity(occupied.len());
        cells.extend(occupied.iter());
        random.shuffle(&mut cells);
        case.list = Vec::with_capacity(cells.len());
        let room = match case.has_low_list.then(|| self.between(0..0x8000).len()) {
            Some(low @ MOST_NODES..) => low,
            _ => self.slots.len(),
        };
        let mut index = random.below(room);
        for cell in cells {
            if !case.is_loaded {
                index = random.below(room);
                while case
                    .list
                    .iter()
                    .any(|&(taken, _)| taken == self.slots[index])
                {
                    index = (index + 1) % room;
                }
            }
            case.list.push((self.slots[index], cell));
            index = (index + 1) % room;
        }
    }

    fn between(&self, addresses: Range<u16>) -> Range<usize> {
        let index = |address| self.slots.partition_point(|&slot| slot < address);
        index(addresses.start)..index(addresses.end)
    }
}
