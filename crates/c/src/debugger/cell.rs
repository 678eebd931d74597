//! Where a value is in a running program, and reading and setting it.

use std::ops::Range;

use gridstep_text::quote;
use rustc_apfloat::Float;

use super::evaluate::{Value, as_number};
use crate::machine::{State, Type, Word, overlap};
use crate::parser::ir::{Field, Ty};
use crate::program::extended::{self, Extended};
use crate::program::{Bits, Home, Scalar, Variable};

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
    pub fn scalar(self) -> Option<Scalar> {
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
        let locals = self.viewpoint(depth).locals();
        locals.map(|index| &self.program.variables[index])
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
        let of = Type::of(variable, depth);
        Some(Cell { of, at })
    }

    pub(super) fn local_named(&self, name: &str, depth: usize) -> Option<&Variable> {
        self.variables_at(depth)
            .rfind(|variable| variable.name.as_deref() == Some(name))
    }

    /// The memory that holds a cell, unless a register does.
    pub(super) fn addresses_of(&self, cell: Cell) -> Option<Range<u64>> {
        let (start, size) = match cell.at {
            Position::Register(_) => return None,
            Position::Memory(address) => (address, self.size_of(cell.of)),
            Position::Bits(address, bits) => (address, bits.size() as u64),
        };
        Some(start..start.saturating_add(size))
    }

    pub(super) fn cells_overlap(&self, one: Cell, other: Cell) -> bool {
        match (one.at, other.at) {
            (Position::Register(one), Position::Register(other)) => one == other,
            (Position::Bits(one, own), Position::Bits(other, others)) => {
                let first = one.min(other);
                let range = |address: u64, bits: Bits| {
                    let start = (address - first).saturating_mul(8) | u64::from(bits.shift);
                    start..start.saturating_add(bits.width.into())
                };
                overlap(&range(one, own), &range(other, others))
            }
            _ => (self.addresses_of(one).zip(self.addresses_of(other)))
                .is_some_and(|(one, other)| overlap(&one, &other)),
        }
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
                let word = self.memory.read_field(address, bits, Word::EXPLAINED)?;
                (word.flaw == 0).then_some(word.bits)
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
                self.memory.write_field(address, bits, Word::good(value))?
            }
        }
        Some(())
    }

    /// What to put in a cell for the text that was typed.
    pub(super) fn value_for(&self, cell: Cell, text: &str) -> Result<u64, String> {
        let scalar = cell.scalar().ok_or("set one element or member at a time")?;
        let depth = self.innermost_call();
        let typed = self.viewpoint(depth).expression(text)?;
        let typed = self.evaluator(&typed.names, depth).read(&typed.term)?;
        let (given, bits) = match as_number(typed) {
            (Scalar::I32 | Scalar::U32, bits) => (Scalar::I64, bits),
            other => other,
        };
        let value = given.convert(scalar, bits);
        let is_pointer = matches!(typed, Value::Pointer(..));
        let fits = match (cell.of.ty, cell.at) {
            (Ty::Pointer(_), _) if bits != 0 && !is_pointer => {
                return Err(
                    "a pointer can be set only to `NULL`, an address or another pointer".to_owned(),
                );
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
}
