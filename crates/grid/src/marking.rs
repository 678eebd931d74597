//! Why a student's Blocks program loses marks: tools for its output, and cases to try it on.
//!
//! ```
//! use gridstep_grid::marking::{Comparison, Diagnosis, Misreading};
//! use gridstep_grid::{Play, read};
//!
//! let level = read::level(&format!("@O......\n{}3", "........\n".repeat(7)), None).unwrap();
//! let play = Play::of(&level).unwrap();
//! let theirs = play.output(1).replace("Valid moves: 0", "Valid moves: 1");
//! let comparison = Comparison::new(&play, theirs.as_bytes());
//! assert_eq!(comparison.counts[0].name, "Valid moves");
//! let why = Diagnosis::new(&play, &comparison).finish().unwrap();
//! assert_eq!((why.misreadings, why.first_move), (vec![Misreading::PushAlsoAMove], 1));
//! ```

mod comparison;
mod diagnosis;
mod lines;
mod misreading;
mod shrink;
mod slips;
mod test_set;

use crate::{Board, Cell, Cells, Command, Level, Rules, script};
pub use comparison::{Comparison, Count, Square};
pub use diagnosis::{Diagnosis, Explanation};
pub use misreading::Misreading;
pub use shrink::{Shrinker, shrink};
pub use slips::{Slip, SlipKind};
pub use test_set::{BlocksCase, DEFAULT_SEED, test_files, test_set};

/// What a report says, apart from how it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ReportValues {
    blocks: Cells,
    man: Cell,
    /// In the report's order.
    counts: [u32; 5],
}

/// A Blocks level that plays these commands.
pub fn level_of(board: Board, commands: &[Command]) -> Level {
    Level {
        moves: script::write(Rules::BLOCKS, commands),
        ..Level::new(Rules::BLOCKS, board)
    }
}
