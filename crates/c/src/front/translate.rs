//! Takes one `.c` file through every stage.

use std::collections::HashSet;

use gridstep_language::Severity;

use super::errors::{meaning, syntax, tolerated};
use super::files::Files;
use super::limits::{self, Budget};
use super::link::Symbols;
use super::preprocess::{Preprocessed, preprocess};
use super::raw_diagnostic::RawDiagnostic;
use super::walk::{Node, declared_names, walk};
use super::{Driver, Name, Parsed, PlainMacro, c23, headers, names, unsupported, warnings};
use crate::parser::ast::{ExternalDecl, TranslationUnit};
use crate::parser::{Lexed, SourceRange, check_meaning, ir, parse};

#[derive(Default)]
pub struct Translation {
    pub problems: Vec<RawDiagnostic>,
    pub names: Vec<Name>,
    /// `None` if the file did not get as far as having its types checked.
    pub checked: Option<(ir::TypedFile, Symbols)>,
    /// The braces of each function, in order.
    pub bodies: Vec<SourceRange>,
    /// The braces of each block, which comes before those inside it.
    pub blocks: Vec<SourceRange>,
    pub macros: Vec<PlainMacro>,
    /// Each header that the file calls a function from without including it, and the warning.
    forgotten: Vec<(&'static str, RawDiagnostic)>,
}

impl Translation {
    fn errors(&self) -> impl Iterator<Item = &RawDiagnostic> {
        self.problems.iter().filter(|problem| problem.is_error())
    }
}

/// gcc knows the library's types even without its headers, so a file that forgot one is read again
/// with it. That gives `sqrt` and `malloc` the results that they have there.
pub fn translate(
    files: &Files,
    lexed: &[Vec<Lexed>],
    root @ (_, driver): (usize, Option<Driver>),
    budget: &mut Budget,
) -> Translation {
    let mut second_budget = budget.clone();
    let mut first = attempt(
        files,
        preprocess(files, lexed, root, &[], budget),
        driver,
        budget,
    );
    let (headers, warnings): (Vec<_>, Vec<_>) =
        std::mem::take(&mut first.forgotten).into_iter().unzip();
    if first.errors().any(|error| error.code == "missing-include") {
        return first;
    }
    if !headers.is_empty() {
        let second = attempt(
            files,
            preprocess(files, lexed, root, &headers, &mut second_budget),
            driver,
            &mut second_budget,
        );
        let clashes =
            |error: &RawDiagnostic| matches!(error.code, "redefined" | "conflicting-types");
        let count = |attempt: &Translation| attempt.errors().filter(|error| clashes(error)).count();
        if second.checked.is_some() && count(&second) <= count(&first) {
            first = second;
        }
    }
    first.problems.extend(warnings);
    first
}

fn attempt(
    files: &Files,
    mut text: Preprocessed,
    driver: Option<Driver>,
    budget: &mut Budget,
) -> Translation {
    let mut translation = Translation {
        problems: std::mem::take(&mut text.problems),
        macros: std::mem::take(&mut text.plain_macros),
        names: names::collect(&text, files),
        ..Translation::default()
    };
    let newer = c23::claim_keywords(&mut text.tokens, &translation.names);
    (translation.problems).extend(newer.into_iter().chain(c23::digit_separator(&text.tokens)));
    if translation.errors().next().is_none()
        && let Err(problem) = check(files, &text, driver, budget, &mut translation)
    {
        translation.problems.push(*problem);
    }
    translation
}

/// Stops at an error of grammar, after which the parser can only guess.
fn check(
    files: &Files,
    text: &Preprocessed,
    driver: Option<Driver>,
    budget: &mut Budget,
    translation: &mut Translation,
) -> Result<(), Box<RawDiagnostic>> {
    unsupported::check_words(&text.tokens)?;
    limits::check_nesting(&text.tokens)?;
    let (mut tree, errors) = parse(&text.tokens);
    if let Some(driver) = driver {
        driver.make_room(&mut tree, text, files);
    }
    give_way_to_own_names(&mut tree, &text.implied);
    let parsed = Parsed::new(files, text, &tree, &translation.names);
    if let Some(problem) =
        headers::missing_macro(&parsed).or_else(|| headers::hidden_by_macro(&parsed))
    {
        return Err(problem.into());
    }
    if let Some(error) = errors.first() {
        return Err(syntax::explain(error, &parsed).into());
    }
    unsupported::check_tree(&parsed)?;
    budget.counts.add_file(&tree)?;
    limits::check_types(&tree)?;
    let (program, found, passed) = check_meaning(&tree);
    let errors = meaning::explain_all(&found, &parsed, &program);
    let mut warnings = tolerated::explain_all(&passed, &parsed, &program);
    let mut others = warnings::find(&parsed, &program);
    // In `c == "a"` the mistake is the quotes, and not that strings are compared.
    others.retain(|other| {
        other.code != "compared-string" || warnings.iter().all(|known| known.range != other.range)
    });
    warnings.extend(others);
    // An error upsets the other warnings, but a stray `;` is often its cause.
    warnings.retain(|warning| errors.is_empty() || warning.code == "empty-body");
    for call in parsed
        .undeclared_calls
        .iter()
        .filter(|call| !parsed.functions.contains_key(&*call.name.name))
    {
        if let Some(header) = headers::declaring(&call.name.name)
            && translation
                .forgotten
                .iter()
                .all(|(known, _)| *known != header)
        {
            let problem = parsed.missing_include(&call.name.name, call.name.range, header);
            translation.forgotten.push((
                header,
                RawDiagnostic {
                    severity: Severity::Warning,
                    ..problem
                },
            ));
        }
    }
    let symbols = Symbols::of(&parsed, &program);
    translation
        .problems
        .extend(errors.into_iter().chain(warnings));
    translation.checked = Some((program, symbols));
    let bodies = tree.items.iter().filter_map(|item| match item {
        ExternalDecl::Function(function) => Some(function.body.range),
        _ => None,
    });
    translation.bodies = bodies.collect();
    translation.bodies.sort_by_key(|body| body.start);
    walk(&tree, &mut |node| {
        if let Node::Block(block) = node {
            translation.blocks.push(block.range);
        }
    });
    Ok(())
}

/// Drops what a header declares here, but would not under gcc, where the program has the name too.
fn give_way_to_own_names(tree: &mut TranslationUnit, implied: &[&str]) {
    let constants = tree
        .enums
        .iter()
        .flat_map(|each| each.enumerators.iter().flatten());
    let mut own: HashSet<_> = constants.map(|each| each.name.name.clone()).collect();
    for item in &tree.items {
        match item {
            ExternalDecl::Function(function) => drop(own.insert(function.name.name.clone())),
            ExternalDecl::Decl(declaration) if !super::files::is_system(declaration.range) => {
                own.extend(declared_names(declaration).map(str::to_owned));
            }
            _ => {}
        }
    }
    for item in &mut tree.items {
        if let ExternalDecl::Decl(declaration) = item {
            let (range, is_type) = (declaration.range, declaration.specifiers.is_typedef());
            let gives_way = |name: &String| {
                own.contains(name) && headers::is_free(name, range, is_type, implied)
            };
            declaration
                .declarators
                .retain(|each| !each.name.as_ref().is_some_and(|name| gives_way(&name.name)));
        }
    }
}
