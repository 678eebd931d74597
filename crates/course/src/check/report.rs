//! What the checker found, as data.

use gridstep_lc3::Place;

use super::{Replay, sentence};
use crate::{Assignment, Code, Scene};

#[derive(Clone, PartialEq)]
pub struct Report {
    /// `None` exactly when there is an error.
    pub assignment: Option<&'static Assignment>,
    /// Why it could not be checked at all: "it does not assemble: line 3: …".
    pub error: Option<String>,
    /// Each routine after those that it calls, and last the games, named [`GAME`](super::GAME).
    pub routines: Vec<Verdict>,
}

#[derive(Clone, PartialEq)]
pub struct Verdict {
    pub name: &'static str,
    pub status: Status,
    pub cases: usize,
    /// Fewer than `cases` when the checker gave up, after a few that never returned.
    pub tried: usize,
    pub passed: usize,
    /// The routine to mend first, since this one fails by calling it.
    pub cause: Option<&'static str>,
    /// The simplest case that fails. `None` for a routine that fails only by strict warnings.
    pub failure: Option<Box<Failure>>,
    /// Each reads after the routine's name: "it changes R3 (line 80) and does not put it back".
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Pass,
    Fail,
    /// The routine is a stub, or its label is absent.
    Missing {
        has_label: bool,
    },
}

#[derive(Clone, PartialEq)]
pub struct Failure {
    /// The case, and what went wrong in it.
    pub sentence: String,
    /// A likely reason, from what the machine noticed.
    pub help: Option<String>,
    /// The line that wrote the wrong value, or at which the run ended.
    pub place: Option<Place>,
    /// In a game, before the last key.
    pub before: Scene,
    pub expected: Scene,
    pub actual: Scene,
    /// `None` where the contract does not fix the text.
    pub expected_output: Option<String>,
    /// What it printed; in a game, since the last key. Only the start of a flood is kept.
    pub output: String,
    pub replay: Replay,
}

impl Failure {
    /// The number and text of its line in the code that was checked, short enough to quote.
    pub fn line_in(&self, code: &Code) -> Option<(usize, String)> {
        let Place { file, line } = self.place?;
        let text = code.files.get(file)?.text.lines().nth(line - 1)?;
        let words: Vec<&str> = text.split_whitespace().collect();
        Some((line, format!("{:.100}", words.join(" "))))
    }
}

impl Report {
    pub fn refused(reason: impl Into<String>) -> Report {
        Report {
            assignment: None,
            error: Some(reason.into()),
            routines: Vec::new(),
        }
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.lead().is_none()
    }

    /// What to mend first: the first routine that is not written, or is wrong by its own fault.
    pub fn lead(&self) -> Option<&Verdict> {
        let mut wrong = self.routines.iter().filter(|v| v.status != Status::Pass);
        wrong.find(|verdict| verdict.cause.is_none())
    }

    pub fn warning_count(&self) -> usize {
        self.routines.iter().map(|v| v.warnings.len()).sum()
    }

    /// The whole report in a sentence or two.
    pub fn headline(&self) -> String {
        match (&self.error, self.lead(), self.warning_count()) {
            (Some(error), ..) => sentence(error),
            (_, Some(lead), _) => format!("{}: {}", lead.name, lead.explanation()),
            (.., 0) => "Everything passes.".into(),
            (.., 1) => "Everything passes, with 1 warning.".into(),
            (.., count) => format!("Everything passes, with {count} warnings."),
        }
    }
}

impl Verdict {
    /// A few words for a table: "passes all 112 cases", "not written yet".
    pub fn summary(&self) -> String {
        let Verdict {
            cases,
            tried,
            passed,
            ..
        } = *self;
        let noun = if self.name == super::GAME {
            "games"
        } else {
            "cases"
        };
        match self.status {
            Status::Missing { has_label: true } => "not written yet".into(),
            Status::Missing { has_label: false } => "the label is missing".into(),
            Status::Pass => format!("passes all {cases} {noun}"),
            Status::Fail if self.failure.is_none() => "has warnings, which count as failing".into(),
            Status::Fail if tried < cases => {
                format!("fails {} of the first {tried} {noun}", tried - passed)
            }
            Status::Fail => format!("fails {} of {cases} {noun}", cases - passed),
        }
    }

    /// Why it has its status, cause first.
    pub fn explanation(&self) -> String {
        match (self.cause, &self.failure, self.warnings.first()) {
            (Some(cause), ..) => format!("Mend {cause} first: this depends on it."),
            (_, Some(failure), _) => failure.sentence.clone(),
            (.., Some(warning)) if self.status == Status::Fail => sentence(warning),
            _ => sentence(&self.summary()),
        }
    }

    pub(super) fn missing(name: &'static str, has_label: bool) -> Verdict {
        Verdict {
            name,
            status: Status::Missing { has_label },
            cases: 0,
            tried: 0,
            passed: 0,
            cause: None,
            failure: None,
            warnings: Vec::new(),
        }
    }
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Status::Pass => "pass",
            Status::Fail => "fail",
            Status::Missing { .. } => "missing",
        }
    }
}
