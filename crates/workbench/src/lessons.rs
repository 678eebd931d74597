//! Exercises and courses: doing them, and writing them.

mod editions;
mod opening;
mod progress;
mod reader;
mod site;
pub mod starters;
mod visiting;
mod writer;
pub mod writing;

use std::sync::Arc;

use gridstep_assignments::exercise::Exercise;
use gridstep_document::LessonRecord;
use gridstep_document::course::stored::StoredCourse;
use gridstep_document::course::{Course, Lesson};
use gridstep_judge::Assignment;
use gridstep_language::SourceFile;

pub(crate) use progress::Progress;
pub(crate) use reader::in_words;
pub use reader::{CourseReader, SITE_FILE, TomlReader, refusal};
pub use visiting::Arrival;
pub(crate) use visiting::OWN_WORK;
pub use writer::{CourseWriter, TomlWriter};

use editions::{Edition, PREVIEW};

use crate::marks::MarkAction;
use crate::marks::handover::ForMarker;
use crate::{Message, Notice, Screen, Workbench};

/// The fragment that opens the course which lies beside the page.
pub const SITE_COURSE: &str = "course";
const NOT_HERE_YET: &str = "The exercise tools have not been downloaded. Check the connection.";

/// The course that the session is a lesson of.
pub struct OpenCourse {
    edition: Edition,
    /// The fingerprint of what was the newest edition when it was opened.
    newest_then: Option<String>,
    pub index: usize,
    /// The lesson as an assignment, if it is an exercise and the toolkit has its engine.
    pub(crate) exercise: Option<Arc<dyn Assignment>>,
}

#[derive(Clone)]
pub enum CourseAction {
    /// Looks again for the course that the session's lesson names.
    Resume,
    /// Opens the fragment of a link to a course.
    Visit(String, Arrival),
    /// Changes which editions count as one course, and then sends the message.
    Regroup(Vec<StoredCourse>, Box<Message>),
    /// Turns to the site's course, which has come after the page started.
    OpenLate,
    /// Opens a lesson, with the work that has been done on it.
    GoTo(usize),
    Next,
    /// Opens this lesson as it was set. The work so far stays under Drafts.
    StartAgain,
    /// Opens these files on the writing screen.
    Write(Vec<SourceFile>),
    /// Shows the file on that screen as a student gets it.
    Preview,
    /// Goes to mark a class against that file.
    Mark,
}

impl OpenCourse {
    pub fn course(&self) -> &Course {
        &self.edition.course
    }

    pub fn lesson(&self) -> &Lesson {
        &self.course().lessons[self.index]
    }
}

impl Workbench {
    pub fn course(&self) -> Option<&OpenCourse> {
        self.course.as_ref()
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        self.course()?.lesson().exercise()
    }

    /// The exercises that it needs to run: the open one, and those of the lessons that were finished.
    pub fn exercises_in_hand(&self) -> impl Iterator<Item = &Exercise> {
        self.exercise().into_iter().chain(self.progress.unjudged())
    }

    /// Whether the open exercise cannot be done until the toolkit has its engine, and any base.
    pub(crate) fn awaits_engine(&self) -> bool {
        self.exercise().is_some() && self.course().is_some_and(|open| open.exercise.is_none())
    }

    fn as_assignment(
        &self,
        reader: &dyn CourseReader,
        exercise: &Exercise,
    ) -> Option<Arc<dyn Assignment>> {
        let engine = self.toolkit.engine(exercise.language())?;
        reader.as_assignment(
            exercise,
            engine,
            self.toolkit.assignments_in(engine.language),
        )
    }

    pub fn has_site_course(&self) -> bool {
        self.has_site_course
    }

    pub fn has_solver(&self) -> bool {
        self.course().is_none_or(|open| open.lesson().has_solver)
    }

    /// A reader with no assembler cannot tell whether a course is at fault, so its errors are not shown.
    pub(crate) fn act_on_course(&mut self, action: CourseAction) {
        let reader = self.toolkit.courses.clone();
        match reader.map(|reader| reader.act(self, action.clone())) {
            Some(Ok(())) => {}
            Some(Err(problem)) if self.toolkit.has_assembler() => {
                self.workspace.notice = Some(Notice::problem(problem));
            }
            _ => self.postponed = Some(action),
        }
    }

    /// What could not be done for want of the reader of courses, or of its assembler. It is to be sent
    /// again once the toolkit has that.
    pub fn take_postponed(&mut self) -> Option<CourseAction> {
        self.postponed.take()
    }

    pub(crate) fn open_course(&mut self, fragment: &str, arrival: Arrival) {
        self.act_on_course(CourseAction::Visit(fragment.into(), arrival));
    }

    /// Finds the course that the session's lesson names, unless that is open already.
    pub(crate) fn resume_course(&mut self) {
        if let Some(reader) = self.toolkit.courses.clone()
            && let Err(problem) = reader.resume(self)
            && self.toolkit.has_assembler()
        {
            self.workspace.notice = Some(Notice::problem(problem));
        }
    }

    /// Brings the open course up to date with its newest edition, and its progress with the work.
    pub(crate) fn follow_course(&mut self) {
        if let Some(reader) = self.toolkit.courses.clone() {
            reader.follow(self);
        }
    }

    fn carry_out(&mut self, reader: &dyn CourseReader, action: CourseAction) -> Result<(), String> {
        match action {
            CourseAction::Resume => {
                self.workspace.notice = None;
                self.resume(reader)?;
            }
            CourseAction::Visit(fragment, arrival) => self.visit(reader, &fragment, arrival)?,
            CourseAction::Regroup(courses, then) => {
                let workspace = &mut self.workspace;
                for course in courses {
                    workspace.effects.extend(workspace.courses.put(course));
                }
                self.handle(*then);
            }
            CourseAction::OpenLate => self.open_late_course(),
            CourseAction::GoTo(index) => self.go_to_lesson(reader, index),
            CourseAction::Next => self.go_to_next_lesson(reader),
            CourseAction::StartAgain => self.start_lesson_again(reader),
            CourseAction::Write(files) => self.start_writing(files),
            CourseAction::Preview => self.preview(reader)?,
            CourseAction::Mark => {
                let suggestion = MarkAction::SuggestExercise(self.exercise_in_sight(|_| true));
                self.mark(ForMarker::Action(suggestion).into())
            }
        }
        Ok(())
    }

    /// The fragment for students, where a course is open or is being written. An error is a sentence.
    pub(crate) fn course_link(&self) -> Option<Result<String, String>> {
        let reader = self.toolkit.courses.as_deref()?;
        if self.screen == Screen::Writing {
            return Some(self.students_link());
        }
        let OpenCourse { edition, index, .. } = self.course()?;
        Some(match edition.course.as_exercise() {
            // The edition's own link may hold the lecturer's copy.
            Some(exercise) if edition.link != SITE_COURSE => (self
                .toolkit
                .engine(exercise.language())
                .ok_or(NOT_HERE_YET.into()))
            .and_then(|engine| reader.link_for_students(exercise, engine)),
            _ => Ok(edition.fragment(*index).replace(PREVIEW, "")),
        })
    }

    /// The text of the exercise that is being done, or of the exercise or course that is being written.
    pub(crate) fn exercise_in_sight(&self, is_meant: impl Fn(&Exercise) -> bool) -> Option<String> {
        let written = self.written_course().and_then(Result::ok);
        if let Some(course) = written.as_ref().filter(|own| own.as_exercise().is_none()) {
            return self.toolkit.writer.as_ref()?.for_marking(self, course);
        }
        let exercise = (written.as_ref().and_then(Course::as_exercise)).or(self.exercise())?;
        (exercise.ready().is_ok() && is_meant(exercise)).then(|| exercise.text().into())
    }

    /// The lesson that the exercise with this text is, as a course by itself.
    pub(crate) fn lesson_of(&self, exercise: &str) -> Option<LessonRecord> {
        self.toolkit.courses.as_ref()?.lesson_of(exercise)
    }

    /// Does something that needs the writer of courses, and tells of its error.
    fn with_writer(
        &mut self,
        act: impl FnOnce(&mut Self, &dyn CourseWriter) -> Result<(), String>,
    ) {
        if let Some(Err(problem)) = (self.toolkit.writer.clone()).map(|writer| act(self, &*writer))
        {
            self.workspace.notice = Some(Notice::problem(problem));
        }
    }
}
