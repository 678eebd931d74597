//! Blocks: a man pushes one block at a time, and each command has one of four outcomes.

use super::{Effect, MoveOutcome, Output, RuleSet};
use crate::script::Notation;
use crate::{Board, Cell, Command, Piece, Position, Rules, SIZE};

pub(super) static RULES: RuleSet = RuleSet {
    id: "blocks",
    name: "Blocks",
    pieces: &[Piece::Man, Piece::Block],
    has_walls: false,
    has_targets: true,
    keys: ['1', '2', '3', '4'],
    notation: Notation::Codes,
    step,
    counts,
    output: Output::Report(report),
    file_name: "blocks1.txt",
    file,
};

/// The first line of the report.
pub(crate) const HEADING: &str = "Final layout:";

/// The names of the report's counts: the total, then the position's counters.
pub(crate) const COUNTS: [&str; 5] = [
    "Total commands",
    "Valid moves",
    "Valid pushes",
    "Invalid moves",
    "Invalid pushes",
];

enum Counter {
    ValidMove,
    ValidPush,
    InvalidMove,
    InvalidPush,
}

fn step(position: &mut Position, command: Command) -> MoveOutcome {
    let Command::Go(direction) = command else {
        return Effect::NoMove.told("not a move");
    };
    let man = position.player;
    let (counter, outcome) = match man.neighbour(direction) {
        None => (
            Counter::InvalidMove,
            Effect::Refused.told("invalid move: the man would leave the board"),
        ),
        Some(ahead) if position.board[ahead] == Piece::Empty => {
            position.shift(man, ahead);
            (Counter::ValidMove, Effect::Moved.told("valid move"))
        }
        Some(block) => match block.neighbour(direction) {
            None => (
                Counter::InvalidPush,
                Effect::Refused.told("invalid push: the block would leave the board"),
            ),
            Some(beyond) if position.board[beyond] == Piece::Empty => {
                position.shift(block, beyond);
                position.shift(man, block);
                (Counter::ValidPush, Effect::Pushed.told("valid push"))
            }
            Some(_) => (
                Counter::InvalidPush,
                Effect::Refused.told("invalid push: another block is behind it"),
            ),
        },
    };
    position.counters[counter as usize] += 1;
    outcome
}

fn counts(position: &Position) -> Vec<(&'static str, u32)> {
    let total = position.counters.iter().sum();
    let values = [total].into_iter().chain(position.counters);
    COUNTS.into_iter().zip(values).collect()
}

fn report(position: &Position) -> String {
    let mut report = format!("{HEADING}\n{}", position.board);
    for (name, count) in counts(position) {
        report += &format!("{name}: {count}\n");
    }
    report
}

fn file(board: &Board, commands: &[Command]) -> String {
    let mut file = String::new();
    for cell in Cell::all() {
        file.push(match board[cell] {
            Piece::Block => '1',
            Piece::Man => '2',
            _ => '0',
        });
        file.push(if cell.column() == SIZE - 1 { '\n' } else { ' ' });
    }
    for &command in commands {
        file.extend([Rules::BLOCKS.key_for(command), '\n']);
    }
    file
}
