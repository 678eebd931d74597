//! The stack that a program keeps through R6. The hardware knows nothing of it, so it is worked out
//! from what R6 was at each open call, and from the program's own instructions.

use std::ops::Range;

use super::cpu::Word;
use super::{Cpu, Frame, Location, Machine, Writer};
use crate::isa::{Instruction, USER_MEMORY};
use crate::{Reg, WordKind, bitmap};

/// How far from R6 a word may be part of the stack, as a local array is, whatever register reached it.
const STACK_REACH: u16 = 512;

impl Machine {
    /// Each open call with the addresses that it holds on the stack, innermost first. The last is the
    /// main program, which has no call. `cpu` and `calls` may leave a built-in trap out.
    pub(crate) fn stack_frames<'a>(
        &self,
        cpu: &Cpu,
        calls: &'a [Frame],
    ) -> Vec<(Option<&'a Frame>, Range<u16>)> {
        let starts = self.stack_starts();
        let mut top = cpu.word(Reg::R6).as_stack_pointer();
        let mut is_user = cpu.is_user();
        let mut frames = Vec::new();
        let start_above = |top: u16| starts.iter().copied().find(|&start| start >= top);
        for call in calls.iter().rev() {
            let words = top.map_or(0..0, |top| {
                // A routine may set R6 up itself, and then the caller's R6 tells nothing.
                let ends = [call.stack_pointer(), start_above(top)];
                let end = ends.into_iter().flatten().min();
                top..end.unwrap_or_else(|| self.end_of_pushes(top)).max(top)
            });
            top = top.map(|_| words.end);
            if !is_user && self.came_from_user_mode(call) {
                (top, is_user) = (cpu.other_r6().as_stack_pointer(), true);
            }
            frames.push((Some(call), words));
        }
        // The words of calls that are too long ago to be known are not the main program's.
        if self.depth() == self.call_stack().len() {
            let words = |top| top..start_above(top).unwrap_or_else(|| self.end_of_pushes(top));
            frames.push((None, top.map_or(0..0, words)));
        }
        frames
    }

    /// Whether an instruction has stored a pixel. Many programs keep their stack in the same memory,
    /// and that is no drawing.
    pub fn has_drawn(&self) -> bool {
        // In a handler or a trap, the program's own R6 is the one that is set aside.
        let tops = [self.cpu().word(Reg::R6), self.cpu().other_r6()];
        let top = (tops.into_iter().filter_map(Word::as_stack_pointer).max()).unwrap_or(0);
        let shares_with_stack = top >= bitmap::ADDRESSES.start && self.has_push();
        let has_frame_pointer = shares_with_stack
            && (self.instructions())
                .any(|(_, one)| matches!(one, Instruction::AddImmediate(Reg::R5, Reg::R6, _)));
        bitmap::ADDRESSES.into_iter().any(|address| {
            self.store_at(address).is_some_and(|store| {
                let is_on_stack = match store {
                    Instruction::Str(_, Reg::R6, _) => true,
                    Instruction::Str(_, Reg::R5, _) if has_frame_pointer => true,
                    _ => address.abs_diff(top) <= STACK_REACH,
                };
                !(shares_with_stack && is_on_stack)
            })
        })
    }

    /// The program's instruction that last wrote a word, if one did.
    pub(crate) fn store_at(&self, address: u16) -> Option<Instruction> {
        match self.last_write(Location::Memory(address))?.by {
            Writer::Instruction(at) => Some(self.instruction_at(at)),
            Writer::System | Writer::Edit => None,
        }
    }

    fn came_from_user_mode(&self, call: &Frame) -> bool {
        let saved_psr = |end: u16| self.peek(end.wrapping_sub(1));
        self.saved_context(call)
            && (call.stack_pointer()).is_some_and(|end| Cpu::is_user_psr(saved_psr(end)))
    }

    /// The addresses that the program starts a stack at, in order. It has none unless it stores through R6.
    fn stack_starts(&self) -> Vec<u16> {
        let (mut starts, mut stores) = (Vec::new(), false);
        for (address, instruction) in self.instructions() {
            let near = |offset| address.wrapping_add(1).wrapping_add_signed(offset);
            match instruction {
                Instruction::Lea(Reg::R6, offset) => starts.push(near(offset)),
                // A word that has been stored to holds a saved R6, and not a constant.
                Instruction::Ld(Reg::R6, offset) if self.store_at(near(offset)).is_none() => {
                    starts.push(self.peek(near(offset)));
                }
                Instruction::Str(_, Reg::R6, _) => stores = true,
                _ => {}
            }
        }
        starts.retain(|&start| stores && start <= USER_MEMORY.end);
        starts.sort_unstable();
        starts
    }

    /// The end of the words from `top` on that were stored through R6.
    fn end_of_pushes(&self, top: u16) -> u16 {
        let is_pushed =
            |&at: &u16| matches!(self.store_at(at), Some(Instruction::Str(_, Reg::R6, _)));
        top + (top..USER_MEMORY.end).take_while(is_pushed).count() as u16
    }

    /// Whether the program anywhere lowers R6 and stores through it, in either order.
    fn has_push(&self) -> bool {
        let is_push = |lowering, store| {
            matches!(lowering, Instruction::AddImmediate(Reg::R6, Reg::R6, ..0))
                && matches!(store, Instruction::Str(_, Reg::R6, _))
        };
        let mut pairs = self.instructions().zip(self.instructions().skip(1));
        pairs.any(|((_, one), (_, next))| is_push(one, next) || is_push(next, one))
    }

    /// The words of the program that may be instructions, with their addresses.
    fn instructions(&self) -> impl Iterator<Item = (u16, Instruction)> {
        self.program.blocks().flat_map(|block| {
            let words = block.addresses().zip(&block.words).zip(&block.kinds);
            words
                .filter(|(_, kind)| matches!(kind, WordKind::Instruction | WordKind::Unknown))
                .map(|((address, &word), _)| (address as u16, Instruction::decode(word)))
        })
    }
}
