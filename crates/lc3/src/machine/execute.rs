//! The careful instruction cycle, which can run any instruction in any state.
//!
//! It hands over to the [`quick`](super::quick) loop when it can. Whatever is rare is found by one test of an address's flags, and dealt
//! with in a cold function elsewhere. Every check comes before the instruction's first effect.

use super::checks::{Access, UnsetUse};
use super::cpu::{Stamp, Word};
use super::memory::{CODE, DATA, MARK};
use super::{Event, Machine, RunLimits};
use crate::isa::Instruction;
use crate::{Edition, Reg};

impl Machine {
    /// Executes instructions until the run is over, or one cannot go ahead.
    pub(crate) fn run(&mut self, run: RunLimits) -> Result<(), Event> {
        self.fault = None;
        self.run = run;
        if self.state.halted {
            return Err(Event::Halted);
        }
        loop {
            match self.cycle() {
                Err(Event::EnteredHandler) => {}
                Ok(()) if self.state.halted => break,
                result => return result,
            }
        }
        self.state.cpu.pc = self.state.previous;
        self.abandon_system_trap();
        Err(Event::Halted)
    }

    #[inline(never)]
    fn cycle(&mut self) -> Result<(), Event> {
        loop {
            if self.can_run_quickly() {
                self.run_quickly();
            }
            let (pc, steps) = (self.state.cpu.pc, self.state.steps);
            if steps >= self.run.until {
                return Ok(());
            }
            if self.memory.has(pc, self.fetch_mask) {
                self.before_fetch(pc)?;
            }
            let stamp = Stamp::new(steps + 1, pc);
            let next = self.execute(self.memory.get(pc).value(), pc.wrapping_add(1), stamp)?;
            (self.state.previous, self.state.cpu.pc, self.state.steps) = (pc, next, steps + 1);
        }
    }

    #[cold]
    #[inline(never)]
    fn before_fetch(&mut self, pc: u16) -> Result<(), Event> {
        if self.state.keyboard.interrupts_enabled {
            self.check_keyboard_interrupt()?;
        }
        if self.memory.has(pc, MARK) && self.state.steps >= self.run.marks_from {
            return Err(Event::Mark);
        }
        self.check_access(pc, Access::Fetch)?;
        if self.memory.has(pc, DATA) {
            self.check_executed_data(pc)?;
        }
        Ok(())
    }

    /// Gives the new PC. Until then the processor's PC is the instruction's own address.
    #[inline(always)]
    fn execute(&mut self, word: u16, next: u16, stamp: Stamp) -> Result<u16, Event> {
        use Instruction::*;
        let near = |offset| next.wrapping_add_signed(offset);
        let constant = |value: i16| Word::new(value as u16);
        match Instruction::decode(word) {
            Add(to, a, b) => self.result(stamp, to, self.get(a).add(self.get(b))),
            AddImmediate(to, a, b) => self.result(stamp, to, self.get(a).add(constant(b))),
            And(to, a, b) => self.result(stamp, to, self.get(a).and(self.get(b))),
            AndImmediate(to, a, b) => self.result(stamp, to, self.get(a).and(constant(b))),
            Not(to, a) => self.result(stamp, to, self.get(a).not()),
            Lea(to, offset) => match self.settings.edition {
                Edition::Second => self.result(stamp, to, Word::new(near(offset))),
                Edition::Third => self.state.cpu.set(to, Word::new(near(offset)), stamp),
            },
            Ld(to, offset) => self.load(stamp, to, near(offset))?,
            Ldi(to, offset) => self
                .pointer(near(offset))
                .and_then(|address| self.load(stamp, to, address))?,
            Ldr(to, base, offset) => self
                .base_plus_offset(base, offset)
                .and_then(|address| self.load(stamp, to, address))?,
            St(from, offset) => self.store(stamp, from, near(offset))?,
            Sti(from, offset) => self
                .pointer(near(offset))
                .and_then(|address| self.store(stamp, from, address))?,
            Str(from, base, offset) => self
                .base_plus_offset(base, offset)
                .and_then(|address| self.store(stamp, from, address))?,
            Br(tested, offset) => {
                if self.is_taken(tested)? {
                    return Ok(near(offset));
                }
            }
            Jmp(Reg::R7) => return self.ret().inspect(|_| self.stand_in(stamp)),
            Jmp(base) => return self.jump_through(base),
            Jsr(offset) => return Ok(self.call(stamp, near(offset))),
            Jsrr(base) => {
                return self
                    .base_plus_offset(base, 0)
                    .map(|target| self.call(stamp, target));
            }
            Trap(vector) => return self.trap(stamp, vector),
            Rti => return self.rti(),
            Reserved => return Err(self.illegal_opcode()),
        }
        Ok(next)
    }

    #[inline(always)]
    fn get(&self, register: Reg) -> Word {
        self.state.cpu.word(register)
    }

    #[inline(always)]
    fn result(&mut self, stamp: Stamp, register: Reg, word: Word) {
        self.state.cpu.set(register, word, stamp);
        self.state.cpu.set_codes(word);
    }

    #[inline(always)]
    fn is_taken(&mut self, tested: u16) -> Result<bool, Event> {
        let (codes, is_conditional) = (self.state.cpu.codes, matches!(tested, 1..=6));
        if !codes.is_set() && is_conditional {
            self.warn_unset(codes, UnsetUse::Branch)?;
        }
        self.state.branches_run += u64::from(is_conditional);
        Ok(codes.value() & tested != 0)
    }

    #[inline(always)]
    pub(super) fn base_plus_offset(&mut self, base: Reg, offset: i16) -> Result<u16, Event> {
        Ok(self.address(self.get(base))?.wrapping_add_signed(offset))
    }

    #[inline(always)]
    fn pointer(&mut self, address: u16) -> Result<u16, Event> {
        let word = match self.memory.has(address, self.access_mask) {
            true => self.peek_checked(address)?,
            false => self.memory.get(address),
        };
        self.address(word)
    }

    #[inline(always)]
    fn address(&mut self, word: Word) -> Result<u16, Event> {
        if !word.is_set() {
            self.warn_unset(word, UnsetUse::Address)?;
        }
        Ok(word.value())
    }

    #[inline(always)]
    fn load(&mut self, stamp: Stamp, register: Reg, address: u16) -> Result<(), Event> {
        let word = match self.memory.has(address, self.access_mask) {
            true => self.load_checked(address)?,
            false => self.memory.get(address),
        };
        self.result(stamp, register, word);
        Ok(())
    }

    #[inline(always)]
    fn store(&mut self, stamp: Stamp, register: Reg, address: u16) -> Result<(), Event> {
        let word = self.get(register);
        if self.memory.has(address, self.access_mask | CODE) {
            return self.store_checked(address, word, stamp);
        }
        self.state.changes += u64::from(self.memory.get(address).value() != word.value());
        self.memory.set(address, word, stamp);
        Ok(())
    }
}
