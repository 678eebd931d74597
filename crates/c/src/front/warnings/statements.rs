//! Statements and conditions that are legal, but do not do what they seem to.

use super::flow::can_leave;
use crate::front::raw_diagnostic::{Edit, RawDiagnostic, after};
use crate::front::walk::{Node, call, has_effect};
use crate::front::{Parsed, quote_code};
use crate::parser::SourceRange;
use crate::parser::ast::{
    BinaryOp, Block, BlockItem, Expr, ExprKind, ForInit, Stmt, StmtKind, UnaryOp,
};

pub fn check(node: Node, parsed: &Parsed, warnings: &mut Vec<RawDiagnostic>) {
    // What a macro holds was written for all its uses, and this one cannot be edited.
    if parsed.text.is_in_macro(node.range()) {
        return;
    }
    let lint = Lint { parsed };
    match node {
        Node::Block(block) => warnings.extend(lint.empty_loops(block)),
        Node::Expr(expr) => warnings.extend(
            lint.chained_comparison(expr)
                .or_else(|| lint.compared_string(expr)),
        ),
        Node::Stmt(statement) => warnings.extend(lint.statement(statement).into_iter().flatten()),
        _ => {}
    }
}

struct Lint<'a> {
    parsed: &'a Parsed<'a>,
}

fn is_comparison(op: BinaryOp) -> bool {
    is_order(op) || matches!(op, BinaryOp::Eq | BinaryOp::Ne)
}

fn is_order(op: BinaryOp) -> bool {
    matches!(
        op,
        BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge
    )
}

impl Lint<'_> {
    fn text(&self, range: SourceRange) -> &str {
        self.parsed.files.text(range)
    }

    fn statement(&self, statement: &Stmt) -> [Option<RawDiagnostic>; 3] {
        match &statement.kind {
            StmtKind::Expr(Some(expr)) => [self.no_effect(expr, Some(statement)), None, None],
            StmtKind::If {
                cond,
                then_branch,
                else_branch,
            } => {
                let empty = self
                    .empty_body(then_branch, "if")
                    .filter(|_| else_branch.is_none());
                [self.assignment(cond), empty, None]
            }
            StmtKind::While { cond, body } => {
                [self.assignment(cond), self.feof_loop(cond, body), None]
            }
            StmtKind::DoWhile { cond, .. } => [self.assignment(cond), None, None],
            StmtKind::For {
                init,
                cond,
                step,
                body,
            } => {
                let first = match init {
                    ForInit::Expr(first) => self.no_effect(first, None),
                    _ => None,
                };
                let test = cond
                    .as_ref()
                    .and_then(|cond| self.assignment(cond).or_else(|| self.feof_loop(cond, body)));
                [
                    first,
                    test,
                    step.as_ref().and_then(|step| self.no_effect(step, None)),
                ]
            }
            _ => [None, None, None],
        }
    }

    /// A second pair of brackets is how C says that the assignment is meant.
    fn assignment(&self, condition: &Expr) -> Option<RawDiagnostic> {
        let ExprKind::Assign { op: None, lhs, rhs } = &condition.kind else {
            return None;
        };
        let equals = self
            .parsed
            .operator(lhs.range, rhs.range, "=")
            .filter(|_| condition.range.start == lhs.range.start)?;
        let message = format!(
            "this `=` sets {}, and does not compare it",
            quote_code(self.text(lhs.range))
        );
        let help =
            "write `==` to compare, or put the assignment in brackets of its own if you mean it";
        let problem = RawDiagnostic::warning("assignment-as-condition", equals, message, help);
        Some(match &rhs.kind {
            ExprKind::Binary { op, lhs: value, .. }
                if is_comparison(*op)
                    && has_effect(Node::Expr(value))
                    && rhs.range.start == value.range.start =>
            {
                let assignment = lhs.range.join(value.range);
                let message = format!(
                    "this sets {} to the result of the comparison",
                    quote_code(self.text(lhs.range))
                );
                RawDiagnostic::warning(
                    problem.code,
                    equals,
                    message,
                    "put the assignment in brackets of its own",
                )
                .edit(assignment, format!("({})", self.text(assignment)))
            }
            _ if has_effect(Node::Expr(rhs)) => {
                problem.edit(condition.range, format!("({})", self.text(condition.range)))
            }
            _ => problem.replace("=="),
        })
    }

    fn empty_body(&self, body: &Stmt, keyword: &str) -> Option<RawDiagnostic> {
        let is_empty = matches!(body.kind, StmtKind::Expr(None)) && self.text(body.range) == ";";
        // A macro that expands to nothing leaves its `;` behind.
        let before = self.parsed.files.around(body.range).0.trim_end();
        let is_after_macro = || {
            self.parsed
                .text
                .is_in_macro(SourceRange::at(body.range.start.saturating_sub(1)))
        };
        (is_empty && before.ends_with(')') && !is_after_macro()).then(|| {
            let message = format!("this `;` is the whole body of the `{keyword}`");
            RawDiagnostic::warning(
                "empty-body",
                body.range,
                message,
                "remove it, so that the lines after it belong there",
            )
            .replace("")
        })
    }

    /// A loop may well have no body, so it is only doubted where a block follows it.
    fn empty_loops(&self, block: &Block) -> Vec<RawDiagnostic> {
        let doubted = block.items.windows(2).filter_map(|pair| match pair {
            [
                BlockItem::Stmt(first),
                BlockItem::Stmt(Stmt {
                    kind: StmtKind::Compound(_),
                    ..
                }),
            ] => match &first.kind {
                StmtKind::While { body, .. } => self.empty_body(body, "while"),
                StmtKind::For { body, .. } => self.empty_body(body, "for"),
                _ => None,
            },
            _ => None,
        });
        doubted.collect()
    }

    fn no_effect(&self, expr: &Expr, statement: Option<&Stmt>) -> Option<RawDiagnostic> {
        let text = self.text(expr.range);
        let operator = |lhs: &Expr, rhs: &Expr, op: BinaryOp, new: String| {
            let is_variable = matches!(
                lhs.kind,
                ExprKind::Ident(_)
                    | ExprKind::Index { .. }
                    | ExprKind::Member { .. }
                    | ExprKind::Unary {
                        op: UnaryOp::Deref,
                        ..
                    }
            );
            Some((
                self.parsed
                    .operator(lhs.range, rhs.range, op.as_str())
                    .filter(|_| is_variable)?,
                new,
            ))
        };
        let (help, fix): (String, Option<Edit>) = match &expr.kind {
            ExprKind::Binary {
                op: BinaryOp::LogAnd | BinaryOp::LogOr,
                rhs,
                ..
            } if has_effect(Node::Expr(rhs)) => return None,
            ExprKind::Binary {
                op: op @ BinaryOp::Eq,
                lhs,
                rhs,
            } => (
                "write `=` to assign".into(),
                operator(lhs, rhs, *op, "=".into()),
            ),
            ExprKind::Binary { op, lhs, rhs }
                if !is_comparison(*op) && !matches!(op, BinaryOp::LogAnd | BinaryOp::LogOr) =>
            {
                let assigning = format!("{}=", op.as_str());
                (
                    format!("write `{assigning}` to keep the result"),
                    operator(lhs, rhs, *op, assigning),
                )
            }
            ExprKind::Unary {
                op: UnaryOp::Deref,
                operand,
            } if matches!(operand.kind, ExprKind::PostIncDec { .. })
                && operand.range.end == expr.range.end =>
            {
                let (pointer, step) = text.split_at_checked(text.len().checked_sub(2)?)?;
                let message = format!(
                    "{} moves the pointer, and leaves what it points to as it is",
                    quote_code(text)
                );
                let meant = format!("({pointer}){step}");
                return Some(
                    RawDiagnostic::warning("no-effect", expr.range, message, "")
                        .suggest(Some(&meant)),
                );
            }
            ExprKind::Ident(name) if self.parsed.functions.contains_key(&*name.name) => (
                "add `()`, with any arguments, to call it".into(),
                Some((after(expr.range), "()".into())),
            ),
            ExprKind::Ident(_)
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Char(_)
            | ExprKind::Str(_)
            | ExprKind::Binary { .. }
            | ExprKind::Unary { .. }
            | ExprKind::Index { .. }
            | ExprKind::Member { .. } => {
                let stands_alone =
                    statement.is_some_and(|whole| self.parsed.files.starts_line(whole.range));
                let removal = (!has_effect(Node::Expr(expr))
                    && (statement.is_none() || stands_alone))
                    .then(|| (expr.range, String::new()));
                ("assign it to something, or remove it".into(), removal)
            }
            _ => return None,
        };
        let message = format!("{} is worked out and then thrown away", quote_code(text));
        Some(RawDiagnostic::warning("no-effect", expr.range, message, help).with_fix(fix))
    }

    fn chained_comparison(&self, expr: &Expr) -> Option<RawDiagnostic> {
        let ExprKind::Binary {
            op: second,
            lhs: left,
            ..
        } = &expr.kind
        else {
            return None;
        };
        let ExprKind::Binary {
            op: first,
            lhs: start,
            rhs: middle,
        } = &left.kind
        else {
            return None;
        };
        let is_chain = is_comparison(*first)
            && is_comparison(*second)
            && is_order(*first) == is_order(*second);
        (is_chain && left.range.start == start.range.start).then(|| {
            let message = format!(
                "this compares the 0 or 1 from {} with what follows",
                quote_code(self.text(left.range))
            );
            let fix = (!has_effect(Node::Expr(middle))).then(|| {
                (
                    after(left.range),
                    format!(" && {}", self.text(middle.range)),
                )
            });
            RawDiagnostic::warning(
                "chained-comparison",
                expr.range,
                message,
                "write two comparisons, joined by `&&`",
            )
            .with_fix(fix)
        })
    }

    fn compared_string(&self, expr: &Expr) -> Option<RawDiagnostic> {
        let ExprKind::Binary {
            op: op @ (BinaryOp::Eq | BinaryOp::Ne),
            lhs,
            rhs,
        } = &expr.kind
        else {
            return None;
        };
        [lhs, rhs]
            .iter()
            .any(|side| matches!(side.kind, ExprKind::Str(_)))
            .then(|| {
                let (op, left, right) = (op.as_str(), self.text(lhs.range), self.text(rhs.range));
                let message = format!("`{op}` compares where two strings are, not their text");
                RawDiagnostic::warning(
                    "compared-string",
                    expr.range,
                    message,
                    "use `strcmp`, from `<string.h>`",
                )
                .edit(
                    lhs.range.join(rhs.range),
                    format!("strcmp({left}, {right}) {op} 0"),
                )
            })
    }

    /// A loop that reads first and asks afterwards goes round once more with the old value.
    fn feof_loop(&self, condition: &Expr, body: &Stmt) -> Option<RawDiagnostic> {
        let is_feof = |expr: &Expr| call(expr).is_some_and(|(name, _)| name.name == "feof");
        let test = match &condition.kind {
            ExprKind::Unary {
                op: UnaryOp::LogNot,
                operand: test,
            } => test,
            ExprKind::Binary {
                op: BinaryOp::Eq | BinaryOp::Ne,
                lhs: test,
                ..
            } => test,
            _ => return None,
        };
        let first = match &body.kind {
            StmtKind::Compound(block) => block.items.iter().find_map(|item| match item {
                BlockItem::Stmt(statement) => Some(statement),
                _ => None,
            })?,
            _ => body,
        };
        let StmtKind::Expr(Some(read)) = &first.kind else {
            return None;
        };
        let (name, arguments) = call(read).filter(|_| is_feof(test))?;
        let failed = match &*name.name {
            "fscanf" => format!("!= {}", arguments.len().checked_sub(2)?),
            "scanf" => format!("!= {}", arguments.len().checked_sub(1)?),
            "fgets" => "== NULL".into(),
            "fread" => "== 0".into(),
            _ => return None,
        };
        if can_leave(body)
            || Node::Stmt(body).any(|node| matches!(node, Node::Expr(expr) if is_feof(expr)))
        {
            return None;
        }
        let message =
            "`feof` is true only after a read has failed, so this loop can go round once too often";
        let help = format!("test what `{}` gives, and stop when it fails", name.name);
        let is_simple = !arguments
            .iter()
            .any(|argument| has_effect(Node::Expr(argument)));
        let fix = is_simple.then(|| {
            (
                read.range,
                format!("if ({} {failed}) break", self.text(read.range)),
            )
        });
        Some(RawDiagnostic::warning("feof-loop", condition.range, message, help).with_fix(fix))
    }
}
