//! Lists the names that a program declares.
//!
//! It reads tokens and not the tree, because the function that is being typed seldom parses.

use std::collections::HashSet;

use super::Name;
use super::files::Files;
use super::headers::has_word;
use super::preprocess::Preprocessed;
use crate::parser::{SourceRange, spelling};

/// The most tokens in a name's description, and the most bytes of each.
const LONGEST_DETAIL: usize = 60;

/// The declaration, if any, that is being read inside one pair of brackets.
#[derive(Default)]
struct Level<'a> {
    /// The words before the first name.
    base: Vec<&'a str>,
    has_type: bool,
    stars: usize,
    /// The next name is being declared.
    awaits_name: bool,
    is_enum: bool,
}

pub fn collect(text: &Preprocessed, files: &Files) -> Vec<Name> {
    let mut names = Vec::new();
    let mut add = |range: SourceRange, name: &str, detail: &dyn Fn() -> String, is_function| {
        if let Some((place, _)) = files.locate(range) {
            names.push(Name {
                file: place.file,
                name: name.into(),
                line: place.line,
                detail: detail(),
                is_function,
            });
        }
    };
    for (range, body) in &text.macros {
        let detail = || {
            format!(
                "#define {}",
                &body[..body.floor_char_boundary(LONGEST_DETAIL)]
            )
        };
        add(
            *range,
            files.text(*range),
            &detail,
            files.around(*range).1.starts_with('('),
        );
    }
    let tokens = &text.tokens;
    let word = |index: usize| spelling(tokens, index);
    let mut typedefs = HashSet::from(["bool"]);
    let (mut outer, mut level) = (Vec::new(), Level::default());
    for (index, token) in tokens.iter().enumerate() {
        let (this, before) = (word(index), word(index.wrapping_sub(1)));
        let is_tag = token.ident().is_some() && matches!(before, "struct" | "union" | "enum");
        let is_type = is_tag
            || (token.keyword().is_some()
                && has_word(
                    "void char short int long float double signed unsigned _Bool struct union enum",
                    this,
                ))
            || (typedefs.contains(this) && !(level.awaits_name && level.has_type));
        if is_type
            || matches!(
                this,
                "const" | "constexpr" | "static" | "extern" | "typedef"
            )
        {
            if !level.awaits_name || before == "," {
                level = Level {
                    awaits_name: true,
                    ..Level::default()
                };
            }
            level.has_type |= is_type;
            if level.stars == 0 && level.base.len() < LONGEST_DETAIL {
                level.base.push(this);
            }
            continue;
        }
        match this {
            "*" if level.awaits_name => level.stars += 1,
            "(" if level.awaits_name && word(index + 1) == "*" => {
                let inner = Level {
                    base: level.base.clone(),
                    ..level
                };
                level.awaits_name = false;
                outer.push(std::mem::replace(&mut level, inner));
            }
            "(" | "[" | "{" => {
                let is_enum = this == "{" && level.awaits_name && level.base.contains(&"enum");
                if this == "{" && before == ")" {
                    level = Level::default();
                }
                outer.push(std::mem::replace(
                    &mut level,
                    Level {
                        is_enum,
                        ..Level::default()
                    },
                ));
            }
            ")" | "]" | "}" => level = outer.pop().unwrap_or_default(),
            ";" => level = Level::default(),
            "," => (level.awaits_name, level.stars) = (!level.base.is_empty(), 0),
            _ if token.ident().is_none() => level.awaits_name = false,
            _ if level.is_enum && matches!(before, "{" | ",") => {
                add(token.range, this, &|| "int".into(), false)
            }
            _ if level.awaits_name => {
                level.awaits_name = false;
                let is_typedef = level.base.contains(&"typedef");
                typedefs.extend(is_typedef.then_some(this));
                let detail = || describe(&level, (index + 1..).map(word).take(LONGEST_DETAIL));
                add(
                    token.range,
                    this,
                    &detail,
                    word(index + 1) == "(" && !is_typedef,
                );
            }
            _ => {}
        }
    }
    names
}

/// A name's type, from its declaration so far and the tokens after it.
fn describe<'a>(level: &Level, after: impl Iterator<Item = &'a str>) -> String {
    let mut detail = format!("{} {}", level.base.join(" "), "*".repeat(level.stars));
    let (mut depth, mut last) = (0, "");
    for word in after {
        match word {
            "(" | "[" => depth += 1,
            _ if depth == 0 => break,
            ")" | "]" => depth -= 1,
            _ => {}
        }
        let is_word = |text: &str| text.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        if last == "," || (is_word(last) && (is_word(word) || word == "*")) {
            detail.push(' ');
        }
        detail.push_str(&word[..word.floor_char_boundary(LONGEST_DETAIL)]);
        last = word;
    }
    detail.trim_end().replace(" [", "[")
}
