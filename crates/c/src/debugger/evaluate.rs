//! Working out an expression in a running program.

use gridstep_text::quote;

use super::cell::Cell;
use super::expression::{Name, Term};
use crate::machine::{Shape, State, Type};
use crate::parser::ir::BinOp;
use crate::program::{Scalar, Trouble, pointer};

#[derive(Clone, Copy)]
pub enum Value {
    Cell(Cell),
    Number(Scalar, u64),
    /// With the type that it points to.
    Pointer(Type, u64),
}

/// The names must have been found first.
#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub state: &'a State,
    pub names: &'a [Name],
    /// The call in which a name with no depth of its own is.
    pub depth: usize,
    /// A trial takes every branch and reads no memory, so it fails only where any run would.
    pub is_trial: bool,
}

impl Evaluator<'_> {
    pub fn cell(self, term: &Term) -> Result<Cell, String> {
        match self.value(term)? {
            Value::Cell(cell) => Ok(cell),
            _ => Err("expected a variable, or a part of one".to_owned()),
        }
    }

    /// A pointer counts as a number.
    pub fn number(self, term: &Term) -> Result<(Scalar, u64), String> {
        Ok(as_number(self.read(term)?))
    }

    /// A test that cannot be worked out, as of a variable that is not set, is false.
    pub fn truth(self, term: &Term) -> Result<bool, String> {
        match self.number(term) {
            Ok((scalar, bits)) if scalar.is_float() => Ok(f64::from_bits(bits) != 0.0),
            Ok((_, bits)) => Ok(bits != 0),
            Err(problem) if self.is_trial => Err(problem),
            Err(_) => Ok(false),
        }
    }

    /// A number or a pointer, which for an array is to its first element.
    pub fn read(self, term: &Term) -> Result<Value, String> {
        let value = self.value(term)?;
        self.contents(value)
    }

    fn contents(self, value: Value) -> Result<Value, String> {
        let Value::Cell(cell) = value else {
            return Ok(value);
        };
        let bits = || match self.is_trial {
            true => Ok(0),
            false => (self.state.number(cell)).ok_or("that has not been given a value"),
        };
        Ok(match (self.state.shape(cell.of), cell.scalar()) {
            (Shape::Array { element, .. }, _) => {
                Value::Pointer(element, cell.address().unwrap_or(0))
            }
            (Shape::Pointer(target), _) => Value::Pointer(target, bits()?),
            (_, Some(scalar)) => Value::Number(scalar, bits()?),
            (_, None) => return Err("use one member of a struct at a time".to_owned()),
        })
    }

    fn value(self, term: &Term) -> Result<Value, String> {
        let boolean = |truth: bool| Value::Number(Scalar::I32, truth.into());
        Ok(match term {
            Term::Number(scalar, bits) => Value::Number(*scalar, *bits),
            Term::Variable(index) => Value::Cell(self.variable(&self.names[*index])?),
            Term::Index(sides) => Value::Cell(self.element(&sides[0], &sides[1])?),
            Term::Member(whole, name) => {
                let member = self.member(self.cell(whole)?, name);
                Value::Cell(member.ok_or_else(|| format!("there is no member {}", quote(name)))?)
            }
            Term::Address(operand) => {
                let cell = self.cell(operand)?;
                let address = cell.address();
                let problem = "the program never takes that address, so nothing points there";
                Value::Pointer(cell.of, address.ok_or(problem)?)
            }
            Term::Size(operand) => {
                let is_trial = true;
                let cell = Evaluator { is_trial, ..self }.cell(operand)?;
                Value::Number(Scalar::U64, self.state.size_of(cell.of))
            }
            Term::Cast(new, operand) => {
                let (old, bits) = self.number(operand)?;
                Value::Number(*new, old.convert(*new, bits))
            }
            Term::Arithmetic(operator, sides) => {
                self.calculate(*operator, self.read(&sides[0])?, self.read(&sides[1])?)?
            }
            Term::Compare(test, sides) => {
                let (left, right) = (self.number(&sides[0])?, self.number(&sides[1])?);
                let scalar = compared(left.0, right.0);
                let [left, right] = [left, right].map(|(own, bits)| own.convert(scalar, bits));
                boolean(scalar.compare(*test, left, right))
            }
            Term::Both(sides) | Term::Either(sides) => {
                let left = self.truth(&sides[0])?;
                let is_settled = left == matches!(term, Term::Either(_)) && !self.is_trial;
                boolean(if is_settled {
                    left
                } else {
                    self.truth(&sides[1])?
                })
            }
            Term::Choice(parts) => {
                let [test, yes, no] = &**parts;
                if self.is_trial {
                    self.read(yes)?;
                    self.read(no)?;
                }
                self.read(if self.truth(test)? { yes } else { no })?
            }
        })
    }

    fn variable(self, name: &Name) -> Result<Cell, String> {
        let variable = &self.state.program.variables[name.variable];
        let depth = name.depth.unwrap_or(self.depth);
        let cell = match self.is_trial {
            true => Some(Cell::in_memory(Type::of(variable, depth), 0)),
            false => self.state.cell_of(variable, depth),
        };
        cell.ok_or_else(|| format!("there is no variable {} here", quote(&name.text)))
    }

    fn element(self, whole: &Term, subscript: &Term) -> Result<Cell, String> {
        let (whole, (scalar, index)) = (self.value(whole)?, self.number(subscript)?);
        if scalar.is_float() {
            return Err("an index must be a whole number".to_owned());
        }
        if let Value::Cell(cell) = whole
            && let Shape::Array { length, .. } = self.state.shape(cell.of)
            && index >= length
            && (!self.is_trial || length > 0 && matches!(subscript, Term::Number(..)))
        {
            return Err(format!("indexes go from 0 to {}", length.saturating_sub(1)));
        }
        let Value::Pointer(of, start) = self.contents(whole)? else {
            return Err("only an array or a pointer has elements".to_owned());
        };
        let address = pointer::advance(start, index as i64, self.stride(of));
        let object = self.state.memory.live(address);
        match self.is_trial || object.is_some_and(|object| object.range(address, 1).is_some()) {
            true => Ok(Cell::in_memory(of, address)),
            false => Err("the pointer does not point to anything".to_owned()),
        }
    }

    pub fn stride(self, of: Type) -> i32 {
        self.state.size_of(of).clamp(1, i32::MAX as u64) as i32
    }

    fn member(self, cell: Cell, name: &str) -> Option<Cell> {
        let Shape::Record(fields) = self.state.shape(cell.of) else {
            return None;
        };
        fields.iter().find_map(|field| match field.anonymous {
            true => self.member(cell.member(field)?, name),
            false => cell.member(field).filter(|_| field.name == name),
        })
    }

    fn calculate(self, operator: BinOp, left: Value, right: Value) -> Result<Value, String> {
        use {BinOp::*, Value::*};
        let misfit = || format!("{} does not work on these values", quote(operator.as_str()));
        match (operator, left, right) {
            (Sub, Pointer(of, end), Pointer(_, start)) => {
                let count = end.wrapping_sub(start) as i64 / i64::from(self.stride(of));
                Ok(Number(Scalar::I64, count as u64))
            }
            (Add | Sub, Pointer(of, start), Number(scalar, count))
            | (Add, Number(scalar, count), Pointer(of, start))
                if !scalar.is_float() =>
            {
                let stride = self.stride(of) * if operator == Add { 1 } else { -1 };
                Ok(Pointer(of, pointer::advance(start, count as i64, stride)))
            }
            (_, Number(one, left), Number(other, right)) => {
                let is_shift = matches!(operator, Shl | Shr);
                let scalar = common(one, if is_shift { one } else { other });
                if common(one, other).is_float() && !matches!(operator, Add | Sub | Mul | Div) {
                    return Err(misfit());
                }
                let (left, right) = (one.convert(scalar, left), other.convert(scalar, right));
                match scalar.apply(operator, left, right) {
                    (_, Some(Trouble::DivisionByZero)) if !self.is_trial => {
                        Err("nothing can be divided by zero".to_owned())
                    }
                    (bits, _) => Ok(Number(scalar, bits)),
                }
            }
            _ => Err(misfit()),
        }
    }
}

pub fn as_number(value: Value) -> (Scalar, u64) {
    match value {
        Value::Number(scalar, bits) => (scalar, bits),
        Value::Pointer(_, address) => (Scalar::I64, address),
        Value::Cell(cell) => (Scalar::I64, cell.address().unwrap_or(0)),
    }
}

/// A `float` that is shown as 0.1 should equal the 0.1 that is typed.
pub fn compared(one: Scalar, other: Scalar) -> Scalar {
    match [one, other].contains(&Scalar::F32) {
        true => Scalar::F32,
        false => common(one, other),
    }
}

/// The type in which C works on two numbers.
fn common(one: Scalar, other: Scalar) -> Scalar {
    use Scalar::*;
    let mut widest = [F64, F32, U64, I64, U32].into_iter();
    widest.find(|it| [one, other].contains(it)).unwrap_or(I32)
}

impl State {
    pub(super) fn evaluator<'a>(&'a self, names: &'a [Name], depth: usize) -> Evaluator<'a> {
        Evaluator {
            state: self,
            names,
            depth,
            is_trial: false,
        }
    }

    /// What a path names now.
    pub(super) fn find(&self, text: &str) -> Result<Cell, String> {
        let path = self.path(text)?;
        self.evaluator(&path.names, 0).cell(&path.term)
    }
}
