//! The parts of the verdict on `blocks.c`.

use gridstep_grid::{Command, Play, Position, Rules};

/// What a part of the verdict is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Reading,
    Report,
    Moves,
    Pushes,
    InvalidMoves,
    InvalidPushes,
    LongScripts,
    Safety,
}

impl Topic {
    pub const ALL: [Topic; 8] = [
        Topic::Reading,
        Topic::Report,
        Topic::Moves,
        Topic::Pushes,
        Topic::InvalidMoves,
        Topic::InvalidPushes,
        Topic::LongScripts,
        Topic::Safety,
    ];

    /// The part that goes by each count, in the report's order.
    pub const OF_COUNTS: [Topic; 5] = [
        Topic::Reading,
        Topic::Moves,
        Topic::Pushes,
        Topic::InvalidMoves,
        Topic::InvalidPushes,
    ];

    /// Sheets and `--points` use it, so it never changes.
    pub const fn name(self) -> &'static str {
        match self {
            Topic::Reading => "reading",
            Topic::Report => "report",
            Topic::Moves => "moves",
            Topic::Pushes => "pushes",
            Topic::InvalidMoves => "invalid moves",
            Topic::InvalidPushes => "invalid pushes",
            Topic::LongScripts => "long scripts",
            Topic::Safety => "safety",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Topic::Reading => {
                "It reads the board, then takes each command once, in the right direction, and counts it in the total."
            }
            Topic::Report => "The report is written exactly as the exercise shows it.",
            Topic::Moves => "The man steps onto an empty square.",
            Topic::Pushes => "The man pushes a block onto an empty square.",
            Topic::InvalidMoves => "The man does not leave the board.",
            Topic::InvalidPushes => "A block is not pushed off the board, or into another block.",
            Topic::LongScripts => {
                "It stays right from one command to the next, for up to 2,000 of them."
            }
            Topic::Safety => "It does not rely on memory that it never set, or does not own.",
        }
    }

    /// The part that a case is meant to try. A short script only leads up to its last move.
    pub fn of_case(play: &Play) -> Topic {
        const LONGEST_SHORT_SCRIPT: usize = 5;
        match play.commands() {
            [] => Topic::Reading,
            all if all.len() > LONGEST_SHORT_SCRIPT => Topic::LongScripts,
            [before @ .., last] => Topic::of_move(&play.position(before.len()), *last),
        }
    }

    /// The part for what a command should do in a position.
    pub fn of_move(position: &Position, command: Command) -> Topic {
        let mut after = *position;
        (Rules::BLOCKS.step)(&mut after, command);
        let [_total, counted @ ..] = Topic::OF_COUNTS;
        let changed =
            (0..counted.len()).find(|&index| after.counters[index] != position.counters[index]);
        changed.map_or(Topic::Reading, |index| counted[index])
    }
}
