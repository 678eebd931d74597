//! C, as assignments use it.

mod gather;
mod harness;
mod pieces;
pub(crate) mod signs;

use std::any::Any;
use std::sync::Arc;

use gridstep_c::{Compilation, Interactive, Program, Setup, may_be_valid};
use gridstep_grid::InputError;
use gridstep_language::{Code, DataFile, Debugger, Diagnostic, Language, SourceFile};
use gridstep_text::{Encoding, FileNames, counted};

pub(crate) use gather::gather;
pub use harness::{End, Harness, Limits, Ran, reads_garbage};
pub use pieces::MOST_UNITS;
pub(crate) use pieces::add_headers;
pub use signs::has_main;

use crate::{Build, Loaded, Makeup, Unchecked, check_code_size};

/// Reads a file of C. An extension tells the language, so C that has another name gains `.c`.
pub fn read(name: &str, bytes: &[u8]) -> Result<SourceFile, InputError> {
    check_code_size(bytes)?;
    let file = SourceFile::read(name, bytes);
    if gridstep_text::is_binary(&file.text) {
        return Err(InputError::new(
            "this is not a text file",
            "save the program as plain text, then open that file",
        ));
    }
    let name = match name.trim_end_matches(".txt") {
        "" => Language::C.empty_program().name,
        name if Language::of_file(name) == Language::C => name.into(),
        name => format!("{name}.c"),
    };
    Ok(SourceFile { name, ..file })
}

/// Loads a program to be run by hand, with its own inputs and these files to open.
pub fn load(build: &Build, files: &[SourceFile]) -> Result<Loaded, Vec<Diagnostic>> {
    let compilation = build.compilation();
    let program = (compilation.program.clone()).ok_or_else(|| compilation.diagnostics.clone())?;
    let setup = setup(files, program.encoding, None);
    Ok(load_program(program, build.code(), setup))
}

/// As [`load`], for a program that is compiled. The person's own inputs are added to the setup.
pub fn load_program(program: Arc<Program>, code: &Code, mut setup: Setup) -> Loaded {
    let is_new = |own: &&DataFile| setup.files.iter().all(|(name, _)| *name != own.name);
    let own = Vec::from_iter(code.inputs.files.iter().filter(is_new).cloned());
    (setup.files).extend(own.into_iter().map(|file| (file.name, file.bytes)));
    if !code.inputs.arguments.is_empty() {
        setup.arguments.clone_from(&code.inputs.arguments);
    }
    setup.garbage_seed = code.settings.random_seed.map(u64::from);
    Loaded::new(Interactive::new(gridstep_c::Debugger::new(program, setup)))
}

/// What a run starts with. With a seed, unset memory holds garbage in place of zeros.
pub fn setup(files: &[SourceFile], encoding: Encoding, garbage_seed: Option<u64>) -> Setup {
    let file = |file: &SourceFile| (file.name.clone(), encoding.encode(&file.text));
    Setup {
        files: files.iter().map(file).collect(),
        garbage_seed,
        ..Setup::default()
    }
}

/// The files that a run has written. A program may choose any name, so each is made one that
/// stays inside its folder, and that differs from the others on any disk.
pub fn written_files(debugger: &gridstep_c::Debugger) -> Vec<(String, &[u8])> {
    let mut names = FileNames::default();
    let files = debugger.written_files();
    Vec::from_iter(files.map(|(name, bytes)| (names.of_file("", name), bytes)))
}

/// The compiler's warnings about the student's own files, each after its line's number.
pub fn warnings(build: &Build, makeup: &Makeup) -> impl Iterator<Item = String> {
    let diagnostics = (build.compilation().diagnostics.iter())
        .filter(|one| !one.is_error() && makeup.is_own(build.code(), one.file));
    diagnostics.map(|warning| build.in_words(warning))
}

/// The C machine behind a debugger, if that is C's.
pub fn interactive(debugger: &dyn Debugger) -> Option<&Interactive> {
    (debugger as &dyn Any).downcast_ref()
}

/// The program that came of compiling a build's files, or why there is none.
pub fn program(build: &Build, compilation: &Compilation) -> Result<Arc<Program>, Unchecked> {
    compilation.program.clone().ok_or_else(|| {
        let mut errors = compilation.diagnostics.iter().filter(|one| one.is_error());
        // The first error decides whose fault it is, since the others may follow from that one.
        let first = errors.next();
        let is_doubtful = first.is_some_and(|error| {
            may_be_valid(error)
                || error.code == "redefined" && pieces::includes_a_unit(build.code())
        });
        let rest = match errors.count() {
            0 => String::new(),
            more => format!(" (and {})", counted(more, "more error")),
        };
        let error = first.map(|error| build.in_words(error)).unwrap_or_default() + &rest;
        match is_doubtful {
            true => Unchecked::by_gridstep(format!(
                "Gridstep cannot compile it, though another compiler may: {error}"
            )),
            false => format!("it does not compile: {error}").into(),
        }
    })
}
