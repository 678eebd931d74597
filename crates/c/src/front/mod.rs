//! From text to a typed tree, with errors and warnings in a beginner's words.

mod files;
mod problem;

use std::ops::Range;
use std::sync::Arc;

use cinrs_core::{Diagnostics, Level, Options, Standard, lex, parse, pp, sema};
pub use cinrs_core::{SourceRange, TargetModel, cfg, ir, regions};

use crate::Diagnostic;
use files::Files;
use problem::Problem;

/// A `.c` or `.h` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A line, counted from 1, of one of the sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: usize,
    pub line: usize,
}

/// A function, variable, field, constant, macro or type that the program names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub file: usize,
    pub name: String,
    pub line: usize,
    /// Its type, or a macro's text.
    pub detail: String,
    pub is_function: bool,
}

#[derive(Default)]
pub struct Analysis {
    pub diagnostics: Vec<Diagnostic>,
    pub names: Vec<Name>,
    /// One for each `.c` file, or none if there is an error.
    pub units: Vec<Unit>,
}

/// The typed tree of one `.c` file and what it includes.
pub struct Unit {
    pub ir: ir::Program,
    /// An index into the sources.
    pub file: usize,
    files: Arc<Files>,
}

impl Unit {
    /// Where a range starts, and its bytes in that file. `None` in text that Gridstep supplies.
    pub fn locate(&self, range: SourceRange) -> Option<(Place, Range<usize>)> {
        self.files.locate(range)
    }

    /// What the student wrote there. For part of a macro's expansion, that is the macro's use.
    pub fn text(&self, range: SourceRange) -> &str {
        self.files.text(range)
    }

    /// An error that a later stage found in this unit.
    pub fn error(
        &self,
        code: &'static str,
        range: SourceRange,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Problem::error(code, range, message, help).place(&self.files, self.file)
    }
}

/// Analyses C that Gridstep supplies, which has no places.
pub fn system_unit(text: &str) -> Option<Unit> {
    let (name, text) = ("system.c".into(), text.into());
    let mut unit = analyse(&[Source { name, text }]).units.pop()?;
    unit.files = Arc::default();
    Some(unit)
}

pub fn analyse(sources: &[Source]) -> Analysis {
    let files = Arc::new(Files::new(sources));
    let options = Options::gnu(Standard::C89).for_target(TargetModel::LP64);
    let mut analysis = Analysis::default();
    for (index, file) in files.0.iter().enumerate() {
        if file.name.ends_with(".h") {
            continue;
        }
        let mut found = Diagnostics::new();
        let mut context = pp::Context::new(&file.text, file.start);
        context.next_base = files::SYSTEM_START;
        let tokens = lex::lex_text(&file.text, file.start, &(&options).into());
        let tokens = pp::preprocess(&tokens, &context, &options, &mut found).tokens;
        let whole = SourceRange::new(file.start, file.start + file.text.len() as u32);
        let tree = parse::parse(&tokens, whole, &Default::default(), &options, &mut found);
        let (ir, more) = sema::analyze(&tree, &options, index as u64);
        found.extend(more);
        for error in found.items().iter().filter(|d| d.level == Level::Error) {
            let problem = Problem::error("invalid-c", error.range, &error.message, "");
            analysis.diagnostics.push(problem.place(&files, index));
        }
        let (file, files) = (index, files.clone());
        analysis.units.push(Unit { ir, file, files });
    }
    if analysis.diagnostics.iter().any(Diagnostic::is_error) {
        analysis.units.clear();
    }
    analysis
}
