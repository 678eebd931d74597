//! Changes that come from outside the program.

use std::fmt;

use super::cpu::{Stamp, Word};
use super::{Frame, FrameKind, Machine};
use crate::Reg;
use crate::isa::USER_MEMORY;

/// A register or a word of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    Register(Reg),
    Memory(u16),
}

/// A change by hand. [`Debugger::edit`](crate::Debugger::edit) logs it, so time travel repeats it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Writing a device register has the effect that a store has.
    Set(Location, u16),
    /// Writes a value that counts as never set, like the junk that a caller leaves in a register.
    Scramble(Location, u16),
    /// Also leaves a built-in trap, and wakes a halted machine.
    Pc(u16),
    Psr(u16),
    /// Enters the subroutine at an address as `JSR` would, from where the program stands.
    /// The run stops with [`Stop::Returned`](gridstep_language::Stop::Returned) when it comes back.
    Call(u16),
    /// Takes up to this many keys off the front of the queue.
    DropKeys(usize),
}

impl Machine {
    pub(crate) fn apply(&mut self, edit: Edit) {
        let stamp = Stamp::new(self.state.steps, Stamp::EDIT);
        match edit {
            Edit::Set(location, value) => self.put(location, Word::new(value), stamp),
            Edit::Scramble(location, value) => {
                self.put(location, Word::unset(value, location), stamp)
            }
            Edit::Pc(pc) => self.jump(pc),
            Edit::Psr(psr) => self.state.cpu.set_psr(psr),
            Edit::Call(target) => {
                let return_to = self.program_cpu().pc;
                self.jump(target);
                self.state.cpu.set(Reg::R7, Word::new(return_to), stamp);
                let (cpu, step) = (&self.state.cpu, self.state.steps);
                let frame = Frame::new(FrameKind::Manual, target, return_to, cpu, step);
                self.state.calls.push_manual(frame);
            }
            Edit::DropKeys(count) => {
                let count = count.min(self.queued_keys().len());
                self.state.keyboard.consumed += count;
            }
        }
        self.fault = None;
        self.state.keyboard.forget_waiting();
        self.refresh_masks();
    }

    /// Applies an edit that only sets a word or register, straight after another edit, which has
    /// done the rest of the work. It returns false, having done nothing, for any other edit.
    #[inline]
    pub(crate) fn apply_plain(&mut self, edit: Edit) -> bool {
        let (location, word) = match edit {
            Edit::Set(location, value) => (location, Word::new(value)),
            Edit::Scramble(location, value) => (location, Word::unset(value, location)),
            _ => return false,
        };
        let stamp = Stamp::new(self.state.steps, Stamp::EDIT);
        match location {
            Location::Register(register) if !self.in_system_trap() => {
                self.state.cpu.set(register, word, stamp);
            }
            Location::Memory(address) if address < USER_MEMORY.end => {
                self.state.changes += u64::from(self.memory.get(address).value() != word.value());
                self.memory.set(address, word, stamp);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn put(&mut self, location: Location, word: Word, stamp: Stamp) {
        match location {
            Location::Register(register) => self.state.cpu.set(register, word, stamp),
            Location::Memory(address) => self.write(address, word, stamp),
        }
    }

    fn jump(&mut self, pc: u16) {
        self.abandon_system_trap();
        (self.state.cpu.pc, self.state.previous, self.state.halted) = (pc, pc, false);
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Location::Register(register) => register.fmt(f),
            Location::Memory(address) => write!(f, "x{address:04X}"),
        }
    }
}
