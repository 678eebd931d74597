//! Programs that differ from a source in one instruction.

use gridstep_lc3::isa::Instruction::{self, *};
use gridstep_lc3::{WordKind, assemble, disassemble};

pub struct Mutant {
    pub address: u16,
    pub line: usize,
    /// "line 12: ADD R0, R1, R1 → AND R0, R1, R1".
    pub change: String,
    pub source: String,
}

/// Every mutant of every instruction, in the order of the text. No address moves.
pub fn of(source: &str) -> Vec<Mutant> {
    let assembly = assemble(source);
    let lines: Vec<&str> = source.lines().collect();
    let mut mutants = Vec::new();
    for line in &assembly.lines {
        let block = &assembly.blocks[line.block];
        if block.kinds[usize::from(line.address - block.origin)] != WordKind::Instruction {
            continue;
        }
        let text = lines[line.number - 1];
        let label = text.split(' ').next().unwrap_or_default();
        let old = Vec::from_iter(
            text[label.len()..]
                .split(';')
                .next()
                .unwrap()
                .split_whitespace(),
        );
        for word in changes(assembly.words(line)[0]) {
            let new = disassemble(word, line.address, |_| None);
            let changed = format!("{label} {new}");
            let mut lines = lines.clone();
            lines[line.number - 1] = &changed;
            mutants.push(Mutant {
                address: line.address,
                line: line.number,
                change: format!("line {}: {} → {new}", line.number, old.join(" ")),
                source: lines.join("\n"),
            });
        }
    }
    mutants
}

/// The instruction left out, each of its fields one more and one less, each condition flipped, and
/// the opcodes that it is mistaken for.
fn changes(word: u16) -> Vec<u16> {
    // A field is its lowest bit and its width.
    const FIRST: (u16, u16) = (9, 3);
    const SECOND: (u16, u16) = (6, 3);
    const NOP: u16 = 0;
    let fields: &[(u16, u16)] = match Instruction::decode(word) {
        Add(..) | And(..) => &[FIRST, SECOND, (0, 3)],
        AddImmediate(..) | AndImmediate(..) => &[FIRST, SECOND, (0, 5)],
        Not(..) => &[FIRST, SECOND],
        Br(..) => &[(11, 1), (10, 1), (9, 1), (0, 9)],
        Jmp(_) | Jsrr(_) => &[SECOND],
        Jsr(_) => &[(0, 11)],
        Ld(..) | Ldi(..) | Lea(..) | St(..) | Sti(..) => &[FIRST, (0, 9)],
        Ldr(..) | Str(..) => &[FIRST, SECOND, (0, 6)],
        Trap(_) => &[(0, 8)],
        Rti | Reserved => &[],
    };
    let opcodes: &[u16] = match Instruction::decode(word) {
        Add(..) | AddImmediate(..) => &[0x5],
        And(..) | AndImmediate(..) | Not(..) => &[0x1],
        Ld(..) => &[0xA, 0xE, 0x3],
        Ldi(..) => &[0x2, 0xB],
        Lea(..) => &[0x2],
        St(..) => &[0xB, 0x2],
        Sti(..) => &[0x3, 0xA],
        Ldr(..) => &[0x7],
        Str(..) => &[0x6],
        _ => &[],
    };
    let mut words = vec![NOP];
    for &(low, width) in fields {
        let mask = ((1 << width) - 1) << low;
        let stepped = [word.wrapping_add(1 << low), word.wrapping_sub(1 << low)];
        words.extend(stepped.map(|stepped| word & !mask | stepped & mask));
    }
    words.extend(opcodes.iter().map(|opcode| opcode << 12 | word & 0xFFF));
    // A branch with no condition is the same as none.
    words.retain(|&new| new == NOP || new >> 9 != 0);
    words.sort_unstable();
    words.dedup();
    words
}
