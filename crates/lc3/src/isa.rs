//! The instruction set: registers, addresses with a fixed meaning, and the reading of a word.
//!
//! ```
//! use gridstep_lc3::disassemble;
//!
//! assert_eq!(disassemble(0x1262, 0x3000, |_| None), "ADD R1, R1, #2");
//! assert_eq!(disassemble(0x0FFF, 0x3000, |_| Some("SPIN")), "BRnzp SPIN");
//! ```

use std::fmt;
use std::ops::Range;

/// The addresses that a program in user mode may touch.
pub const USER_MEMORY: Range<u16> = 0x3000..0xFE00;
/// The table of exception and interrupt handlers.
pub const INTERRUPT_TABLE: u16 = 0x0100;
/// Keyboard status: bit 15 is ready, bit 14 enables the interrupt.
pub const KBSR: u16 = 0xFE00;
/// Keyboard data.
pub const KBDR: u16 = 0xFE02;
/// Display status.
pub const DSR: u16 = 0xFE04;
/// Display data.
pub const DDR: u16 = 0xFE06;
/// Processor status: privilege, priority and condition codes.
pub const PSR: u16 = 0xFFFC;
/// Machine control: clearing bit 15 halts.
pub const MCR: u16 = 0xFFFE;

/// The edition of Patt and Patel's book that the machine follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    Second,
    #[default]
    Third,
}

/// A general register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u16)]
pub enum Reg {
    R0,
    R1,
    R2,
    R3,
    R4,
    R5,
    R6,
    R7,
}

impl Reg {
    pub const ALL: [Reg; 8] = {
        use Reg::*;
        [R0, R1, R2, R3, R4, R5, R6, R7]
    };

    /// Reads `R0` to `R7`, in either case.
    pub fn parse(text: &str) -> Option<Reg> {
        match text.as_bytes() {
            [b'R' | b'r', digit @ b'0'..=b'7'] => Some(Reg::ALL[usize::from(digit - b'0')]),
            _ => None,
        }
    }

    pub fn index(self) -> usize {
        self as usize
    }

    // A match compiles to a mask, where an index into `ALL` would be a load.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Reg {
        match bits & 7 {
            0 => Reg::R0,
            1 => Reg::R1,
            2 => Reg::R2,
            3 => Reg::R3,
            4 => Reg::R4,
            5 => Reg::R5,
            6 => Reg::R6,
            _ => Reg::R7,
        }
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "R{}", self.index())
    }
}

/// What a word does when it is executed. Offsets are sign-extended.
// Every field has 16 bits, which lets the compiler keep a decoded instruction in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Add(Reg, Reg, Reg),
    AddImmediate(Reg, Reg, i16),
    And(Reg, Reg, Reg),
    AndImmediate(Reg, Reg, i16),
    Not(Reg, Reg),
    /// The N, Z and P bits to test, and the offset.
    Br(u16, i16),
    Jmp(Reg),
    Jsr(i16),
    Jsrr(Reg),
    Ld(Reg, i16),
    Ldi(Reg, i16),
    Ldr(Reg, Reg, i16),
    Lea(Reg, i16),
    St(Reg, i16),
    Sti(Reg, i16),
    Str(Reg, Reg, i16),
    Trap(u16),
    Rti,
    Reserved,
}

impl Instruction {
    /// The register that a store puts in memory.
    pub fn stored(self) -> Option<Reg> {
        match self {
            Self::St(from, _) | Self::Sti(from, _) | Self::Str(from, ..) => Some(from),
            _ => None,
        }
    }

    /// Reads a word as the hardware does, which ignores the bits that an instruction leaves unused.
    #[inline(always)]
    pub fn decode(word: u16) -> Instruction {
        use Instruction::*;
        let reg = |shift: u32| Reg::from_bits(word >> shift);
        let signed = |bits: u32| (word << (16 - bits)) as i16 >> (16 - bits);
        match word >> 12 {
            0x0 => Br(word >> 9 & 7, signed(9)),
            0x1 if word & 0x20 == 0 => Add(reg(9), reg(6), reg(0)),
            0x1 => AddImmediate(reg(9), reg(6), signed(5)),
            0x2 => Ld(reg(9), signed(9)),
            0x3 => St(reg(9), signed(9)),
            0x4 if word & 0x800 == 0 => Jsrr(reg(6)),
            0x4 => Jsr(signed(11)),
            0x5 if word & 0x20 == 0 => And(reg(9), reg(6), reg(0)),
            0x5 => AndImmediate(reg(9), reg(6), signed(5)),
            0x6 => Ldr(reg(9), reg(6), signed(6)),
            0x7 => Str(reg(9), reg(6), signed(6)),
            0x8 => Rti,
            0x9 => Not(reg(9), reg(6)),
            0xA => Ldi(reg(9), signed(9)),
            0xB => Sti(reg(9), signed(9)),
            0xC => Jmp(reg(6)),
            0xD => Reserved,
            0xE => Lea(reg(9), signed(9)),
            _ => Trap(word & 0xFF),
        }
    }

    /// Whether control is meant to come back to the next word.
    pub fn is_call(self) -> bool {
        matches!(self, Self::Jsr(_) | Self::Jsrr(_) | Self::Trap(_))
    }
}

/// Writes the word at `address` as a line that assembles back to it.
///
/// `label_at` names an address. A word that no instruction assembles to is written as `.FILL`.
pub fn disassemble<'a>(
    word: u16,
    address: u16,
    label_at: impl Fn(u16) -> Option<&'a str>,
) -> String {
    use Instruction::*;
    let target = |offset: i16| {
        let label = address
            .checked_add(1)
            .and_then(|next| next.checked_add_signed(offset));
        label
            .and_then(&label_at)
            .map_or_else(|| format!("#{offset}"), str::to_owned)
    };
    match Instruction::decode(word) {
        Add(to, a, b) if word & 0x18 == 0 => format!("ADD {to}, {a}, {b}"),
        And(to, a, b) if word & 0x18 == 0 => format!("AND {to}, {a}, {b}"),
        AddImmediate(to, a, value) => format!("ADD {to}, {a}, #{value}"),
        AndImmediate(to, a, value) => format!("AND {to}, {a}, #{value}"),
        Not(to, a) if word & 0x3F == 0x3F => format!("NOT {to}, {a}"),
        Br(0, 0) => "NOP".into(),
        Br(codes @ 1.., offset) => {
            let letters = ["", "p", "z", "zp", "n", "np", "nz", "nzp"][usize::from(codes)];
            format!("BR{letters} {}", target(offset))
        }
        Jmp(_) if word == 0xC1C0 => "RET".into(),
        Jmp(base) if word & 0xE3F == 0 => format!("JMP {base}"),
        Jsr(offset) => format!("JSR {}", target(offset)),
        Jsrr(base) if word & 0xE3F == 0 => format!("JSRR {base}"),
        Ld(to, offset) => format!("LD {to}, {}", target(offset)),
        Ldi(to, offset) => format!("LDI {to}, {}", target(offset)),
        Ldr(to, base, offset) => format!("LDR {to}, {base}, #{offset}"),
        Lea(to, offset) => format!("LEA {to}, {}", target(offset)),
        St(from, offset) => format!("ST {from}, {}", target(offset)),
        Sti(from, offset) => format!("STI {from}, {}", target(offset)),
        Str(from, base, offset) => format!("STR {from}, {base}, #{offset}"),
        Trap(vector) if word & 0xF00 == 0 => {
            trap_name(vector).map_or_else(|| format!("TRAP x{vector:02X}"), str::to_owned)
        }
        Rti if word == 0x8000 => "RTI".into(),
        _ => format!(".FILL x{word:04X}"),
    }
}

/// The name of a built-in trap.
pub fn trap_name(vector: u16) -> Option<&'static str> {
    let names = ["GETC", "OUT", "PUTS", "IN", "PUTSP", "HALT"];
    names.get(usize::from(vector.checked_sub(0x20)?)).copied()
}

/// The name of a device register.
pub fn device_name(address: u16) -> Option<&'static str> {
    Some(match address {
        KBSR => "KBSR",
        KBDR => "KBDR",
        DSR => "DSR",
        DDR => "DDR",
        PSR => "PSR",
        MCR => "MCR",
        _ => return None,
    })
}

/// A word as the book writes it: `x3000`.
pub fn hex(word: u16) -> String {
    format!("x{word:04X}")
}
