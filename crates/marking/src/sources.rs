//! The source that counts for each student, laid out for a tool that looks for copying.

use crate::file_names::{FileNames, safe};
use crate::{Mark, name_as_sent};

/// Paths such as `123/Program4.asm`, each with its text as the student sent it, never a fixed copy's.
pub fn files<'a>(marks: &[&'a Mark]) -> Vec<(String, &'a str)> {
    let (mut names, mut files) = (FileNames::default(), Vec::new());
    for mark in marks {
        let folder = names.unique(&safe(mark.student.key()), "");
        for file in mark.original().code.iter().flat_map(|code| &code.files) {
            let name = name_as_sent(file.name.rsplit('/').next().unwrap_or_default());
            let (stem, extension) = match name.rsplit_once('.') {
                Some((stem, extension)) => (stem, format!(".{}", safe(extension))),
                None => (&*name, String::new()),
            };
            let path = names.unique(&format!("{folder}/{}", safe(stem)), &extension);
            files.push((path, &*file.text));
        }
    }
    files
}
