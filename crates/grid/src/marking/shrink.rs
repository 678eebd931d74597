//! Cuts a level that a program fails down to one that shows the fault at a glance.

use super::level_of;
use crate::{Board, Cell, Command, InputError, Level, Piece, Play, Rules};

/// A level that still `fails`, from which no single move or block can be dropped. `level` is a
/// Blocks level that fails, and the result is the last level for which `fails` was true.
///
/// To stop early, `fails` can answer false from then on.
pub fn shrink(level: &Level, fails: &mut dyn FnMut(&Level) -> bool) -> Result<Level, InputError> {
    let mut smallest = Shrinker {
        board: level.board,
        commands: Play::of(level)?.commands().to_vec(),
        fails,
    };
    while smallest.drop_moves()? | smallest.drop_blocks() {}
    Ok(level_of(smallest.board, &smallest.commands))
}

struct Shrinker<'a> {
    board: Board,
    commands: Vec<Command>,
    fails: &'a mut dyn FnMut(&Level) -> bool,
}

impl Shrinker<'_> {
    /// Tries to drop runs of moves, from long runs to short, and returns whether it dropped any.
    fn drop_moves(&mut self) -> Result<bool, InputError> {
        let before = self.commands.len();
        let mut length = before;
        while length > 0 {
            // The first moves often only set the scene, so start from the board that they leave.
            while length <= self.commands.len() {
                let (first, rest) = self.commands.split_at(length);
                let scene = Play::new(Rules::BLOCKS, &self.board, first)?.position(length);
                if !self.adopt(scene.board, rest.to_vec()) {
                    break;
                }
            }
            let mut end = self.commands.len();
            while let Some(start) = end.checked_sub(length) {
                self.adopt(
                    self.board,
                    [&self.commands[..start], &self.commands[end..]].concat(),
                );
                end = start;
            }
            length /= 2;
        }
        Ok(self.commands.len() < before)
    }

    /// Tries to drop groups of blocks, from large groups to small, and returns whether it dropped any.
    fn drop_blocks(&mut self) -> bool {
        let before = self.board;
        let mut length = before.find(Piece::Block).count();
        while length > 0 {
            let blocks: Vec<Cell> = self.board.find(Piece::Block).collect();
            for cells in blocks.chunks(length) {
                let mut board = self.board;
                cells.iter().for_each(|&cell| board[cell] = Piece::Empty);
                self.adopt(board, self.commands.clone());
            }
            length /= 2;
        }
        self.board != before
    }

    /// Keeps a smaller level if it still fails.
    fn adopt(&mut self, board: Board, commands: Vec<Command>) -> bool {
        let fails = (self.fails)(&level_of(board, &commands));
        if fails {
            (self.board, self.commands) = (board, commands);
        }
        fails
    }
}
