//! All that the command prints. A closed pipe is no error, and other people's text, such as a file's
//! name or a line of its source, cannot send control characters to the terminal.

use std::io::{self, ErrorKind, IsTerminal, Write};

use annotate_snippets::{Group, Renderer};
use gridstep_text::{printable, printable_json};

use crate::CommandError;

/// Runs `write` on standard output, for text or CSV.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), CommandError> {
    print_escaped(printable, write)
}

/// Runs `write` on standard output, for JSON, whose values stay as they are.
pub fn print_json(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), CommandError> {
    print_escaped(printable_json, write)
}

/// Runs `write` on standard output, for what must not change by a byte: a game's report, or a
/// program's console.
pub fn print_exact(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), CommandError> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(CommandError::Input(format!(
            "error: cannot write the output: {error}"
        ))),
        _ => Ok(()),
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
    let wants_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if wants_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let _ = writeln!(io::stderr(), "{}\n", renderer.render(&[group]));
}

fn print_escaped(
    escape: fn(&str) -> String,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), CommandError> {
    print_exact(|out| {
        let mut escaping = Escaping {
            out,
            escape,
            pending: Vec::new(),
        };
        write(&mut escaping).and_then(|()| escaping.flush())
    })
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
