//! Declarations that leave out their types, which newer versions of gcc refuse.

use std::collections::HashMap;

use gridstep_text::quote;

use crate::front::Parsed;
use crate::front::files::is_system;
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::front::walk::{Node, call, walk};
use crate::parser::SourceRange;
use crate::parser::ast::{ExternalDecl, FunctionDef, Ident, Type, TypeKind};

pub fn missing_types<'a>(parsed: &'a Parsed) -> impl Iterator<Item = RawDiagnostic> + 'a {
    let mut words = Vec::new();
    if !parsed.tree.implicit_ints.is_empty() {
        let tokens = parsed.text.tokens.iter();
        words.extend(tokens.filter_map(|token| Some((token.ident()?, token.range))));
        words.sort_by_key(|(_, range)| range.start);
    }
    let declared = parsed.tree.implicit_ints.iter().filter_map(move |at| {
        let next = words.partition_point(|(_, range)| range.start < at.start);
        words.get(next).copied()
    });
    let parameters = parsed.tree.items.iter().flat_map(|item| match item {
        ExternalDecl::Function(function) => untyped_parameters(function),
        _ => &[],
    });
    declared
        .chain(parameters.map(|name| (&*name.name, name.range)))
        .filter(|(_, range)| !parsed.text.is_in_macro(*range))
        .map(|(name, range)| {
            let message = format!("{} has no type, so it is taken as `int`", quote(name));
            let help = "write its type before its name, or move a statement into a function (gcc from 14 refuses this)";
            let problem = RawDiagnostic::warning("missing-type", range, message, help);
            // An `int` before `count = 0;` or `size(row)` would not make them right.
            let is_defined = parsed.functions.get(name).map(|it| it.name.range) == Some(range);
            problem.with_fix(is_defined.then(|| (SourceRange::at(range.start), "int ".into())))
        })
}

fn untyped_parameters(function: &FunctionDef) -> &[Ident] {
    match &function.ty.kind {
        TypeKind::Function(signature) if function.kr_decls.is_empty() => &signature.kr_names,
        _ => &[],
    }
}

fn has_empty_brackets(ty: &Type) -> bool {
    match &ty.kind {
        TypeKind::Function(signature) => !signature.has_prototype && signature.kr_names.is_empty(),
        TypeKind::Pointer(target) => has_empty_brackets(target),
        _ => false,
    }
}

/// In C23 `()` means `(void)`, where it used to allow any arguments.
pub fn empty_brackets(parsed: &Parsed) -> Vec<RawDiagnostic> {
    let (mut open, mut given_values) = (HashMap::new(), Vec::new());
    walk(parsed.tree, &mut |node| {
        let mut declare = |name: &'_ Ident, ty| {
            if has_empty_brackets(ty) && !is_system(name.range) {
                open.insert(name.name.clone(), name.range);
                return;
            }
            let earlier = open.remove(&name.name);
            if matches!(&ty.kind, TypeKind::Function(it) if !it.params.is_empty()) {
                given_values.extend(earlier);
            }
        };
        match node {
            Node::Function(function) => {
                declare(&function.name, &function.ty);
                if let TypeKind::Function(signature) = &function.ty.kind {
                    for one in &signature.params {
                        one.name.iter().for_each(|name| declare(name, &one.ty));
                    }
                }
            }
            Node::Decl(declaration) => {
                for one in &declaration.declarators {
                    one.name.iter().for_each(|name| declare(name, &one.ty));
                }
            }
            Node::Expr(expr) => {
                if let Some((name, [_, ..])) = call(expr) {
                    given_values.extend(open.remove(&name.name));
                }
            }
            _ => {}
        }
    });
    let warning = |range| {
        let name = quote(parsed.files.text(range));
        let message = format!("{name} is given arguments, but this `()` names no parameters");
        let help = "list its parameters here (gcc from 15 refuses this)";
        RawDiagnostic::warning("gcc-version", range, message, help)
    };
    given_values.into_iter().map(warning).collect()
}
