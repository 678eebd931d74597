//! The one checker: it has an assignment judge a program, and makes the report.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::slices::Sliced;
use crate::{Assignment, Build, Fit, Kinds, Options, Part, Report, Shortfall, Status, Unchecked};

/// Starts to check one program. What keeps it from being checked comes out as the report's error.
pub fn check(
    assignment: Arc<dyn Assignment>,
    build: Arc<Build>,
    options: Options,
) -> Sliced<Report> {
    Sliced::new(async move {
        let mut parts = match assignment.judge(&build, options).await {
            Ok(parts) => parts,
            Err(Unchecked {
                reason,
                needs_person,
            }) => {
                return Report {
                    needs_person,
                    ..Report::refused(reason)
                };
            }
        };
        for part in &mut parts {
            if options.strict && !part.warnings.is_empty() {
                part.fail_for_warnings(Shortfall::StrictWarnings);
            }
        }
        Report {
            earlier_parts: assignment.earlier_parts(),
            assignment: Some(assignment.name()),
            error: None,
            needs_person: false,
            meant_for: match assignment.fit(&build) {
                Fit::Sibling(name) => Some(name),
                _ => None,
            },
            is_starter: assignment.is_starter(build.code(), &parts),
            lacks_every_routine: assignment.lacks_every_routine(&build),
            fit_of_name: 0,
            parts,
        }
    })
}

/// Counts a part's cases as they are judged. `K` tells their kinds apart.
pub struct Tally<K> {
    pub cases: usize,
    pub tried: usize,
    pub passed: usize,
    /// Whether each kind of case has passed every time.
    kinds: BTreeMap<K, bool>,
}

impl<K> Default for Tally<K> {
    fn default() -> Self {
        Tally {
            cases: 0,
            tried: 0,
            passed: 0,
            kinds: BTreeMap::new(),
        }
    }
}

impl<K: Ord> Tally<K> {
    pub fn add(&mut self, kind: K, has_passed: bool) {
        self.cases += 1;
        self.tried += 1;
        self.passed += usize::from(has_passed);
        *self.kinds.entry(kind).or_insert(true) &= has_passed;
    }

    /// Counts a case that was not tried, and so does not pass.
    pub fn skip(&mut self, kind: K) {
        self.add(kind, false);
        self.tried -= 1;
    }

    /// The part with these counts, and with no failure to show yet.
    pub fn part(&self, name: &str, about: &str) -> Part {
        Part {
            name: name.into(),
            about: about.into(),
            status: match self.passed == self.cases {
                true => Status::Pass,
                false => Status::Fail,
            },
            case_noun: "case".into(),
            cases: self.cases,
            tried: self.tried,
            passed: self.passed,
            kinds: Kinds {
                passed: self
                    .kinds
                    .values()
                    .filter(|&&has_passed| has_passed)
                    .count(),
                all: self.kinds.len().max(1),
            },
            hidden_cases: 0,
            shortfall: Shortfall::FailsCases,
            cause: None,
            failure: None,
            warnings: Vec::new(),
        }
    }
}
