//! The processor's registers, and what is remembered about each value.

use std::ops::Range;

use super::Location;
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
const ZERO: u16 = 0b010;
const SUPERVISOR_STACK: u16 = 0x3000;

impl Cpu {
    pub fn register(&self, register: Reg) -> u16 {
        self.word(register).value
    }

    pub fn registers(&self) -> [u16; 8] {
        self.words.map(|word| word.value)
    }

    pub fn pc(&self) -> u16 {
        self.pc
    }

    pub fn psr(&self) -> u16 {
        self.mode | self.codes.value
    }

    /// N, Z and P as bits 2, 1 and 0.
    pub fn condition_codes(&self) -> u16 {
        self.codes.value
    }

    pub fn is_user(&self) -> bool {
        self.mode & USER_MODE != 0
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
        let sign = result.value as i16;
        self.codes = result.with(1 << (u16::from(sign <= 0) + u16::from(sign < 0)));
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
        self.switch_to(priority << 8 | self.codes.value);
    }
}

/// A value, and whether the program ever set it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word {
    pub value: u16,
    /// Zero if set. Otherwise the address of the unset word that it comes from, or one of
    /// [`REGISTER_ORIGINS`]. The trap table and the device page start out set, so none clash.
    origin: u16,
}

const REGISTER_ORIGINS: Range<u16> = USER_MEMORY.end..USER_MEMORY.end + 8;

impl Word {
    #[inline(always)]
    pub fn new(value: u16) -> Word {
        Word { value, origin: 0 }
    }

    pub fn unset(value: u16, location: Location) -> Word {
        let origin = match location {
            Location::Register(register) => REGISTER_ORIGINS.start + register as u16,
            Location::Memory(address) if address < USER_MEMORY.end => address,
            Location::Memory(_) => 0,
        };
        Word { value, origin }
    }

    #[inline(always)]
    pub fn is_set(self) -> bool {
        self.origin == 0
    }

    /// The register or word that was never set, for a value that is not.
    pub fn origin(self) -> Location {
        match REGISTER_ORIGINS.contains(&self.origin) {
            true => Location::Register(Reg::from_bits(self.origin)),
            false => Location::Memory(self.origin),
        }
    }

    /// A value worked out from this one alone.
    #[inline(always)]
    pub fn with(self, value: u16) -> Word {
        Word { value, ..self }
    }

    #[inline(always)]
    pub fn add(self, other: Word) -> Word {
        Word {
            value: self.value.wrapping_add(other.value),
            origin: self.origin.max(other.origin),
        }
    }

    #[inline(always)]
    pub fn and(self, other: Word) -> Word {
        let clears = self == Word::new(0) || other == Word::new(0);
        let origin = if clears {
            0
        } else {
            self.origin.max(other.origin)
        };
        Word {
            value: self.value & other.value,
            origin,
        }
    }
}

/// A [`Write`] in one number: the step, then the address of the instruction.
///
/// Keeping one beside every value answers "who wrote this?" without a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stamp(u64);

impl Stamp {
    pub const NEVER: Stamp = Stamp(0);
    // These stand in for an address. They lie in the device page, which holds no program.
    pub const EDIT: u16 = 0xFFFF;
    pub const PROCESSOR: u16 = 0xFFFE;

    #[inline(always)]
    pub fn new(step: u64, address: u16) -> Stamp {
        Stamp(step << 16 | u64::from(address))
    }

    pub fn step(self) -> u64 {
        self.0 >> 16
    }

    pub fn write(self, is_system_code: impl Fn(u16) -> bool) -> Option<Write> {
        let by = match self.0 as u16 {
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
