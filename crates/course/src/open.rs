//! Recognises a file by its content.

use gridstep_grid::{InputError, Rules, read};

use crate::{Document, level_file};

/// Reads a level in any form. `rules` says which game to expect, where the caller knows.
pub fn level(bytes: &[u8], rules: Option<Rules>) -> Result<Document, InputError> {
    let text = read::text(bytes)?;
    if !is_json(&text) {
        return read::level(&text, rules).map(Document::from);
    }
    let mut document = level_file::read(&text)?;
    if let Some(expected) = rules {
        document.level.rules = expected.or_variant(document.level.rules)?;
    }
    Ok(document)
}

/// A title may start with a brace too, but not with a quoted name after it.
fn is_json(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '}']))
}
