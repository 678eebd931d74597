//! Compares what a routine printed with what it should have. Students write the display and the
//! messages themselves, so blank lines, NULs and trailing spaces do not count.

use gridstep_grid::quote;

use super::Output;

/// What is wrong with the text, as the end of a sentence.
pub(super) fn complaint(expected: &Output, text: &str) -> Option<String> {
    let lines = lines(text);
    let found = || lines.first().map_or("nothing".into(), |line| quote(line));
    match expected {
        Output::Unstated => None,
        Output::Nothing if lines.is_empty() => None,
        Output::Nothing => Some(format!("it should print nothing, but prints {}", found())),
        Output::AnyMessage => {
            (lines.is_empty()).then(|| "it should print a message, but prints nothing".into())
        }
        Output::Message(words) => match &lines[..] {
            [only] if only.trim().eq_ignore_ascii_case(words) => None,
            [first, more, ..] if first.trim().eq_ignore_ascii_case(words) => Some(format!(
                "it should print only `{words}`, but adds {}",
                quote(more)
            )),
            _ => Some(format!("it should print `{words}`, but prints {}", found())),
        },
        Output::Lines(expected) => {
            let wanted = self::lines(expected);
            let count = wanted.len().max(lines.len());
            let index = (0..count).find(|&index| wanted.get(index) != lines.get(index))?;
            let [wanted, found] = [&wanted, &lines].map(|all| all.get(index).map(|l| quote(l)));
            Some(format!(
                "line {} of what it prints should be {}, but is {}",
                index + 1,
                wanted.as_deref().unwrap_or("left out"),
                found.as_deref().unwrap_or("missing"),
            ))
        }
    }
}

/// The text to show beside what was printed. `None` where the contract does not fix one.
pub(super) fn in_full(expected: &Output) -> Option<String> {
    match expected {
        Output::Unstated | Output::AnyMessage => None,
        Output::Nothing => Some(String::new()),
        Output::Message(words) => Some(format!("\n{words}")),
        Output::Lines(text) => Some(text.clone()),
    }
}

/// The lines that count.
pub(super) fn lines(text: &str) -> Vec<String> {
    let cleaned = text
        .split(['\n', '\r'])
        .map(|line| line.replace('\0', "").trim_end().to_owned());
    cleaned.filter(|line| !line.is_empty()).collect()
}
