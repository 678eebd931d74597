//! What a file's name says about it.

/// A name without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In either case.
pub fn has_extension(name: &str, extension: &str) -> bool {
    (name.rsplit_once('.')).is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

pub fn is_toml(name: &str) -> bool {
    has_extension(name, "toml")
}

pub fn is_header(name: &str) -> bool {
    has_extension(name, "h")
}

/// Whether a path says that its file has been set aside.
pub fn is_old(path: &str) -> bool {
    path.ends_with('~')
        || ["old", "backup", "bak"]
            .iter()
            .any(|word| has_word(path, word))
}

pub fn is_copy(path: &str) -> bool {
    has_word(path, "copy")
}

pub(crate) fn has_word(path: &str, word: &str) -> bool {
    (path.split(|one: char| !one.is_alphabetic())).any(|own| own.eq_ignore_ascii_case(word))
}
