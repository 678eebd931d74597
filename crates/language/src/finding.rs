//! A mistake that shows while a program runs.

use gridstep_text::sentence;

use crate::Site;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// A fixed name for its kind, such as `out-of-bounds`.
    pub code: &'static str,
    pub kind: FindingKind,
    /// The program's own step at fault. In a library function or a trap, that is the call.
    pub site: Site,
    /// The step to seek to, so that the next step is the one that makes the mistake.
    pub step: u64,
    /// What happened, with its values.
    pub message: String,
    /// What to try.
    pub help: String,
    /// Whether [`Settings::ignore_privilege`](crate::Settings) is the likely cure.
    pub needs_privilege: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// The run cannot go on.
    Fault,
    /// The run goes on as it would on a real machine.
    Warning,
}

impl Finding {
    /// What happened and what to try.
    pub fn sentences(&self) -> String {
        format!("{} {}", sentence(&self.message), sentence(&self.help))
    }
}

impl FindingKind {
    pub fn as_str(self) -> &'static str {
        match self {
            FindingKind::Fault => "fault",
            FindingKind::Warning => "warning",
        }
    }
}
