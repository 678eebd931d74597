//! What the panel's components ask of the lab.

use gridstep_course::check::Options;
use gridstep_course::{Code, Loaded};
use gridstep_lc3::{Edit, Goal, Location};
use yew::Callback;

use crate::state::speed::Speed;

#[derive(Clone)]
pub enum Request {
    RunOrPause,
    Go(Goal),
    /// Goes on after a warning, and with `true` never stops for that one again.
    Continue(bool),
    Reset,
    /// Starts again with the files as they are now, in the checker's case if one is set up.
    Reload,
    /// Shows the check in place of the machine.
    Check(Options),
    HideCheck,
    /// Sets one of the checker's cases up.
    Debug(Case),
    Speed(Speed),
    StepIntoTraps(bool),
    Keys(Vec<u8>),
    Edit(Edit),
    ToggleWatch(Location),
    WhoWrote(Location),
    /// In the file shown.
    ToggleBreakpoint(usize),
    RunToLine(usize),
    /// By its index in [`Sources::breakpoints`].
    Condition(usize, String),
    RemoveBreakpoint(usize),
    ShowFile(String),
    /// Shows a line of a file, with the caret on it.
    GoToLine(String, usize),
    GoToAddress(u16),
}

/// One of the checker's cases, with what came of it.
#[derive(Clone, PartialEq)]
pub struct Case {
    pub words: String,
    /// Sets it up, for the files as they are by then. As a callback, its code stays in the
    /// checker's download.
    pub load: Callback<Code, Result<Loaded, String>>,
}

impl Request {
    /// Whether the person will want to see the machine next.
    pub(super) fn needs_machine(&self) -> bool {
        use Request::*;
        matches!(self, RunOrPause | Go(_) | RunToLine(_) | Keys(_) | Debug(_))
    }
}
