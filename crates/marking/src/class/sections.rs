//! Joins the systems' downloads that lie side by side: one for each section, one of late work, or
//! a zip and the folder that it was unpacked to.

use std::collections::BTreeSet;

use super::download::{Download, entries};
use super::roll::Roll;
use super::systems::{self, Sender};
use super::{METADATA, System};
use crate::{Attempt, MAX_FILES};

/// More folders and zips than this are students, and are not looked into.
const MOST_SECTIONS: usize = 32;

impl Download<'_> {
    /// Replaces each folder or zip that is a download by what it holds.
    pub async fn join_sections(&mut self, pause: impl AsyncFn()) {
        let sender = |name: &str| Sender::named_in(name).or_else(|| systems::canvas(name));
        let mut holders = entries(&self.files);
        let senders = holders.keys().filter_map(|name| sender(name));
        let mut most_people = senders.filter(|one| !is_exercise(&one.attempt)).count();
        holders.retain(|name, files| {
            (!files[0].is_loose() || files[0].is_zip()) && sender(name).is_none()
        });
        if holders.len() > MOST_SECTIONS || self.files.iter().any(|file| file.path == METADATA) {
            return;
        }
        let (mut sections, mut count) = (Vec::new(), 0);
        for (name, files) in holders {
            let files = files.into_iter().cloned().collect();
            // Past the limit, the class is about to be refused.
            if count <= MAX_FILES
                && let Ok(section) = Download::unwrap(files, self.assignments, &pause).await
                && !section.wrappers.is_empty()
                && let Ok(roll) = Roll::call(&section, &pause).await
                && let people @ 1.. = people_in(&roll)
            {
                (most_people, count) = (most_people.max(people), count + section.files.len());
                sections.push((name.to_owned(), section));
            }
        }
        // One person's files with numbers in their names are no download, unless they lie beside one.
        for (name, mut section) in sections.into_iter().filter(|_| most_people > 1) {
            self.files.retain(|file| file.student_and_rest().0 != name);
            self.files.append(&mut section.files);
            self.passed_over.append(&mut section.passed_over);
            self.ignored.append(&mut section.ignored);
            pause().await;
        }
    }
}

/// How many people a system has surely named. A prefix that repositories share is too little to go by.
fn people_in(roll: &Roll) -> usize {
    let named = (roll.students.iter().map(|student| student.identity()))
        .filter(|own| own.attempts.iter().any(|(_, one)| !is_exercise(one)))
        .filter(|_| roll.system != Some(System::GitHubClassroom));
    let names = named.map(|own| {
        if own.name == "anon" {
            &own.id
        } else {
            &own.name
        }
    });
    BTreeSet::from_iter(names).len()
}

/// `lab_3_1_loops.c` looks like a name from Canvas, but no upload there has so low a number.
fn is_exercise(attempt: &Attempt) -> bool {
    (1..10).contains(&attempt.upload)
}
