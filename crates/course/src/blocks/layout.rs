//! Where a board's squares lie among an array's bytes, and how to find that out.

use gridstep_grid::{Board, Cell, Cells, Piece, SIZE};

/// A byte is `None` until it is set.
pub type Bytes = [Option<u8>];

/// The sizes of C's scalars, the likeliest first.
const CELL_SIZES: [usize; 4] = [4, 1, 2, 8];
/// A square may be one field of a struct of up to this many scalars.
const WIDEST_SQUARE: usize = 4;
/// The most squares in a row, padding included.
const LONGEST_ROW: usize = 64;

#[derive(Clone, Copy, Debug)]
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
    /// Finds the blocks and empty squares of `board`, but for the `ignored` squares. The board has a
    /// block in its top left corner, with empty squares beside and below it.
    pub fn find(bytes: &Bytes, board: &Board, ignored: Cells) -> Option<Layout> {
        let starts = CELL_SIZES.into_iter().flat_map(|size| {
            let origins = 0..(bytes.len() / size + 1).saturating_sub(SIZE * SIZE);
            origins.map(move |origin| (size, origin))
        });
        let fits = |layout: &Layout| {
            let mut cells = Cell::all().filter(|&cell| !ignored.contains(cell));
            cells.all(|cell| {
                let is_block = board[cell] == Piece::Block;
                layout.value(bytes, cell)
                    == Some(if is_block { layout.block } else { layout.empty })
            })
        };
        for (cell_size, origin) in starts {
            let Some(block) = scalar(bytes, cell_size, origin) else {
                continue;
            };
            for near in 1..=WIDEST_SQUARE {
                let next = scalar(bytes, cell_size, origin + near);
                let Some(empty) = next.filter(|&empty| empty != block) else {
                    continue;
                };
                // The program may index by row and then column, or the other way round.
                let strides =
                    (SIZE * near..=LONGEST_ROW * near).flat_map(|far| [(far, near), (near, far)]);
                let mut layouts = strides.map(|(row_stride, column_stride)| Layout {
                    cell_size,
                    origin,
                    row_stride,
                    column_stride,
                    empty,
                    block,
                });
                if let Some(layout) = layouts.find(fits) {
                    return Some(layout);
                }
            }
        }
        None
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
