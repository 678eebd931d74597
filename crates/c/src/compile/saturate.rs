//! A floating constant that does not fit an integer, which gcc converts as it compiles.

use super::builder::Builder;
use crate::library::LIBRARY;
use crate::parser::TARGET;
use crate::parser::ir::{Callee, CmpOp, Expr, ExprKind, Function, Ty};
use crate::program::{Op, Reg, Scalar, Test};

impl Builder<'_, '_> {
    pub fn is_constant_fraction(&self, number: &Expr) -> bool {
        let mut pending = vec![number];
        while let Some(part) = pending.pop() {
            match &part.kind {
                ExprKind::Int(_) | ExprKind::Float(_) => {}
                ExprKind::Neg(inner) | ExprKind::Cast(inner) => pending.push(inner),
                ExprKind::Binary { lhs, rhs, .. } => pending.extend([&**lhs, rhs]),
                ExprKind::Call {
                    callee: Callee::Direct(id),
                    args,
                } if is_mathematics(self.source().ir.function(*id)) => pending.extend(args),
                _ => return false,
            }
        }
        matches!(number.ty, Ty::Float | Ty::Double)
    }

    /// `int least = INFINITY;` gives gcc 12 the largest `int`, where the processor would give the smallest.
    pub fn saturate(&mut self, number: &Expr, cast: &Expr, to: Reg) {
        let (Expr { ty, range, .. }, left) = (cast, self.value(number));
        self.convert(left, number.ty, to, *ty, *range);
        for (op, limit) in [
            (CmpOp::Le, ty.min_value(&TARGET)),
            (CmpOp::Ge, ty.max_value(&TARGET)),
        ] {
            let (right, fits) = (self.constant((limit as f64).to_bits()), self.label());
            let (test, scalar) = (Test::of(op), Scalar::F64);
            self.compare(test, scalar, right, [left, right], *range);
            self.branch_on(right, cast, false, fits);
            self.emit(
                Op::Constant {
                    to,
                    bits: limit as u64,
                },
                *range,
            );
            self.bind(fits);
        }
    }
}

fn is_mathematics(function: &Function) -> bool {
    let is_named = |name| matches!(function.name.strip_prefix(name), Some("" | "f"));
    function.body.is_none()
        && LIBRARY
            .iter()
            .any(|it| it.header == "math.h" && is_named(it.name))
}
