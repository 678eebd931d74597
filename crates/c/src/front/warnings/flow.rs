//! Whether control can reach the end of a statement.

use std::collections::HashSet;

use crate::front::constant;
use crate::front::walk::{Node, call};
use crate::parser::ast::{Block, BlockItem, Expr, ExprKind, Stmt, StmtKind};

pub struct Flow<'a> {
    pub never_return: HashSet<&'a str>,
}

fn truth(condition: &Expr) -> Option<bool> {
    let word = |name: &str| name.parse::<bool>().ok().map(i64::from);
    constant::value(condition, &word).map(|value| value != 0)
}

/// Whether a statement inside `body` passes the test, leaving out those inside any that `hides`.
fn has(body: &Stmt, test: fn(&StmtKind) -> bool, hides: fn(&StmtKind) -> bool) -> bool {
    let mut pending = vec![Node::Stmt(body)];
    while let Some(node) = pending.pop() {
        match node {
            Node::Stmt(statement) if test(&statement.kind) => return true,
            Node::Stmt(statement) if !hides(&statement.kind) => node.children(&mut pending),
            Node::Block(_) => node.children(&mut pending),
            _ => {}
        }
    }
    false
}

fn is_loop(kind: &StmtKind) -> bool {
    matches!(
        kind,
        StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. }
    )
}

fn is_switch(kind: &StmtKind) -> bool {
    matches!(kind, StmtKind::Switch { .. })
}

impl Flow<'_> {
    pub fn can_finish(&self, block: &Block) -> bool {
        self.through_block(block, true, &mut Jumps::default())
    }

    fn through_block(&self, block: &Block, is_reached: bool, jumps: &mut Jumps) -> bool {
        block
            .items
            .iter()
            .fold(is_reached, |is_reached, item| match item {
                BlockItem::Stmt(statement) => self.through(statement, is_reached, jumps),
                _ => is_reached,
            })
    }

    /// Whether the end of a statement is reached, given whether its start is.
    fn through(&self, statement: &Stmt, is_reached: bool, jumps: &mut Jumps) -> bool {
        let mut inner = Jumps::default();
        match &statement.kind {
            StmtKind::Labeled { body, .. }
            | StmtKind::Case { body, .. }
            | StmtKind::Default { body } => self.through(body, true, jumps),
            StmtKind::Compound(block) => self.through_block(block, is_reached, jumps),
            StmtKind::Expr(expr) => {
                is_reached && !expr.as_ref().is_some_and(|expr| self.stops(expr))
            }
            StmtKind::If {
                cond,
                then_branch,
                else_branch,
            } => {
                let known = truth(cond);
                let through_then =
                    self.through(then_branch, is_reached && known != Some(false), jumps);
                let skips = is_reached && known != Some(true);
                through_then
                    | else_branch
                        .as_ref()
                        .map_or(skips, |other| self.through(other, skips, jumps))
            }
            StmtKind::Switch { body, .. } => {
                let finishes = self.through(body, false, &mut inner);
                jumps.continues |= inner.continues;
                let has_default = has(
                    body,
                    |kind| matches!(kind, StmtKind::Default { .. }),
                    is_switch,
                );
                is_reached && (finishes || inner.breaks || !has_default)
            }
            StmtKind::While { cond, body } => self.through_loop(Some(cond), body, is_reached),
            StmtKind::For { cond, body, .. } => self.through_loop(cond.as_ref(), body, is_reached),
            StmtKind::DoWhile { body, cond } => {
                let is_tested = self.through(body, is_reached, &mut inner) || inner.continues;
                inner.breaks || (is_tested && truth(cond) != Some(true))
            }
            StmtKind::Break => {
                jumps.breaks |= is_reached;
                false
            }
            StmtKind::Continue => {
                jumps.continues |= is_reached;
                false
            }
            StmtKind::Return(_) | StmtKind::Goto(_) | StmtKind::GotoPtr(_) | StmtKind::Error => {
                false
            }
        }
    }

    fn through_loop(&self, condition: Option<&Expr>, body: &Stmt, is_reached: bool) -> bool {
        let mut jumps = Jumps::default();
        self.through(body, is_reached, &mut jumps);
        jumps.breaks || (is_reached && condition.is_some_and(|test| truth(test) != Some(true)))
    }

    /// Whether an expression ends the program, as `exit(1)` and `assert(0)` do.
    fn stops(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Conditional {
                cond, else_expr, ..
            } => truth(cond) == Some(false) && self.stops(else_expr),
            ExprKind::Comma { lhs, rhs } => self.stops(lhs) || self.stops(rhs),
            _ => call(expr).is_some_and(|(name, _)| self.never_return.contains(&*name.name)),
        }
    }
}

/// The jumps that can happen in the body of one loop or `switch`.
#[derive(Default)]
struct Jumps {
    breaks: bool,
    continues: bool,
}

/// Whether something in a loop's body may leave the loop.
pub fn can_leave(body: &Stmt) -> bool {
    has(
        body,
        |kind| matches!(kind, StmtKind::Break),
        |kind| is_loop(kind) || is_switch(kind),
    )
}
