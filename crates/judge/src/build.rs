//! A program, and what its language makes of it.

use std::sync::OnceLock;

use gridstep_c::Compilation;
use gridstep_language::{Code, Diagnostic, Place};
use gridstep_lc3::Unit;

use crate::QuotedLine;

/// It is assembled or compiled once, when that is first needed, however many look at it.
pub struct Build {
    code: Code,
    units: OnceLock<Vec<Unit>>,
    compilation: OnceLock<Compilation>,
}

impl Build {
    pub fn new(code: impl Into<Code>) -> Build {
        Build {
            code: code.into(),
            units: OnceLock::new(),
            compilation: OnceLock::new(),
        }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The files as LC-3, in their order.
    pub fn units(&self) -> &[Unit] {
        (self.units).get_or_init(|| gridstep_lc3::assemble_all(&self.code.files))
    }

    /// The files as C.
    pub fn compilation(&self) -> &Compilation {
        (self.compilation).get_or_init(|| gridstep_c::compile(&self.code.files))
    }

    pub fn line(&self, Place { file, line }: Place) -> Option<QuotedLine> {
        let file = self.code.files.get(file)?;
        QuotedLine::new(&file.name, &file.text, line)
    }

    /// The words after their line's number, and its file's name if there are several.
    pub fn placed(&self, place: Option<Place>, words: &str) -> String {
        match (place, &self.code.files[..]) {
            (Some(Place { file, line }), files @ [_, _, ..]) if file < files.len() => {
                format!("{}, line {line}: {words}", files[file].name)
            }
            (Some(Place { line, .. }), _) => format!("line {line}: {words}"),
            (None, _) => words.into(),
        }
    }

    pub fn in_words(&self, diagnostic: &Diagnostic) -> String {
        self.placed(Some(diagnostic.place()), &diagnostic.message)
    }
}
