//! Going to the Mark screen, from it to a student's program, and back. [`crate::marks`] has its own model.

use std::rc::Rc;

use gridstep_document::Code;
use gridstep_marking::Case;

use crate::language::CheckOptions;
use crate::marks::MarkAction;
use crate::{ChosenFile, Effect, Message, Place, Workbench};

/// A student's program, as the marker opens it in the code screen.
#[derive(Clone)]
pub struct Submission {
    /// The student's id.
    pub student: String,
    pub name: String,
    pub code: Code,
    pub case: Option<Case>,
    pub options: CheckOptions,
}

/// Something that the rest of the page hands to the Mark screen.
pub enum ForMarker {
    Files(Vec<ChosenFile>),
    Action(MarkAction),
}

impl Workbench {
    pub fn shows_marks(&self) -> bool {
        self.shows_marks
    }

    /// All that has been handed to the Mark screen, which takes each once.
    pub fn for_marker(&self) -> &[Rc<ForMarker>] {
        &self.for_marker
    }

    /// The message that marks the student's program as the marker has changed it, if they have.
    pub fn mark_of_copy(&self) -> Option<Message> {
        let (student, code) = (&self.workspace.submission()?.student, &self.document().code);
        let is_changed =
            code.files != self.session().original().code.files && !code.files.is_empty();
        is_changed
            .then(|| ForMarker::Action(MarkAction::MarkCopy(student.clone(), code.clone())).into())
    }

    pub(crate) fn mark(&mut self, work: Rc<ForMarker>) {
        self.for_marker.push(work);
        self.go(&Place::Marks);
    }

    /// Opens a place, as a new entry in the browser's history.
    pub(crate) fn go(&mut self, place: &Place) {
        match place {
            Place::Marks if self.shows_marks => {}
            Place::Marks => {
                self.show_marks();
                self.effects.push(Effect::PushHistory(Place::Marks));
            }
            _ => self.workspace.go(place),
        }
    }

    /// Follows the browser's Back or Forward.
    pub(crate) fn arrive_at(&mut self, place: &Place) {
        match place {
            Place::Marks => self.show_marks(),
            Place::Submission if self.workspace.submission().is_some() => self.shows_marks = false,
            _ => self.workspace.arrive_at(place),
        }
    }

    pub(crate) fn show_marks(&mut self) {
        self.follow_session();
        self.pause();
        (self.shows_marks, self.is_sharing, self.dialog) = (true, false, None);
        self.workspace.notice = None;
    }
}
