//! Compares what a routine printed with what it should have. Students write the display and the
//! messages themselves, so blank lines, NULs and trailing spaces do not count.

use gridstep_grid::{Picture, quote};

use super::ExpectedOutput;

/// What is wrong with the text, as the end of a sentence.
pub(super) fn complaint(expected: &ExpectedOutput, text: &str) -> Option<String> {
    let lines = lines(text);
    let found = || lines.first().map_or("nothing".into(), |line| quote(line));
    match expected {
        ExpectedOutput::Unstated => None,
        ExpectedOutput::Nothing if lines.is_empty() => None,
        ExpectedOutput::Nothing => Some(format!("it should print nothing, but prints {}", found())),
        ExpectedOutput::AnyMessage => {
            (lines.is_empty()).then(|| "it should print a message, but prints nothing".into())
        }
        ExpectedOutput::Message(words) => match &lines[..] {
            [only] if only.trim().eq_ignore_ascii_case(words) => None,
            [first, more, ..] if first.trim().eq_ignore_ascii_case(words) => Some(format!(
                "it should print only `{words}`, but adds {}",
                quote(more)
            )),
            [first, ..] if differ_only_in_spaces(&first.to_lowercase(), &words.to_lowercase()) => {
                Some(wrong_spaces("its message", words, first.trim()))
            }
            _ => Some(format!("it should print `{words}`, but prints {}", found())),
        },
        ExpectedOutput::Lines(expected) => wrong_line(&self::lines(expected), &lines),
    }
}

/// The first line that is not as wanted, as the end of a sentence.
pub(crate) fn wrong_line(wanted: &[String], lines: &[String]) -> Option<String> {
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

/// Where the first visible character is that should not be there. `None` if some are missing, since
/// whatever printed the next one is not at fault.
pub(super) fn first_wrong_byte(expected: &str, output: &[u8]) -> Option<usize> {
    let wanted = Vec::from_iter(expected.bytes().filter(u8::is_ascii_graphic));
    let is_visible = |&at: &usize| output[at] != 0 && !output[at].is_ascii_whitespace();
    let visible = Vec::from_iter((0..output.len()).filter(is_visible));
    let is_right = |index: usize| {
        (wanted.get(index)).is_some_and(|byte| byte.eq_ignore_ascii_case(&output[visible[index]]))
    };
    let index = (0..visible.len()).find(|&index| !is_right(index))?;
    (visible.len() >= wanted.len()).then_some(visible[index])
}

fn differ_only_in_spaces(a: &str, b: &str) -> bool {
    let ink = |text: &str| text.replace(char::is_whitespace, "");
    ink(a) == ink(b)
}

/// Draws the spaces, since two lines that differ only in them look alike.
fn wrong_spaces(what: &str, wanted: &str, found: &str) -> String {
    let visible = |character: char| match character {
        ' ' => Picture::SPACE.into(),
        '\t' => "\\t".into(),
        _ if character.is_whitespace() => format!("<x{:02X}>", u32::from(character)),
        _ => character.to_string(),
    };
    let [wanted, found] =
        [wanted, found].map(|line| quote(&String::from_iter(line.chars().map(visible))));
    let space = Picture::SPACE;
    format!("{what} should be {wanted}, but is {found} (each {space} is a space)")
}

/// The text to show beside what was printed. `None` where the contract does not fix one.
pub(super) fn in_full(expected: &ExpectedOutput) -> Option<String> {
    match expected {
        ExpectedOutput::Unstated | ExpectedOutput::AnyMessage => None,
        ExpectedOutput::Nothing => Some(String::new()),
        ExpectedOutput::Message(words) => Some(format!("\n{words}")),
        ExpectedOutput::Lines(text) => Some(text.clone()),
    }
}

/// The lines that count.
pub(crate) fn lines(text: &str) -> Vec<String> {
    if text.is_empty() {
        return Vec::new();
    }
    let cleaned = text
        .split(['\n', '\r'])
        .map(|line| line.replace('\0', "").trim_end().to_owned());
    cleaned.filter(|line| !line.is_empty()).collect()
}
