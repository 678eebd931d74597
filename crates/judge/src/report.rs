//! What a check found, as owned data, and the words for it.

use gridstep_text::{counted, grouped, sentence};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Exhibit;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// `None` exactly when there is an error.
    pub assignment: Option<AssignmentName>,
    /// Why it could not be checked at all: "it does not assemble: line 3: …".
    pub error: Option<String>,
    /// Each part comes after those that it depends on.
    pub parts: Vec<Part>,
    /// The names of the parts that are brought along from an earlier assignment.
    #[serde(default)]
    pub earlier_parts: Vec<String>,
    /// The name of another assignment, where the program seems to have been written for that.
    pub meant_for: Option<String>,
    /// Whether it is the starter, with none of the work done.
    pub is_starter: bool,
    /// Whether the cases call routines of the student's, and the program has none of them.
    #[serde(default)]
    pub lacks_every_routine: bool,
    /// In a class, how much its path says that it is the work for an exercise. A test's is below 0.
    #[serde(default)]
    pub fit_of_name: i8,
    /// Whether the error may be Gridstep's and not the student's, so that it must not become a score.
    #[serde(default)]
    pub needs_person: bool,
}

/// Why a program could not be checked at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unchecked {
    /// The end of a sentence.
    pub reason: String,
    /// See [`Report::needs_person`].
    pub needs_person: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AssignmentName {
    /// For sheets and the command line. It never changes.
    pub id: String,
    pub name: String,
}

/// The verdict on one routine, or on the program as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    /// What the part should do, in one sentence.
    pub about: String,
    pub status: Status,
    /// What one of its cases is called: "case" or "game".
    pub case_noun: String,
    pub cases: usize,
    /// Fewer than `cases` when the check gave up, after a few cases that never finished.
    pub tried: usize,
    pub passed: usize,
    pub kinds: Kinds,
    /// How many of its cases students are not shown.
    #[serde(default)]
    pub hidden_cases: usize,
    /// What makes it fail, if it does.
    #[serde(default)]
    pub shortfall: Shortfall,
    /// The part to fix first, since this one fails only by depending on it.
    pub cause: Option<String>,
    /// The simplest case that fails, if any does.
    pub failure: Option<Failure>,
    /// Each reads after the part's name: "it changes R3 (line 80) and does not restore it".
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shortfall {
    #[default]
    FailsCases,
    /// It passes its cases, but has warnings, and [`Options::strict`](crate::Options) is on.
    StrictWarnings,
    /// It passes its cases, but what it is warned of makes the part with this name fail.
    Breaks(String),
    /// A mistake elsewhere keeps its cases from being judged.
    NotJudged,
    /// It is part of a homework, and the student sent no program for its exercise.
    NotHandedIn,
    /// It is not written as the exercise asks, so no case counts, however many pass.
    BreaksRule,
}

/// How many kinds of case pass entirely, so that many easy cases do not hide a few hard ones.
///
/// They are judged on the part's own code, with right answers in place of the wrong or unwritten
/// routines that it calls. None passes in a part that is missing or could not be judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kinds {
    pub passed: usize,
    pub all: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Pass,
    Fail,
    /// The routine is a stub, or its label is absent.
    Missing {
        has_label: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// The case, and what went wrong in it.
    pub sentence: String,
    /// A likely reason, or what to try.
    pub help: Option<String>,
    /// A line of the part's own to look at, if one stands out.
    pub line: Option<QuotedLine>,
    pub exhibits: Vec<Exhibit>,
    pub case: Case,
    /// For a hidden case, all that is kept from the student. Only a marker may see it.
    #[serde(default)]
    pub in_full: Option<Box<Failure>>,
}

/// A line of the code as it was when it was checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuotedLine {
    pub file: String,
    /// Counted from 1.
    pub number: usize,
    pub text: String,
    /// Why this line is shown, as a sentence or two.
    pub reason: Option<String>,
}

/// All that it takes to run one case again. Only the assignment that made it can read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case(String);

impl Report {
    /// The report on something that could not be checked.
    pub fn refused(reason: impl Into<String>) -> Report {
        Report {
            error: Some(reason.into()),
            ..Report::default()
        }
    }

    /// The report on something that could not be checked, where the cause may lie with Gridstep.
    pub fn needing_person(reason: impl Into<String>) -> Report {
        Report {
            needs_person: true,
            ..Report::refused(reason)
        }
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.lead().is_none()
    }

    pub fn part(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| part.name == name)
    }

    /// The part that the headline names: the first that is unwritten or fails by its own fault.
    /// A stub for earlier work comes last, since the program runs without it.
    pub fn lead(&self) -> Option<&Part> {
        let can_wait = |part: &&Part| {
            part.status == Status::Missing { has_label: true }
                && self.earlier_parts.contains(&part.name)
        };
        (self.parts.iter())
            .filter(|part| part.status != Status::Pass && part.cause.is_none())
            .min_by_key(can_wait)
    }

    /// What a student should look at: the first part that is written and fails by its own fault,
    /// or else the first that is not written yet.
    pub fn first_to_fix(&self) -> Option<&Part> {
        let is_wrong = |part: &&Part| part.status == Status::Fail && part.cause.is_none();
        self.parts.iter().find(is_wrong).or_else(|| self.lead())
    }

    pub fn warning_count(&self) -> usize {
        self.parts.iter().map(|part| part.warnings.len()).sum()
    }

    /// The whole report in a sentence or two.
    pub fn headline(&self) -> String {
        if let (Some(other), Some(own), false) = (&self.meant_for, &self.assignment, self.passed())
        {
            return format!(
                "This looks like “{other}”, but the assignment is “{}”.",
                own.name
            );
        }
        match (&self.error, self.lead(), self.warning_count()) {
            (Some(error), ..) => sentence(error),
            (_, Some(lead), _) => format!("{}: {}", lead.name, lead.explanation()),
            (.., 0) => "Everything passes.".into(),
            (.., count) => format!("Everything passes, with {}.", counted(count, "warning")),
        }
    }
}

impl Unchecked {
    pub fn by_gridstep(reason: impl Into<String>) -> Unchecked {
        Unchecked {
            reason: reason.into(),
            needs_person: true,
        }
    }

    pub fn sentence(self) -> String {
        sentence(&self.reason)
    }
}

/// The program itself is at fault.
impl From<String> for Unchecked {
    fn from(reason: String) -> Unchecked {
        Unchecked {
            reason,
            needs_person: false,
        }
    }
}

impl Part {
    /// Makes a part that passes its cases fail all the same. Its warnings count as one more kind of case.
    pub fn fail_for_warnings(&mut self, shortfall: Shortfall) {
        if self.status == Status::Pass {
            (self.status, self.kinds.all) = (Status::Fail, self.kinds.all + 1);
            self.shortfall = shortfall;
        }
    }

    /// A few words for a table: "passes all 112 cases", "not written yet".
    pub fn summary(&self) -> String {
        let all = counted(self.cases, &self.case_noun);
        let every = match self.cases {
            1 => format!("its one {}", self.case_noun),
            _ => format!("all {all}"),
        };
        let failed = self.tried.saturating_sub(self.passed);
        match (self.status, &self.shortfall) {
            (_, Shortfall::NotHandedIn) => "no file was found for it".into(),
            (Status::Missing { has_label: true }, _) => "not written yet".into(),
            (Status::Missing { has_label: false }, _) => "the label is missing".into(),
            (Status::Pass, _) => format!("passes {every}"),
            (_, Shortfall::StrictWarnings) => "has warnings, which count as failing".into(),
            (_, Shortfall::Breaks(other)) => format!("passes by itself, but breaks {other}"),
            (_, Shortfall::NotJudged) => "could not be judged".into(),
            (_, Shortfall::BreaksRule) if failed == 0 => {
                "gives the right results, but breaks a rule".into()
            }
            // Marks that were saved as version 1 do not say what the shortfall is.
            _ if failed == 0 => "fails".into(),
            _ if self.tried < self.cases => {
                let failed = counted(failed, &self.case_noun);
                format!("fails {failed}, so the rest were skipped")
            }
            _ if self.passed == 0 => format!("fails {every}"),
            _ => format!("fails {} of {all}", grouped(failed as u64)),
        }
    }

    /// The status in a word, which is "follows" for a failure that has its cause in another part.
    pub fn verdict(&self) -> &'static str {
        match self.status {
            Status::Fail if self.cause.is_some() => "follows",
            status => status.as_str(),
        }
    }

    /// Why it has its status, in a sentence.
    pub fn explanation(&self) -> String {
        match (&self.cause, &self.failure, self.warnings.first()) {
            (Some(cause), ..) => format!("Fix {cause} first, because this depends on it."),
            (_, Some(failure), _) => failure.sentence.clone(),
            (.., Some(warning)) if self.status == Status::Fail => sentence(warning),
            _ => sentence(&self.summary()),
        }
    }
}

impl Status {
    /// Its name in sheets.
    pub fn as_str(self) -> &'static str {
        match self {
            Status::Pass => "pass",
            Status::Fail => "fail",
            Status::Missing { .. } => "missing",
        }
    }
}

impl QuotedLine {
    /// Quotes a line of a source, without its indentation and cut to a length that fits a report.
    pub fn new(file: &str, source: &str, number: usize) -> Option<QuotedLine> {
        let line = source.lines().nth(number.checked_sub(1)?)?;
        let words: Vec<&str> = line.split_whitespace().collect();
        Some(QuotedLine {
            file: file.into(),
            number,
            text: format!("{:.100}", words.join(" ")),
            reason: None,
        })
    }
}

impl Case {
    /// Wraps an assignment's own description of a case, which must be a value that JSON can hold.
    pub fn new(description: &impl Serialize) -> Case {
        Case(serde_json::to_string(description).expect("a case is plain data"))
    }

    /// `None` for a case that is damaged, or that another assignment made.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(&self.0).ok()
    }
}
