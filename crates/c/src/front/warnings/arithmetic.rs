//! Fractions that are lost where the program means to keep them.

use std::collections::HashSet;

use super::typed::each_expression;
use crate::front::limits::DIAGNOSTICS;
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::front::{Parsed, quote_code};
use crate::parser::SourceRange;
use crate::parser::ir::{BinOp, Callee, Expr, ExprKind, TypedFile};

pub struct Arithmetic<'a> {
    parsed: &'a Parsed<'a>,
    program: &'a TypedFile,
    /// What follows each `%`. A program that takes a remainder knows that its division drops one.
    moduli: HashSet<&'a str>,
}

fn constant(expr: &Expr) -> Option<i128> {
    match &super::uncast(expr).kind {
        ExprKind::Int(value) => Some(*value),
        ExprKind::Neg(inner) => constant(inner)?.checked_neg(),
        _ => None,
    }
}

impl<'a> Arithmetic<'a> {
    pub fn new(parsed: &'a Parsed<'a>, program: &'a TypedFile) -> Self {
        let mut moduli = HashSet::new();
        each_expression(program, &mut |expr, _| {
            if let ExprKind::Binary {
                op: BinOp::Rem,
                rhs: by,
                ..
            }
            | ExprKind::CompoundAssign {
                op: BinOp::Rem,
                value: by,
                ..
            } = &expr.kind
            {
                moduli.insert(parsed.files.text(by.range));
            }
        });
        Arithmetic {
            parsed,
            program,
            moduli,
        }
    }

    pub fn check(&self, expr: &Expr, parent: Option<&Expr>) -> Option<RawDiagnostic> {
        let ExprKind::Cast(inner) = &expr.kind else {
            return None;
        };
        match (inner.ty.is_floating(), expr.ty.is_floating()) {
            (false, true) => self.division(inner, expr, parent),
            (true, false) if inner.range == expr.range => self.absolute(inner, parent?),
            _ => None,
        }
    }

    fn text(&self, range: SourceRange) -> &str {
        self.parsed.files.text(range)
    }

    fn library_function(&self, call: &Expr) -> Option<&str> {
        let ExprKind::Call {
            callee: Callee::Direct(id),
            ..
        } = call.kind
        else {
            return None;
        };
        let function = self.program.function(id);
        function.body.is_none().then_some(&*function.name)
    }

    /// `price * (eggs / 12)` may well be meant, so inside a formula only `1 / n` and `4 / 3` count.
    fn division(
        &self,
        quotient: &Expr,
        cast: &Expr,
        parent: Option<&Expr>,
    ) -> Option<RawDiagnostic> {
        let ExprKind::Binary {
            op: BinOp::Div,
            lhs,
            rhs,
        } = &quotient.kind
        else {
            return None;
        };
        let is_kept = parent.is_none_or(|parent| {
            parent.ty.is_floating()
                && matches!(parent.kind, ExprKind::Assign { .. } | ExprKind::Cast(_))
                || matches!(self.library_function(parent), Some("ceil" | "round"))
        });
        let is_mistake = match (constant(lhs), constant(rhs)) {
            (Some(left), Some(right)) => left.checked_rem(right)? != 0,
            (Some(1), None) => true,
            (_, Some(1)) => false,
            (_, Some(2)) if self.is_even(lhs) => false,
            _ => is_kept && !self.moduli.contains(self.text(rhs.range)),
        };
        // A cast that changes nothing, as in `(int)(a / b)`, is left only in the text.
        let before = self.text(SourceRange::new(quotient.range.start, lhs.range.start));
        let is_meant = before.contains(')');
        // A function that nothing declares only seems to give an `int`.
        let is_guess = || {
            let mut calls = self.parsed.undeclared_calls.iter().take(DIAGNOSTICS);
            calls.any(|call| self.text(quotient.range).contains(&*call.name.name))
        };
        (is_mistake && !is_meant && !is_guess()).then(|| {
            let message = format!(
                "{} divides whole numbers, so its fraction is lost before it becomes a `{}`",
                quote_code(self.text(quotient.range)),
                self.program.types.name(cast.ty)
            );
            let help = "make one side a `double` first, as in `(double)sum / count` or `1.0 / 2`";
            let slash = self.parsed.operator(lhs.range, rhs.range, "/");
            let fix = slash.map(|_| (SourceRange::at(rhs.range.start), "(double)".to_owned()));
            RawDiagnostic::warning("integer-division", quotient.range, message, help).with_fix(fix)
        })
    }

    /// Whether this is `n * (n + 1)` or the like.
    fn is_even(&self, product: &Expr) -> bool {
        let ExprKind::Binary {
            op: BinOp::Mul,
            lhs,
            rhs,
        } = &product.kind
        else {
            return false;
        };
        let is_next_to = |next: &Expr, number: &Expr| {
            matches!(&next.kind, ExprKind::Binary { op: BinOp::Add | BinOp::Sub, lhs, rhs }
                if constant(rhs) == Some(1) && self.text(lhs.range) == self.text(number.range))
        };
        is_next_to(lhs, rhs) || is_next_to(rhs, lhs)
    }

    fn absolute(&self, argument: &Expr, call: &Expr) -> Option<RawDiagnostic> {
        let name = self
            .library_function(call)
            .filter(|name| matches!(*name, "abs" | "labs" | "llabs"))?;
        let message = format!(
            "`{name}` takes a whole number, so the fraction of {} is lost",
            quote_code(self.text(argument.range))
        );
        let written = SourceRange::new(call.range.start, call.range.start + name.len() as u32);
        let has_fabs = self
            .program
            .functions
            .iter()
            .any(|function| function.name == "fabs");
        let fix = (has_fabs && self.text(written) == name).then(|| (written, "fabs".to_owned()));
        Some(
            RawDiagnostic::warning(
                "integer-abs",
                call.range,
                message,
                "use `fabs`, from `<math.h>`",
            )
            .with_fix(fix),
        )
    }
}
