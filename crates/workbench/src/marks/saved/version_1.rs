//! Version 1 of saved marks, which holds results and sources in place of the files as they were sent.

use std::collections::BTreeMap;
use std::rc::Rc;

use gridstep_document::json;
use gridstep_grid::InputError;
use gridstep_judge::{Options, Points, Report};
use gridstep_marking::{
    Answers, Class, Credit, Decision, Identity, Mark, Marked, Row, Student, System,
};
use serde::{Deserialize, Serialize};

use super::{NO_SUBMISSION, damaged};
use crate::marks::Terms;
use crate::marks::given::{Given, Notes, TypedScore};
use crate::marks::queue::files_of;
use crate::marks::uploads::{Sent, Upload};

#[derive(Deserialize)]
struct Saved {
    options: SavedTerms,
    credit: Credit,
    points: BTreeMap<String, String>,
    system: Option<System>,
    passed_over: Vec<String>,
    marks: Vec<SavedMark>,
    /// Those whom a cancelled marking never reached. Their files were not saved.
    unmarked: Vec<Identity>,
}

#[derive(Deserialize)]
struct SavedTerms {
    assignment: Option<String>,
    #[serde(flatten)]
    options: Options,
    exercise: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct SavedMark {
    mark: Rc<Mark>,
    /// Whether it was made from older files or options.
    is_due: bool,
}

/// The students of such a file, who stand in the class as its first upload.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Restored {
    /// What the students were marked under.
    terms: Rc<Terms>,
    system: Option<System>,
    passed_over: Vec<String>,
    students: Vec<SavedMark>,
}

pub struct RestoredStudent {
    terms: Rc<Terms>,
    saved: SavedMark,
}

pub(super) fn read(text: &str) -> Result<Given, InputError> {
    let saved: Saved = json::read(text, 1)?;
    if !saved.marks.iter().all(SavedMark::is_whole) {
        return Err(damaged(NO_SUBMISSION));
    }
    let SavedTerms {
        assignment,
        options,
        exercise,
    } = saved.options;
    let decisions = (saved.marks.iter())
        .filter(|own| own.mark.decision() != Decision::default())
        .map(|own| (own.mark.student.id.clone(), notes_of(&own.mark).into()));
    let mut given = Given {
        assignment: assignment.clone(),
        exercise: exercise.as_deref().map(Rc::from),
        options,
        credit: saved.credit,
        points: saved.points,
        decisions: decisions.collect(),
        ..Given::default()
    };
    let unmarked = saved.unmarked.into_iter().filter_map(without_files);
    let unmarked = unmarked.map(|mark| SavedMark {
        mark,
        is_due: false,
    });
    let restored = Restored {
        terms: Rc::new(Terms {
            assignment,
            exercise,
            options,
        }),
        system: saved.system,
        passed_over: saved.passed_over,
        students: saved.marks.into_iter().chain(unmarked).collect(),
    };
    given.uploads.push(Upload {
        number: 1,
        answers: Answers::default(),
        sent: Sent::Restored(restored).into(),
    });
    Ok(given)
}

fn notes_of(mark: &Mark) -> Notes {
    let decision = mark.decision();
    Notes {
        chosen: decision.chosen,
        chosen_by_exercise: decision.chosen_by_exercise,
        fixed: decision.fixed,
        drafts: Vec::new(),
        score: decision.overridden.map(|own| TypedScore {
            text: Points::show(own.score),
            against: own.against,
            is_confirmed: true,
        }),
        comment: decision.comment,
    }
}

/// Files that are missing from the saved marks must not become a zero.
fn without_files(student: Identity) -> Option<Rc<Mark>> {
    let reason = "the saved marks do not hold this student's files, so add them again";
    let row = Row {
        name: student.id.clone(),
        report: Report::needing_person(reason),
        code: None,
    };
    let marked = Marked {
        rows: vec![row],
        ..Marked::default()
    };
    Mark::new(student, marked).map(Rc::new)
}

impl SavedMark {
    fn is_whole(&self) -> bool {
        let rows = self.mark.submissions().iter().chain(&self.mark.fixed);
        let mut programs = rows.filter_map(|row| row.code.as_ref());
        !self.mark.submissions().is_empty() && programs.all(|code| !code.files.is_empty())
    }

    fn student(&self) -> Student {
        // Two attempts may each have a header of one name, and the first is the one that is used.
        let mut rows = Vec::from_iter(self.mark.submissions());
        rows[..=self.mark.chosen()].rotate_right(1);
        let files = rows
            .iter()
            .filter_map(|row| Some(files_of(&row.name, row.code.as_ref()?)));
        let identity = &self.mark.student;
        Student::new(identity.id.clone(), identity.clone()).with_files(files.flatten())
    }
}

impl Restored {
    pub fn is_whole(&self) -> bool {
        self.students.iter().all(SavedMark::is_whole)
    }

    pub fn class(&self) -> Class {
        Class {
            students: self.students.iter().map(SavedMark::student).collect(),
            passed_over: self.passed_over.clone(),
            ignored: Vec::new(),
            system: self.system,
            assumed: None,
        }
    }

    pub fn student(&self, id: &str) -> Option<RestoredStudent> {
        let saved = self.students.iter().find(|own| own.mark.student.id == id)?;
        Some(RestoredStudent {
            terms: self.terms.clone(),
            saved: saved.clone(),
        })
    }
}

impl RestoredStudent {
    /// Their mark with no decision in it, or `None` where their sources must be checked again.
    pub fn mark_under(&self, terms: &Terms) -> Option<Rc<Mark>> {
        let SavedMark { mark, is_due } = &self.saved;
        let has_source = mark.submissions().iter().any(|row| row.code.is_some());
        let undecided = || Mark::clone(mark).decided(&Decision::default(), None).into();
        match has_source {
            true => (*terms == *self.terms && !is_due).then(undecided),
            // No option changes why a file is no submission, but another assignment may.
            false if terms.assignment == self.terms.assignment && !is_due => Some(undecided()),
            false => without_files(mark.student.clone()),
        }
    }

    /// Adds what was found in the files that were not sources, since it cannot be found again.
    pub fn add_other_files(&self, marked: &mut Marked) {
        let mark = &self.saved.mark;
        let unread = mark.submissions().iter().filter(|row| row.code.is_none());
        marked.rows.extend(unread.cloned());
        marked.rows.sort_by(|a, b| a.name.cmp(&b.name));
        marked.passed_over = mark.passed_over.clone();
    }
}
