//! Finding what a path names in a running program, and reading and setting it.

use gridstep_text::quote;
use rustc_apfloat::Float;

use super::path::{Condition, Path, Term, Turn};
use crate::machine::{Shape, State, Type, Word};
use crate::parser::ir::{Field, Ty};
use crate::program::extended::{self, Extended};
use crate::program::{Bits, Home, Scalar, Variable, pointer};

/// A variable, or a part of one.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub of: Type,
    pub at: Position,
}

#[derive(Clone, Copy, Debug)]
pub enum Position {
    /// An index into the registers of all the calls.
    Register(usize),
    Memory(u64),
    Bits(u64, Bits),
}

impl Cell {
    /// Conditions and edits treat a `long double` as a `double`.
    fn scalar(self) -> Option<Scalar> {
        Scalar::of(self.of.ty).or((self.of.ty == Ty::LongDouble).then_some(Scalar::F64))
    }

    pub fn address(self) -> Option<u64> {
        match self.at {
            Position::Memory(address) => Some(address),
            _ => None,
        }
    }

    pub fn in_memory(of: Type, address: u64) -> Cell {
        Cell {
            of,
            at: Position::Memory(address),
        }
    }

    pub fn member(self, field: &Field) -> Option<Cell> {
        let start = self.address()?;
        let at = match field.bits.as_ref().map(Bits::of) {
            Some((offset, bits)) => Position::Bits(start.wrapping_add(offset), bits),
            None => Position::Memory(start.wrapping_add(field.offset)),
        };
        Some(Cell {
            of: self.of.with(field.ty),
            at,
        })
    }
}

impl State {
    /// The depths of the calls of the student's own functions, innermost first.
    pub(super) fn visible_calls(&self) -> impl Iterator<Item = usize> {
        let calls = self.stack.calls.iter().enumerate().rev();
        calls
            .filter(|(_, call)| self.program.functions[call.function as usize].is_visible)
            .map(|(depth, _)| depth)
    }

    /// The variables of a call that are in scope, in the order of their declarations.
    pub(super) fn variables_at(&self, depth: usize) -> impl DoubleEndedIterator<Item = &Variable> {
        let (program, pc) = (&self.program, self.pc_at(depth));
        let call = self.stack.calls.get(depth);
        let indexes = call.map_or(&[][..], |call| {
            &program.functions[call.function as usize].variables
        });
        let variables = indexes.iter().map(|&index| &program.variables[index]);
        variables.filter(move |variable| variable.scope.contains(&pc))
    }

    pub(super) fn global_variables(&self) -> impl Iterator<Item = &Variable> {
        self.program
            .globals
            .iter()
            .map(|&index| &self.program.variables[index])
    }

    pub(super) fn cell_of(&self, variable: &Variable, depth: usize) -> Option<Cell> {
        let at = match variable.home {
            Home::Register(register) => Position::Register(
                self.stack.calls.get(depth)?.base as usize + usize::from(register),
            ),
            Home::Local(index) => Position::Memory(self.stack.local(depth, index)?),
            Home::Static(address) => Position::Memory(address),
        };
        let of = Type {
            ty: variable.ty,
            unit: variable.unit,
            depth,
        };
        Some(Cell { of, at })
    }

    pub(super) fn local_named(&self, name: &str, depth: usize) -> Option<&Variable> {
        self.variables_at(depth)
            .rfind(|variable| variable.name.as_deref() == Some(name))
    }

    /// Looks in the path's own call, or else in the innermost, and then among the globals.
    pub(super) fn find(&self, path: &Path) -> Result<Cell, String> {
        let depth = path
            .depth
            .or_else(|| self.visible_calls().next())
            .unwrap_or(0);
        self.find_from(path, depth)
    }

    pub(super) fn find_from(&self, path: &Path, depth: usize) -> Result<Cell, String> {
        let is_named = |variable: &&Variable| variable.name.as_ref() == Some(&path.name);
        let variable = self.local_named(&path.name, depth);
        let variable = variable.or_else(|| self.global_variables().find(is_named));
        let cell = variable.and_then(|variable| self.cell_of(variable, depth));
        let cell =
            cell.ok_or_else(|| format!("there is no variable {} here", quote(&path.name)))?;
        path.turns.iter().try_fold(cell, |cell, turn| match turn {
            Turn::Follow => self.element(cell, 0),
            Turn::Index(index) => match self.evaluate(index, depth)? {
                (scalar, _) if scalar.is_float() => {
                    Err("an index must be a whole number".to_owned())
                }
                (_, index) => self.element(cell, index as i64),
            },
            Turn::Member(name) => {
                let member = self.member(cell, name);
                member.ok_or_else(|| format!("there is no member {}", quote(name)))
            }
        })
    }

    fn element(&self, cell: Cell, index: i64) -> Result<Cell, String> {
        let (of, start) = match self.shape(cell.of) {
            Shape::Array { length, .. } if index as u64 >= length => {
                return Err(format!("indexes go from 0 to {}", length.saturating_sub(1)));
            }
            Shape::Array { element, .. } => (element, cell.address()),
            Shape::Pointer(target) => (target, self.number(cell)),
            _ => return Err("only an array or a pointer has elements".to_owned()),
        };
        let stride = self.size_of(of).min(i32::MAX as u64) as i32;
        let address = start.map(|start| pointer::advance(start, index, stride));
        let address = address.filter(|&address| self.memory.live(address).is_some());
        Ok(Cell::in_memory(
            of,
            address.ok_or("the pointer does not point to anything")?,
        ))
    }

    fn member(&self, cell: Cell, name: &str) -> Option<Cell> {
        let Shape::Record(fields) = self.shape(cell.of) else {
            return None;
        };
        fields.iter().find_map(|field| match field.anonymous {
            true => self.member(cell.member(field)?, name),
            false => cell.member(field).filter(|_| field.name == name),
        })
    }

    /// The value of a number or a pointer, if it is there and set.
    pub(super) fn number(&self, cell: Cell) -> Option<u64> {
        match cell.at {
            Position::Register(index) => {
                let word = self.stack.registers.get(index)?;
                matches!(word.flaw, 0 | Word::LEFTOVER).then_some(word.bits)
            }
            Position::Memory(_) if cell.of.ty == Ty::LongDouble => {
                Some(extended::narrow(self.long_double(cell)?, Scalar::F64))
            }
            Position::Memory(address) => {
                let scalar = Scalar::of(cell.of.ty)?;
                let (raw, flaw) = self.memory.read(address, scalar.size(), Word::EXPLAINED)?;
                matches!(flaw, 0 | Word::LEFTOVER).then(|| scalar.decode(raw as u64))
            }
            Position::Bits(address, bits) => {
                let (raw, flaw) = self.memory.read(address, bits.size(), Word::EXPLAINED)?;
                (flaw == 0).then(|| bits.extract(raw))
            }
        }
    }

    pub(super) fn long_double(&self, cell: Cell) -> Option<Extended> {
        let (raw, flaw) = self
            .memory
            .read(cell.address()?, extended::USED, Word::EXPLAINED)?;
        (flaw == 0).then(|| Extended::from_bits(raw))
    }

    pub(super) fn set_number(&mut self, cell: Cell, value: u64) -> Option<()> {
        match cell.at {
            Position::Register(index) => *self.stack.registers.get_mut(index)? = Word::good(value),
            Position::Memory(address) if cell.of.ty == Ty::LongDouble => self.memory.store(
                address,
                extended::widen(Scalar::F64, value).to_bits().to_le_bytes(),
            )?,
            Position::Memory(address) => {
                self.memory
                    .store_scalar(address, Scalar::of(cell.of.ty)?, value)?
            }
            Position::Bits(address, bits) => {
                let (raw, _) = self.memory.read(address, bits.size(), 0)?;
                let raw = bits.insert(raw, value).to_le_bytes();
                self.memory.write(address, bits.size(), 0, |bytes| {
                    bytes.copy_from_slice(&raw[..bits.size()])
                })?;
            }
        }
        Some(())
    }

    fn evaluate(&self, term: &Term, depth: usize) -> Result<(Scalar, u64), String> {
        let path = match term {
            Term::Integer(value) => return Ok((Scalar::I64, *value as u64)),
            Term::Real(value) => return Ok((Scalar::F64, value.to_bits())),
            Term::Path(path) => path,
        };
        let cell = match self.find_from(path, path.depth.unwrap_or(depth)) {
            Ok(cell) => cell,
            Err(problem) => {
                let mut constants = self.program.constants.iter();
                let constant = constants.find(|(name, _)| *name == path.name);
                return constant
                    .map(|(_, value)| (Scalar::I64, *value as u64))
                    .ok_or(problem);
            }
        };
        let value = cell.scalar().zip(self.number(cell));
        value.ok_or_else(|| format!("{} does not hold a number", quote(&path.name)))
    }

    /// What to put in a cell for the text that was typed.
    pub(super) fn value_for(&self, cell: Cell, text: &str) -> Result<u64, String> {
        let scalar = cell.scalar().ok_or("set one element or member at a time")?;
        let depth = self.visible_calls().next().unwrap_or(0);
        let term = Term::parse(text)?;
        let (given, bits) = self.evaluate(&term, depth)?;
        let value = given.convert(scalar, bits);
        let is_pointer = matches!(&term, Term::Path(path) if self.find(path).is_ok_and(|it| it.of.ty.is_pointer()));
        let fits = match (cell.of.ty, cell.at) {
            (Ty::Pointer(_), _) if bits != 0 && !is_pointer => {
                return Err("a pointer can be set only to `NULL` or to another pointer".to_owned());
            }
            (Ty::Bool, _) if value > 1 => false,
            (_, Position::Bits(_, field)) if field.extract(field.insert(0, value)) != value => {
                false
            }
            _ => scalar.is_float() || scalar.convert(given, value) == bits,
        };
        let name = self.type_name(cell.of);
        fits.then_some(value)
            .ok_or_else(|| format!("{} does not fit in `{name}`", quote(text)))
    }

    /// A comparison that cannot be worked out, as of a variable that is not set, does not hold.
    pub(super) fn holds(&self, condition: &Condition) -> bool {
        let depth = self.visible_calls().next().unwrap_or(0);
        condition.0.iter().any(|group| {
            group.iter().all(|(left, test, right)| {
                let (Ok(left), Ok(right)) =
                    (self.evaluate(left, depth), self.evaluate(right, depth))
                else {
                    return false;
                };
                let kinds = [Scalar::F32, Scalar::F64, Scalar::U64];
                let common = kinds
                    .into_iter()
                    .find(|kind| [left.0, right.0].contains(kind));
                let common = common.unwrap_or(Scalar::I64);
                common.compare(
                    *test,
                    left.0.convert(common, left.1),
                    right.0.convert(common, right.1),
                )
            })
        })
    }
}
