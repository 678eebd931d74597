//! The value of an integer expression before its types are known, in the arithmetic of `#if`.

use crate::parser::ast::{BinaryOp, Expr, ExprKind, UnaryOp};

#[derive(Clone, Copy)]
struct Number {
    bits: i64,
    unsigned: bool,
}

impl Number {
    fn signed(bits: impl Into<i64>) -> Number {
        Number {
            bits: bits.into(),
            unsigned: false,
        }
    }
}

/// `None` if the expression is not constant. `name` gives the value of each name in it.
pub fn value(expr: &Expr, name: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    number(expr, name).map(|number| number.bits)
}

fn number(expr: &Expr, name: &dyn Fn(&str) -> Option<i64>) -> Option<Number> {
    let of = |expr| number(expr, name);
    Some(match &expr.kind {
        ExprKind::Int(literal) => Number {
            bits: literal.value as i64,
            unsigned: literal.unsigned || literal.value > i64::MAX as u128,
        },
        ExprKind::Char(literal) => Number::signed(literal.value),
        ExprKind::Ident(ident) => Number::signed(name(&ident.name)?),
        ExprKind::Unary { op, operand } => {
            let Number { bits, unsigned } = of(operand)?;
            match op {
                UnaryOp::Plus => Number { bits, unsigned },
                UnaryOp::Minus => Number {
                    bits: bits.wrapping_neg(),
                    unsigned,
                },
                UnaryOp::BitNot => Number {
                    bits: !bits,
                    unsigned,
                },
                UnaryOp::LogNot => Number::signed(bits == 0),
                UnaryOp::Deref | UnaryOp::AddrOf => return None,
            }
        }
        ExprKind::Binary { op, lhs, rhs } => match (op, of(lhs)?) {
            (BinaryOp::LogAnd, left) if left.bits == 0 => Number::signed(0),
            (BinaryOp::LogOr, left) if left.bits != 0 => Number::signed(1),
            (_, left) => apply(*op, left, of(rhs)?)?,
        },
        ExprKind::Conditional {
            cond,
            then_expr,
            else_expr,
        } => {
            let (yes, no) = (of(then_expr.as_deref()?), of(else_expr));
            let unsigned = [yes, no].iter().flatten().any(|number| number.unsigned);
            let chosen = if of(cond)?.bits == 0 { no } else { yes };
            Number {
                unsigned,
                ..chosen?
            }
        }
        _ => return None,
    })
}

fn apply(op: BinaryOp, left: Number, right: Number) -> Option<Number> {
    let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr);
    let unsigned = left.unsigned || (right.unsigned && !is_shift);
    let widen = |bits: i64| {
        if unsigned {
            i128::from(bits as u64)
        } else {
            i128::from(bits)
        }
    };
    let (a, b) = (widen(left.bits), widen(right.bits));
    let truth = |holds: bool| Some(Number::signed(holds));
    let wide = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::Div => a.checked_div(b)?,
        BinaryOp::Rem => a.checked_rem(b)?,
        BinaryOp::Shl => a << b.clamp(0, 64),
        BinaryOp::Shr => a >> b.clamp(0, 64),
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::BitOr => a | b,
        BinaryOp::Lt => return truth(a < b),
        BinaryOp::Gt => return truth(a > b),
        BinaryOp::Le => return truth(a <= b),
        BinaryOp::Ge => return truth(a >= b),
        BinaryOp::Eq => return truth(a == b),
        BinaryOp::Ne => return truth(a != b),
        BinaryOp::LogAnd => return truth(a != 0 && b != 0),
        BinaryOp::LogOr => return truth(a != 0 || b != 0),
    };
    Some(Number {
        bits: wide as i64,
        unsigned,
    })
}
