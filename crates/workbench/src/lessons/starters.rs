//! The starter course of each language. The page holds only the students' copies, in `levels/courses`.

use gridstep_assignments::toml_file::with_id;
use gridstep_document::course::Course;
use gridstep_judge::Listing;
use gridstep_language::{Language, SourceFile};

use crate::{Address, Workbench};

/// The languages that have a starter course.
pub const LANGUAGES: [Language; 2] = [Language::Lc3, Language::C];

/// What opens a language's course.
pub fn address(language: Language) -> Address {
    Address::Course(link(language))
}

fn link(language: Language) -> String {
    format!("course={}", language.id())
}

/// The text of the course that a link's fragment names, if that is a starter course.
pub(super) fn at_link(fragment: &str) -> Option<&'static str> {
    let language = LANGUAGES.into_iter().find(|&own| link(own) == fragment);
    language.map(text)
}

fn text(language: Language) -> &'static str {
    match language {
        Language::Lc3 => include_str!("../../../../levels/courses/lc3.toml"),
        Language::C => include_str!("../../../../levels/courses/c.toml"),
    }
}

/// A lesson as a file for a lecturer to edit.
pub struct Template {
    pub(super) language: Language,
    title: String,
    file: SourceFile,
}

impl Template {
    /// Whether it is the one that a new exercise in its language starts from.
    pub(super) fn is_usual(&self) -> bool {
        self.file.name == format!("double-{}.toml", self.language.id())
    }

    pub(super) fn listing(&self, id: &str) -> Listing {
        new_file(&self.title, "exercise.toml", &self.file.text, id)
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

impl Workbench {
    /// Each starter lesson as a new exercise, with its language in its title.
    pub fn starter_lessons(&self) -> Vec<Listing> {
        let id = self.workspace.id_for_file();
        let lessons = (self.toolkit.writer.iter()).flat_map(|writer| writer.starter_lessons());
        let listing = |lesson: &Template| Listing {
            title: format!("{}: {}", lesson.language.name(), lesson.title),
            ..lesson.listing(&id)
        };
        lessons.map(listing).collect()
    }
}

/// Every lesson, under the name of its original. Where that is not among `originals`, the lesson
/// has no solution or hidden case.
pub(super) fn templates(originals: &[SourceFile]) -> Vec<Template> {
    let course = |own| Course::read(text(own), &[]).expect("a test reads each starter course");
    let lessons = LANGUAGES.into_iter().flat_map(|own| course(own).lessons);
    let templates = lessons.filter_map(|lesson| {
        let (exercise, name) = (lesson.exercise()?, format!("{}.toml", lesson.id.as_ref()?));
        let original = originals.iter().find(|file| file.name == name).cloned();
        Some(Template {
            language: exercise.language(),
            file: original.unwrap_or_else(|| SourceFile::new(name, exercise.as_template())),
            title: lesson.title,
        })
    });
    templates.collect()
}
