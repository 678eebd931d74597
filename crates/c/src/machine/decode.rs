//! The program's instructions, decoded once for the quick loop.

use super::Word;
use super::quick::{Form, REACH, SEQUENCES};
use crate::parser::ir::{BinOp, CmpOp};
use crate::program::{Op, Pc, Program, Reg, Scalar, Test, WINDOW};

/// An [`Op`] with its operator and type chosen already. Which fields count depends on its form.
///
/// No two slots lie side by side, or the optimiser would unpack them with slower vector instructions.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Decoded {
    pub(super) to: Slot,
    /// It may stand for the next few instructions too, whose own entries have their operands.
    pub(super) form: Form,
    pub(super) left: Slot,
    /// Where it may go to, or else where it is.
    pub(super) pc: Pc,
    pub(super) right: Slot,
    /// A constant, a stride, an offset or a function.
    pub(super) constant: u64,
    /// An array's length, or how far above `constant` a value may be for a branch to be taken.
    pub(super) extent: u64,
}

/// A register, kept as its distance in bytes so that the processor need not multiply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot(u16);

impl Slot {
    fn of(register: Reg) -> Slot {
        Slot(register * size_of::<Word>() as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) / size_of::<Word>() % WINDOW
    }
}

/// There is an entry for each instruction, and then some padding. The quick loop stops before one that `is_marked`.
pub fn decode(program: &Program, is_marked: impl Fn(Pc) -> bool) -> Vec<Decoded> {
    let single = |(pc, op): (Pc, &Op)| match is_marked(pc) {
        true => Decoded::of(Form::Marked, pc, [0; 3]),
        false => Decoded::alone(op, pc, program),
    };
    let mut code = Vec::from_iter((0..).zip(&program.code).map(single));
    // Going forwards, the entries after this one are still single forms.
    for pc in 0..code.len() {
        let begins_here = |forms: &[Form]| {
            let entries = code[pc..].get(..forms.len()).unwrap_or_default();
            entries.iter().map(|entry| &entry.form).eq(forms)
                && entries.windows(2).all(|pair| pair[1].follows_on(&pair[0]))
        };
        if let Some(&(form, _)) = SEQUENCES.iter().find(|(_, forms)| begins_here(forms)) {
            code[pc].form = form;
        }
    }
    code.extend([Decoded::of(Form::Careful, 0, [0; 3]); REACH]);
    code
}

impl Decoded {
    pub(super) fn of(form: Form, pc: Pc, registers: [Reg; 3]) -> Decoded {
        let [to, left, right] = registers.map(Slot::of);
        Decoded {
            form,
            to,
            left,
            right,
            pc,
            constant: 0,
            extent: 0,
        }
    }

    fn follows_on(&self, last: &Decoded) -> bool {
        use Form::{Call, Constant, Local, Step};
        self.left == last.to || matches!(self.form, Step | Call | Constant | Local)
    }

    pub(super) fn with(self, constant: u64, extent: u64) -> Decoded {
        Decoded {
            constant,
            extent,
            ..self
        }
    }

    fn going_to(self, pc: Pc) -> Decoded {
        Decoded { pc, ..self }
    }

    #[rustfmt::skip]
    pub(super) fn alone(op: &Op, pc: Pc, program: &Program) -> Decoded {
        use {BinOp::*, Form::*, Scalar::*};
        let of = |form, to, left, right| Decoded::of(form, pc, [to, left, right]);
        match *op {
            Op::Step => of(Step, 0, 0, 0),
            Op::Constant { to, bits } => of(Constant, to, 0, 0).with(bits, 0),
            Op::Move { to, from } => of(Move, to, from, 0),
            Op::Binary { operator, scalar, to, left, right } => {
                let form = match (operator, scalar) {
                    (Add, I32) => AddInts,
                    (Sub, I32) => SubtractInts,
                    (Mul, I32) => MultiplyInts,
                    (Rem, I32) => RemainderOfInts,
                    (Add, I64) => AddLongs,
                    (Add, F64) => AddDoubles,
                    (Sub, F64) => SubtractDoubles,
                    (Mul, F64) => MultiplyDoubles,
                    _ => General,
                };
                of(form, to, left, right)
            }
            Op::BinaryConstant { operator, scalar, to, left, right } => {
                let (form, constant) = match (operator, scalar) {
                    (Add, I32) => (AddToInt, right),
                    (Sub, I32) if right != i32::MIN.into() => (AddToInt, -right),
                    (Mul, I32) => (MultiplyInt, right),
                    (Div, I32) => (DivideInt, right),
                    (Rem, I32) => (RemainderOfInt, right),
                    (Shr, U32) => (ShiftUnsigned, right),
                    (Add, U32) => (AddToUnsigned, right),
                    (Mul, U32) => (MultiplyUnsigned, right),
                    _ => (General, right),
                };
                of(form, to, left, 0).with(constant as u64, 0)
            }
            Op::Jump { target } => of(Jump, 0, 0, 0).going_to(target),
            Op::Branch { test, left, right, target } => {
                let is = |operator| test == Test::of(operator);
                let form = match () {
                    () if is(CmpOp::Lt) => IfLess,
                    () if is(CmpOp::Ge) => IfNotLess,
                    () if is(CmpOp::Gt) => IfGreater,
                    () if is(CmpOp::Le) => IfNotGreater,
                    () if is(CmpOp::Eq) => IfEqual,
                    () => IfNotEqual,
                };
                of(form, 0, left, right).going_to(target)
            }
            Op::BranchConstant { test, left, right, target } => match test.range(right) {
                Some((low, extent)) => of(IfWithin, 0, left, 0).with(low, extent).going_to(target),
                None => of(Careful, 0, 0, 0),
            },
            Op::Local { to, index } => of(Local, to, 0, 0).with(index.into(), 0),
            Op::Offset { to, base, index, stride } => of(Offset, to, base, index).with(stride as u64, 0),
            Op::Index { to, base, index, stride, length } => {
                of(Index, to, base, index).with(stride as u64, length.into())
            }
            Op::Load { scalar, to, address, offset } => {
                let form = match scalar {
                    I8 => LoadChar,
                    I32 => LoadInt,
                    I64 | U64 | F64 => LoadLong,
                    _ => General,
                };
                of(form, to, address, 0).with(offset.into(), 0)
            }
            Op::Store { scalar, from, address, offset } => {
                let form = match scalar {
                    I8 | U8 => StoreChar,
                    I32 | U32 => StoreInt,
                    I64 | U64 | F64 => StoreLong,
                    _ => General,
                };
                of(form, 0, address, from).with(offset.into(), 0)
            }
            Op::Call { function, to, first } => {
                let entry = program.functions[function as usize].entry;
                of(Call, to, 0, first).with(function.into(), 0).going_to(entry)
            }
            Op::CallPointer { call, to, first, .. } if program.calls[call as usize].of_character.is_some() => {
                of(General, to, first, 0)
            }
            Op::Return { value } => of(Return, 0, value, 0),
            Op::Unset { to, .. } => of(General, to, 0, 0),
            Op::Compare { to, left, right, .. } => of(General, to, left, right),
            Op::Convert { to, from, .. } => of(General, to, from, 0),
            Op::Switch { value, .. } => of(General, 0, value, 0),
            Op::Limit { index, length, .. } => of(General, 0, index, length),
            _ => of(Careful, 0, 0, 0),
        }
    }
}
