//! All that a person makes, as links, level files and drafts carry it.

use gridstep_grid::Level;
use gridstep_lc3::{Edition, Unit};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub level: Level,
    pub code: Code,
}

impl From<Level> for Document {
    fn from(level: Level) -> Self {
        Self {
            level,
            code: Code::default(),
        }
    }
}

/// An LC-3 or C program as written, and how to run it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    pub files: Vec<SourceFile>,
    pub settings: Settings,
}

impl Code {
    /// The most files that one program may have.
    pub const MAX_FILES: usize = 32;
}

/// C, assembly, or the words of a `.hex` or `.bin` file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The book's 2nd edition in place of its 3rd.
    pub second_edition: bool,
    pub ignore_privilege: bool,
    /// Fills registers and free memory with values from this seed, in place of zeros.
    pub random_seed: Option<u32>,
    /// Where to start, in place of the first block that holds an instruction.
    pub start: Option<u16>,
}

impl SourceFile {
    /// Assembles the text, or reads its words. What is wrong with it is in the unit's diagnostics.
    pub fn unit(&self) -> Unit {
        Unit::read(&self.name, self.text.as_bytes())
    }
}

impl From<Settings> for gridstep_lc3::Settings {
    fn from(settings: Settings) -> Self {
        Self {
            edition: match settings.second_edition {
                true => Edition::Second,
                false => Edition::Third,
            },
            ignore_privilege: settings.ignore_privilege,
            seed: settings.random_seed.map(u64::from),
            entry: settings.start,
        }
    }
}
