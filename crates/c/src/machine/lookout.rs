//! Where a run pauses for the debugger to look at it, so that it goes at full speed elsewhere.

use std::collections::BTreeMap;
use std::ops::Range;

use super::decode::{Decoded, decode};
use super::quick::Form;
use super::{State, Statement};
use crate::program::{Pc, Program, Reg};

#[derive(Default)]
pub struct Lookout {
    pub marks: Option<Marks>,
    /// It pauses after an instruction that changes any of this memory.
    pub addresses: Vec<Range<u64>>,
    /// It pauses before a return from this many calls, or fewer.
    pub floor: usize,
    /// The change that it paused after, and the statement that made it.
    pub seen: Option<(Touch, Statement)>,
}

/// A change to watched memory.
#[derive(Clone, Debug)]
pub struct Touch {
    pub addresses: Range<u64>,
    /// If not, the memory has become unset or has ended.
    pub is_write: bool,
}

/// Limits the mark of a step to the times when a register is from `low` to `low + extent`.
#[derive(Clone, Copy)]
pub struct Guard {
    pub register: Reg,
    pub low: u64,
    pub extent: u64,
}

/// The instructions before which a run pauses.
pub struct Marks {
    code: Vec<Decoded>,
    /// Every instruction is marked here, so one that is put back runs alone.
    closed: Vec<Decoded>,
}

impl Marks {
    pub fn new(program: &Program, marks: &BTreeMap<Pc, Option<Guard>>) -> Option<Marks> {
        marks.first_key_value()?;
        let mut code = decode(program, |pc| marks.contains_key(&pc));
        for (&pc, guard) in marks {
            if let Some(guard) = guard {
                let step = Decoded::of(Form::Guarded, pc, [0, guard.register, 0]);
                code[pc as usize] = step.with(guard.low, guard.extent);
            }
        }
        let closed = vec![Decoded::of(Form::Marked, 0, [0; 3]); code.len()];
        Some(Marks { code, closed })
    }
}

impl Lookout {
    pub(super) fn code(&self) -> Option<&[Decoded]> {
        self.marks.as_ref().map(|marks| &marks.code[..])
    }

    pub(super) fn is_marked(&self, pc: Pc) -> bool {
        self.code()
            .is_some_and(|code| matches!(code[pc as usize].form, Form::Marked | Form::Guarded))
    }

    pub(super) fn pauses_before(&self, state: &State) -> bool {
        self.is_marked(state.pc) || state.is_returning() && state.stack.calls.len() <= self.floor
    }

    /// Runs the marked instruction that is next, unless it needs care. Says whether it did.
    pub(super) fn pass_mark(&mut self, state: &mut State, limit: u64) -> bool {
        let (pc, depth) = (state.pc, state.stack.calls.len());
        let Some(Marks { closed, .. }) = &mut self.marks else {
            return false;
        };
        let open = Decoded::alone(&state.program.code[pc as usize], pc, &state.program);
        let mark = std::mem::replace(&mut closed[pc as usize], open);
        state.run_quickly(Some(closed), self.floor, limit);
        closed[pc as usize] = mark;
        (pc, depth) != (state.pc, state.stack.calls.len())
    }
}

pub fn overlap(one: &Range<u64>, other: &Range<u64>) -> bool {
    one.start < other.end && other.start < one.end
}
