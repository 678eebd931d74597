//! What gcc works out as it compiles, where that differs from what the processor or the library gives.

use super::builder::Builder;
use super::expression::Operand;
use crate::front::{is_replaced_by_gcc, uncast};
use crate::library::LIBRARY;
use crate::parser::TARGET;
use crate::parser::ir::{BinOp, Callee, CmpOp, Expr, ExprKind, Function, LvalueKind, Ty};
use crate::program::{Op, Reg, Scalar, Test};

impl Builder<'_, '_> {
    /// `None` if the expression is worked out in the usual way.
    pub fn folded(&mut self, expression: &Expr, to: Reg) -> Option<()> {
        let Expr { ty, range, .. } = *expression;
        match &expression.kind {
            ExprKind::Cast(number)
                if ty.is_integer() && !ty.is_bool() && self.is_constant_fraction(number) =>
            {
                self.saturate(number, expression, to);
            }
            ExprKind::Call {
                callee: Callee::Direct(id),
                args,
            } => {
                let function = self.source().ir.function(*id);
                if is_replaced_by_gcc(function) {
                    let (character, zero) =
                        (self.value(args.first()?), Operand::Constant(b'0'.into()));
                    let (left, right) = (self.register(), self.constant(10));
                    self.binary(BinOp::Sub, Scalar::U64, left, character, zero, range);
                    let (test, scalar) = (Test::of(CmpOp::Lt), Scalar::U64);
                    self.compare(test, scalar, to, [left, right], range);
                } else {
                    let bits = self.order_of_literals(function, args)? as u64;
                    self.emit(Op::Constant { to, bits }, range);
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn is_constant_fraction(&self, number: &Expr) -> bool {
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
    fn saturate(&mut self, number: &Expr, cast: &Expr, to: Reg) {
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

    /// `strcmp` of two literals is -1, 0 or 1, where glibc gives the difference of their characters.
    fn order_of_literals(&self, function: &Function, arguments: &[Expr]) -> Option<i64> {
        let ("strcmp", None, [left, right]) = (&*function.name, &function.body, arguments) else {
            return None;
        };
        let [left, right] = [left, right].map(|string| {
            let ExprKind::AddrOf(place) = &uncast(string).kind else {
                return None;
            };
            let LvalueKind::Str(id) = place.kind else {
                return None;
            };
            let bytes = self
                .source()
                .ir
                .string(id)
                .values
                .iter()
                .map(|&value| value as u8);
            Some(bytes.take_while(|&byte| byte != 0))
        });
        Some(left?.cmp(right?) as i64)
    }
}

fn is_mathematics(function: &Function) -> bool {
    let is_named = |name| matches!(function.name.strip_prefix(name), Some("" | "f"));
    function.body.is_none()
        && LIBRARY
            .iter()
            .any(|it| it.header == "math.h" && is_named(it.name))
}
