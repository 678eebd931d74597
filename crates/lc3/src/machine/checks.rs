//! Decides whether something odd is a finding. The words for it are in `explain`.

use std::sync::Arc;

use gridstep_language::{Finding, Site};

use super::cpu::Word;
use super::explain::{Explainer, Explanation};
use super::keyboard::KEYBOARD_VECTOR;
use super::memory::DATA;
use super::{Event, FindingCode, Frame, FrameKind, Location, MAX_WARNINGS, Machine, Writer};
use crate::isa::{INTERRUPT_TABLE, Instruction, USER_MEMORY, device_name};
use crate::{Reg, WordKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Fetch,
    Read,
    Write,
}

/// What an unset value was about to be used for.
#[derive(Clone, Copy)]
pub(super) enum UnsetUse {
    Branch,
    Address,
    Print,
}

const PRIVILEGE_VECTOR: u16 = 0x00;
const ILLEGAL_OPCODE_VECTOR: u16 = 0x01;
const ACCESS_VECTOR: u16 = 0x02;
/// The most words of arguments that a routine is taken to skip after its call.
const MAX_INLINE_ARGUMENTS: u16 = 256;

impl Machine {
    #[cold]
    pub(super) fn access_violation(&mut self, address: u16, access: Access) -> Event {
        let at = if access == Access::Fetch {
            self.last_instruction()
        } else {
            self.program_cpu().pc
        };
        let event = self.fault(
            FindingCode::AccessViolation,
            Some(ACCESS_VECTOR),
            at,
            |explain| explain.access_violation(address, access),
        );
        if let Some(fault) = &mut self.fault {
            fault.needs_privilege = access != Access::Fetch && is_meant_for_supervisor(address);
        }
        event
    }

    #[cold]
    pub(super) fn illegal_opcode(&mut self) -> Event {
        let (code, at) = (FindingCode::IllegalOpcode, self.state.cpu.pc);
        self.fault(code, Some(ILLEGAL_OPCODE_VECTOR), at, |explain| {
            explain.illegal_opcode()
        })
    }

    pub(super) fn privilege_violation(&mut self) -> Event {
        let (code, at) = (FindingCode::Privilege, self.state.cpu.pc);
        self.fault(code, Some(PRIVILEGE_VECTOR), at, |explain| {
            explain.privilege()
        })
    }

    pub(super) fn unknown_trap(&mut self, vector: u16) -> Event {
        self.fault(
            FindingCode::UnknownTrap,
            None,
            self.state.cpu.pc,
            |explain| explain.unknown_trap(vector),
        )
    }

    pub(super) fn check_executed_data(&mut self, pc: u16) -> Result<(), Event> {
        let previous = self.state.previous;
        // Only the first word of a stretch of data is reported. `previous` equals the PC when a run,
        // a handler or an edit starts there.
        let is_first = previous == pc || !self.memory.has(previous, DATA);
        if !is_first {
            return Ok(());
        }
        let at = self.last_instruction();
        self.warn(FindingCode::ExecutedData, at, |explain| {
            explain.executed_data(pc)
        })
    }

    /// Judges a `RET` to `target` that matches no open call.
    pub(super) fn check_return(&mut self, frame: Frame, target: u16) -> Result<(), Event> {
        let pc = self.state.cpu.pc;
        if self.is_jump_through_r7(pc, target) || self.follows_call_by_hand(target) {
            return Ok(());
        }
        self.warn_in_code(FindingCode::LostReturn, |explain| {
            explain.lost_return(frame, target)
        })
    }

    /// Judges R0 before a built-in trap prints the string there. Much of system memory counts as
    /// set, so the trap itself would print nothing, or its own words, without a warning.
    pub(super) fn check_string_address(&mut self, vector: u16) -> Result<(), Event> {
        let start = self.state.cpu.word(Reg::R0);
        if start.is_set() && (USER_MEMORY.contains(&start.value()) || self.has_put(start.value())) {
            return Ok(());
        }
        self.warn_in_code(FindingCode::UnsetValue, |explain| {
            explain.no_string(vector, start)
        })
    }

    /// Whether the program loaded a word at an address, or it or the user stored one there.
    fn has_put(&self, address: u16) -> bool {
        let write = self.last_write(Location::Memory(address));
        write.is_some_and(|write| write.by != Writer::System)
            || self.program.kind_at(address).is_some()
    }

    /// Whether a `RET` steps over data that follows its call, as routines with inline arguments do.
    pub(super) fn skips_arguments(&self, frame: Frame, target: u16) -> bool {
        let is_data = |address| self.memory.has(address, DATA);
        let skipped = frame.return_to..target;
        (1..=MAX_INLINE_ARGUMENTS.into()).contains(&skipped.len())
            && !is_data(target)
            && skipped.into_iter().all(is_data)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn warn_unset(&mut self, word: Word, purpose: UnsetUse) -> Result<(), Event> {
        self.warn_in_code(FindingCode::UnsetValue, |explain| {
            explain.unset_value(word.origin(), purpose)
        })
    }

    pub(super) fn warn_overwrote_code(&mut self, address: u16) -> Result<(), Event> {
        self.warn_in_code(FindingCode::OverwroteCode, |explain| {
            explain.overwrote_code(address)
        })
    }

    pub(super) fn instruction_at(&self, address: u16) -> Instruction {
        Instruction::decode(self.memory.get(address).value())
    }

    /// Whether the source says `JMP R7`, not `RET`, and the program put a label's address in R7,
    /// as a jump table does.
    fn is_jump_through_r7(&self, pc: u16, target: u16) -> bool {
        let mnemonic = self.program.line_at(pc).and_then(|(_, line)| line.mnemonic);
        mnemonic.is_some_and(|mnemonic| mnemonic.name == "JMP")
            && self.program.kind_at(target) == Some(WordKind::Instruction)
            && self.program.label_at(target).is_some()
            && !self.instruction_at(target.wrapping_sub(1)).is_call()
    }

    /// `LEA R7, BACK`, a jump, then `BACK`: a call made without `JSR`.
    fn follows_call_by_hand(&self, target: u16) -> bool {
        self.instruction_at(target.wrapping_sub(2)) == Instruction::Lea(Reg::R7, 1)
            && matches!(
                self.instruction_at(target.wrapping_sub(1)),
                Instruction::Br(..) | Instruction::Jmp(_)
            )
    }

    /// The instruction that led to the PC. After a return that is the call, which the student wrote
    /// just above the place where things went wrong.
    fn last_instruction(&self) -> u16 {
        let (previous, before) = (self.state.previous, self.state.cpu.pc.wrapping_sub(1));
        let has_returned = matches!(
            self.instruction_at(previous),
            Instruction::Jmp(Reg::R7) | Instruction::Rti
        );
        if has_returned && self.instruction_at(before).is_call() {
            before
        } else {
            previous
        }
    }

    /// Warns only at a real instruction: data that is executed already has `executed-data`.
    fn warn_in_code(
        &mut self,
        code: FindingCode,
        explain: impl FnOnce(&Explainer) -> Explanation,
    ) -> Result<(), Event> {
        let at = self.program_cpu().pc;
        if self.memory.has(at, DATA) {
            Ok(())
        } else {
            self.warn(code, at, explain)
        }
    }

    fn warn(
        &mut self,
        code: FindingCode,
        at: u16,
        explain: impl FnOnce(&Explainer) -> Explanation,
    ) -> Result<(), Event> {
        let warnings = &self.state.warnings;
        if warnings.len() == MAX_WARNINGS
            || warnings
                .iter()
                .any(|old| old.site.address == Some(at) && old.code == code.as_str())
        {
            return Ok(());
        }
        let finding = self.finding(code, at, explain(&Explainer::new(self, at)));
        Arc::make_mut(&mut self.state.warnings).push(finding);
        Err(Event::Warning)
    }

    fn fault(
        &mut self,
        code: FindingCode,
        vector: Option<u16>,
        at: u16,
        explain: impl FnOnce(&Explainer) -> Explanation,
    ) -> Event {
        if let Some(handler) = vector.and_then(|vector| self.handler(vector)) {
            // The saved PC is the faulting instruction's own, so that a handler can retry it.
            return self.enter_handler(FrameKind::Exception, handler, self.state.cpu.priority());
        }
        self.fault = Some(self.finding(code, at, explain(&Explainer::new(self, at))));
        Event::Fault
    }

    fn finding(&self, code: FindingCode, address: u16, (message, help): Explanation) -> Finding {
        // A run that has strayed far from the program is blamed on the line where it left.
        let strayed_at = || {
            self.state
                .warnings
                .iter()
                .rfind(|old| old.code == FindingCode::ExecutedData.as_str())?
                .site
                .place
        };
        let place = match self.program.kind_at(address) {
            Some(_) => self.program.place_of(address),
            None => strayed_at(),
        };
        Finding {
            code: code.as_str(),
            kind: code.kind(),
            site: Site {
                place,
                address: Some(address),
            },
            step: self.state.steps,
            message,
            help,
            needs_privilege: false,
        }
    }
}

/// Whether an address is one that a program touches on purpose: a device, or the keyboard's vector.
pub(super) fn is_meant_for_supervisor(address: u16) -> bool {
    device_name(address).is_some() || address == INTERRUPT_TABLE + KEYBOARD_VECTOR
}
