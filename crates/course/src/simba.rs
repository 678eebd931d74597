//! The LC-3 jungle assignments: loads a program with a board, follows it as it runs, and checks it.
//!
//! ```
//! use gridstep_course::{gallery, simba};
//!
//! let starter = gallery::program("simba-starter").unwrap().code();
//! let mut check = simba::check(&starter, &simba::Options::default());
//! let report = std::iter::repeat_with(|| check.advance()).flatten().next().unwrap();
//! assert_eq!(report.headline(), "IS_INPUT_VALID: Not written yet.");
//! ```

mod assignment;
pub mod checker;
mod grader;
mod layout;
pub mod list;
mod load;
mod referee;
pub mod scene;

pub use assignment::Assignment;
pub use checker::by_hand::{Outcome, call_by_hand, retry};
pub use checker::replay::debug;
pub use checker::{GAME, Input, Options, Routine};
pub use grader::{Grader, check};
pub use layout::{Layout, defines_grid, unwritten};
pub use load::{Feed, FileError, Loaded, lacks_jungle, load, load_units};
pub use referee::{Difference, Mismatch, Referee};
pub use scene::{Scene, Spot, Variable};

pub(crate) use layout::is_stub;
