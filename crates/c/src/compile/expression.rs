//! Expressions. The value of a struct or a `long double` is its address.

use super::builder::Builder;
use super::place::Use;
use crate::front::quote_code;
use crate::parser::ir::{BinOp, BuiltinOp, Expr, ExprKind, Lvalue, LvalueKind, Ty};
use crate::parser::{SourceRange, TARGET};
use crate::program::extended::{self, Operation};
use crate::program::{Op, Reg, Scalar, Test, pointer};

/// The right side of an operator.
#[derive(Clone, Copy)]
pub enum Operand {
    Register(Reg),
    Constant(i64),
}

/// What `+=`, `++` and their like do to a place.
struct Update<'a> {
    place: &'a Lvalue,
    operator: BinOp,
    operand: Operand,
    /// The type in which the operator works.
    compute: Ty,
    gives_old_value: bool,
    range: SourceRange,
}

/// The value of an integer or null pointer that is written as a constant.
pub fn integer_constant(expression: &Expr) -> Option<i64> {
    let scalar = Scalar::of(expression.ty).filter(|scalar| !scalar.is_float())?;
    let value = match &expression.kind {
        ExprKind::Int(value) => *value as i64,
        ExprKind::Zeroed => 0,
        ExprKind::Neg(inner) => match inner.kind {
            ExprKind::Int(value) if value >= 0 => (value as i64).wrapping_neg(),
            _ => return None,
        },
        _ => return None,
    };
    Some(scalar.decode(value as u64) as i64)
}

impl Builder<'_, '_> {
    /// A register with the value. It may be a variable's own, so it must not be written.
    pub fn value(&mut self, expression: &Expr) -> Reg {
        let mut inner = expression;
        while let ExprKind::Cast(operand) = &inner.kind
            && changes_no_bits(operand.ty, inner.ty)
        {
            inner = operand;
        }
        if let ExprKind::Load(place) = &inner.kind
            && let Some(register) = self.register_of(place)
        {
            return register;
        }
        let to = self.register();
        // A call keeps its cast, which says what a block from `malloc` is for.
        let is_call = matches!(inner.kind, ExprKind::Call { .. });
        self.value_into(if is_call { expression } else { inner }, to);
        to
    }

    fn operand(&mut self, expression: &Expr) -> Operand {
        match integer_constant(expression) {
            Some(value) => Operand::Constant(value),
            None => Operand::Register(self.value(expression)),
        }
    }

    /// `to` is written after all else is read, so it may be a variable that the expression reads.
    pub fn value_into(&mut self, expression: &Expr, to: Reg) {
        self.nested(expression.range, |this| this.lower_value(expression, to));
    }

    /// Runs an expression whose value is not wanted.
    pub fn effect(&mut self, expression: &Expr) {
        self.nested(expression.range, |this| match &expression.kind {
            ExprKind::Assign { .. } | ExprKind::CompoundAssign { .. } | ExprKind::IncDec { .. } => {
                this.change(expression, None);
            }
            ExprKind::Comma { lhs, rhs } => {
                this.effect(lhs);
                this.effect(rhs);
            }
            _ => drop(this.value(expression)),
        });
    }

    fn lower_value(&mut self, expression: &Expr, to: Reg) {
        let Expr { ty, range, .. } = *expression;
        if let Some(value) = integer_constant(expression) {
            return self.emit(
                Op::Constant {
                    to,
                    bits: value as u64,
                },
                range,
            );
        }
        if self.folded(expression, to).is_some() || self.extended_value(expression, to).is_some() {
            return;
        }
        match &expression.kind {
            ExprKind::Int(value) => self.number(Scalar::I64, *value as u64, expression, to),
            ExprKind::Float(value) => self.number(Scalar::F64, value.to_bits(), expression, to),
            ExprKind::Zeroed if ty.is_scalar() => self.number(Scalar::I64, 0, expression, to),
            ExprKind::Zeroed
            | ExprKind::RecordLit { .. }
            | ExprKind::UnionLit { .. }
            | ExprKind::ArrayLit(_)
            | ExprKind::ArrayRepeat { .. } => {
                let address = self.register();
                self.temporary(ty, range, address);
                self.initialise(address, expression);
                self.copy(address, to, range);
            }
            ExprKind::Load(place) => {
                let location = self.locate(place, Use::Read);
                self.load(&location, place, to);
            }
            ExprKind::AddrOf(place) => self.address_into(place, to),
            ExprKind::FuncAddr(id) => {
                let function = self.linker.function(self.unit, *id, range);
                let bits = function.map_or(0, pointer::to_function);
                self.emit(Op::Constant { to, bits }, range);
            }
            ExprKind::Assign { .. } | ExprKind::CompoundAssign { .. } | ExprKind::IncDec { .. } => {
                self.change(expression, Some(to));
            }
            ExprKind::Neg(_) | ExprKind::BitNot(_) | ExprKind::Binary { .. } => {
                self.arithmetic(expression, to);
            }
            ExprKind::PtrOffset { ptr, index, sub } => {
                let (base, index) = (self.value(ptr), self.value(index));
                self.offset(ptr.ty, base, index, *sub, to, range);
            }
            ExprKind::PtrDiff { lhs, rhs } => self.distance(lhs, rhs, to, range),
            ExprKind::Compare { op, lhs, rhs } => {
                let (test, scalar) = (Test::of(*op), self.scalar(lhs.ty, range));
                let (left, right) = (self.value(lhs), self.value(rhs));
                self.compare(test, scalar, to, [left, right], range);
            }
            ExprKind::Logical { .. } => self.choose(expression, |this, truth| {
                this.emit(
                    Op::Constant {
                        to,
                        bits: truth.into(),
                    },
                    range,
                );
            }),
            ExprKind::Cast(operand) if ty.is_void() => self.effect(operand),
            ExprKind::Cast(operand) if changes_no_bits(operand.ty, ty) => {
                self.value_into(operand, to);
                if ty.is_pointer() && matches!(operand.kind, ExprKind::Call { .. }) {
                    let call = self.pc().saturating_sub(1);
                    self.linker.program.casts.insert(call, (self.unit, ty));
                }
            }
            ExprKind::Cast(operand) => {
                let from = self.value(operand);
                self.convert(from, operand.ty, to, ty, range);
            }
            ExprKind::Cond {
                cond,
                then_expr,
                else_expr,
            } => self.choose(cond, |this, truth| {
                this.value_into(if truth { then_expr } else { else_expr }, to);
            }),
            ExprKind::Comma { lhs, rhs } => {
                self.effect(lhs);
                self.value_into(rhs, to);
            }
            ExprKind::Call { callee, args } => self.call(expression, callee, args, to),
            _ => self.extension(expression, to),
        }
    }

    /// What only GNU C has.
    fn extension(&mut self, expression: &Expr, to: Reg) {
        let range = expression.range;
        match &expression.kind {
            ExprKind::CondDefault { value, else_expr } => {
                let (chosen, end) = (self.register(), self.label());
                self.value_into(value, chosen);
                self.branch_on(chosen, value, true, end);
                self.value_into(else_expr, chosen);
                self.bind(end);
                self.copy(chosen, to, range);
            }
            ExprKind::StmtExpr { stmts, value } => {
                let scope = self.open_scope();
                stmts.iter().for_each(|statement| self.statement(statement));
                value.iter().for_each(|value| self.value_into(value, to));
                self.close_scope(scope);
            }
            ExprKind::Builtin {
                op: BuiltinOp::Discard,
                args,
            } => {
                args.iter().for_each(|argument| self.effect(argument));
            }
            ExprKind::LabelAddr(_) => self.refuse("the address of a label", range),
            ExprKind::ComplexOf { .. } => self.refuse("complex numbers", range),
            ExprKind::Atomic(_) => self.refuse("atomic operations", range),
            ExprKind::VaListPristine | ExprKind::VaArg { .. } | ExprKind::VaEnd => {
                self.refuse("`va_list`", range);
            }
            _ => self.refuse(&quote_code(self.source().text(range)), range),
        }
    }

    fn number(&mut self, written: Scalar, bits: u64, expression: &Expr, to: Reg) {
        let bits = written.convert(self.scalar(expression.ty, expression.range), bits);
        self.emit(Op::Constant { to, bits }, expression.range);
    }

    pub fn copy(&mut self, from: Reg, to: Reg, range: SourceRange) {
        if from != to {
            self.emit(Op::Move { to, from }, range);
        }
    }

    pub fn convert(&mut self, from: Reg, old: Ty, to: Reg, new: Ty, range: SourceRange) {
        if changes_no_bits(old, new) {
            return self.copy(from, to, range);
        }
        if [old, new].contains(&Ty::LongDouble) {
            return self.convert_extended(from, old, to, new, range);
        }
        match (self.scalar(old, range), self.scalar(new, range)) {
            (old, _) if new.is_bool() => self.truth(from, old, to, range),
            (old, new) => self.emit(Op::Convert { old, new, to, from }, range),
        }
    }

    fn arithmetic(&mut self, expression: &Expr, to: Reg) {
        let range = expression.range;
        let mut scalar = self.scalar(expression.ty, range);
        let (operator, left, right) = match &expression.kind {
            ExprKind::Binary { op, lhs, rhs } if is_read_after_call(*op, lhs, rhs) => {
                let right = self.operand(rhs);
                (*op, self.value(lhs), right)
            }
            ExprKind::Binary { op, lhs, rhs } => (*op, self.value(lhs), self.operand(rhs)),
            ExprKind::BitNot(inner) => (BinOp::BitXor, self.value(inner), Operand::Constant(-1)),
            ExprKind::Neg(inner) if scalar.is_float() => {
                scalar = Scalar::U64;
                (
                    BinOp::BitXor,
                    self.value(inner),
                    Operand::Constant(i64::MIN),
                )
            }
            ExprKind::Neg(inner) => (BinOp::Sub, self.constant(0), self.operand(inner)),
            _ => return,
        };
        self.binary(operator, scalar, to, left, right, range);
        // The front end gives a shift the width of a small bit-field too, but that is promoted to `int`.
        if let Some(width @ 33..) = expression.bits {
            self.narrow(to, width, scalar.is_signed(), range);
        }
    }

    pub fn binary(
        &mut self,
        operator: BinOp,
        scalar: Scalar,
        to: Reg,
        left: Reg,
        right: Operand,
        range: SourceRange,
    ) {
        let op = match right {
            Operand::Register(right) => Op::Binary {
                operator,
                scalar,
                to,
                left,
                right,
            },
            Operand::Constant(right) => Op::BinaryConstant {
                operator,
                scalar,
                to,
                left,
                right,
            },
        };
        self.emit(op, range);
    }

    /// Cuts a value down to what a bit-field of this width holds.
    pub fn narrow(&mut self, value: Reg, width: u32, signed: bool, range: SourceRange) {
        let scalar = if signed { Scalar::I64 } else { Scalar::U64 };
        let spare = Operand::Constant(64 - i64::from(width.clamp(1, 64)));
        self.binary(BinOp::Shl, scalar, value, value, spare, range);
        self.binary(BinOp::Shr, scalar, value, value, spare, range);
    }

    fn distance(&mut self, end: &Expr, start: &Expr, to: Reg, range: SourceRange) {
        let (left, right, bytes) = (self.value(end), self.operand(start), self.register());
        self.binary(BinOp::Sub, Scalar::U64, bytes, left, right, range);
        let stride = self.stride(end.ty, range);
        self.binary(BinOp::Div, Scalar::I64, to, bytes, stride, range);
    }

    /// An assignment of any kind.
    fn change(&mut self, expression: &Expr, to: Option<Reg>) {
        let range = expression.range;
        let update = match &expression.kind {
            ExprKind::Assign { place, value } => return self.assign(place, value, to),
            ExprKind::CompoundAssign {
                place,
                op,
                value,
                compute,
            } => Update {
                place,
                operator: *op,
                operand: self.operand(value),
                compute: *compute,
                gives_old_value: false,
                range,
            },
            ExprKind::IncDec {
                place,
                dec,
                postfix,
            } => Update {
                place,
                operator: if *dec { BinOp::Sub } else { BinOp::Add },
                operand: Operand::Constant(match place.ty.is_floating() {
                    true => 1f64.to_bits() as i64,
                    false => 1,
                }),
                compute: place.ty.promote(&TARGET),
                gives_old_value: *postfix,
                range,
            },
            _ => return,
        };
        self.update(&update, to);
    }

    fn assign(&mut self, place: &Lvalue, value: &Expr, to: Option<Reg>) {
        if let Some(variable) = self.register_of(place) {
            let start = self.pc();
            self.value_into(value, variable);
            // Even `x = x` is a write, which the debugger may be asked to find.
            if self.pc() == start {
                let (to, from) = (variable, variable);
                self.emit(Op::Move { to, from }, place.range);
            }
            return self.copy(variable, to.unwrap_or(variable), place.range);
        }
        // gcc finds the place before it makes a call, but after it works out anything else.
        let (location, from) = if matches!(value.kind, ExprKind::Call { .. }) {
            (self.locate(place, Use::Write), self.value(value))
        } else {
            let from = self.value(value);
            (self.locate(place, Use::Write), from)
        };
        self.store(&location, place, from, to);
    }

    fn update(&mut self, update: &Update, to: Option<Reg>) {
        let Update {
            place,
            operator,
            operand,
            compute,
            range,
            ..
        } = *update;
        let location = self.locate(place, Use::Write);
        let value = self.register_of(place).unwrap_or_else(|| self.register());
        self.load(&location, place, value);
        // `to` must wait until the end if the place may depend on it.
        let is_apart = |to| self.register_of(place).is_some_and(|own| own != to);
        let old = to
            .filter(|_| update.gives_old_value)
            .map(|to| (is_apart(to), to));
        let old = old.map(|(is_apart, to)| (if is_apart { to } else { self.register() }, to));
        if let Some((old, _)) = old {
            self.copy(value, old, range);
            self.detach(old, place.ty, range);
        }
        if compute.is_pointer() {
            let index = match operand {
                Operand::Register(index) => index,
                Operand::Constant(index) => self.constant(index as u64),
            };
            self.offset(compute, value, index, operator == BinOp::Sub, value, range);
        } else if compute == Ty::LongDouble {
            let right = match operand {
                Operand::Register(right) => right,
                Operand::Constant(bits) => {
                    self.extended_constant(extended::widen(Scalar::F64, bits as u64))
                }
            };
            let working = self.register();
            self.convert(value, place.ty, working, compute, range);
            self.extended(
                Operation::Arithmetic(operator),
                working,
                working,
                right,
                range,
            );
            self.convert(working, compute, value, place.ty, range);
        } else {
            let scalar = self.scalar(compute, range);
            let is_direct =
                changes_no_bits(place.ty, compute) && changes_no_bits(compute, place.ty);
            let working = if is_direct { value } else { self.register() };
            self.convert(value, place.ty, working, compute, range);
            self.binary(operator, scalar, working, working, operand, range);
            self.convert(working, compute, value, place.ty, range);
        }
        self.store(&location, place, value, to.filter(|_| old.is_none()));
        if let Some((old, to)) = old {
            self.copy(old, to, range);
        }
    }
}

/// In `total + next()`, gcc reads the variable after the call, which may have changed it.
fn is_read_after_call(operator: BinOp, left: &Expr, right: &Expr) -> bool {
    use BinOp::{Add, BitAnd, BitOr, BitXor, Mul};
    matches!(operator, Add | Mul | BitAnd | BitOr | BitXor)
        && matches!(&left.kind, ExprKind::Load(place) if matches!(place.kind, LvalueKind::Object(_)))
        && matches!(right.kind, ExprKind::Call { .. })
}

fn changes_no_bits(old: Ty, new: Ty) -> bool {
    let scalars = Scalar::of(old).zip(Scalar::of(new));
    old == new || !new.is_bool() && scalars.is_some_and(|(old, new)| old.converts_freely(new))
}
