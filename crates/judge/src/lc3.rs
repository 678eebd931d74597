//! LC-3, as assignments use it.

mod by_hand;
mod harness;
mod symptom;
mod values;

use std::any::Any;

use gridstep_grid::InputError;
use gridstep_language::{Code, Debugger, Diagnostic, Settings, SourceFile};
use gridstep_lc3::{Assembly, Format, Interactive, Program, Unit, disassemble};
use gridstep_text::RawFile;

pub use by_hand::{Called, HandCall, Parameter, Signature, effects};
pub use harness::{Entry, Harness, Ran, SLICE, scramble};
pub use symptom::{Blame, Clue, Symptom, Why, quote_line, runaway, wrong_value};
pub use values::{NamedWord, Setting, Target, Word, is_label, number};

use crate::{Build, Loaded, Makeup, Neighbour, Rejection, RejectionKind};

/// `RET`, which is also written `JMP R7`.
pub const RET: u16 = 0xC1C0;

/// Reads a source, or an object file as text that an editor can show. Mistakes in a source are no error here.
pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<SourceFile>, InputError> {
    let unit = Unit::read(name, &RawFile::new(bytes));
    match (unit.text.is_empty(), unit.assembly.diagnostics.first()) {
        (true, Some(error)) if !bytes.is_empty() => {
            Err(InputError::new(&error.message, &error.help))
        }
        (true, None) if unit.format != Format::Source => hex_files(&unit),
        _ => Ok(vec![SourceFile::read(name, bytes)]),
    }
}

/// Loads files to be run by hand.
pub fn load(units: Vec<Unit>, settings: Settings) -> Result<Loaded, Vec<Diagnostic>> {
    let debugger = gridstep_lc3::Debugger::new(link(units)?, settings.into());
    Ok(Loaded::new(Interactive::new(debugger)))
}

/// The errors are all those of every file, or else the one that keeps them from linking.
pub fn link(units: Vec<Unit>) -> Result<Program, Vec<Diagnostic>> {
    match Vec::from_iter(errors(&units).cloned()) {
        errors if errors.is_empty() => Program::link(units).map_err(|error| vec![*error]),
        errors => Err(errors),
    }
}

/// The end of a sentence about a program whose files have errors.
pub fn errors_in_words(build: &Build) -> Option<String> {
    does_not_assemble(build, &Vec::from_iter(errors(build.units()).cloned()))
}

/// Whether a file has an instruction, and so is more than data.
pub fn is_program(unit: &Unit) -> bool {
    unit.assembly.blocks.iter().any(|block| block.holds_code())
}

/// Whether a file is a source that assembles into words, none of which is an instruction.
pub fn is_data(unit: &Unit) -> bool {
    let assembly = &unit.assembly;
    unit.format == Format::Source
        && !assembly.has_errors()
        && !assembly.blocks.is_empty()
        && !is_program(unit)
}

/// Whether the routine at an address returns at once, as those in a starter do.
pub fn is_stub(program: &Program, address: u16) -> bool {
    (program.units().iter()).any(|unit| is_stub_in(unit, address))
}

pub fn is_stub_in(unit: &Unit, address: u16) -> bool {
    word_at(&unit.assembly, address) == Some(RET)
}

/// The word that a file loads at an address.
pub fn word_at(assembly: &Assembly, address: u16) -> Option<u16> {
    let block = assembly.blocks.iter().find(|b| b.contains(address))?;
    Some(block.words[usize::from(address - block.origin)])
}

/// The LC-3 machine behind a debugger, if that is the LC-3's.
pub fn interactive(debugger: &dyn Debugger) -> Option<&Interactive> {
    (debugger as &dyn Any).downcast_ref()
}

pub fn interactive_mut(debugger: &mut dyn Debugger) -> Option<&mut Interactive> {
    (debugger as &mut dyn Any).downcast_mut()
}

/// Reads one of a student's files as a program. Machine code counts only where they sent nothing
/// that it may have been built from.
pub(crate) fn gather(
    name: &str,
    bytes: &[u8],
    neighbours: &[Neighbour],
    makeup: &Makeup,
) -> Result<Build, Rejection> {
    let is_source = Format::detect(name, &RawFile::new(bytes)) == Format::Source;
    if !is_source && !makeup.takes_machine_code {
        let reason = "it is an object file, which has no labels: the checker needs the source";
        return Err(RejectionKind::NotSource.because(reason));
    }
    if !is_source {
        let own = rank(name, bytes);
        if (neighbours.iter()).any(|other| rank(other.name, other.bytes) < own) {
            return Err(RejectionKind::Data.because("it goes with another file's program"));
        }
    }
    let files = read(name, bytes).map_err(|error| match is_source {
        true => RejectionKind::NotSource.because("it is not a text file"),
        false => RejectionKind::NotSource.because(error.message),
    })?;
    let build = Build::new(Code {
        files,
        ..Code::default()
    });
    match build.units().iter().all(is_data) {
        true => Err(Rejection {
            code: Some(build.code().clone()),
            ..RejectionKind::OtherProgram.because("it has no instruction")
        }),
        false => Ok(build),
    }
}

/// Of a student's files, the least is the likeliest to be the program as they wrote it.
fn rank(name: &str, bytes: &[u8]) -> (bool, usize) {
    let unit = Unit::read(name, &RawFile::new(bytes));
    let may_be_program = is_program(&unit) || unit.assembly.has_errors() && !unit.text.is_empty();
    let written = [Format::Source, Format::Bin, Format::Hex];
    let order = written.iter().position(|format| *format == unit.format);
    (!may_be_program, order.unwrap_or(written.len()))
}

fn errors(units: &[Unit]) -> impl Iterator<Item = &Diagnostic> {
    let diagnostics = units.iter().flat_map(|unit| &unit.assembly.diagnostics);
    diagnostics.filter(|one| one.is_error())
}

fn does_not_assemble(build: &Build, errors: &[Diagnostic]) -> Option<String> {
    let first = build.in_words(errors.first()?);
    Some(match errors.len() {
        1 => format!("it does not assemble: {first}"),
        count => format!("it does not assemble: {first} (the first of {count} errors)"),
    })
}

/// A `.hex` file for each block of an object file.
fn hex_files(unit: &Unit) -> Result<Vec<SourceFile>, InputError> {
    let blocks = &unit.assembly.blocks;
    if blocks.len() > Code::MAX_FILES {
        return Err(InputError::new(
            format!("this object file has more than {} blocks", Code::MAX_FILES),
            "open its source instead",
        ));
    }
    let stem = crate::names::stem(&unit.name);
    let files = blocks.iter().map(|block| {
        let mut text = format!("{:04X} ; the origin\n", block.origin);
        let is_code = block.holds_code();
        for (address, &word) in block.addresses().zip(&block.words) {
            let meaning = match word {
                0x20..0x7F => format!("'{}'", char::from(word as u8)),
                _ if is_code => disassemble(word, address as u16, |_| None),
                _ => format!("#{}", word as i16),
            };
            text += &format!("{word:04X} ; x{address:04X} {meaning}\n");
        }
        let name = match blocks.len() {
            1 => format!("{stem}.hex"),
            _ => format!("{stem}-x{:04X}.hex", block.origin),
        };
        SourceFile::new(name, text)
    });
    Ok(files.collect())
}
