//! Mistakes in text that parses: unknown names, clashes and misplaced statements.

use std::collections::HashSet;

use gridstep_text::quote;

use super::quoted;
use crate::front::raw_diagnostic::{RawDiagnostic, nearest};
use crate::front::walk::{Node, call, walk_while};
use crate::front::{Parsed, headers, limits, quote_code, unsupported};
use crate::parser::{ParserError, SourceRange, ir};

/// Many errors may share a line, and so give only one diagnostic.
const ERRORS_READ: usize = 5 * limits::DIAGNOSTICS;

/// Gives one error for each line and each unknown name, since the rest tend to follow from it.
pub fn explain_all(
    errors: &[ParserError],
    parsed: &Parsed,
    program: &ir::TypedFile,
) -> Vec<RawDiagnostic> {
    let reworded = errors
        .iter()
        .map(|error| as_undeclared(error, parsed, program).unwrap_or_else(|| error.clone()));
    let errors: Vec<_> = reworded.take(ERRORS_READ).collect();
    let is_undeclared =
        |error: &&ParserError| error.message.starts_with("use of undeclared identifier");
    let ordered = errors
        .iter()
        .filter(is_undeclared)
        .chain(errors.iter().filter(|error| !is_undeclared(error)));
    let (mut lines, mut names) = (HashSet::new(), HashSet::new());
    ordered
        .filter(|error| lines.insert(parsed.files.locate(error.range).map(|(place, _)| place)))
        .filter(|error| !is_undeclared(error) || names.insert(&error.message))
        .take(limits::DIAGNOSTICS)
        .map(|error| MeaningError::new(error, parsed, program).explain())
        .collect()
}

/// `totl++` and `FILE *in = …` are only called "not assignable" when their first name is unknown.
fn as_undeclared(
    error: &ParserError,
    parsed: &Parsed,
    program: &ir::TypedFile,
) -> Option<ParserError> {
    if error.message != "expression is not assignable" {
        return None;
    }
    let first = parsed
        .text
        .tokens
        .iter()
        .find(|token| token.range.start == error.range.start)?;
    let name = first.ident()?;
    let is_known = program
        .functions
        .iter()
        .any(|function| function.name == name)
        || program
            .enum_constants
            .iter()
            .any(|constant| constant.name == name)
        || (first.range != error.range && parsed.names.iter().any(|known| known.name == name));
    (!is_known).then(|| {
        ParserError::error(
            first.range,
            format!("use of undeclared identifier '{name}'"),
        )
    })
}

pub(super) struct MeaningError<'a> {
    pub parsed: &'a Parsed<'a>,
    pub program: &'a ir::TypedFile,
    error: &'a ParserError,
    pub range: SourceRange,
    pub names: Vec<&'a str>,
}

impl<'a> MeaningError<'a> {
    pub fn new(error: &'a ParserError, parsed: &'a Parsed, program: &'a ir::TypedFile) -> Self {
        MeaningError {
            parsed,
            program,
            error,
            range: error.range,
            names: quoted(&error.message),
        }
    }

    pub fn explain(&self) -> RawDiagnostic {
        let problem = self
            .of_names()
            .or_else(|| self.of_types())
            .or_else(|| self.of_statements());
        problem.unwrap_or_else(|| super::as_it_is(self.error))
    }

    pub fn says(&self, words: &str) -> bool {
        self.error.message.contains(words)
    }

    pub fn name(&self, index: usize) -> &'a str {
        self.names.get(index).copied().unwrap_or_default()
    }

    pub fn text(&self) -> &'a str {
        self.parsed.files.text(self.range)
    }

    pub fn error(
        &self,
        code: &'static str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> RawDiagnostic {
        RawDiagnostic::error(code, self.range, message, help)
    }

    /// What `pick` makes of the innermost node that holds the error and that it accepts.
    pub fn enclosing<T>(&self, pick: impl Fn(Node<'a>) -> Option<T>) -> Option<T> {
        let mut found = None;
        walk_while(self.parsed.tree, &mut |node| {
            let encloses =
                node.range().start <= self.range.start && self.range.end <= node.range().end;
            if encloses {
                found = pick(node).or(found.take());
            }
            encloses || !matches!(node, Node::Stmt(_))
        });
        found
    }

    fn of_names(&self) -> Option<RawDiagnostic> {
        let name = quote(self.name(0));
        let earlier = self.error.notes.iter().find_map(|note| note.range);
        let earlier_place = earlier.and_then(|range| self.parsed.files.locate(range));
        let there =
            earlier_place
                .as_ref()
                .map_or("in the standard library".into(), |(place, _)| {
                    format!(
                        "on line {} of {}",
                        place.line,
                        quote(&self.parsed.files.0[place.file].name)
                    )
                });
        Some(if self.says("use of undeclared identifier") {
            self.undeclared()
        } else if self.says("no member named") {
            let records = self.program.types.records().iter().enumerate();
            let is_meant = |index: usize| {
                self.program
                    .types
                    .name(ir::Ty::Record(ir::RecordId(index as u32)))
                    == self.name(1)
            };
            let fields = records
                .filter(|(index, _)| is_meant(*index))
                .flat_map(|(_, record)| &record.fields);
            let meant = nearest(self.name(0), fields.map(|field| &*field.name));
            let start = self.range.end.saturating_sub(self.name(0).len() as u32);
            let message = format!("{} has no field {name}", quote(self.name(1)));
            let problem = RawDiagnostic::error(
                "unknown-field",
                SourceRange::new(start, self.range.end),
                message,
                "use one of the fields in its definition",
            );
            self.parsed.suggest(problem, self.name(0), meant)
        } else if self.says("incomplete type 'struct") {
            let tag = quote(self.names.last()?);
            let help = "define it above this line, with this tag after the word `struct`";
            self.error("invalid-c", format!("{tag} is not defined here"), help)
        } else if self.says("conflicting types") || self.says("with a different type") {
            let early_call = self
                .parsed
                .undeclared_calls
                .iter()
                .find(|call| Some(call.name.range) == earlier);
            if let Some(problem) = early_call.and_then(|call| self.parsed.missing_prototype(call)) {
                // gcc 12 builds this call, and the function gets garbage for its `float`.
                let code = if self.says("no float") {
                    "wrong-arguments"
                } else {
                    problem.code
                };
                return Some(
                    RawDiagnostic::error(code, problem.range, problem.message, problem.help)
                        .with_fix(problem.fix),
                );
            }
            let help = if earlier_place.is_none() {
                "give this one another name"
            } else if self.says("static") {
                "write `static` on both, or on neither"
            } else {
                "give both the same types, or give this one another name"
            };
            self.error(
                "conflicting-types",
                format!("{name} is declared differently {there}"),
                help,
            )
        } else if self.says("redefinition of") || self.says("duplicate member") {
            let help = if earlier.is_some() && earlier_place.is_none() {
                "give this one another name"
            } else {
                "give this one another name, or leave out its type to assign to the first"
            };
            let there = if earlier.is_some() {
                format!(" {there}")
            } else {
                String::new()
            };
            self.error(
                "redefined",
                format!("{name} is already defined{there}"),
                help,
            )
        } else if self.says("arguments to function call") {
            let callee = self.enclosing(|node| match node {
                Node::Expr(expr) if expr.range == self.range || self.says("too many") => {
                    call(expr).map(|(name, _)| quote(&name.name))
                }
                _ => None,
            });
            let (wanted, given) = self
                .error
                .message
                .split_once("expected ")?
                .1
                .split_once(", have ")?;
            let noun = if wanted.ends_with(" 1") || wanted == "1" {
                "argument"
            } else {
                "arguments"
            };
            let callee = callee.unwrap_or("this function".into());
            self.error(
                "argument-count",
                format!("{callee} takes {wanted} {noun}, but is given {given}"),
                "give one for each of its parameters",
            )
        } else if self.says("called object") {
            let help = "an array takes `[ ]`, multiplying needs `*`, and a variable hides a function of its name";
            self.error(
                "wrong-type",
                format!("{} is not a function", quote_code(self.text())),
                help,
            )
        } else {
            return None;
        })
    }

    fn undeclared(&self) -> RawDiagnostic {
        let name = self.name(0);
        let own = self.parsed.names.iter().map(|known| &*known.name);
        let is_elsewhere = own.clone().any(|known| known == name);
        if let Some(header) = headers::declaring(name).filter(|_| !is_elsewhere) {
            return self.parsed.missing_include(name, self.range, header);
        }
        if is_elsewhere {
            let help = "declare it before this line, in these braces or in ones around them";
            return self.error(
                "undeclared",
                format!("{} is not declared here", quote(name)),
                help,
            );
        }
        if let Some(refusal) = unsupported::system_name(name, self.range) {
            return refusal;
        }
        if headers::has_word("cout cin endl", name) {
            let message = format!("{} is C++, and Gridstep runs C", quote(name));
            return self.error("undeclared", message, "use `printf` and `scanf`");
        }
        let help = format!(
            "declare it before it is used, as in {}",
            quote(&format!("int {name} = 0;"))
        );
        let meant = nearest(
            name,
            own.chain(
                "NULL EOF FILE stdin stdout stderr true false break continue return".split(' '),
            ),
        );
        self.parsed.suggest(
            self.error(
                "undeclared",
                format!("{} is not declared", quote(name)),
                help,
            ),
            name,
            meant,
        )
    }

    /// The errors that need nothing but new words.
    fn of_statements(&self) -> Option<RawDiagnostic> {
        const REWORDED: &[(&str, &str, &str)] = &[
            (
                "'break' statement not",
                "this `break` is not in a loop or `switch`",
                "check the braces, and that no `;` follows the loop's `)`",
            ),
            (
                "'continue' statement not",
                "this `continue` is not in a loop",
                "check the braces, and that no `;` follows the loop's `)`",
            ),
            (
                "label must appear inside",
                "this label is not in a `switch`",
                "check the braces, and that no `;` follows the `switch`",
            ),
            (
                "duplicate case",
                "this `switch` already has this case",
                "remove one, or change its value",
            ),
            (
                "statement requires expression of integer",
                "`switch` works only on whole numbers and characters",
                "use `if`, with `strcmp` for strings",
            ),
            (
                "not an integer constant",
                "this must be a whole number that is known before the run",
                "use a number, a character in single quotes or a `#define`",
            ),
            (
                "not a compile-time constant",
                "this must be known before the run",
                "use a number or a `#define`, or work it out inside a function",
            ),
            (
                "excess elements",
                "there are more values here than there is room for",
                "remove some, or make the array longer",
            ),
            (
                "variable length array cannot have an initializer",
                "an array whose length is a variable cannot be given values in braces",
                "use a `#define` for the length, or fill it in a loop",
            ),
            (
                "variably modified",
                "the length of this array must be known before the run",
                "use a number or a `#define` for the length",
            ),
            (
                "must be initialized with a brace",
                "an array's values go in braces",
                "write it like `int counts[3] = {0, 0, 0};`",
            ),
            (
                "incomplete element type",
                "the size of this array's elements is not known",
                "give every length but the first, as in `int board[][8]`, and define any struct first",
            ),
            (
                "incomplete type",
                "the size of this is not known",
                "give an array its length, and define a struct before it is used",
            ),
            (
                "array size is negative",
                "an array's length cannot be negative",
                "check how the length is worked out",
            ),
            (
                "undeclared label",
                "this function has no such label",
                "check its spelling",
            ),
        ];
        if self.says("element by element") {
            return Some(limits::large_initialiser(self.range));
        }
        let (words, message, help) = REWORDED.iter().find(|(words, ..)| self.says(words))?;
        // gcc has extensions to what is constant and to when a type is complete.
        let is_certain = !["constant", "modified", "incomplete type"]
            .iter()
            .any(|end| words.ends_with(end));
        let code = if is_certain {
            "not-allowed"
        } else {
            "invalid-c"
        };
        Some(self.error(code, *message, *help))
    }
}
