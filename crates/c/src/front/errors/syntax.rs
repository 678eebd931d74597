//! Mistakes of grammar. The parser notices one at the next token, which may be lines later.

use gridstep_text::quote;

use super::{braces, quoted};
use crate::front::files::is_system;
use crate::front::raw_diagnostic::{RawDiagnostic, after, nearest};
use crate::front::{Name, Parsed, headers, limits, quote_code, unsupported};
use crate::parser::{ParserError, SourceRange, TokenKind, spelling};

const TYPES: &str = "int char void float double long short unsigned signed struct enum union";
const STATEMENTS: &str = "if else for while do switch case default break continue return";

pub fn explain(error: &ParserError, parsed: &Parsed) -> RawDiagnostic {
    let tokens = &parsed.text.tokens;
    if error.message.contains("too deeply") {
        return limits::too_deep(error.range);
    }
    if error.message == "parameter has no type" {
        let help = "give each parameter its own type, as in `(int row, int col)`";
        return RawDiagnostic::error("syntax", error.range, "this parameter has no type", help);
    }
    // All the tokens of a macro share one range, so the message tells which of them is meant.
    let here = || (0..tokens.len()).filter(|&index| tokens[index].range.start == error.range.start);
    let named = here().find(|&index| error.message.ends_with(&tokens[index].kind.describe()));
    let Some(index) = named.or_else(|| here().next()) else {
        return super::as_it_is(error);
    };
    let site = SyntaxError {
        parsed,
        index,
        said: &error.message,
    };
    let braces = braces::unmatched(tokens, parsed.files);
    let is_out_of_place = site.found().is_empty() || site.is_outside_functions();
    site.faulty_macro()
        .or_else(|| {
            braces.filter(|brace| {
                is_out_of_place
                    || (brace.range.start <= error.range.start && site.found() == "else")
            })
        })
        .or_else(|| site.unended_declaration(error.range))
        .or_else(|| site.unknown_word())
        .or_else(|| site.habit())
        .or_else(|| site.misplaced())
        .or_else(|| site.missing())
        .unwrap_or_else(|| super::as_it_is(error))
}

/// The token at which the parser stopped.
struct SyntaxError<'a> {
    parsed: &'a Parsed<'a>,
    index: usize,
    said: &'a str,
}

impl SyntaxError<'_> {
    fn word(&self, offset: isize) -> &str {
        spelling(
            &self.parsed.text.tokens,
            self.index.wrapping_add_signed(offset),
        )
    }

    fn range(&self, offset: isize) -> SourceRange {
        let tokens = &self.parsed.text.tokens;
        let token = tokens.get(self.index.wrapping_add_signed(offset));
        token
            .filter(|token| !is_system(token.range))
            .unwrap_or(&tokens[self.index])
            .range
    }

    fn found(&self) -> &str {
        self.word(0)
    }

    fn is_name(&self, offset: isize) -> bool {
        let token = self
            .parsed
            .text
            .tokens
            .get(self.index.wrapping_add_signed(offset));
        token.is_some_and(|token| matches!(token.kind, TokenKind::Ident(_)))
    }

    fn is_outside_functions(&self) -> bool {
        let before = &self.parsed.text.tokens[..self.index];
        let count = |brace| {
            before
                .iter()
                .filter(|token| token.kind.spelling() == brace)
                .count()
        };
        count("{") <= count("}")
    }

    fn starts_line(&self, offset: isize) -> bool {
        self.parsed.files.starts_line(self.range(offset))
    }

    fn error(&self, offset: isize, message: impl Into<String>, help: &str) -> RawDiagnostic {
        RawDiagnostic::error("syntax", self.range(offset), message, help)
    }

    /// `#define SIZE 8;` and `#define SIZE = 8` go wrong only where they are used.
    fn faulty_macro(&self) -> Option<RawDiagnostic> {
        let files = self.parsed.files;
        let is_used_here =
            |name| (-1..=0).any(|offset| files.text(self.range(offset)) == files.text(name));
        let (name, text) = self
            .parsed
            .text
            .macros
            .iter()
            .rfind(|(name, _)| is_used_here(*name))?;
        let mark = [('=', text.starts_with('=')), (';', text.ends_with(';'))]
            .into_iter()
            .find(|mark| mark.1)?
            .0;
        let start = name.end + files.around(*name).1.find(mark)? as u32;
        let message = format!(
            "this `{mark}` is copied into every use of {}",
            quote(files.text(*name))
        );
        let help = "remove it: a `#define` has no `=` and no `;`";
        Some(
            RawDiagnostic::error(
                "bad-macro",
                SourceRange::new(start, start + 1),
                message,
                help,
            )
            .replace(""),
        )
    }

    /// A struct or prototype with no `;` runs on into the declarations after it.
    fn unended_declaration(&self, error: SourceRange) -> Option<RawDiagnostic> {
        let (close, tokens) =
            if self.said.contains("type specifiers") || self.said.starts_with("two or more") {
                let rest = &self.parsed.text.tokens[self.index.saturating_sub(1)..];
                (
                    "}",
                    &rest[..rest.iter().position(|token| {
                        token.range.start >= error.end && !is_system(token.range)
                    })?],
                )
            } else if self.is_outside_functions() && self.found() == "{" {
                let before = &self.parsed.text.tokens[..self.index];
                (
                    ")",
                    before.rsplit(|token| token.kind.spelling() == "}").next()?,
                )
            } else {
                return None;
            };
        let pair = tokens.windows(2).find(|pair| {
            pair[0].kind.spelling() == close
                && pair[1].kind.macro_name().is_some()
                && !is_system(pair[0].range)
        })?;
        Some(missing_after(pair[0].range, ";", close))
    }

    /// A word that was meant as a type or keyword, as in `bool done` or `retrun 0`.
    fn unknown_word(&self) -> Option<RawDiagnostic> {
        let starts = |offset| {
            matches!(
                self.word(offset - 1),
                "" | ";"
                    | "{"
                    | "}"
                    | "("
                    | ")"
                    | ","
                    | ":"
                    | "static"
                    | "const"
                    | "else"
                    | "typedef"
                    | "extern"
            )
        };
        let is_unknown = |&offset: &isize| {
            let (word, next) = (self.word(offset), self.word(offset + 1));
            let is_followed = next.starts_with(|c: char| c.is_alphanumeric() || "_*{".contains(c));
            // The parser would have taken a known type before a name or a `*`.
            let may_be_type = offset == -1 && (next == "*" || self.is_name(0));
            let is_known = |name: &Name| {
                name.name == word && !(may_be_type && name.detail.starts_with("typedef"))
            };
            let is_value = word == "define" || self.parsed.names.iter().any(is_known);
            self.is_name(offset)
                && starts(offset)
                && is_followed
                && !self.starts_line(offset + 1)
                && !is_value
        };
        let Some(offset) = [-1, 0].into_iter().find(is_unknown) else {
            return self.misspelled_statement();
        };
        let (word, range) = (self.word(offset), self.range(offset));
        if let Some(header) =
            headers::declaring(word).filter(|_| !self.parsed.is_library_function(word))
        {
            return Some(self.parsed.missing_include(word, range, header));
        }
        if self.parsed.names.iter().any(|name| name.name == word) {
            let message = format!("{} is used before its `typedef` has ended", quote(word));
            let help =
                "move the `typedef` up, or in a struct use its tag, as in `struct node *next;`";
            return Some(RawDiagnostic::error("unknown-type", range, message, help));
        }
        if let Some(refusal) = unsupported::system_name(word, range) {
            return Some(refusal);
        }
        let tokens = &self.parsed.text.tokens;
        let tag = tokens.windows(2).find(|pair| {
            pair[1].ident() == Some(word)
                && headers::has_word("struct union enum", pair[0].kind.spelling())
        });
        let tagged = tag.map(|pair| format!("{} {word}", pair[0].kind.spelling()));
        let own = self
            .parsed
            .names
            .iter()
            .filter(|name| name.detail.starts_with("typedef"))
            .map(|name| &*name.name);
        let words = own
            .chain(TYPES.split(' '))
            .chain(["return", "else", "case", "const", "static", "typedef"]);
        let meant = tagged.as_deref().or_else(|| nearest(word, words));
        let help = match word {
            "string" | "String" => "C keeps text in an array, as in `char name[20]`",
            "boolean" => "write `bool`, and add `#include <stdbool.h>`",
            _ if meant.is_none()
                && !self.said.contains("';'")
                && self.word(offset - 1) != "("
                && !self.is_outside_functions() =>
            {
                return None;
            }
            _ => "check its spelling, and that its `typedef` comes before this line",
        };
        let message = format!("{} is not a type or a word of C", quote(word));
        Some(RawDiagnostic::error("unknown-type", range, message, help).suggest(meant))
    }

    /// `whlie (…) {` reads as a call that lacks its `;`.
    fn misspelled_statement(&self) -> Option<RawDiagnostic> {
        let mut depth = 0;
        let open = (1..=self.index as isize)
            .map(|back| -back)
            .find(|&offset| {
                depth += i32::from(self.word(offset) == ")") - i32::from(self.word(offset) == "(");
                depth == 0
            })?;
        let word = self.word(open - 1);
        if word == "else" && self.found() == "{" {
            let help = "write `else if`, or remove the condition";
            return Some(
                self.error(open - 1, "an `else` takes no condition", help)
                    .replace("else if"),
            );
        }
        let is_declared = self.parsed.names.iter().any(|name| name.name == word);
        if self.word(open) != "(" || !self.is_name(open - 1) || is_declared {
            return None;
        }
        let meant = match word {
            "elif" | "elseif" | "elsif" => "else if",
            _ => nearest(word, ["if", "while", "switch"])?,
        };
        Some(
            self.error(open - 1, format!("{} is not a word of C", quote(word)), "")
                .suggest(Some(meant)),
        )
    }

    /// The mistakes that need only words, most of which are habits from another language.
    #[rustfmt::skip]
    fn habit(&self) -> Option<RawDiagnostic> {
        let (said, is_type) = (|words| self.said.contains(words), |word| headers::has_word(TYPES, word));
        let (message, help) = match (self.word(-2), self.word(-1), self.found()) {
            (_, ";" | "}", "else") => ("this `else` has no `if` just before it", "put braces round the lines after `if`, and no `;` after its `)`"),
            _ if said("two or more") || said("other type specifiers") => ("this declaration has two types", "keep only one"),
            (_, "=", "{") if said("expected expression") => ("values in braces can be given only in a declaration", "give the values where it is declared, or set one element at a time"),
            (_, _, "=") if said("member") => ("a member cannot be given a value in its struct's definition", "give it one in each variable of the struct"),
            (_, _, "=") if said("parameter list") => ("a parameter cannot have a default value", "give the value in each call"),
            (_, last, "&") if is_type(last) => ("a `&` after a type is C++, and C has no references", "take a pointer, as in `int *count`, and pass `&count`"),
            (_, last, "[") if is_type(last) => ("an array's `[ ]` go after its name", "write it like `int counts[8];`"),
            (_, "[", "]") if said("expected expression") => ("there is no index in these `[ ]`", "give an index, or pass a whole array by its name alone"),
            ("=", "new", _) => ("`new` is not a word of C", "use `malloc`"),
            _ => return None,
        };
        Some(self.error(0, message, help))
    }

    fn misplaced(&self) -> Option<RawDiagnostic> {
        let found = self.found();
        let is_outside = self.is_outside_functions();
        Some(
            if matches!(self.word(-1), "include" | "define") && self.starts_line(-1) {
                self.error(-1, "this line needs a `#` at its start", "")
                    .suggest(Some(&format!("#{}", self.word(-1))))
            } else if is_outside && found == "{" && self.word(-1) == ";" && self.word(-2) == ")" {
                self.error(
                    -1,
                    "this `;` cuts the function off from its body",
                    "remove it",
                )
                .replace("")
            } else if is_outside
                && (headers::has_word(STATEMENTS, found)
                    || self.word(-1) == "(" && found.starts_with('"'))
                && !headers::has_word(TYPES, self.word(-1))
            {
                let help = "move it into a function, or look for a `}` that comes too early";
                self.error(0, "this statement is outside every function", help)
            } else if self.said.starts_with("expected identifier")
                && found.starts_with(char::is_alphabetic)
                && !self.starts_line(0)
            {
                let message = format!("{} is a word of C, and cannot be a name", quote(found));
                self.error(0, message, "choose another name")
            } else if self.word(-1) == "="
                && matches!(found, "<" | ">" | "!")
                && self.range(-1).end == self.range(0).start
            {
                let both = self.range(-1).join(self.range(0));
                RawDiagnostic::error("syntax", both, format!("C has no `={found}`"), "")
                    .suggest(Some(&format!("{found}=")))
            } else if self.said.contains("'for'") && self.said.contains("expected ';'") {
                let help = "write it like `for (i = 0; i < 8; i++)`";
                self.error(-1, "a `for` has three parts, with `;` between them", help)
            } else if self.said.starts_with("expected '('") && self.word(-1) == "typeof" {
                let help = "write it like `typeof(row) copy;`, or choose another name";
                self.error(-1, "`typeof` is a keyword, and needs round brackets", help)
            } else if self.said.starts_with("expected '('") {
                let message = format!(
                    "the condition after {} needs round brackets",
                    quote(self.word(-1))
                );
                self.error(-1, message, "write it like `if (row < 8)`")
            } else if let ("and" | "or", true) = (found, self.said.starts_with("expected ')'")) {
                let meant = if found == "and" { "&&" } else { "||" };
                self.error(0, format!("C has no `{found}`"), "")
                    .suggest(Some(meant))
            } else {
                return None;
            },
        )
    }

    fn missing(&self) -> Option<RawDiagnostic> {
        let wanted = self.said.strip_prefix("expected ")?;
        let found = if self.found().is_empty() {
            "the end of the file".into()
        } else {
            quote(self.found())
        };
        let unexpected = |what: &str| {
            let message = format!("expected {what} here, but found {found}");
            self.error(
                0,
                message,
                "look for something missing or left over just before it",
            )
        };
        if !wanted.starts_with('\'') {
            return Some(unexpected(match wanted.split([' ', ',']).next()? {
                "expression" => "a value",
                "identifier" => "a name",
                _ => "a declaration",
            }));
        }
        let mark = *quoted(wanted).first()?;
        let is_value = !matches!(
            self.parsed.text.tokens[self.index].kind,
            TokenKind::Punct(_) | TokenKind::Keyword(_) | TokenKind::Eof
        );
        let is_list = wanted.contains("argument list")
            || wanted.contains("initializer list")
            || wanted.contains("parameter list");
        Some(match (mark, self.found()) {
            (";", ")" | "]") => {
                let message = format!("this {found} closes nothing");
                self.error(
                    0,
                    message,
                    "remove it, or add the bracket that it should close",
                )
                .replace("")
            }
            (";", ":") => self
                .error(0, "a statement ends with `;`, not `:`", "")
                .suggest(Some(";")),
            (":", ";") => self
                .error(0, "a `case` ends with `:`, not `;`", "")
                .suggest(Some(":")),
            (";", _)
                if is_value
                    && !self.starts_line(0)
                    && !matches!(self.word(1), "(" | "=" | "++") =>
            {
                unexpected("an operator, `,` or `;`")
            }
            (")" | "}", _) if is_list && is_value && self.range(-1) != self.range(0) => {
                missing_after(self.range(-1), ",", self.word(-1))
            }
            (")", _) if is_value && !self.starts_line(0) => unexpected("an operator or `)`"),
            (";" | ")" | "]" | ":", _) => {
                missing_after(self.range(-1), mark, self.parsed.files.text(self.range(-1)))
            }
            _ => unexpected(&format!("`{mark}`")),
        })
    }
}

fn missing_after(previous: SourceRange, mark: &str, text: &str) -> RawDiagnostic {
    let code = if mark == ";" {
        "missing-semicolon"
    } else {
        "syntax"
    };
    let message = format!("a `{mark}` is missing after {}", quote_code(text));
    RawDiagnostic::error(code, previous, message, format!("add the `{mark}`"))
        .edit(after(previous), mark)
}
