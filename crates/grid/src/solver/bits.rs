//! Sets of cells as bare words, laid out as in [`crate::Cells`], so that all cells move at once.

use crate::{Cell, Direction};

pub fn bit(cell: Cell) -> u64 {
    1 << cell.index()
}

/// Moves every cell one step. Those that leave the board are lost.
pub fn shift(cells: u64, direction: Direction) -> u64 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    match direction {
        Direction::Left => (cells & !FIRST_COLUMN) >> 1,
        Direction::Up => cells >> 8,
        Direction::Right => (cells << 1) & !FIRST_COLUMN,
        Direction::Down => cells << 8,
    }
}

/// The neighbours of the cells.
pub fn around(cells: u64) -> u64 {
    use Direction::{Down, Left, Right, Up};
    shift(cells, Left) | shift(cells, Up) | shift(cells, Right) | shift(cells, Down)
}
