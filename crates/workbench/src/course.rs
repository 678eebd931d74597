//! What the rest of the workbench knows of courses and exercises. Their workings are in
//! [`teaching`](crate::teaching), which the page downloads when it first needs it.

use std::rc::Rc;

use gridstep_course::course::{Course, Lesson};
use gridstep_course::exercise::Exercise;
use gridstep_document::{LessonRecord, SourceFile};

use crate::language::{Language, LanguageId};
use crate::{Message, Upload, Workbench};

/// The fragment that opens the course which lies beside the page.
pub const SITE_COURSE: &str = "course";

/// The course that the session is a lesson of.
pub struct OpenCourse {
    pub course: Rc<Course>,
    pub index: usize,
    /// The language of an exercise, with that exercise's starter and check.
    pub(crate) language: Option<Rc<dyn Language>>,
}

#[derive(Clone)]
pub enum CourseAction {
    /// Opens a link's fragment, as a new entry in the browser's history or as the current one.
    Visit {
        fragment: String,
        is_new_entry: bool,
    },
    /// Finds the course that the session's lesson names.
    Resume,
    /// Opens a lesson, with the work that has been done on it.
    GoTo(usize),
    Next,
    /// Opens this lesson as it was set. The work so far stays under Drafts.
    StartAgain,
    /// Shows the editor of exercises and courses, with these files or else the last ones.
    Write(Option<Vec<SourceFile>>),
    /// Shows the file in that editor as a student gets it.
    Preview,
    /// Makes a program the solution of the exercise in that editor.
    TakeSolution(SourceFile),
}

pub trait Courses {
    fn act(&self, workbench: &mut Workbench, action: CourseAction);
    /// Marks the lesson as done, once it is.
    fn note_progress(&self, workbench: &mut Workbench);
    /// Opens the exercise or the course among these files, and gives those that are no part of it.
    fn open(&self, workbench: &mut Workbench, uploads: Vec<Upload>) -> Vec<Upload>;
    /// The fragment for students, where a course is open or is being written. An error is a sentence.
    fn link(&self, workbench: &Workbench) -> Option<Result<String, String>>;
    /// The text of the exercise that is being done or written.
    fn exercise_in_sight(&self, workbench: &Workbench) -> Option<String>;
    fn lesson_of(&self, exercise: &str) -> Option<LessonRecord>;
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

    /// Whether there is nothing to show until the workings of courses have been downloaded.
    pub fn awaits_course(&self) -> bool {
        self.requested.contains(&LanguageId::Toml) && self.courses().is_none()
    }

    /// Whether the editor of exercises and courses is shown.
    pub fn is_writing(&self) -> bool {
        self.shown_language == Some(LanguageId::Toml)
    }

    pub fn has_solver(&self) -> bool {
        self.course().is_none_or(|open| open.lesson().has_solver)
    }

    pub(crate) fn courses(&self) -> Option<Rc<dyn Courses>> {
        (self.languages.iter()).find_map(|language| language.clone().courses())
    }

    /// Asks for the workings of courses, if they have not arrived.
    pub(crate) fn wanted_courses(&mut self) -> Option<Rc<dyn Courses>> {
        self.language(LanguageId::Toml)?.courses()
    }

    pub(crate) fn ask_courses(&mut self, action: CourseAction) {
        match self.wanted_courses() {
            Some(courses) => courses.act(self, action),
            None => self.postponed.push(Message::Course(action)),
        }
    }
}
