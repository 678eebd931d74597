//! What an author does with exercise and course files.

use std::cell::OnceCell;

use gridstep_assignments::exercise::{self, Exercise, Started};
use gridstep_assignments::toml_file::{TomlError, with_id};
use gridstep_document::course::{self, Course, Master};
use gridstep_judge::Listing;
use gridstep_language::SourceFile;
use gridstep_marking::{File, unpack};

use super::reader::{SITE_FILE, link_to_copy};
use super::starters::{self, Template, new_file};
use crate::{Upload, Workbench};

/// It may take either language, so it is kept apart from the [`CourseReader`](super::CourseReader), which
/// students need. Where an error is a `String`, it is one or two sentences.
pub trait CourseWriter {
    /// `beside` are the files that its lessons may name.
    fn read(&self, text: &str, beside: &[SourceFile]) -> Result<Course, TomlError>;
    fn files_named(&self, text: &str) -> Vec<String>;
    /// Each is a new file with this `id`.
    fn templates(&self, id: &str) -> Vec<Listing>;
    /// The lessons of the starter courses, to start an exercise from.
    fn starter_lessons(&self) -> &[Template];
    fn students_copy(&self, course: &Course) -> Result<String, TomlError>;
    fn link_for_students(&self, course: &Course) -> Result<String, String>;
    /// The exercise's text, with this as its solution.
    fn with_solution(&self, exercise: &Exercise, solution: &SourceFile) -> String;
    /// A new exercise with this `id`, from test files.
    fn start_from(&self, uploads: &[Upload], id: &str) -> Result<Started, String>;
    /// The text that a class is marked against, with the hidden cases of the person's own exercises.
    fn for_marking(&self, workbench: &Workbench, course: &Course) -> Option<String>;
}

#[derive(Default)]
pub struct TomlWriter {
    /// The starter lessons with their solutions, which only the lecturer's copy has.
    originals: Vec<SourceFile>,
    starter_lessons: OnceCell<Vec<Template>>,
}

impl TomlWriter {
    pub fn new(originals: Vec<SourceFile>) -> Self {
        Self {
            originals,
            ..Self::default()
        }
    }
}

impl CourseWriter for TomlWriter {
    fn read(&self, text: &str, beside: &[SourceFile]) -> Result<Course, TomlError> {
        Course::read(text, beside)
    }

    fn files_named(&self, text: &str) -> Vec<String> {
        Course::files_named(text)
    }

    fn templates(&self, id: &str) -> Vec<Listing> {
        let exercises = (self.starter_lessons().iter()).filter(|own| own.is_usual());
        let exercises = exercises.map(|own| Listing {
            title: format!("{} exercise", own.language.name()),
            ..own.listing(id)
        });
        let course = new_file("Course", SITE_FILE, course::TEMPLATE, id);
        exercises.chain([course]).collect()
    }

    fn starter_lessons(&self) -> &[Template] {
        (self.starter_lessons).get_or_init(|| starters::templates(&self.originals))
    }

    fn students_copy(&self, course: &Course) -> Result<String, TomlError> {
        course.students_copy()
    }

    fn link_for_students(&self, course: &Course) -> Result<String, String> {
        link_to_copy(course.students_copy())
    }

    fn with_solution(&self, exercise: &Exercise, solution: &SourceFile) -> String {
        exercise.with_solution(solution)
    }

    fn start_from(&self, uploads: &[Upload], id: &str) -> Result<Started, String> {
        let file = |Upload { file, bytes, .. }: &Upload| match bytes {
            Ok(bytes) => File::new(&file.path, bytes.to_vec()),
            Err(_) => File::unread(&file.path, file.size),
        };
        let started = exercise::from_test_files(&unpack(uploads.iter().map(file).collect()), None)?;
        Ok(Started {
            text: with_id(&started.text, id),
            ..started
        })
    }

    fn for_marking(&self, workbench: &Workbench, course: &Course) -> Option<String> {
        let master = Master::new(course, &workbench.own_exercises()).ok()?;
        Some(master.text().into())
    }
}
