//! Finds the lines of a report in whatever a program printed, however loosely they are written.

use crate::SIZE;
use crate::rules::blocks::COUNTS;

/// The report is looked for in this many lines at the end, so that a huge output costs little.
const SEARCHED_LINES: usize = 2000;

/// A line with more bytes than this is not part of a report.
const LONGEST_LINE: usize = 200;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

#[derive(Default)]
pub struct Lines<'a> {
    pub heading: Option<Line<'a>>,
    /// At most eight.
    pub rows: Vec<Line<'a>>,
    /// In the report's order, each with its value.
    pub counts: [Option<(Line<'a>, i64)>; COUNTS.len()],
    /// How many lines there are, in the report or not.
    pub total: usize,
}

impl<'a> Lines<'a> {
    /// Where a part is printed more than once, as by a trace, the last is taken.
    pub fn find(text: &'a str) -> Self {
        let unended = !text.is_empty() && !text.ends_with('\n');
        let mut found = Self {
            total: text.bytes().filter(|&byte| byte == b'\n').count() + usize::from(unended),
            ..Self::default()
        };
        let from_the_end = (1..=found.total).rev().zip(text.lines().rev());
        for (number, text) in from_the_end.take(SEARCHED_LINES) {
            if text.len() <= LONGEST_LINE {
                found.take(Line { number, text });
            }
        }
        found.rows.reverse();
        let heading = found.heading.map_or(usize::MAX, |line| line.number);
        let last_eight = found.rows.len().saturating_sub(SIZE);
        let first = found.rows.iter().position(|row| row.number > heading);
        found.rows.drain(..first.unwrap_or(last_eight));
        found.rows.truncate(SIZE);
        found
    }

    /// The numbers of the report's lines, in the order in which they should come.
    pub fn numbers(&self) -> Vec<usize> {
        let counts = self.counts.iter().flatten().map(|(line, _)| line);
        let lines = self.heading.iter().chain(&self.rows).chain(counts);
        lines.map(|line| line.number).collect()
    }

    fn take(&mut self, line: Line<'a>) {
        let ink = ink(line.text).to_ascii_lowercase();
        if let Some((index, value)) = count_in(&ink) {
            self.counts[index].get_or_insert((line, value));
        } else if ink.contains("final") || ink.contains("layout") {
            self.heading.get_or_insert(line);
        } else if is_row(&ink) {
            self.rows.push(line);
        }
    }
}

/// The text without colour codes, and without other characters that take no room on a screen.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '\x1B' if characters.as_str().starts_with('[') => {
                characters.find(char::is_ascii_alphabetic);
            }
            '\t' => shown.push(character),
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => {}
            _ if character.is_control() => {}
            _ => shown.push(character),
        }
    }
    shown
}

/// The text without its spaces and invisible characters.
pub fn ink(text: &str) -> String {
    let mut ink = visible(text);
    ink.retain(|character| !character.is_whitespace());
    ink
}

/// Which count a line gives, judging by its key words, and the first number in it.
fn count_in(ink: &str) -> Option<(usize, i64)> {
    let (before, from_digit) = ink.split_at(ink.find(|c: char| c.is_ascii_digit())?);
    let has = |word| ink.contains(word);
    let index = if has("valid") && (has("mov") || has("push")) {
        1 + 2 * usize::from(has("invalid")) + usize::from(has("push"))
    } else if has("total") || has("commands") {
        0
    } else {
        return None;
    };
    let digits = from_digit.bytes().take_while(u8::is_ascii_digit);
    let size = digits.fold(0, |size: i64, digit| {
        size.saturating_mul(10)
            .saturating_add((digit - b'0').into())
    });
    Some((index, if before.ends_with('-') { -size } else { size }))
}

/// A row may have the wrong length or some wrong symbols, but not both.
fn is_row(ink: &str) -> bool {
    let length = ink.chars().count();
    let known = ink.chars().filter(|&c| ".o@012".contains(c)).count();
    let is_word = ink.chars().filter(char::is_ascii_alphabetic).count() > SIZE / 2;
    (known == length && length > SIZE / 2) || (length == SIZE && known > 1 && !is_word)
}
