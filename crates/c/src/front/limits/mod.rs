//! What keeps any text from taking too much time, memory or stack.
//!
//! The parser and everything after it recurse over the tree, and the page cannot recover from a
//! stack that overflows. So each limit is checked before the stage that it protects.

mod counts;
mod nesting;
mod types;

use gridstep_language::SourceFile;
use gridstep_text::grouped;

use super::raw_diagnostic::RawDiagnostic;
use crate::parser::SourceRange;
use counts::Counts;
pub use nesting::check_nesting;
pub use types::check_types;

/// The most text in all of a program's files.
pub const SOURCE_BYTES: usize = 500_000;
pub const SOURCE_FILES: usize = 100;
pub const NAME_BYTES: usize = 100;
pub const INCLUDE_NESTING: usize = 20;
/// How many uses of macros may be inside one another's arguments.
pub const MACRO_NESTING: usize = 50;
/// The most diagnostics that are listed.
pub const DIAGNOSTICS: usize = 100;

/// What all of a program's files may still cost. Preprocessing pays in tokens.
#[derive(Clone)]
pub struct Budget {
    work: usize,
    output: usize,
    pub counts: Counts,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget {
            work: 1_000_000,
            output: 300_000,
            counts: Counts::default(),
        }
    }
}

impl Budget {
    pub fn pay_for_work(
        &mut self,
        token: &str,
        range: SourceRange,
    ) -> Result<(), Box<RawDiagnostic>> {
        pay(&mut self.work, token, range)
    }

    pub fn pay_for_output(
        &mut self,
        token: &str,
        range: SourceRange,
    ) -> Result<(), Box<RawDiagnostic>> {
        pay(&mut self.output, token, range)
    }
}

fn pay(left: &mut usize, token: &str, range: SourceRange) -> Result<(), Box<RawDiagnostic>> {
    const BYTES_IN_A_TOKEN: usize = 16;
    *left = left
        .checked_sub(1 + token.len() / BYTES_IN_A_TOKEN)
        .ok_or_else(|| {
            let message = "the program is too long once its macros and headers are written out";
            RawDiagnostic::error(
                "too-large",
                range,
                message,
                "look for macros that repeat one another",
            )
        })?;
    Ok(())
}

pub fn is_too_large(sources: &[SourceFile]) -> bool {
    let size: usize = sources.iter().map(|source| source.text.len()).sum();
    size > SOURCE_BYTES || sources.len() > SOURCE_FILES
}

pub fn too_large() -> RawDiagnostic {
    let size = grouped(SOURCE_BYTES as u64 / 1000);
    let message = format!("the program is more than {size} kB or {SOURCE_FILES} files");
    RawDiagnostic::error(
        "too-large",
        SourceRange::at(0),
        message,
        "check that these are the right files",
    )
}

pub fn too_deep(range: SourceRange) -> RawDiagnostic {
    let message = "this is too long or too deeply nested";
    RawDiagnostic::error(
        "too-deep",
        range,
        message,
        "split it into smaller statements or functions",
    )
}

pub fn long_chain(range: SourceRange) -> RawDiagnostic {
    let message = "this chain of `else if` is too long";
    let help = "use a `switch`, or look the value up in an array";
    RawDiagnostic::error("too-deep", range, message, help)
}

pub fn endless_include(line: SourceRange) -> RawDiagnostic {
    let message = "headers include one another without end";
    RawDiagnostic::error(
        "too-deep",
        line,
        message,
        "put `#pragma once` at the top of each header",
    )
}

pub fn large_initialiser(range: SourceRange) -> RawDiagnostic {
    let message = "this array is too large to be given its first values here";
    let help = "make it global with no `=`, so that it starts as zeros, and fill it in a loop";
    RawDiagnostic::error("too-large", range, message, help)
}
