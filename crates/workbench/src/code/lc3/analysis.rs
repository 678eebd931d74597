//! What the assembler makes of the files, in the terms that the code screen uses.

use gridstep_assignments::simba::list;
use gridstep_grid::Level;
use gridstep_judge::lc3::is_program;
use gridstep_lc3::isa::Instruction;
use gridstep_lc3::{Symbol, Unit, WordKind, hex};

use crate::code::toolchain::{FileAnalysis, Name};
use crate::play::sample_of;

pub fn of_program(units: &[Unit]) -> Vec<FileAnalysis> {
    // A file that is only a jungle counts before a jungle at the end of a program.
    let has_jungle_file = units
        .iter()
        .any(|unit| list::is_in(unit) && !is_program(unit));
    let analyse = |unit| {
        let mut analysis = of_file(unit);
        analysis
            .level
            .take_if(|_| has_jungle_file && is_program(unit));
        analysis
    };
    units.iter().map(analyse).collect()
}

pub fn of_file(unit: &Unit) -> FileAnalysis {
    let (assembly, called) = (&unit.assembly, called_addresses(unit));
    let name = |symbol: &Symbol| Name {
        name: symbol.name.clone(),
        line: symbol.line,
        detail: hex(symbol.address),
        is_routine: called.binary_search(&symbol.address).is_ok(),
    };
    let mut names: Vec<Name> = assembly.symbols.iter().map(name).collect();
    names.sort_by_key(|name| name.line);
    let level = list::is_in(unit).then(|| list::read(unit));
    let is_sample = |level: &Level| sample_of(level.rules).level.board == level.board;
    FileAnalysis {
        diagnostics: assembly.diagnostics.clone(),
        names,
        starts: assembly.blocks.iter().map(|block| block.origin).collect(),
        has_starters_level: is_program(unit) && level.iter().flatten().any(is_sample),
        level,
    }
}

/// The target of every `JSR`, in order.
fn called_addresses(unit: &Unit) -> Vec<u16> {
    let mut called = Vec::new();
    for block in &unit.assembly.blocks {
        for ((address, &word), &kind) in block.addresses().zip(&block.words).zip(&block.kinds) {
            if let (WordKind::Instruction, Instruction::Jsr(offset)) =
                (kind, Instruction::decode(word))
            {
                called.push((address as u16).wrapping_add(1).wrapping_add_signed(offset));
            }
        }
    }
    called.sort_unstable();
    called
}
