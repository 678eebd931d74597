//! Draws the board that a C program keeps, and its place in the moves, as the program runs.

use std::sync::Arc;

use gridstep_c::{Debugger, Program};
use gridstep_grid::marking::Comparison;
use gridstep_grid::{Board, Cells, Level, Picture, Piece, Play};

use super::board_array::{BoardArray, commands_read};

/// The report is looked for in this many bytes at the end of the output.
const SEARCHED_OUTPUT: usize = 4096;
/// In a longer script the moves that were played are not told from the board.
const MOST_MOVES_MATCHED: usize = 5_000;

pub struct Follower {
    level: Level,
    play: Option<Play>,
    board: Option<BoardArray>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Following {
    /// `None` before the array is filled, and if none was found.
    pub picture: Option<Picture>,
    /// Which array is drawn, or why none is.
    pub caption: String,
    /// How many of the level's moves the program has read or, if it reads them all first, played.
    pub moves_read: Option<usize>,
}

impl Follower {
    /// Makes one short trial run.
    pub fn new(program: &Arc<Program>, level: &Level) -> Follower {
        Follower {
            level: level.clone(),
            play: Play::of(level).ok(),
            board: BoardArray::find(program),
        }
    }

    /// What to show for a run of the same program on the level.
    pub fn view(&self, debugger: &Debugger) -> Following {
        let total = self.play.as_ref().map_or(0, Play::len);
        let mut moves_read = commands_read(debugger).map(|read| total.min(read));
        let Some(array) = &self.board else {
            let caption = "No board was found among the program's arrays, so none is drawn.";
            return Following {
                picture: None,
                caption: caption.into(),
                moves_read,
            };
        };
        let held = moves_read.and_then(|_| array.picture(&self.level, debugger));
        if array.plays_after_reading() && debugger.output().is_empty() {
            moves_read = held
                .as_ref()
                .and_then(|held| self.moves_that_give(&held.board, array));
        }
        let name = array.name_in_words();
        let (picture, caption) = match (held, array.man()) {
            (Some(held), Some(_)) => (Some(held), format!("The board is drawn from {name}.")),
            (Some(held), None) => (
                Some(held),
                format!("The blocks are drawn from {name}. The program keeps the man elsewhere."),
            ),
            // A local or freed array is gone by the end of the run.
            (None, _) => match self.printed(debugger) {
                Some(printed) => (
                    Some(printed),
                    "The board is drawn as the program printed it.".into(),
                ),
                None => (
                    None,
                    format!("The board will be drawn from {name} once that is filled."),
                ),
            },
        };
        Following {
            picture,
            caption,
            moves_read,
        }
    }

    fn printed(&self, debugger: &Debugger) -> Option<Picture> {
        let (play, output) = (self.play.as_ref()?, debugger.output());
        let comparison = Comparison::new(
            play,
            &output[output.len().saturating_sub(SEARCHED_OUTPUT)..],
        );
        let [_, mut printed] = comparison.pictures(&self.level, play);
        printed.faults.clear();
        comparison.has_every_line().then_some(printed)
    }

    /// How many moves lead to a board, if the script comes to it only once.
    fn moves_that_give(&self, board: &Board, array: &BoardArray) -> Option<usize> {
        let play = self
            .play
            .as_ref()
            .filter(|play| play.len() <= MOST_MOVES_MATCHED)?;
        let blocks = Cells::holding(board, Piece::Block);
        let is_same = |other: Board| match array.man() {
            Some(_) => other == *board,
            None => Cells::holding(&other, Piece::Block) == blocks,
        };
        let later = play.steps(0..play.len()).map(|step| step.position.board);
        let mut matches = [self.level.board].into_iter().chain(later).map(is_same);
        let first = matches.position(|is_match| is_match)?;
        let comes_again = matches
            .skip_while(|&is_match| is_match)
            .any(|is_match| is_match);
        (!comes_again).then_some(first)
    }
}
