//! What the JSON formats share: a version in the field `gridstep`, and errors with a place.

use gridstep_grid::InputError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;

/// Reads a JSON object whose `gridstep` field must hold a version from 1 to `newest`.
pub fn read<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, InputError> {
    #[derive(Deserialize)]
    struct Header {
        gridstep: u32,
    }
    let header: Header = serde_json::from_str(text).map_err(explain)?;
    if !(1..=newest).contains(&header.gridstep) {
        let error = InputError::new(
            format!(
                "found format version {}, and the newest that this Gridstep knows is {newest}",
                header.gridstep
            ),
            "a newer Gridstep may have made this: open it there, or reload to update this one",
        );
        return Err(error.at(text, place_of(text, "gridstep", None)));
    }
    serde_json::from_str(text).map_err(explain)
}

pub fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(ALWAYS_SERIALISES)
}

/// Indented for people to read, with a final line end.
pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect(ALWAYS_SERIALISES) + "\n"
}

/// The offset of a key at any depth. It works on damaged JSON too.
pub fn find_key(text: &str, key: &str) -> Option<usize> {
    let quoted = format!("\"{key}\"");
    let mut offsets = text.match_indices(&quoted).map(|(offset, _)| offset);
    offsets.find(|offset| text[offset + quoted.len()..].trim_start().starts_with(':'))
}

/// The offset of a key, or of the `string`th string after it.
pub fn place_of(text: &str, key: &str, string: Option<usize>) -> usize {
    let start = find_key(text, key).unwrap_or(0);
    let opening_quote = string.and_then(|n| text[start..].match_indices('"').nth(2 * n + 2));
    start + opening_quote.map_or(0, |(offset, _)| offset)
}

const ALWAYS_SERIALISES: &str = "text, numbers and lists always serialise";

fn explain(error: serde_json::Error) -> InputError {
    let said = error.to_string();
    let said = said
        .rsplit_once(" at line ")
        .map_or(&*said, |(what, _)| what);
    // The parser's message may repeat a field of any length.
    let said: String = said.chars().take(200).filter(|c| !c.is_control()).collect();
    let (message, help) = match error.classify() {
        Category::Eof => (
            "the file ends before its last `}`".into(),
            "it may have been cut short: copy or download it again",
        ),
        Category::Syntax => (
            format!("this is not valid JSON ({said})"),
            "look just before this place for a missing or extra comma, bracket or straight quote",
        ),
        Category::Data | Category::Io => (
            in_plain_words(&said),
            "compare it with a file downloaded from Gridstep",
        ),
    };
    InputError {
        place: Some((error.line(), error.column().max(1))),
        ..InputError::new(message, help)
    }
}

/// Serde names Rust's types, which mean nothing to someone who edits a level.
fn in_plain_words(said: &str) -> String {
    const PLAINER: [(&str, &str); 9] = [
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("found sequence", "found a list"),
        ("found map", "found an object"),
        ("expected a sequence", "expected a list in `[ ]`"),
        ("expected a string", "expected text in quotes"),
        ("expected u8", "expected a small whole number"),
        ("expected u16", "expected a whole number from 0 to 65535"),
        ("expected u32", "expected a whole number"),
    ];
    let reword = |said: String, &(jargon, plain): &(&str, &str)| said.replace(jargon, plain);
    PLAINER.iter().fold(said.into(), reword)
}
