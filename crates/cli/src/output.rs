//! All that the command prints. A closed pipe is no error, and other people's text, such as a file's
//! name or a line of its source, cannot send control characters to the terminal.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use annotate_snippets::{Group, Renderer};
use gridstep_text::{Encoding, printable, printable_json};

use crate::{CommandError, files};

/// Runs `write` on standard output, for text or CSV.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), CommandError> {
    put(None, printable, write)
}

/// Runs `write` on standard output, for JSON, whose values stay as they are.
pub fn print_json(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), CommandError> {
    put(None, printable_json, write)
}

/// Runs `write` on standard output, for what must not change by a byte: a game's report, or a
/// program's console.
pub fn print_exact(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), CommandError> {
    let out = io::BufWriter::new(io::stdout().lock());
    let mut out = legible(out, io::stdout().is_terminal(), Encoding::UTF_8);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(CommandError::Input(format!(
            "error: cannot write the output: {error}"
        ))),
        _ => Ok(()),
    }
}

/// A pipe or a file gets a program's own bytes, and a terminal gets their letters. The console of
/// Windows refuses whatever is not UTF-8.
pub fn legible<'a>(
    out: impl Write + 'a,
    is_terminal: bool,
    encoding: Encoding,
) -> Box<dyn Write + 'a> {
    match is_terminal {
        true => Box::new(encoding.showing_on(out)),
        false => Box::new(out),
    }
}

/// Prints a line to standard error. If that fails, there is nowhere left to say so.
pub fn message(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn note(text: &str) {
    message(&format!("note: {text}"));
}

/// Draws a diagnostic on standard error. Its colours are control characters, so the caller must
/// make each piece of its text [`printable`].
pub fn draw(group: Group) {
    let drawing = Renderer::styled().render(&[group]);
    // This stream drops colours where they are not wanted, and readies the console of Windows for them.
    let _ = writeln!(anstream::stderr(), "{drawing}\n");
}

/// Runs `write` on a file or, without one, on standard output.
pub fn put(
    file: Option<&Path>,
    escape: fn(&str) -> String,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), CommandError> {
    let write_escaped = |out: &mut dyn Write| {
        let mut escaping = Escaping {
            out,
            escape,
            pending: Vec::new(),
        };
        write(&mut escaping).and_then(|()| escaping.flush())
    };
    let Some(path) = file else {
        return print_exact(write_escaped);
    };
    // The file is made last, so that an interrupted run leaves no part of a class's marks.
    let mut bytes = Vec::new();
    write_escaped(&mut bytes).map_err(|error| files::cannot_write(path, &error))?;
    files::write(path, bytes)
}

/// Holds text until it is flushed, since a single write may end inside a character.
struct Escaping<'a> {
    out: &'a mut dyn Write,
    escape: fn(&str) -> String,
    pending: Vec<u8>,
}

impl Write for Escaping<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = (self.escape)(&String::from_utf8_lossy(&self.pending));
        self.pending.clear();
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }
}
