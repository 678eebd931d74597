//! Reading exercise and course files.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use gridstep_assignments::exercise::{Engine, Exercise};
use gridstep_assignments::toml_file::{TomlError, with_id};
use gridstep_document::course::stored::fingerprint;
use gridstep_document::course::{self, Course, Lesson, Task};
use gridstep_document::{Document, LessonRecord, link};
use gridstep_judge::{Assignment, Listing};
use gridstep_language::SourceFile;
use gridstep_text::{quote, sentence};

use super::starters::{self, Template};
use super::{CourseAction, Edition, SITE_COURSE};
use crate::Workbench;
use crate::play::sample_of;

/// The name of the course file that lies beside the page.
pub const SITE_FILE: &str = "course.toml";

/// What it takes to do exercises and courses, besides the [`Engine`] of a lesson's language.
/// Where an error is a `String`, it is one or two sentences.
pub trait CourseReader {
    /// `beside` are the files that its lessons may name.
    fn read(&self, text: &str, beside: &[SourceFile]) -> Result<Course, TomlError>;
    fn files_named(&self, text: &str) -> Vec<String>;
    /// The course that a link's fragment opens.
    fn at_link(&self, link: &str) -> Result<Rc<Course>, String>;
    /// The fragment that opens this very text, with any secrets in it.
    fn link_to(&self, text: &str) -> Result<String, String>;
    fn link_for_students(&self, exercise: &Exercise, engine: &Engine) -> Result<String, String>;
    /// A lesson as it was set. An exercise has a level only if it is based on a game.
    fn document_of(&self, lesson: &Lesson) -> Document;
    fn as_assignment(&self, exercise: &Exercise, engine: &'static Engine) -> Arc<dyn Assignment>;
    /// Each is a new file with this `id`.
    fn templates(&self, id: &str) -> Vec<Listing>;
    /// The lessons of the starter courses, to start an exercise from.
    fn starter_lessons(&self) -> &[Template];
    /// It changes whenever the site's course does.
    fn site_fingerprint(&self) -> String;

    // The workbench goes through a course by way of these, which keeps that code with the reader's
    // and out of the first screen's download.
    fn act(&self, workbench: &mut Workbench, action: CourseAction) -> Result<(), String>;
    fn resume(&self, workbench: &mut Workbench) -> Result<(), String>;
    fn follow(&self, workbench: &mut Workbench);
    /// The lesson that the exercise with this text is. It holds its own link, so nothing is stored for it.
    fn lesson_of(&self, exercise: &str) -> Option<LessonRecord>;
}

pub struct TomlReader {
    /// The site's course file, and the files that it names.
    site_files: Vec<SourceFile>,
    /// The starter lessons with their solutions, which only the lecturer's copy has.
    originals: Vec<SourceFile>,
    starter_lessons: OnceCell<Vec<Template>>,
    /// The fragment of the link that was read last, and its course.
    last_read: RefCell<Option<(String, Rc<Course>)>>,
}

impl TomlReader {
    pub fn new(site_files: Vec<SourceFile>, originals: Vec<SourceFile>) -> Self {
        Self {
            site_files,
            originals,
            starter_lessons: OnceCell::new(),
            last_read: RefCell::default(),
        }
    }

    /// Anyone can download a site's files, so one that holds answers is not started.
    fn site_course(&self) -> Result<Course, String> {
        let file = self.site_files.iter().find(|file| file.name == SITE_FILE);
        let file = file.ok_or(
            "This site's course has not arrived. Wait a little, or check the connection and reload.",
        )?;
        let course = Course::read(&file.text, &self.site_files)
            .map_err(|error| refusal(&format!("this site's {SITE_FILE}"), &error))?;
        match course.lessons.iter().find(|lesson| lesson.has_secrets()) {
            None => Ok(course),
            Some(lesson) => Err(format!(
                "This site's course is not started, because anyone can download the hidden cases \
                or the solution of {}. If the site is yours, choose Teach, Publish, and replace \
                its whole folder.",
                quote(&lesson.title)
            )),
        }
    }
}

impl CourseReader for TomlReader {
    fn read(&self, text: &str, beside: &[SourceFile]) -> Result<Course, TomlError> {
        Course::read(text, beside)
    }

    fn files_named(&self, text: &str) -> Vec<String> {
        Course::files_named(text)
    }

    fn at_link(&self, link: &str) -> Result<Rc<Course>, String> {
        if let Some((_, course)) = self
            .last_read
            .borrow()
            .as_ref()
            .filter(|(own, _)| own == link)
        {
            return Ok(course.clone());
        }
        let course = Rc::new(match link {
            SITE_COURSE => self.site_course()?,
            _ if let Some(starter) = starters::at_link(link) => starter,
            _ => {
                let text = link::read_course(link).map_err(|error| error.to_string())?;
                Course::read(&text, &[]).map_err(|error| refusal("this link", &error))?
            }
        });
        self.last_read.replace(Some((link.into(), course.clone())));
        Ok(course)
    }

    fn link_to(&self, text: &str) -> Result<String, String> {
        link::write_course(text).map_err(|error| error.to_string())
    }

    fn link_for_students(&self, exercise: &Exercise, engine: &Engine) -> Result<String, String> {
        link_to_copy(exercise.students_copy_on(engine))
    }

    fn document_of(&self, lesson: &Lesson) -> Document {
        let (level, code) = match &lesson.task {
            Task::Level(level, code) => (Some(level.clone()), code.clone()),
            Task::Exercise(exercise) => (
                exercise.rules().map(|rules| sample_of(rules).level),
                exercise.starter(),
            ),
        };
        Document { level, code }
    }

    fn as_assignment(&self, exercise: &Exercise, engine: &'static Engine) -> Arc<dyn Assignment> {
        exercise.assignment_on(engine)
    }

    fn site_fingerprint(&self) -> String {
        fingerprint(&Vec::from_iter(
            self.site_files.iter().map(|file| &*file.text),
        ))
    }

    fn act(&self, workbench: &mut Workbench, action: CourseAction) -> Result<(), String> {
        workbench.carry_out(self, action)
    }

    fn resume(&self, workbench: &mut Workbench) -> Result<(), String> {
        workbench.resume(self)
    }

    fn follow(&self, workbench: &mut Workbench) {
        workbench.follow_edition();
        workbench.follow_progress(self);
    }

    fn lesson_of(&self, exercise: &str) -> Option<LessonRecord> {
        let edition = Edition::read(self, &self.link_to(exercise).ok()?).ok()?;
        Some(LessonRecord {
            link: Some(edition.link.clone()),
            ..edition.record(0)
        })
    }

    fn starter_lessons(&self) -> &[Template] {
        (self.starter_lessons).get_or_init(|| starters::templates(&self.originals))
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
}

/// A template as a new file with this `id`.
pub(super) fn new_file(title: &str, name: &str, text: &str, id: &str) -> Listing {
    Listing {
        title: title.into(),
        about: String::new(),
        rules: None,
        code: SourceFile::new(name, with_id(text, id)).into(),
    }
}

/// The fragment that opens a students' copy. An error is one or two sentences.
pub(super) fn link_to_copy(copy: Result<String, TomlError>) -> Result<String, String> {
    let copy =
        copy.map_err(|error| format!("There is no students' copy yet. {}", in_words(&error)))?;
    link::write_course(&copy).map_err(|error| error.to_string())
}

pub fn refusal(name: &str, error: &TomlError) -> String {
    format!("Cannot open {name}. {}", in_words(error))
}

pub(crate) fn in_words(error: &TomlError) -> String {
    let what = sentence(&format!("line {}: {}", error.line, error.message));
    format!("{what} {}", sentence(&error.help))
}
