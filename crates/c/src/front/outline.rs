//! What a program defines, and what each definition uses, with comments gone and macros written out.

use std::collections::{BTreeMap, BTreeSet};

use gridstep_language::{Place, SourceFile};

use super::Driver;
use super::files::{Files, is_system};
use super::limits::{self, Budget};
use super::preprocess::preprocess;
use super::walk::{Node, call, walk};
use crate::parser::ast::{
    Expr, ExprKind, ExternalDecl, Ident, StorageClass, TranslationUnit, TypeKind,
};
use crate::parser::{ParserToken, SourceRange, parse};
use crate::{LIBRARY, library};

/// It needs only the grammar to be right, so a program with no `main` has one too.
#[derive(Debug, Default)]
pub struct Outline {
    pub definitions: Vec<Definition>,
    /// The program's own macros. Each uses the words of its text.
    macros: Vec<Definition>,
}

/// A function, or a variable or type that is outside every function.
#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub place: Place,
    pub is_function: bool,
    /// Each keyword in it, and each function or global that it names, with the first place.
    pub uses: BTreeMap<String, Place>,
}

impl Outline {
    pub fn of(sources: &[SourceFile]) -> Outline {
        Outline::with(sources, None)
    }

    pub(crate) fn with(sources: &[SourceFile], driver: Option<Driver>) -> Outline {
        let (mut definitions, mut macros) = (Vec::new(), Vec::new());
        if limits::is_too_large(sources) {
            return Outline::default();
        }
        let files = Files::new(sources);
        let (lexed, mut budget) = (super::lexed(&files), Budget::default());
        for root in super::roots(&files, driver) {
            let text = preprocess(&files, &lexed, (root, driver), &[], &mut budget);
            if limits::check_nesting(&text.tokens).is_ok() {
                definitions.extend(definitions_in(&parse(&text.tokens).0, &text.tokens, &files));
            }
            macros.extend(
                text.macros
                    .iter()
                    .filter_map(|(name, text)| macro_at(*name, text, &files)),
            );
        }
        Outline {
            definitions,
            macros,
        }
    }

    pub fn find(&self, name: &str) -> Option<&Definition> {
        self.definitions.iter().find(|own| own.name == name)
    }

    /// The definitions with these names, and all that those use in their turn, in the program's order.
    pub fn reached_from<'a>(&'a self, names: impl Iterator<Item = &'a str>) -> Vec<&'a Definition> {
        reached_among(&self.definitions, names)
    }

    /// As [`Outline::reached_from`] among the macros, for text that was not part of the program.
    pub fn macros_reached_from<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
    ) -> Vec<&Definition> {
        reached_among(&self.macros, names)
    }

    /// The program's own function that takes the place of the library's of this name.
    pub fn replaced(&self, name: &str) -> Option<&Definition> {
        self.find(name)
            .filter(|_| LIBRARY.iter().any(|function| function.name == name))
    }
}

fn reached_among<'a, 'b>(
    all: &'a [Definition],
    names: impl Iterator<Item = &'b str>,
) -> Vec<&'a Definition> {
    let mut by_name: BTreeMap<&str, Vec<&Definition>> = BTreeMap::new();
    for own in all {
        by_name.entry(&own.name).or_default().push(own);
    }
    let mut take = |name: &str| by_name.remove(name).unwrap_or_default();
    let (mut pending, mut reached) = (Vec::from_iter(names.flat_map(&mut take)), Vec::new());
    while let Some(own) = pending.pop() {
        pending.extend(own.uses.keys().flat_map(|name| take(name)));
        reached.push(own);
    }
    reached.sort_by_key(|own| own.place);
    reached
}

fn macro_at(name: SourceRange, text: &str, files: &Files) -> Option<Definition> {
    let (place, _) = files.locate(name)?;
    Some(Definition {
        name: files.text(name).into(),
        place,
        is_function: false,
        uses: words_in(text)
            .into_iter()
            .map(|word| (word, place))
            .collect(),
    })
}

/// The keywords, and the names of all but members, in a piece of C. Comments and strings have none.
pub fn words_in(text: &str) -> BTreeSet<String> {
    let tokens = crate::parser::lex(text, 0);
    let before = [""]
        .into_iter()
        .chain(tokens.iter().map(|one| one.kind.spelling()));
    let words = (tokens.iter().zip(before)).filter(|(_, before)| !matches!(*before, "." | "->"));
    words
        .filter_map(|(token, _)| Some(token.kind.macro_name()?.to_owned()))
        .collect()
}

fn definitions_in(
    tree: &TranslationUnit,
    tokens: &[ParserToken],
    files: &Files,
) -> Vec<Definition> {
    let mut words = Vec::from_iter(
        (tokens.iter().filter(|token| token.keyword().is_some()))
            .map(|token| (token.range.start, token.kind.spelling(), true)),
    );
    let mut locals = Vec::new();
    walk(tree, &mut |node| match node {
        Node::Expr(Expr {
            kind: ExprKind::Ident(name),
            ..
        }) => words.push((name.range.start, written(name), false)),
        Node::Expr(expr) => {
            words.extend(call(expr).map(|(name, _)| (name.range.start, written(name), true)));
        }
        Node::Decl(declaration) => {
            let declarators = declaration.declarators.iter();
            let variables = declarators.filter(|one| !matches!(one.ty.kind, TypeKind::Function(_)));
            locals.extend(variables.flat_map(|one| &one.name));
        }
        Node::Type(ty) => {
            if let TypeKind::Function(function) = &ty.kind {
                locals.extend(function.params.iter().flat_map(|one| &one.name));
            }
        }
        _ => {}
    });
    words.sort_unstable();
    locals.sort_by_key(|name| name.range.start);
    let define = |name: &Ident, range: SourceRange, ty: &TypeKind| {
        let locals = within(&locals, range, |one| one.range.start).iter();
        let locals = BTreeSet::from_iter(locals.map(|one| &*one.name));
        let mut uses = BTreeMap::new();
        // A local may have a function's name, as `index` often does. Then only a call is a sure use.
        for &(start, word, is_sure) in within(&words, range, |word| word.0) {
            if is_sure || !locals.contains(word) {
                let (place, _) = files.locate(SourceRange::at(start))?;
                uses.entry(word.to_owned()).or_insert(place);
            }
        }
        Some(Definition {
            name: name.name.clone(),
            place: files.locate(name.range)?.0,
            is_function: matches!(ty, TypeKind::Function(_)),
            uses,
        })
    };
    let mut definitions = Vec::new();
    for item in &tree.items {
        match item {
            ExternalDecl::Function(own) => {
                definitions.extend(define(&own.name, own.range, &own.ty.kind));
            }
            ExternalDecl::Decl(own) if !is_system(own.range) => {
                let storage = own.specifiers.storage.as_ref().map(|class| class.node);
                let variables = (own.declarators.iter())
                    .filter(|one| !matches!(one.ty.kind, TypeKind::Function(_)))
                    .filter(|one| storage != Some(StorageClass::Extern) || one.init.is_some());
                definitions.extend(
                    variables.filter_map(|one| define(one.name.as_ref()?, one.range, &one.ty.kind)),
                );
            }
            _ => {}
        }
    }
    definitions
}

/// The items that start in a range, of those that are sorted by their starts.
fn within<T>(items: &[T], range: SourceRange, start: impl Fn(&T) -> u32) -> &[T] {
    let rest = &items[items.partition_point(|item| start(item) < range.start)..];
    &rest[..rest.partition_point(|item| start(item) < range.end)]
}

/// A function's name as people know it.
fn written(name: &Ident) -> &str {
    match name.name.strip_prefix("__builtin_") {
        Some(plain) if library::find(plain).is_some() => plain,
        _ if name.name == "__assert_fail" => "assert",
        _ => &name.name,
    }
}
