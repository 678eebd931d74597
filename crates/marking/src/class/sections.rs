//! Joins the downloads that lie side by side: one for each section, one of late work, or a zip and
//! the folder that it was unpacked to.

use std::collections::BTreeSet;

use super::download::{Download, Guess, entries, words};
use super::litter::is_about_class;
use super::roll::Roll;
use super::systems::{self, Sender};
use super::{Grouping, METADATA, System};
use crate::{Attempt, File, Homework, MAX_FILES};

/// More folders and zips than this are students, and are not looked into.
const MOST_SECTIONS: usize = 32;
const SECTION_WORDS: [&str; 4] = ["section", "sec", "tutorial", "recitation"];

impl Download<'_> {
    /// Replaces each folder or zip that is a download by what it holds.
    pub async fn join_sections(&mut self, pause: impl AsyncFn()) {
        let sender = |name: &str| Sender::named_in(name).or_else(|| systems::canvas(name));
        let mut holders = entries(&self.files);
        let senders = holders.keys().filter_map(|name| sender(name));
        let mut most_people = senders.filter(|one| !is_exercise(&one.attempt)).count();
        holders.retain(|name, files| is_holder(files) && sender(name).is_none());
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

    /// Whether the folders and zips look like sections that no system named.
    pub async fn guess_sections(
        &self,
        homework: Option<&Homework>,
        pause: impl AsyncFn(),
    ) -> Option<Guess> {
        let all = entries(&self.files);
        let holders = Vec::from_iter(all.iter().filter(|(_, files)| is_holder(files)));
        if holders.len() > MOST_SECTIONS {
            return None;
        }
        let mut crowded = Vec::new();
        for (name, files) in &holders {
            let mut inside = self.inside_section(files, &pause).await.unwrap_or_default();
            inside.retain(|file| {
                let own = file.student_and_rest().0;
                let is_homework = homework.is_some_and(|homework| {
                    !is_holder(&[file]) || homework.named_by_folder(own).is_some()
                });
                names_section(name) || self.may_name_person(own) && !is_homework
            });
            if entries(&inside).len() > 1 && self.entries_with_a_program(&inside) > 1 {
                crowded.push(**name);
            }
        }
        let has_loose_source =
            (self.files.iter()).any(|file| file.is_loose() && self.is_source(file));
        let are_most = crowded.len() * 2 + usize::from(!has_loose_source) > all.len();
        (are_most || crowded.into_iter().any(names_section)).then(|| Guess {
            grouping: Grouping::Sections,
            is_unsure: !holders.iter().all(|(name, _)| names_section(name)),
        })
    }

    /// Makes a student of each file or folder inside each folder or zip.
    pub async fn open_sections(&mut self, homework: Option<&Homework>, pause: impl AsyncFn()) {
        let mut opened = Vec::from_iter(
            self.files
                .iter()
                .filter(|file| is_about_class(file))
                .cloned(),
        );
        for (name, files) in entries(&self.files) {
            match self.inside_section(&files, &pause).await {
                Some(mut inside) => {
                    if let Some(homework) = homework
                        && let Some(by_owner) = self.by_owner(&inside, homework, &pause).await
                    {
                        inside = by_owner.files;
                    }
                    opened.extend(inside.into_iter().map(|file| file.under(name)));
                }
                None => opened.extend(files.into_iter().cloned()),
            }
        }
        (self.files, self.has_sections) = (opened, true);
    }

    /// `None` for a plain file, or a zip that cannot be opened.
    pub async fn inside_section(
        &self,
        files: &[&File],
        pause: impl AsyncFn(),
    ) -> Option<Vec<File>> {
        let files = files.iter().copied().cloned().collect();
        let section = Download::unwrap(files, self.assignments, pause)
            .await
            .ok()?;
        match section.wrappers.len() {
            0 => None,
            // A section's only student keeps their folder.
            2.. if section.guess().grouping == Grouping::OneStudent => Some(section.as_named),
            _ => Some(section.files),
        }
    }
}

fn names_section(name: &str) -> bool {
    words(&name.to_lowercase()).any(|word| SECTION_WORDS.contains(&word))
}

pub(super) fn is_holder(files: &[&File]) -> bool {
    !files[0].is_loose() || files[0].is_zip()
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
