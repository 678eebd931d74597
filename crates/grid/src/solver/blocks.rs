//! Blocks as the search sees it: the pieces are the blocks, and to meet one is to push it.

use super::bits::{around, bit, shift};
use super::{Game, State, rings};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::{Cell, Cells};

pub struct Blocks {
    targets: u64,
}

impl Blocks {
    pub fn new(targets: Cells) -> Self {
        Self {
            targets: targets.bits(),
        }
    }
}

impl Game for Blocks {
    fn is_won(&self, state: State) -> bool {
        self.targets & !state.pieces == 0
    }

    fn meet(&self, state: State, cell: Cell, direction: Direction) -> Option<State> {
        let beyond = shift(bit(cell), direction) & !state.pieces;
        (beyond != 0).then_some(State {
            pieces: state.pieces ^ bit(cell) ^ beyond,
            player: cell,
        })
    }

    fn fewest_moves_left(&self, state: State) -> Option<u32> {
        if self.is_won(state) {
            return Some(0);
        }
        let floor = !stuck(state.pieces);
        let (blocks, targets) = (state.pieces & floor, self.targets & floor);
        // One bound lets blocks share a target and the other lets targets share a block.
        let together = fewest_pushes(blocks, targets, floor)?;
        let mut apart = 0;
        for target in Cells::from_bits(targets & !blocks).iter() {
            apart += fewest_pushes(blocks, bit(target), floor)?;
        }
        let walk = rings(state).position(|ring| around(ring) & blocks != 0)?;
        Some(walk as u32 + together.max(apart))
    }
}

/// The blocks that can never move again. To move, one needs room on two opposite sides.
fn stuck(blocks: u64) -> u64 {
    let mut stuck = blocks;
    loop {
        let floor = !stuck;
        let across = shift(floor, Left) & shift(floor, Right);
        let along = shift(floor, Up) & shift(floor, Down);
        if stuck & (across | along) == 0 {
            return stuck;
        }
        stuck &= !(across | along);
    }
}

/// The pushes that bring as many blocks as there are targets each to its nearest, if nothing else
/// stood on the `floor`. `None` if too few blocks can reach one.
fn fewest_pushes(blocks: u64, targets: u64, floor: u64) -> Option<u32> {
    let mut in_reach = targets;
    let mut pushes = 0;
    loop {
        let lacking = (targets.count_ones()).saturating_sub((in_reach & blocks).count_ones());
        if lacking == 0 {
            return Some(pushes);
        }
        pushes += lacking;
        // Going back one push needs two floor cells in a line: one for the block, and one for the man.
        let back = |way: Direction| shift(in_reach, way.opposite()) & shift(floor, way);
        let wider = in_reach | floor & (back(Left) | back(Up) | back(Right) | back(Down));
        if wider == in_reach {
            return None;
        }
        in_reach = wider;
    }
}
