//! The loop that runs nearly every instruction.
//!
//! Each method here does the usual case of one instruction, or gives `None` before it has had any
//! effect. Choosing the next method is most of the cost, so common sequences are chosen as one.

use std::cell::Cell;
use std::convert::Infallible;
use std::hint::cold_path;

use super::decode::{Decoded, Listing, Slot};
use super::stack::DEPTH_LIMIT;
use super::{Lookout, Memory, StackFrame, State, Statement, Word};
use crate::parser::ir::BinOp::{self, Add, Div, Mul, Rem, Shr, Sub};
use crate::program::Scalar::{self, F64, I8, I32, I64, U32};
use crate::program::{Op, Pc, Program, Reg, WINDOW, pointer};

/// The longest sequence and a step after it. The loop tests once that this many entries are left, and not at each.
pub(super) const REACH: usize = 5;

macro_rules! forms {
    ($($single:ident: $method:ident($($argument:expr),*),)* ; $($sequence:ident = $first:ident $($part:ident)+,)*) => {
        /// What the quick loop does at an instruction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Form {
            $($single,)*
            $($sequence,)*
        }

        /// Of two that begin alike, the longer comes first.
        pub(super) const SEQUENCES: &[(Form, &[Form])] = &[$((Form::$sequence, &[Form::$first, $(Form::$part),+])),*];

        impl Run<'_> {
            /// `CHAINED` says that its left operand is the result of the instruction before it.
            #[inline(always)]
            fn single<const FORM: u8, const CHAINED: bool>(&mut self) -> Option<()> {
                let op = self.rest.first()?;
                if !CHAINED {
                    self.left = self.get(op.left);
                }
                $(if FORM == Form::$single as u8 {
                    return self.$method(op $(, $argument)*);
                })*
                None
            }

            /// Runs until an instruction is unusual.
            #[inline(always)]
            fn run(&mut self) -> Option<Infallible> {
                loop {
                    match self.rest.first_chunk::<REACH>()?[0].form {
                        $(Form::$single => self.single::<{ Form::$single as u8 }, false>()?,)*
                        $(Form::$sequence => {
                            self.single::<{ Form::$first as u8 }, false>()?;
                            $(self.single::<{ Form::$part as u8 }, true>()?;)+
                        })*
                    }
                }
            }
        }
    };
}

// In a sequence, each instruction's result is the left operand of the next, if that has one.
forms! {
    Careful: stop(),
    Step: step(),
    Call: call(),
    Return: give_back(),
    General: general(),
    Constant: constant(),
    Move: copy(),
    AddInts: of_two(I32, Add),
    SubtractInts: of_two(I32, Sub),
    MultiplyInts: of_two(I32, Mul),
    RemainderOfInts: of_two(I32, Rem),
    AddLongs: of_two(I64, Add),
    AddDoubles: of_two(F64, Add),
    SubtractDoubles: of_two(F64, Sub),
    MultiplyDoubles: of_two(F64, Mul),
    AddToInt: with_constant(I32, Add),
    MultiplyInt: with_constant(I32, Mul),
    DivideInt: with_constant(I32, Div),
    RemainderOfInt: with_constant(I32, Rem),
    ShiftUnsigned: with_constant(U32, Shr),
    AddToUnsigned: with_constant(U32, Add),
    MultiplyUnsigned: with_constant(U32, Mul),
    Jump: jump(),
    IfLess: if_less(true),
    IfNotLess: if_less(false),
    IfGreater: if_greater(true),
    IfNotGreater: if_greater(false),
    IfEqual: if_equal(true),
    IfNotEqual: if_equal(false),
    IfWithin: if_within(),
    Local: local(),
    Offset: offset(),
    Index: index(),
    LoadChar: load(I8),
    LoadInt: load(I32),
    LoadLong: load(I64),
    StoreChar: store(I8),
    StoreInt: store(I32),
    StoreLong: store(I64),
    ;
    CountToConstant = AddToInt IfWithin,
    CountToVariable = AddToInt IfLess,
    CountUpToVariable = AddToInt IfNotGreater,
    Count = AddToInt Step,
    CountInMemory = LoadInt AddToInt,
    StrideToConstant = AddInts IfWithin,
    StrideToVariable = AddInts IfLess,
    ReturnSum = AddInts Return,
    AssignSum = AddInts Step,
    AssignConstant = Constant Step,
    Assign = Move Step,
    AssignInt = LoadInt Step,
    AssignLong = LoadLong Step,
    CallWithSum = AddToInt Call,
    CallWithCopy = Move Call,
    ReturnConstant = Constant Return,
    CallWithLocal = Local Call,
    CallWithElement = Offset Call,
    SetGlobalChar = Constant Constant Index StoreChar,
    SetGlobalInt = Constant Constant Index StoreInt,
    SetLocalChar = Constant Local Index StoreChar,
    SetLocalInt = Constant Local Index StoreInt,
    TestGlobalChar = Constant Index LoadChar IfWithin,
    LoadGlobalChar = Constant Index LoadChar,
    LoadGlobalInt = Constant Index LoadInt,
    StoreGlobalChar = Constant Index StoreChar,
    StoreGlobalInt = Constant Index StoreInt,
    GlobalElement = Constant Index,
    LoadLocalInt = Local Index LoadInt,
    StoreLocalInt = Local Index StoreInt,
    LoadLocalChar = Local Index LoadChar,
    StoreLocalChar = Local Index StoreChar,
    LocalElement = Local Index,
    LoadIntElement = Index LoadInt,
    StoreIntElement = Index StoreInt,
    LoadCharBeyond = Offset LoadChar,
    IfLessBeyond = Offset LoadInt IfLess,
    IfNotLessBeyond = Offset LoadInt IfNotLess,
    IfGreaterBeyond = Offset LoadInt IfGreater,
    IfNotGreaterBeyond = Offset LoadInt IfNotGreater,
    LoadIntBeyond = Offset LoadInt,
    StoreIntBeyond = Offset StoreInt,
    TestChar = LoadChar IfWithin,
    TestInt = LoadInt IfWithin,
    IfIntIsLess = LoadInt IfLess,
    IfIntIsNotLess = LoadInt IfNotLess,
}

/// All that the loop works with.
struct Run<'a> {
    program: &'a Program,
    listing: &'a Listing,
    code: &'a [Decoded],
    /// The code from the next instruction on.
    rest: &'a [Decoded],
    memory: &'a mut Memory,
    registers: &'a [Cell<Word>],
    /// The innermost call's part of them.
    window: &'a [Cell<Word>; WINDOW],
    calls: &'a mut Vec<StackFrame>,
    locals: &'a [u64],
    statement: Statement,
    /// The first address that is watched, and how many are.
    watched: (u64, u64),
    /// It does not return from this many calls.
    floor: usize,
    /// The left operand of the instruction under way, and then its result.
    left: Word,
    steps: u64,
    limit: u64,
}

impl State {
    /// Stops before a step once `limit` steps are done, and before an instruction that needs care or
    /// that the lookout is to see. Says whether a mark stopped it. `is_resuming` passes the first mark.
    #[inline(never)]
    pub(super) fn run_quickly(&mut self, lookout: &Lookout, is_resuming: bool, limit: u64) -> bool {
        let listing = lookout.marked.as_ref().unwrap_or(&self.program.listing);
        let first = match is_resuming {
            true => listing.start(self.pc + 1) - 1,
            false => listing.start(self.pc),
        };
        let (code, base) = (&listing.entries[..], self.stack.top().base);
        let watched = self.memory.watched_span();
        let registers = Cell::from_mut(&mut self.stack.registers[..]).as_slice_of_cells();
        let mut run = Run {
            program: &self.program,
            listing,
            code,
            rest: &code[first as usize..],
            memory: &mut self.memory,
            registers,
            window: window_at(registers, base)
                .expect("a call is made only when it has a whole window"),
            calls: &mut self.stack.calls,
            locals: &self.stack.locals,
            statement: self.statement,
            watched: (watched.start, watched.end - watched.start),
            floor: lookout.floor,
            left: Word::default(),
            steps: self.steps,
            limit,
        };
        run.run();
        let index = run.index_now();
        (self.pc, self.steps, self.statement) =
            (listing.sources[index].1, run.steps, run.statement);
        listing.is_mark(index)
    }
}

#[inline(always)]
fn window_at(registers: &[Cell<Word>], base: u32) -> Option<&[Cell<Word>; WINDOW]> {
    registers.get(base as usize..)?.first_chunk()
}

#[inline(always)]
fn usual(is_usual: bool) -> Option<()> {
    if !is_usual {
        cold_path();
    }
    is_usual.then_some(())
}

#[inline(always)]
fn good(word: Word) -> Option<u64> {
    usual(word.flaw == 0)?;
    Some(word.bits)
}

impl Run<'_> {
    #[inline(always)]
    fn index_now(&self) -> usize {
        let bytes = self.rest.as_ptr().addr() - self.code.as_ptr().addr();
        bytes / size_of::<Decoded>()
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> Word {
        self.window[slot.index()].get()
    }

    #[inline(always)]
    fn pass(&mut self) -> Option<()> {
        self.rest = self.rest.get(1..)?;
        Some(())
    }

    /// Ends an instruction that has a result.
    #[inline(always)]
    fn give(&mut self, op: &Decoded, bits: u64, flaw: u32) -> Option<()> {
        self.left = Word { bits, flaw };
        self.window[op.to.index()].set(self.left);
        self.pass()
    }

    #[inline(always)]
    fn stop(&mut self, _: &Decoded) -> Option<()> {
        None
    }

    #[inline(always)]
    fn step(&mut self, op: &Decoded) -> Option<()> {
        usual(self.steps < self.limit)?;
        self.statement = Statement {
            step: self.steps,
            pc: op.pc,
        };
        self.steps += 1;
        self.pass()
    }

    #[inline(always)]
    fn step_if_next(&mut self) -> Option<()> {
        match self.rest.first()? {
            op if op.form == Form::Step => self.step(op),
            _ => Some(()),
        }
    }

    #[inline(always)]
    fn go_to(&mut self, index: Pc) -> Option<()> {
        self.rest = self.code.get(index as usize..)?;
        self.step_if_next()
    }

    #[inline(always)]
    fn call(&mut self, op: &Decoded) -> Option<()> {
        let base = self.calls.last()?.base + op.right.index() as u32;
        usual(self.calls.len() < DEPTH_LIMIT)?;
        self.window = window_at(self.registers, base)?;
        self.calls.push(StackFrame {
            function: op.constant as u32,
            base,
            locals: self.locals.len() as u32,
            caller_pc: op.extent as Pc,
            result: op.to.index() as Reg,
            caller_statement: self.statement,
        });
        self.go_to(op.pc)
    }

    /// A call that has objects is left to end them first.
    #[inline(always)]
    fn give_back(&mut self, _: &Decoded) -> Option<()> {
        let &[ref caller, call] = self.calls.last_chunk()?;
        usual(call.locals as usize == self.locals.len() && self.calls.len() > self.floor)?;
        self.window = window_at(self.registers, caller.base)?;
        self.calls.pop();
        self.window[usize::from(call.result) % WINDOW].set(self.left);
        self.statement = call.caller_statement;
        self.go_to(self.listing.start(call.caller_pc + 1))
    }

    #[inline(always)]
    fn constant(&mut self, op: &Decoded) -> Option<()> {
        self.give(op, op.constant, 0)
    }

    #[inline(always)]
    fn copy(&mut self, op: &Decoded) -> Option<()> {
        self.give(op, self.left.bits, self.left.flaw)
    }

    #[inline(always)]
    fn of_two(&mut self, op: &Decoded, scalar: Scalar, operator: BinOp) -> Option<()> {
        self.calculate(op, scalar, operator, self.get(op.right))
    }

    #[inline(always)]
    fn with_constant(&mut self, op: &Decoded, scalar: Scalar, operator: BinOp) -> Option<()> {
        self.calculate(op, scalar, operator, Word::good(op.constant))
    }

    #[inline(always)]
    fn calculate(
        &mut self,
        op: &Decoded,
        scalar: Scalar,
        operator: BinOp,
        right: Word,
    ) -> Option<()> {
        let (bits, trouble) = scalar.apply(operator, self.left.bits, right.bits);
        usual(trouble.is_none())?;
        self.give(op, bits, self.left.flaw.max(right.flaw))
    }

    #[inline(always)]
    fn jump(&mut self, op: &Decoded) -> Option<()> {
        self.go_to(op.pc)
    }

    #[inline(always)]
    fn branch(&mut self, op: &Decoded, is_taken: bool) -> Option<()> {
        if is_taken {
            return self.go_to(op.pc);
        }
        self.pass()?;
        self.step_if_next()
    }

    #[inline(always)]
    fn if_less(&mut self, op: &Decoded, wanted: bool) -> Option<()> {
        let is_less = (good(self.left)? as i64) < good(self.get(op.right))? as i64;
        self.branch(op, is_less == wanted)
    }

    #[inline(always)]
    fn if_greater(&mut self, op: &Decoded, wanted: bool) -> Option<()> {
        let is_greater = good(self.left)? as i64 > good(self.get(op.right))? as i64;
        self.branch(op, is_greater == wanted)
    }

    #[inline(always)]
    fn if_equal(&mut self, op: &Decoded, wanted: bool) -> Option<()> {
        let is_equal = good(self.left)? == good(self.get(op.right))?;
        self.branch(op, is_equal == wanted)
    }

    #[inline(always)]
    fn if_within(&mut self, op: &Decoded) -> Option<()> {
        self.branch(op, good(self.left)?.wrapping_sub(op.constant) <= op.extent)
    }

    #[inline(always)]
    fn local(&mut self, op: &Decoded) -> Option<()> {
        let first = self.calls.last()?.locals as usize;
        self.give(op, self.locals[first + op.constant as usize], 0)
    }

    /// A move that might leave the pointer's object is left to [`pointer::advance`].
    #[inline(always)]
    fn offset(&mut self, op: &Decoded) -> Option<()> {
        let (base, index) = (
            self.left,
            i32::try_from(good(self.get(op.right))? as i64).ok()?,
        );
        let address = base
            .bits
            .wrapping_add_signed(i64::from(index) * op.constant as i64);
        usual(pointer::tag(address) == pointer::tag(base.bits))?;
        self.give(op, address, base.flaw)
    }

    #[inline(always)]
    fn index(&mut self, op: &Decoded) -> Option<()> {
        let (base, index) = (self.left, good(self.get(op.right))?);
        usual(index < op.extent)?;
        self.give(op, base.bits.wrapping_add(index * op.constant), base.flaw)
    }

    #[inline(always)]
    fn load(&mut self, op: &Decoded, scalar: Scalar) -> Option<()> {
        let address = good(self.left)?.wrapping_add(op.constant);
        self.give(op, self.memory.load_scalar(address, scalar)?, 0)
    }

    #[inline(always)]
    fn store(&mut self, op: &Decoded, scalar: Scalar) -> Option<()> {
        let address = good(self.left)?.wrapping_add(op.constant);
        if address.wrapping_sub(self.watched.0) < self.watched.1 {
            cold_path();
            usual(
                !self
                    .memory
                    .notices(address, scalar, self.get(op.right).bits),
            )?;
        }
        self.memory
            .store_scalar(address, scalar, good(self.get(op.right))?)?;
        self.pass()?;
        self.step_if_next()
    }

    /// The instructions that are too rare for a form of their own, but are seldom unusual.
    #[inline(always)]
    fn general(&mut self, op: &Decoded) -> Option<()> {
        let (left, right) = (self.left, self.get(op.right));
        match self.listing.sources[self.index_now()].0 {
            Op::Binary {
                operator, scalar, ..
            } => self.of_two(op, scalar, operator),
            Op::BinaryConstant {
                operator, scalar, ..
            } => self.with_constant(op, scalar, operator),
            Op::Load { scalar, .. } => self.load(op, scalar),
            Op::Store { scalar, .. } => self.store(op, scalar),
            Op::Unset { scalar, .. } => {
                let garbage = scalar.decode(self.memory.garbage());
                self.give(op, garbage, Word::unset_at(op.pc))
            }
            Op::Compare { test, scalar, .. } => {
                let truth = scalar.compare(test, left.bits, right.bits);
                self.give(op, truth.into(), left.flaw.max(right.flaw))
            }
            Op::Convert { old, new, .. } => self.give(op, old.convert(new, left.bits), left.flaw),
            Op::Switch { table, .. } => {
                let target = self.program.switches[table as usize].target(good(left)?);
                self.go_to(self.listing.start(target))
            }
            Op::CallPointer { call, .. } => {
                let function = self.program.calls[call as usize].of_character?;
                self.give(op, i64::from(function(good(left)? as i32)) as u64, 0)
            }
            Op::Limit { .. } => {
                usual(good(left)? < right.bits)?;
                self.pass()
            }
            _ => None,
        }
    }
}
