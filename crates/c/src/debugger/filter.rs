//! A breakpoint's condition as instructions, so that the machine passes it at full speed while it is false.
//!
//! They pause where it may be true, and the evaluator then decides. So a test that has no
//! instructions here simply pauses, as does a value that is unset or a pointer that is bad.

use std::ops::Range;

use super::evaluate::{Evaluator, Value, as_number, compared};
use super::expression::Term;
use crate::machine::{PAUSE, Shape};
use crate::parser::ir::BinOp;
use crate::program::{Function, Home, Op, Reg, Scalar, Test, WINDOW};

pub struct Filter<'a> {
    /// It gives the type of each part.
    trial: Evaluator<'a>,
    /// The registers that the function never uses.
    spare: Range<Reg>,
    ops: Vec<Op>,
}

#[rustfmt::skip]
impl<'a> Filter<'a> {
    pub fn new(trial: Evaluator<'a>, function: &Function) -> Self {
        Filter {
            trial,
            spare: function.registers..WINDOW as Reg,
            ops: Vec::new(),
        }
    }

    /// Instructions that pass over `skip` more if the term's truth is `wanted`. [`PAUSE`] pauses.
    pub fn branch(&mut self, term: &Term, wanted: bool, skip: u32) -> Vec<Op> {
        if let Term::Compare(test, sides) = term
            && let [inner @ (Term::Both(_) | Term::Either(_)), Term::Number(_, 0)] = &**sides
            && *test == Test::NOT_EQUAL.being(false)
        {
            return self.branch(inner, !wanted, skip);
        }
        let (Term::Both(sides) | Term::Either(sides)) = term else {
            let test = self.test(term, wanted, skip);
            let ops = std::mem::take(&mut self.ops);
            return test.map_or(vec![Op::Jump { target: PAUSE }], |test| {
                [ops, vec![test]].concat()
            });
        };
        let second = self.branch(&sides[1], wanted, skip);
        let settles = matches!(term, Term::Either(_));
        let beyond = if settles == wanted { skip } else { 0 };
        let skip = beyond.saturating_add(second.len() as u32);
        [self.branch(&sides[0], settles, skip), second].concat()
    }

    fn test(&mut self, term: &Term, wanted: bool, target: u32) -> Option<Op> {
        let (test, left, right) = match term {
            Term::Compare(test, sides)
                if let scalar @ (Scalar::I32 | Scalar::U32 | Scalar::I64) =
                    self.compared(sides)? =>
            {
                let (test, left) = (test.being(wanted), self.value(&sides[0], scalar)?);
                let Some(right) = self.constant(&sides[1], scalar) else {
                    let right = self.value(&sides[1], scalar)?;
                    return Some(Op::Branch { test, left, right, target });
                };
                (test, left, right as i64)
            }
            _ => {
                let scalar = self.scalar(term).filter(|it| !it.is_float())?;
                (Test::NOT_EQUAL.being(wanted), self.value(term, scalar)?, 0)
            }
        };
        Some(Op::BranchConstant { test, left, right, target })
    }

    fn scalar(&self, term: &Term) -> Option<Scalar> {
        Some(self.trial.number(term).ok()?.0)
    }

    fn compared(&self, [left, right]: &[Term; 2]) -> Option<Scalar> {
        Some(compared(self.scalar(left)?, self.scalar(right)?))
    }

    fn constant(&self, term: &Term, new: Scalar) -> Option<u64> {
        let (old, bits) = is_constant(term).then(|| self.trial.number(term).ok())??;
        Some(old.convert(new, bits))
    }

    fn emit(&mut self, op: impl FnOnce(Reg) -> Op) -> Option<Reg> {
        let to = self.spare.next()?;
        self.ops.push(op(to));
        Some(to)
    }

    /// Gives the register that has the term's value, converted to `new`.
    fn value(&mut self, term: &Term, new: Scalar) -> Option<Reg> {
        if let Some(bits) = self.constant(term, new) {
            return self.emit(|to| Op::Constant { to, bits });
        }
        let value = self.trial.read(term).ok()?;
        let old = as_number(value).0;
        let from = match term {
            Term::Variable(name) if let Home::Register(register) = self.home(*name) => register,
            Term::Cast(_, operand) => self.value(operand, old)?,
            Term::Address(operand) => self.address(operand)?,
            Term::Compare(test, sides) => {
                let (test, scalar) = (*test, self.compared(sides)?);
                let (left, right) = (
                    self.value(&sides[0], scalar)?,
                    self.value(&sides[1], scalar)?,
                );
                self.emit(|to| Op::Compare { test, scalar, to, left, right })?
            }
            Term::Arithmetic(operator, sides) => self.calculate(*operator, old, sides)?,
            _ => {
                let (of, address) = (self.trial.cell(term).ok()?.of, self.address(term)?);
                match self.trial.state.shape(of) {
                    Shape::Array { .. } => address,
                    _ => {
                        let (scalar, offset) = (Scalar::of(of.ty)?, 0);
                        self.emit(|to| Op::Load { scalar, to, address, offset })?
                    }
                }
            }
        };
        match old.converts_freely(new) {
            true => Some(from),
            false => self.emit(|to| Op::Convert { old, new, to, from }),
        }
    }

    fn calculate(&mut self, operator: BinOp, scalar: Scalar, sides: &[Term; 2]) -> Option<Reg> {
        let is_number = |side| matches!(self.trial.read(side), Ok(Value::Number(..)));
        sides.iter().all(is_number).then_some(())?;
        let left = self.value(&sides[0], scalar)?;
        if let Some(right) = self.constant(&sides[1], scalar).map(|bits| bits as i64) {
            return self.emit(|to| Op::BinaryConstant { operator, scalar, to, left, right });
        }
        let right = self.value(&sides[1], scalar)?;
        self.emit(|to| Op::Binary { operator, scalar, to, left, right })
    }

    fn home(&self, name: usize) -> Home {
        self.trial.state.program.variables[self.trial.names[name].variable].home
    }

    fn address(&mut self, term: &Term) -> Option<Reg> {
        let (state, cell) = (self.trial.state, self.trial.cell(term).ok()?);
        let (base, index, stride) = match term {
            Term::Variable(name) => {
                return match self.home(*name) {
                    Home::Register(_) => None,
                    Home::Local(index) => self.emit(|to| Op::Local { to, index }),
                    Home::Static(bits) => self.emit(|to| Op::Constant { to, bits }),
                };
            }
            Term::Index(sides) if !state.types(cell.of).is_vm(cell.of.ty) => {
                let index = self.value(&sides[1], Scalar::I64)?;
                let base = self.value(&sides[0], Scalar::I64)?;
                let stride = self.trial.stride(cell.of);
                if let Ok(whole) = self.trial.cell(&sides[0])
                    && let Shape::Array { length, .. } = state.shape(whole.of)
                    && let Ok(length @ 1..) = length.try_into()
                {
                    return self.emit(|to| Op::Index { to, base, index, stride, length });
                }
                (base, index, stride)
            }
            Term::Member(whole, _) => {
                let bits = (cell.address()?).wrapping_sub(self.trial.cell(whole).ok()?.address()?);
                let index = self.emit(|to| Op::Constant { to, bits })?;
                (self.address(whole)?, index, 1)
            }
            _ => return None,
        };
        self.emit(|to| Op::Offset { to, base, index, stride })
    }
}

fn is_constant(term: &Term) -> bool {
    match term {
        Term::Number(..) => true,
        Term::Cast(_, operand) => is_constant(operand),
        Term::Arithmetic(_, sides) => sides.iter().all(is_constant),
        _ => false,
    }
}
