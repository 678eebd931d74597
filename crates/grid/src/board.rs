//! The 8×8 board and what stands on it.

use std::fmt;
use std::ops::{Index, IndexMut};

/// The number of rows, and of columns.
pub const SIZE: usize = 8;

/// One square of the board. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// `None` off the board.
    pub fn new(row: usize, column: usize) -> Option<Self> {
        (row < SIZE && column < SIZE).then(|| Self((row * SIZE + column) as u8))
    }

    /// The cell at this place in [`Cell::all`].
    pub fn from_index(index: usize) -> Option<Self> {
        (index < SIZE * SIZE).then_some(Self(index as u8))
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..(SIZE * SIZE) as u8).map(Self)
    }

    /// The cell's place in [`Cell::all`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn row(self) -> usize {
        self.index() / SIZE
    }

    pub fn column(self) -> usize {
        self.index() % SIZE
    }

    /// `None` at the edge.
    #[inline]
    pub fn neighbour(self, direction: Direction) -> Option<Self> {
        let (rows, columns) = direction.offset();
        Self::new(
            self.row().checked_add_signed(rows)?,
            self.column().checked_add_signed(columns)?,
        )
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row(), self.column())
    }
}

/// In the order of the Blocks codes, 1 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The change in row and in column.
    #[inline]
    pub fn offset(self) -> (isize, isize) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn word(self) -> &'static str {
        ["left", "up", "right", "down"][self as usize]
    }

    pub fn arrow(self) -> char {
        ['←', '↑', '→', '↓'][self as usize]
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Piece {
    #[default]
    Empty,
    Block,
    Man,
    Simba,
    Home,
    Hyena,
    Friend,
}

impl Piece {
    pub fn name(self) -> &'static str {
        ["empty", "block", "man", "Simba", "home", "hyena", "friend"][self as usize]
    }

    /// How a picture of the board draws it.
    #[inline]
    pub fn symbol(self) -> char {
        ['.', 'O', '@', '*', 'H', '#', 'F'][self as usize]
    }

    /// Whether a board holds exactly one.
    pub fn is_unique(self) -> bool {
        matches!(self, Self::Man | Self::Simba | Self::Home)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board([Piece; SIZE * SIZE]);

impl Board {
    pub const EMPTY: Self = Self([Piece::Empty; SIZE * SIZE]);

    /// The cells that hold `piece`, row by row.
    pub fn find(&self, piece: Piece) -> impl Iterator<Item = Cell> + '_ {
        Cell::all().filter(move |&cell| self[cell] == piece)
    }

    /// The cells that are not empty.
    #[inline]
    pub fn occupied(&self) -> crate::Cells {
        let (bytes, mut bits) = (self.0.map(|piece| u8::from(piece != Piece::Empty)), 0);
        for (row, &bytes) in bytes.as_chunks::<SIZE>().0.iter().enumerate() {
            // The product has the lowest bit of each byte in its top byte.
            let gathered = u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            bits |= gathered << (row * SIZE);
        }
        crate::Cells::from_bits(bits)
    }

    /// Puts a piece down. One that [is unique](Piece::is_unique) leaves its old cell.
    pub fn place(&mut self, cell: Cell, piece: Piece) {
        if piece.is_unique() {
            self.0
                .iter_mut()
                .filter(|old| **old == piece)
                .for_each(|old| *old = Piece::Empty);
        }
        self[cell] = piece;
    }

    /// The picture of each row, such as `......O.`.
    pub fn rows(&self) -> impl Iterator<Item = String> + '_ {
        self.0
            .chunks(SIZE)
            .map(|row| row.iter().map(|piece| piece.symbol()).collect())
    }
}

impl Index<Cell> for Board {
    type Output = Piece;

    #[inline]
    fn index(&self, cell: Cell) -> &Piece {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Board {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Piece {
        &mut self.0[cell.index()]
    }
}

/// The picture: eight lines, each with its newline.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
