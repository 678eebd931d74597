//! A driver is somebody else's C, with a `main`, that is read after one of a program's files so that
//! it can call what is there. This keeps each of the two out of the other's way.

use std::collections::{BTreeSet, HashSet};

use gridstep_text::line_column;

use super::files::{Files, is_system};
use super::preprocess::Preprocessed;
use super::{Outline, headers, words_in};
use crate::parser::ast::{ExternalDecl, TranslationUnit};
use crate::parser::{ParserToken, SourceRange, for_parser, lex, spelling};
use crate::{LIBRARY, library};

#[derive(Clone, Copy)]
pub struct Driver<'a> {
    /// Its index among the sources, and that of the file that it follows.
    pub file: usize,
    pub follows: usize,
    /// How many of the first sources are the program's own, and not by the driver's author.
    pub own_files: usize,
    /// The program without it.
    pub outline: &'a Outline,
    /// Whether it sees the macros of the program's `.c` file, as well as those of headers.
    pub sees_macros: bool,
}

/// Whether a function is one of the library's for input and output, which a driver must be able to trust.
pub fn is_in_stdio(name: &str) -> bool {
    (LIBRARY.iter()).any(|function| function.name == name && function.header == "stdio.h")
}

/// The words of a driver, without the names that it defines for itself.
pub fn borrowed_words(text: &str) -> BTreeSet<String> {
    let tokens = tokens_of(text);
    let (own, mut words) = (defined_in(&tokens), words_in(text));
    words.retain(|word| !own.contains(&**word));
    words
}

/// The headers of the library's types and constants that a driver names, which a right program need not include.
pub fn headers_needed_by(text: &str) -> BTreeSet<&'static str> {
    let words = borrowed_words(text).into_iter();
    let names = words.filter(|word| library::find(word).is_none());
    // C has `bool` without its header, which would hide a program's own.
    (names.filter_map(|name| headers::declaring(&name).or_else(|| header_of_limit(&name))))
        .filter(|&header| header != "stdbool.h")
        .collect()
}

/// The header of a name such as `LLONG_MAX` or `uintptr_t`, which is too rare for the compiler's advice.
fn header_of_limit(name: &str) -> Option<&'static str> {
    let has_name = |header: &&str| {
        let mut tokens = headers::find(header).into_iter().flat_map(|(_, all)| all);
        tokens.any(|token| token.kind.spelling() == name)
    };
    let headers = ["limits.h", "stdint.h", "float.h", "stddef.h"].into_iter();
    headers
        .filter(|_| ["_MAX", "_MIN", "_t"].iter().any(|end| name.ends_with(end)))
        .find(has_name)
}

/// The names that a driver first writes where a type belongs, and that no header has, each after its line.
pub fn types_expected_by(text: &str) -> Vec<(usize, String)> {
    let tokens = tokens_of(text);
    let (mut seen, mut types) = (HashSet::new(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let Some(name) = token.ident().filter(|&name| seen.insert(name)) else {
            continue;
        };
        let [before, next, after] =
            [index.wrapping_sub(1), index + 1, index + 2].map(|at| spelling(&tokens, at));
        let can_start = matches!(
            before,
            ";" | "{" | "}" | "(" | "," | ">" | "const" | "static"
        );
        let declares = tokens
            .get(index + 1)
            .is_some_and(|one| one.ident().is_some())
            || next == "*"
            || [before, next, after] == ["(", ")", "{"];
        if can_start && declares && headers::declaring(name).is_none() {
            types.push((line_column(text, token.range.start as usize).0, name.into()));
        }
    }
    types
}

impl Driver<'_> {
    pub(super) fn holds(&self, range: SourceRange, files: &Files) -> bool {
        (files.locate(range)).is_some_and(|(place, _)| place.file == self.file)
    }

    /// Renames the driver's helpers where the program has one of the same name, such as `print_list`.
    pub(super) fn rename_helpers(&self, text: &mut Preprocessed, files: &Files) {
        let Some(start) = text.driver_start else {
            return;
        };
        let is_own = |token: &ParserToken| self.holds(token.range, files);
        let own = Vec::from_iter(
            text.tokens[start..]
                .iter()
                .filter(|one| is_own(one))
                .cloned(),
        );
        let earlier = Vec::from_iter(
            (text.tokens[..start].iter())
                .filter(|one| !is_system(one.range))
                .cloned(),
        );
        let (mut clashes, constants) = (defined_in(&own), enumerators_in(&earlier));
        clashes.retain(|&name| {
            name != "main" && (self.outline.find(name).is_some() || constants.contains(name))
        });
        let tags = &tags_in(&own) & &tags_in(&earlier);
        for index in start..text.tokens.len() {
            let before = spelling(&text.tokens, index.wrapping_sub(1));
            let token = &text.tokens[index];
            let clashes = |name: &&str| match before {
                "." | "->" => false,
                "struct" | "union" | "enum" => tags.contains(name),
                _ => clashes.contains(name),
            };
            if let Some(name) = token.ident().filter(clashes)
                && is_own(token)
            {
                let renamed = lex(&format!("{name}_of_case"), 0);
                text.tokens[index] = for_parser(&renamed[0].kind, token.range);
            }
        }
    }

    /// Drops the program's own `main`, and what the driver's headers declare under the program's names.
    pub(super) fn make_room(&self, tree: &mut TranslationUnit, text: &Preprocessed, files: &Files) {
        let later = &text.tokens[text.driver_start.unwrap_or(text.tokens.len())..];
        let of_headers = later.iter().filter(|token| is_system(token.range));
        let of_headers = HashSet::<_>::from_iter(of_headers.map(|token| token.range.start));
        let taken = self.outline.definitions.iter();
        let taken = taken.filter(|own| own.place.file == self.follows || own.is_function);
        let taken = HashSet::<_>::from_iter(taken.map(|own| &*own.name));
        tree.items.retain_mut(|item| match item {
            ExternalDecl::Function(own) => own.name.name != "main" || self.holds(own.range, files),
            ExternalDecl::Decl(own) if !own.declarators.is_empty() => {
                own.declarators.retain(|one| {
                    one.name.as_ref().is_none_or(|name| {
                        let is_late = of_headers.contains(&name.range.start);
                        name.name != "main" && !(is_late && taken.contains(&*name.name))
                    })
                });
                true
            }
            _ => true,
        });
    }
}

/// The functions, variables, types and enumerators that tokens define outside every function. They are not
/// parsed yet, since a name that clashes may keep them from that.
pub(super) fn defined_in(tokens: &[ParserToken]) -> HashSet<&str> {
    let (mut names, mut function) = (enumerators_in(tokens), None);
    let (mut depth, mut only_refers) = (0, false);
    for (index, token) in tokens.iter().enumerate() {
        let [before, next] = [index.wrapping_sub(1), index + 1].map(|at| spelling(tokens, at));
        match token.kind.spelling() {
            "{" if depth == 0 && before == ")" => {
                names.extend(function.take());
                (depth, only_refers) = (1, false);
            }
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ if depth > 0 => {}
            "extern" => only_refers = true,
            ";" => (function, only_refers) = (None, false),
            _ if next == "(" => function = token.ident().or(function),
            _ if only_refers || matches!(before, "=" | "&" | "struct" | "union" | "enum") => {}
            _ if matches!(next, "=" | ";" | "," | "[") => names.extend(token.ident()),
            _ => {}
        }
    }
    names
}

/// The `{` and the keyword of each `struct`, `union` and `enum` that is defined outside all braces.
fn bodies_in(tokens: &[ParserToken]) -> impl Iterator<Item = (usize, &str)> {
    let mut depth = 0;
    tokens.iter().enumerate().filter_map(move |(index, token)| {
        let spelled = token.kind.spelling();
        depth += i32::from(spelled == "{") - i32::from(spelled == "}");
        let keyword = (1..=2)
            .map(|back| spelling(tokens, index.wrapping_sub(back)))
            .find(|word| matches!(*word, "struct" | "union" | "enum"))?;
        (spelled == "{" && depth == 1).then_some((index, keyword))
    })
}

fn tags_in(tokens: &[ParserToken]) -> HashSet<&str> {
    (bodies_in(tokens).filter_map(|(brace, _)| tokens[brace - 1].ident())).collect()
}

fn enumerators_in(tokens: &[ParserToken]) -> HashSet<&str> {
    let enums = bodies_in(tokens).filter(|(_, keyword)| *keyword == "enum");
    let pairs = enums.flat_map(|(brace, _)| {
        (tokens[brace..].windows(2)).take_while(|pair| pair[0].kind.spelling() != "}")
    });
    let firsts = pairs.filter(|pair| matches!(pair[0].kind.spelling(), "{" | ","));
    firsts.filter_map(|pair| pair[1].ident()).collect()
}

fn tokens_of(text: &str) -> Vec<ParserToken> {
    let tokens = lex(text, 0).into_iter();
    Vec::from_iter(tokens.map(|one| for_parser(&one.kind, one.range)))
}
