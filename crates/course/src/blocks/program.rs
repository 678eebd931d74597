//! A student's C as the compiler takes it, and a level as their program reads it.

use std::sync::Arc;

use gridstep_c::{Diagnostic, Place, Program, Setup, Source};
use gridstep_grid::{Level, Rules};
use gridstep_text::counted;

use crate::{Code, SourceFile, gallery};

/// Whether C code is meant for Blocks: it mentions the level's file or the report.
pub fn is_blocks_program(code: &Code) -> bool {
    const SIGNS: [&str; 4] = ["blocks1", "final layout", "valid moves", "valid pushes"];
    code.files.iter().any(|file| {
        let text = file.text.to_ascii_lowercase();
        SIGNS.iter().any(|sign| text.contains(sign))
    })
}

/// Whether the code is the starter, whatever has become of its comments and spacing.
pub(super) fn is_starter(code: &Code) -> bool {
    let words = |code: &Code| -> String {
        let lines = code.files.iter().flat_map(|file| file.text.lines());
        lines
            .filter_map(|line| line.split("//").next())
            .flat_map(str::split_whitespace)
            .collect()
    };
    let starter = gallery::c_examples().find(|program| program.rules == Some(Rules::BLOCKS));
    starter.is_some_and(|starter| words(&starter.student_code()) == words(code))
}

/// The code's files, in the same order.
pub fn sources(code: &Code) -> Vec<Source> {
    let source = |SourceFile { name, text }| Source { name, text };
    code.files.iter().cloned().map(source).collect()
}

/// The level as `blocks1.txt`. `None` unless it is a Blocks level that can be played.
pub fn setup(level: &Level) -> Option<Setup> {
    let file = level.exercise_file().ok();
    let file = file.filter(|_| level.rules == Rules::BLOCKS)?;
    Some(Setup {
        files: vec![(level.rules.file_name.into(), file.into_bytes())],
        garbage_seed: None,
    })
}

/// The program and its warnings, or else the end of a sentence that says why there is none.
pub(crate) fn compile(code: &Code) -> Result<(Arc<Program>, Vec<String>), String> {
    let compilation = gridstep_c::compile(&sources(code));
    let words = |one: &Diagnostic| {
        let (file, line) = (one.file, one.line);
        placed(code, Some(Place { file, line }), &one.message)
    };
    let diagnostics = compilation.diagnostics.iter();
    if let Some(program) = compilation.program {
        return Ok((program, diagnostics.map(words).collect()));
    }
    let mut errors = diagnostics.filter(|one| one.is_error());
    let first = errors.next().map(words).unwrap_or_default();
    Err(match errors.count() {
        0 => format!("it does not compile: {first}"),
        more => format!(
            "it does not compile: {first} (and {})",
            counted(more, "more error")
        ),
    })
}

/// The words after their line's number, and its file's name if there are several.
pub(crate) fn placed(code: &Code, place: Option<Place>, words: &str) -> String {
    match (place, &code.files[..]) {
        (Some(Place { file, line }), files @ [_, _, ..]) if file < files.len() => {
            format!("{}, line {line}: {words}", files[file].name)
        }
        (Some(Place { line, .. }), _) => format!("line {line}: {words}"),
        (None, _) => words.into(),
    }
}
