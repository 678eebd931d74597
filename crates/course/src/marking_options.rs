//! Every assignment that a class can be marked for.

use std::sync::Arc;

use gridstep_marking::Grader;
use serde::{Deserialize, Serialize};

use crate::{Assignment, blocks, exercise, simba};

/// All that decides a verdict, besides the student's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkingOptions {
    /// An assignment's id. Without one, a survey of the class chooses.
    pub assignment: Option<String>,
    /// Makes a part with a warning fail.
    pub strict: bool,
    pub second_edition: bool,
    pub seed: u32,
    /// The text of an exercise file, which takes the place of `assignment`.
    #[serde(default)]
    pub exercise: Option<String>,
}

impl MarkingOptions {
    /// The grader of the exercise or the named assignment, or else of each assignment. A later
    /// program comes before the one that it builds on, since students keep both in one folder.
    pub fn graders(&self) -> Vec<Arc<dyn Grader>> {
        let &MarkingOptions {
            strict,
            second_edition,
            seed,
            ..
        } = self;
        if let Some(text) = &self.exercise {
            let options = exercise::Options {
                strict,
                second_edition,
                seed,
            };
            return vec![Arc::new(exercise::Grader::of_text(text, options))];
        }
        let mut jungles = Assignment::ALL.to_vec();
        jungles.sort_by_key(|one| (!one.is_played, one.has_lives()));
        let jungle = |assignment| -> Arc<dyn Grader> {
            let assignment = Some(assignment);
            Arc::new(simba::Grader::new(simba::Options {
                assignment,
                strict,
                second_edition,
                seed,
            }))
        };
        let mut graders = Vec::from_iter(jungles.into_iter().map(jungle));
        graders.push(Arc::new(blocks::Grader::new(blocks::Options {
            strict,
            seed,
        })));
        graders.retain(|grader| (self.assignment.iter()).all(|id| *id == grader.assignment().id));
        graders
    }
}
