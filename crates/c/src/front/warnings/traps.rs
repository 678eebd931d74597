//! Names and calls that do not mean what a beginner takes them to.

use std::collections::HashSet;

use gridstep_text::quote;

use crate::front::Parsed;
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::front::walk::{Node, call};
use crate::parser::ast::{Decl, Expr, ExprKind, FunctionDef, InitializerKind, TypeKind, UnaryOp};
use crate::parser::ir::{Function, Ty, TypedFile};

pub fn check(node: Node, parsed: &Parsed, warnings: &mut Vec<RawDiagnostic>) {
    match node {
        Node::Function(function) => sizes_of_parameters(function, warnings),
        Node::Decl(declaration) => warnings.extend(own_initialiser(declaration)),
        Node::Expr(expr) => warnings.extend(unsafe_input(expr, parsed)),
        _ => {}
    }
}

/// gcc tests for a digit itself, even where the program defines a function of that name and type.
pub fn is_replaced_by_gcc(function: &Function) -> bool {
    function.name == "isdigit"
        && function.body.is_some()
        && !function.is_static
        && (function.sig.ret, &function.sig.params[..]) == (Ty::Int, &[Ty::Int])
}

pub fn unused_definition(program: &TypedFile) -> Option<RawDiagnostic> {
    let function = program.functions.iter().find(|it| is_replaced_by_gcc(it))?;
    let message = "gcc has its own `isdigit`, and never calls this one";
    let help = "choose another name, such as `is_digit`";
    Some(RawDiagnostic::warning(
        "library-name",
        function.range,
        message,
        help,
    ))
}

fn name_of(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Ident(name) => Some(&name.name),
        _ => None,
    }
}

fn sizes_of_parameters(function: &FunctionDef, warnings: &mut Vec<RawDiagnostic>) {
    let TypeKind::Function(signature) = &function.ty.kind else {
        return;
    };
    let arrays = signature
        .params
        .iter()
        .filter(|it| matches!(it.ty.kind, TypeKind::Array { .. }));
    let mut arrays: HashSet<&str> = arrays
        .filter_map(|it| Some(&*it.name.as_ref()?.name))
        .collect();
    let (mut pending, mut sizes) = (vec![Node::Block(&function.body)], Vec::new());
    while let Some(node) = pending.pop().filter(|_| !arrays.is_empty()) {
        match node {
            // A name that is declared again may no longer be the parameter.
            Node::Decl(declaration) => {
                for name in declaration
                    .declarators
                    .iter()
                    .filter_map(|it| it.name.as_ref())
                {
                    arrays.remove(&*name.name);
                }
            }
            Node::Expr(Expr {
                kind: ExprKind::SizeofExpr(operand),
                range,
            }) => {
                sizes.extend(name_of(operand).map(|name| (name, *range)));
            }
            _ => {}
        }
        node.children(&mut pending);
    }
    sizes.retain(|(name, _)| arrays.contains(name));
    warnings.extend(sizes.into_iter().map(|(name, range)| {
        let message = format!("{} is a parameter, so `sizeof` gives the 8 bytes of a pointer, and not the array's size", quote(name));
        let help = "pass the array's length as another parameter";
        RawDiagnostic::warning("sizeof-parameter", range, message, help)
    }));
}

fn own_initialiser(declaration: &Decl) -> impl Iterator<Item = RawDiagnostic> {
    declaration.declarators.iter().filter_map(|declarator| {
        let name = &*declarator.name.as_ref()?.name;
        let InitializerKind::Expr(value) = &declarator.init.as_ref()?.kind else {
            return None;
        };
        let (mut pending, mut read) = (vec![Node::Expr(value)], None);
        while let Some(node) = pending.pop() {
            let Node::Expr(expr) = node else { continue };
            match &expr.kind {
                ExprKind::SizeofExpr(_) | ExprKind::AlignofExpr(_) | ExprKind::Generic { .. } => {}
                // After these the variable may have a value.
                ExprKind::Unary {
                    op: UnaryOp::AddrOf,
                    operand: target,
                }
                | ExprKind::Assign {
                    op: None,
                    lhs: target,
                    ..
                } if name_of(target) == Some(name) => return None,
                // A member may be an array, whose address is all that is used.
                ExprKind::Member { base, .. }
                    if name_of(base) == Some(name)
                        && !matches!(declarator.ty.kind, TypeKind::Pointer(_)) => {}
                _ if name_of(expr) == Some(name) => read = Some(expr.range),
                _ => node.children(&mut pending),
            }
        }
        let name = quote(name);
        let message = format!("{name} is read in its own declaration, before it has a value");
        let help =
            format!("start from a value, or leave out the type if you mean an earlier {name}");
        Some(RawDiagnostic::warning(
            "own-initialiser",
            read?,
            message,
            help,
        ))
    })
}

fn unsafe_input(expr: &Expr, parsed: &Parsed) -> Option<RawDiagnostic> {
    let (name, arguments) =
        call(expr).filter(|(name, _)| !parsed.functions.contains_key(&*name.name))?;
    let (code, message, help) = match (&*name.name, arguments) {
        ("gets", [_]) => (
            "gets",
            "`gets` cannot know the array's size, so a long line overruns it",
            "use `fgets(line, sizeof line, stdin)`, which also keeps the newline (gcc from 14 refuses `gets`)",
        ),
        ("fflush", [stream]) if name_of(stream) == Some("stdin") => (
            "flush-input",
            "`fflush(stdin)` does not throw away typed input on Linux",
            "read the rest of the line instead, as with `scanf(\"%*[^\\n]\"); getchar();`",
        ),
        _ => return None,
    };
    Some(RawDiagnostic::warning(code, expr.range, message, help))
}
