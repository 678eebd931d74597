//! Exercises and courses: doing them, and writing them.

mod opening;
mod reader;
mod site;
mod visiting;
pub mod writing;

use std::rc::Rc;
use std::sync::Arc;

use gridstep_assignments::exercise::Exercise;
use gridstep_document::LessonRecord;
use gridstep_document::course::{Course, Lesson};
use gridstep_judge::Assignment;
use gridstep_language::SourceFile;

pub(crate) use reader::in_words;
pub use reader::{CourseReader, SITE_FILE, TomlReader, refusal};
pub(crate) use visiting::Arrival;

use crate::{Notice, Screen, Workbench};

/// The fragment that opens the course which lies beside the page.
pub const SITE_COURSE: &str = "course";

/// The course that the session is a lesson of.
pub struct OpenCourse {
    pub course: Rc<Course>,
    pub index: usize,
    /// The lesson as an assignment, if it is an exercise.
    pub(crate) exercise: Option<Arc<dyn Assignment>>,
}

#[derive(Clone)]
pub enum CourseAction {
    /// Looks again for the course that the session's lesson names.
    Resume,
    /// Opens a lesson, with the work that has been done on it.
    GoTo(usize),
    Next,
    /// Opens this lesson as it was set. The work so far stays under Drafts.
    StartAgain,
    /// Opens these files on the writing screen.
    Write(Vec<SourceFile>),
    /// Shows the file on that screen as a student gets it.
    Preview,
}

impl OpenCourse {
    pub fn lesson(&self) -> &Lesson {
        &self.course.lessons[self.index]
    }
}

impl Workbench {
    pub fn course(&self) -> Option<&OpenCourse> {
        self.course.as_ref()
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        self.course()?.lesson().exercise()
    }

    pub fn has_site_course(&self) -> bool {
        self.has_site_course
    }

    pub fn has_solver(&self) -> bool {
        self.course().is_none_or(|open| open.lesson().has_solver)
    }

    pub(crate) fn act_on_course(&mut self, action: CourseAction) {
        match action {
            CourseAction::Resume => {
                self.workspace.notice = None;
                self.resume_course();
            }
            CourseAction::GoTo(index) => self.go_to_lesson(index),
            CourseAction::Next => self.go_to_next_lesson(),
            CourseAction::StartAgain => self.start_lesson_again(),
            CourseAction::Write(files) => self.start_writing(files),
            CourseAction::Preview => self.with_reader(Self::preview),
        }
    }

    /// The fragment for students, where a course is open or is being written. An error is a sentence.
    pub(crate) fn course_link(&self) -> Option<Result<String, String>> {
        let reader = self.toolkit.courses.as_deref()?;
        if self.screen == Screen::Writing {
            return Some(self.students_link(reader));
        }
        let (open, lesson) = (self.course()?, self.session().lesson()?);
        Some(match open.course.as_exercise() {
            // The lesson's own link may hold the lecturer's copy.
            Some(_) if lesson.link != SITE_COURSE => reader.link_for_students(&open.course),
            _ => Ok(visiting::fragment(&lesson.link, &open.course, open.index)),
        })
    }

    /// The text of the exercise that is being done or written.
    pub(crate) fn exercise_in_sight(&self) -> Option<String> {
        let written = self.written_course().and_then(Result::ok);
        let exercise = (written.as_ref().and_then(Course::as_exercise)).or(self.exercise())?;
        exercise.ready().ok().map(|()| exercise.text().into())
    }

    /// The lesson that the exercise with this text is, as a course by itself.
    pub(crate) fn lesson_of(&self, exercise: &str) -> Option<LessonRecord> {
        let reader = self.toolkit.courses.as_ref()?;
        let link = reader.link_to(exercise).ok()?;
        Some(visiting::record_of(&link, &*reader.at_link(&link).ok()?, 0))
    }

    /// Does something that needs the reader of courses, and tells of its error.
    fn with_reader(
        &mut self,
        act: impl FnOnce(&mut Self, &dyn CourseReader) -> Result<(), String>,
    ) {
        if let Some(reader) = self.toolkit.courses.clone()
            && let Err(problem) = act(self, &*reader)
        {
            self.workspace.notice = Some(Notice::problem(problem));
        }
    }
}
