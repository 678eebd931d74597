//! Visits the expressions of the typed tree.

use crate::parser::cfg::Terminator;
use crate::parser::ir::{Body, Callee, Expr, ExprKind, Lvalue, LvalueKind, Stmt, TypedFile};

#[derive(Default)]
struct Pending<'a> {
    statements: Vec<&'a Stmt>,
    expressions: Vec<&'a Expr>,
}

/// The expressions directly inside one, apart from those in statements.
pub fn operands(expr: &Expr) -> Vec<&Expr> {
    let mut pending = Pending::default();
    pending.open_expression(expr);
    pending.expressions
}

/// Gives `visit` the expressions of every function, in no particular order, each with the one
/// that it is an operand of.
pub fn each_expression<'a>(
    program: &'a TypedFile,
    visit: &mut dyn FnMut(&'a Expr, Option<&'a Expr>),
) {
    let mut pending = Pending::default();
    for body in program
        .functions
        .iter()
        .filter_map(|function| function.body.as_ref())
    {
        match body {
            Body::Structured(statements) => pending.statements.extend(statements),
            Body::Cfg(graph) => {
                for block in &graph.blocks {
                    pending.statements.extend(&block.stmts);
                    match &block.term {
                        Terminator::Branch { cond: value, .. }
                        | Terminator::Switch { value, .. } => pending.expressions.push(value),
                        Terminator::Return { value, .. } => pending.expressions.extend(value),
                        _ => {}
                    }
                }
            }
        }
    }
    let mut parents = Vec::new();
    loop {
        parents.resize(pending.expressions.len(), None);
        if let Some(expr) = pending.expressions.pop() {
            visit(expr, parents.pop().flatten());
            pending.open_expression(expr);
            parents.resize(pending.expressions.len(), Some(expr));
        } else if let Some(statement) = pending.statements.pop() {
            pending.open_statement(statement);
        } else {
            return;
        }
    }
}

impl<'a> Pending<'a> {
    fn open_statement(&mut self, statement: &'a Stmt) {
        let Pending {
            statements,
            expressions,
        } = self;
        match statement {
            Stmt::Expr(expr) | Stmt::Let { init: expr, .. } => expressions.push(expr),
            Stmt::Return { value, .. } => expressions.extend(value),
            Stmt::Block(inner) => statements.extend(inner),
            Stmt::Region(region) => statements.extend(&region.body),
            Stmt::Case { body, .. } | Stmt::Label { body, .. } => statements.push(body),
            Stmt::If {
                cond,
                then_branch,
                else_branch,
            } => {
                expressions.push(cond);
                statements.extend([&**then_branch].into_iter().chain(else_branch.as_deref()));
            }
            Stmt::While { cond, body, .. } | Stmt::DoWhile { cond, body, .. } => {
                expressions.push(cond);
                statements.push(body);
            }
            Stmt::For {
                init,
                cond,
                step,
                body,
                ..
            } => {
                expressions.extend(cond.iter().chain(step));
                statements.extend(init.iter().chain([&**body]));
            }
            Stmt::Switch(switch) => {
                expressions.push(&switch.scrutinee);
                statements.extend(switch.groups.iter().flat_map(|group| &group.body));
            }
            _ => {}
        }
    }

    fn open_expression(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Load(place) | ExprKind::AddrOf(place) | ExprKind::IncDec { place, .. } => {
                self.open_place(place)
            }
            ExprKind::Assign { place, value } | ExprKind::CompoundAssign { place, value, .. } => {
                self.open_place(place);
                self.expressions.push(value);
            }
            ExprKind::Neg(inner) | ExprKind::BitNot(inner) | ExprKind::Cast(inner) => {
                self.expressions.push(inner)
            }
            ExprKind::Binary { lhs, rhs, .. }
            | ExprKind::Compare { lhs, rhs, .. }
            | ExprKind::Logical { lhs, rhs, .. }
            | ExprKind::Comma { lhs, rhs }
            | ExprKind::PtrDiff { lhs, rhs }
            | ExprKind::PtrOffset {
                ptr: lhs,
                index: rhs,
                ..
            } => self.expressions.extend([&**lhs, rhs]),
            ExprKind::Cond {
                cond,
                then_expr,
                else_expr,
            } => self.expressions.extend([&**cond, then_expr, else_expr]),
            ExprKind::Call { callee, args } => {
                self.expressions.extend(args);
                if let Callee::Indirect(pointer) = callee {
                    self.expressions.push(pointer);
                }
            }
            ExprKind::ArrayLit(items) | ExprKind::RecordLit { fields: items, .. } => {
                self.expressions.extend(items)
            }
            ExprKind::StmtExpr { stmts, value } => {
                self.statements.extend(stmts);
                self.expressions.extend(value.as_deref());
            }
            _ => {}
        }
    }

    fn open_place(&mut self, place: &'a Lvalue) {
        match &place.kind {
            LvalueKind::Deref(pointer) => self.expressions.push(pointer),
            LvalueKind::Index { base, index } => self.expressions.extend([&**base, index]),
            LvalueKind::Field { base, .. } => self.open_place(base),
            _ => {}
        }
    }
}
