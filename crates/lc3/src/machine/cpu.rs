//! The processor's registers, and what is remembered about each value.

use std::ops::Range;

use super::Location;
use super::memory::TABLES_END;
use crate::Reg;
use crate::isa::USER_MEMORY;

/// The registers, the PC and the PSR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cpu {
    words: [Word; 8],
    stamps: [Stamp; 8],
    pub(super) pc: u16,
    /// N, Z and P as bits, unset where the result that gave them was.
    pub(super) codes: Word,
    /// The privilege and priority bits of the PSR.
    mode: u16,
    /// The R6 of the mode that the processor is not in.
    other_stack: (Word, Stamp),
}

/// When and how a register or word got its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    /// The first step at which the value is there. An instruction is about to write it at `step - 1`.
    pub step: u64,
    pub by: Writer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    /// The program's instruction at this address. A key from `GETC` or `IN` is its `TRAP`'s.
    Instruction(u16),
    /// A built-in trap routine, or the processor saving the PC and PSR on the supervisor stack.
    System,
    /// An [`Edit`](super::Edit).
    Edit,
}

const USER_MODE: u16 = 0x8000;
const PRIORITY: u16 = 0x0700;
const CODES: u16 = 0x0007;
const NEGATIVE: u16 = 0b100;
const ZERO: u16 = 0b010;
const POSITIVE: u16 = 0b001;
const SUPERVISOR_STACK: u16 = 0x3000;

impl Cpu {
    pub fn register(&self, register: Reg) -> u16 {
        self.word(register).value()
    }

    pub fn registers(&self) -> [u16; 8] {
        self.words.map(|word| word.value())
    }

    pub fn pc(&self) -> u16 {
        self.pc
    }

    pub fn psr(&self) -> u16 {
        self.mode | self.codes.value()
    }

    /// N, Z and P as bits 2, 1 and 0.
    pub fn condition_codes(&self) -> u16 {
        self.codes.value()
    }

    pub fn is_user(&self) -> bool {
        Cpu::is_user_psr(self.mode)
    }

    pub(super) fn is_user_psr(psr: u16) -> bool {
        psr & USER_MODE != 0
    }

    pub fn priority(&self) -> u16 {
        (self.mode & PRIORITY) >> 8
    }

    pub(super) fn new(pc: u16, junk: &mut impl FnMut() -> u16) -> Cpu {
        let mut cpu = Cpu {
            words: Reg::ALL.map(|register| Word::unset(junk(), Location::Register(register))),
            stamps: [Stamp::NEVER; 8],
            pc,
            codes: Word::new(ZERO),
            mode: USER_MODE,
            other_stack: (Word::new(SUPERVISOR_STACK), Stamp::NEVER),
        };
        if pc < USER_MEMORY.start {
            cpu.enter_supervisor(0);
        }
        cpu
    }

    #[inline(always)]
    pub(super) fn word(&self, register: Reg) -> Word {
        self.words[register.index()]
    }

    /// The R6 of the mode that the processor is not in.
    pub(super) fn other_r6(&self) -> Word {
        self.other_stack.0
    }

    pub(super) fn stamp(&self, register: Reg) -> Stamp {
        self.stamps[register.index()]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Reg, word: Word, stamp: Stamp) {
        self.words[register.index()] = word;
        self.stamps[register.index()] = stamp;
    }

    #[inline(always)]
    pub(super) fn set_codes(&mut self, result: Word) {
        let sign = result.value() as i16;
        self.codes = result.with(1 << (u16::from(sign <= 0) + u16::from(sign < 0)));
    }

    /// A result that would give the condition codes. A store to the PSR can make ones that none does.
    #[inline(always)]
    pub(super) fn result_for_codes(&self) -> Option<Word> {
        let codes = self.codes.value();
        let value = (codes & POSITIVE).wrapping_sub(codes & NEGATIVE);
        matches!(codes, NEGATIVE | ZERO | POSITIVE).then_some(self.codes.with(value))
    }

    /// Writes the PSR as a store does, which leaves R6 alone.
    pub(super) fn set_psr(&mut self, psr: u16) {
        self.mode = psr & (USER_MODE | PRIORITY);
        self.codes = Word::new(psr & CODES);
    }

    /// Writes the PSR as `RTI` does, which brings in the stack of the new mode.
    pub(super) fn switch_to(&mut self, psr: u16) {
        if (psr ^ self.mode) & USER_MODE != 0 {
            let (word, stamp) = self.other_stack;
            self.other_stack = (self.word(Reg::R6), self.stamp(Reg::R6));
            self.set(Reg::R6, word, stamp);
        }
        self.set_psr(psr);
    }

    pub(super) fn enter_supervisor(&mut self, priority: u16) {
        self.switch_to(priority << 8 | self.codes.value());
    }
}

/// A value in the high half, and in the low half its origin, which says whether it was ever set.
///
/// The origin is zero if so. Otherwise it is the address of the unset word that the value comes from,
/// or one of [`REGISTER_ORIGINS`]. The trap table and the device page start out set, so none clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word(u32);

const VALUE: u32 = 0xFFFF_0000;
const REGISTER_ORIGINS: Range<u16> = USER_MEMORY.end..USER_MEMORY.end + 8;

impl Word {
    #[inline(always)]
    pub fn new(value: u16) -> Word {
        Word(u32::from(value) << 16)
    }

    pub fn unset(value: u16, location: Location) -> Word {
        let origin = match location {
            Location::Register(register) => REGISTER_ORIGINS.start + register as u16,
            Location::Memory(address) if address < USER_MEMORY.end => address,
            Location::Memory(_) => 0,
        };
        Word(origin.into()).with(value)
    }

    #[inline(always)]
    pub fn value(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// A number that is below, at or above zero as the value is, if that is set.
    #[inline(always)]
    pub fn sign(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn is_set(self) -> bool {
        self.origin_bits() == 0
    }

    /// The register or word that was never set, for a value that is not.
    pub fn origin(self) -> Location {
        match self.origin_bits() as u16 {
            origin if REGISTER_ORIGINS.contains(&origin) => {
                Location::Register(Reg::from_bits(origin))
            }
            origin => Location::Memory(origin),
        }
    }

    /// The value, unless it was never set, or points where no stack can be.
    pub fn as_stack_pointer(self) -> Option<u16> {
        Some(self.value())
            .filter(|top| self.is_set() && (TABLES_END..=USER_MEMORY.end).contains(top))
    }

    /// A value worked out from this one alone.
    #[inline(always)]
    pub fn with(self, value: u16) -> Word {
        Word(Word::new(value).0 | self.origin_bits())
    }

    #[inline(always)]
    pub fn add(self, other: Word) -> Word {
        if other.is_set() {
            return Word(self.0.wrapping_add(other.0));
        }
        self.with_origin_of_both(other, self.value().wrapping_add(other.value()))
    }

    /// A zero that is set clears the other side, whether or not that is.
    #[inline(always)]
    pub fn and(self, other: Word) -> Word {
        let zero = Word::new(0);
        if self == zero || other == zero {
            return zero;
        }
        self.with_origin_of_both(other, self.value() & other.value())
    }

    #[inline(always)]
    pub fn not(self) -> Word {
        Word(self.0 ^ VALUE)
    }

    #[inline(always)]
    fn with_origin_of_both(self, other: Word, value: u16) -> Word {
        Word(self.origin_bits().max(other.origin_bits())).with(value)
    }

    #[inline(always)]
    fn origin_bits(self) -> u32 {
        self.0 & !VALUE
    }
}

/// A [`Write`] in one number: the step, then the address of the instruction.
///
/// Keeping one beside every value answers "who wrote this?" without a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stamp(u64);

impl Stamp {
    pub const NEVER: Stamp = Stamp(0);
    pub const LAST_STEP: u64 = u64::MAX >> 16;
    // These stand in for an address. They lie in the device page, which holds no program.
    pub const EDIT: u16 = 0xFFFF;
    pub const PROCESSOR: u16 = 0xFFFE;

    #[inline(always)]
    pub fn new(step: u64, address: u16) -> Stamp {
        Stamp(step << 16 | u64::from(address))
    }

    /// Visits the index of each stamp that is later than this one. It is quick where few are.
    #[inline]
    pub fn each_later(self, stamps: &[Stamp], mut visit: impl FnMut(usize)) {
        const GROUP: usize = 8;
        for (group, stamps) in stamps.as_chunks::<GROUP>().0.iter().enumerate() {
            // Their bits together are at least the latest of them, and far quicker to find.
            if stamps.iter().fold(0, |bits, one| bits | one.0) > self.0 {
                (0..GROUP)
                    .filter(|&index| stamps[index] > self)
                    .for_each(|index| visit(group * GROUP + index));
            }
        }
    }

    #[inline(always)]
    pub fn step(self) -> u64 {
        self.0 >> 16
    }

    #[inline(always)]
    pub fn address(self) -> u16 {
        self.0 as u16
    }

    /// A step later, at the next address. This one must not be the last.
    #[inline(always)]
    pub fn next(self) -> Stamp {
        Stamp(self.0 + Stamp::new(1, 1).0)
    }

    /// A step later, at another address.
    #[inline(always)]
    pub fn next_at(self, address: u16) -> Stamp {
        Stamp((self.0 | 0xFFFF) + 1 + u64::from(address))
    }

    pub fn write(self, is_system_code: impl Fn(u16) -> bool) -> Option<Write> {
        let by = match self.address() {
            Stamp::EDIT => Writer::Edit,
            address if address == Stamp::PROCESSOR || is_system_code(address) => Writer::System,
            address => Writer::Instruction(address),
        };
        (self != Stamp::NEVER).then_some(Write {
            step: self.step(),
            by,
        })
    }
}
