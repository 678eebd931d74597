//! The small changes that may mend a word of a program: those that undo a beginner's usual slips.

use gridstep_lc3::isa::Instruction::{self, *};
use gridstep_lc3::{Program, WordKind};

/// Another word in place of the program's own.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub address: u16,
    pub word: u16,
}

/// Some neighbouring bits of an instruction.
#[derive(Clone, Copy)]
struct Field {
    lowest_bit: u16,
    width: u16,
}

const OPCODE: Field = Field::new(12, 4);
/// The first register, or the conditions of a branch.
const FIRST: Field = Field::new(9, 3);
const SECOND: Field = Field::new(6, 3);
/// The offset of `LDR` and `STR`, or the last operand of `ADD` and `AND`.
const LAST: Field = Field::new(0, 6);
const OFFSET: Field = Field::new(0, 9);
const CALL_OFFSET: Field = Field::new(0, 11);
const TRAP_VECTOR: Field = Field::new(0, 8);

/// Stands for an instruction that is left out.
const NOP: u16 = 0;
/// How many of the labels near an instruction's own are tried in its place.
const NEAR_LABELS: usize = 12;

/// Each differs from the word in one thing: a register, a number, a label, a condition or the opcode.
pub(super) fn of(program: &Program, address: u16, word: u16) -> Vec<Change> {
    let mut words = match program.kind_at(address) {
        Some(WordKind::Instruction) => instructions_like(program, address, word),
        _ => constants_like(word),
    };
    words.sort_unstable();
    words.dedup();
    let others = words.into_iter().filter(|&other| other != word);
    others.map(|word| Change { address, word }).collect()
}

fn instructions_like(program: &Program, address: u16, word: u16) -> Vec<u16> {
    let mut words = vec![NOP];
    let mut vary = |field: Field, values: &[u16]| {
        words.extend(values.iter().map(|&value| field.set(word, value)));
    };
    let any = |field: Field| Vec::from_iter(0..1 << field.width);
    let targets = |field, offset| offsets_near(program, address, field, offset);
    match Instruction::decode(word) {
        Add(..) | AddImmediate(..) | And(..) | AndImmediate(..) | Not(..) => {
            vary(OPCODE, &[0x1, 0x5, 0x9]);
            vary(FIRST, &any(FIRST));
            vary(SECOND, &any(SECOND));
            // Each register, and then each number.
            vary(LAST, &Vec::from_iter((0..8).chain(32..64)));
        }
        Ldr(..) | Str(..) => {
            vary(OPCODE, &[0x6, 0x7]);
            for field in [FIRST, SECOND, LAST] {
                vary(field, &any(field));
            }
        }
        Ld(_, offset) | Ldi(_, offset) | Lea(_, offset) | St(_, offset) | Sti(_, offset) => {
            vary(OPCODE, &[0x2, 0xA, 0xE, 0x3, 0xB]);
            vary(FIRST, &any(FIRST));
            vary(OFFSET, &targets(OFFSET, offset));
        }
        Br(_, offset) => {
            vary(FIRST, &any(FIRST));
            vary(OFFSET, &targets(OFFSET, offset));
        }
        Jsr(offset) => vary(CALL_OFFSET, &targets(CALL_OFFSET, offset)),
        Jmp(_) | Jsrr(_) => vary(SECOND, &any(SECOND)),
        Trap(_) => vary(TRAP_VECTOR, &[0x20, 0x21, 0x22, 0x25]),
        Rti | Reserved => {}
    }
    words
}

/// The offsets that lead to the words beside an instruction's target, and to the labels near it.
fn offsets_near(program: &Program, address: u16, field: Field, offset: i16) -> Vec<u16> {
    let symbols = (program.unit_at(address).into_iter()).flat_map(|it| it.assembly.symbols.iter());
    let labels = symbols.map(|symbol| symbol.address.wrapping_sub(address).wrapping_sub(1) as i16);
    let reach = 1 << (field.width - 1);
    let mut offsets = Vec::from_iter(labels.chain([offset - 1, offset + 1]));
    offsets.retain(|other| (-reach..reach).contains(other));
    offsets.sort_unstable_by_key(|&other| (other.abs_diff(offset), other));
    offsets.dedup();
    let nearest = offsets.into_iter().take(NEAR_LABELS);
    nearest.map(|offset| offset as u16).collect()
}

/// A little more or less, the other sign, and the same digits in the other base: `x30` for `#30`.
fn constants_like(word: u16) -> Vec<u16> {
    let (size, sign) = ((word as i16).unsigned_abs(), (word as i16).signum() as u16);
    let rebased = [
        u16::from_str_radix(&size.to_string(), 16),
        format!("{size:x}").parse(),
    ];
    let near = [-2, -1, 1, 2].map(|step| word.wrapping_add_signed(step));
    (rebased.into_iter().flatten())
        .map(|size| size.wrapping_mul(sign))
        .chain(near)
        .chain([word.wrapping_neg()])
        .collect()
}

impl Field {
    const fn new(lowest_bit: u16, width: u16) -> Field {
        Field { lowest_bit, width }
    }

    fn set(self, word: u16, value: u16) -> u16 {
        let mask = ((1 << self.width) - 1) << self.lowest_bit;
        word & !mask | value << self.lowest_bit & mask
    }
}
