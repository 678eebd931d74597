//! A board as it is shown, right or wrong.

use serde::{Deserialize, Serialize};

use crate::rules::simba::Drawing;
use crate::{Board, Cell, Cells, Direction, Ending, Level, Piece, Position, Trail};

/// What to draw. Unlike a [`Position`], it can show a board that a faulty program has made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub board: Board,
    pub targets: Cells,
    /// `None` in a game without walls.
    pub trail: Option<Trail>,
    pub ending: Option<Ending>,
    /// Whatever is neither a piece nor a wall, as text, by line and column of the [`Drawing`].
    pub strays: Vec<(usize, usize, String)>,
    /// Where the board is not as it should be, by line and column of the [`Drawing`].
    pub faults: Vec<(usize, usize)>,
}

impl Picture {
    /// The level before its first move. The board may still lack a piece.
    pub fn start_of(level: &Level) -> Picture {
        Picture {
            board: level.board,
            targets: level.targets,
            trail: level.rules.has_walls.then(Trail::default),
            ending: None,
            strays: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// A position that the level has reached.
    pub fn of(level: &Level, position: &Position) -> Picture {
        Picture {
            board: position.board,
            trail: level.rules.has_walls.then_some(position.trail),
            ending: position.ending,
            ..Picture::start_of(level)
        }
    }

    /// A cell's accessible name, such as `row 2, column 5: block, target`.
    pub fn describe(&self, cell: Cell) -> String {
        let mut name = format!("{cell}: {}", self.board[cell].name());
        match (self.board[cell], self.ending) {
            (Piece::Simba, Some(Ending::Home)) => name += ", home",
            (Piece::Simba, Some(Ending::Dead)) => name += ", dead",
            _ => {}
        }
        if self.targets.contains(cell) {
            name += ", target";
        }
        let is_open = |side: &Direction| self.trail.is_some_and(|trail| trail.is_open(cell, *side));
        let open_sides = Direction::ALL.into_iter().filter(is_open);
        let open: Vec<&str> = open_sides.map(Direction::word).collect();
        if !open.is_empty() {
            name += &format!(", open {}", open.join(" and "));
        }
        let (own_line, own_column) = Drawing::place_of(cell);
        let distance = |line: usize, column: usize| {
            (line.abs_diff(own_line)).saturating_add(column.abs_diff(own_column))
        };
        for (line, column, text) in &self.strays {
            match distance(*line, *column) {
                0 => name += &format!(", stray {text}"),
                1 => name += &format!(", stray {text} in a wall"),
                _ => {}
            }
        }
        if (self.faults.iter()).any(|&(line, column)| distance(line, column) <= 1) {
            name += ", marked as wrong";
        }
        name
    }

    /// The targets that hold a block.
    pub fn filled_targets(&self) -> impl Iterator<Item = Cell> {
        (self.targets.iter()).filter(|&cell| self.board[cell] == Piece::Block)
    }

    /// The picture in characters, with walls. A stray that is not one character shows as `?`.
    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::new(&self.board, self.trail.unwrap_or_default());
        if self.ending == Some(Ending::Dead)
            && let Some(simba) = self.board.find(Piece::Simba).next()
        {
            let (line, column) = Drawing::place_of(simba);
            drawing.0[line][column] = b'X';
        }
        for (line, column, text) in &self.strays {
            if let Some(shown) = (drawing.0.get_mut(*line)).and_then(|line| line.get_mut(*column)) {
                *shown = match text.as_bytes() {
                    &[byte] if byte.is_ascii_graphic() => byte,
                    _ if text == Picture::SPACE => b' ',
                    _ => b'?',
                };
            }
        }
        drawing
    }

    /// How a space is shown where it would otherwise be missed.
    pub const SPACE: &str = "␣";
}
