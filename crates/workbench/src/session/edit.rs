//! The changes that a person can make to a level.

use gridstep_grid::{Board, Cell, Cells, Level, Piece, Rules};

use super::undo::Gesture;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Paint {
        cell: Cell,
        piece: Piece,
        gesture: Gesture,
    },
    /// Moves where a piece starts. In mid-run, the piece shown on `from` may have started elsewhere.
    MovePiece {
        piece: Piece,
        from: Cell,
        to: Cell,
    },
    Target {
        cell: Cell,
        is_set: bool,
        gesture: Gesture,
    },
    ClearBoard,
    /// Takes the board that one of the program's own files holds.
    Board(Rules, Board),
    Level(Box<Level>),
    /// Switches to a variant of the same game, dropping the pieces that it does not have.
    Rules(Rules),
    TypeMoves(String),
    ReplaceMoves(String),
    Title(String),
    Notes(String),
}

impl Edit {
    pub(super) fn gesture(&self) -> Gesture {
        match self {
            Self::Paint { gesture, .. } | Self::Target { gesture, .. } => *gesture,
            Self::TypeMoves(_) => Gesture::Moves,
            Self::Title(_) => Gesture::Title,
            Self::Notes(_) => Gesture::Notes,
            Self::Board(..) => Gesture::BoardFromFile,
            _ => Gesture::Single,
        }
    }

    /// Whether it is aimed at the starting board, which must then be the one shown.
    pub(super) fn is_on_board(&self) -> bool {
        matches!(
            self,
            Self::Paint { .. }
                | Self::Target { .. }
                | Self::MovePiece { .. }
                | Self::ClearBoard
                | Self::Board(..)
                | Self::Level(_)
                | Self::Rules(_)
        )
    }

    pub(super) fn apply(self, level: &mut Level) {
        let board = &mut level.board;
        match self {
            Self::Paint { cell, piece, .. } => {
                board.place(cell, piece);
                if piece == Piece::Empty {
                    level.targets.remove(cell);
                }
            }
            Self::Target {
                cell, is_set: true, ..
            } => level.targets.insert(cell),
            Self::Target { cell, .. } => level.targets.remove(cell),
            // The two cells are swapped, so that a slip of the finger never removes a piece.
            Self::MovePiece { piece, from, to } => {
                let start = match piece.is_unique() {
                    true => board.find(piece).next(),
                    false => Some(from).filter(|&from| board[from] == piece),
                };
                if let Some(start) = start {
                    board[start] = std::mem::replace(&mut board[to], piece);
                }
            }
            Self::ClearBoard => (*board, level.targets) = (Board::EMPTY, Cells::NONE),
            Self::Board(rules, other) => (level.rules, *board) = (rules, other),
            Self::Level(other) => *level = *other,
            Self::Rules(rules) => {
                level.rules = rules;
                for cell in Cell::all() {
                    if !rules.allows(board[cell]) {
                        board[cell] = Piece::Empty;
                    }
                }
            }
            Self::TypeMoves(moves) | Self::ReplaceMoves(moves) => level.moves = moves,
            Self::Title(title) => level.title = title,
            Self::Notes(notes) => level.notes = notes,
        }
    }
}
