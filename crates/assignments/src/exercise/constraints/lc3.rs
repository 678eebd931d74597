//! What an LC-3 program uses, going by its words and not by how they were written.

use std::collections::{BTreeMap, BTreeSet};

use gridstep_judge::Makeup;
use gridstep_judge::lc3::{Entry, Harness, SLICE};
use gridstep_judge::slices::pause;
use gridstep_language::Stop;
use gridstep_lc3::WordKind;
use gridstep_lc3::asm::{Mnemonic, parse_word};
use gridstep_lc3::isa::{Instruction, trap_name};

use super::Use;
use crate::exercise::memory;
use crate::exercise::read::MAX_NAME;
use crate::toml_file::{Field, Read};

const HALT: u16 = 0x25;
/// A subroutine that is this many calls away from itself is not taken to have called itself.
const LONGEST_CYCLE: usize = 64;

/// An instruction, a trap or a label, in the one spelling that [`uses`] has for it.
pub fn name(item: &Field) -> Read<String> {
    const WANTED: &str =
        "an instruction, a trap or a label, such as \"LDI\", \"PUTS\" or \"TRAP x26\"";
    let name = item.line(MAX_NAME)?.to_ascii_uppercase();
    match Vec::from_iter(name.split_whitespace())[..] {
        ["TRAP", vector] => (parse_word(vector).filter(|&vector| vector <= 0xFF))
            .map(trap)
            .ok_or_else(|| item.wrong(WANTED)),
        ["PUTC"] => Ok("OUT".into()),
        _ => match Mnemonic::find(&name) {
            Some(known) if known.is_directive() => Err(item.wrong(WANTED)),
            Some(known) => Ok(known.name.into()),
            None => (memory::label(item).map(|_| name)).map_err(|_| item.wrong(WANTED)),
        },
    }
}

/// Whether one of those names is a label's.
pub fn is_label(name: &str) -> bool {
    Mnemonic::find(name).is_none() && !name.starts_with("TRAP ")
}

fn trap(vector: u16) -> String {
    trap_name(vector).map_or_else(|| format!("TRAP x{vector:02X}"), String::from)
}

/// The student's instructions that a subroutine can lead to, or else all of them.
pub fn uses(harness: &Harness, call: Option<&str>, makeup: &Makeup) -> Vec<Use> {
    let program = harness.machine().program();
    let mut words = BTreeMap::new();
    for block in program.blocks() {
        words.extend((block.origin..=u16::MAX).zip(block.words.iter().copied()));
    }
    let mut labels = BTreeMap::<_, Vec<_>>::new();
    for own in (program.units().iter()).flat_map(|unit| unit.assembly.symbols.iter()) {
        (labels.entry(own.address).or_default()).push(own.name.to_ascii_uppercase());
    }
    let is_code = |address: &u16| program.kind_at(*address) == Some(WordKind::Instruction);
    let mut pending = match call {
        Some(label) => Vec::from_iter(harness.routine(label)),
        None => Vec::from_iter(
            words
                .keys()
                .copied()
                .filter(is_code)
                .chain([program.entry()]),
        ),
    };
    let (mut seen, mut uses) = (BTreeSet::new(), BTreeMap::new());
    while let Some(address) = pending.pop() {
        let Some(&word) = words.get(&address).filter(|_| seen.insert(address)) else {
            continue;
        };
        // A `.FILL` on the way counts as the instruction that it spells, if it spells one.
        let text = program.disassemble(word, address);
        let is_data = word == 0 || text.starts_with(".FILL");
        if is_data && !is_code(&address) && program.kind_at(address) != Some(WordKind::Unknown) {
            continue;
        }
        let (instruction, next) = (Instruction::decode(word), address.wrapping_add(1));
        let at = |offset| next.wrapping_add_signed(offset);
        // The address of code that is loaded into a register is there for `JSRR` or `JMP`.
        let target = match instruction {
            Instruction::Br(1.., offset) | Instruction::Jsr(offset) => Some(at(offset)),
            Instruction::Lea(_, offset) => Some(at(offset)).filter(is_code),
            Instruction::Ld(_, offset) => words.get(&at(offset)).copied().filter(is_code),
            _ => None,
        };
        let goes_on = !matches!(
            instruction,
            Instruction::Br(7, _)
                | Instruction::Jmp(_)
                | Instruction::Rti
                | Instruction::Trap(HALT)
        );
        pending.extend(target.into_iter().chain(goes_on.then_some(next)));
        let mut names = Vec::from_iter(text.split(' ').next().map(String::from));
        match instruction {
            // Every program must halt, so "no trap" cannot mean that one.
            Instruction::Trap(HALT) => names = vec![trap(HALT)],
            Instruction::Trap(vector) => names = vec![trap(vector), "TRAP".into()],
            Instruction::Br(1.., _) => names.push("BR".into()),
            _ => {}
        }
        names.extend(
            target
                .and_then(|target| labels.get(&target))
                .into_iter()
                .flatten()
                .cloned(),
        );
        if (program.unit_at(address)).is_some_and(|unit| !makeup.provides(&unit.name)) {
            let place = program.place_of(address);
            uses.insert(address, Use { names, place });
        }
    }
    uses.into_values().collect()
}

/// Whether a subroutine is entered by a call while another call of it is open.
pub async fn recurses(harness: &mut Harness, entry: &Entry<'_>, label: &str, limit: u64) -> bool {
    let Ok(address) = harness.enter(entry).and_then(|()| harness.routine(label)) else {
        return false;
    };
    let end = harness.machine().steps() + limit;
    harness.debugger.set_breakpoint(address, None);
    let mut next_pause = harness.machine().steps();
    let recurses = loop {
        let now = harness.machine().steps();
        if now >= next_pause {
            next_pause = now + SLICE / 10;
            pause().await;
        }
        match harness.debugger.run(SLICE.min(end - now)) {
            Stop::Breakpoint | Stop::Budget if harness.machine().steps() < end => {}
            _ => break false,
        }
        let calls = harness
            .machine()
            .call_stack()
            .iter()
            .rev()
            .take(LONGEST_CYCLE);
        if calls.filter(|call| call.target == address).count() > 1 {
            break true;
        }
    };
    harness.debugger.remove_breakpoint(address);
    recurses
}
