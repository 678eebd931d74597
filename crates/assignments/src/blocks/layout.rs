//! Where a board's squares lie among an array's bytes, and how to find that out.

use gridstep_grid::{Board, Cell, Piece, SIZE};

/// A byte is `None` until it is set.
pub type Bytes = [Option<u8>];

/// The sizes of C's scalars, the likeliest first.
const CELL_SIZES: [usize; 4] = [4, 1, 2, 8];
/// A square may be one field of a struct of up to this many bytes.
const WIDEST_SQUARE: usize = 32;
/// The most squares in a row, padding included.
const LONGEST_ROW: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    cell_size: usize,
    /// The place of row 0, column 0. It and the strides count cells.
    origin: usize,
    row_stride: usize,
    column_stride: usize,
    /// The program's symbols.
    pub empty: u64,
    pub block: u64,
}

impl Layout {
    /// Finds the blocks and empty squares of `board`, looking only at these squares. The board has a
    /// block in its top left corner, with empty squares beside and below it.
    pub fn find(bytes: &Bytes, board: &Board, squares: &[Cell]) -> Option<Layout> {
        let starts = CELL_SIZES.into_iter().flat_map(|size| {
            let origins = 0..(bytes.len() / size + 1).saturating_sub(SIZE * SIZE);
            origins.map(move |origin| (size, origin))
        });
        // The program may index by row and then column, or the other way round.
        let first_lines = [Cell::row, Cell::column]
            .map(|index| Vec::from_iter(squares.iter().copied().filter(|&cell| index(cell) == 0)));
        for (cell_size, origin) in starts {
            let Some(block) = scalar(bytes, cell_size, origin) else {
                continue;
            };
            // Most of a large array is still zeros, which are passed over quickly.
            if bytes[origin * cell_size..].starts_with(&[Some(0); 2 * WIDEST_SQUARE]) {
                continue;
            }
            for near in 1..=WIDEST_SQUARE / cell_size {
                let next = scalar(bytes, cell_size, origin + near);
                let Some(empty) = next.filter(|&empty| empty != block) else {
                    continue;
                };
                for (is_by_column, first_line) in [false, true].into_iter().zip(&first_lines) {
                    let layout = |far| Layout {
                        cell_size,
                        origin,
                        row_stride: if is_by_column { near } else { far },
                        column_stride: if is_by_column { far } else { near },
                        empty,
                        block,
                    };
                    // The first line lies in the same place however long the lines are.
                    if !layout(0).fits(bytes, board, first_line) {
                        continue;
                    }
                    let mut layouts = (SIZE * near..=LONGEST_ROW * near).map(layout);
                    let fits = |one: &Layout| one.fits(bytes, board, squares);
                    if let Some(layout) = layouts.find(fits) {
                        return Some(layout);
                    }
                }
            }
        }
        None
    }

    /// Whether these squares hold the blocks and the empty squares of `board`.
    pub fn fits(&self, bytes: &Bytes, board: &Board, squares: &[Cell]) -> bool {
        squares.iter().all(|&cell| {
            let is_block = board[cell] == Piece::Block;
            self.value(bytes, cell) == Some(if is_block { self.block } else { self.empty })
        })
    }

    /// What a square holds, unless it is unset.
    pub fn value(&self, bytes: &Bytes, cell: Cell) -> Option<u64> {
        let index = self.origin + cell.row() * self.row_stride + cell.column() * self.column_stride;
        scalar(bytes, self.cell_size, index)
    }

    /// A value that is no piece, as the program would write it.
    pub fn show(&self, value: u64) -> String {
        let is_character = |value: u64| (0x20..0x7F).contains(&value);
        let unused_bits = 64 - 8 * self.cell_size;
        match is_character(self.block) && is_character(value) {
            true => char::from(value as u8).into(),
            false => ((value << unused_bits) as i64 >> unused_bits).to_string(),
        }
    }
}

fn scalar(bytes: &Bytes, size: usize, index: usize) -> Option<u64> {
    let bytes = bytes.get(index * size..(index + 1) * size)?;
    (bytes.iter().rev()).try_fold(0, |value, &byte| Some(value << 8 | u64::from(byte?)))
}
