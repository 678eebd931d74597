//! What a class is marked against.

use gridstep_document::course::Master;
use gridstep_judge::Options;
use gridstep_marking::Coursework;
use serde::{Deserialize, Serialize};

/// All that decides a verdict besides a student's files, as data that can be saved or sent to a worker.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The assignment's id, once it is known.
    pub assignment: Option<String>,
    /// The text of an exercise or a course, which takes the place of `assignment`.
    pub exercise: Option<String>,
    pub options: Options,
}

impl Terms {
    /// `None` where they name no assignment, or one that does not exist.
    pub(super) fn coursework(&self) -> Option<Coursework> {
        match &self.exercise {
            Some(text) => Some(Master::read(text)?.coursework().clone()),
            None => {
                gridstep_assignments::by_id(self.assignment.as_ref()?).map(Coursework::Assignment)
            }
        }
    }
}
