//! Expressions that make or use a `long double`.

use rustc_apfloat::Float;

use super::builder::Builder;
use crate::parser::SourceRange;
use crate::parser::ir::{Expr, ExprKind, Ty};
use crate::program::extended::{self, Extended, Operation};
use crate::program::{Op, Reg, Scalar, Test};

impl Builder<'_, '_> {
    /// Lowers a constant or an operator, if it is one of `long double`.
    pub fn extended_value(&mut self, expression: &Expr, to: Reg) -> Option<()> {
        let (operation, left, right) = match &expression.kind {
            ExprKind::Compare { op, lhs, rhs } if lhs.ty == Ty::LongDouble => (
                Operation::Compare(Test::of(*op)),
                self.value(lhs),
                self.value(rhs),
            ),
            _ if expression.ty != Ty::LongDouble => return None,
            ExprKind::Binary { op, lhs, rhs } => {
                (Operation::Arithmetic(*op), self.value(lhs), self.value(rhs))
            }
            ExprKind::Neg(inner) => {
                let value = self.value(inner);
                (Operation::Negate, value, value)
            }
            constant => {
                let value = self.extended_constant(match constant {
                    ExprKind::LongFloat(literal) => {
                        extended::parse(literal.text.trim_end_matches(['l', 'L']), literal.value)
                    }
                    ExprKind::Float(value) => extended::widen(Scalar::F64, value.to_bits()),
                    ExprKind::Zeroed => Extended::ZERO,
                    _ => return None,
                });
                self.copy(value, to, expression.range);
                return Some(());
            }
        };
        self.extended(operation, to, left, right, expression.range);
        Some(())
    }

    pub fn extended_constant(&mut self, value: Extended) -> Reg {
        let address = self.linker.text(value.to_bits().to_le_bytes().to_vec());
        self.constant(address)
    }

    /// One of the two types is `long double`.
    pub fn convert_extended(&mut self, from: Reg, old: Ty, to: Reg, new: Ty, range: SourceRange) {
        let (operation, right) = match new {
            Ty::LongDouble => (Operation::Widen(self.scalar(old, range)), from),
            Ty::Bool => (
                Operation::Compare(Test::NOT_EQUAL),
                self.extended_constant(Extended::ZERO),
            ),
            _ => (Operation::Narrow(self.scalar(new, range)), from),
        };
        self.extended(operation, to, from, right, range);
    }

    pub fn extended(
        &mut self,
        operation: Operation,
        result: Reg,
        left: Reg,
        right: Reg,
        range: SourceRange,
    ) {
        let to = self.register();
        if !matches!(operation, Operation::Compare(_) | Operation::Narrow(_)) {
            self.temporary(Ty::LongDouble, range, to);
        }
        self.emit(
            Op::Extended {
                operation,
                to,
                left,
                right,
            },
            range,
        );
        self.copy(to, result, range);
    }
}
