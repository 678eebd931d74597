//! The words of each finding: what happened in the student's terms, and what to try.

mod lost_return;
mod unset_value;

use gridstep_text::quote;

use super::checks::{Access, is_meant_for_supervisor};
use super::memory::DATA;
use super::{Location, Machine, Writer};
use crate::isa::{Instruction, device_name};

/// The message and the help.
pub(super) type Explanation = (String, String);

const MISSING_HALT: &str = "is a `HALT` or `RET` missing? `.END` does not stop the machine";

pub(super) struct Explainer<'a> {
    machine: &'a Machine,
    /// The address of the instruction at fault.
    at: u16,
}

impl Explainer<'_> {
    pub fn new(machine: &Machine, at: u16) -> Explainer<'_> {
        Explainer { machine, at }
    }

    pub fn access_violation(&self, address: u16, access: Access) -> Explanation {
        let what = match device_name(address) {
            Some(name) if access != Access::Fetch => {
                format!("x{address:04X}, the device register {name}")
            }
            _ => format!("x{address:04X}, outside user memory (x3000–xFDFF)"),
        };
        let source = self.address_source();
        match access {
            Access::Fetch if source.is_empty() => (
                format!("the program kept running until it reached {what}"),
                MISSING_HALT.into(),
            ),
            Access::Fetch => {
                let help = "check that the register holds the address of an instruction; a main program ends with `HALT`";
                (format!("this jumps to {what}{source}"), help.into())
            }
            Access::Read | Access::Write => {
                let verb = if access == Access::Read {
                    "reads"
                } else {
                    "writes"
                };
                let help = if is_meant_for_supervisor(address) {
                    "in the 3rd edition only the operating system may use this address: use `GETC` and `OUT`"
                } else if self.address_comes_from_no_file() {
                    "the address comes from memory that no file loads: if the program needs a data file, load that too"
                } else {
                    "check that this is an address, not a value: `LEA` gives a label's address, and `LD` gives the value stored there"
                };
                (format!("this {verb} {what}{source}"), help.into())
            }
        }
    }

    pub fn illegal_opcode(&self) -> Explanation {
        let word = self.machine.peek(self.at);
        let message = format!("x{word:04X} is not an instruction: opcode 1101 is reserved");
        (
            message,
            "if this is data, put a `HALT`, `RET` or branch before it".into(),
        )
    }

    pub fn privilege(&self) -> Explanation {
        let help = match self.machine.memory.has(self.at, DATA) {
            true => "this word is data: put a `HALT`, `RET` or branch before it",
            false => "`RTI` ends an interrupt handler; a subroutine ends with `RET`",
        };
        ("`RTI` is not allowed in user mode".into(), help.into())
    }

    pub fn unknown_trap(&self, vector: u16) -> Explanation {
        let help = if self.machine.system.is_none() {
            "the program overwrites the built-in trap routines, at x0700–x07FF: move it to x0800 or above".into()
        } else if (20..=25).contains(&vector) {
            format!("did you mean `TRAP x{vector}`? Without the `x` the number is decimal")
        } else {
            format!(
                "the built-in traps are x20 to x25; to add your own, put its routine's address at x{vector:04X}"
            )
        };
        (
            format!("there is no routine for `TRAP x{vector:02X}`"),
            help,
        )
    }

    pub fn executed_data(&self, pc: u16) -> Explanation {
        let what = match self.machine.program.kind_at(pc) {
            Some(_) => format!("the data at {}", self.describe(pc)),
            None => format!("x{pc:04X}, where nothing is loaded"),
        };
        if self.at == pc {
            let help = "the first word there must be an instruction: put data after the code";
            return (format!("execution starts in {what}"), help.into());
        }
        let last = quote(
            &self
                .machine
                .program
                .disassemble(self.machine.peek(self.at), self.at),
        );
        if self.at.wrapping_add(1) == pc {
            (
                format!("after {last}, the program keeps running into {what}"),
                MISSING_HALT.into(),
            )
        } else {
            (
                format!("{last} goes to {what}"),
                "check the label or the address that it goes to".into(),
            )
        }
    }

    pub fn overwrote_code(&self, address: u16) -> Explanation {
        let message = format!(
            "this overwrites the instruction at {}{}",
            self.describe(address),
            self.address_source()
        );
        (
            message,
            "give the value a `.BLKW` word of its own, and check that an array has room for it"
                .into(),
        )
    }

    /// Where the instruction's address came from, as a clause to add, or nothing.
    fn address_source(&self) -> String {
        use Instruction::*;
        if self.machine.memory.has(self.at, DATA) {
            return String::new();
        }
        match self.machine.instruction_at(self.at) {
            Ldr(_, base, _) | Str(_, base, _) | Jmp(base) | Jsrr(base) => {
                match (
                    self.writer(Location::Register(base)),
                    self.machine.is_set(Location::Register(base)),
                ) {
                    (Some(address), _) => {
                        format!("; {base} was last set at {}", self.line(address))
                    }
                    (None, true) => format!("; the address is in {base}"),
                    (None, false) => format!("; {base} was never set"),
                }
            }
            Ldi(_, offset) | Sti(_, offset) => {
                let pointer = near(self.at, offset);
                format!("; the address comes from {}", self.describe(pointer))
            }
            _ => String::new(),
        }
    }

    fn address_comes_from_no_file(&self) -> bool {
        use Instruction::*;
        let address = match self.machine.instruction_at(self.at) {
            Ldr(_, base, _) | Str(_, base, _) => Location::Register(base),
            Ldi(_, offset) | Sti(_, offset) => Location::Memory(near(self.at, offset)),
            _ => return false,
        };
        let word = self.machine.word(address);
        !word.is_set()
            && matches!(word.origin(), Location::Memory(origin) if !self.is_loaded(origin))
    }

    fn is_loaded(&self, address: u16) -> bool {
        self.machine.program.kind_at(address).is_some()
    }

    fn writer(&self, location: Location) -> Option<u16> {
        match self.machine.last_write(location)?.by {
            Writer::Instruction(address) => Some(address),
            Writer::System | Writer::Edit => None,
        }
    }

    /// An address by its label and line, as far as it has them.
    fn describe(&self, address: u16) -> String {
        let program = &self.machine.program;
        let name = program
            .label_at(address)
            .map_or_else(|| format!("x{address:04X}"), quote);
        match program.place_of(address) {
            Some(_) => format!("{name} ({})", self.line(address)),
            None => name,
        }
    }

    /// An address as its line, with the file if that is not the finding's own.
    fn line(&self, address: u16) -> String {
        let program = &self.machine.program;
        match (program.place_of(address), program.place_of(self.at)) {
            (None, _) => format!("x{address:04X}"),
            (Some(place), Some(here)) if place.file == here.file => format!("line {}", place.line),
            (Some(place), _) => format!(
                "line {} of {}",
                place.line,
                program.units()[place.file].name
            ),
        }
    }
}

/// The address that the instruction at `at` means by a PC offset.
fn near(at: u16, offset: i16) -> u16 {
    at.wrapping_add(1).wrapping_add_signed(offset)
}
