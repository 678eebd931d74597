//! The program's instructions, decoded once for the quick loop.

use std::collections::BTreeMap;

use super::Word;
use super::quick::{Form, REACH, SEQUENCES};
use crate::parser::ir::{BinOp, CmpOp};
use crate::program::{Op, Pc, Program, Reg, Scalar, Test, WINDOW};

/// A branch to here stops the quick loop.
pub const PAUSE: Pc = Pc::MAX;

/// The instructions to run before some of the program's. The target of a branch among them is how many it passes over.
pub type Marks = BTreeMap<Pc, Vec<Op>>;

/// The program's instructions, with any marks among them.
#[derive(Debug, Default)]
pub struct Listing {
    /// There is one for each instruction, and then some padding.
    pub(super) entries: Vec<Decoded>,
    /// Each entry's instruction, and the place in the program of that or of the one that it marks.
    pub(super) sources: Vec<(Op, Pc)>,
    /// Where each of the program's instructions begins, with its mark. It is empty if there are no marks.
    starts: Vec<Pc>,
}

/// An [`Op`] with its operator and type chosen already. Which fields count depends on its form.
///
/// No two slots lie side by side, or the optimiser would unpack them with slower vector instructions.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Decoded {
    pub(super) to: Slot,
    /// It may stand for the next few instructions too, whose own entries have their operands.
    pub(super) form: Form,
    pub(super) left: Slot,
    /// Where it may go to, or else where it is.
    pub(super) pc: Pc,
    pub(super) right: Slot,
    /// A constant, a stride, an offset or a function.
    pub(super) constant: u64,
    /// An array's length, a call's place in the program, or how far above `constant` a value may be for a branch to be taken.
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

impl Listing {
    pub fn new(program: &Program, marks: &Marks) -> Listing {
        let mut listing = Listing::default();
        for (&op, pc) in program.code.iter().zip(0..) {
            let mark = marks.get(&pc).into_iter().flatten();
            listing
                .sources
                .extend(mark.chain([&op]).map(|&op| (op, pc)));
        }
        if !marks.is_empty() {
            let start = |pc| listing.sources.partition_point(|source| source.1 < pc) as Pc;
            listing.starts = (0..=program.code.len() as Pc).map(start).collect();
        }
        let decode = |(&(op, pc), index): (&(Op, Pc), Pc)| match listing.is_mark(index as usize) {
            true => Decoded::alone(op, pc, program, &|skip| skip.saturating_add(index + 1)),
            false => Decoded::alone(op, pc, program, &|target| listing.start(target)),
        };
        listing.entries = joined(listing.sources.iter().zip(0..).map(decode).collect());
        listing
    }

    /// The first entry for one of the program's instructions.
    #[inline(always)]
    pub(super) fn start(&self, pc: Pc) -> Pc {
        self.starts.get(pc as usize).copied().unwrap_or(pc)
    }

    pub(super) fn is_mark(&self, index: usize) -> bool {
        self.start(self.sources[index].1 + 1) as usize > index + 1
    }
}

/// Gives each entry the longest form that begins with it.
fn joined(mut code: Vec<Decoded>) -> Vec<Decoded> {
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
    fn of(form: Form, pc: Pc, registers: [Reg; 3]) -> Decoded {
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

    fn with(self, constant: u64, extent: u64) -> Decoded {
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
    fn alone(op: Op, pc: Pc, program: &Program, entry_of: &dyn Fn(Pc) -> Pc) -> Decoded {
        use {BinOp::*, Form::*, Scalar::*};
        let of = |form, to, left, right| Decoded::of(form, pc, [to, left, right]);
        match op {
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
            Op::Jump { target } => of(Jump, 0, 0, 0).going_to(entry_of(target)),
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
                of(form, 0, left, right).going_to(entry_of(target))
            }
            Op::BranchConstant { test, left, right, target } => match test.range(right) {
                Some((low, extent)) => of(IfWithin, 0, left, 0).with(low, extent).going_to(entry_of(target)),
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
                of(Call, to, 0, first).with(function.into(), pc.into()).going_to(entry_of(entry))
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
