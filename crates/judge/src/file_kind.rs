//! Tells what kind of file something is, without assembling or compiling it. Whatever opens files asks here.

use gridstep_grid::{InputError, Level, MAX_FILE_BYTES, Rules, read};
use gridstep_language::Language;
use gridstep_lc3::{Format, has_origin, object};
use gridstep_text::RawFile;

use crate::c::signs::looks_like_c;
use crate::is_toml;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A source or an object file. It may have errors.
    Code(Language),
    /// An exercise or a course. It may have errors.
    Toml,
    /// One of Gridstep's own JSON formats, or something that starts as they do.
    Json,
    /// Anything else is read as a level in one of the exercises' own forms.
    Level(Result<Level, InputError>),
}

impl FileKind {
    /// The name counts only where the content leaves doubt, so give pasted text an empty one.
    /// `rules` says which game to expect, where the caller knows.
    pub fn of(name: &str, file: &RawFile, rules: Option<Rules>) -> FileKind {
        if is_toml(name) {
            return FileKind::Toml;
        }
        if Language::of_file(name) == Language::C {
            return FileKind::Code(Language::C);
        }
        let (named, lc3) = (Format::named(name), FileKind::Code(Language::Lc3));
        let is_object = || {
            matches!(
                Format::detect(name, file),
                Format::Obj | Format::Lc3ToolsObj
            )
        };
        match read::text(file) {
            // An exercise holds programs, and a course holds levels, so this comes first.
            Ok(text) if text.lines().any(states_toml_version) => FileKind::Toml,
            Ok(text) if starts_object(text) => FileKind::Json,
            Ok(text) if looks_like_c(text) => FileKind::Code(Language::C),
            // A program holds a drawing of the empty jungle, which must not be taken for a level.
            Ok(text) if has_origin(text) => lc3,
            Ok(text) => match read::level(text, rules) {
                Err(_) if named.is_some() || object::is_plainly_words(text) || is_object() => lc3,
                level => FileKind::Level(level),
            },
            // Only JSON may be so large. For the rest, the kind only chooses which limit to tell of.
            Err(error) if file.bytes.len() > MAX_FILE_BYTES => match named {
                _ if starts_object(file.text()) => FileKind::Json,
                Some(_) => lc3,
                None => FileKind::Level(Err(error)),
            },
            Err(_) if named == Some(Format::Source) || is_object() => lc3,
            Err(error) => FileKind::Level(Err(error)),
        }
    }
}

/// Refuses a file that is too large to be part of a program.
pub fn check_code_size(bytes: &[u8]) -> Result<(), InputError> {
    let help = "check that it is the right file, or split it into smaller ones";
    crate::check_size(
        "this program",
        bytes.len(),
        gridstep_lc3::MAX_FILE_BYTES,
        help,
    )
}

/// Whether a line is such as `gridstep = 1`.
fn states_toml_version(line: &str) -> bool {
    let pair = line.split('#').next().and_then(|code| code.split_once('='));
    pair.is_some_and(|(key, value)| key.trim() == "gridstep" && value.trim().parse::<u32>().is_ok())
}

/// A level's title may start with a brace too, but not with a quoted name after it.
fn starts_object(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '}']))
}
