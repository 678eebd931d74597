//! Reads one of a student's C files as a program.

use gridstep_language::Language;

use super::pieces::Pieces;
use super::read;
use crate::names::is_header;
use crate::{Assignment, Build, Neighbour, Rejection, RejectionKind};

pub(crate) fn gather(
    (name, own_name): (&str, &str),
    bytes: &[u8],
    neighbours: &[Neighbour],
    assignment: &dyn Assignment,
) -> Result<Build, Rejection> {
    let file =
        read(name, bytes).map_err(|_| RejectionKind::NotSource.because("it is not a text file"))?;
    if is_header(&file.name) {
        return Err(RejectionKind::Data.because("it is a header, not a program"));
    }
    // Notes may quote a piece of the program.
    let is_notes =
        !file.text.contains("main") || own_name.to_ascii_lowercase().starts_with("readme");
    if Language::of_file(name) != Language::C && is_notes {
        return Err(Rejection {
            code: Some(file.into()),
            ..RejectionKind::OtherProgram.because("it is not a program")
        });
    }
    let pieces = Pieces::new(neighbours, assignment);
    match pieces.holds_main_for(&file) {
        true => Err(RejectionKind::Data.because("it is part of another file's program")),
        false => Ok(Build::new(pieces.program(&file))),
    }
}
