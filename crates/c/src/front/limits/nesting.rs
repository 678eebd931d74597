//! Bounds the depth of the tree from the tokens, before there is a tree.

use super::{long_chain, too_deep};
use crate::front::raw_diagnostic::RawDiagnostic;
use crate::parser::{ParserToken, TokenKind, spelling};

/// The deepest tree, where an operator counts 1 and a pair of brackets [`BRACKETS`].
/// As WebAssembly each level takes up to 3.7 kB of stack, so this needs 600 kB of the page's 1 MB.
const DEPTH: usize = 160;
/// The parser goes through every level of precedence for each pair.
const BRACKETS: usize = 4;
/// How many `else if` count as one level. The stages with large frames go along a chain in a loop.
const ARMS: usize = 8;

/// What is known of the text inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// These braces hold an initialiser or an enum, whose commas make no tree.
    is_list: bool,
    /// The deepest statement or item that has ended.
    deepest: usize,
    /// The labels, keywords and loosest operators that chain the parts of this statement together.
    links: usize,
    /// Each `else if` of this statement.
    arms: usize,
    deepest_part: usize,
    /// The operators of this part, and its deepest brackets.
    operators: usize,
    inner: usize,
    /// Each `?` that awaits its `:`, and each `do` that awaits its `while`.
    questions: usize,
    loops: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.deepest
            .max(self.links + self.arms / ARMS + self.deepest_part.max(self.operators + self.inner))
    }

    fn end_part(&mut self) {
        self.deepest_part = self.deepest_part.max(self.operators + self.inner);
        (self.operators, self.inner) = (0, 0);
    }

    fn end_statement(&mut self, next: &str) {
        self.end_part();
        if next == "while" && self.loops > 0 {
            self.loops -= 1;
        } else if next != "else" {
            *self = Level {
                is_list: self.is_list,
                deepest: self.depth(),
                ..Level::default()
            };
        }
    }
}

pub fn check_nesting(tokens: &[ParserToken]) -> Result<(), Box<RawDiagnostic>> {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    for (index, token) in tokens.iter().enumerate() {
        let back = |count| spelling(tokens, index.wrapping_sub(count));
        let next = spelling(tokens, index + 1);
        match token.kind.spelling() {
            open @ ("(" | "[" | "{") => {
                let is_item = level.is_list && matches!(back(1), "{" | ",");
                let is_enum = back(1) == "enum" || back(2) == "enum";
                let is_list = open == "{" && (back(1) == "=" || is_item || is_enum);
                level.operators += 1;
                outer.push(std::mem::replace(
                    &mut level,
                    Level {
                        is_list,
                        ..Level::default()
                    },
                ));
            }
            close @ (")" | "]" | "}") => {
                let depth = level.depth() + BRACKETS - 1;
                level = outer.pop().unwrap_or_default();
                level.inner = level.inner.max(depth);
                let is_word = next.starts_with(|first: char| first.is_alphabetic() || first == '_');
                if close == "}" && (is_word || next == "{") {
                    level.end_statement(next);
                }
            }
            ";" => level.end_statement(next),
            "," if level.is_list && level.questions == 0 => level.end_statement(next),
            "," | "&&" | "||" => {
                level.end_part();
                level.links += 1;
            }
            "if" if back(1) == "else" => {
                level.end_part();
                level.arms += 1;
            }
            link @ ("?" | ":" | "do" | "if" | "for" | "while" | "switch") => {
                level.links += 1;

                level.loops += usize::from(link == "do");
                level.questions += usize::from(link == "?");
                level.questions = level.questions.saturating_sub(usize::from(link == ":"));
            }
            "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" => {
                level.links += 1
            }
            "sizeof" | "_Alignof" | "__alignof__" | "__extension__" => level.operators += BRACKETS,
            _ => level.operators += usize::from(matches!(token.kind, TokenKind::Punct(_))),
        }
        if outer.len() * BRACKETS + level.depth() > DEPTH {
            let is_chain = outer
                .iter()
                .chain([&level])
                .any(|each| each.arms / ARMS > DEPTH / 2);
            let refusal = if is_chain { long_chain } else { too_deep };
            return Err(refusal(token.range).into());
        }
    }
    Ok(())
}
