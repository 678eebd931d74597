//! What a run works towards, and why it stops.

use crate::{Finding, Place};

/// What [`Debugger::run`](super::Debugger::run) works towards.
///
/// A goal lasts through [`Stop::Budget`], [`Stop::Input`] and [`Stop::Warning`]. After any other
/// stop it is [`Goal::Continue`] again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Continue,
    StepInto,
    StepOver,
    /// In `main`, the same as [`Goal::Continue`].
    StepOut,
    RunTo(Place),
    StepBack,
    /// Goes back to the last breakpoint or change of a watched value, or else to the start.
    RunBack,
    /// Goes to a step, at most the furthest so far. Nothing stops it on the way.
    Seek(u64),
}

/// Why [`Debugger::run`](super::Debugger::run) returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The budget is spent. Run again to go on.
    Budget,
    /// The goal is reached.
    Done,
    Halted,
    /// The program waits for a line of standard input.
    Input,
    /// Before a step that has a breakpoint.
    Breakpoint,
    /// After the step that changed the value, or before it when going back.
    Watch {
        path: String,
        old: String,
        new: String,
        writer: Option<Place>,
    },
    /// Part-way through the step that it is about. Run again to go on.
    Warning(Finding),
    /// Only going back gets away from it.
    Fault(Finding),
}
