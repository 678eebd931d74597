//! How types lie in memory during a run, and so what a byte of an object is called.

use super::{Kind, Object, State};
use crate::parser::TARGET;
use crate::parser::ir::{ArrayType, Field, Ty, Types};
use crate::program::{Home, Scalar, Variable, pointer};

/// No description goes further into a type than this.
const DEPTH_LIMIT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub ty: Ty,
    pub unit: usize,
    /// The call whose variables hold the lengths, if any of them is variable.
    pub depth: usize,
}

impl Type {
    pub fn of(&Variable { ty, unit, .. }: &Variable, depth: usize) -> Type {
        Type { ty, unit, depth }
    }

    /// Another type of the same file and call.
    pub fn with(self, ty: Ty) -> Type {
        Type { ty, ..self }
    }
}

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Number(Scalar),
    Pointer(Type),
    Array { element: Type, length: u64 },
    Record(&'a [Field]),
    Opaque,
}

impl State {
    pub fn types(&self, of: Type) -> &Types {
        &self.program.types[of.unit]
    }

    pub fn shape(&self, of: Type) -> Shape<'_> {
        let types = self.types(of);
        match of.ty {
            Ty::Pointer(id) => Shape::Pointer(of.with(types.pointer_type(id).pointee)),
            Ty::Record(id) => Shape::Record(&types.record(id).fields),
            Ty::Array(id) => {
                let array = types.array_type(id);
                let length = self.variable_length(of, array).unwrap_or(array.len);
                Shape::Array {
                    element: of.with(array.elem),
                    length,
                }
            }
            ty => Scalar::of(ty).map_or(Shape::Opaque, Shape::Number),
        }
    }

    fn variable_length(&self, of: Type, array: ArrayType) -> Option<u64> {
        let (id, call) = (array.vla_len?, self.stack.calls.get(of.depth)?);
        let variables = self.program.functions[call.function as usize]
            .variables
            .iter();
        let mut variables = variables.map(|&index| &self.program.variables[index]);
        match variables.find(|variable| variable.object == Some(id))?.home {
            Home::Register(register) => {
                let word = self.stack.registers[call.base as usize + usize::from(register)];
                (word.flaw == 0).then_some(word.bits)
            }
            Home::Local(index) => self
                .memory
                .load_scalar(self.stack.local(of.depth, index)?, Scalar::U64),
            Home::Static(_) => None,
        }
    }

    /// The type under all of an array's dimensions, and how many of those it holds.
    pub fn innermost(&self, mut of: Type) -> (Type, u64) {
        let mut count = 1u64;
        while let Shape::Array { element, length } = self.shape(of) {
            (of, count) = (element, count.saturating_mul(length));
        }
        (of, count)
    }

    pub fn size_of(&self, of: Type) -> u64 {
        let (element, count) = self.innermost(of);
        let size = self.types(of).size_of(element.ty, &TARGET);
        size.unwrap_or(0).saturating_mul(count)
    }

    /// The name and type of an object that is a variable.
    pub fn variable_of(&self, object: &Object) -> Option<(&str, Type)> {
        let (Kind::Variable(index) | Kind::Local(index)) = object.kind else {
            return None;
        };
        let variable = &self.program.variables[index];
        let (ty, unit, mut depth) = (variable.ty, variable.unit, 0);
        if self.program.types[unit].is_vm(ty) {
            let position = self
                .stack
                .locals
                .iter()
                .rposition(|&local| local == object.address())?;
            depth = self
                .stack
                .calls
                .partition_point(|call| call.locals as usize <= position)
                - 1;
        }
        Some((variable.name.as_deref()?, Type { ty, unit, depth }))
    }

    /// The struct to whose pointer a block from `malloc` was converted, if such structs fill it exactly.
    pub fn whole_structs_in(&self, object: &Object) -> Option<Type> {
        let Kind::Heap(pc) = object.kind else {
            return None;
        };
        let &(unit, pointer) = self.program.casts.get(&pc)?;
        let ty = self.program.types[unit].pointee(pointer)?;
        let of = Type { ty, unit, depth: 0 };
        let Shape::Record([.., last]) = self.shape(of) else {
            return None;
        };
        let runs_on = matches!(
            self.shape(of.with(last.ty)),
            Shape::Array { length: ..=1, .. }
        );
        let spare = (object.bytes.len() as u64).checked_rem(self.size_of(of))?;
        (spare == 0 && !runs_on).then_some(of)
    }

    /// The name of the outermost part of a variable that starts at an address and is no larger
    /// than `size`, or else of the number that the address is in.
    pub fn cell_name(&self, address: u64, size: usize) -> Option<String> {
        let (name, of) = self.variable_of(self.memory.live(address)?)?;
        let offset = u64::try_from(pointer::offset(address)).ok()?;
        let (suffix, ..) = self.part_at(of, offset, size as u64);
        Some(format!("{name}{suffix}"))
    }

    /// As [`State::cell_name`] within a type: what to add to its name, the part's type, and how
    /// far into the part the offset is.
    pub fn part_at(&self, mut of: Type, mut offset: u64, size: u64) -> (String, Type, u64) {
        let mut suffix = String::new();
        for _ in 0..DEPTH_LIMIT {
            match self.shape(of) {
                _ if offset == 0 && self.size_of(of) <= size => break,
                Shape::Array { element, .. } => {
                    let stride = self.size_of(element).max(1);
                    suffix += &format!("[{}]", offset / stride);
                    (of, offset) = (element, offset % stride);
                }
                Shape::Record(fields) => {
                    let holds = |field: &&Field| {
                        let end = field.offset.saturating_add(self.size_of(of.with(field.ty)));
                        field.bits.is_none() && (field.offset..end).contains(&offset)
                    };
                    let Some(field) = fields.iter().find(holds) else {
                        break;
                    };
                    if !field.anonymous {
                        suffix += &format!(".{}", field.name);
                    }
                    (of, offset) = (of.with(field.ty), offset - field.offset);
                }
                _ => break,
            }
        }
        (suffix, of, offset)
    }
}
