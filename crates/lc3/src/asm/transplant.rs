//! Copies subroutines from one source into another, in place of its stubs.

use std::ops::Range;

use super::lexer::{self, Token};
use super::{Symbol, Symbols, string};
use crate::Unit;

/// The text of `into`, with each of the `routines` as `from` has it, and all the helpers and data that they name.
///
/// The `landmarks` are the labels that mean the same in both files, the routines among them. What is
/// copied ends at the next of those. Any other label that both files have is renamed in the copy.
pub fn transplant(from: &Unit, into: &Unit, routines: &[&str], landmarks: &[&str]) -> String {
    let (source, target) = (Source::new(from), Source::new(into));
    let is_landmark = |name: &str| landmarks.iter().any(|one| one.eq_ignore_ascii_case(name));
    let is_taken = source.lines_needed_by(routines, &is_landmark);
    let mut copy = String::new();
    for index in (0..is_taken.len()).filter(|&index| is_taken[index]) {
        if !copy.is_empty() && !is_taken[index - 1] {
            copy.push('\n');
        }
        copy += &source.renamed(index, |name| {
            let is_used = |name: &str| target.symbols().in_any_case(name).next().is_some();
            let is_free = |new: &String| !is_used(new) && source.symbols().get(new).is_none();
            let mut others = (2..).map(|number| format!("{name}_{number}"));
            (is_used(name) && !is_landmark(name)).then(|| others.find(is_free))?
        });
        copy.push('\n');
    }

    let stubs = Vec::from_iter(routines.iter().filter_map(|name| target.stub(name)));
    let mut text = String::new();
    for (index, line) in target.lines.iter().enumerate() {
        if stubs.iter().any(|stub| stub.contains(&index)) {
            text += &std::mem::take(&mut copy);
        } else if !(line.trim().is_empty() && text.ends_with("\n\n")) {
            text += line;
            text.push('\n');
        }
    }
    text
}

struct Source<'a> {
    unit: &'a Unit,
    lines: Vec<&'a str>,
    /// The tokens of each line. A line that goes on with a string has only that string's.
    tokens: Vec<Vec<Token<'a>>>,
}

impl<'a> Source<'a> {
    fn new(unit: &'a Unit) -> Self {
        let lines = Vec::from_iter(lexer::lines(&unit.text).map(|(_, line)| line));
        let mut tokens = Vec::new();
        while let Some(line) = lines.get(tokens.len()) {
            let mut own = Vec::new();
            lexer::tokenize(line, 0, &mut own);
            let following = lines[tokens.len() + 1..].iter().map(|&line| (0, line));
            let more_lines = string::later_end(&own, following).map_or(0, |(count, _)| count);
            let text = own.last().map(|&string| vec![string]).unwrap_or_default();
            tokens.push(own);
            tokens.resize(tokens.len() + more_lines, text);
        }
        Self {
            unit,
            lines,
            tokens,
        }
    }

    fn symbols(&self) -> &'a Symbols {
        &self.unit.assembly.symbols
    }

    /// The labels that a line defines or uses, each with its bytes in the line.
    fn labels(&self, index: usize) -> impl Iterator<Item = (Range<usize>, &'a Symbol)> {
        let symbols = self.symbols();
        self.tokens[index].iter().filter_map(move |token| {
            let found = symbols.index_of_operand(token.text)?;
            Some((token.range(), symbols.at(found)))
        })
    }

    /// Whether each line is one of the routines', or of something that they name.
    fn lines_needed_by(&self, routines: &[&str], is_landmark: &dyn Fn(&str) -> bool) -> Vec<bool> {
        let mut is_taken = vec![false; self.lines.len()];
        let mut waiting = Vec::from_iter(routines.iter().filter_map(|one| self.symbols().get(one)));
        while let Some(symbol) = waiting.pop() {
            if is_taken[symbol.line - 1] {
                continue;
            }
            let mut end = self.comment_above(symbol.line - 1);
            for index in symbol.line - 1..self.lines.len() {
                let tokens = &self.tokens[index];
                let is_defined = |label: &Symbol| label.line == index + 1 && index >= symbol.line;
                let is_next =
                    |(_, label): (_, &Symbol)| is_defined(label) && is_landmark(&label.name);
                let ends_block = |token: &Token| token.text.eq_ignore_ascii_case(".END");
                if is_taken[index]
                    || self.labels(index).any(is_next)
                    || tokens.iter().any(ends_block)
                {
                    break;
                }
                // Comments after the last statement are about what follows.
                if !tokens.is_empty() {
                    is_taken[end..=index].fill(true);
                    end = index + 1;
                }
                let named = self.labels(index).map(|(_, label)| label);
                waiting.extend(named.filter(|label| !is_landmark(&label.name)));
            }
        }
        is_taken
    }

    /// The first of the lines of comment that stand straight above a line.
    fn comment_above(&self, index: usize) -> usize {
        let is_comment = |line: &&&str| line.trim_start().starts_with(';');
        index
            - self.lines[..index]
                .iter()
                .rev()
                .take_while(is_comment)
                .count()
    }

    /// The lines from a routine's comment to its first instruction.
    fn stub(&self, name: &str) -> Option<Range<usize>> {
        let symbol = self.symbols().get(name)?;
        let mut lines = self.unit.assembly.lines.iter();
        let first = lines.find(|line| line.number >= symbol.line)?;
        Some(self.comment_above(symbol.line - 1)..first.number)
    }

    fn renamed(&self, index: usize, new_name: impl Fn(&str) -> Option<String>) -> String {
        let mut line = self.lines[index].to_owned();
        for (range, label) in Vec::from_iter(self.labels(index)).into_iter().rev() {
            if let Some(new) = new_name(&label.name) {
                line.replace_range(range, &new);
            }
        }
        line
    }
}
