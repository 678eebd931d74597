//! Tells what a file holds, without assembling or running anything.

use gridstep_grid::{InputError, Rules, read};
use gridstep_lc3::{Format, has_origin};

use crate::{Document, level_file};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Level(Document),
    /// LC-3 source or an object file. It may have errors.
    Code,
}

/// Recognises a file by its content. The name counts only where the content leaves doubt.
pub fn recognise(name: &str, bytes: &[u8]) -> Result<Content, InputError> {
    recognise_for(None, name, bytes)
}

/// As [`recognise`], for a caller that may know which game to expect.
pub fn recognise_for(
    rules: Option<Rules>,
    name: &str,
    bytes: &[u8],
) -> Result<Content, InputError> {
    read::check_size(bytes.len())?;
    let refusal = match read::text(bytes) {
        Ok(text) if is_json(&text) => return level_file::read(&text).map(Content::Level),
        // A program holds a drawing of the empty jungle, which must not be taken for a level.
        Ok(text) if has_origin(&text) => return Ok(Content::Code),
        Ok(text) => match read::level(&text, rules) {
            Ok(level) => return Ok(Content::Level(level.into())),
            Err(error) => error,
        },
        Err(error) => error,
    };
    let is_named_source = name.to_ascii_lowercase().ends_with(".asm");
    match Format::detect(name, bytes) {
        Format::Source if !is_named_source => Err(refusal),
        _ => Ok(Content::Code),
    }
}

/// A title may start with a brace too, but not with a quoted name after it.
fn is_json(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '}']))
}
