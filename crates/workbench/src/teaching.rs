//! Exercises and courses: doing them, and writing them.
//!
//! Their files are a third language to the editor, so the page downloads all this as it does a language.

mod exercise;
mod lessons;
mod opening;
pub mod writing;

use std::cell::RefCell;
use std::rc::Rc;

use gridstep_course::TomlError;
use gridstep_course::course::Course;
use gridstep_document::{LessonRecord, SourceFile, link};
use gridstep_text::sentence;

use crate::course::{CourseAction, Courses, SITE_COURSE};
use crate::{Message, Notice, Upload, Workbench};
use lessons::Arrival;

/// The name of the course file that lies beside the page.
pub const SITE_FILE: &str = "course.toml";

#[derive(Default)]
pub struct Teaching {
    /// The site's course file, and the files that it names.
    site_files: Vec<SourceFile>,
    /// The course that was read last, after the fragment of its link.
    last_read: RefCell<Option<(String, Rc<Course>)>>,
}

impl Teaching {
    pub fn new(site_files: Vec<SourceFile>) -> Self {
        Self {
            site_files,
            ..Self::default()
        }
    }

    fn preview(&self, workbench: &mut Workbench, fragment: &str) -> Result<(), String> {
        let back = Message::Go(workbench.workspace.place());
        self.visit(workbench, fragment, Arrival::NewEntry)?;
        let notice =
            Notice::news("This is what a student sees.").offering("Back to the file", back);
        workbench.workspace.notice = Some(notice);
        Ok(())
    }

    /// An error is one or two sentences.
    fn course_at(&self, link: &str) -> Result<Rc<Course>, String> {
        if let Some((_, course)) = self
            .last_read
            .borrow()
            .as_ref()
            .filter(|(own, _)| own == link)
        {
            return Ok(course.clone());
        }
        let course = Rc::new(match link {
            SITE_COURSE => {
                let file = self.site_files.iter().find(|file| file.name == SITE_FILE);
                let file = file.ok_or("This site's course could not be downloaded. Check the connection, then reload.")?;
                Course::read(&file.text, &self.site_files)
                    .map_err(|error| refusal(&format!("this site's {SITE_FILE}"), &error))?
            }
            _ => {
                let text = link::read_course(link).map_err(|error| error.to_string())?;
                Course::read(&text, &[]).map_err(|error| refusal("this link", &error))?
            }
        });
        self.last_read.replace(Some((link.into(), course.clone())));
        Ok(course)
    }
}

impl Courses for Teaching {
    fn act(&self, workbench: &mut Workbench, action: CourseAction) {
        let result = match action {
            CourseAction::Visit {
                fragment,
                is_new_entry,
            } => {
                let arrival = if is_new_entry {
                    Arrival::NewEntry
                } else {
                    Arrival::CurrentEntry
                };
                self.visit(workbench, &fragment, arrival)
            }
            CourseAction::Resume => self.resume(workbench),
            CourseAction::GoTo(index) => return workbench.go_to_lesson(index),
            CourseAction::Next => return workbench.go_to_next_lesson(),
            CourseAction::StartAgain => return workbench.start_lesson_again(),
            CourseAction::Write(files) => return workbench.write_course(files),
            CourseAction::Preview => (writing::students_link(workbench))
                .and_then(|fragment| self.preview(workbench, &fragment)),
            CourseAction::TakeSolution(file) => workbench.take_solution(&file),
        };
        if let Err(problem) = result {
            workbench.workspace.notice = Some(Notice::problem(problem));
        }
    }

    fn note_progress(&self, workbench: &mut Workbench) {
        if workbench.has_passed_lesson() {
            workbench.finish_lesson();
        }
    }

    fn open(&self, workbench: &mut Workbench, uploads: Vec<Upload>) -> Vec<Upload> {
        self.open_files(workbench, uploads)
    }

    fn link(&self, workbench: &Workbench) -> Option<Result<String, String>> {
        if workbench.is_writing() {
            return Some(writing::students_link(workbench));
        }
        let (open, lesson) = (workbench.course()?, workbench.session().lesson()?);
        Some(match open.course.as_exercise() {
            // The lesson's own link may hold the lecturer's copy.
            Some(_) if lesson.link != SITE_COURSE => link_for_students(&open.course),
            _ => Ok(lessons::fragment(&lesson.link, &open.course, open.index)),
        })
    }

    fn exercise_in_sight(&self, workbench: &Workbench) -> Option<String> {
        let written = writing::shown_course(workbench).and_then(Result::ok);
        let exercise = (written.as_ref().and_then(Course::as_exercise)).or(workbench.exercise())?;
        exercise.ready().ok().map(|()| exercise.text().into())
    }

    fn lesson_of(&self, exercise: &str) -> Option<LessonRecord> {
        let link = link::write_course(exercise).ok()?;
        Some(lessons::record_of(&link, &*self.course_at(&link).ok()?, 0))
    }
}

/// An error is one or two sentences.
fn link_for_students(course: &Course) -> Result<String, String> {
    let copy = (course.students_copy())
        .map_err(|error| format!("There is no students' copy yet. {}", in_words(&error)))?;
    link::write_course(&copy).map_err(|error| error.to_string())
}

pub fn refusal(name: &str, error: &TomlError) -> String {
    format!("Cannot open {name}. {}", in_words(error))
}

fn in_words(error: &TomlError) -> String {
    let what = sentence(&format!("line {}: {}", error.line, error.message));
    format!("{what} {}", sentence(&error.help))
}
