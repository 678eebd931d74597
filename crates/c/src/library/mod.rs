//! The C library, with glibc's results. It reaches memory only through a [`Host`], and its files
//! live in memory.

mod calendar;
mod call;
mod catalogue;
mod ctype;
mod directive;
mod errno;
mod extended_math;
mod field;
mod files;
mod float_text;
mod host;
mod math;
mod numbers;
mod printf;
mod process;
mod rounding;
mod scanf;
mod stdio;
mod stdlib;
mod streams;
mod string;
mod terminal;
mod variadic;

pub use catalogue::{Function, LIBRARY, LibraryFunction, find, is_in_prelude};
pub use ctype::{OfCharacter, of_character};
pub use files::{FILE_COUNT_LIMIT, FILE_LIMIT};
pub use host::{Argument, Host, Interruption, RawFinding};
pub use terminal::{ErrorWrite, OUTPUT_LIMIT};

use gridstep_text::Encoding;

use call::LibraryCall;
use files::Files;
use stdlib::Random;
use terminal::{Positions, Terminal};

/// The functions that call back into the program or return a struct, written in C.
///
/// It includes no header. Link it, as code with no place, when the program uses a function that
/// [`is_in_prelude`]. It defines `exit` too, which then takes the place of the library's so that
/// what was given to `atexit` runs; with it linked, call that `exit` with `main`'s result.
pub const PRELUDE: &str = include_str!("prelude.c");

/// The first value of `stdin`, `stdout` or `stderr`, which the machine makes ordinary global
/// pointers. These are the only extern objects: `errno` is a call of `__errno_location`.
///
/// A `FILE *` points at no object. [`Library::describe_file`] says what it is.
pub fn external(name: &str) -> Option<u64> {
    match name {
        "stdin" => Some(files::STDIN),
        "stdout" => Some(files::STDOUT),
        "stderr" => Some(files::STDERR),
        _ => None,
    }
}

/// The library's whole state in one run.
///
/// For history use [`Library::snapshot`] and [`Library::restore`]: a clone copies all the output.
#[derive(Clone, Debug)]
pub struct Library {
    state: State,
    pub(crate) terminal: Terminal,
    /// The files as they were at the start.
    given: Vec<files::File>,
}

#[derive(Clone, Debug, Default)]
struct State {
    files: Files,
    /// The objects that the library has asked the host for, by name.
    statics: Vec<(&'static str, u64)>,
    /// `None` until it is first used, as starting it is slow.
    random: Option<Random>,
    /// Where `strtok` goes on from.
    rest_of_tokens: u64,
    seed: u64,
    /// The encoding in which the program names its files.
    encoding: Encoding,
    ticks_slept: u64,
    warned_of_limit: bool,
}

/// A moment of a [`Library`]. It is small, however much was printed or typed.
#[derive(Clone, Debug)]
pub struct Snapshot {
    state: State,
    positions: Positions,
}

impl Library {
    /// A library whose program can see `files`, each a name and its contents.
    pub fn new(files: Vec<(String, Vec<u8>)>, encoding: Encoding) -> Self {
        let files = Files::new(files);
        Self {
            given: files.files.clone(),
            state: State {
                files,
                encoding,
                ..State::default()
            },
            terminal: Terminal::default(),
        }
    }

    /// Chooses the moment at which the program's clock starts.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.state.seed = seed;
        self
    }

    /// Runs `function`. The arguments are in the order written, and may be too few or of the wrong kinds.
    pub fn call(
        &mut self,
        function: Function,
        arguments: &[Argument],
        host: &mut dyn Host,
    ) -> Result<Argument, Interruption> {
        let Function {
            name,
            single,
            is_packed,
            body,
        } = function;
        let Self {
            state, terminal, ..
        } = self;
        let call = &mut LibraryCall {
            name,
            single,
            arguments,
            host,
            state,
            terminal,
        };
        match arguments {
            [named @ .., pack] if is_packed => {
                variadic::spread(call, named.len(), pack.bits(), body)
            }
            _ => body(call),
        }
    }

    /// Writes what is waiting in every buffer, as a program does when it ends without a fault.
    pub fn flush_files(&mut self) {
        let files = &mut self.state.files;
        for index in 0..files.streams.len() {
            files.send(index, files.streams[index].waiting.len());
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            state: self.state.clone(),
            positions: self.terminal.at,
        }
    }

    /// Goes back, or forward again, to a snapshot of this same library. What was typed stays
    /// typed, so running on from there reads the same input and gives the same results.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.state.clone();
        self.terminal.at = snapshot.positions;
    }

    /// How far the program has read a file, even one since closed. `None` if it never opened it.
    pub fn file_position(&self, name: &str) -> Option<usize> {
        let files = &self.state.files;
        files.files[files.find(name)?].read_to
    }

    /// What a file holds now, if there is one with this name.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        let files = &self.state.files;
        Some(&files.files[files.find(name)?].bytes)
    }

    pub fn ran_short_of_files(&self) -> bool {
        self.state.files.ran_short
    }

    /// The name and contents of each file that the program has made or changed.
    pub fn written_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.state.files.files.iter().filter_map(|file| {
            let is_same = |old: &files::File| old.name == file.name && old.bytes == file.bytes;
            let name = file.name.as_deref()?;
            (!self.given.iter().any(is_same)).then_some((name, &file.bytes[..]))
        })
    }

    /// "FILE blocks1.txt" or "a closed FILE". `None` if `pointer` never was a `FILE *`.
    pub fn describe_file(&self, pointer: u64) -> Option<String> {
        let files = &self.state.files;
        match files.stream_index(pointer) {
            Some(index) => Some(format!(
                "FILE {}",
                files.name_of(files.streams[index].device)
            )),
            None => files.is_handle(pointer).then(|| "a closed FILE".to_owned()),
        }
    }
}
