//! Says where a value that was never set came from.

use gridstep_text::quote;

use super::{Explainer, Explanation, near};
use crate::isa::{Instruction, trap_name};
use crate::machine::Location;
use crate::machine::checks::UnsetUse;
use crate::machine::cpu::Word;
use crate::{Reg, WordKind};

impl Explainer<'_> {
    pub fn unset_value(&self, origin: Location, purpose: UnsetUse) -> Explanation {
        let trap = self
            .machine
            .state
            .calls
            .system_trap()
            .map(|trap| trap_name(trap.vector).unwrap_or("TRAP"));
        let effect = match (purpose, trap) {
            (_, Some(trap)) => format!("what `{trap}` prints"),
            (UnsetUse::Print, None) => "what this prints".into(),
            (UnsetUse::Address, None) => "the address that this uses".into(),
            (UnsetUse::Branch, None) => "this branch".into(),
        };
        let (source, help) = match origin {
            Location::Register(Reg::R6) if matches!(purpose, UnsetUse::Address) => (
                Reg::R6.to_string(),
                "if R6 is a stack pointer, load it with an address such as xFE00 before the first push".into(),
            ),
            Location::Register(register) => (
                register.to_string(),
                format!(
                    "a register may hold anything at the start: load a value into it, or clear it with `AND {register}, {register}, #0`"
                ),
            ),
            Location::Memory(address) => {
                let help = self.memory_help(address, trap.is_some());
                (
                    format!("the word at {}", self.describe(address)),
                    help.into(),
                )
            }
        };
        (
            format!("{effect} depends on {source}, which was never set"),
            help,
        )
    }

    /// For `PUTS` or `PUTSP`, when `start`, which is R0, is no string's address.
    pub fn no_string(&self, vector: u16, start: Word) -> Explanation {
        let trap = trap_name(vector).unwrap_or("TRAP");
        let advice = format!(
            "`{trap}` needs the string's address in R0: {}",
            self.way_to_string_address()
        );
        if start.is_set() {
            let setter = self.writer(Location::Register(Reg::R0));
            let source = setter.map(|at| format!("; R0 was last set at {}", self.line(at)));
            let message = format!(
                "`{trap}` prints from x{:04X}, where the program has put nothing{}",
                start.value(),
                source.unwrap_or_default()
            );
            return (message, advice);
        }
        let (source, help) = match start.origin() {
            Location::Register(register) => (register.to_string(), advice),
            Location::Memory(address) => (
                format!("the word at {}", self.describe(address)),
                self.memory_help(address, false).into(),
            ),
        };
        let effect = format!("the address that `{trap}` prints from");
        (
            format!("{effect} depends on {source}, which was never set"),
            help,
        )
    }

    fn way_to_string_address(&self) -> String {
        // The label in the instruction that last set a register, with that instruction.
        let setter = |register| {
            let at = self.writer(Location::Register(register))?;
            let instruction = self.machine.instruction_at(at);
            let (Instruction::Ld(_, offset) | Instruction::Lea(_, offset)) = instruction else {
                return None;
            };
            Some((
                instruction,
                self.machine.program.label_at(near(at, offset))?,
            ))
        };
        let step = |&register: &Reg| {
            let write = self.machine.last_write(Location::Register(register));
            write.map(|write| write.step)
        };
        let latest = Reg::ALL.into_iter().max_by_key(step);
        match (latest.and_then(setter), setter(Reg::R0)) {
            (Some((Instruction::Lea(register, _), label)), _) if register != Reg::R0 => {
                format!(
                    "write {}, not {register}",
                    quote(&format!("LEA R0, {label}"))
                )
            }
            (_, Some((Instruction::Ld(..), label))) => format!(
                "write {}, not `LD`; to print one character, use `OUT`",
                quote(&format!("LEA R0, {label}"))
            ),
            _ => "put it there with `LEA R0, LABEL`; to print one character, use `OUT`".into(),
        }
    }

    fn memory_help(&self, address: u16, is_printed: bool) -> &'static str {
        let follows_a_value = self
            .machine
            .is_set(Location::Memory(address.wrapping_sub(1)));
        match self.machine.program.kind_at(address) {
            Some(WordKind::Reserved) => {
                "`.BLKW` reserves space but gives it no value: store one there first, or use `.FILL #0`"
            }
            Some(_) => "store a value there first",
            None if is_printed && follows_a_value => {
                "the program put nothing there: check the address, and that a string ends with a zero"
            }
            None => {
                "no file puts anything there: if the program needs a data file, load that too; otherwise check the address"
            }
        }
    }
}
