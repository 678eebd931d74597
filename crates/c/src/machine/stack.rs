//! The calls under way, and their registers. No C call is a Rust call.

use gridstep_text::quote;

use super::State;
use crate::library::RawFinding;
use crate::program::{Op, Pc, Reg, WINDOW};

pub(super) const DEPTH_LIMIT: usize = 200_000;
const REGISTER_LIMIT: usize = 1 << 21;
/// Linux's 8 MB hold no more calls than this, at gcc's 32 bytes for one that has a variable.
const REAL_DEPTH: usize = (8 << 20) / 32;

/// A register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub bits: u64,
    /// 0 for a good value. Arithmetic passes on the greater of its operands' flaws.
    pub flaw: u32,
}

impl Word {
    /// The flaw of an unset value that a finding has already explained.
    pub const EXPLAINED: u32 = 1;
    /// The flaw of a newline that `%c` took by mistake, which is set like any other value.
    pub const LEFTOVER: u32 = 2;
    /// The flaw of an address made with an index beyond its array.
    pub const ASTRAY: u32 = u32::MAX;

    #[inline(always)]
    pub fn good(bits: u64) -> Word {
        Word { bits, flaw: 0 }
    }

    /// The flaw of an unset value that this instruction was the first to give.
    pub fn unset_at(pc: Pc) -> u32 {
        pc + 3
    }

    /// The instruction from which an unset value came, if that is still to be explained.
    pub fn origin(self) -> Option<Pc> {
        self.flaw
            .checked_sub(3)
            .filter(|_| self.flaw != Word::ASTRAY)
    }
}

/// One run of a statement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statement {
    /// How many steps came before it.
    pub step: u64,
    pub pc: Pc,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StackFrame {
    pub function: u32,
    /// Where its registers begin.
    pub base: u32,
    /// Where its objects begin among the locals.
    pub locals: u32,
    /// The caller's instruction, its register for the result, and its statement.
    pub caller_pc: Pc,
    pub result: Reg,
    pub caller_statement: Statement,
}

#[derive(Clone)]
pub struct Stack {
    /// There is always a whole window from the innermost call's base on.
    pub registers: Vec<Word>,
    /// The first is the code that calls `main`, and never returns.
    pub calls: Vec<StackFrame>,
    /// The addresses of the calls' objects.
    pub locals: Vec<u64>,
    /// Whether calls may go as deep as on a real machine.
    pub is_stretched: bool,
}

impl Stack {
    pub fn new() -> Stack {
        Stack {
            registers: vec![Word::default(); WINDOW + WINDOW / 8],
            calls: vec![StackFrame::default()],
            locals: Vec::new(),
            is_stretched: false,
        }
    }

    #[inline(always)]
    pub fn top(&self) -> &StackFrame {
        &self.calls[self.calls.len() - 1]
    }

    /// The address of an object of the call at this depth, once that has been made.
    pub fn local(&self, depth: usize, index: u32) -> Option<u64> {
        let position = self.calls.get(depth)?.locals + index;
        self.locals.get(position as usize).copied()
    }

    pub fn size(&self) -> usize {
        size_of_val(&self.registers[..])
            + size_of_val(&self.calls[..])
            + size_of_val(&self.locals[..])
    }
}

impl State {
    pub(super) fn get(&self, register: Reg) -> Word {
        self.stack.registers[self.stack.top().base as usize + usize::from(register)]
    }

    pub(super) fn set(&mut self, register: Reg, word: Word) {
        let base = self.stack.top().base as usize;
        self.stack.registers[base + usize::from(register)] = word;
    }

    /// The instruction that the call at this depth is at.
    pub fn pc_at(&self, depth: usize) -> Pc {
        let inner = self.stack.calls.get(depth + 1);
        inner.map_or(self.pc, |call| call.caller_pc)
    }

    /// Whether the call at this depth is the innermost, and has not begun its first step.
    pub fn is_new_call(&self, depth: usize) -> bool {
        depth + 1 == self.stack.calls.len() && self.statement == self.stack.top().caller_statement
    }

    /// Whether the next instruction leaves a call.
    pub fn is_returning(&self) -> bool {
        matches!(self.program.code[self.pc as usize], Op::Return { .. })
    }

    /// The innermost instruction under way that the student wrote.
    pub fn written_pc(&self) -> Pc {
        let mut pcs = (0..self.stack.calls.len())
            .rev()
            .map(|depth| self.pc_at(depth));
        let written = pcs.find(|&pc| self.program.span(pc).is_some());
        written.unwrap_or(self.pc)
    }

    pub(super) fn call(
        &mut self,
        function: usize,
        result: Reg,
        first: Reg,
    ) -> Result<(), RawFinding> {
        let stack = &mut self.stack;
        let base = stack.top().base as usize + usize::from(first);
        let (most_calls, most_registers) = match stack.is_stretched {
            true => (REAL_DEPTH, 2 * REGISTER_LIMIT),
            false => (DEPTH_LIMIT, REGISTER_LIMIT),
        };
        if base + WINDOW > most_registers || stack.calls.len() >= most_calls {
            return Err(self.stack_overflow(function));
        }
        if stack.registers.len() < base + WINDOW {
            stack
                .registers
                .resize((2 * base + WINDOW).min(most_registers), Word::default());
        }
        stack.calls.push(StackFrame {
            function: function as u32,
            base: base as u32,
            locals: stack.locals.len() as u32,
            caller_pc: self.pc,
            result,
            caller_statement: self.statement,
        });
        self.pc = self.program.functions[function].entry;
        Ok(())
    }

    pub(super) fn stack_overflow(&self, function: usize) -> RawFinding {
        let name = quote(&self.program.functions[function].name);
        let calls = self.stack.calls.iter();
        let repeats = calls
            .filter(|call| call.function as usize == function)
            .count();
        let (message, help) = if repeats > 1 {
            let repeats = gridstep_text::grouped(repeats as u64);
            (
                format!("the stack is full: {repeats} calls of {name} have begun and not returned"),
                "check that the recursion has a base case, and that each call gets closer to it",
            )
        } else {
            (
                format!("the variables of {name} do not fit in the stack, which holds 8 MB"),
                "make the arrays smaller, or make them `static`, or get them from `malloc`",
            )
        };
        RawFinding::new("stack-overflow", message, help)
    }
}
