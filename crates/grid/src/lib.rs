//! Boards, rule sets, move scripts, the exercises' own file formats, a solver and marking tools.
//!
//! A [`Level`] is what an author makes. A [`Play`] is that level with its script run, and gives
//! the [`Position`] after any number of moves.
//!
//! ```
//! use gridstep_grid::{Play, read};
//!
//! let file = format!("@O......\n{}right right", "........\n".repeat(7));
//! let level = read::level(&file, None).unwrap();
//! let play = Play::of(&level).unwrap();
//! assert_eq!(play.step(1).unwrap().outcome.words, "valid push");
//! assert!(play.output(play.len()).starts_with("Final layout:\n..@O....\n"));
//! ```

mod board;
mod cells;
mod error;
mod level;
pub mod marking;
mod picture;
mod play;
mod position;
pub mod read;
pub mod rules;
pub mod script;
mod serial;
mod solver;

pub use board::{Board, Cell, Direction, Piece, SIZE};
pub use cells::Cells;
pub use error::InputError;
pub use level::Level;
pub use picture::Picture;
pub use play::{Play, Step};
pub use position::{Ending, Position, Trail};
pub use rules::{Effect, MoveOutcome, Rules};
pub use script::{Command, Script};
pub use solver::{Solver, Verdict};

/// The most moves that a script may hold.
pub const MAX_MOVES: usize = 1_000_000;

/// The largest file or script that is read: 8 MB.
pub const MAX_FILE_BYTES: usize = 8 << 20;
