//! Calls, traps, interrupts, and the returns from them.

use super::calls::{Frame, FrameKind};
use super::cpu::{Stamp, Word};
use super::{Event, Machine};
use crate::isa::INTERRUPT_TABLE;
use crate::{Edition, Reg};

const GETC: u16 = 0x20;
const PUTS: u16 = 0x22;
const IN: u16 = 0x23;
const PUTSP: u16 = 0x24;

impl Machine {
    #[inline(always)]
    pub(super) fn call(&mut self, stamp: Stamp, target: u16) -> u16 {
        let return_to = self.state.cpu.pc.wrapping_add(1);
        self.state.cpu.set(Reg::R7, Word::new(return_to), stamp);
        self.open_call(FrameKind::Subroutine, target, return_to);
        target
    }

    #[inline(always)]
    pub(super) fn ret(&mut self) -> Result<u16, Event> {
        let link = self.state.cpu.word(Reg::R7);
        if !(link.is_set() && self.state.calls.pop_subroutine(link.value())) {
            return self.unusual_ret(link.value());
        }
        if self.state.calls.depth() < self.run.below_depth {
            self.run.until = 0;
        }
        Ok(link.value())
    }

    #[cold]
    #[inline(never)]
    fn unusual_ret(&mut self, target: u16) -> Result<u16, Event> {
        let calls = &self.state.calls;
        let one_up = calls.depth().saturating_sub(1);
        match (
            calls.depth_outside(|frame| frame.return_to == target),
            calls.frames().last(),
        ) {
            (Some(depth), _) => self.leave(depth),
            (None, Some(&frame)) if self.skips_arguments(frame, target) => self.leave(one_up),
            (None, Some(&frame)) => {
                self.check_return(frame, target)?;
                self.state.branches_run += 1;
            }
            // With no call open it is a plain jump, or the call was too long ago to be known.
            (None, None) => {
                self.base_plus_offset(Reg::R7, 0)?;
                self.state.branches_run += 1;
                self.leave(one_up);
            }
        }
        Ok(target)
    }

    /// A subroutine may keep its return address in any register, and go back by `JMP`.
    pub(super) fn jump_through(&mut self, base: Reg) -> Result<u16, Event> {
        let target = self.base_plus_offset(base, 0)?;
        let calls = &self.state.calls;
        let is_return = calls.frames().last().is_some_and(|frame| {
            frame.return_to == target
                && matches!(frame.kind, FrameKind::Subroutine | FrameKind::Manual)
        });
        match is_return {
            true => self.leave(calls.depth() - 1),
            false => self.state.branches_run += 1,
        }
        Ok(target)
    }

    #[inline(never)]
    pub(super) fn trap(&mut self, stamp: Stamp, vector: u16) -> Result<u16, Event> {
        let target = self.memory.get(vector).value();
        if target == 0 {
            return Err(self.unknown_trap(vector));
        }
        if matches!(vector, PUTS | PUTSP) && self.is_system_code(target) {
            self.check_string_address(vector)?;
        }
        let caller = self.state.cpu.clone();
        let return_to = caller.pc.wrapping_add(1);
        match self.settings.edition {
            Edition::Second => {
                self.state.cpu.set(Reg::R7, Word::new(return_to), stamp);
                self.open_call(FrameKind::Trap, target, return_to);
            }
            Edition::Third => {
                self.call_supervisor(FrameKind::Trap, target, return_to, caller.priority())
            }
        }
        if self.is_system_code(target) {
            self.state
                .calls
                .note_system_trap(caller, self.state.steps, vector);
        }
        Ok(target)
    }

    #[inline(never)]
    pub(super) fn rti(&mut self) -> Result<u16, Event> {
        if self.state.cpu.is_user() {
            return Err(self.privilege_violation());
        }
        let stack = self.base_plus_offset(Reg::R6, 0)?;
        let [pc, psr] = [0, 1].map(|offset| self.memory.get(stack.wrapping_add(offset)).value());
        let stamp = self.processor_stamp();
        self.state
            .cpu
            .set(Reg::R6, Word::new(stack.wrapping_add(2)), stamp);
        self.state.cpu.switch_to(psr);
        self.refresh_masks();
        let saved_context = |frame: &Frame| self.saved_context(frame);
        if let Some(depth) = self.state.calls.depth_outside(saved_context) {
            self.leave(depth);
        }
        Ok(pc)
    }

    /// The program's handler for an exception or interrupt, if it installed one.
    pub(super) fn handler(&self, vector: u16) -> Option<u16> {
        Some(self.memory.get(INTERRUPT_TABLE + vector).value()).filter(|&handler| handler != 0)
    }

    /// If a built-in trap is running, puts the program back as it was at the `TRAP`.
    pub(super) fn abandon_system_trap(&mut self) {
        if let Some(trap) = self.state.calls.system_trap() {
            self.state.cpu = trap.cpu.clone();
            self.state.calls.unwind(trap.depth - 1, self.state.steps);
            self.refresh_masks();
        }
    }

    /// Takes a step of its own, so that a debugger can stop at the handler's first instruction.
    pub(super) fn enter_handler(&mut self, kind: FrameKind, target: u16, priority: u16) -> Event {
        self.call_supervisor(kind, target, self.state.cpu.pc, priority);
        (self.state.previous, self.state.cpu.pc) = (target, target);
        self.state.steps += 1;
        Event::EnteredHandler
    }

    /// Whether the processor pushed the PSR and the PC to make this call.
    pub(crate) fn saved_context(&self, frame: &Frame) -> bool {
        match frame.kind {
            FrameKind::Interrupt | FrameKind::Exception => true,
            FrameKind::Trap => self.settings.edition == Edition::Third,
            FrameKind::Subroutine | FrameKind::Manual => false,
        }
    }

    #[inline(always)]
    fn open_call(&mut self, kind: FrameKind, target: u16, return_to: u16) {
        let state = &mut self.state;
        let frame = Frame::new(kind, target, return_to, &state.cpu, state.steps + 1);
        state.calls.push(frame);
    }

    /// Opens a call in supervisor mode, and pushes the PSR and then the PC.
    fn call_supervisor(&mut self, kind: FrameKind, target: u16, return_to: u16, priority: u16) {
        let (psr, stamp) = (self.state.cpu.psr(), self.processor_stamp());
        self.state.cpu.enter_supervisor(priority);
        self.open_call(kind, target, return_to);
        let mut stack = self.state.cpu.word(Reg::R6);
        for value in [psr, return_to] {
            stack = stack.with(stack.value().wrapping_sub(1));
            self.memory.set(stack.value(), Word::new(value), stamp);
        }
        self.state.cpu.set(Reg::R6, stack, stamp);
        self.refresh_masks();
    }

    /// Closes the calls above `depth`.
    fn leave(&mut self, depth: usize) {
        self.hide_system_writes();
        let step = self.state.steps + 1;
        self.state.calls.unwind(depth, step);
        if depth < self.run.below_depth || self.state.calls.returned_at == Some(step) {
            self.run.until = 0;
        }
    }

    /// A built-in trap saves and restores registers. This gives them back their earlier stamps, so
    /// that "last written by" names the program's own instruction.
    fn hide_system_writes(&mut self) {
        let Some(trap) = self.state.calls.system_trap() else {
            return;
        };
        let by_trap = Stamp::new(trap.step + 1, trap.cpu.pc);
        let cpu = &mut self.state.cpu;
        for register in Reg::ALL {
            let is_key = register == Reg::R0 && matches!(trap.vector, GETC | IN);
            let word = cpu.word(register);
            let stamp = match register {
                _ if is_key => Stamp::new(self.state.steps + 1, trap.cpu.pc),
                Reg::R7 if self.settings.edition == Edition::Second => by_trap,
                _ if word == trap.cpu.word(register) => trap.cpu.stamp(register),
                _ => continue,
            };
            cpu.set(register, word, stamp);
        }
    }

    fn processor_stamp(&self) -> Stamp {
        Stamp::new(self.state.steps + 1, Stamp::PROCESSOR)
    }
}
