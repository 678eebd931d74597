//! The source that counts for each student, laid out for a tool that looks for copying.

use gridstep_text::{FileNames, safe_name};

use crate::{Mark, name_as_sent};

/// Paths such as `123/Program4.asm`, each with its text as the student sent it, never a fixed copy's.
pub fn files<'a>(marks: &[&'a Mark]) -> Vec<(String, &'a str)> {
    let (mut names, mut files) = (FileNames::default(), Vec::new());
    for mark in marks {
        let folder = names.unique(&safe_name(mark.student.key(), "student"), "") + "/";
        for file in mark.original().code.iter().flat_map(|code| &code.files) {
            let name = name_as_sent(file.name.rsplit('/').next().unwrap_or_default());
            files.push((names.of_file(&folder, &name), &*file.text));
        }
    }
    files
}
