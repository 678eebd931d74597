//! The one run loop, which every front end shares.

mod goal;
mod view;

pub use goal::{Goal, Stop};
pub use view::{ArrayView, Frame, Value, Variable};
