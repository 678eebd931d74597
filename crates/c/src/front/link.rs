//! Checks that the files together define each thing that they use, once.

use std::collections::{HashMap, HashSet};

use gridstep_text::quote;

use super::files::{Files, is_system};
use super::raw_diagnostic::{RawDiagnostic, nearest};
use super::walk::{Node, walk};
use super::{Parsed, unsupported};
use crate::library::{self, LIBRARY};
use crate::parser::SourceRange;
use crate::parser::ast::{
    DeclSpecifiers, Expr, ExprKind, ExternalDecl, Ident, StorageClass, TypeKind,
};
use crate::parser::ir::{self, Storage};

/// What one `.c` file gives to the others, and needs from them or from the library.
#[derive(Default)]
pub struct Symbols {
    defined: Vec<Definition>,
    needed: Vec<Need>,
}

struct Definition {
    name: Ident,
    is_shared: bool,
}

struct Need {
    /// Its first use.
    name: Ident,
    is_function: bool,
    /// This file has only an `inline` body for it.
    is_inline: bool,
    declaration: Option<SourceRange>,
}

impl Symbols {
    pub fn of(parsed: &Parsed, program: &ir::TypedFile) -> Symbols {
        let (mut defined, mut inline) = (Vec::new(), HashSet::new());
        let external = declared_without_inline(parsed);
        for item in &parsed.tree.items {
            match item {
                ExternalDecl::Function(function) => {
                    let storage = function.specifiers.storage.as_ref().map(|class| class.node);
                    let is_shared = storage != Some(StorageClass::Static);
                    let name = function.name.clone();
                    if is_shared
                        && is_plain_inline(&function.specifiers)
                        && !external.contains(&*name.name)
                    {
                        inline.insert(&*function.name.name);
                    } else {
                        defined.push(Definition { name, is_shared });
                    }
                }
                ExternalDecl::Decl(declaration) if !is_system(declaration.range) => {
                    let storage = declaration
                        .specifiers
                        .storage
                        .as_ref()
                        .map(|class| class.node);
                    for declarator in &declaration.declarators {
                        let has_value = declarator.init.is_some();
                        let is_shared = storage.is_none()
                            || (has_value && storage == Some(StorageClass::Extern));
                        let is_variable = !matches!(declarator.ty.kind, TypeKind::Function(_));
                        let name = declarator.name.clone().filter(|_| is_shared && is_variable);
                        defined.extend(name.map(|name| Definition { name, is_shared }));
                    }
                }
                _ => {}
            }
        }
        let functions = program
            .functions
            .iter()
            .filter(|f| !parsed.functions.contains_key(&*f.name) || inline.contains(&*f.name));
        let variables = program
            .objects
            .iter()
            .filter(|object| matches!(object.storage, Storage::Extern { .. }));
        let mut outside: HashMap<&str, (bool, SourceRange)> = functions
            .map(|function| (&*function.name, (true, function.range)))
            .chain(variables.map(|object| (&*object.name, (false, object.range))))
            .collect();
        defined.retain(|definition| !outside.contains_key(&*definition.name.name));
        // A local may hide a function, as `time` or `index` often does. Then only a call is a sure use.
        let objects = program
            .objects
            .iter()
            .filter(|object| !matches!(object.storage, Storage::Extern { .. }));
        let hidden: HashSet<&str> = objects.map(|object| &*object.name).collect();
        let mut needed = Vec::new();
        let mut need = |name: Ident| {
            if let Some((is_function, declared)) = outside.remove(&*name.name) {
                let declaration = Some(declared).filter(|&declared| declared != name.range);
                needed.push(Need {
                    is_inline: inline.contains(&*name.name),
                    name,
                    is_function,
                    declaration,
                });
            }
        };
        walk(parsed.tree, &mut |node| {
            if let Node::Expr(Expr {
                kind: ExprKind::Ident(name),
                ..
            }) = node
                && !hidden.contains(&*name.name)
            {
                need(name.clone());
            }
        });
        for call in &program.calls {
            need(Ident {
                name: program.function(call.callee).name.clone(),
                range: call.range,
            });
        }
        Symbols { defined, needed }
    }
}

/// gcc leaves a function's body out if every declaration of it is like this.
fn is_plain_inline(specifiers: &DeclSpecifiers) -> bool {
    specifiers.inline && specifiers.storage.is_none() && specifiers.attrs.always_inline.is_none()
}

fn declared_without_inline<'a>(parsed: &Parsed<'a>) -> HashSet<&'a str> {
    let declarators = parsed.tree.items.iter().flat_map(|item| match item {
        ExternalDecl::Decl(declaration) if !is_plain_inline(&declaration.specifiers) => {
            &declaration.declarators[..]
        }
        _ => &[],
    });
    let called = parsed.undeclared_calls.iter().map(|call| call.name);
    declarators
        .flat_map(|each| &each.name)
        .chain(called)
        .map(|name| &*name.name)
        .collect()
}

/// `may_lack` is given the name of a function that no file defines, and its first use in a file.
pub fn check(
    units: &[Symbols],
    files: &Files,
    may_lack: impl Fn(&str, SourceRange) -> bool,
) -> Vec<RawDiagnostic> {
    let mut problems = Vec::new();
    let shared = || {
        units
            .iter()
            .flat_map(|unit| &unit.defined)
            .filter(|each| each.is_shared)
    };
    let mut first = HashMap::new();
    for (index, unit) in units.iter().enumerate() {
        for Definition { name, .. } in unit.defined.iter().filter(|each| each.is_shared) {
            let (owner, range) = *first.entry(&name.name).or_insert((index, name.range));
            if let Some((place, _)) = files.locate(range).filter(|_| owner != index) {
                let (text, file) = (quote(&name.name), quote(&files.0[place.file].name));
                let message = format!(
                    "{text} is defined for two `.c` files, first on line {} of {file}",
                    place.line
                );
                let help = "define it in one `.c` file, and only declare it in a header, with `extern` for a variable";
                problems.push(RawDiagnostic::error("redefined", name.range, message, help));
            }
        }
    }
    let defined: HashSet<&str> = shared().map(|each| &*each.name.name).collect();
    for unit in units {
        let is_missing = |need: &&Need| {
            let name = &*need.name.name;
            let in_library = library::find(name).is_some()
                || library::is_in_prelude(name)
                || library::external(name).is_some();
            !in_library && !defined.contains(name)
        };
        let is_implied =
            |need: &&Need| need.declaration.is_none() && defined.contains(&*need.name.name);
        problems.extend(
            unit.needed
                .iter()
                .filter(is_implied)
                .map(|Need { name, .. }| {
                    let message = format!("{} is called before it is declared", quote(&name.name));
                    RawDiagnostic::warning(
                        "missing-prototype",
                        name.range,
                        message,
                        "put its prototype in a header, and include that here",
                    )
                }),
        );
        for need in unit
            .needed
            .iter()
            .filter(is_missing)
            .take(super::limits::DIAGNOSTICS)
        {
            let own = unit
                .defined
                .iter()
                .chain(shared())
                .map(|each| &*each.name.name);
            let problem = undefined(need, own, files);
            if problem.code != "undefined-function" || !may_lack(&need.name.name, need.name.range) {
                problems.push(problem);
            }
        }
    }
    problems
}

fn undefined<'a>(need: &Need, own: impl Iterator<Item = &'a str>, files: &Files) -> RawDiagnostic {
    let Ident { name, range } = &need.name;
    if need.is_inline {
        let message = format!(
            "{} is only `inline`, so gcc cannot link this use of it",
            quote(name)
        );
        return RawDiagnostic::error(
            "only-inline",
            *range,
            message,
            "define it as `static inline`",
        );
    }
    let is_own = need
        .declaration
        .is_some_and(|declared| !is_system(declared));
    if let Some(refusal) =
        unsupported::function(name, *range, need.declaration.is_some() && !is_own)
    {
        return refusal;
    }
    let (code, help) = match need.is_function {
        true => (
            "undefined-function",
            "write the function, or add the file that has it",
        ),
        false => (
            "undefined-variable",
            "declare it without `extern` in one `.c` file",
        ),
    };
    let state = if is_own {
        "is declared, but never defined"
    } else {
        "is not defined"
    };
    let problem = RawDiagnostic::error(code, *range, format!("{} {state}", quote(name)), help);
    let library = LIBRARY
        .iter()
        .map(|function| function.name)
        .filter(|_| !is_own);
    let problem = problem.suggest(nearest(name, own.chain(library)));
    if files.text(*range) == name {
        problem
    } else {
        problem.with_fix(None)
    }
}

pub fn missing_main(units: &[Symbols]) -> Option<RawDiagnostic> {
    let names = || {
        units
            .iter()
            .flat_map(|unit| &unit.defined)
            .map(|each| &each.name)
    };
    if names().any(|name| name.name == "main") {
        return None;
    }
    let near = names().find(|name| nearest("main", [&*name.name]).is_some());
    let range = near.map_or(SourceRange::at(0), |name| name.range);
    let help = "a program starts at `int main(void) { … }` in a `.c` file";
    Some(
        RawDiagnostic::error("missing-main", range, "the program has no `main`", help)
            .suggest(near.map(|_| "main")),
    )
}
