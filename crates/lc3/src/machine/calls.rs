//! The call stack. The LC-3 has none, so this one follows calls and returns as they happen.

use super::Cpu;
use super::cpu::Word;
use crate::Reg;

/// One open call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub kind: FrameKind,
    /// The first address of the routine.
    pub target: u16,
    /// Where it should come back to. The call itself is the word before.
    pub return_to: u16,
    /// The first step inside the call.
    pub(crate) step: u64,
    /// R5 and R6 as the routine found them, before anything was pushed.
    pub(crate) held_r5: u16,
    held_r6: Word,
}

impl Frame {
    #[inline(always)]
    pub(super) fn new(kind: FrameKind, target: u16, return_to: u16, cpu: &Cpu, step: u64) -> Frame {
        Frame {
            kind,
            target,
            return_to,
            step,
            held_r5: cpu.word(Reg::R5).value(),
            held_r6: cpu.word(Reg::R6),
        }
    }

    /// The address just past the call's own words on the stack.
    pub(crate) fn stack_pointer(&self) -> Option<u16> {
        self.held_r6.as_stack_pointer()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameKind {
    Subroutine,
    Trap,
    Interrupt,
    Exception,
    /// An [`Edit::Call`](super::Edit::Call), which no instruction made.
    Manual,
}

/// A program that uses `JSR` as a jump never returns, so at this many frames the outer half is
/// forgotten.
const MAX_FRAMES: usize = 8_192;
/// How far down a return looks for its call, past routines that were left by a branch.
const SEARCH_DEPTH: usize = 64;
/// Built-in traps nest only through interrupts.
const MAX_SYSTEM_TRAPS: usize = 8;

#[derive(Clone, Default)]
pub(super) struct CallStack {
    frames: Vec<Frame>,
    /// How many outer frames have been dropped.
    forgotten: usize,
    system_traps: Vec<SystemTrap>,
    /// The depth inside the last manual call, while it is open.
    manual_depth: usize,
    /// The step at which it returned.
    pub returned_at: Option<u64>,
    /// The sorted addresses of the subroutines entered during a manual call.
    called: Vec<u16>,
}

/// The program as it was when it called a built-in trap.
#[derive(Clone)]
pub(super) struct SystemTrap {
    pub cpu: Cpu,
    pub step: u64,
    pub vector: u16,
    /// The depth inside the trap.
    pub depth: usize,
}

impl CallStack {
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.forgotten + self.frames.len()
    }

    pub fn called(&self) -> &[u16] {
        &self.called
    }

    /// The built-in trap that is the innermost call, if one is.
    pub fn system_trap(&self) -> Option<&SystemTrap> {
        self.system_traps
            .last()
            .filter(|trap| trap.depth == self.depth())
    }

    /// A hash of the innermost return addresses, to tell apart two callers of the same routine.
    pub fn route_hash(&self) -> u64 {
        let innermost = self.frames.iter().rev().take(8);
        innermost.fold(0, |hash, frame| {
            hash.wrapping_mul(65_599)
                .wrapping_add(frame.return_to.into())
        })
    }

    #[inline(always)]
    pub fn push(&mut self, frame: Frame) {
        if self.frames.len() == MAX_FRAMES || self.manual_depth > 0 {
            self.before_push(frame);
        }
        self.frames.push(frame);
    }

    /// Pushes if there is nothing else to do, and says whether it did.
    #[inline(always)]
    pub fn push_if_usual(&mut self, frame: Frame) -> bool {
        let length = self.frames.len();
        let is_usual = length != self.frames.capacity()
            && length != MAX_FRAMES
            && (self.manual_depth == 0 || self.called.binary_search(&frame.target).is_ok());
        if is_usual {
            self.frames.push(frame);
        }
        is_usual
    }

    pub fn push_manual(&mut self, frame: Frame) {
        self.push(frame);
        self.manual_depth = self.depth();
        self.returned_at = None;
        self.called.clear();
    }

    /// Call after pushing the trap's frame.
    pub fn note_system_trap(&mut self, cpu: Cpu, step: u64, vector: u16) {
        if self.system_traps.len() == MAX_SYSTEM_TRAPS {
            self.system_traps.remove(0);
        }
        self.system_traps.push(SystemTrap {
            cpu,
            step,
            vector,
            depth: self.depth(),
        });
    }

    /// Closes the innermost call if it is a plain subroutine that returns to `target`.
    #[inline(always)]
    pub fn pop_subroutine(&mut self, target: u16) -> bool {
        let is_plain =
            |frame: &mut Frame| frame.return_to == target && frame.kind == FrameKind::Subroutine;
        self.frames.pop_if(is_plain).is_some()
    }

    /// The depth that is left after closing the innermost call that `fits` accepts.
    pub fn depth_outside(&self, fits: impl Fn(&Frame) -> bool) -> Option<usize> {
        let found = self.frames.iter().rev().take(SEARCH_DEPTH).position(fits)?;
        Some(self.depth() - found - 1)
    }

    /// Closes calls down to `depth`, by the instruction that completes `step`.
    pub fn unwind(&mut self, depth: usize, step: u64) {
        self.forgotten = self.forgotten.min(depth);
        self.frames.truncate(depth - self.forgotten);
        self.system_traps.retain(|trap| trap.depth <= depth);
        if self.manual_depth > depth {
            (self.manual_depth, self.returned_at) = (0, Some(step));
        }
    }

    #[inline(never)]
    fn before_push(&mut self, frame: Frame) {
        if self.frames.len() == MAX_FRAMES {
            self.frames.drain(..MAX_FRAMES / 2);
            self.forgotten += MAX_FRAMES / 2;
        }
        if self.manual_depth > 0
            && frame.kind == FrameKind::Subroutine
            && let Err(index) = self.called.binary_search(&frame.target)
        {
            self.called.insert(index, frame.target);
        }
    }
}
