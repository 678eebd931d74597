//! Boards and cells for serde. Reading checks every value, and no number is too large for
//! JavaScript to carry.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Cell, Cells, Direction, Piece, Rules, SIZE, Trail};

/// A row and a column.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row(), self.column()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cell, D::Error> {
        let (row, column) = Deserialize::deserialize(deserializer)?;
        Cell::new(row, column).ok_or_else(|| Error::custom("a cell is off the board"))
    }
}

/// A list of cells.
impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.iter()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cells, D::Error> {
        Vec::<Cell>::deserialize(deserializer).map(Cells::from_iter)
    }
}

/// The 64 symbols, row by row.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        String::from_iter(self.rows()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        let symbols = String::deserialize(deserializer)?;
        if symbols.chars().count() != SIZE * SIZE {
            return Err(Error::custom("a board does not have 64 squares"));
        }
        let mut board = Board::EMPTY;
        for (cell, symbol) in Cell::all().zip(symbols.chars()) {
            let pieces = Rules::ALL.iter().flat_map(|rules| rules.pieces);
            let piece = (pieces.chain(&[Piece::Empty])).find(|piece| piece.symbol() == symbol);
            board[cell] = *piece.ok_or_else(|| Error::custom("a board has an unknown symbol"))?;
        }
        Ok(board)
    }
}

/// Every inner wall is on one of these sides of some cell.
const SIDES: [Direction; 2] = [Direction::Right, Direction::Down];

/// The cells that are open on the right, and then those that are open below.
impl Serialize for Trail {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let open = |side| Cells::from_iter(Cell::all().filter(|&cell| self.is_open(cell, side)));
        SIDES.map(open).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Trail {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Trail, D::Error> {
        let mut trail = Trail::default();
        for (side, cells) in SIDES
            .into_iter()
            .zip(<[Cells; 2]>::deserialize(deserializer)?)
        {
            cells.iter().for_each(|cell| trail.open(cell, side));
        }
        Ok(trail)
    }
}
