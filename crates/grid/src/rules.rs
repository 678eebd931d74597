//! What a rule set is. To add one, write a module with a [`RuleSet`] and list it in [`Rules::ALL`].

pub mod blocks;
pub mod lives;
pub mod simba;

use std::fmt;
use std::ops::Deref;

use crate::script::Notation;
use crate::{Board, Cells, Command, Direction, Ending, InputError, Piece, Position, Trail};

/// All that differs between games.
pub struct RuleSet {
    /// Its name in files, links and on the command line. It never changes.
    pub id: &'static str,
    pub name: &'static str,
    /// The pieces that its boards hold, the player first.
    pub pieces: &'static [Piece],
    /// Whether cells have walls that open along the trail.
    pub has_walls: bool,
    /// Whether its levels may mark targets, and are won by filling them.
    pub has_targets: bool,
    /// The keys for left, up, right and down.
    pub keys: [char; 4],
    pub notation: Notation,
    /// Carries out one command.
    pub step: fn(&mut Position, Command) -> MoveOutcome,
    /// The figures to show while playing, with their names.
    pub counts: fn(&Position) -> Vec<(&'static str, u32)>,
    pub output: Output,
    /// The name that the exercise gives its file.
    pub file_name: &'static str,
    /// The text of that file.
    pub file: fn(&Board, &[Command]) -> String,
}

/// What the exercise's program prints.
pub enum Output {
    /// One report on the last position.
    Report(fn(&Position) -> String),
    /// A console session that grows with each move.
    Console {
        opening: fn(&Position) -> String,
        /// All that follows one key, given the position after it.
        reply: fn(Command, MoveOutcome, &Position) -> String,
    },
}

/// What one command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveOutcome {
    pub effect: Effect,
    /// For a person: "invalid push: another block is behind it".
    pub words: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The player moved one cell.
    Moved,
    /// The player and the piece ahead moved one cell.
    Pushed,
    /// The player tried to move, and could not.
    Refused,
    /// The command was not a move.
    NoMove,
}

impl Effect {
    const fn told(self, words: &'static str) -> MoveOutcome {
        MoveOutcome {
            effect: self,
            words,
        }
    }
}

/// One of the rule sets.
#[derive(Clone, Copy)]
pub struct Rules(&'static RuleSet);

impl Rules {
    pub const BLOCKS: Self = Self(&blocks::RULES);
    pub const SIMBA: Self = Self(&simba::RULES);
    pub const LIVES: Self = Self(&lives::RULES);
    pub const ALL: &[Self] = &[Self::BLOCKS, Self::SIMBA, Self::LIVES];

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rules| rules.id == id)
    }

    pub fn player(self) -> Piece {
        self.pieces[0]
    }

    /// Whether its boards may hold this piece.
    pub fn allows(self, piece: Piece) -> bool {
        piece == Piece::Empty || self.pieces.contains(&piece)
    }

    /// The rules to play by, when these were asked for but the board was made for `found`. Of the two,
    /// it is the set that has all the other's pieces. If neither has, the board is refused.
    pub fn or_variant(self, found: Self) -> Result<Self, InputError> {
        let covers = |wide: Self, narrow: Self| narrow.pieces.iter().all(|&p| wide.allows(p));
        match (covers(self, found), covers(found, self)) {
            (true, _) => Ok(self),
            (_, true) => Ok(found),
            _ => Err(InputError::new(
                format!(
                    "found a board for {}, expected one for {}",
                    found.name, self.name
                ),
                format!(
                    "play it with `gridstep {}`",
                    found.id.trim_end_matches("-lives")
                ),
            )),
        }
    }

    pub fn key(self, direction: Direction) -> char {
        self.keys[direction as usize]
    }

    pub fn direction_of(self, key: char) -> Option<Direction> {
        let index = self.keys.iter().position(|&own| own == key)?;
        Some(Direction::ALL[index])
    }

    /// The key that gives a command.
    pub fn key_for(self, command: Command) -> char {
        match command {
            Command::Go(direction) => self.key(direction),
            Command::Key(key) => key,
        }
    }

    /// Whether every target holds a block or, in a jungle, Simba is home.
    pub fn is_won(self, position: &Position, targets: Cells) -> bool {
        position.ending == Some(Ending::Home)
            || (self.has_targets && targets.are_filled(&position.board))
    }

    /// The position before the first move, or what the board lacks.
    pub fn start(self, board: &Board) -> Result<Position, InputError> {
        let lacking: Vec<&str> = (self.pieces.iter())
            .filter(|&&piece| piece.is_unique() && board.find(piece).next().is_none())
            .map(|piece| piece.name())
            .collect();
        match board.find(self.player()).next() {
            Some(player) if lacking.is_empty() => Ok(Position {
                board: *board,
                player,
                trail: Trail::default(),
                counters: [0; 4],
                ending: None,
            }),
            _ => Err(InputError::new(
                format!("the board has no {}", lacking.join(" and no ")),
                format!("place one {}", lacking.join(" and one ")),
            )),
        }
    }
}

impl Deref for Rules {
    type Target = RuleSet;

    fn deref(&self) -> &RuleSet {
        self.0
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id)
    }
}
