//! Sorts a class's files by student. It opens only the zips that wrap the class, the files in which
//! a system names its students, and enough of a small folder to tell what it holds.

mod download;
mod gradescope;
mod litter;
mod owners;
mod roll;
mod sections;
mod systems;

use std::sync::Arc;

use futures_util::FutureExt;
use gridstep_judge::Assignment;
use serde::{Deserialize, Serialize};

pub(crate) use download::MOST_VERSIONS;
pub(crate) use gradescope::METADATA;
pub use litter::is_litter;
pub(crate) use litter::sweep;
pub use systems::{System, name_as_sent};
pub(crate) use systems::{is_number, moodle_sender, names_before_canvas, own_name, return_prefix};

use crate::{
    ClassError, File, Homework, Identity, MAX_BYTES, MAX_FILES, MAX_STUDENTS, STUDENT_READING,
    Student,
};
use download::Download;
use roll::Roll;

#[derive(Clone)]
pub struct Class {
    /// In the order of their files' names.
    pub students: Vec<Student>,
    /// The class's own documents, and loose files that lie beside a program of the same name.
    pub passed_over: Vec<String>,
    /// What archivers, editors and version control left behind.
    pub ignored: Vec<String>,
    /// The system that the download came from.
    pub system: Option<System>,
    /// How the files were taken, where they could be taken two ways. Nobody should get a mark
    /// until the marker has chosen.
    pub assumed: Option<Grouping>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grouping {
    OneStudent,
    /// Each file or folder is a student.
    Class,
    /// Each folder or zip holds several students.
    Sections,
}

impl Class {
    /// Takes all that was dropped or named. One folder or one zip is the class, or one student's
    /// work; of several, each is a student. `assignments` are all those that it could be
    /// for. A class that is too large is refused before it is read.
    pub fn new(
        files: Vec<File>,
        assignments: &[Arc<dyn Assignment>],
        grouping: Option<Grouping>,
    ) -> Result<Class, ClassError> {
        Class::for_homework(files, assignments, None, grouping)
    }

    /// As [`Class::new`]. Where there is a homework, a student is expected to have several programs.
    pub fn for_homework(
        files: Vec<File>,
        assignments: &[Arc<dyn Assignment>],
        homework: Option<&Homework>,
        grouping: Option<Grouping>,
    ) -> Result<Class, ClassError> {
        let sorting = Class::sort(files, assignments, homework, grouping, async || ());
        sorting
            .now_or_never()
            .expect("it waits only for its pauses")
    }

    /// As [`Class::for_homework`], with a `pause` after each pass over the files, in which a page can draw.
    pub async fn sort(
        files: Vec<File>,
        assignments: &[Arc<dyn Assignment>],
        homework: Option<&Homework>,
        grouping: Option<Grouping>,
        pause: impl AsyncFn(),
    ) -> Result<Class, ClassError> {
        check_size(files.len(), 0)?;
        let mut download = Download::unwrap(files, assignments, &pause).await?;
        if grouping != Some(Grouping::OneStudent) {
            download.join_sections(&pause).await;
        }
        check_size(download.files.len(), 0)?;
        pause().await;
        let mut roll = Roll::call(&download, &pause).await?;

        pause().await;
        let by_owner = match homework.filter(|_| roll.system.is_none()) {
            Some(homework) => download.by_owner(&download.files, homework, &pause).await,
            None => None,
        };
        let (mut grouping, mut assumed) = (grouping, None);
        if grouping.is_none() {
            let mut guess = download.guess_grouping(roll.system, homework, &pause).await;
            if let Some(by_owner) = by_owner.as_ref().filter(|own| own.students() > 1)
                && guess.grouping != Grouping::Sections
            {
                guess.is_unsure = !by_owner.is_surely_a_class()
                    && (guess.is_unsure || guess.grouping == Grouping::OneStudent);
                guess.grouping = Grouping::Class;
            }
            grouping = Some(guess.grouping);
            assumed = grouping.filter(|_| guess.is_unsure);
        }
        if grouping == Some(Grouping::Sections) {
            download.open_sections(homework, &pause).await;
            check_size(download.files.len(), 0)?;
            roll = Roll::call(&download, &pause).await?;
        } else if let (Some(Grouping::Class), Some(by_owner)) = (grouping, by_owner) {
            download.files = by_owner.files;
            check_size(download.files.len(), 0)?;
            roll = Roll::call(&download, &pause).await?;
        }
        (roll.passed_over).extend(download.passed_over.iter().cloned());
        if grouping == Some(Grouping::OneStudent) {
            roll.students = Vec::from_iter(only_student(&download));
            roll.passed_over.clear();
        }
        // No more than their share is read of any student, so one cannot get the class refused.
        let share = |student: &Student| File::bytes_to_read(&student.files).min(STUDENT_READING);
        check_size(0, roll.students.iter().map(share).sum())?;
        if let [only] = &mut roll.students[..] {
            only.may_be_data = false;
        }
        match roll.students.len() {
            0 => Err(ClassError::NoFiles),
            1..=MAX_STUDENTS => Ok(Class {
                students: roll.students,
                passed_over: roll.passed_over.into_iter().collect(),
                ignored: download.ignored.into_iter().collect(),
                system: roll.system,
                assumed,
            }),
            _ => Err(ClassError::TooManyStudents),
        }
    }
}

impl Grouping {
    /// What to ask where this was assumed.
    pub fn question(self) -> &'static str {
        match self {
            Grouping::Sections => "Is each folder or zip a section of the class, or one student's?",
            _ => "Are these files one student's, or a class?",
        }
    }

    /// The answers to that question, with this one first.
    pub fn choices(self) -> [Grouping; 2] {
        match self {
            Grouping::Class => [self, Grouping::OneStudent],
            _ => [self, Grouping::Class],
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Grouping::OneStudent => "They are all one student's",
            Grouping::Class => "Each file or folder is a student",
            Grouping::Sections => "Each folder or zip is a section",
        }
    }
}

/// Refuses a class by the count and size of its files, for a caller that has yet to fetch them.
pub fn check_size(files: usize, bytes: u64) -> Result<(), ClassError> {
    if files > MAX_FILES {
        Err(ClassError::TooManyFiles)
    } else if bytes >> 20 > MAX_BYTES >> 20 {
        Err(ClassError::TooLarge)
    } else {
        Ok(())
    }
}

/// All of a download as one student.
fn only_student(download: &Download) -> Option<Student> {
    let mut files = download.as_named.clone();
    let first = files.first()?.student_and_rest().0.to_owned();
    let is_inside =
        |file: &File| file.student_and_rest().0 == first && (!file.is_loose() || file.is_zip());
    let is_one_folder = files.iter().all(is_inside);
    let name = (download.wrappers.first().filter(|_| !is_one_folder)).map_or(first, String::clone);
    files.retain(|file| !file.is_folder());
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let mut student = Student::unnamed(name, files);
    if let Some(own) = (download.owner.as_ref()).filter(|&own| *own != student.name) {
        student.identity = Identity::new(own.clone(), own.trim_end_matches(".zip").into());
    }
    if let Some(sender) = download
        .wrappers
        .iter()
        .find_map(|name| systems::canvas(name))
    {
        student.identity = Identity::new(sender.id, sender.name);
        student.add(String::new(), sender.attempt, &[]);
    }
    Some(student)
}
