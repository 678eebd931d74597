//! The values that a call gives for a `...`.

use super::builder::Builder;
use crate::parser::SourceRange;
use crate::parser::ir::{Callee, Expr, Ty};
use crate::program::{Passing, Reg};

impl Builder<'_, '_> {
    /// How many parameters come before the callee's `...`. The library's functions need no packing.
    pub fn named_count(&self, callee: &Callee, direct: Option<usize>) -> Option<usize> {
        let Callee::Indirect(pointer) = callee else {
            let mut parameters = self.linker.program.functions[direct?].parameters.iter();
            return parameters.position(|&passing| passing == Passing::Rest);
        };
        let Ty::Func(id) = self.types().pointee(pointer.ty)? else {
            return None;
        };
        let signature = self.types().func_type(id);
        signature.variadic.then_some(signature.params.len())
    }

    /// Puts one object's address in place of these values, which are in the last registers taken.
    pub fn pack(&mut self, values: &[Expr], range: SourceRange) {
        let first = self.next_register.saturating_sub(values.len() as Reg);
        let (pack, size) = (self.register(), values.len() as u32 * Passing::PACKED_SIZE);
        self.sized_temporary(Ty::Void, size, range, pack);
        let offsets = (0..).step_by(Passing::PACKED_SIZE as usize);
        for ((from, offset), value) in (first..self.next_register).zip(offsets).zip(values) {
            self.nested(range, |this| {
                let passing = this.constant(Passing::of(value.ty) as u64);
                this.store_at(pack, offset, Ty::Long, passing, range);
                this.detach(from, value.ty, range);
                this.store_at(pack, offset + 8, Ty::Long, from, range);
            });
        }
        self.copy(pack, first, range);
    }

    /// Makes a value that is an address point to a copy, which later changes do not reach.
    pub fn detach(&mut self, value: Reg, ty: Ty, range: SourceRange) {
        if Passing::of(ty).is_by_address() {
            let copy = self.register();
            self.temporary(ty, range, copy);
            self.store_at(copy, 0, ty, value, range);
            self.copy(copy, value, range);
        }
    }

    pub fn start_of_rest(&mut self, to: Reg, range: SourceRange) {
        if let Some(rest) = self.rest {
            return self.copy(rest, to, range);
        }
        let message = "`va_start` is used in a function that does not take `...`".to_owned();
        let help = "end the function's parameters with `, ...`";
        self.linker
            .error(self.unit, "wrong-arguments", range, message, help);
    }
}
