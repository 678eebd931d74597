//! Finds which of a student's files is for which exercise: by its name, or else by trying it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gridstep_judge::c::has_main;
use gridstep_judge::names::stem;
use gridstep_judge::{Assignment, Options};
use gridstep_language::SourceFile;
use gridstep_text::{RawFile, decode, words_and_numbers};
use serde::{Deserialize, Serialize};

use super::{Homework, Outline};
use crate::class::names_before_canvas;
use crate::marking::Marking;
use crate::marking::OTHER_ARCHIVES;
use crate::{File, Marked, Parcel, Row, name_as_sent};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkedHomework {
    pub(crate) outline: Outline,
    /// The path of the student's first file or folder.
    pub(crate) path: String,
    /// The submissions for each exercise.
    pub(crate) rows: Vec<Vec<Row>>,
    /// The paths of the files that may be work, and that count for no exercise.
    pub(crate) strays: Vec<String>,
}

/// For each exercise, the words of its title and of each of its starter's file names.
pub(super) struct Names(Vec<Vec<Vec<String>>>);

impl Names {
    pub fn new(exercises: &[(String, Arc<dyn Assignment>)]) -> Names {
        Names(Vec::from_iter(
            exercises.iter().map(|(title, own)| names_of(title, &**own)),
        ))
    }
}

fn names_of(title: &str, exercise: &dyn Assignment) -> Vec<Vec<String>> {
    // Students give these names to any program.
    let usual = ["main", stem(&exercise.language().empty_program().name)].map(words_and_numbers);
    let starter = exercise.starter();
    let files = exercise.makeup().own_files(&starter);
    let names = (files.map(|file| stem(&file.name)).chain([title])).map(words_and_numbers);
    Vec::from_iter(names.filter(|own| !own.is_empty() && !usual.contains(own)))
}

/// See [`Report::fit_of_name`](gridstep_judge::Report::fit_of_name).
pub(crate) fn fit_of_name(path: &str, exercise: &dyn Assignment) -> i8 {
    let names = names_of(&exercise.name().name, exercise);
    let own = Vec::from_iter(
        path.split('/')
            .flat_map(|own| words_and_numbers(&name_as_sent(own))),
    );
    let is_test = |words: &Vec<String>| words.iter().any(|word| word == "test" || word == "tests");
    let is_named = (names.iter()).any(|name| own.windows(name.len()).any(|run| run == name));
    i8::from(is_named) - 2 * i8::from(is_test(&own) && !names.iter().any(is_test))
}

impl Homework {
    /// The exercises whose name is the longest within a file's name.
    pub(crate) fn named_by_file(&self, file: &File) -> Vec<usize> {
        // Canvas adds `-1` to a name that was sent before, but `part-1.c` may be the name itself.
        let before_canvas = names_before_canvas(file.name()).into_iter().next();
        let own = words_and_numbers(stem(
            &before_canvas.unwrap_or_else(|| name_as_sent(file.name())),
        ));
        self.longest(|exercise, name| {
            (file.is_source_for(&*self.assignments[exercise]) || !self.is_source(file))
                && own.windows(name.len()).any(|run| run == name)
        })
    }

    /// What a file's name has before and after that of its exercise, in small letters.
    pub(crate) fn around_name(&self, file: &File) -> Option<[String; 2]> {
        let own = stem(file.name()).to_lowercase();
        let (words, mut end) = (words_and_numbers(&own), 0);
        let spans = Vec::from_iter(words.iter().map(|word| {
            let start = end + own[end..].find(word).unwrap_or(0);
            end = start + word.len();
            start..end
        }));
        let names = self.names.0[*self.named_by_file(file).first()?].iter();
        let places = names.filter_map(|name| {
            Some((
                name.len(),
                words.windows(name.len()).rposition(|run| run == name)?,
            ))
        });
        let (count, first) = places.max()?;
        Some(
            [
                &own[..spans[first].start],
                &own[spans[first + count - 1].end..],
            ]
            .map(String::from),
        )
    }

    /// The one exercise that has the very name of a folder or zip.
    pub(crate) fn named_by_folder(&self, folder: &str) -> Option<usize> {
        let own = words_and_numbers(name_as_sent(folder).trim_end_matches(".zip"));
        let named = self.longest(|_, name| name == own);
        named.first().copied().filter(|_| named.len() == 1)
    }

    fn longest(&self, fits: impl Fn(usize, &[String]) -> bool) -> Vec<usize> {
        let length = |&exercise: &usize| {
            let fitting = self.names.0[exercise]
                .iter()
                .filter(|name| fits(exercise, name));
            fitting.map(Vec::len).max()
        };
        let all = 0..self.assignments.len();
        let longest = all.clone().filter_map(|own| length(&own)).max();
        all.filter(|own| longest.is_some() && length(own) == longest)
            .collect()
    }

    /// The one exercise whose starter has the very name of a file, even a name that any program may have.
    fn with_starter_named_as(&self, row: &Row) -> Option<usize> {
        let name = name_as_sent(File::unread(&row.name, 0).name());
        let mut all = (0..self.assignments.len()).filter(|&exercise| {
            let assignment = &self.assignments[exercise];
            let starter = assignment.starter();
            (assignment.makeup().own_files(&starter))
                .any(|own| own.name.eq_ignore_ascii_case(&name))
        });
        all.next().filter(|_| all.next().is_none())
    }

    fn is_source(&self, file: &File) -> bool {
        (self.assignments.iter()).any(|own| file.is_source_for(&**own))
    }

    /// The exercises that a path is named for. `top` is the student's own folder, which bears their name.
    fn named_by(&self, path: &str, top: &str) -> Vec<usize> {
        // A marker's fixed copy is a bundle.
        if let Some(bundled) = (0..self.assignments.len()).find(|&own| self.folder(own).holds(path))
        {
            return vec![bundled];
        }
        let by_file = self.named_by_file(&File::unread(path, 0));
        let folders = path.rsplit_once('/').filter(|&(own, _)| own != top);
        match folders.and_then(|(own, _)| self.named_by_folder(own.rsplit('/').next()?)) {
            Some(by_folder) if by_file.len() != 1 => vec![by_folder],
            _ => by_file,
        }
    }

    pub(crate) async fn mark(&self, parcel: &Parcel, options: Options) -> Marked {
        let mut owners = BTreeMap::from_iter(
            (parcel.files.iter()).map(|(path, _)| (&**path, self.named_by(path, &parcel.name))),
        );
        // One file may serve several exercises that ask for its name. Of several such, each is for one.
        let mut namesakes = BTreeMap::<_, Vec<_>>::new();
        for (path, named) in owners.iter_mut().filter(|(_, named)| named.len() > 1) {
            let name = name_as_sent(File::unread(path, 0).name());
            namesakes.entry(name).or_default().push(named);
        }
        (namesakes
            .into_values()
            .filter(|all| all.len() > 1)
            .flatten())
        .for_each(Vec::clear);

        let (mut rows, mut tries) = (Vec::new(), Vec::new());
        for (exercise, assignment) in self.assignments.iter().enumerate() {
            let is_own = |path: &str| owners[path].contains(&exercise);
            let is_free = |path: &str| owners[path].is_empty();
            // A program may borrow from another exercise's files, unless `submit` says what it is made of.
            let mut within_reach = parcel.clone();
            (within_reach.files).retain(|(path, bytes)| {
                // Another exercise's `main` would claim a file that it borrows from this one.
                let is_piece = || !bytes.as_ref().is_ok_and(|own| has_main(&decode(own)));
                is_own(path)
                    || is_free(path)
                    || assignment.makeup().submitted.is_empty() && is_piece()
            });
            let own = submissions(within_reach.clone(), is_own, assignment, options).await;
            if own
                .iter()
                .all(|row| row.report.is_starter || !may_be_work(row))
            {
                let others = submissions(within_reach, is_free, assignment, options).await;
                tries.extend(others.into_iter().map(|row| (exercise, row)));
            }
            rows.push(own);
        }
        for (exercise, row) in best_fits(tries, |row| self.with_starter_named_as(row)) {
            rows[exercise].push(row);
        }
        self.conclude(rows, parcel)
    }

    fn conclude(&self, rows: Vec<Vec<Row>>, parcel: &Parcel) -> Marked {
        let programs = rows.iter().flatten().filter_map(|row| row.code.as_ref());
        let sources = Vec::from_iter(programs.flat_map(|code| &code.files));
        let (mut passed_over, mut strays) = (Vec::new(), Vec::new());
        for (path, bytes) in &parcel.files {
            let (file, read) = (File::unread(path, 0), bytes.as_deref().unwrap_or_default());
            let is_piece = || {
                let text = SourceFile::read(file.name(), read).text;
                bytes.is_ok() && sources.iter().any(|own| own.text == text)
            };
            let is_source = self.is_source(&file);
            if rows.iter().flatten().any(|row| row.name == *path)
                || (is_source || file.has_extension_in(&["h"])) && is_piece()
            {
                continue;
            }
            passed_over.push(path.clone());
            let name = name_as_sent(file.name());
            let is_data = |own: &Arc<dyn Assignment>| {
                own.makeup().provides(&name) || own.is_input_file(&name, &RawFile::new(read))
            };
            let is_built_from = |row: &Row| stem(&row.name) == stem(path);
            if is_source && self.assignments.iter().any(is_data) {
                if parcel.is_loose && parcel.may_be_data {
                    return Marked {
                        passed_over,
                        ..Marked::default()
                    };
                }
            } else if is_source && !rows.iter().flatten().any(is_built_from)
                || file.is_zip()
                || file.has_extension_in(&OTHER_ARCHIVES)
            {
                strays.push(path.clone());
            }
        }
        passed_over.sort();
        let homework = MarkedHomework {
            outline: self.outline.clone(),
            path: parcel.name.clone(),
            rows,
            strays,
        };
        Marked {
            rows: Vec::new(),
            passed_over,
            homework: Some(homework),
        }
    }
}

/// Marks the wanted files. The parcel's others may be pieces of their programs.
async fn submissions(
    parcel: Parcel,
    is_wanted: impl Fn(&str) -> bool,
    assignment: &Arc<dyn Assignment>,
    options: Options,
) -> Vec<Row> {
    let paths = parcel.files.iter().map(|(path, _)| path.clone());
    let paths = BTreeSet::from_iter(paths.filter(|path| is_wanted(path)));
    let marking = Marking::of_parcel(parcel, assignment.clone(), options);
    let mut rows = marking.of_only(&paths).run().await.rows;
    // The row that says that there is no submission is named for the student.
    rows.retain(|row| may_be_work(row) || paths.contains(&row.name));
    rows
}

fn may_be_work(row: &Row) -> bool {
    row.code.is_some() || row.report.needs_person
}

/// Gives each exercise at most one of the files that were tried on it, starting from the best fit of all.
fn best_fits(
    mut tries: Vec<(usize, Row)>,
    named: impl Fn(&Row) -> Option<usize>,
) -> Vec<(usize, Row)> {
    let mut fits = Vec::new();
    tries.retain(|(_, row)| may_be_work(row) && !row.report.is_starter);
    // A name such as `main.asm` counts for less than passing everything, since any program may have it.
    let is_named = |(exercise, row): &(usize, Row)| named(row) == Some(*exercise);
    tries.sort_by_cached_key(|own @ (_, row)| {
        Reverse((
            row.report.passed(),
            is_named(own),
            share_passed(row),
            row.report.needs_person,
        ))
    });
    while let Some(first @ (_, row)) = tries.first() {
        // A file that passes nothing is placed only where nothing else is left, for the sake of its feedback.
        if share_passed(row) == 0 && !row.report.needs_person && !is_named(first) && tries.len() > 1
        {
            break;
        }
        let (exercise, row) = tries.remove(0);
        // What could not be checked may be the work for any exercise, and one file may solve several.
        tries.retain(|(other, own)| {
            *other != exercise
                && (own.name != row.name || row.report.needs_person || own.report.passed())
        });
        fits.push((exercise, row));
    }
    fits
}

/// In millionths of the cases.
fn share_passed(row: &Row) -> u64 {
    let parts = row.report.parts.iter();
    let passed: u64 = parts.clone().map(|part| part.passed as u64).sum();
    passed * 1_000_000 / parts.map(|part| part.cases as u64).sum::<u64>().max(1)
}
