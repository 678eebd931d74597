//! Reading exercise and course files.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use gridstep_assignments::Assembler;
use gridstep_assignments::exercise::{Engine, Exercise};
use gridstep_assignments::toml_file::TomlError;
use gridstep_document::course::stored::fingerprint;
use gridstep_document::course::{Course, Lesson, Task};
use gridstep_document::{Document, LessonRecord, link};
use gridstep_judge::Assignment;
use gridstep_language::SourceFile;
use gridstep_text::{quote, sentence};

use super::{CourseAction, Edition, SITE_COURSE, starters};
use crate::Workbench;
use crate::play::sample_of;

/// The name of the course file that lies beside the page.
pub const SITE_FILE: &str = "course.toml";

/// What it takes to do exercises and courses, besides the [`Engine`] of a lesson's language.
/// Where an error is a `String`, it is one or two sentences.
pub trait CourseReader {
    /// Whether it can read exercises in LC-3, and jungles that are linked lists.
    fn has_assembler(&self) -> bool;
    fn with_assembler(&self, assembler: Assembler) -> Rc<dyn CourseReader>;
    /// The course that a link's fragment opens.
    fn at_link(&self, link: &str) -> Result<Rc<Course>, String>;
    /// The fragment that opens this very text, with any secrets in it.
    fn link_to(&self, text: &str) -> Result<String, String>;
    fn link_for_students(&self, exercise: &Exercise, engine: &Engine) -> Result<String, String>;
    /// A lesson as it was set. An exercise has a level only if it is based on a game.
    fn document_of(&self, lesson: &Lesson) -> Document;
    fn as_assignment(
        &self,
        exercise: &Exercise,
        engine: &'static Engine,
        built_in: Vec<Arc<dyn Assignment>>,
    ) -> Option<Arc<dyn Assignment>>;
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
    assembler: Option<Assembler>,
    /// The fragment of the link that was read last, and its course.
    last_read: RefCell<Option<(String, Rc<Course>)>>,
}

impl TomlReader {
    pub fn new(site_files: Vec<SourceFile>, assembler: Option<Assembler>) -> Self {
        Self {
            site_files,
            assembler,
            last_read: RefCell::default(),
        }
    }

    /// Anyone can download a site's files, so one that holds answers is not started.
    fn site_course(&self) -> Result<Course, String> {
        let file = self.site_files.iter().find(|file| file.name == SITE_FILE);
        let file = file.ok_or(
            "This site's course has not arrived. Wait a little, or check the connection and reload.",
        )?;
        let course = Course::read_with(&file.text, &self.site_files, self.assembler)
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
    fn has_assembler(&self) -> bool {
        self.assembler.is_some()
    }

    fn with_assembler(&self, assembler: Assembler) -> Rc<dyn CourseReader> {
        Rc::new(Self::new(self.site_files.clone(), Some(assembler)))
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
        let read = |text: &str| {
            Course::read_with(text, &[], self.assembler)
                .map_err(|error| refusal("this link", &error))
        };
        let course = Rc::new(match link {
            SITE_COURSE => self.site_course()?,
            _ if let Some(starter) = starters::at_link(link) => read(starter)?,
            _ => read(&link::read_course(link).map_err(|error| error.to_string())?)?,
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

    fn as_assignment(
        &self,
        exercise: &Exercise,
        engine: &'static Engine,
        built_in: Vec<Arc<dyn Assignment>>,
    ) -> Option<Arc<dyn Assignment>> {
        exercise.assignment_on(engine, built_in)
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
