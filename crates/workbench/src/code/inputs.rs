//! A C program's arguments and files, as the Data tab shows them.

use gridstep_judge::c::written_files;
use gridstep_language::Inputs;
use gridstep_text::{Encoding, decode, is_binary, printable};

use super::{CodeScreen, c};

/// Reads a line of arguments as a shell does, with its quotes and backslashes. An error is a sentence.
pub fn read_arguments(line: &str) -> Result<Vec<String>, &'static str> {
    match shlex::split(line) {
        None => Err(
            "A quote is not closed, or the line ends in a backslash, so the arguments have not changed.",
        ),
        Some(words) if words.len() > Inputs::MAX_ARGUMENTS => {
            Err("These are too many, so the arguments have not changed.")
        }
        Some(words) => Ok(words),
    }
}

/// The line that gives the program's arguments.
pub fn arguments(screen: &CodeScreen) -> String {
    let words = screen.code().inputs.arguments.iter();
    shlex::try_join(words.map(String::as_str)).unwrap_or_default()
}

/// The files that the run has written up to the step that it is on.
pub fn written(screen: &CodeScreen) -> Vec<(String, &[u8])> {
    c::debugger(screen).map_or(Vec::new(), |run| written_files(&run.debugger))
}

/// The start of a file, and whether there is more. `None` if it is not text.
pub fn preview(screen: &CodeScreen, bytes: &[u8]) -> Option<(String, bool)> {
    const SHOWN_BYTES: usize = 8000;
    let start = &bytes[..bytes.len().min(SHOWN_BYTES)];
    let is_cut = start.len() < bytes.len();
    // Half of a character would upset the guess at the encoding, so a cut is made after a line.
    let last_line_end = start.iter().rposition(|&byte| is_cut && byte == b'\n');
    let start = &start[..last_line_end.unwrap_or(start.len())];
    let text = match c::debugger(screen).map(|run| run.debugger.program().encoding) {
        None | Some(Encoding::UTF_8) => decode(start),
        Some(own) => own.show(start),
    };
    (!is_binary(&text)).then(|| (printable(&text), is_cut))
}
