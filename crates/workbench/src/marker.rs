//! Going to the Mark screen, from it to a student's program, and back. [`crate::marks`] has its own model.

use std::rc::Rc;

use gridstep_document::Code;
use gridstep_document::open::is_toml;
use gridstep_marking::Case;

use crate::language::CheckOptions;
use crate::marks::MarkAction;
use crate::{ChosenFile, Message, Place, Workbench};

/// A student's program, as the marker opens it in the code screen.
#[derive(Clone)]
pub struct Submission {
    /// The student's id.
    pub student: String,
    pub name: String,
    pub code: Code,
    pub case: Option<Case>,
    pub options: CheckOptions,
    /// The text of the exercise that the class is marked for, if it is for one.
    pub exercise: Option<Rc<str>>,
}

/// Something that the rest of the page hands to the Mark screen.
pub enum ForMarker {
    Files(Vec<ChosenFile>),
    Action(MarkAction),
}

/// The one of these files that is the marker's own exercise. A student may have sent theirs back,
/// so a file that lies among students' files never takes the place of an exercise that is in use.
pub fn exercise_among(files: &[ChosenFile], has_exercise: bool) -> Option<&ChosenFile> {
    let is_loose = |file: &&ChosenFile| {
        !file.path.contains('/') && !file.path.to_ascii_lowercase().ends_with(".zip")
    };
    let (exercises, others): (Vec<_>, Vec<_>) = files
        .iter()
        .filter(is_loose)
        .partition(|file| is_toml(&file.path));
    match exercises[..] {
        [only] if others.is_empty() || !has_exercise => Some(only),
        _ => None,
    }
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

    /// That message, unless it has been sent for the program as it is now.
    pub(crate) fn unsent_mark_of_copy(&self) -> Option<Message> {
        let is_sent = |work: &Rc<ForMarker>| matches!(&**work, ForMarker::Action(MarkAction::MarkCopy(_, code)) if *code == self.document().code);
        self.mark_of_copy()
            .filter(|_| !self.for_marker.iter().any(is_sent))
    }

    pub(crate) fn show_marks(&mut self) {
        self.follow_session();
        let is_entering = !self.shows_marks && self.workspace.submission().is_none();
        if let Some(courses) = self.courses().filter(|_| is_entering)
            && let Some(exercise) = courses.exercise_in_sight(self)
        {
            (self.for_marker).push(ForMarker::Action(MarkAction::SuggestExercise(exercise)).into());
        }
        self.pause();
        (self.shows_marks, self.is_sharing, self.dialog) = (true, false, None);
        self.workspace.notice = None;
    }

    pub(crate) fn leave_marks(&mut self) {
        self.go(&self.workspace.place());
    }
}
