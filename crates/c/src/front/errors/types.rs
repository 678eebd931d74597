//! Values of the wrong type.

use gridstep_text::quote;

use super::meaning::MeaningError;
use crate::front::quote_code;
use crate::front::raw_diagnostic::{Edit, RawDiagnostic};
use crate::front::walk::Node;
use crate::parser::ast::{BinaryOp, ExprKind, UnaryOp};
use crate::parser::{SourceRange, ir};

impl MeaningError<'_> {
    pub fn of_types(&self) -> Option<RawDiagnostic> {
        let (text, first) = (quote_code(self.text()), quote(self.name(0)));
        let wrong = |message: String, help: &str| self.error("wrong-type", message, help);
        Some(if self.says("assigning to") {
            self.mismatch(self.name(1), self.name(0))
        } else if self.says("with an expression of type") {
            self.mismatch(self.name(2), self.name(1))
        } else if self.says("incompatible result type") {
            self.mismatch(self.name(0), self.name(1))
        } else if self.says("to parameter") {
            self.mismatch(self.name(0), self.names.last()?)
        } else if self.says("comparison between a pointer") {
            let fix = self.enclosing(|node| match node {
                Node::Expr(expr) => match &expr.kind {
                    ExprKind::Binary { lhs, rhs, .. } => {
                        self.requoted(rhs.range).or(self.requoted(lhs.range))
                    }
                    _ => None,
                },
                _ => None,
            });
            let help = "one character goes in single quotes, and an array needs its index";
            self.error(
                "pointer-mix-up",
                "this compares a pointer or string with a number or character",
                help,
            )
            .with_fix(fix)
        } else if self.says("comparison of distinct") {
            let message = format!("this compares {first} with {}", quote(self.name(1)));
            self.error("pointer-mix-up", message, "compare pointers of one type")
        } else if self.says("array type") && self.says("not assignable") {
            wrong(
                format!("{text} is a whole array, and cannot be assigned to"),
                "set one element at a time, or use `strcpy` for a string",
            )
        } else if self.says("not assignable") {
            let fix = self.enclosing(|node| match node {
                Node::Expr(expr) => match &expr.kind {
                    ExprKind::Assign { op: None, lhs, rhs } if matches!(lhs.kind, ExprKind::Binary { op, .. } if op != BinaryOp::Add) => {
                        Some((self.parsed.operator(lhs.range, rhs.range, "=")?, "==".into()))
                    }
                    _ => None,
                },
                _ => None,
            });
            wrong(
                format!("{text} is not a variable, and cannot be changed"),
                "write `==` to compare, or put the variable on the left of `=`",
            )
            .with_fix(fix)
        } else if self.says("const-qualified data member") {
            wrong(
                format!("{text} has a `const` member, and cannot be assigned to"),
                "remove the `const`, or set the other members one at a time",
            )
        } else if self.says("const-qualified") {
            wrong(
                format!("{text} is `const`, and cannot be changed"),
                "remove the `const`, or change a copy",
            )
        } else if self.says("subscripted value") {
            wrong(
                format!("this indexes {first}, which is not an array"),
                "check the name, and how many `[ ]` it takes",
            )
        } else if self.says("subscript is not an integer")
            || self.says("size of array has non-integer")
        {
            wrong(
                format!("{text} is {first}, but `[ ]` needs a whole number"),
                "use an `int` here",
            )
        } else if self.says("indirection requires") {
            wrong(
                format!("`*` needs a pointer, but is given {first}"),
                "remove the `*`, or declare the variable as a pointer",
            )
        } else if self.says("member reference") {
            self.wrong_member()
        } else if self.says("requires integer operands") {
            wrong(
                format!("{first} works only on whole numbers"),
                "use `int` values, or `fmod` for a remainder and `pow` for a power",
            )
        } else if self.says("invalid operand") || self.says("not contextually convertible") {
            let is_void = self.names.contains(&"void");
            let help = if is_void {
                "a `void` function gives no value to use"
            } else if self
                .names
                .iter()
                .filter(|it| it.ends_with("char *"))
                .count()
                == 2
            {
                "join strings with `strcat`"
            } else {
                "use an element of an array or a field of a struct, not the whole"
            };
            wrong(
                format!("{text} has a type that cannot be used like this"),
                help,
            )
        } else if self.says("cannot take the address") {
            wrong(
                format!("{text} has no address to take"),
                "put `&` only before a variable, an element or a field",
            )
        } else {
            return None;
        })
    }

    /// `"a"` as `'a'`, or the other way round.
    fn requoted(&self, range: SourceRange) -> Option<Edit> {
        let text = self.parsed.files.text(range);
        let inside = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
        let is_one = |inside: &&str| {
            inside.len() == 1 + usize::from(inside.starts_with('\\')) && *inside != "'"
        };
        let single = inside('"')
            .filter(is_one)
            .map(|inside| format!("'{inside}'"));
        let double = inside('\'')
            .filter(|inside| !inside.contains('"'))
            .map(|inside| format!("\"{inside}\""));
        Some((
            range,
            single.or(double.filter(|_| !self.says("comparison")))?,
        ))
    }

    fn mismatch(&self, given: &str, wanted: &str) -> RawDiagnostic {
        let text = self.text();
        let message = format!(
            "{} is {}, but {} is needed here",
            quote_code(text),
            quote(given),
            quote(wanted)
        );
        if given == "void" {
            return self.error(
                "wrong-type",
                format!("{} gives no value", quote_code(text)),
                "give the function a result type, and return a value from it",
            );
        }
        let stars = |ty: &str| ty.matches(['*', '[']).count();
        if stars(given) + stars(wanted) == 0 {
            return self.error(
                "wrong-type",
                message,
                "give a value of the type that is needed",
            );
        }
        let plain = |ty: &str| ty.replace("const ", "").replace(' ', "");
        let kind = self.enclosing(|node| match node {
            Node::Expr(expr) if expr.range == self.range => Some(&expr.kind),
            _ => None,
        });
        let is_variable = matches!(
            kind,
            Some(ExprKind::Ident(_) | ExprKind::Index { .. } | ExprKind::Member { .. })
        );
        let is_address = matches!(
            kind,
            Some(ExprKind::Unary {
                op: UnaryOp::AddrOf,
                ..
            })
        );
        let (help, fix) = if let Some(fix) = self.requoted(self.range) {
            (
                "single quotes make a character, and double quotes a string",
                Some(fix.1),
            )
        } else if is_address && stars(given) > stars(wanted) {
            ("remove the `&`", text.strip_prefix('&').map(String::from))
        } else if (given, wanted) == ("char", "const char *") {
            (
                "give a whole string, such as an array's name with no index, and not one character",
                None,
            )
        } else if matches!(kind, Some(ExprKind::Index { .. }))
            && plain(wanted) == plain(given) + "*"
        {
            (
                "give the array's name alone for the whole array, or put `&` before it for this element",
                None,
            )
        } else if is_variable && plain(wanted) == plain(given) + "*" {
            (
                "put `&` before it to give its address",
                Some(format!("&{text}")),
            )
        } else if is_variable && plain(given) == plain(wanted) + "*" {
            (
                "put `*` before it to give what it points to",
                Some(format!("*{text}")),
            )
        } else if given.contains("(*)[") && plain(wanted).ends_with("**") {
            (
                "an array of rows holds no pointers, so declare it like `int board[][8]` here too",
                None,
            )
        } else if given.strip_prefix("struct ") == Some(wanted)
            || wanted.strip_prefix("struct ") == Some(given)
        {
            (
                "the struct needs a tag to point to itself, as in `typedef struct node { … } node;`",
                None,
            )
        } else if text == "NULL" {
            (
                "`NULL` is a pointer, and the number is `0`",
                Some("0".into()),
            )
        } else {
            ("check the declarations, and any `&`, `*` or `[ ]`", None)
        };
        let fix = fix.filter(|_| text == "NULL" || !self.parsed.text.is_in_macro(self.range));
        self.error("pointer-mix-up", message, help)
            .with_fix(fix.map(|new| (self.range, new)))
    }

    fn wrong_member(&self) -> RawDiagnostic {
        let (written, meant) = if self.says("did you mean") {
            ("->", ".")
        } else {
            (".", "->")
        };
        let types = &self.program.types;
        let base = self.name(0).trim_start_matches("const ");
        let base = match written {
            "->" => Some(base),
            _ => base.strip_suffix(" *"),
        };
        let is_struct = (0..types.records().len() as u32)
            .any(|index| base == Some(&types.name(ir::Ty::Record(ir::RecordId(index)))));
        if !is_struct {
            let message = format!("{} is not a struct, and has no fields", quote(self.name(0)));
            return self.error(
                "wrong-type",
                message,
                "check the name, and any `[ ]` that it needs",
            );
        }
        let fix = self.enclosing(|node| match node {
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Member { base, field, .. } => {
                    self.parsed.operator(base.range, field.range, written)
                }
                _ => None,
            },
            _ => None,
        });
        let message = format!(
            "the fields of {} are reached with `{meant}`",
            quote(self.name(0))
        );
        self.error(
            "wrong-type",
            message,
            format!("write `{meant}` for `{written}`"),
        )
        .with_fix(fix.map(|range| (range, meant.into())))
    }
}
