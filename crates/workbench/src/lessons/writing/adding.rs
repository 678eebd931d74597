//! Adding a lesson to the course that is being written, and keeping that copy up to date.

use std::mem::discriminant;
use std::rc::Rc;

use gridstep_assignments::exercise::Exercise;
use gridstep_document::course::stored::has_same_name;
use gridstep_document::course::{Course, Lesson, Task};
use gridstep_document::{Document, gallery, link};
use gridstep_judge::is_toml;
use gridstep_language::{Code, SourceFile};
use gridstep_text::quote;

use super::typed;
use crate::code::Editing;
use crate::lessons::reader::{in_words, link_to_copy};
use crate::{Address, FileAction, Message, Notice, Tone, Workbench};

impl Workbench {
    /// The exercises that the person has written, from the newest.
    pub(crate) fn own_exercises(&self) -> Vec<Exercise> {
        let files = self.own_drafts().filter_map(|(_, own)| exercise_file(own));
        files
            .filter_map(|file| Exercise::read(&file.text).ok())
            .collect()
    }

    /// The drafts that are no lesson's work, from the newest.
    fn own_drafts(&self) -> impl Iterator<Item = (&String, &Rc<Document>)> {
        let listed = self.workspace.drafts().listed().into_iter();
        listed
            .filter(|entry| !entry.is_deleted)
            .filter_map(|entry| {
                let stored = entry.read().filter(|stored| stored.lesson.is_none())?;
                Some((&entry.id, &stored.draft.document))
            })
    }

    /// What can be added to a course, each after its name: the person's own drafts, and the gallery.
    pub fn possible_lessons(&self) -> Vec<(String, LessonSource)> {
        let mut own = Vec::new();
        for (_, document) in self.own_drafts() {
            let mut offer = |name, document| own.push((name, LessonSource::Draft(document)));
            if let Some(file) = exercise_file(document) {
                if let Ok(exercise) = Exercise::read(&file.text)
                    && !self.is_first_template(&exercise)
                {
                    offer(
                        format!("Your exercise: {}", exercise.title()),
                        document.clone(),
                    );
                }
                continue;
            }
            let Some(level) = &document.level else {
                continue;
            };
            offer(
                format!("Your level: {:.60}", level.title),
                Rc::new(level.clone().into()),
            );
            if let Some(file) = document.code.files.first() {
                offer(
                    format!("That level, with the source of {}", file.name),
                    document.clone(),
                );
            }
        }
        let gallery =
            gallery::levels().map(|entry| (entry.level.title, LessonSource::Gallery(entry.id)));
        own.into_iter().chain(gallery).collect()
    }
}

/// A draft of an exercise, or of a level with any program, as a lesson would hold it.
struct Original {
    id: Option<String>,
    title: String,
    task: Task,
}

impl Original {
    fn of(document: &Document) -> Option<Self> {
        Some(match exercise_file(document) {
            Some(file) => {
                let exercise = Exercise::read(&file.text).ok()?;
                Self {
                    id: exercise.id().map(String::from),
                    title: exercise.title().into(),
                    task: Task::Exercise(exercise),
                }
            }
            None => {
                let level = document.level.clone()?;
                Self {
                    id: None,
                    title: level.title.clone(),
                    task: Task::Level(level, document.code.clone()),
                }
            }
        })
    }

    fn is_copied_by(&self, lesson: &Lesson) -> bool {
        let id = lesson.exercise().and_then(Exercise::id).map(String::from);
        let is_named = |title: &String| {
            !title.is_empty() && has_same_name((&self.id, &self.title), (&id, title))
        };
        discriminant(&self.task) == discriminant(&lesson.task)
            && lesson.copied_title.iter().any(is_named)
    }

    /// Only what students are set counts, and an exercise that is not ready for them has nothing to offer.
    fn differs_from(&self, lesson: &Lesson) -> bool {
        match (&self.task, &lesson.task) {
            (Task::Exercise(own), Task::Exercise(copy)) => own
                .students_copy()
                .is_ok_and(|own| copy.students_copy().is_ok_and(|copy| copy != own)),
            (Task::Level(own, own_code), Task::Level(copy, code)) => {
                (own.rules, own.board, own.targets) != (copy.rules, copy.board, copy.targets)
                    || !code.files.is_empty() && code.files != own_code.files
            }
            _ => false,
        }
    }
}

impl Workbench {
    /// Says that a course holds another version of an exercise or a level than the person's own draft.
    /// It is about the course in the editor, or else about the exercise there.
    pub fn outdated_copy(&self) -> Option<Notice> {
        let written = self.written_course()?.ok()?;
        let documents = self.own_drafts();
        if written.as_exercise().is_some() {
            let original = Original::of(&Code::from(self.editing()?.shown().clone()).into())?;
            let mut seen = Vec::new();
            for (id, document) in documents {
                let files = &document.code.files;
                let courses =
                    exercise_file(document).and_then(|file| Course::read(&file.text, files).ok());
                // Only the newest draft of each course matters.
                let Some(course) = courses.filter(|own| !seen.contains(&own.title)) else {
                    continue;
                };
                if course
                    .lessons
                    .iter()
                    .any(|own| original.is_copied_by(own) && original.differs_from(own))
                    && self.workspace.draft_id() != Some(id)
                {
                    let news = format!(
                        "Your course {} has another version of this exercise.",
                        quote(&course.title)
                    );
                    let open = Message::Go(Address::Draft(id.clone()));
                    return Some(
                        Notice::new(Tone::Warning, news).offering("Open the course", open),
                    );
                }
                seen.extend(course.as_exercise().is_none().then(|| course.title.clone()));
            }
            return None;
        }
        let others = documents.filter(|(id, _)| self.workspace.draft_id() != Some(id));
        let originals = Vec::from_iter(
            others.filter_map(|(_, document)| Some((Original::of(document)?, document))),
        );
        written
            .lessons
            .iter()
            .enumerate()
            .find_map(|(index, lesson)| {
                let newest = originals.iter().find(|(own, _)| own.is_copied_by(lesson));
                let (original, document) = newest.filter(|(own, _)| own.differs_from(lesson))?;
                let mut document = Document::clone(document);
                if matches!(&lesson.task, Task::Level(_, code) if code.files.is_empty()) {
                    document.code = Code::default();
                }
                let file @ SourceFile { text, .. } = self.editing()?.shown();
                let text = Course::with_link(text, index, &title_and_link(&document).ok()?.1)?;
                let update = FileAction::Replace(vec![SourceFile {
                    text,
                    ..file.clone()
                }]);
                let news = format!(
                    "Lesson {} differs from your draft of {}.",
                    index + 1,
                    quote(&original.title)
                );
                Some(Notice::new(Tone::Warning, news).offering("Update the lesson", update))
            })
    }
}

pub enum LessonSource {
    Gallery(&'static str),
    Draft(Rc<Document>),
}

impl LessonSource {
    /// The change that adds it to the end of the course in the editor. An error is a sentence.
    pub fn added_to(&self, editing: &Editing) -> Result<FileAction, String> {
        let (title, field) = match self {
            LessonSource::Gallery(id) => (String::new(), format!("level = \"{id}\"")),
            LessonSource::Draft(document) => {
                let (title, fragment) = title_and_link(document)?;
                (
                    format!("    # {title:.60}"),
                    format!("link = \"#{fragment}\""),
                )
            }
        };
        let text = format!(
            "{}\n\n[[lesson]]{title}\n{field}\n",
            editing.shown().text.trim_end()
        );
        Ok(typed(editing, text))
    }
}

fn exercise_file(document: &Document) -> Option<&SourceFile> {
    (document.code.files.first()).filter(|file| is_toml(&file.name))
}

/// The title of a draft as one line, and the fragment that makes it a lesson. An error is a sentence.
fn title_and_link(document: &Document) -> Result<(String, String), String> {
    if let Some(file) = exercise_file(document) {
        let course = Course::read(&file.text, &[]).map_err(|error| in_words(&error))?;
        return Ok((course.title.clone(), link_to_copy(course.students_copy())?));
    }
    let titles = document
        .level
        .iter()
        .map(|level| level.title.replace(char::is_control, " "));
    let link = link::write(document, 0).map_err(|error| error.to_string())?;
    Ok((titles.collect(), link))
}
