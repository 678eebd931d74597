//! What the assembler makes of the files, in the terms that the code screen uses.

use std::iter::zip;

use gridstep_course::{Assignment, list, simba};
use gridstep_document::{Code, SourceFile};
use gridstep_grid::Level;
use gridstep_lc3::isa::Instruction;
use gridstep_lc3::{Diagnostic, Unit, WordKind, asm};
use gridstep_text::sentence;

use super::{Lc3Debugger, hex};
use crate::language::{Build, FileAnalysis, Fix, Name, Problem, SourceLine};
use crate::playing::sample_of;

/// Finding every fix costs a search of the labels, and only the first problems are listed.
const MOST_WITH_FIXES: usize = 30;

pub fn build(code: &Code, level: &Level) -> Build {
    let units: Vec<Unit> = code.files.iter().map(SourceFile::unit).collect();
    let mut build = Build {
        files: units.iter().map(analyse).collect(),
        uses_board: units
            .iter()
            .any(|unit| simba::defines_grid(unit) || list::is_in(unit)),
        takes_moves_as_keys: true,
        first_task: None,
        work_begins: None,
        starts: units
            .iter()
            .flat_map(|unit| &unit.assembly.blocks)
            .map(|block| block.origin)
            .collect(),
        debugger: None,
    };
    // A file that is only a jungle counts before one at the end of a program.
    if units
        .iter()
        .any(|unit| list::is_in(unit) && !is_program(unit))
    {
        for (file, _) in zip(&mut build.files, &units).filter(|(_, unit)| is_program(unit)) {
            file.level = None;
        }
    }
    if units.iter().any(|unit| unit.assembly.has_errors()) {
        return build;
    }
    match simba::load_units(units, code.settings, level) {
        Ok(loaded) => {
            let program = loaded.debugger.machine().program();
            let stubs =
                (loaded.layout).map_or(Vec::new(), |layout| simba::unwritten(program, &layout));
            build.first_task = stubs.first().map(|&(name, _)| name);
            let place = build.first_task.and_then(|name| {
                let file = program
                    .units()
                    .iter()
                    .find(|unit| unit.assembly.symbols.get(name).is_some())?;
                Some((file.name.clone(), file.assembly.symbols.get(name)?.line))
            });
            build.work_begins = place.map(|(file, number)| SourceLine { file, number });
            build.debugger = Some(Box::new(Lc3Debugger::new(loaded, code.settings, stubs)));
        }
        Err(link_errors) => {
            for error in link_errors {
                let file = error.file.min(code.files.len() - 1);
                build.files[file]
                    .problems
                    .push(problem(&error.diagnostic, Vec::new()));
            }
        }
    }
    build
}

fn analyse(unit: &Unit) -> FileAnalysis {
    let assembly = &unit.assembly;
    let problems = assembly
        .diagnostics
        .iter()
        .enumerate()
        .map(|(index, found)| match index < MOST_WITH_FIXES {
            true => problem(found, asm::fixes(unit, found)),
            false => problem(found, found.fix.iter().cloned().collect()),
        });
    let (called, assignment) = (called_addresses(unit), Assignment::of(unit));
    let name = |symbol: &gridstep_lc3::Symbol| Name {
        name: symbol.name.clone(),
        line: symbol.line,
        detail: hex(symbol.address),
        is_routine: called.binary_search(&symbol.address).is_ok()
            || assignment.is_some_and(|assignment| assignment.routine(&symbol.name).is_some()),
    };
    let mut names: Vec<Name> = assembly.symbols.iter().map(name).collect();
    names.sort_by_key(|name| name.line);
    let level = list::is_in(unit).then(|| list::read(unit));
    FileAnalysis {
        problems: problems.collect(),
        names,
        has_starters_level: is_program(unit) && level.iter().flatten().any(is_sample),
        level,
    }
}

/// Whether a level has the board of its game's first level in the gallery.
pub(super) fn is_sample(level: &Level) -> bool {
    sample_of(level.rules).is_some_and(|sample| sample.document.level.board == level.board)
}

fn is_program(unit: &Unit) -> bool {
    unit.assembly.blocks.iter().any(|block| block.holds_code())
}

fn problem(found: &Diagnostic, fixes: Vec<Fix>) -> Problem {
    Problem {
        is_error: found.is_error(),
        range: found.range.clone(),
        line: found.line,
        text: format!("{} {}", sentence(&found.message), sentence(&found.help)),
        fixes,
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
