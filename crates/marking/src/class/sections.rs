//! Joins the systems' downloads that lie side by side: one for each section, one of late work, or
//! a zip and the folder that it was unpacked to.

use std::collections::BTreeSet;

use super::download::{Download, entries};
use super::roll::Roll;
use super::systems::{self, Sender};
use super::{METADATA, System};
use crate::MAX_FILES;

/// More folders and zips than this are students, and are not looked into.
const MOST_SECTIONS: usize = 32;

impl Download<'_> {
    /// Replaces each folder or zip that is a download by what it holds.
    pub async fn join_sections(&mut self, pause: impl AsyncFn()) {
        let is_named = |name: &str| Sender::named_in(name).or(systems::canvas(name)).is_some();
        let (named, mut holders): (Vec<_>, Vec<_>) =
            (entries(&self.files).into_iter()).partition(|(name, _)| is_named(name));
        holders.retain(|(_, files)| !files[0].is_loose() || files[0].is_zip());
        if holders.len() > MOST_SECTIONS || self.files.iter().any(|file| file.path == METADATA) {
            return;
        }
        let (mut sections, mut most_students, mut room) = (Vec::new(), named.len(), MAX_FILES);
        for (name, files) in holders {
            let files = files.into_iter().cloned().collect();
            if let Ok(section) = Download::unwrap(files, self.graders, &pause).await
                && !section.wrappers.is_empty()
                && let Ok(roll) = Roll::call(&section, &pause).await
                && roll
                    .system
                    .is_some_and(|own| own != System::GitHubClassroom)
            {
                let count = section.files.len();
                most_students = most_students.max(roll.students.len());
                sections.push((name.to_owned(), section));
                // The class is about to be refused.
                let Some(left) = room.checked_sub(count) else {
                    break;
                };
                room = left;
            }
        }
        // One file with numbers in its name is no download, unless it lies beside one.
        if most_students < 2 {
            return;
        }
        for (name, mut section) in sections {
            self.files.retain(|file| file.student_and_rest().0 != name);
            let known = self.files.iter().map(|file| (&file.path, file.size));
            let known = BTreeSet::from_iter(known);
            section
                .files
                .retain(|file| !known.contains(&(&file.path, file.size)));
            self.files.append(&mut section.files);
            self.passed_over.append(&mut section.passed_over);
            self.ignored.append(&mut section.ignored);
            pause().await;
        }
    }
}
