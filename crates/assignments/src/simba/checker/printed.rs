//! Compares what a routine printed with what it should have. Students write the display and the
//! messages themselves, so blank lines, NULs and trailing spaces do not count.

use gridstep_judge::output::{self, differ_only_in_spaces, lines, wrong_line, wrong_spaces};
use gridstep_text::quote;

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
        ExpectedOutput::Lines(expected) => wrong_line(&output::lines(expected), &lines),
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

/// The text to show beside what was printed. `None` where the contract does not fix one.
pub(super) fn in_full(expected: &ExpectedOutput) -> Option<String> {
    match expected {
        ExpectedOutput::Unstated | ExpectedOutput::AnyMessage => None,
        ExpectedOutput::Nothing => Some(String::new()),
        ExpectedOutput::Message(words) => Some(format!("\n{words}")),
        ExpectedOutput::Lines(text) => Some(text.clone()),
    }
}
