//! Compares what a program printed with what it should have, and says how they differ.

use gridstep_grid::Picture;
use gridstep_text::{grouped, quote};
use serde::{Deserialize, Serialize};

/// The most bytes that a case may expect, or that a program may print in one case.
pub const MAX_OUTPUT: usize = 60_000;

/// Which differences between two outputs count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutputMatch {
    #[default]
    Exact,
    /// Blank lines, and spaces at the end of a line, do not count.
    Lines,
    /// Spaces at the end of a line, and blank lines at the very end, do not count.
    Trimmed,
}

impl OutputMatch {
    /// The lines that are compared. They never tell how many new lines a text ends with.
    pub fn lines(self, text: &str) -> Vec<String> {
        match self {
            OutputMatch::Exact => (text.trim_end_matches('\n').split_terminator('\n'))
                .map(String::from)
                .collect(),
            OutputMatch::Lines => lines(text),
            OutputMatch::Trimmed => (text.trim_ascii_end().lines())
                .map(|line| line.trim_ascii_end().into())
                .collect(),
        }
    }

    /// A text's lines for a report, each with whether it is marked. The first that differs from the
    /// other text's is marked, and its spaces are made visible. So is its end, if only that differs.
    pub fn shown(self, text: &str, other: Option<&str>) -> Vec<(String, bool)> {
        let text = match self {
            OutputMatch::Exact => text,
            OutputMatch::Lines => text.trim_matches('\n'),
            OutputMatch::Trimmed => text.trim_end_matches('\n'),
        };
        let mut others = other.map(|other| {
            (other.split_inclusive('\n')).filter_map(move |line| self.what_counts(line))
        });
        let show = |line: &str| {
            let bare = line.lines().next().unwrap_or_default();
            let pair = (self.what_counts(line).zip(others.as_mut()))
                .map(|(own, others)| (own, others.next()));
            let Some((_, theirs)) = pair.filter(|&(own, theirs)| theirs != Some(own)) else {
                return (bare.into(), false);
            };
            others = None;
            let shows_end = bare.is_empty() || theirs == Some(bare);
            let visible = bare.replace(' ', "·").replace('\t', "→");
            (visible + if shows_end { "⏎" } else { "" }, true)
        };
        text.split_inclusive('\n').map(show).collect()
    }

    fn what_counts(self, line: &str) -> Option<&str> {
        match self {
            OutputMatch::Exact => Some(line),
            OutputMatch::Lines => Some(line.trim_end()).filter(|line| !line.is_empty()),
            OutputMatch::Trimmed => Some(line.trim_ascii_end()),
        }
    }
}

/// The end of a sentence about a program that has gone past [`MAX_OUTPUT`].
pub fn too_much_output() -> String {
    let most = grouped(MAX_OUTPUT as u64);
    format!("it prints more than {most} characters, so it seems to loop forever")
}

/// The start of an output, since a program that loops may print far more than anyone would read.
pub fn shortened(output: &str) -> String {
    const LONGEST: usize = 2_000;
    output[..output.floor_char_boundary(LONGEST)].into()
}

/// The lines that are not blank, without NULs or spaces at their ends.
pub fn lines(text: &str) -> Vec<String> {
    if text.is_empty() {
        return Vec::new();
    }
    let cleaned = text
        .split(['\n', '\r'])
        .map(|line| line.replace('\0', "").trim_end().to_owned());
    cleaned.filter(|line| !line.is_empty()).collect()
}

/// The first line that is not as wanted, as the end of a sentence.
pub fn wrong_line(wanted: &[String], lines: &[String]) -> Option<String> {
    let count = wanted.len().max(lines.len());
    let index = (0..count).find(|&index| wanted.get(index) != lines.get(index))?;
    let line = format!("line {} of its output", index + 1);
    let [mut wanted, mut found] = [wanted, lines].map(|all| all.get(index).cloned());
    if let (Some(wanted), Some(found)) = (&mut wanted, &mut found) {
        drop_shared_start(wanted, found);
        if differ_only_in_spaces(wanted, found) {
            return Some(wrong_spaces(&line, wanted, found));
        }
    }
    let shown = |line: Option<String>, absent: &str| match line.as_deref() {
        None => absent.into(),
        Some("") => "blank".into(),
        Some(text) => quote(text),
    };
    let (wanted, found) = (shown(wanted, "left out"), shown(found, "missing"));
    Some(format!("{line} should be {wanted}, but is {found}"))
}

/// A quotation is cut short, so two long lines are shown from just before they differ.
fn drop_shared_start(a: &mut String, b: &mut String) {
    const LONGEST_SHOWN: usize = 24;
    const KEPT: usize = 12;
    let shared = (a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b)).count();
    if shared > LONGEST_SHOWN {
        let end = a.floor_char_boundary(shared - KEPT);
        a.replace_range(..end, "…");
        b.replace_range(..end, "…");
    }
}

pub fn differ_only_in_spaces(a: &str, b: &str) -> bool {
    let ink = |text: &str| text.replace(char::is_whitespace, "");
    ink(a) == ink(b)
}

/// Draws the spaces, since two lines that differ only in them look alike.
pub fn wrong_spaces(what: &str, wanted: &str, found: &str) -> String {
    let visible = |character: char| match character {
        ' ' => Picture::SPACE.into(),
        '\t' => "\\t".into(),
        _ if character.is_whitespace() => format!("<x{:02X}>", u32::from(character)),
        _ => character.to_string(),
    };
    let [wanted, found] =
        [wanted, found].map(|line| quote(&String::from_iter(line.chars().map(visible))));
    let space = Picture::SPACE;
    let words = format!("{what} should be {wanted}, but is {found}");
    match words.contains(space) {
        true => format!("{words} (each {space} is a space)"),
        false => words,
    }
}

#[cfg(test)]
mod tests {
    use super::OutputMatch::{Exact, Lines, Trimmed};

    #[test]
    fn a_report_marks_the_first_difference_that_counts() {
        for (compare, text, other, wanted) in [
            (Exact, "\n3\n", "3\n", "[⏎]|3"),
            (Trimmed, "3\n", "\n3\n", "[3]"),
            (Trimmed, "a \n\nb\n\n", "a\nb", "a |[⏎]|b"),
            (Lines, "\na\n\nb c\n", "a\nb", "a||[b·c]"),
            (Exact, "a \n", "a\n", "[a·]"),
            (Exact, "a\n", "a", "[a⏎]"),
            (Exact, "a\n\n", "a\n", "a|[⏎]"),
            (Exact, "", "a", ""),
        ] {
            let lines = compare.shown(text, Some(other)).into_iter();
            let lines = lines.map(|(line, is_marked)| match is_marked {
                true => format!("[{line}]"),
                false => line,
            });
            assert_eq!(Vec::from_iter(lines).join("|"), wanted);
        }
    }
}
