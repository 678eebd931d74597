//! Several exercises that are marked in one go. A student's programs are bundled as one [`Code`] and
//! their verdicts as one [`Report`], so that scores, sheets and feedback treat a homework as any other work.

mod matching;
mod outline;

use std::sync::Arc;

use gridstep_judge::{Assignment, AssignmentName, Options, Points, Report};
use gridstep_language::Code;

use crate::Coursework;
pub use matching::MarkedHomework;
use matching::Names;
pub(crate) use matching::fit_of_name;
pub(crate) use outline::Outline;
pub use outline::{ExerciseCase, Folder};

pub struct Homework {
    outline: Outline,
    assignments: Vec<Arc<dyn Assignment>>,
    names: Names,
}

impl Homework {
    /// Each exercise comes after its title.
    pub fn new(title: &str, exercises: Vec<(String, Arc<dyn Assignment>)>) -> Homework {
        Homework {
            outline: Outline::new(title, &exercises),
            names: Names::new(&exercises),
            assignments: exercises.into_iter().map(|(_, own)| own).collect(),
        }
    }

    pub fn folder(&self, exercise: usize) -> Folder {
        self.outline.folder(exercise)
    }

    /// The titles of the exercises that add nothing to a score under these points, if others do.
    pub fn unscored(&self, points: &Points) -> Vec<&str> {
        let unscored = self.outline.exercises.iter().filter(|exercise| {
            !points.is_empty() && (exercise.columns.iter()).all(|(_, own)| points.of(own).is_none())
        });
        unscored.map(|exercise| &*exercise.title).collect()
    }

    pub(crate) fn name(&self) -> AssignmentName {
        self.outline.name.clone()
    }

    pub(crate) fn assignments(&self) -> &[Arc<dyn Assignment>] {
        &self.assignments
    }

    pub(crate) fn parts(&self) -> Vec<String> {
        let columns = self.outline.exercises.iter().flat_map(|own| &own.columns);
        columns.map(|(_, column)| column.clone()).collect()
    }

    pub(crate) fn points(&self) -> Points {
        let mut all = Vec::new();
        for (exercise, assignment) in self.outline.exercises.iter().zip(&self.assignments) {
            let own = assignment.points();
            let columns = exercise.columns.iter();
            all.extend(columns.filter_map(|(part, column)| Some((column.clone(), own.of(part)?))));
        }
        Points::from_iter(all)
    }

    pub(crate) fn check(&self, bundle: &Code, options: Options) -> Report {
        let check = |(index, assignment): (usize, &Arc<dyn Assignment>)| {
            let program = self.folder(index).program_in(bundle)?;
            Some(Coursework::Assignment(assignment.clone()).check(program, options))
        };
        (self.outline).report(self.assignments.iter().enumerate().map(check))
    }
}
