//! Gives each student of a homework a folder, where the files lie side by side as `ann_sum.c`, or by
//! exercise as `sum/ann.c`.

use gridstep_judge::names::stem;
use std::collections::{BTreeMap, BTreeSet};

use super::download::{Download, entries};
use super::litter::is_about_class;
use super::sections::is_holder;
use crate::{File, Homework};

const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];

/// Some files, with each under the name of its student where its own name tells that.
pub(super) struct ByOwner {
    pub files: Vec<File>,
    /// The exercises that each student's files are named for.
    exercises: BTreeMap<String, BTreeSet<usize>>,
}

impl ByOwner {
    pub fn students(&self) -> usize {
        self.exercises.len()
    }

    /// One student may have `find_max.c` and `my_sum.c`, but hardly two of each kind.
    pub fn is_surely_a_class(&self) -> bool {
        let mut shared = self.exercises.values().filter(|own| own.len() > 1);
        shared
            .next()
            .is_some_and(|first| shared.any(|other| !other.is_disjoint(first)))
    }
}

impl Download<'_> {
    /// `None` where no name tells of a student.
    pub async fn by_owner(
        &self,
        files: &[File],
        homework: &Homework,
        pause: impl AsyncFn(),
    ) -> Option<ByOwner> {
        let by_owner = match self.by_exercise(files, homework, pause).await {
            Some(by_owner) => by_owner,
            None => self.side_by_side(files, homework),
        };
        (!by_owner.exercises.is_empty()).then_some(by_owner)
    }

    fn side_by_side(&self, files: &[File], homework: &Homework) -> ByOwner {
        let mut exercises = BTreeMap::<_, BTreeSet<_>>::new();
        let owners = Vec::from_iter(files.iter().map(|file| {
            let owner = self
                .owner_in_name(file, homework)
                .filter(|_| is_at_top(file))?;
            (exercises.entry(owner.clone()).or_default()).extend(homework.named_by_file(file));
            Some(owner)
        }));
        // A header or a report goes with the programs whose names start as its own does.
        let by_start = |file: &File| {
            let name = file.name().to_lowercase();
            let mut starts = name.rmatch_indices(SEPARATORS).map(|(end, _)| &name[..end]);
            (starts.find(|&own| is_at_top(file) && exercises.contains_key(own))).map(String::from)
        };
        let files =
            files
                .iter()
                .zip(owners)
                .map(|(file, owner)| match owner.or_else(|| by_start(file)) {
                    Some(owner) => file.in_folder(&owner),
                    None => file.clone(),
                });
        ByOwner {
            files: files.collect(),
            exercises,
        }
    }

    /// `None` unless each folder and zip is named for an exercise, and they hold several students' work.
    async fn by_exercise(
        &self,
        files: &[File],
        homework: &Homework,
        pause: impl AsyncFn(),
    ) -> Option<ByOwner> {
        let mut holders = entries(files);
        holders.retain(|_, files| is_holder(files));
        let named = holders.keys().map(|name| homework.named_by_folder(name));
        let named: Vec<_> = named.collect::<Option<_>>()?;
        let others = files
            .iter()
            .filter(|file| !holders.contains_key(file.student_and_rest().0));
        let mut found = ByOwner {
            files: others.cloned().collect(),
            exercises: BTreeMap::new(),
        };
        for ((folder, files), exercise) in holders.iter().zip(named) {
            for file in self.inside_section(files, &pause).await? {
                if is_about_class(&file) {
                    found.files.push(file);
                    continue;
                }
                let (name, rest) = file.student_and_rest();
                let stem = if rest.is_none() { stem(name) } else { name };
                let owner = (self
                    .owner_in_name(&file, homework)
                    .filter(|_| rest.is_none()))
                .or_else(|| {
                    self.person_in(&stem.to_lowercase())
                        .filter(|_| homework.named_by_file(&File::unread(name, 0)).is_empty())
                });
                let Some(owner) = owner else {
                    found.files.push(file.in_folder(folder));
                    continue;
                };
                if rest.is_some() || file.is_zip() || self.is_source(&file) {
                    found
                        .exercises
                        .entry(owner.clone())
                        .or_default()
                        .insert(exercise);
                }
                let own = file.inside(name).unwrap_or_else(|| file.clone());
                found
                    .files
                    .push(own.in_folder(&format!("{owner}/{folder}")));
            }
        }
        (found.exercises.len() > 1).then_some(found)
    }

    fn owner_in_name(&self, file: &File, homework: &Homework) -> Option<String> {
        let [before, after] = homework.around_name(file)?;
        match file.is_zip() {
            // `max_smith.zip` may well be all of Max's homework.
            true => self.person_in(&before),
            false if !self.is_source(file) && !file.has_extension_in(&["h"]) => None,
            false => self.person_in(&before).or_else(|| self.person_in(&after)),
        }
    }

    /// What is left of `lab3_ann_lee_v2` without the words about the work.
    fn person_in(&self, name: &str) -> Option<String> {
        let is_about_work = |piece: &&str| {
            let word = piece.trim_matches(SEPARATORS);
            word.is_empty() || word.starts_with('(') || self.names_work(word)
        };
        let pieces = name
            .split_inclusive(SEPARATORS)
            .filter(|own| !is_about_work(own));
        let person = String::from_iter(pieces)
            .trim_matches(SEPARATORS)
            .to_owned();
        // A short number counts versions, and a long one is a student's.
        (person.len() > 2 || person.contains(char::is_alphabetic)).then_some(person)
    }
}

/// A file that came with a folder of its own is that student's, whatever it is called.
fn is_at_top(file: &File) -> bool {
    !file.path.contains('/')
}
