//! Tells what a file holds, without assembling or running anything.

use gridstep_grid::{InputError, MAX_FILE_BYTES, Rules, read};
use gridstep_lc3::{Format, has_origin, object};

pub use crate::c_source::looks_like_c;
use crate::{Document, backup, is_c, json, level_file, size};

/// The largest file that is worth reading at all. Only drafts or saved marks may be so large.
pub const MAX_BYTES: usize = backup::MAX_BYTES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Level(Document),
    /// C, LC-3 source or an object file. [`is_c_file`] tells which. It may have errors.
    Code,
    /// An exercise or a course. It may have errors.
    Toml,
    /// A [`backup`]: the id and the stored text of each draft.
    Drafts(Vec<(String, String)>),
    /// A class's saved marks, which only the Mark screen reads.
    Marks,
}

/// Recognises a file by its content. The name counts only where the content leaves doubt, so give
/// pasted text an empty one.
pub fn recognise(name: &str, bytes: &[u8]) -> Result<Content, InputError> {
    recognise_for(None, name, bytes)
}

/// As [`recognise`], for a caller that may know which game to expect.
pub fn recognise_for(
    rules: Option<Rules>,
    name: &str,
    bytes: &[u8],
) -> Result<Content, InputError> {
    // An exercise holds programs, and a course holds levels, so this comes first.
    if is_toml_file(name, bytes) {
        return check_code_size(bytes).map(|()| Content::Toml);
    }
    if is_c_file(name, bytes) {
        return code(bytes);
    }
    if starts_json(bytes) {
        return read_json(bytes);
    }
    let is_named_code = Format::named(name).is_some();
    let refusal = match read::text(bytes) {
        // A program holds a drawing of the empty jungle, which must not be taken for a level.
        Ok(text) if has_origin(&text) => return code(bytes),
        Ok(text) => match read::level(&text, rules) {
            Ok(level) => return Ok(Content::Level(level.into())),
            Err(_) if is_named_code || object::is_plainly_words(&text) => return code(bytes),
            Err(error) => error,
        },
        Err(error) => error,
    };
    let is_code = match bytes.len() {
        // Too large for anything, so the name only chooses which limit to give.
        size if size > MAX_FILE_BYTES => is_named_code,
        _ => is_object_file(name, bytes) || Format::named(name) == Some(Format::Source),
    };
    if is_code { code(bytes) } else { Err(refusal) }
}

/// Whether a file is an exercise or a course, by its name or else by a line such as `gridstep = 1`.
pub fn is_toml_file(name: &str, bytes: &[u8]) -> bool {
    let states_version = |line: &str| {
        let pair = line.split('#').next().and_then(|code| code.split_once('='));
        pair.is_some_and(|(key, value)| {
            key.trim() == "gridstep" && value.trim().parse::<u32>().is_ok()
        })
    };
    is_toml(name)
        || !is_c(name) && read::text(bytes).is_ok_and(|text| text.lines().any(states_version))
}

/// Whether a file's name ends in `.toml`, in either case.
pub fn is_toml(name: &str) -> bool {
    (name.rsplit_once('.')).is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("toml"))
}

/// Whether a file is C, by its name or else by its text, as `blocks.c.txt` is.
pub fn is_c_file(name: &str, bytes: &[u8]) -> bool {
    is_c(name) || !starts_json(bytes) && read::text(bytes).is_ok_and(|text| looks_like_c(&text))
}

/// It decodes only the start, since the file may be a film.
fn starts_json(bytes: &[u8]) -> bool {
    let start = gridstep_text::decode(&bytes[..bytes.len().min(4096)]);
    json::starts_object(&start)
}

fn read_json(bytes: &[u8]) -> Result<Content, InputError> {
    backup::check_size(bytes.len())?;
    let text = gridstep_text::decode(bytes);
    if json::find_key(&text, "marks").is_some() {
        return Ok(Content::Marks);
    }
    if backup::is_backup(&text) {
        return backup::read(&text).map(Content::Drafts);
    }
    read::check_size(bytes.len())?;
    level_file::read(&text).map(Content::Level)
}

fn is_object_file(name: &str, bytes: &[u8]) -> bool {
    matches!(
        Format::detect(name, bytes),
        Format::Obj | Format::Lc3ToolsObj
    )
}

fn code(bytes: &[u8]) -> Result<Content, InputError> {
    check_code_size(bytes).map(|()| Content::Code)
}

/// Refuses a file that is too large to be part of a program.
pub fn check_code_size(bytes: &[u8]) -> Result<(), InputError> {
    let help = "check that it is the right file, or split it into smaller ones";
    size::check(
        "this program",
        bytes.len(),
        gridstep_lc3::MAX_FILE_BYTES,
        help,
    )
}
