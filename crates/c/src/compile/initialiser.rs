//! Giving objects their first values.

use super::builder::Builder;
use super::expression::integer_constant;
use super::place::{Location, field_position};
use crate::parser::ir::{Expr, ExprKind, RecordId};
use crate::program::{Bits, Op, Reg, Scalar};

impl Builder<'_, '_> {
    pub fn initialise_statics(&mut self) {
        for (address, value) in self.linker.add_streams() {
            self.store_address(address, value);
        }
        for (unit, source) in self.linker.units.iter().enumerate() {
            self.unit = unit;
            for definition in source.ir.statics.iter().filter(|it| !is_zero(&it.init)) {
                let range = definition.init.range;
                self.nested(range, |this| {
                    let address = this.linker.object(unit, definition.object, range);
                    let address = this.constant(address);
                    this.fill(address, 0, None, &definition.init);
                });
            }
        }
    }

    pub fn store_address(&mut self, address: u64, value: u64) {
        self.nested(self.function.range, |this| {
            let (address, from) = (this.constant(address), this.constant(value));
            this.emit_unplaced(Op::Store {
                scalar: Scalar::I64,
                from,
                address,
                offset: 0,
            });
        });
    }

    /// Gives a value to the whole object at `address`.
    pub fn initialise(&mut self, address: Reg, value: &Expr) {
        if is_list(value) {
            let size = self.size_of(value.ty);
            self.emit(Op::Zero { address, size }, value.range);
            self.fill(address, 0, None, value);
        } else {
            let from = self.value(value);
            self.store_at(address, 0, value.ty, from, value.range);
        }
    }

    /// Writes the parts of a value that are not zero.
    fn fill(&mut self, address: Reg, offset: u32, bits: Option<Bits>, value: &Expr) {
        if is_zero(value) {
            return;
        }
        self.nested(value.range, |this| match &value.kind {
            ExprKind::ArrayLit(items) => this.fill_elements(address, offset, items.iter()),
            ExprKind::ArrayRepeat { value, len } => {
                this.fill_elements(address, offset, (0..*len).map(|_| &**value));
            }
            ExprKind::RecordLit { record, fields } => {
                for (index, value) in fields.iter().enumerate() {
                    this.fill_field(address, offset, *record, index, value);
                }
            }
            ExprKind::UnionLit {
                record,
                index,
                value,
            } => {
                this.fill_field(address, offset, *record, *index, value);
            }
            _ => {
                let from = this.value(value);
                this.store_to(
                    &Location::at(address, offset, bits),
                    value.ty,
                    from,
                    value.range,
                );
            }
        });
    }

    fn fill_elements<'e>(
        &mut self,
        address: Reg,
        mut offset: u32,
        items: impl Iterator<Item = &'e Expr>,
    ) {
        for item in items {
            if self.is_full() {
                return self.too_large("this program", item.range);
            }
            self.fill(address, offset, None, item);
            offset = offset.saturating_add(self.size_of(item.ty));
        }
    }

    fn fill_field(
        &mut self,
        address: Reg,
        start: u32,
        record: RecordId,
        index: usize,
        value: &Expr,
    ) {
        let (offset, bits) = field_position(&self.types().record(record).fields[index]);
        self.fill(address, start.saturating_add(offset), bits, value);
    }
}

fn is_list(value: &Expr) -> bool {
    use ExprKind::{ArrayLit, ArrayRepeat, RecordLit, UnionLit, Zeroed};
    match value.kind {
        Zeroed => !value.ty.is_scalar(),
        ArrayLit(_) | ArrayRepeat { .. } | RecordLit { .. } | UnionLit { .. } => true,
        _ => false,
    }
}

fn is_zero(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Zeroed => true,
        ExprKind::Float(number) => number.to_bits() == 0,
        ExprKind::ArrayRepeat { value, .. } | ExprKind::UnionLit { value, .. } => is_zero(value),
        ExprKind::ArrayLit(items) | ExprKind::RecordLit { fields: items, .. } => {
            items.iter().all(is_zero)
        }
        _ => integer_constant(value) == Some(0),
    }
}
