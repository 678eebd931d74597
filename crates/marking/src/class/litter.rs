//! The files that come with a download and are nobody's work.

use std::collections::BTreeSet;

use super::gradescope::METADATA;
use crate::File;

/// Only known names count, since a student's own may start with a dot.
#[rustfmt::skip]
const LITTER: [&str; 24] = [
    "__macosx", "thumbs.db", "desktop.ini", ".ds_store", ".localized", ".directory", ".fseventsd",
    ".spotlight-v100", ".temporaryitems", ".trashes", ".git", ".github", ".gitignore",
    ".gitattributes", ".gitkeep", ".gitmodules", ".svn", ".vscode", ".idea", ".vs", ".devcontainer",
    ".keep", ".editorconfig", ".clang-format",
];

/// Whether a file or folder of this name was left by an archiver, an editor or a file browser.
pub fn is_litter(name: &str) -> bool {
    let is_editors_copy = name.ends_with('~') || name.starts_with('.') && name.ends_with(".swp");
    is_editors_copy
        || ["._", "~$", ".~lock."]
            .iter()
            .any(|own| name.starts_with(own))
        || LITTER.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// Moves the path of each piece of litter to `ignored`. A folder that held nothing else remains.
pub(crate) fn sweep(mut files: Vec<File>, ignored: &mut BTreeSet<String>) -> Vec<File> {
    let paths = BTreeSet::from_iter(files.iter().map(|file| file.path.clone()));
    for file in &mut files {
        // A backup without its original may be all that a student sent.
        let path = match file.path.strip_suffix('~') {
            Some(original) if !paths.contains(original) => original.to_owned(),
            _ => file.path.clone(),
        };
        let mut start = 0;
        for name in path.split_inclusive('/') {
            if is_litter(name.trim_end_matches('/')) {
                ignored.insert(file.path[..start + name.len()].into());
                file.path.truncate(start);
                break;
            }
            start += name.len();
        }
    }
    files.retain(|file| !file.path.is_empty());
    files
}

/// Whether a file describes a project, as a README or a licence does.
pub(super) fn describes_project(file: &File) -> bool {
    let name = file.name().to_ascii_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    ["readme", "license", "licence", "copying", "makefile"].contains(&stem)
}

/// Whether a file at the top of a download is about the class, and is no student.
pub(super) fn is_about_class(file: &File) -> bool {
    file.is_loose()
        && (describes_project(file)
            || ["index.html", METADATA].contains(&file.name())
            || file.has_extension_in(&["csv", "tsv", "xls", "xlsx", "ods"]))
}
