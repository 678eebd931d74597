//! What an author does with exercise and course files.

use gridstep_assignments::exercise::{self, Exercise, Started};
use gridstep_assignments::toml_file::{TomlError, with_id};
use gridstep_document::course::{Course, Master};
use gridstep_language::SourceFile;
use gridstep_marking::{File, unpack};

use super::reader::link_to_copy;
use crate::{Upload, Workbench};

/// It may take either language, so it is kept apart from the [`CourseReader`](super::CourseReader), which
/// students need. Where an error is a `String`, it is one or two sentences.
pub trait CourseWriter {
    fn students_copy(&self, course: &Course) -> Result<String, TomlError>;
    fn link_for_students(&self, course: &Course) -> Result<String, String>;
    /// The exercise's text, with this as its solution.
    fn with_solution(&self, exercise: &Exercise, solution: &SourceFile) -> String;
    /// A new exercise with this `id`, from test files.
    fn start_from(&self, uploads: &[Upload], id: &str) -> Result<Started, String>;
    /// The text that a class is marked against, with the hidden cases of the person's own exercises.
    fn for_marking(&self, workbench: &Workbench, course: &Course) -> Option<String>;
}

pub struct TomlWriter;

impl CourseWriter for TomlWriter {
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
