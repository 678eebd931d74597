//! A set of cells, such as a level's targets.

use crate::{Board, Cell, Piece};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(u64);

impl Cells {
    pub const NONE: Self = Self(0);

    /// The cells of `board` that hold `piece`.
    pub fn holding(board: &Board, piece: Piece) -> Self {
        board.find(piece).collect()
    }

    /// Bit `n` stands for the cell whose [index](Cell::index) is `n`.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0 |= 1 << cell.index();
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0 &= !(1 << cell.index());
    }

    /// Row by row.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let cell = Cell::from_index(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(cell)
        })
    }

    /// Whether a board with these targets is solved: there are some, and each holds a block.
    pub fn are_filled(self, board: &Board) -> bool {
        !self.is_empty() && self.iter().all(|cell| board[cell] == Piece::Block)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self((cells.into_iter()).fold(0, |bits, cell| bits | 1 << cell.index()))
    }
}
