//! What a report shows beside its sentences.

use gridstep_grid::Picture;
use serde::{Deserialize, Serialize};

use crate::Displays;
use crate::output::OutputMatch;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exhibit {
    /// Boards to show side by side.
    Boards(Vec<Figure>),
    /// The LC-3's bitmap display.
    Displays(Displays),
    /// A table of inputs and results.
    Values(Vec<Value>),
    /// Text to show as it is, such as the code of a case.
    Text { caption: String, text: String },
    /// What was printed. `expected` is `None` where the assignment does not fix the text.
    Output {
        expected: Option<String>,
        actual: String,
        compare: OutputMatch,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub caption: String,
    pub picture: Picture,
    /// Small print for under the board: a list with commas, such as that of its variables.
    pub note: String,
}

/// A register or a variable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value {
    pub name: String,
    /// `None` for an input, and for a result that is not judged.
    pub expected: Option<String>,
    pub actual: String,
}

impl Value {
    pub fn is_wrong(&self) -> bool {
        (self.expected.as_ref()).is_some_and(|expected| *expected != self.actual)
    }
}
