//! Names that any disk can hold, for files that are named after whatever a person or a program chose.

use std::collections::BTreeSet;

/// File systems allow 255 bytes, and Windows not many more for a whole path.
const LONGEST: usize = 160;
const LONGEST_EXTENSION: usize = 20;

/// The names that have been given out.
#[derive(Default)]
pub struct FileNames(BTreeSet<String>);

impl FileNames {
    /// No two are the same, even on a disk that ignores capitals.
    pub fn unique(&mut self, stem: &str, ending: &str) -> String {
        (1..=self.0.len() + 1)
            .map(|count| match count {
                1 => format!("{stem}{ending}"),
                _ => format!("{stem}-{count}{ending}"),
            })
            .find(|name| self.0.insert(name.to_lowercase().to_uppercase()))
            .expect("there are more names to try than are taken")
    }

    /// A path for a file, which keeps its extension. `folder` is empty, or ends with a slash.
    pub fn of_file(&mut self, folder: &str, name: &str) -> String {
        let name = name.trim_matches(['.', ' ']);
        let (stem, ending) = match name.rsplit_once('.') {
            Some((stem, extension)) if extension.len() <= LONGEST_EXTENSION => {
                (stem, format!(".{}", safe_name(extension, "")))
            }
            _ => (name, String::new()),
        };
        self.unique(&format!("{folder}{}", safe_name(stem, "file")), &ending)
    }
}

/// The text as one name in a path, with as little changed as can be. `noun` goes before one that cannot stand alone.
pub fn safe_name(text: &str, noun: &str) -> String {
    let is_barred = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let name = text[..text.floor_char_boundary(LONGEST)].replace(is_barred, "-");
    // Windows drops these from the end of a name, which also rules out `..`.
    let name = name.trim_end_matches(['.', ' ']);
    // Windows keeps these names for devices, whatever their extension.
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = match stem.trim_end_matches(char::is_numeric) {
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => stem.chars().count() <= 4,
        _ => false,
    };
    match name.is_empty() || is_device {
        true => format!("{noun}{name}"),
        false => name.into(),
    }
}
