//! Adding a lesson to the course that is being written.

use std::rc::Rc;

use gridstep_assignments::exercise::Exercise;
use gridstep_document::course::Course;
use gridstep_document::draft::StoredDraft;
use gridstep_document::{Document, gallery, link};
use gridstep_judge::is_toml;

use super::typed;
use crate::code::Editing;
use crate::lessons::reader::{in_words, link_for_students};
use crate::{FileAction, Workbench};

impl Workbench {
    /// What can be added to a course, each after its name: the person's own drafts, and the gallery.
    pub fn possible_lessons(&self) -> Vec<(String, LessonSource)> {
        let drafts = self.workspace.drafts().listed().into_iter();
        let stored = drafts
            .filter(|entry| !entry.is_deleted)
            .filter_map(|entry| entry.read());
        let mut own = Vec::new();
        for StoredDraft { draft, .. } in stored.filter(|stored| stored.lesson.is_none()) {
            let mut offer = |name, document| own.push((name, LessonSource::Draft(document)));
            let file = draft.document.code.files.first();
            if let Some(file) = file.filter(|file| is_toml(&file.name)) {
                if let Ok(exercise) = Exercise::read(&file.text) {
                    offer(
                        format!("Your exercise: {}", exercise.title()),
                        draft.document.clone(),
                    );
                }
                continue;
            }
            let Some(level) = &draft.document.level else {
                continue;
            };
            offer(
                format!("Your level: {:.60}", level.title),
                Rc::new(level.clone().into()),
            );
            if let Some(file) = file {
                offer(
                    format!("That level, with the source of {}", file.name),
                    draft.document.clone(),
                );
            }
        }
        let gallery =
            gallery::levels().map(|entry| (entry.level.title, LessonSource::Gallery(entry.id)));
        own.into_iter().chain(gallery).collect()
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
                let (title, fragment) = match document
                    .code
                    .files
                    .first()
                    .filter(|file| is_toml(&file.name))
                {
                    Some(file) => {
                        let course =
                            Course::read(&file.text, &[]).map_err(|error| in_words(&error))?;
                        (course.title.clone(), link_for_students(&course)?)
                    }
                    None => (
                        document
                            .level
                            .iter()
                            .map(|level| level.title.replace(char::is_control, " "))
                            .collect(),
                        link::write(document, 0).map_err(|error| error.to_string())?,
                    ),
                };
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
