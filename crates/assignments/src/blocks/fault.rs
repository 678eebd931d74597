//! How a run differs from the right one.

use std::fmt;

use gridstep_grid::marking::Comparison;
use gridstep_grid::{Level, Play};
use gridstep_judge::c::End;

use super::IS_PLAYABLE;

/// The most that one run may print. A report is about 200 bytes.
pub const OUTPUT_LIMIT: usize = 1 << 20;

/// A level that the program fails, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub level: Level,
    pub play: Play,
    pub end: End,
    pub comparison: Comparison,
}

/// It displays as a few words for a list of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Crashed,
    OutOfTime,
    TooMuchOutput,
    /// The board and the counts are right, but not how they are written.
    WrongFormat,
    WrongReport,
}

impl Fault {
    /// `None` if the run gave the level's report.
    pub(super) fn in_run(level: &Level, end: &End, output: &[u8]) -> Option<Fault> {
        let play = Play::of(level).expect(IS_PLAYABLE);
        let has_exited = end.has_exited();
        if has_exited && output == play.output(play.len()).as_bytes() {
            return None;
        }
        let comparison = Comparison::new(&play, output);
        (!has_exited || !comparison.is_exact()).then(|| Fault {
            level: level.clone(),
            play,
            end: end.clone(),
            comparison,
        })
    }

    pub fn kind(&self) -> FaultKind {
        match self.end {
            End::Crashed(_) => FaultKind::Crashed,
            End::OutOfTime => FaultKind::OutOfTime,
            End::TooMuchOutput => FaultKind::TooMuchOutput,
            End::Exited { .. } if self.comparison.has_right_values() => FaultKind::WrongFormat,
            End::Exited { .. } => FaultKind::WrongReport,
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FaultKind::Crashed => f.write_str("crashed"),
            FaultKind::OutOfTime => f.write_str("ran out of time"),
            FaultKind::TooMuchOutput => write!(f, "printed more than {} MB", OUTPUT_LIMIT >> 20),
            FaultKind::WrongFormat => f.write_str("right values, wrong format"),
            FaultKind::WrongReport => f.write_str("wrong report"),
        }
    }
}
