//! A jungle as a program keeps it: the words of `GRID`, and the variables after it.

use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

use gridstep_grid::rules::lives::life_count;
use gridstep_grid::rules::simba::{DRAWING_SIZE, Drawing};
use gridstep_grid::{
    Board, Cell, Direction, Ending, Level, Picture, Piece, Position, Rules, Trail,
};
use gridstep_lc3::Machine;
use gridstep_text::quote;

use crate::simba::JungleLayout;

/// A line of `GRID` is its characters and a zero.
pub const LINE_WORDS: usize = DRAWING_SIZE + 1;
pub const GRID_WORDS: usize = DRAWING_SIZE * LINE_WORDS;

/// A copy of those words, whether they are right or wrong. Index it by a [`Spot`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    words: [u16; GRID_WORDS + Variable::ALL.len()],
    has_lives: bool,
}

/// One word of a [`Scene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A place in the drawing, counted from 0. Column 17 is the zero that ends the line.
    Grid {
        line: usize,
        column: usize,
    },
    Variable(Variable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Row,
    Column,
    HomeRow,
    HomeColumn,
    Lives,
}

impl Scene {
    /// What is in a machine's memory now. It reads only 311 words, which is cheap enough for every frame.
    pub fn read(machine: &Machine, layout: &JungleLayout) -> Scene {
        let mut scene = Scene::blank(layout.variant.has_lives());
        machine.peek_into(layout.grid, &mut scene.words[..GRID_WORDS]);
        for spot in layout.variables() {
            scene[spot] = machine.peek(layout.address(spot));
        }
        scene
    }

    /// Whether this is what is in a machine's memory, found without copying that.
    pub(crate) fn is_in(&self, machine: &Machine, layout: &JungleLayout) -> bool {
        machine.holds(layout.grid, self.grid())
            && (layout.variables()).all(|spot| machine.peek(layout.address(spot)) == self[spot])
    }

    /// What a program holds before it loads a jungle.
    pub(crate) fn empty(has_lives: bool) -> Scene {
        static EMPTY: LazyLock<[Scene; 2]> = LazyLock::new(|| {
            let drawing = Drawing::new(&Board::EMPTY, Trail::default());
            [false, true].map(|has_lives| Scene::drawn(&drawing, has_lives))
        });
        EMPTY[usize::from(has_lives)].clone()
    }

    /// What a correct program holds at one of the engine's positions.
    pub fn of(position: &Position, home: Cell, has_lives: bool) -> Scene {
        let mut scene = Scene::empty(has_lives);
        Drawing::marks_of(position, &mut |line, column, mark| {
            scene.words[line * LINE_WORDS + column] = mark.into();
        });
        let cells = [position.player, home];
        let places = cells.map(|cell| [cell.row() as u16, cell.column() as u16]);
        scene.words[GRID_WORDS..][..4].copy_from_slice(places.as_flattened());
        if has_lives {
            scene[Spot::Variable(Variable::Lives)] = life_count(position) as u16;
        }
        scene
    }

    /// A drawing, with the variables as a program has them before it loads a jungle.
    pub fn drawn(drawing: &Drawing, has_lives: bool) -> Scene {
        let mut scene = Scene::blank(has_lives);
        for (words, line) in scene.words.chunks_mut(LINE_WORDS).zip(&drawing.0) {
            for column in 0..DRAWING_SIZE {
                words[column] = line[column].into();
            }
        }
        scene[Spot::Variable(Variable::Lives)] = has_lives.into();
        scene
    }

    /// The 17 lines of 17 words.
    pub fn lines(&self) -> impl Iterator<Item = &[u16]> {
        (self.words[..GRID_WORDS].chunks(LINE_WORDS)).map(|line| &line[..DRAWING_SIZE])
    }

    /// The piece drawn in a cell. `None` for any other word, the `X` of a dead Simba included.
    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        match self[Spot::cell(cell)] {
            SPACE => Some(Piece::Empty),
            word => [Piece::Simba, Piece::Home, Piece::Hyena, Piece::Friend]
                .into_iter()
                .find(|piece| piece.symbol() as u16 == word),
        }
    }

    /// The cell that `CURRENT_ROW` and `CURRENT_COL` name, if they name one.
    pub fn position(&self) -> Option<Cell> {
        self.cell_in(Variable::Row, Variable::Column)
    }

    /// The cell that `HOME_ROW` and `HOME_COL` name, if they name one.
    pub fn home(&self) -> Option<Cell> {
        self.cell_in(Variable::HomeRow, Variable::HomeColumn)
    }

    /// `LIFE_COUNT`, in a program that has it.
    pub fn lives(&self) -> Option<i16> {
        (self.has_lives).then(|| self[Spot::Variable(Variable::Lives)] as i16)
    }

    /// What a correct `DISPLAY_JUNGLE` prints. A word that is no character shows as `?`.
    pub fn display(&self) -> String {
        let mut drawing = Drawing([[b'?'; DRAWING_SIZE]; DRAWING_SIZE]);
        for (shown, &word) in (drawing.0.as_flattened_mut().iter_mut()).zip(self.lines().flatten())
        {
            *shown = printable(word).unwrap_or(b'?');
        }
        drawing.display()
    }

    /// Where this differs from what was expected: the grid from its top, and then the variables.
    pub fn differences<'a>(&'a self, expected: &'a Scene) -> impl Iterator<Item = Spot> + 'a {
        let count = if self == expected {
            0
        } else {
            self.words.len()
        };
        (0..count)
            .filter(|&index| self.words[index] != expected.words[index])
            .map(Spot::at)
    }

    /// What is really in memory. A word that is neither a piece nor a wall is shown as a stray.
    pub fn picture(&self) -> Picture {
        let mut picture = Picture::start_of(&Level::new(Rules::SIMBA, Board::EMPTY));
        let mut trail = Trail::default();
        for cell in Cell::all() {
            picture.board[cell] = self.piece(cell).unwrap_or_default();
            for side in Direction::ALL {
                if self[Spot::wall(cell, side)] == SPACE {
                    trail.open(cell, side);
                }
            }
        }
        picture.trail = Some(trail);
        let mut understood = Drawing::new(&picture.board, trail);
        if let Some(cell) = self.position() {
            let (line, column) = Drawing::place_of(cell);
            if self[Spot::cell(cell)] == u16::from(b'X') {
                (picture.board[cell], picture.ending) = (Piece::Simba, Some(Ending::Dead));
                understood.0[line][column] = b'X';
            } else if self.home() == Some(cell) && picture.board[cell] == Piece::Simba {
                picture.ending = Some(Ending::Home);
            }
        }
        for spot in self.differences(&Scene::drawn(&understood, false)) {
            if let Spot::Grid { line, column } = spot {
                let text = match printable(self[spot]) {
                    Some(b' ') => Picture::SPACE.into(),
                    Some(byte) => char::from(byte).into(),
                    None => format!("x{:04X}", self[spot]),
                };
                picture.strays.push((line, column, text));
            }
        }
        picture
    }

    /// The picture, with a mark on each of the spots that is in the grid.
    pub fn picture_marking(&self, spots: impl Iterator<Item = Spot>) -> Picture {
        let places = spots.filter_map(|spot| match spot {
            Spot::Grid { line, column } => Some((line, column)),
            Spot::Variable(_) => None,
        });
        Picture {
            faults: places.collect(),
            ..self.picture()
        }
    }

    pub(crate) fn grid(&self) -> &[u16] {
        &self.words[..GRID_WORDS]
    }

    fn blank(has_lives: bool) -> Scene {
        Scene {
            words: [0; _],
            has_lives,
        }
    }

    fn cell_in(&self, row: Variable, column: Variable) -> Option<Cell> {
        let [row, column] = [row, column].map(|variable| self[Spot::Variable(variable)].into());
        Cell::new(row, column)
    }
}

impl Index<Spot> for Scene {
    type Output = u16;

    fn index(&self, spot: Spot) -> &u16 {
        &self.words[spot.index()]
    }
}

impl IndexMut<Spot> for Scene {
    fn index_mut(&mut self, spot: Spot) -> &mut u16 {
        &mut self.words[spot.index()]
    }
}

impl Spot {
    pub fn cell(cell: Cell) -> Spot {
        let (line, column) = Drawing::place_of(cell);
        Spot::Grid { line, column }
    }

    pub fn wall(cell: Cell, side: Direction) -> Spot {
        let ((line, column), (down, right)) = (Drawing::place_of(cell), side.offset());
        Spot::Grid {
            line: line.wrapping_add_signed(down),
            column: column.wrapping_add_signed(right),
        }
    }

    /// Says what is wrong here: "the wall below row 2, column 0 should be open".
    pub fn complaint(self, expected: u16, actual: u16) -> String {
        let (line, column) = match self {
            Spot::Grid { line, column } => (line, column),
            Spot::Variable(variable) => {
                let (label, expected, actual) = (variable.label(), expected as i16, actual as i16);
                return format!("{label} should be {expected}, but is {actual}");
            }
        };
        if column == DRAWING_SIZE {
            let found = describe(actual);
            return format!("line {line} of GRID should end in a zero, but ends in {found}");
        }
        // A wall or a corner is named after the cell above it and to its left, where there is one.
        let (row, cell_column) = (line.saturating_sub(1) / 2, column.saturating_sub(1) / 2);
        let (upright, across) = (
            if line == 0 { "above" } else { "below" },
            if column == 0 { "left of" } else { "right of" },
        );
        let is_wall = line % 2 != column % 2;
        let thing = match (line % 2, column % 2) {
            (1, 1) => "the cell at".into(),
            (0, 1) => format!("the wall {upright}"),
            (1, 0) => format!("the wall {across}"),
            _ => format!("the corner {upright} and {across}"),
        };
        let wrong = match (expected, actual) {
            (SPACE, DASH | BAR) if is_wall => "be open".into(),
            (_, SPACE) if is_wall => "be closed".into(),
            _ => format!(
                "hold {}, but holds {}",
                describe(expected),
                describe(actual)
            ),
        };
        format!("{thing} row {row}, column {cell_column} should {wrong}")
    }

    pub(crate) fn at(index: usize) -> Spot {
        match index.checked_sub(GRID_WORDS) {
            Some(variable) => Spot::Variable(Variable::ALL[variable]),
            None => Spot::Grid {
                line: index / LINE_WORDS,
                column: index % LINE_WORDS,
            },
        }
    }

    pub(crate) fn index(self) -> usize {
        match self {
            Spot::Grid { line, column } => line * LINE_WORDS + column,
            Spot::Variable(variable) => GRID_WORDS + variable as usize,
        }
    }
}

impl Variable {
    pub const ALL: [Variable; 5] = {
        use Variable::*;
        [Row, Column, HomeRow, HomeColumn, Lives]
    };

    /// The variables of a program with lives, or of one without.
    pub fn of(has_lives: bool) -> &'static [Variable] {
        &Self::ALL[..4 + usize::from(has_lives)]
    }

    pub fn label(self) -> &'static str {
        [
            "CURRENT_ROW",
            "CURRENT_COL",
            "HOME_ROW",
            "HOME_COL",
            "LIFE_COUNT",
        ][self as usize]
    }
}

/// A word that is meant to be a character, as a sentence shows it.
pub fn describe(word: u16) -> String {
    match printable(word) {
        Some(b' ') => "a space".into(),
        Some(byte) => quote(char::from(byte).encode_utf8(&mut [0; 4])),
        None => format!("x{word:04X}"),
    }
}

const SPACE: u16 = b' ' as u16;
const DASH: u16 = b'-' as u16;
const BAR: u16 = b'|' as u16;

fn printable(word: u16) -> Option<u8> {
    (SPACE..0x7F).contains(&word).then_some(word as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_word_has_its_complaint() {
        let at = |line, column| Spot::Grid { line, column };
        let complaints = [
            (at(0, 1), b'-', b' '),
            (at(3, 0), b'|', b'*'),
            (at(3, 4), b' ', b'|'),
            (at(16, 16), b'+', b' '),
            (at(5, 3), b' ', 0),
            (at(2, 17), 0, b' '),
            (Spot::Variable(Variable::Lives), 2, 1),
        ]
        .map(|(spot, expected, actual)| spot.complaint(expected.into(), actual.into()));
        insta::assert_snapshot!(complaints.join("\n"), @r"
    the wall above row 0, column 0 should be closed
    the wall left of row 1, column 0 should hold `|`, but holds `*`
    the wall right of row 1, column 1 should be open
    the corner below and right of row 7, column 7 should hold `+`, but holds a space
    the cell at row 2, column 1 should hold a space, but holds x0000
    line 2 of GRID should end in a zero, but ends in a space
    LIFE_COUNT should be 2, but is 1
    ");
    }
}
