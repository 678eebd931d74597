//! Where a value is kept, and reading and writing it there.

use super::builder::Builder;
use super::expression::Operand;
use crate::parser::SourceRange;
use crate::parser::ir::{
    BinOp, Expr, ExprKind, Lvalue, LvalueKind, ObjectId, RecordId, Storage, Ty, VmDim,
};
use crate::program::{Access, Bits, Followed, Home, Length, Op, Part, Passing, Reg, Scalar};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    Write,
    /// Nothing is checked, since `&moves[count]` is fine.
    Address,
}

/// A place in memory, or with no address a variable in a register.
#[derive(Default)]
pub struct Location {
    address: Reg,
    offset: u32,
    bits: Option<Bits>,
    /// Whether this is an array that ends a struct, and may be meant to run on past it.
    is_open_ended: bool,
    access: Access,
}

impl Location {
    pub fn at(address: Reg, offset: u32, bits: Option<Bits>) -> Location {
        Location {
            address,
            offset,
            bits,
            ..Location::default()
        }
    }
}

impl Builder<'_, '_> {
    pub fn register_of(&self, place: &Lvalue) -> Option<Reg> {
        let LvalueKind::Object(id) = place.kind else {
            return None;
        };
        match self.homes.get(&id) {
            Some(&Home::Register(register)) => Some(register),
            _ => None,
        }
    }

    /// The registers that this takes stay taken, for a finding to show the indexes from.
    pub fn locate(&mut self, place: &Lvalue, usage: Use) -> Location {
        if usage != Use::Address && self.register_of(place).is_some() {
            return Location::default();
        }
        let found = self.deeper(place.range, |this| this.lower_place(place, usage));
        let mut location = found.unwrap_or_default();
        location.access.writes = usage == Use::Write;
        location
    }

    fn lower_place(&mut self, place: &Lvalue, usage: Use) -> Location {
        let range = place.range;
        let address = match &place.kind {
            LvalueKind::Object(id) => {
                if usage == Use::Address {
                    self.lent.insert(*id);
                }
                self.object_address(*id, range)
            }
            LvalueKind::Deref(pointer) => {
                let mut location = self.follow(pointer);
                location.access.parts.push(Part::Star);
                return location;
            }
            LvalueKind::Index { base, index } => return self.element(base, index, usage, range),
            LvalueKind::Field {
                base,
                record,
                index,
            } => return self.field(base, *record, *index, usage),
            LvalueKind::Str(id) => {
                let address = self.linker.string(self.unit, *id);
                self.constant(address)
            }
            LvalueKind::Temporary(value) if !value.ty.is_scalar() => self.value(value),
            LvalueKind::Temporary(value) => {
                let address = self.register();
                self.temporary(value.ty, range, address);
                self.initialise(address, value);
                address
            }
            LvalueKind::CompoundLiteral { object, init } => {
                let address = self.object_address(*object, range);
                self.initialise(address, init);
                address
            }
            LvalueKind::ComplexPart { .. } => {
                self.refuse("complex numbers", range);
                0
            }
        };
        self.named(address, range)
    }

    fn named(&self, address: Reg, range: SourceRange) -> Location {
        let mut location = Location::at(address, 0, None);
        let text = self.source().text(range);
        let start = &text[..text.floor_char_boundary(64)];
        location.access.parts.push(Part::Text(start.to_owned()));
        location
    }

    fn object_address(&mut self, id: ObjectId, range: SourceRange) -> Reg {
        let to = self.register();
        match (self.homes.get(&id), &self.source().ir.object(id).storage) {
            (Some(&Home::Local(index)), _) => self.emit(Op::Local { to, index }, range),
            (Some(_), _) => drop(self.addressed.insert(id)),
            (None, Storage::Automatic) => self.refuse("this use of a variable", range),
            (None, _) => {
                let bits = self.linker.object(self.unit, id, range);
                self.emit(Op::Constant { to, bits }, range);
            }
        }
        to
    }

    /// What a pointer points to.
    fn follow(&mut self, pointer: &Expr) -> Location {
        let mut location = match &pointer.kind {
            ExprKind::Load(place) if self.register_of(place).is_none() => {
                let (holder, address) = (self.locate(place, Use::Read), self.register());
                self.load(&holder, place, address);
                Location {
                    address,
                    access: holder.access,
                    ..Location::default()
                }
            }
            _ => {
                let address = self.value(pointer);
                self.named(address, pointer.range)
            }
        };
        let before = location.access.parts.len();
        location.access.pointer = self.span(pointer.range).map(|span| Followed {
            span,
            pointer: location.address,
            before,
        });
        location
    }

    fn field(&mut self, base: &Lvalue, record: RecordId, index: usize, usage: Use) -> Location {
        let (mut location, mark) = match &base.kind {
            LvalueKind::Deref(pointer) => (self.follow(pointer), "->"),
            _ => (self.locate(base, usage), "."),
        };
        let fields = &self.types().record(record).fields;
        let field = &fields[index];
        let (offset, bits) = field_position(field);
        location.offset = location.offset.saturating_add(offset);
        location.bits = bits;
        location.is_open_ended = index + 1 == fields.len() && location.access.pointer.is_some();
        if !field.anonymous {
            location
                .access
                .parts
                .push(Part::Text(format!("{mark}{}", field.name)));
        }
        location
    }

    fn element(&mut self, base: &Expr, index: &Expr, usage: Use, range: SourceRange) -> Location {
        let types = self.types();
        let (mut location, array) = match &base.kind {
            ExprKind::AddrOf(
                place @ Lvalue {
                    ty: Ty::Array(id), ..
                },
            ) if types.pointee(base.ty) == types.elem(place.ty) => {
                (self.locate(place, usage), Some(types.array_type(*id)))
            }
            _ => (self.follow(base), None),
        };
        let is_open_ended = std::mem::take(&mut location.is_open_ended);
        let array = array.filter(|array| {
            let runs_on = array.incomplete || is_open_ended && array.len <= 1;
            usage != Use::Address && !runs_on
        });
        let (from, index, to) = (location.address, self.value(index), self.register());
        let pointee = types.pointee(base.ty).unwrap_or(Ty::Char);
        let stride = self.size_of(pointee);
        let length = match array.map(|array| (array.vla_len, array.len)) {
            Some((Some(id), _)) => Length::Variable(self.length_variable(id, range)),
            Some((None, length)) if length > 0 => Length::Fixed(length.min(i32::MAX as u64) as u32),
            _ => Length::Unknown {
                base: from,
                stride: if location.offset == 0 { stride } else { 0 },
            },
        };
        match length {
            Length::Fixed(length) if !types.is_vm(pointee) => {
                let stride = stride as i32;
                self.emit(
                    Op::Index {
                        to,
                        base: from,
                        index,
                        stride,
                        length,
                    },
                    range,
                );
            }
            _ => {
                self.offset(base.ty, from, index, false, to, range);
                let limit = match length {
                    Length::Fixed(length) => Some(self.constant(length.into())),
                    Length::Variable(length) => Some(length),
                    Length::Unknown { .. } => None,
                };
                if let Some(length) = limit {
                    self.emit(
                        Op::Limit {
                            address: to,
                            index,
                            length,
                        },
                        range,
                    );
                }
            }
        }
        location.address = to;
        location
            .access
            .parts
            .push(Part::Subscript { index, length });
        location
    }

    /// Moves a pointer of this type along by `index` elements.
    pub fn offset(
        &mut self,
        ty: Ty,
        base: Reg,
        mut index: Reg,
        backwards: bool,
        to: Reg,
        range: SourceRange,
    ) {
        let size = match self.stride(ty, range) {
            Operand::Constant(size) => size as i32,
            size => {
                let bytes = self.register();
                self.binary(BinOp::Mul, Scalar::U64, bytes, index, size, range);
                index = bytes;
                1
            }
        };
        let stride = if backwards { -size } else { size };
        self.emit(
            Op::Offset {
                to,
                base,
                index,
                stride,
            },
            range,
        );
    }

    /// The size of what a pointer of this type points to. As in GNU C, that of `void` is 1.
    pub fn stride(&mut self, pointer: Ty, range: SourceRange) -> Operand {
        match self.types().pointee(pointer) {
            Some(pointee) if self.types().is_vm(pointee) => {
                Operand::Register(self.variable_size(pointee, range))
            }
            Some(Ty::Void | Ty::Func(_)) | None => Operand::Constant(1),
            Some(pointee) => Operand::Constant(self.size_of(pointee).into()),
        }
    }

    /// The size of an array type that has a variable length.
    pub fn variable_size(&mut self, ty: Ty, range: SourceRange) -> Reg {
        let size = self.constant(self.size_of(self.types().vm_step_ty(ty)).into());
        for dimension in self.types().vm_dims(ty) {
            let length = match dimension {
                VmDim::Fixed(length) => Operand::Constant(length as i64),
                VmDim::Len(id) => Operand::Register(self.length_variable(id, range)),
                VmDim::Unknown => {
                    self.refuse("an array whose length is not given", range);
                    continue;
                }
            };
            self.binary(BinOp::Mul, Scalar::U64, size, size, length, range);
        }
        size
    }

    fn length_variable(&mut self, id: ObjectId, range: SourceRange) -> Reg {
        let (kind, ty) = (LvalueKind::Object(id), Ty::ULong);
        let place = Lvalue {
            kind,
            ty,
            is_const: false,
            range,
        };
        self.value(&Expr::new(ExprKind::Load(place), ty, range))
    }

    pub fn address_into(&mut self, place: &Lvalue, to: Reg) {
        let Location {
            address, offset, ..
        } = self.locate(place, Use::Address);
        let is_just_made = matches!(
            place.kind,
            LvalueKind::Object(_) | LvalueKind::Str(_) | LvalueKind::Index { .. }
        );
        match (offset, self.linker.program.code.last_mut()) {
            // The instruction that made the address can put it straight where it is wanted.
            (
                0,
                Some(
                    Op::Local { to: own, .. }
                    | Op::Constant { to: own, .. }
                    | Op::Offset { to: own, .. },
                ),
            ) if is_just_made && *own == address => *own = to,
            (0, _) => self.copy(address, to, place.range),
            _ => {
                let offset = Operand::Constant(offset.into());
                self.binary(BinOp::Add, Scalar::U64, to, address, offset, place.range);
            }
        }
    }

    pub fn load(&mut self, location: &Location, place: &Lvalue, to: Reg) {
        let Location {
            address,
            offset,
            bits,
            ..
        } = *location;
        let Lvalue { ty, range, .. } = *place;
        if let Some(variable) = self.register_of(place) {
            return self.copy(variable, to, range);
        }
        let op = match bits {
            Some(bits) => Op::LoadBits {
                bits,
                to,
                address,
                offset,
            },
            None if ty.is_void() => return,
            None if ty.is_func() => return self.copy(address, to, range),
            None if Passing::of(ty).is_by_address() || ty.is_array() => Op::LoadRecord {
                to,
                address,
                offset,
                size: self.size_of(ty),
            },
            None => Op::Load {
                scalar: self.scalar(ty, range),
                to,
                address,
                offset,
            },
        };
        self.note_access(location);
        self.emit(op, range);
    }

    /// Stores a value, and puts what the place then holds in `result`.
    pub fn store(&mut self, location: &Location, place: &Lvalue, from: Reg, result: Option<Reg>) {
        if self.register_of(place).is_none() {
            self.note_access(location);
            self.store_to(location, place.ty, from, place.range);
        }
        if let Some(result) = result {
            self.copy(from, result, place.range);
            if let Some(bits) = location.bits {
                self.narrow(result, bits.width.into(), bits.signed, place.range);
            }
        }
    }

    pub fn store_at(&mut self, address: Reg, offset: u32, ty: Ty, from: Reg, range: SourceRange) {
        self.store_to(&Location::at(address, offset, None), ty, from, range);
    }

    pub fn store_to(&mut self, location: &Location, ty: Ty, from: Reg, range: SourceRange) {
        let Location {
            address,
            offset,
            bits,
            ..
        } = *location;
        let op = match bits {
            Some(bits) => Op::StoreBits {
                bits,
                from,
                address,
                offset,
            },
            None if Passing::of(ty).is_by_address() || ty.is_array() => Op::StoreRecord {
                from,
                address,
                offset,
                size: self.size_of(ty),
            },
            None => Op::Store {
                scalar: self.scalar(ty, range),
                from,
                address,
                offset,
            },
        };
        self.emit(op, range);
    }

    fn note_access(&mut self, location: &Location) {
        let pc = self.pc();
        self.linker
            .program
            .accesses
            .insert(pc, location.access.clone());
    }
}

pub fn field_position(field: &crate::parser::ir::Field) -> (u32, Option<Bits>) {
    let (offset, bits) = field.bits.as_ref().map(Bits::of).unzip();
    (
        offset.unwrap_or(field.offset).min(i32::MAX as u64) as u32,
        bits,
    )
}
