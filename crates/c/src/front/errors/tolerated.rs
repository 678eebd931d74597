//! What some of gcc 12 to 15 take and others refuse, or all take with a warning.

use std::collections::HashSet;

use gridstep_language::Severity;
use gridstep_text::quote;

use super::meaning::MeaningError;
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::front::{Parsed, headers, limits};
use crate::parser::{ParserError, ir};

const CODE: &str = "gcc-version";

pub fn explain_all(
    found: &[ParserError],
    parsed: &Parsed,
    program: &ir::TypedFile,
) -> Vec<RawDiagnostic> {
    let (words, others): (Vec<_>, Vec<_>) = found
        .iter()
        .partition(|each| each.message.contains("is a keyword"));
    // One `#include` mends every `bool`, `true` and `false`.
    let first = |is_null| {
        words
            .iter()
            .find(|each| each.message.contains("nullptr") == is_null)
    };
    let chosen = [first(false), first(true)]
        .into_iter()
        .flatten()
        .chain(&others)
        // `void-main` covers this, and its fix keeps the `return 0;`.
        .filter(|each| !each.message.starts_with("void function 'main'"));
    chosen
        .take(limits::DIAGNOSTICS)
        .map(|each| explain(&MeaningError::new(each, parsed, program)))
        .chain(own_keyword(parsed))
        .map(|problem| RawDiagnostic {
            severity: Severity::Warning,
            ..problem
        })
        .collect()
}

fn explain(site: &MeaningError) -> RawDiagnostic {
    let refused_by = |versions: &str, problem: RawDiagnostic| RawDiagnostic {
        help: format!("{} (gcc {versions} refuses this)", problem.help),
        ..problem
    };
    let name = site.name(0);
    if site.says("is a keyword") && name == "nullptr" {
        let problem = site.error(CODE, "`nullptr` is new in C23", "write `NULL`");
        refused_by("before 15", problem)
    } else if site.says("is a keyword") {
        refused_by(
            "before 15",
            site.parsed.missing_include(name, site.range, "stdbool.h"),
        )
    } else if site.says("empty braces") {
        let message = "`= {}` for an array whose length is a variable is new in C23";
        refused_by("before 13", site.error(CODE, message, "fill it in a loop"))
    } else if site.says("excess elements") {
        let message = "there are more values here than there is room for, so the rest are dropped";
        site.error(
            "too-many-values",
            message,
            "remove some, or make the array longer",
        )
    } else if site.says("initializer-string") {
        let message = "this string is longer than its array, so its end is dropped";
        site.error("too-many-values", message, "make the array longer")
    } else if site.says("an identifier list") {
        let help = "write it like `void show(int row);`, or move this call into a function";
        refused_by(
            "from 14",
            site.error(
                "missing-type",
                "a prototype needs a type for each parameter",
                help,
            ),
        )
    } else if site.says("should not return a value") {
        let message = format!("{} is `void`, so this value is dropped", quote(name));
        let help = "write just `return;`, or give the function a result type";
        refused_by("from 14", site.error(CODE, message, help))
    } else if site.says("constant overflows") {
        let message = format!("{} does not fit in {}", quote(site.text()), quote(name));
        let help = "use a limit from `<limits.h>`, such as `INT_MAX` (gcc 12 gives that here, and gcc 15 does not)";
        site.error(CODE, message, help)
    } else if site.says("comparison") {
        site.explain()
    } else if site.says("conditional expression") {
        let message = format!(
            "this chooses between {} and {}",
            quote(name),
            quote(site.name(1))
        );
        refused_by(
            "from 14",
            site.error(
                "pointer-mix-up",
                message,
                "give both sides of the `:` one type",
            ),
        )
    } else {
        refused_by("from 14", site.explain())
    }
}

/// The first of C23's keywords that the program declares as a name of its own.
fn own_keyword(parsed: &Parsed) -> Option<RawDiagnostic> {
    let is_taken = |word: &str| {
        let mut names = parsed.names.iter();
        headers::has_word("bool true false nullptr", word) && names.any(|name| name.name == word)
    };
    let words = parsed
        .text
        .tokens
        .iter()
        .filter_map(|token| Some((token.ident()?, token.range)));
    let mut tried = HashSet::new();
    let (word, range) = words
        .filter(|(word, _)| tried.insert(*word))
        .find(|(word, _)| is_taken(word))?;
    let message = format!(
        "{} is a keyword in C23, so gcc from 15 refuses it as a name",
        quote(word)
    );
    let help = "use `#include <stdbool.h>` for `bool`, `true` and `false`, or choose another name";
    Some(RawDiagnostic::warning(CODE, range, message, help))
}
