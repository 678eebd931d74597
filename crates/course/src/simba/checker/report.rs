//! What the checker found, with the words of memory for each failure. It converts into the
//! [`marking::Report`], which has the wording.

use gridstep_lc3::{Place, Program};
use gridstep_marking::{self as marking, AssignmentName, Kinds, Part, QuotedLine};

use super::blame::Blame;
use super::{GAME, Replay, Status, game};
use crate::{Assignment, Code, Scene};

#[derive(Clone, PartialEq)]
pub struct Report {
    /// `None` exactly when there is an error.
    pub assignment: Option<&'static Assignment>,
    /// Why it could not be checked at all: "it does not assemble: line 3: …".
    pub error: Option<String>,
    /// Each routine after those that it calls, and last the games, named [`GAME`].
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
    /// The routine to fix first, since this one fails by calling it.
    pub cause: Option<&'static str>,
    /// The simplest case that fails. `None` for a routine that fails only by strict warnings.
    pub failure: Option<Box<Failure>>,
    /// Each reads after the routine's name: "it changes R3 (line 80) and does not restore it".
    pub warnings: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Failure {
    /// The case, and what went wrong in it.
    pub sentence: String,
    /// A likely reason, from what the machine noticed.
    pub help: Option<String>,
    /// A line of the routine's own to look at, if one stands out.
    pub place: Option<Place>,
    /// In a game, before the last key.
    pub before: Scene,
    pub expected: Scene,
    pub actual: Scene,
    /// `None` where the contract does not fix the text.
    pub expected_output: Option<String>,
    /// What it printed; in a game, since the last key. A long output is cut short.
    pub output: String,
    pub replay: Replay,
}

impl Failure {
    pub(super) fn show(&mut self, program: &Program, blame: Option<Blame>) {
        self.place = blame.and_then(|blame| program.place_of(blame.address));
        self.replay.line = blame.and_then(|blame| blame.quoted(program));
        self.help = blame.and_then(Blame::help).or(self.help.take());
    }

    /// The number and text of its line in the code that was checked, short enough to quote.
    pub fn line_in(&self, code: &Code) -> Option<(usize, String)> {
        let Place { file, line } = self.place?;
        let file = code.files.get(file)?;
        QuotedLine::new(&file.name, &file.text, line).map(|quoted| (line, quoted.text))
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
        marking::Report::from(self).passed()
    }

    /// See [`marking::Report::lead`].
    pub fn lead(&self) -> Option<&Verdict> {
        let report = marking::Report::from(self);
        let lead = report.lead()?;
        (self.routines.iter()).find(|verdict| verdict.name == lead.name)
    }

    pub fn warning_count(&self) -> usize {
        marking::Report::from(self).warning_count()
    }

    /// See [`marking::Report::headline`].
    pub fn headline(&self) -> String {
        marking::Report::from(self).headline()
    }
}

impl From<&Report> for marking::Report {
    fn from(report: &Report) -> marking::Report {
        let is_missing = |one: &Verdict| matches!(one.status, Status::Missing { .. });
        let is_unfinished = report.routines.iter().any(is_missing);
        let part = |verdict: &Verdict| {
            let mut part = verdict.to_part(report.assignment);
            // The main program is the starter's, so a game earns nothing until the rest is written.
            if verdict.name == GAME && is_unfinished {
                part.kinds.passed = 0;
            }
            part
        };
        let is_stub = |name| {
            let stub = Status::Missing { has_label: true };
            (report.routines.iter()).any(|one| one.name == name && one.status == stub)
        };
        marking::Report {
            assignment: report.assignment.map(AssignmentName::from),
            meant_for: None,
            is_starter: (report.assignment)
                .is_some_and(|one| one.tasks().all(|task| is_stub(task.name))),
            error: report.error.clone(),
            parts: report.routines.iter().map(part).collect(),
        }
    }
}

impl From<Report> for marking::Report {
    fn from(report: Report) -> marking::Report {
        marking::Report::from(&report)
    }
}

impl Verdict {
    /// See [`Part::summary`].
    pub fn summary(&self) -> String {
        self.to_part(None).summary()
    }

    /// See [`Part::explanation`].
    pub fn explanation(&self) -> String {
        self.to_part(None).explanation()
    }

    /// The assignment is needed only for [`Part::about`] and [`Part::kinds`].
    pub(crate) fn to_part(&self, assignment: Option<&Assignment>) -> Part {
        let routine = assignment.and_then(|assignment| assignment.routine(self.name));
        let (about, case_noun) = match self.name {
            GAME => (game::ABOUT, "game"),
            _ => (routine.map_or("", |routine| routine.about), "case"),
        };
        Part {
            name: self.name.into(),
            about: about.into(),
            status: self.status,
            case_noun: case_noun.into(),
            cases: self.cases,
            tried: self.tried,
            passed: self.passed,
            kinds: assignment.map_or(Kinds::default(), |one| self.kinds(one)),
            cause: self.cause.map(String::from),
            failure: self.failure.as_ref().map(|failure| marking::Failure {
                sentence: failure.sentence.clone(),
                help: failure.help.clone(),
                line: failure.replay.line.clone(),
                exhibits: failure.replay.exhibits.clone(),
                case: failure.replay.case.clone(),
            }),
            warnings: self.warnings.clone(),
        }
    }

    fn kinds(&self, assignment: &Assignment) -> Kinds {
        let all = match assignment.routine(self.name) {
            // Calls in a row are one kind more.
            Some(routine) => routine.kinds.count + 1,
            None => game::kinds(assignment).count,
        };
        match (self.status, &self.failure) {
            (Status::Missing { .. }, _) => Kinds { passed: 0, all },
            (_, Some(failure)) => failure.replay.failing_kinds.failing_among(all),
            (Status::Pass, None) => Kinds { passed: all, all },
            // Warnings that count as failing are one kind more again.
            (Status::Fail, None) => Kinds {
                passed: all,
                all: all + 1,
            },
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
