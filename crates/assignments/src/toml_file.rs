//! What exercise and course files share: TOML with a version, and errors with a place.

mod error;
mod fields;

use toml::de::{DeTable, DeValue};

pub use error::TomlError;
pub use fields::{Field, Read, Table};

/// The version of both formats, which a file gives as `gridstep = 1`.
pub const VERSION: i64 = 1;
/// The longest title.
pub const MAX_LINE: usize = 300;
/// The longest brief, notes, input or file of a case.
pub const MAX_TEXT: usize = 60_000;

/// Gives `read` the file's top table, if it is TOML of this version and within the limit.
pub fn read<T>(text: &str, most_bytes: usize, read: impl FnOnce(&Table) -> Read<T>) -> Read<T> {
    check_size(text, most_bytes)?;
    if gridstep_text::is_binary(text) {
        let help = "save it as plain text";
        return Err(TomlError::new(text, 0..0, "this is not a text file", help));
    }
    let root = DeTable::parse(text).map_err(|error| TomlError::of_syntax(text, &error))?;
    let root = DeValue::Table(root.into_inner());
    let whole = Field {
        file: text,
        name: "",
        name_range: 0..0,
        value: &root,
        range: 0..0,
    };
    let table = whole.table("")?;
    // A later version may have fields that this one does not know, so it is looked at first.
    let version = table.required("gridstep", "1")?;
    if version.integer(VERSION + 1..=i64::MAX).is_ok() {
        let message = format!(
            "this file is version {}, and this Gridstep reads version {VERSION}",
            version.source()
        );
        return Err(version.error(message, "open it in a newer Gridstep"));
    }
    (version.integer(VERSION..=VERSION)).map_err(|_| version.wrong("1, without quotes"))?;
    read(&table)
}

/// A new file from a template, whose first line is its version. `id` is letters, digits and hyphens.
pub fn with_id(template: &str, id: &str) -> String {
    let line = format!(
        "\nid = \"{id}\"    # Students' work is kept under this. Change it only in a copy.\n"
    );
    template.replacen('\n', &line, 1)
}

impl Table<'_> {
    /// The `id` of an exercise, a course or a lesson.
    pub fn id(&self) -> Read<Option<String>> {
        self.optional("id", |field| field.line(MAX_LINE).map(String::from))
    }
}

pub fn check_size(text: &str, most_bytes: usize) -> Read<()> {
    if text.len() <= most_bytes {
        return Ok(());
    }
    let message = format!(
        "the file is larger than the limit of {} kB",
        most_bytes >> 10
    );
    Err(TomlError::new(
        text,
        0..0,
        message,
        "use fewer or smaller cases",
    ))
}
