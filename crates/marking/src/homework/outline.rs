//! How a homework's exercises share one report and one bundle of files.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridstep_judge::{
    Assignment, AssignmentName, Case, Failure, Part, Report, Shortfall, Status, Tally,
};
use gridstep_language::{Code, SourceFile};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub name: AssignmentName,
    pub exercises: Vec<Heading>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heading {
    pub title: String,
    /// Each part's own name, and its name among all the homework's parts.
    pub columns: Vec<(String, String)>,
}

/// What the [`Case`] of a homework's failure holds.
#[derive(Serialize, Deserialize)]
pub struct ExerciseCase {
    pub exercise: usize,
    /// `None` where the program could not be run.
    pub case: Option<Case>,
}

/// Where one exercise's files lie in a bundle: `2. Largest/`.
#[derive(Clone)]
pub struct Folder(String);

impl Outline {
    pub fn new(title: &str, exercises: &[(String, Arc<dyn Assignment>)]) -> Outline {
        let mut taken = BTreeSet::new();
        let heading = |(title, assignment): &(String, Arc<dyn Assignment>)| {
            let parts = assignment.parts();
            // These marks separate the parts in a list of points, where capitals do not count.
            let plain = title.replace([',', ';', '='], "");
            let column = |part: &String| {
                let mut column = match parts.len() {
                    1 => plain.trim().into(),
                    _ => format!("{}: {part}", plain.trim()),
                };
                while !taken.insert(column.to_ascii_lowercase()) {
                    column += "′";
                }
                (part.clone(), column)
            };
            Heading {
                title: title.clone(),
                columns: parts.iter().map(column).collect(),
            }
        };
        Outline {
            name: AssignmentName {
                id: "homework".into(),
                name: title.into(),
            },
            exercises: exercises.iter().map(heading).collect(),
        }
    }

    pub fn folder(&self, exercise: usize) -> Folder {
        let title = self.exercises[exercise].title.replace(['/', '\\'], " ");
        Folder(format!("{}. {title}/", exercise + 1))
    }

    /// Joins a report for each exercise. One that was not handed in has none.
    pub fn report(&self, reports: impl Iterator<Item = Option<Report>>) -> Report {
        let mut whole = Report {
            assignment: Some(self.name.clone()),
            ..Report::default()
        };
        for (index, (heading, report)) in self.exercises.iter().zip(reports).enumerate() {
            whole.needs_person |= report.as_ref().is_some_and(|own| own.needs_person);
            for (name, column) in &heading.columns {
                let mut part = match report.as_ref().and_then(|own| own.part(name)) {
                    Some(part) => heading.adopt(part.clone(), index),
                    None => unchecked(report.as_ref(), index),
                };
                part.name.clone_from(column);
                whole.parts.push(part);
            }
        }
        whole
    }
}

impl Heading {
    /// Makes a part refer to other parts and to its case as the homework knows them.
    fn adopt(&self, mut part: Part, exercise: usize) -> Part {
        let broken = match &mut part.shortfall {
            Shortfall::Breaks(other) => Some(other),
            _ => None,
        };
        for name in part.cause.iter_mut().chain(broken) {
            if let Some((_, column)) = self.columns.iter().find(|(own, _)| own == name) {
                name.clone_from(column);
            }
        }
        let mut next = part.failure.as_mut();
        while let Some(failure) = next {
            let case = Some(failure.case.clone());
            failure.case = Case::new(&ExerciseCase { exercise, case });
            next = failure.in_full.as_deref_mut();
        }
        part
    }
}

/// A part of an exercise whose program is absent, or could not be checked.
fn unchecked(report: Option<&Report>, exercise: usize) -> Part {
    let (status, shortfall) = match report {
        Some(_) => (Status::Fail, Shortfall::NotJudged),
        None => (Status::Missing { has_label: false }, Shortfall::NotHandedIn),
    };
    let failure = report.map(|report| Failure {
        sentence: report.headline(),
        help: None,
        line: None,
        exhibits: Vec::new(),
        case: Case::new(&ExerciseCase {
            exercise,
            case: None,
        }),
        in_full: None,
    });
    Part {
        status,
        shortfall,
        failure,
        ..Tally::<()>::default().part("", "")
    }
}

impl Folder {
    pub fn program_in(&self, bundle: &Code) -> Option<Code> {
        let own = |file: &SourceFile| {
            let name = file.name.strip_prefix(&self.0)?.into();
            Some(SourceFile {
                name,
                ..file.clone()
            })
        };
        let files = Vec::from_iter(bundle.files.iter().filter_map(own));
        (!files.is_empty()).then(|| Code {
            files,
            ..Code::default()
        })
    }

    /// Puts a program in place of what the folder held.
    pub fn put(&self, program: &Code, bundle: &mut Code) {
        let is_own = |file: &SourceFile| file.name.starts_with(&self.0);
        let start = (bundle.files.iter().position(is_own)).unwrap_or(bundle.files.len());
        bundle.files.retain(|file| !is_own(file));
        let inside = |file: &SourceFile| SourceFile {
            name: format!("{}{}", self.0, file.name),
            ..file.clone()
        };
        bundle
            .files
            .splice(start..start, program.files.iter().map(inside));
    }

    /// Whether it is the last folder of this path.
    pub(super) fn holds(&self, path: &str) -> bool {
        (path.rsplit('/').nth(1)).is_some_and(|last| self.0.strip_suffix('/') == Some(last))
    }
}
