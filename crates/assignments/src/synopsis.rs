//! What an exercise file may say of the built-in assignment that it is based on.

use gridstep_grid::Rules;
use gridstep_judge::{AssignmentName, Listing};
use gridstep_language::{Code, Language};

/// A built-in assignment without the code that judges it. Each is worked out by the compiler, so that
/// reading a file needs neither language's machine.
pub(crate) struct Synopsis {
    pub id: &'static str,
    pub name: &'static str,
    pub language: Language,
    pub rules: Rules,
    /// The text of its file in `levels/programs`.
    pub starter: &'static str,
    pub parts: [Option<&'static str>; Synopsis::MOST_PARTS],
}

impl Synopsis {
    pub const MOST_PARTS: usize = 8;

    pub fn name(&self) -> AssignmentName {
        AssignmentName {
            id: self.id.into(),
            name: self.name.into(),
        }
    }

    pub fn starter(&self) -> Code {
        let stem = self.id.rsplit('-').next().unwrap_or_default();
        Listing::read(&format!("{stem}-starter"), self.starter).code
    }

    pub fn parts(&self) -> Vec<String> {
        self.parts
            .iter()
            .flatten()
            .map(|&name| name.into())
            .collect()
    }
}
