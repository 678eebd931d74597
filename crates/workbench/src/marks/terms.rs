//! What a class is marked against.

use std::sync::Arc;

use gridstep_assignments::exercise::Exercise;
use gridstep_judge::{Assignment, Options};
use serde::{Deserialize, Serialize};

/// All that decides a verdict besides a student's files, as data that can be saved or sent to a worker.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The assignment's id, once it is known.
    pub assignment: Option<String>,
    /// The text of an exercise file, which takes the place of `assignment`.
    pub exercise: Option<String>,
    pub options: Options,
}

impl Terms {
    /// `None` where they name no assignment, or one that does not exist.
    pub(super) fn assignment(&self) -> Option<Arc<dyn Assignment>> {
        match &self.exercise {
            Some(text) => Some(Arc::new(Exercise::read(text).ok()?)),
            None => gridstep_assignments::by_id(self.assignment.as_ref()?),
        }
    }
}
