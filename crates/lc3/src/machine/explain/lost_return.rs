//! Finds the line that lost a return address.

use std::ops::RangeInclusive;

use super::{Explainer, Explanation, near};
use crate::isa::Instruction;
use crate::machine::{Frame, FrameKind, Location};
use crate::{Edition, Reg};

impl Explainer<'_> {
    pub fn lost_return(&self, frame: Frame, target: u16) -> Explanation {
        let message = format!("this returns to {}, and not to ", self.line(target));
        let edition = self.machine.settings.edition;
        let expected = match (frame.kind, edition) {
            (FrameKind::Interrupt | FrameKind::Exception, _)
            | (FrameKind::Trap, Edition::Third) => {
                let help = "end a handler, or a trap routine of the 3rd edition, with `RTI`";
                return (
                    format!("{message}the code that it interrupted"),
                    help.into(),
                );
            }
            (FrameKind::Manual, _) => "its caller".into(),
            _ => format!("the call at {}", self.line(frame.return_to.wrapping_sub(1))),
        };
        let writer = self.overwriter_of_r7(frame, target);
        if let Some((cause, help)) = writer.and_then(|load| self.spoiled_save(frame, load, target))
        {
            return (format!("{message}{expected}: {cause}"), help.into());
        }
        let cause = writer.map(|address| format!(": {} overwrote R7", self.line(address)));
        let help = match writer.map(|address| self.machine.instruction_at(address)) {
            Some(Instruction::Trap(_)) => {
                "in the 2nd edition a trap overwrites R7: save it first with `ST R7, …`, and load it back before `RET`"
            }
            Some(Instruction::Jsr(_) | Instruction::Jsrr(_)) => {
                "a call overwrites R7: save it first with `ST R7, …`, and load it back before `RET`"
            }
            Some(Instruction::Ld(..) | Instruction::Ldr(..)) => {
                "check that it loads the word where R7 was saved, and that nothing wrote there in between"
            }
            _ => {
                "R7 holds the return address: use another register, or save R7 first and load it back before `RET`"
            }
        };
        (
            format!("{message}{expected}{}", cause.unwrap_or_default()),
            help.into(),
        )
    }

    /// What overwrote R7. A callee that saves and restores it writes it last, but only to put back
    /// what the call wrote.
    fn overwriter_of_r7(&self, frame: Frame, link: u16) -> Option<u16> {
        let (writer, call) = (
            self.writer(Location::Register(Reg::R7))?,
            link.wrapping_sub(1),
        );
        let is_own = self.routine(frame).contains(&writer);
        Some(if self.is_own_call(frame, call) && !is_own {
            call
        } else {
            writer
        })
    }

    /// The cause and the help where `load` rightly restores R7 from the word that the routine saves
    /// it in, so that the fault lies with what was stored there.
    fn spoiled_save(&self, frame: Frame, load: u16, link: u16) -> Option<(String, &'static str)> {
        use Instruction::*;
        let instruction = |address| self.machine.instruction_at(address);
        let slot = self
            .word_used_by(load)
            .filter(|&slot| self.machine.peek(slot) == link)?;
        let saves_r7 = |address| {
            matches!(
                instruction(address),
                St(Reg::R7, _) | Sti(Reg::R7, _) | Str(Reg::R7, ..)
            )
        };
        let save = (self.routine(frame))
            .find(|&address| saves_r7(address) && self.word_used_by(address) == Some(slot))?;
        let store = self.writer(Location::Memory(slot))?;
        let (word, saved, stored) = (self.describe(slot), self.line(save), self.line(store));
        if store != save {
            let help = match saves_r7(store) {
                true => {
                    "one word holds one return address: save R7 once, in a word that no other routine uses"
                }
                false => "give the saved R7 a word that nothing else uses",
            };
            return Some((
                format!("{stored} overwrote {word}, where {saved} saved R7"),
                help,
            ));
        }
        let call = link.wrapping_sub(1);
        let is_own_call = self.is_own_call(frame, call);
        if is_own_call && call < save {
            let cause = format!("{} overwrote R7 before {saved} saved it", self.line(call));
            return Some((
                cause,
                "save R7 at the start of the routine, before any call or trap",
            ));
        }
        // A save that was branched over leaves the return address of an earlier call.
        let may_be_skipped = (frame.target..save).any(|at| matches!(instruction(at), Br(..)));
        (is_own_call || !may_be_skipped).then(|| (
            format!("{stored} stored R7 in {word} a second time, over the first return address"),
            "one word holds one return address: a recursive routine must push R7 on a stack, and a loop must not save it again",
        ))
    }

    /// The word that a load or a store would use now.
    fn word_used_by(&self, address: u16) -> Option<u16> {
        use Instruction::*;
        match self.machine.instruction_at(address) {
            Ld(_, offset) | St(_, offset) => Some(near(address, offset)),
            Ldi(_, offset) | Sti(_, offset) => Some(self.machine.peek(near(address, offset))),
            Ldr(_, base, offset) | Str(_, base, offset) => {
                Some(self.machine.register(base).wrapping_add_signed(offset))
            }
            _ => None,
        }
    }

    /// The addresses from the routine's start to the `RET` at fault.
    fn routine(&self, frame: Frame) -> RangeInclusive<u16> {
        frame.target..=self.at
    }

    fn is_own_call(&self, frame: Frame, address: u16) -> bool {
        use Instruction::*;
        self.routine(frame).contains(&address)
            && matches!(
                self.machine.instruction_at(address),
                Jsr(_) | Jsrr(_) | Trap(_)
            )
    }
}
