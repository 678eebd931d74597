//! Recognises a program that reads the board the wrong way round. That spoils nearly every case, and
//! yet it is one mistake, so such a program is given its boards the way round that it expects.

use gridstep_grid::{Board, Cell, Level, SIZE};

use super::tester::{LevelRun, Tester};

/// A way to get rows and columns wrong. Doing it twice gives the first board again.
#[derive(Clone, Copy)]
pub struct Reflection {
    /// What the program does, as the end of "It seems that the program reads the board".
    pub words: &'static str,
    cell: fn(usize, usize) -> (usize, usize),
}

const REFLECTIONS: [Reflection; 3] = [
    Reflection {
        words: "with its rows and columns swapped",
        cell: |row, column| (column, row),
    },
    Reflection {
        words: "upside down",
        cell: |row, column| (SIZE - 1 - row, column),
    },
    Reflection {
        words: "with each row backwards",
        cell: |row, column| (row, SIZE - 1 - column),
    },
];

impl Reflection {
    pub fn of(self, board: &Board) -> Board {
        let mut reflected = Board::EMPTY;
        for cell in Cell::all() {
            let (row, column) = (self.cell)(cell.row(), cell.column());
            reflected[Cell::new(row, column).unwrap_or(cell)] = board[cell];
        }
        reflected
    }
}

/// If the program reads a reflection of the board, this leaves the tester giving it that, puts the new
/// runs in place of the old, and gives the old run that shows the mistake.
pub(super) async fn correct(
    tester: &mut Tester,
    cases: &mut Vec<(Level, LevelRun)>,
) -> Option<LevelRun> {
    let (still, wrong) = cases
        .iter()
        .find(|(level, _)| level.moves.is_empty())?
        .clone();
    let has_right_board = |run: &LevelRun| {
        run.fault
            .iter()
            .all(|fault| fault.comparison.squares.is_empty())
    };
    // A program that only prints the board the wrong way round counts rightly without any help.
    let right_counts = |cases: &[(Level, LevelRun)]| {
        let is_right = |run: &LevelRun| {
            run.fault
                .iter()
                .all(|fault| fault.comparison.counts.is_empty())
        };
        cases
            .iter()
            .filter(|(_, run)| run.has_exited() && is_right(run))
            .count()
    };
    for reflection in REFLECTIONS.into_iter().filter(|_| !has_right_board(&wrong)) {
        tester.reflection = Some(reflection);
        if has_right_board(&tester.attempt(&still, None).await) {
            let again = tester
                .attempt_all(cases.iter().map(|(level, _)| level.clone()).collect())
                .await;
            if right_counts(&again) > right_counts(cases) {
                *cases = again;
                return Some(wrong);
            }
        }
    }
    tester.reflection = None;
    None
}
