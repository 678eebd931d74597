//! Expressions that decide where to go next.

use super::builder::{Builder, Label};
use super::expression::integer_constant;
use crate::parser::SourceRange;
use crate::parser::ir::{CmpOp, Expr, ExprKind, LogicalOp, Ty};
use crate::program::{Op, Reg, Scalar, Test};

impl Builder<'_, '_> {
    /// Jumps to `target` if the condition's truth is `outcome`.
    pub fn branch(&mut self, condition: &Expr, outcome: bool, target: Label) {
        self.nested(condition.range, |this| {
            this.lower_branch(condition, outcome, target)
        });
    }

    fn lower_branch(&mut self, condition: &Expr, outcome: bool, target: Label) {
        if let Some(value) = integer_constant(condition) {
            if (value != 0) == outcome {
                self.jump(target);
            }
            return;
        }
        match &condition.kind {
            ExprKind::Logical { op, lhs, rhs } => {
                let (deciding, end) = (*op == LogicalOp::Or, self.label());
                self.branch(
                    lhs,
                    deciding,
                    if deciding == outcome { target } else { end },
                );
                self.branch(rhs, outcome, target);
                self.bind(end);
            }
            // This is how `!` arrives.
            ExprKind::Compare {
                op: CmpOp::Eq,
                lhs,
                rhs,
            } if is_truth(lhs) && integer_constant(rhs) == Some(0) => {
                self.branch(lhs, !outcome, target);
            }
            ExprKind::Compare { op, lhs, rhs } if compares_as_long(lhs) => {
                let (test, left) = (Test::of(*op).being(outcome), self.value(lhs));
                let op = match integer_constant(rhs) {
                    Some(right) => Op::BranchConstant {
                        test,
                        left,
                        right,
                        target,
                    },
                    None => Op::Branch {
                        test,
                        left,
                        right: self.value(rhs),
                        target,
                    },
                };
                self.emit(op, condition.range);
            }
            _ => {
                let value = self.value(condition);
                self.branch_on(value, condition, outcome, target);
            }
        }
    }

    /// As [`Builder::branch`], for a condition whose value is already in a register.
    pub fn branch_on(&mut self, value: Reg, condition: &Expr, outcome: bool, target: Label) {
        let (mut left, range) = (value, condition.range);
        if condition.ty.is_floating() {
            left = self.register();
            self.convert(value, condition.ty, left, Ty::Bool, range);
        }
        let test = Test::NOT_EQUAL.being(outcome);
        self.emit(
            Op::BranchConstant {
                test,
                left,
                right: 0,
                target,
            },
            range,
        );
    }

    /// Gives 1 if a value is not zero, and otherwise 0.
    pub fn truth(&mut self, left: Reg, scalar: Scalar, to: Reg, range: SourceRange) {
        let zero = self.constant(0);
        self.compare(Test::NOT_EQUAL, scalar, to, [left, zero], range);
    }

    pub fn compare(
        &mut self,
        test: Test,
        scalar: Scalar,
        to: Reg,
        [left, right]: [Reg; 2],
        range: SourceRange,
    ) {
        self.emit(
            Op::Compare {
                test,
                scalar,
                to,
                left,
                right,
            },
            range,
        );
    }

    /// Runs one of two pieces of code, which are told apart by the condition's truth.
    pub fn choose(&mut self, condition: &Expr, mut arm: impl FnMut(&mut Self, bool)) {
        let (otherwise, end) = (self.label(), self.label());
        self.branch(condition, false, otherwise);
        arm(self, true);
        self.jump(end);
        self.bind(otherwise);
        arm(self, false);
        self.bind(end);
    }
}

fn is_truth(expression: &Expr) -> bool {
    matches!(
        expression.kind,
        ExprKind::Logical { .. } | ExprKind::Compare { .. }
    )
}

fn compares_as_long(operand: &Expr) -> bool {
    Scalar::of(operand.ty).is_some_and(|scalar| !scalar.is_float() && scalar != Scalar::U64)
}
