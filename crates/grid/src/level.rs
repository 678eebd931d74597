//! What an author makes. It holds no play state.

use crate::{Board, Cells, InputError, Rules, Script};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub rules: Rules,
    /// The board before the first move. While it is being made it may lack a piece.
    pub board: Board,
    /// Where blocks must stand for the level to be solved. Only rules that
    /// [have targets](crate::rules::RuleSet::has_targets) use or store them.
    pub targets: Cells,
    /// The move script, as typed.
    pub moves: String,
    pub title: String,
    pub notes: String,
}

impl Level {
    pub fn new(rules: Rules, board: Board) -> Self {
        Self {
            rules,
            board,
            targets: Cells::NONE,
            moves: String::new(),
            title: String::new(),
            notes: String::new(),
        }
    }

    pub fn script(&self) -> Script {
        Script::parse(self.rules, &self.moves)
    }

    /// The level in the exercise's own format, such as `blocks1.txt`, which has no targets. It is
    /// refused unless the file would hold the whole board and script, and read back.
    pub fn exercise_file(&self) -> Result<String, InputError> {
        self.rules.start(&self.board)?;
        let script = self.script();
        match script.error(&self.moves) {
            Some(error) => Err(error),
            None => Ok((self.rules.file)(&self.board, script.commands())),
        }
    }
}
