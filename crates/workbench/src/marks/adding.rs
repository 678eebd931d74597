//! Adds students to a class, and takes files the other way where it was a guess whose they are.

use std::collections::BTreeMap;

use gridstep_marking::{Class, ClassError, File, Grouping};

use super::{Entry, Marks};

/// Files that came together, and the students who sent them.
pub struct Batch {
    files: Vec<File>,
    class: Class,
}

/// Files that were taken as one student's or as a class, and could be the other.
pub(super) struct Doubt {
    assumed: Grouping,
    files: Vec<File>,
    /// How many students there were before them.
    students_before: usize,
    /// The students whom they updated, as they were before, each with their place in the class.
    replaced: Vec<(usize, Entry)>,
    passed_over_before: Vec<String>,
}

impl Marks {
    /// Sorts files by student, with a `pause` now and then. The marks are free meanwhile.
    pub fn sort<P: AsyncFn()>(
        &self,
        files: Vec<File>,
        pause: P,
    ) -> impl Future<Output = Result<Batch, ClassError>> + use<P> {
        let candidates = self.candidates();
        async move {
            let class = Class::sort(files.clone(), &candidates, None, pause).await?;
            Ok(Batch { files, class })
        }
    }

    /// Adds the new students, and updates those who are here already.
    pub fn add(&mut self, Batch { files, class }: Batch) {
        let (assumed, students_before) = (class.assumed, self.entries.len());
        let passed_over_before = self.passed_over.clone();
        let replaced = self.join(class);
        self.doubt = assumed.map(|assumed| Doubt {
            assumed,
            files,
            students_before,
            replaced,
            passed_over_before,
        });
    }

    pub fn assumed(&self) -> Option<Grouping> {
        self.doubt.as_ref().map(|doubt| doubt.assumed)
    }

    /// Gives the entries that it updates, as they were before.
    fn join(&mut self, class: Class) -> Vec<(usize, Entry)> {
        let mut replaced = Vec::new();
        let ids = self
            .entries
            .iter()
            .map(|entry| entry.student.identity().id.clone());
        let places: BTreeMap<String, usize> = ids.zip(0..).collect();
        for student in class.students {
            let Some(&index) = places.get(&student.identity().id) else {
                self.entries.push(Entry::new(student));
                continue;
            };
            let entry = &mut self.entries[index];
            replaced.push((index, entry.clone()));
            entry.student.update(student);
            (entry.is_due, entry.is_restored) = (true, false);
        }
        self.pass_over(class.passed_over);
        (self.system, self.is_saved) = (class.system.or(self.system), false);
        self.start();
        replaced
    }

    pub(super) fn pass_over(&mut self, paths: impl IntoIterator<Item = String>) {
        self.passed_over.extend(paths);
        self.passed_over.sort();
        self.passed_over.dedup();
    }

    pub(super) fn regroup(&mut self) {
        let Some(doubt) = self.doubt.take() else {
            return;
        };
        let other = match doubt.assumed {
            Grouping::Class => Grouping::OneStudent,
            _ => Grouping::Class,
        };
        // Files that would make too many students stay as they were taken.
        let Ok(class) = Class::new(doubt.files, &self.candidates(), Some(other)) else {
            return;
        };
        let kept = doubt.students_before;
        self.entries.truncate(kept);
        self.queue.drop_copies(|student| student >= kept);
        for (index, before) in doubt.replaced {
            // The options may have changed since.
            self.entries[index] = Entry {
                is_due: true,
                ..before
            };
        }
        (self.passed_over, self.table.chosen) = (doubt.passed_over_before, None);
        self.join(class);
    }
}
