//! Programs that differ from a source in an instruction or two.

use gridstep_lc3::isa::Instruction::{self, *};
use gridstep_lc3::{WordKind, assemble, disassemble};

pub struct Mutant {
    pub address: u16,
    /// The lines that differ.
    pub lines: Vec<usize>,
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
                lines: vec![line.number],
                change: format!("line {}: {} → {new}", line.number, old.join(" ")),
                source: lines.join("\n"),
            });
        }
    }
    mutants
}

/// Mutants in which an instruction has changed places with the next. No change of one line undoes that.
pub fn swaps(source: &str) -> Vec<Mutant> {
    let lines: Vec<&str> = source.lines().collect();
    let mut singles = of(source);
    singles.dedup_by_key(|one| one.address);
    let swap = |pair: &[Mutant]| {
        let (first, second) = (pair[0].lines[0], pair[1].lines[0]);
        let is_plain = |number: usize| lines[number - 1].starts_with(' ');
        (second == first + 1 && is_plain(first) && is_plain(second)).then(|| {
            let mut lines = lines.clone();
            lines.swap(first - 1, second - 1);
            Mutant {
                address: pair[0].address,
                lines: vec![first, second],
                change: format!("lines {first} and {second} swapped"),
                source: lines.join("\n"),
            }
        })
    };
    singles.windows(2).filter_map(swap).collect()
}

/// A seeded sample of mutants with two changes, a few lines apart.
pub fn pairs(source: &str) -> Vec<Mutant> {
    const PAIRS: usize = 200;
    const NEAR: u16 = 12;
    let (singles, mut random) = (of(source), fastrand::Rng::with_seed(0));
    let pair = |_| {
        let first = random.choice(&singles)?;
        let is_near = |one: &&Mutant| (1..=NEAR).contains(&one.address.abs_diff(first.address));
        let second = random.choice(Vec::from_iter(singles.iter().filter(is_near)))?;
        let (mut lines, index) = (Vec::from_iter(first.source.lines()), second.lines[0] - 1);
        lines[index] = second.source.lines().nth(index)?;
        Some(Mutant {
            address: first.address,
            lines: vec![first.lines[0], second.lines[0]],
            change: format!("{}; {}", first.change, second.change),
            source: lines.join("\n"),
        })
    };
    (0..PAIRS).filter_map(pair).collect()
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
