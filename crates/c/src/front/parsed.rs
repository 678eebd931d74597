//! One parsed file, and what its errors and warnings all need to ask of it.

use std::collections::{HashMap, HashSet};

use gridstep_text::quote;

use super::Name;
use super::files::Files;
use super::preprocess::Preprocessed;
use super::raw_diagnostic::RawDiagnostic;
use super::walk::{Node, call, declared_names, walk};
use crate::front::quote_code;
use crate::parser::ast::{ExternalDecl, FunctionDef, Ident, TranslationUnit, TypeKind};
use crate::parser::{ParserToken, SourceRange};

pub struct Parsed<'a> {
    pub files: &'a Files,
    pub text: &'a Preprocessed,
    pub tree: &'a TranslationUnit,
    pub names: &'a [Name],
    pub functions: HashMap<&'a str, &'a FunctionDef>,
    /// The first call of each function that nothing before it declares.
    pub undeclared_calls: Vec<UndeclaredCall<'a>>,
}

pub struct UndeclaredCall<'a> {
    pub name: &'a Ident,
    caller: Option<&'a FunctionDef>,
}

impl<'a> Parsed<'a> {
    pub fn new(
        files: &'a Files,
        text: &'a Preprocessed,
        tree: &'a TranslationUnit,
        names: &'a [Name],
    ) -> Self {
        let mut declared: HashSet<&str> = HashSet::new();
        let (mut undeclared_calls, mut caller) = (Vec::new(), None);
        walk(tree, &mut |node| match node {
            Node::Function(function) => {
                caller = Some(function);
                declared.insert(&function.name.name);
                if let TypeKind::Function(signature) = &function.ty.kind {
                    let names = signature
                        .params
                        .iter()
                        .filter_map(|parameter| parameter.name.as_ref());
                    declared.extend(names.map(|name| &*name.name));
                }
            }
            Node::Decl(declaration) => declared.extend(declared_names(declaration)),
            Node::Expr(expr) => {
                if let Some((name, _)) = call(expr)
                    && !name.name.starts_with("__builtin_")
                    && declared.insert(&name.name)
                {
                    undeclared_calls.push(UndeclaredCall { name, caller });
                }
            }
            _ => {}
        });
        let functions = tree.items.iter().filter_map(|item| match item {
            ExternalDecl::Function(function) => Some((&*function.name.name, function)),
            _ => None,
        });
        Parsed {
            files,
            text,
            tree,
            names,
            functions: functions.collect(),
            undeclared_calls,
        }
    }

    /// The tokens before those of any driver.
    pub fn own_tokens(&self) -> &[ParserToken] {
        let tokens = &self.text.tokens;
        &tokens[..self.text.driver_start.unwrap_or(tokens.len())]
    }

    pub fn is_library_function(&self, name: &str) -> bool {
        crate::library::LIBRARY
            .iter()
            .any(|function| function.name == name)
    }

    /// Where `symbol` is written between two ranges, unless a macro or a comment hides it.
    pub fn operator(
        &self,
        left: SourceRange,
        right: SourceRange,
        symbol: &str,
    ) -> Option<SourceRange> {
        let gap = self.files.text(SourceRange::new(left.end, right.start));
        let start = left.end + gap.find(symbol).filter(|_| gap.trim() == symbol)? as u32;
        Some(SourceRange::new(start, start + symbol.len() as u32))
    }

    /// Suggests `meant` for `name`, with a fix unless the name came out of a macro.
    pub fn suggest(
        &self,
        problem: RawDiagnostic,
        name: &str,
        meant: Option<&str>,
    ) -> RawDiagnostic {
        let is_written = self.files.text(problem.range) == name;
        let problem = problem.suggest(meant);
        if is_written {
            problem
        } else {
            problem.with_fix(None)
        }
    }

    pub fn missing_include(&self, name: &str, range: SourceRange, header: &str) -> RawDiagnostic {
        let message = format!("{} is used without its header", quote(name));
        let help = format!("add `#include <{header}>` at the top");
        RawDiagnostic::error("missing-include", range, message, help)
            .with_fix(self.files.inclusion(range, header))
    }

    /// The warning for a call of a function that this file defines further down.
    pub fn missing_prototype(&self, call: &UndeclaredCall) -> Option<RawDiagnostic> {
        let function = self.functions.get(&*call.name.name)?;
        let heading = self.files.text(SourceRange::new(
            function.range.start,
            function.ty.range.end.max(function.name.range.end),
        ));
        let result = if function.range.start == function.name.range.start {
            "int "
        } else {
            ""
        };
        let prototype = format!("{result}{heading};");
        let is_plain = heading.ends_with(')') && function.kr_decls.is_empty();
        let fix = call
            .caller
            .filter(|_| is_plain)
            .and_then(|caller| self.files.line_before(caller.range, &prototype));
        let message = format!("{} is called before it is declared", quote(&call.name.name));
        let help = format!(
            "put its prototype, {}, above this function",
            quote_code(&prototype)
        );
        Some(
            RawDiagnostic::warning("missing-prototype", call.name.range, message, help)
                .with_fix(fix),
        )
    }
}
