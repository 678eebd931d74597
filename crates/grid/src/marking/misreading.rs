//! Common misreadings of the Blocks rules, and a game that plays by them.

use std::fmt;

use super::ReportValues;
use crate::{Cell, Cells, Direction, Piece, Position, SIZE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreading {
    LastMoveTwice,
    PushAlsoAMove,
    /// As [`Self::PushAlsoAMove`], with the total found by adding up the four counts.
    PushAlsoAMoveAndCommand,
    PushOnlyAMove,
    InvalidPushAlsoAMove,
    InvalidPushOnlyAMove,
    TwoBlocksPushed,
    AnyRowPushed,
    ManWraps,
    ManAndBlocksWrap,
    /// What C does with `board[row][8]`.
    RowsRunOn,
    /// What the codes 1 to 4 are taken to mean.
    Directions([Direction; 4]),
}

/// The part of a program that a misreading is in. Two in the same part exclude each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Reading,
    ValidCounts,
    InvalidCounts,
    Pushing,
    Edges,
    Codes,
}

impl Misreading {
    /// The more likely ones come first.
    pub fn all() -> Vec<Self> {
        let mut all = vec![
            Self::LastMoveTwice,
            Self::PushAlsoAMove,
            Self::PushAlsoAMoveAndCommand,
            Self::PushOnlyAMove,
            Self::InvalidPushAlsoAMove,
            Self::InvalidPushOnlyAMove,
            Self::TwoBlocksPushed,
            Self::AnyRowPushed,
            Self::ManWraps,
            Self::ManAndBlocksWrap,
            Self::RowsRunOn,
        ];
        for misplaced in 2..=4 {
            for digits in 0..4usize.pow(4) {
                let meanings = [6, 4, 2, 0].map(|place| Direction::ALL[digits >> place & 3]);
                let is_order = Direction::ALL.iter().all(|way| meanings.contains(way));
                if is_order && swapped(meanings).count() == misplaced {
                    all.push(Self::Directions(meanings));
                }
            }
        }
        all
    }

    /// The rule that was misread, or how to follow it.
    pub fn advice(self) -> &'static str {
        match self.part() {
            Part::Reading => {
                "`feof` is true only after a read has failed: loop while `fscanf` returns 1"
            }
            Part::ValidCounts | Part::InvalidCounts => {
                "each command adds to exactly one of the four counts, and it is a push whenever a block is ahead"
            }
            Part::Pushing => "a push is invalid unless the square beyond the block is empty",
            Part::Edges => {
                "nothing leaves the board: check that both row and column stay in 0 to 7"
            }
            Part::Codes => "the codes are 1 left, 2 up, 3 right and 4 down, and row 0 is the top",
        }
    }

    pub(super) fn part(self) -> Part {
        match self {
            Self::LastMoveTwice => Part::Reading,
            Self::PushAlsoAMove | Self::PushAlsoAMoveAndCommand | Self::PushOnlyAMove => {
                Part::ValidCounts
            }
            Self::InvalidPushAlsoAMove | Self::InvalidPushOnlyAMove => Part::InvalidCounts,
            Self::TwoBlocksPushed | Self::AnyRowPushed => Part::Pushing,
            Self::ManWraps | Self::ManAndBlocksWrap | Self::RowsRunOn => Part::Edges,
            Self::Directions(_) => Part::Codes,
        }
    }
}

/// What the program does, to follow "a program that…".
impl fmt::Display for Misreading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match *self {
            Self::LastMoveTwice => "reads the last move twice at the end of the file",
            Self::PushAlsoAMove => "counts a valid push as a valid move too",
            Self::PushAlsoAMoveAndCommand => {
                "counts a valid push as a valid move too, and so twice in the total"
            }
            Self::PushOnlyAMove => "counts a valid push as a valid move instead",
            Self::InvalidPushAlsoAMove => "counts an invalid push as an invalid move too",
            Self::InvalidPushOnlyAMove => "counts an invalid push as an invalid move instead",
            Self::TwoBlocksPushed => "pushes two blocks at once",
            Self::AnyRowPushed => "pushes a whole line of blocks at once",
            Self::ManWraps => "lets the man wrap round to the opposite edge",
            Self::ManAndBlocksWrap => "lets the man and blocks wrap round to the opposite edge",
            Self::RowsRunOn => "wraps from the end of one row to the start of the next",
            Self::Directions(meanings) => {
                f.write_str("swaps directions")?;
                let mut separator = ':';
                for (right, taken) in swapped(meanings) {
                    let code = right as usize + 1;
                    write!(
                        f,
                        "{separator} {code} goes {} (not {})",
                        taken.word(),
                        right.word()
                    )?;
                    separator = ',';
                }
                return Ok(());
            }
        })
    }
}

/// Each direction that is mistaken, with the direction that it is taken for.
fn swapped(meanings: [Direction; 4]) -> impl Iterator<Item = (Direction, Direction)> {
    (Direction::ALL.into_iter().zip(meanings)).filter(|(right, taken)| right != taken)
}

/// Blocks as a program with some misreadings plays it.
#[derive(Clone)]
pub(super) struct Game {
    /// For each code and cell, where the man would step.
    man_steps: Steps,
    block_steps: Steps,
    most_pushed: usize,
    blocks: Cells,
    man: Cell,
    /// Valid moves, valid pushes, invalid moves and invalid pushes.
    outcomes: [u32; 4],
}

type Steps = [[Option<Cell>; SIZE * SIZE]; 4];

impl Game {
    pub fn new(start: &Position, misreadings: &[Misreading]) -> Self {
        let mut meanings = Direction::ALL;
        let mut most_pushed = 1;
        let [mut man_step, mut block_step]: [fn(_, _) -> _; 2] = [Cell::neighbour; 2];
        for misreading in misreadings {
            match *misreading {
                Misreading::Directions(taken) => meanings = taken,
                Misreading::TwoBlocksPushed => most_pushed = 2,
                Misreading::AnyRowPushed => most_pushed = SIZE,
                Misreading::ManWraps => man_step = wrap,
                Misreading::ManAndBlocksWrap => (man_step, block_step) = (wrap, wrap),
                Misreading::RowsRunOn => (man_step, block_step) = (run_on, run_on),
                _ => {}
            }
        }
        let steps = |step: fn(Cell, Direction) -> Option<Cell>| {
            meanings.map(|way| std::array::from_fn(|index| step(Cell::from_index(index)?, way)))
        };
        Self {
            man_steps: steps(man_step),
            block_steps: steps(block_step),
            most_pushed,
            blocks: Cells::holding(&start.board, Piece::Block),
            man: start.player,
            outcomes: [0; 4],
        }
    }

    pub fn step(&mut self, code: Direction) {
        let Some(ahead) = self.man_steps[code as usize][self.man.index()] else {
            self.outcomes[2] += 1;
            return;
        };
        if !self.blocks.contains(ahead) {
            self.man = ahead;
            self.outcomes[0] += 1;
        } else if let Some(gap) = self.gap_beyond(ahead, code) {
            self.blocks.remove(ahead);
            self.blocks.insert(gap);
            self.man = ahead;
            self.outcomes[1] += 1;
        } else {
            self.outcomes[3] += 1;
        }
    }

    /// What is printed at this point, by a program that counts as `misreadings` say.
    pub fn report(&self, misreadings: &[Misreading]) -> ReportValues {
        let [mut moves, mut pushes, mut bad_moves, mut bad_pushes] = self.outcomes;
        let mut total = moves + pushes + bad_moves + bad_pushes;
        for misreading in misreadings {
            match misreading {
                Misreading::PushAlsoAMove => moves += pushes,
                Misreading::PushAlsoAMoveAndCommand => {
                    (moves, total) = (moves + pushes, total + pushes)
                }
                Misreading::PushOnlyAMove => moves += std::mem::take(&mut pushes),
                Misreading::InvalidPushAlsoAMove => bad_moves += bad_pushes,
                Misreading::InvalidPushOnlyAMove => bad_moves += std::mem::take(&mut bad_pushes),
                _ => {}
            }
        }
        ReportValues {
            blocks: self.blocks,
            man: self.man,
            counts: [total, moves, pushes, bad_moves, bad_pushes],
        }
    }

    /// The empty cell that a push on `block` would fill.
    fn gap_beyond(&self, mut block: Cell, code: Direction) -> Option<Cell> {
        for _ in 0..self.most_pushed {
            block = self.block_steps[code as usize][block.index()]?;
            if !self.blocks.contains(block) {
                return (block != self.man).then_some(block);
            }
        }
        None
    }
}

fn wrap(cell: Cell, direction: Direction) -> Option<Cell> {
    let (rows, columns) = direction.offset();
    Cell::new(
        cell.row().wrapping_add_signed(rows) % SIZE,
        cell.column().wrapping_add_signed(columns) % SIZE,
    )
}

fn run_on(cell: Cell, direction: Direction) -> Option<Cell> {
    let (rows, columns) = direction.offset();
    Cell::from_index((cell.index()).checked_add_signed(rows * SIZE as isize + columns)?)
}
