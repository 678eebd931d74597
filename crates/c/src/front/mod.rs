//! From text to a typed tree, with errors and warnings in a beginner's words.

mod c23;
mod constant;
mod driver;
mod errors;
mod files;
mod headers;
mod limits;
mod link;
mod names;
mod outline;
mod parsed;
mod preprocess;
mod raw_diagnostic;
mod translate;
mod unsupported;
mod walk;
mod warnings;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use gridstep_language::{Diagnostic, Place, SourceFile};
use gridstep_text::Encoding;

use crate::parser::{Lexed, SourceRange, ir, lex, needs_encoding};

pub(crate) use driver::{Driver, is_in_stdio};
pub use driver::{borrowed_words, headers_needed_by, types_expected_by};
pub(crate) use files::{quote_code, squeezed};
pub use outline::{Definition, Outline, words_in};
pub(crate) use raw_diagnostic::nearest;
pub(crate) use warnings::{is_replaced_by_gcc, uncast};

use files::Files;
use limits::Budget;
use parsed::Parsed;
use raw_diagnostic::RawDiagnostic;
use translate::translate;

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

/// A macro that takes no arguments, or an `enum` constant.
#[derive(Clone, Debug)]
pub struct PlainMacro {
    pub name: String,
    pub body: String,
    /// `None` in a standard header.
    pub place: Option<Place>,
}

#[derive(Default)]
pub struct Analysis {
    pub diagnostics: Vec<Diagnostic>,
    pub names: Vec<Name>,
    /// One for each `.c` file, or none if there is an error.
    pub units: Vec<Unit>,
    /// That of the first file whose strings are not all ASCII.
    pub encoding: Encoding,
}

/// The typed tree of one `.c` file and what it includes.
pub struct Unit {
    pub ir: ir::TypedFile,
    /// An index into the sources.
    pub file: usize,
    pub macros: Vec<PlainMacro>,
    bodies: Vec<SourceRange>,
    blocks: Vec<SourceRange>,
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

    /// The first body of a function that ends after `range` starts: the one around a statement, or
    /// the one after a function's name.
    pub fn body_from(&self, range: SourceRange) -> Option<SourceRange> {
        let passed = self.bodies.partition_point(|body| body.end <= range.start);
        self.bodies.get(passed).copied()
    }

    /// The text from a declaration to the end of the innermost block around it.
    pub fn rest_of_block(&self, range: SourceRange) -> Option<SourceRange> {
        let mut blocks = self.blocks.iter();
        let block = blocks.rfind(|block| (block.start..block.end).contains(&range.start))?;
        Some(SourceRange::new(range.start, block.end))
    }

    /// An error that a later stage found in this unit.
    pub fn error(
        &self,
        code: &'static str,
        range: SourceRange,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        RawDiagnostic::error(code, range, message, help).place(&self.files, self.file)
    }
}

/// Analyses C that Gridstep supplies, which has no places and no `main`.
pub fn system_unit(text: &str) -> Option<Unit> {
    let files = Files::new(&[SourceFile::new("system.c", text)]);
    let translation = translate(&files, &lexed(&files), (0, None), &mut Budget::default());
    let is_sound = !translation.problems.iter().any(RawDiagnostic::is_error);
    let (ir, _) = translation.checked.filter(|_| is_sound)?;
    Some(Unit {
        ir,
        file: 0,
        macros: Vec::new(),
        bodies: translation.bodies,
        blocks: translation.blocks,
        files: Arc::default(),
    })
}

/// Checks a whole program. It reads nothing but `sources` and the standard headers.
pub fn analyse(sources: &[SourceFile]) -> Analysis {
    analyse_with(sources, None, &BTreeSet::new())
}

/// Only a driver is at fault for calling one of the `awaited` functions that is not defined.
pub(crate) fn analyse_with(
    sources: &[SourceFile],
    driver: Option<Driver>,
    awaited: &BTreeSet<String>,
) -> Analysis {
    if limits::is_too_large(sources) {
        let diagnostics = vec![limits::too_large().place(&Files::default(), 0)];
        return Analysis {
            diagnostics,
            ..Analysis::default()
        };
    }
    let files = Arc::new(Files::new(sources));
    let (lexed, mut budget) = (lexed(&files), Budget::default());
    let (mut problems, mut names) = (Vec::new(), Vec::new());
    let (mut units, mut symbols) = (Vec::new(), Vec::new());
    let mut is_whole = true;
    for file in roots(&files, driver) {
        let translation = translate(&files, &lexed, (file, driver), &mut budget);
        problems.extend(
            translation
                .problems
                .into_iter()
                .map(|problem| (problem, file)),
        );
        names.extend(translation.names);
        is_whole &= translation.checked.is_some();
        if let Some((ir, own)) = translation.checked {
            units.push(Unit {
                ir,
                file,
                macros: translation.macros,
                bodies: translation.bodies,
                blocks: translation.blocks,
                files: files.clone(),
            });
            symbols.push(own);
        }
    }
    if is_whole {
        let may_lack = |name: &str, range| {
            awaited.contains(name) && !driver.is_some_and(|driver| driver.holds(range, &files))
        };
        let linked = link::check(&symbols, &files, may_lack)
            .into_iter()
            .chain(link::missing_main(&symbols));
        problems.extend(linked.map(|problem| (problem, 0)));
    }
    if problems.iter().any(|(problem, _)| problem.is_error()) {
        units.clear();
    }
    // A header's names come once for each file that includes it.
    names.sort_by(|a, b| (a.file, a.line, &a.name).cmp(&(b.file, b.line, &b.name)));
    names.dedup();
    let worded = (lexed.iter()).position(|tokens| tokens.iter().any(|one| needs_encoding(one)));
    Analysis {
        encoding: worded.map_or(Encoding::UTF_8, |file| files.0[file].encoding),
        diagnostics: listed(problems, &files),
        names,
        units,
    }
}

/// The files that are each compiled by themselves, with what they include.
fn roots(files: &Files, driver: Option<Driver>) -> impl Iterator<Item = usize> {
    (0..files.0.len()).filter(move |&file| match driver {
        Some(driver) if file == driver.follows => true,
        Some(driver) if file == driver.file => false,
        _ => !files.0[file].is_header(),
    })
}

fn lexed(files: &Files) -> Vec<Vec<Lexed>> {
    files
        .0
        .iter()
        .map(|file| lex(&file.text, file.start))
        .collect()
}

/// The first problems, each once and in the order of the text. Errors are the last to be left out.
fn listed(mut problems: Vec<(RawDiagnostic, usize)>, files: &Files) -> Vec<Diagnostic> {
    let key = |(problem, _): &(RawDiagnostic, usize)| {
        (!problem.is_error(), problem.range.start, problem.code)
    };
    problems.sort_by_key(key);
    problems.dedup_by_key(|each| key(each));
    problems.truncate(limits::DIAGNOSTICS);
    problems.sort_by_key(|(problem, _)| problem.range.start);
    problems
        .into_iter()
        .map(|(problem, file)| problem.place(files, file))
        .collect()
}
