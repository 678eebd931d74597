//! Reads what a file holds, without running anything.

use gridstep_assignments::{ASSEMBLER, Assembler};
use gridstep_grid::{InputError, Level, Rules, read};
use gridstep_judge::{FileKind, check_code_size};
use gridstep_language::{Code, Language};
use gridstep_text::RawFile;

use crate::{Document, backup, json, level_file};

/// The largest file that is worth reading at all. Only drafts or saved marks may be so large.
pub const MAX_BYTES: usize = backup::MAX_BYTES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Document(Document),
    /// A source or an object file. It may have errors.
    Code(Language),
    /// An exercise or a course. It may have errors.
    Toml,
    Drafts(backup::Backup),
    /// A class's saved marks, which only the Mark screen reads.
    Marks,
}

/// The name counts only where the content leaves doubt, so give pasted text an empty one.
pub fn content(name: &str, bytes: &[u8]) -> Result<Content, InputError> {
    let file = &RawFile::new(bytes);
    of_kind(FileKind::of(name, file, None), file)
}

/// Reads a level in any form, a linked list included, and any program that comes with it. `rules`
/// says which game to expect, where the caller knows.
pub fn level(bytes: &[u8], rules: Option<Rules>) -> Result<(Level, Code), InputError> {
    level_with(&RawFile::new(bytes), rules, Some(ASSEMBLER))
}

/// As [`level`]. Without an assembler, it refuses a linked list.
pub(crate) fn level_with(
    file: &RawFile,
    rules: Option<Rules>,
    assembler: Option<Assembler>,
) -> Result<(Level, Code), InputError> {
    const IN_THE_PAGE: &str = "open it in Gridstep's page, then download what you need";
    let refuse = |what, help| Err(InputError::new(format!("this file is {what}"), help));
    let (mut level, code) = match of_kind(FileKind::of("", file, rules), file) {
        Ok(Content::Document(Document {
            level: Some(level),
            code,
        })) => (level, code),
        Ok(Content::Code(Language::Lc3)) => match assembler {
            Some(own) => ((own.read_list)(file)?, Code::default()),
            None => {
                return refuse(
                    "for the LC-3, whose tools have not been downloaded",
                    "check the connection",
                );
            }
        },
        // With no name to go by, a .hex file of digits alone is known only by the list in it.
        Err(refusal) => {
            let own = assembler
                .filter(|own| (own.has_list)(file))
                .ok_or(refusal)?;
            ((own.read_list)(file)?, Code::default())
        }
        Ok(Content::Document(_)) => return refuse("a program, with no level", IN_THE_PAGE),
        Ok(Content::Code(Language::C)) => {
            let help = "name the level that it reads, such as blocks1.txt";
            return refuse("a C program, not a level", help);
        }
        Ok(Content::Toml) => {
            let help =
                "open it in Gridstep's page, or give an exercise to `gridstep check --exercise`";
            return refuse("an exercise or a course, not one level or program", help);
        }
        Ok(Content::Drafts(_) | Content::Marks) => {
            let what = "a backup of drafts or a class's marks, not one level or program";
            return refuse(what, IN_THE_PAGE);
        }
    };
    if let Some(expected) = rules {
        level.rules = expected.or_variant(level.rules)?;
    }
    Ok((level, code))
}

fn of_kind(kind: FileKind, file: &RawFile) -> Result<Content, InputError> {
    match kind {
        FileKind::Code(language) => check_code_size(file.bytes).map(|()| Content::Code(language)),
        FileKind::Toml => check_code_size(file.bytes).map(|()| Content::Toml),
        FileKind::Level(level) => Ok(Content::Document(level?.into())),
        FileKind::Json => read_json(file),
    }
}

fn read_json(file: &RawFile) -> Result<Content, InputError> {
    backup::check_size(file.bytes.len())?;
    let text = file.text();
    if json::find_key(text, "marks").is_some() {
        return Ok(Content::Marks);
    }
    if backup::is_backup(text) {
        return backup::read(text).map(Content::Drafts);
    }
    read::check_size(file.bytes.len())?;
    level_file::read(text).map(Content::Document)
}
