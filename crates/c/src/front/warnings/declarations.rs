//! Warnings about variables and functions.

use std::collections::HashMap;

use gridstep_text::quote;

use super::flow::Flow;
use crate::front::Parsed;
use crate::front::raw_diagnostic::{Edit, RawDiagnostic};
use crate::front::walk::{Node, has_effect};
use crate::parser::ast::{
    BlockItem, Decl, ExternalDecl, ForInit, FunctionDef, InitializerKind, Stmt, StmtKind,
    StorageClass, TypeKind,
};
use crate::parser::{SourceRange, ir};

pub struct Declarations<'a> {
    parsed: &'a Parsed<'a>,
    /// Where each name is written, in order, other than as a field.
    mentions: HashMap<&'a str, Vec<u32>>,
    results: HashMap<&'a str, ir::Ty>,
    flow: Flow<'a>,
}

impl<'a> Declarations<'a> {
    pub fn new(parsed: &'a Parsed<'a>, program: &'a ir::TypedFile) -> Self {
        let mut mentions: HashMap<_, Vec<_>> = HashMap::new();
        for pair in parsed.text.tokens.windows(2) {
            if let Some(name) = pair[1]
                .ident()
                .filter(|_| !matches!(pair[0].kind.spelling(), "." | "->"))
            {
                mentions.entry(name).or_default().push(pair[1].range.start);
            }
        }
        mentions
            .values_mut()
            .for_each(|positions| positions.sort_unstable());
        let functions = program.functions.iter();
        let results = functions
            .clone()
            .map(|function| (&*function.name, function.sig.ret))
            .collect();
        let never_return = functions
            .filter(|function| function.noreturn)
            .map(|function| &*function.name)
            .collect();
        let mut flow = Flow { never_return };
        // A helper such as `fail` that always ends in `exit` is as good as `exit`.
        for item in &parsed.tree.items {
            if let ExternalDecl::Function(function) = item {
                let is_return = |node| {
                    matches!(
                        node,
                        Node::Stmt(Stmt {
                            kind: StmtKind::Return(_),
                            ..
                        })
                    )
                };
                if !Node::Block(&function.body).any(is_return) && !flow.can_finish(&function.body) {
                    flow.never_return.insert(&function.name.name);
                }
            }
        }
        Declarations {
            parsed,
            mentions,
            results,
            flow,
        }
    }

    pub fn check(&self, node: Node, warnings: &mut Vec<RawDiagnostic>) {
        match node {
            Node::Function(function) => warnings.extend(
                self.heading(function)
                    .into_iter()
                    .chain(self.ending(function)),
            ),
            Node::Block(block) => {
                for item in &block.items {
                    if let BlockItem::Decl(declaration) = item {
                        self.unused(declaration, block.range, true, warnings);
                    }
                }
            }
            Node::Stmt(Stmt {
                kind:
                    StmtKind::For {
                        init: ForInit::Decl(declaration),
                        ..
                    },
                range,
            }) => {
                self.unused(declaration, *range, false, warnings);
            }
            _ => {}
        }
    }

    fn heading(&self, function: &FunctionDef) -> Option<RawDiagnostic> {
        let (name, base) = (&function.name, &function.specifiers.base);
        (name.name == "main" && matches!(base.kind, TypeKind::Void)).then(|| {
            let help = "write `int main`, and end it with `return 0;`";
            RawDiagnostic::warning("void-main", base.range, "`main` should give an `int`", help)
                .replace("int")
        })
    }

    fn ending(&self, function: &FunctionDef) -> Option<RawDiagnostic> {
        let name = &*function.name.name;
        let result = *self.results.get(name).filter(|result| !result.is_void())?;
        let files = self.parsed.files;
        let bare = Node::Block(&function.body).find(|node| {
            matches!(
                node,
                Node::Stmt(Stmt {
                    kind: StmtKind::Return(None),
                    ..
                })
            )
        });
        let end = function.body.range.end;
        let brace = SourceRange::new(end.saturating_sub(1), end);
        let (range, fix) = match bare.map(Node::range) {
            Some(statement) => (statement, Some((statement, "return 0;".into()))),
            None if name != "main" && self.flow.can_finish(&function.body) => {
                (brace, files.line_before(brace, "    return 0;"))
            }
            None => return None,
        };
        let message = format!("{} can end here without giving its value", quote(name));
        let help = "return a value on every path, or make the function `void`";
        let fix = fix.filter(|_| result.is_scalar() && !self.parsed.text.is_in_macro(range));
        Some(RawDiagnostic::warning("missing-return", range, message, help).with_fix(fix))
    }

    fn unused(
        &self,
        declaration: &Decl,
        scope: SourceRange,
        is_statement: bool,
        warnings: &mut Vec<RawDiagnostic>,
    ) {
        let storage = declaration
            .specifiers
            .storage
            .as_ref()
            .map(|class| class.node);
        if matches!(storage, Some(StorageClass::Typedef | StorageClass::Extern)) {
            return;
        }
        for (index, declarator) in declaration.declarators.iter().enumerate() {
            let Some(name) = &declarator.name else {
                continue;
            };
            let Some(positions) = self.mentions.get(&*name.name) else {
                continue;
            };
            let next =
                positions.get(positions.partition_point(|&position| position <= name.range.start));
            let is_excused = || {
                matches!(declarator.ty.kind, TypeKind::Function(_))
                    || self.parsed.text.is_in_macro(name.range)
                    || (self.parsed.files.text(declaration.range)).contains("__attribute__")
                    || (self.parsed.files.around(name.range).0).contains("maybe_unused")
            };
            if next.is_some_and(|&position| position < scope.end) || is_excused() {
                continue;
            }
            let message = format!("{} is never used", quote(&name.name));
            let problem = RawDiagnostic::warning(
                "unused-variable",
                name.range,
                message,
                "remove it, or use it where you meant to",
            );
            warnings
                .push(problem.with_fix(self.removal(declaration, index).filter(|_| is_statement)));
        }
    }

    /// Removes one variable from a declaration, keeping whatever its first value does.
    fn removal(&self, declaration: &Decl, index: usize) -> Option<Edit> {
        let all = &declaration.declarators;
        let own = &all[index];
        if let Some(InitializerKind::Expr(value)) = own.init.as_ref().map(|init| &init.kind)
            && has_effect(Node::Expr(value))
        {
            let before_value = SourceRange::new(declaration.range.start, value.range.start);
            return (all.len() == 1).then(|| (before_value, String::new()));
        }
        let range = match (index.checked_sub(1), all.get(index + 1)) {
            (Some(previous), _) => SourceRange::new(all[previous].range.end, own.range.end),
            (None, Some(next)) => SourceRange::new(own.range.start, next.range.start),
            (None, None)
                if self
                    .parsed
                    .files
                    .text(declaration.specifiers.range)
                    .contains('{') =>
            {
                own.range
            }
            (None, None) => return Some(self.parsed.files.removal(declaration.range)),
        };
        Some((range, String::new()))
    }
}
