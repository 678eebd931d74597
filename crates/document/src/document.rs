//! All that a person makes, as links, level files and drafts carry it.

use gridstep_grid::Level;
use gridstep_language::Code;

/// A level, a program, or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub level: Option<Level>,
    pub code: Code,
}

impl From<Level> for Document {
    fn from(level: Level) -> Self {
        Self {
            level: Some(level),
            code: Code::default(),
        }
    }
}

impl From<Code> for Document {
    fn from(code: Code) -> Self {
        Self { level: None, code }
    }
}

impl Document {
    /// The oldest version of the formats that can hold it. That is the one to write, so that a site
    /// with an older Gridstep opens all that it can.
    pub(crate) fn version(&self) -> u32 {
        let is_plain = self.code.inputs.is_empty() && self.code.is_saved_plainly();
        if self.level.is_some() && is_plain {
            1
        } else {
            2
        }
    }
}
