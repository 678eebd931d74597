//! All that reading a course needs of the LC-3. The readers call only what they are handed, so the page
//! fetches no assembler for a course that has no LC-3 in it.

use gridstep_grid::{InputError, Level};
use gridstep_language::{Diagnostic, SourceFile};
use gridstep_lc3::{Program, Unit, assemble_all};
use gridstep_text::RawFile;

use crate::simba::list;

#[derive(Clone, Copy)]
pub struct Assembler {
    pub(crate) assemble_all: fn(&[SourceFile]) -> Vec<Unit>,
    pub(crate) link: fn(Vec<Unit>) -> Result<Program, Box<Diagnostic>>,
    /// Whether a file has something that was meant as a jungle's linked list.
    pub has_list: fn(&RawFile) -> bool,
    pub read_list: fn(&RawFile) -> Result<Level, InputError>,
}

pub const ASSEMBLER: Assembler = Assembler {
    assemble_all,
    link: Program::link,
    has_list: |file| list::is_in(&Unit::read("", file)),
    read_list: |file| list::read(&Unit::read("", file)),
};
