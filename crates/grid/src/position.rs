//! The state of a game between two moves.

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Direction, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    pub board: Board,
    /// Where the man or Simba stands.
    pub player: Cell,
    pub trail: Trail,
    /// Running counts, whose meaning is the rule set's: see [`crate::rules::RuleSet::counts`].
    pub counters: [u32; 4],
    pub ending: Option<Ending>,
}

impl Position {
    /// Moves the piece on `from` to `to`, over whatever stood there.
    pub(crate) fn shift(&mut self, from: Cell, to: Cell) {
        self.board[to] = std::mem::replace(&mut self.board[from], Piece::Empty);
        if from == self.player {
            self.player = to;
        }
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Home,
    Dead,
    Quit,
}

/// The walls that have been crossed, and so stand open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Trail(u128);

impl Trail {
    /// Opens the wall on one side of a cell. The outer walls never open.
    #[inline]
    pub fn open(&mut self, cell: Cell, side: Direction) {
        self.0 |= Self::bit(cell, side);
    }

    pub fn is_open(self, cell: Cell, side: Direction) -> bool {
        self.0 & Self::bit(cell, side) != 0
    }

    /// Each open wall, as the one below a cell or on its right.
    #[inline]
    pub(crate) fn open_walls(self) -> impl Iterator<Item = (Cell, Direction)> {
        // WebAssembly is slow with all 128 bits at once.
        let (mut rest, mut upper, mut offset) = (self.0 as u64, (self.0 >> 64) as u64, 0);
        std::iter::from_fn(move || {
            if rest == 0 {
                (rest, offset) = (std::mem::take(&mut upper), 64);
            }
            let bit = offset + rest.trailing_zeros() as usize;
            let cell = Cell::from_index(bit / 2)?;
            rest &= rest - 1;
            Some((cell, [Direction::Down, Direction::Right][bit % 2]))
        })
    }

    /// Each cell has two bits: one for the wall below it, and one for the wall on its right.
    #[inline]
    fn bit(cell: Cell, side: Direction) -> u128 {
        cell.neighbour(side).map_or(0, |other| {
            1 << (2 * cell.min(other).index() + usize::from(cell.row() == other.row()))
        })
    }
}
