//! The program's words, decoded once for the quick loop.

use super::cpu::Word;
use crate::Reg;
use crate::isa::{Instruction, USER_MEMORY};

/// An [`Instruction`] with its kind as a bit, and its address worked out.
///
/// A `match` on an enum becomes an indirect jump, which some processors nearly always mispredict.
/// Testing bits in turn, the commonest first, is twice as fast there.
#[derive(Clone, Copy)]
pub(super) struct Op {
    kind: Kind,
    /// The register that it writes or stores.
    pub register: Reg,
    /// The first register that it reads.
    pub source: Reg,
    /// The second register, or else a constant, an offset or an address.
    pub operand: u16,
}

pub(super) type Kind = u16;
pub(super) const ADD_IMMEDIATE: Kind = 1;
pub(super) const ADD: Kind = 1 << 1;
/// A conditional branch has a bit for each code that it tests.
pub(super) const IF_POSITIVE: Kind = 1 << 2;
pub(super) const IF_ZERO: Kind = 1 << 3;
pub(super) const IF_NEGATIVE: Kind = 1 << 4;
pub(super) const BRANCH: Kind = IF_NEGATIVE | IF_ZERO | IF_POSITIVE;
pub(super) const LOAD: Kind = 1 << 5;
pub(super) const STORE: Kind = 1 << 6;
/// With `LOAD` or `STORE`, as in `LDR`.
pub(super) const BASED: Kind = 1 << 7;
/// With `LOAD` or `STORE`, as in `LDI`.
pub(super) const INDIRECT: Kind = 1 << 8;
pub(super) const AND_IMMEDIATE: Kind = 1 << 9;
pub(super) const AND: Kind = 1 << 10;
pub(super) const NOT: Kind = 1 << 11;
pub(super) const LEA: Kind = 1 << 12;
pub(super) const JUMP: Kind = 1 << 13;
pub(super) const CALL: Kind = 1 << 14;
pub(super) const RETURN: Kind = 1 << 15;

impl Op {
    /// Leaves the instruction to the careful cycle.
    pub const CAREFUL: Op = Op::new(0, Reg::R0, Reg::R0, 0);

    /// No op leads from user memory to an op outside it, so the quick loop need not check a fetch.
    pub fn decode(word: Word, address: u16) -> Op {
        use Instruction::*;
        let near = |offset| address.wrapping_add(1).wrapping_add_signed(offset);
        let leaves_user_memory =
            |offset| USER_MEMORY.contains(&address) && !USER_MEMORY.contains(&near(offset));
        let at = |kind, register, offset| Op::new(kind, register, Reg::R0, near(offset));
        match Instruction::decode(word.value()) {
            _ if address >= USER_MEMORY.end => Op::CAREFUL,
            Add(to, a, b) => Op::new(ADD, to, a, b as u16),
            AddImmediate(to, a, b) => Op::new(ADD_IMMEDIATE, to, a, b as u16),
            And(to, a, b) => Op::new(AND, to, a, b as u16),
            AndImmediate(to, a, b) => Op::new(AND_IMMEDIATE, to, a, b as u16),
            Not(to, a) => Op::new(NOT, to, a, 0),
            Lea(to, offset) => at(LEA, to, offset),
            Ld(to, offset) => at(LOAD, to, offset),
            Ldi(to, offset) => at(LOAD | INDIRECT, to, offset),
            Ldr(to, base, offset) => Op::new(LOAD | BASED, to, base, offset as u16),
            St(from, offset) => at(STORE, from, offset),
            Sti(from, offset) => at(STORE | INDIRECT, from, offset),
            Str(from, base, offset) => Op::new(STORE | BASED, from, base, offset as u16),
            Br(0, _) => at(JUMP, Reg::R0, 0),
            Br(_, offset) | Jsr(offset) if leaves_user_memory(offset) => Op::CAREFUL,
            Br(0b111, offset) => at(JUMP, Reg::R0, offset),
            Br(tested, offset) => at(tested * IF_POSITIVE, Reg::R0, offset),
            Jsr(offset) => at(CALL, Reg::R7, offset),
            Jmp(Reg::R7) => Op::new(RETURN, Reg::R0, Reg::R7, 0),
            Jmp(_) | Jsrr(_) | Trap(_) | Rti | Reserved => Op::CAREFUL,
        }
    }

    /// Whether it is any of these kinds.
    #[inline(always)]
    pub fn is(&self, kinds: Kind) -> bool {
        self.kind & kinds != 0
    }

    #[inline(always)]
    pub fn is_careful(&self) -> bool {
        self.kind == Op::CAREFUL.kind
    }

    /// Whether the quick loop can only go from this to the next address.
    pub fn always_goes_on(&self) -> bool {
        !self.is_careful() && !self.is(BRANCH | JUMP | CALL | RETURN)
    }

    const fn new(kind: Kind, register: Reg, source: Reg, operand: u16) -> Op {
        Op {
            kind,
            register,
            source,
            operand,
        }
    }
}
