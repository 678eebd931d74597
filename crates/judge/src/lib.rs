//! What an [`Assignment`] is, and all that assignments share. It knows none of them.
//!
//! A [`Build`] is a program and what its language makes of it. [`check`] has an assignment judge
//! one, and gives a [`Report`]. To do so, the assignment runs cases in the harness of [`c`] or [`lc3`].

mod assignment;
mod build;
pub mod c;
mod check;
mod displays;
mod exhibit;
mod file_kind;
pub mod lc3;
mod listing;
mod loaded;
mod makeup;
pub mod names;
pub mod output;
mod points;
mod report;
mod sift;
mod size;
pub mod slices;

pub use assignment::{Assignment, BroughtIn, Fit, Judging, Options};
pub use build::Build;
pub use check::{Tally, check};
pub use displays::{DisplayFigure, Displays};
pub use exhibit::{Exhibit, Figure, Value};
pub use file_kind::{FileKind, check_code_size};
pub use listing::Listing;
pub use loaded::{Follower, LiveBoard, Loaded, Misplay, stand_ins_in_words};
pub use makeup::Makeup;
pub use names::is_toml;
pub use points::{Points, PointsError};
pub use report::{
    AssignmentName, Case, Failure, Kinds, Part, QuotedLine, Report, Shortfall, Status, Unchecked,
};
pub use sift::{Neighbour, Rejection, RejectionKind, linked_extensions, object_extensions, sift};
pub use size::check_size;
