//! Reads and compiles C, for the commands that take it.

use std::path::Path;
use std::sync::Arc;

use gridstep_c::{Program, Source};
use gridstep_course::open;
use gridstep_text::counted;

use crate::{Failure, diagnostics, play};

/// The stack of a thread that compiles C, which goes as deep as the program nests.
pub const STACK_BYTES: usize = 64 << 20;

/// Decodes a file that is known to be C.
pub fn source(path: &Path, bytes: &[u8]) -> Result<Source, Failure> {
    let name = path.to_string_lossy();
    let file = open::c_file(&name, bytes).map_err(|error| play::refusal(&name, &error))?;
    Ok(Source {
        name: file.name,
        text: file.text,
    })
}

/// Compiles, and shows the errors and warnings.
pub fn compile(sources: &[Source]) -> Result<Arc<Program>, Failure> {
    let compilation = gridstep_c::compile(sources);
    diagnostics::show_all_in_c(sources, &compilation.diagnostics);
    compilation.program.ok_or_else(|| {
        let errors = compilation.diagnostics.iter().filter(|one| one.is_error());
        let errors = counted(errors.count(), "error");
        Failure::Input(format!(
            "error: the program has {errors}, so it was not run"
        ))
    })
}
