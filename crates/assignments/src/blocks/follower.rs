//! Draws the board that a C program keeps, and its place in the moves, as the program runs.

use std::cell::OnceCell;

use gridstep_c::Debugger;
use gridstep_grid::marking::Comparison;
use gridstep_grid::{Board, Cells, Level, Picture, Piece, Play};
use gridstep_judge::{Follower, LiveBoard, c};

use super::board_array::{BoardArray, commands_read};

/// The report is looked for in this many bytes at the end of the output.
const SEARCHED_OUTPUT: usize = 4096;
/// In a longer script the moves that were played are not told from the board.
const MOST_MOVES_MATCHED: usize = 5_000;

pub struct BoardFollower {
    level: Level,
    play: Option<Play>,
    /// Finding it takes a trial run, so that waits until the board is first drawn.
    array: OnceCell<Option<BoardArray>>,
}

impl Follower for BoardFollower {
    fn board(&self, debugger: &dyn gridstep_language::Debugger) -> Option<LiveBoard> {
        Some(self.view(&c::interactive(debugger)?.debugger))
    }

    fn has_right_report(&self, debugger: &dyn gridstep_language::Debugger) -> Option<bool> {
        let play = self.play.as_ref()?;
        Some(play.output(play.len()).as_bytes() == c::interactive(debugger)?.debugger.output())
    }
}

impl BoardFollower {
    pub fn new(level: &Level) -> BoardFollower {
        BoardFollower {
            level: level.clone(),
            play: Play::of(level).ok(),
            array: OnceCell::new(),
        }
    }

    /// The moves played are those that the program has read, unless it reads them all first.
    fn view(&self, debugger: &Debugger) -> LiveBoard {
        let shown = |picture: Option<Picture>, caption, moves_played| LiveBoard {
            picture: picture.unwrap_or_else(|| Picture::start_of(&self.level)),
            caption,
            moves_played,
            misplay: None,
        };
        let total = self.play.as_ref().map_or(0, Play::len);
        let mut moves_read = commands_read(debugger).map(|read| total.min(read));
        let Some(array) = self
            .array
            .get_or_init(|| BoardArray::find(debugger.program()))
        else {
            let caption =
                "No board was found among the program's arrays, so this is the level as it starts.";
            return shown(None, caption.into(), moves_read);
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
        shown(picture, caption, moves_read)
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
