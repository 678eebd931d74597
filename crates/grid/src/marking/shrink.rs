//! Cuts a level that a program fails down to one that shows the fault at a glance.

use super::level_of;
use crate::{Board, Cell, Command, InputError, Level, Piece, Play, Rules};

/// A level that still `fails`, from which no single move or block can be dropped. `level` is a
/// Blocks level that fails, and the result is the last level for which `fails` was true.
///
/// To stop early, `fails` can answer false from then on.
pub fn shrink(level: &Level, fails: &mut dyn FnMut(&Level) -> bool) -> Result<Level, InputError> {
    let mut shrinker = Shrinker::new(level)?;
    while let Some(smaller) = shrinker.propose() {
        if fails(&smaller) {
            shrinker.adopt();
        }
    }
    Ok(level_of(shrinker.board, &shrinker.commands))
}

/// [`shrink`] a level at a time, for a caller that tries each in slices.
///
/// A round drops runs of moves, from long to short, and then groups of blocks, from large to small.
/// The rounds go on until one drops nothing.
pub struct Shrinker {
    board: Board,
    commands: Vec<Command>,
    next_cut: Cut,
    proposed: Option<(Board, Vec<Command>, Cut)>,
    has_shrunk_this_round: bool,
}

/// What to leave out.
#[derive(Clone)]
enum Cut {
    /// The first moves often only set the scene, so this starts from the board that they leave.
    FirstMoves {
        length: usize,
    },
    Moves {
        length: usize,
        end: usize,
    },
    /// The first `length` of the blocks that are yet to be tried.
    Blocks {
        length: usize,
        untried: Vec<Cell>,
    },
}

impl Shrinker {
    /// `level` is a Blocks level that fails.
    pub fn new(level: &Level) -> Result<Shrinker, InputError> {
        let commands = Play::of(level)?.commands().to_vec();
        Ok(Shrinker {
            board: level.board,
            next_cut: Cut::FirstMoves {
                length: commands.len(),
            },
            commands,
            proposed: None,
            has_shrunk_this_round: false,
        })
    }

    /// The next smaller level to try. If it fails too, call [`Shrinker::adopt`].
    pub fn propose(&mut self) -> Option<Level> {
        self.proposed = None;
        loop {
            let cut = self.next_cut.clone();
            let smaller = self.without(&cut);
            self.next_cut = self.cut_after(&cut)?;
            if let Some((board, commands)) = smaller {
                let level = level_of(board, &commands);
                self.proposed = Some((board, commands, cut));
                return Some(level);
            }
        }
    }

    /// Goes on from the level that was last proposed.
    pub fn adopt(&mut self) {
        if let Some((board, commands, cut)) = self.proposed.take() {
            (self.board, self.commands) = (board, commands);
            self.has_shrunk_this_round = true;
            if let Cut::FirstMoves { .. } = cut {
                self.next_cut = cut;
            }
        }
    }

    /// `None` if there is not that much to leave out.
    fn without(&self, cut: &Cut) -> Option<(Board, Vec<Command>)> {
        match *cut {
            Cut::FirstMoves { length: 0 } | Cut::Blocks { length: 0, .. } => None,
            Cut::FirstMoves { length } => {
                let (first, rest) = self.commands.split_at_checked(length)?;
                let scene = Play::new(Rules::BLOCKS, &self.board, first).ok()?;
                Some((scene.position(length).board, rest.to_vec()))
            }
            Cut::Moves { length, end } => {
                let before = &self.commands[..end.checked_sub(length)?];
                Some((self.board, [before, &self.commands[end..]].concat()))
            }
            Cut::Blocks {
                length,
                ref untried,
            } => {
                let mut board = self.board;
                for &cell in untried.chunks(length).next()? {
                    board[cell] = Piece::Empty;
                }
                Some((board, self.commands.clone()))
            }
        }
    }

    /// `None` at the end of a round that dropped nothing.
    fn cut_after(&mut self, cut: &Cut) -> Option<Cut> {
        let blocks = || Vec::from_iter(self.board.find(Piece::Block));
        let moves = self.commands.len();
        Some(match *cut {
            Cut::FirstMoves { length: 0 } => Cut::Blocks {
                length: blocks().len(),
                untried: blocks(),
            },
            Cut::FirstMoves { length } => Cut::Moves { length, end: moves },
            Cut::Moves { length, end } => match end.checked_sub(length) {
                Some(end) => Cut::Moves { length, end },
                None => Cut::FirstMoves { length: length / 2 },
            },
            Cut::Blocks { length: 0, .. } => std::mem::take(&mut self.has_shrunk_this_round)
                .then_some(Cut::FirstMoves { length: moves })?,
            Cut::Blocks {
                length,
                ref untried,
            } if untried.is_empty() => Cut::Blocks {
                length: length / 2,
                untried: blocks(),
            },
            Cut::Blocks {
                length,
                ref untried,
            } => Cut::Blocks {
                length,
                untried: untried.get(length..).unwrap_or_default().to_vec(),
            },
        })
    }
}
