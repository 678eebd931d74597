//! Reads and compiles C, for the commands that take it.

use std::path::Path;
use std::sync::Arc;

use gridstep_c::{Compilation, Program};
use gridstep_language::SourceFile;
use gridstep_text::counted;

use crate::{CommandError, diagnostics, play};

/// The stack of a thread that compiles C, which goes as deep as the program nests.
pub const STACK_BYTES: usize = 64 << 20;

/// Decodes a file that is known to be C.
pub fn source(path: &Path, bytes: &[u8]) -> Result<SourceFile, CommandError> {
    let name = path.to_string_lossy();
    gridstep_judge::c::read(&name, bytes).map_err(|error| play::refusal(&name, &error))
}

/// Shows the errors and warnings, and gives the program if there is one.
pub fn program(
    sources: &[SourceFile],
    compilation: &Compilation,
) -> Result<Arc<Program>, CommandError> {
    diagnostics::show_all_in_c(sources, &compilation.diagnostics);
    compilation.program.clone().ok_or_else(|| {
        let errors = compilation.diagnostics.iter().filter(|one| one.is_error());
        let errors = counted(errors.count(), "error");
        CommandError::Input(format!(
            "error: the program has {errors}, so it was not run"
        ))
    })
}
