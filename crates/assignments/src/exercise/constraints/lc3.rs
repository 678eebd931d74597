//! What an LC-3 program uses, going by its words and not by how they were written.

use std::collections::{BTreeMap, BTreeSet};

use gridstep_judge::lc3::{Entry, Harness, quote_line};
use gridstep_language::Stop;
use gridstep_lc3::asm::{Mnemonic, parse_word};
use gridstep_lc3::isa::{Instruction, KBDR, trap_name};
use gridstep_lc3::{Edition, Machine, Reg, WordKind};

use super::{Constraints, Use};
use crate::exercise::memory;
use crate::exercise::outcome::Complaint;
use crate::exercise::read::MAX_NAME;
use crate::toml_file::{Field, Read};

const HALT: u16 = 0x25;
/// The condition codes n, z and p, as a branch tests them.
const ANY_CODE: u16 = 0b111;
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
/// `routines` are the labels that the exercise calls.
pub fn uses<'a>(
    harness: &Harness,
    call: Option<&str>,
    routines: impl Iterator<Item = &'a String>,
) -> Vec<Use> {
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
    let called = words
        .iter()
        .filter_map(|(address, &word)| match Instruction::decode(word) {
            Instruction::Jsr(offset) if is_code(address) => {
                Some(address.wrapping_add(1).wrapping_add_signed(offset))
            }
            _ => None,
        });
    let routines = BTreeSet::from_iter(called.chain(routines.flat_map(|own| harness.routine(own))));
    let starts = match call {
        Some(label) => Vec::from_iter(harness.routine(label)),
        None => Vec::from_iter(
            words
                .keys()
                .copied()
                .filter(is_code)
                .chain([program.entry()]),
        ),
    };
    // Each address comes with the condition codes that may hold there.
    let mut pending = Vec::from_iter(starts.into_iter().map(|start| (start, ANY_CODE)));
    let (mut seen, mut uses) = (BTreeSet::new(), BTreeMap::new());
    // A number may happen to be an address of code, so it leads there only once something can jump to it.
    let (mut loaded, mut jumps_by_register) = (Vec::new(), false);
    while let Some((address, codes)) =
        (pending.pop()).or_else(|| Some((loaded.pop_if(|_| jumps_by_register)?, ANY_CODE)))
    {
        let Some(&word) = words
            .get(&address)
            .filter(|_| seen.insert((address, codes)))
        else {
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
        let target = match instruction {
            Instruction::Br(1.., offset) | Instruction::Jsr(offset) => Some(at(offset)),
            Instruction::Lea(_, offset) => Some(at(offset)).filter(is_code),
            Instruction::Ld(_, offset) => words.get(&at(offset)).copied().filter(is_code),
            _ => None,
        };
        let [there, onward] = codes_after(instruction, codes);
        match instruction {
            Instruction::Lea(into, _) | Instruction::Ld(into, _) if into != Reg::R7 => {
                loaded.extend(target)
            }
            Instruction::Jmp(Reg::R7) => {}
            Instruction::Jmp(_) | Instruction::Jsrr(_) => jumps_by_register = true,
            _ => pending.extend(target.filter(|_| there != 0).map(|own| (own, there))),
        }
        // A branch that ends a subroutine may always be taken, for a reason that only a run shows.
        let ends_routine =
            matches!(instruction, Instruction::Br(1.., _)) && routines.contains(&next);
        pending.extend((onward != 0 && !ends_routine).then_some((next, onward)));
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
        if harness.is_own(address) {
            let place = program.place_of(address);
            uses.insert(address, Use { names, place });
        }
    }
    uses.into_values().collect()
}

/// The condition codes that may hold at an instruction's target, and at the next word. Where there
/// are none, it does not lead, so `BRp` and then `BRnz` do not run on into the next subroutine.
fn codes_after(instruction: Instruction, before: u16) -> [u16; 2] {
    match instruction {
        Instruction::Br(tested, _) => [before & tested, before & !tested],
        Instruction::Jmp(_) | Instruction::Rti | Instruction::Trap(HALT) => [0; 2],
        _ => [ANY_CODE; 2],
    }
}

/// Whether a subroutine is entered by a call while another call of it is open.
pub async fn recurses(harness: &mut Harness, entry: &Entry<'_>, label: &str) -> bool {
    let Ok(routine) = harness.enter(entry).and_then(|()| harness.routine(label)) else {
        return false;
    };
    let is_in_recursion = |machine: &Machine| {
        let calls = machine.call_stack().iter().rev().take(LONGEST_CYCLE);
        calls.filter(|call| call.target == routine).count() > 1
    };
    harness
        .run_to(&[routine].into(), entry.limit, is_in_recursion)
        .await
}

/// What is wrong with a program that uses a device before it is ready, in a case that is run again
/// with slow ones. Where a trap may print, the part is not about the display, and that is not judged.
pub async fn fails_to_poll(
    harness: &mut Harness,
    entry: &Entry<'_>,
    rules: &Constraints,
) -> Option<Complaint> {
    let settings = harness.machine().settings();
    if !settings.ignore_privilege && settings.edition == Edition::Third {
        return None;
    }
    let judges_display = (rules.forbid.iter()).any(|own| own == "TRAP" || own == "OUT");
    let mut printed = Vec::new();
    for is_slow in [false, true].into_iter().skip(usize::from(!judges_display)) {
        harness.enter(entry).ok()?;
        if is_slow {
            harness.debugger.slow_devices();
        }
        let stop = harness.run_forwards(entry, entry.limit).await;
        let has_finished = stop != Stop::Budget && harness.machine().queued_keys().len() == 0;
        printed.extend(has_finished.then(|| harness.machine().console().total()));
    }
    let hasty = (harness.machine().hasty_uses())
        .find(|&(address, own)| harness.is_own(address) && (own == KBDR || judges_display));
    let Some((address, register)) = hasty else {
        return matches!(printed[..], [usual, slow] if slow < usual).then(|| Complaint {
            help: Some(
                "check that the branch after each look at DSR goes back to that look".into(),
            ),
            ..Complaint::new("it loses characters when the display is busy")
        });
    };
    let (deed, status) = match register {
        KBDR => ("reads KBDR", "KBSR"),
        _ => ("writes to DDR", "DSR"),
    };
    let reason = format!("This line {deed} while bit 15 of {status} may still be 0.");
    Some(Complaint {
        help: Some(format!(
            "before each character, load {status} with `LDI`, and go back to that with `BRzp`"
        )),
        line: quote_line(harness.machine().program(), address, reason),
        ..Complaint::new(format!("it {deed} without waiting until {status} is ready"))
    })
}
