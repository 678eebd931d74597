//! The marks as one file, to be opened again for a regrade.

use std::collections::BTreeMap;
use std::rc::Rc;

use gridstep_document::json;
use gridstep_grid::InputError;
use gridstep_judge::Options;
use gridstep_marking::{Credit, Identity, Mark, Student, System};
use serde::{Deserialize, Serialize};

use super::queue::files_of;
use super::{Entry, Marks, Terms};
use crate::storage::downloads::Download;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    gridstep: u32,
    options: SavedTerms,
    credit: Credit,
    points: BTreeMap<String, String>,
    system: Option<System>,
    passed_over: Vec<String>,
    /// `gridstep_document::open` knows the file by this name.
    marks: Vec<SavedMark>,
    /// Those whom a cancelled marking never reached. Their files are not saved.
    unmarked: Vec<Identity>,
}

#[derive(Serialize, Deserialize)]
struct SavedTerms {
    assignment: Option<String>,
    #[serde(flatten)]
    options: Options,
    exercise: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedMark {
    mark: Rc<Mark>,
    is_due: bool,
}

impl Marks {
    pub fn save(&mut self) -> Download {
        self.is_saved = true;
        let marked = |(index, entry): (usize, &Entry)| {
            Some(SavedMark {
                mark: entry.mark.clone()?,
                is_due: entry.is_due || self.queue.has_copy_of(index),
            })
        };
        let unmarked = self
            .entries
            .iter()
            .filter(|entry| entry.is_due && entry.mark.is_none());
        let saved = Saved {
            gridstep: VERSION,
            options: SavedTerms {
                assignment: self.terms.assignment.clone(),
                options: self.terms.options,
                exercise: self.terms.exercise.clone(),
            },
            credit: self.scheme.credit,
            points: self.typed_points.clone(),
            system: self.system,
            passed_over: self.passed_over.clone(),
            marks: self.entries.iter().enumerate().filter_map(marked).collect(),
            unmarked: unmarked
                .map(|entry| entry.student.identity().clone())
                .collect(),
        };
        let bytes = serde_json::to_vec(&saved).expect("marks are plain data");
        Download::new("gridstep-marks.json", bytes)
    }

    /// Opens what [`Marks::save`] wrote. Nobody is marked again until an option changes.
    pub fn open(bytes: &[u8]) -> Result<Marks, InputError> {
        let saved: Saved = json::read(&gridstep_text::decode(bytes), VERSION)?;
        let SavedTerms {
            assignment,
            options,
            exercise,
        } = saved.options;
        let terms = Terms {
            assignment,
            exercise,
            options,
        };
        let is_unknown = terms.assignment.is_some() && terms.assignment().is_none();
        let is_empty = |SavedMark { mark, .. }: &SavedMark| {
            let rows = mark.submissions().iter().chain(&mark.fixed);
            let mut programs = rows.filter_map(|row| row.code.as_ref());
            mark.submissions().is_empty() || programs.any(|code| code.files.is_empty())
        };
        if is_unknown || saved.marks.iter().any(is_empty) {
            let problem = "these marks name an unknown assignment, or a student with no submission";
            return Err(InputError::new(
                problem,
                "open the file as Gridstep saved it",
            ));
        }
        let restored = |SavedMark { mark, is_due }| {
            // Two attempts may each have a header of one name, and the first is the one that is used.
            let mut rows = Vec::from_iter(mark.submissions());
            rows[..=mark.chosen()].rotate_right(1);
            let files = (rows.into_iter())
                .filter_map(|row| Some(files_of(&row.name, row.code.as_ref()?)))
                .flatten();
            let student =
                Student::new(mark.student.id.clone(), mark.student.clone()).with_files(files);
            Entry {
                mark: Some(mark),
                is_due,
                is_restored: true,
                ..Entry::new(student)
            }
        };
        let unmarked = |identity: Identity| Entry {
            is_restored: true,
            ..Entry::new(Student::new(identity.id.clone(), identity))
        };
        let entries = saved.marks.into_iter().map(restored);
        let mut marks = Marks {
            typed_points: saved.points,
            entries: entries
                .chain(saved.unmarked.into_iter().map(unmarked))
                .collect(),
            passed_over: saved.passed_over,
            system: saved.system,
            ..Marks::default()
        };
        marks.take_terms(terms);
        marks.scheme.credit = saved.credit;
        marks.read_points();
        Ok(marks)
    }
}
