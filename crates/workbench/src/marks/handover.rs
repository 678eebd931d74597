//! Going to the Mark screen, from it to a student's program, and back.

use std::rc::Rc;

use gridstep_document::Document;
use gridstep_judge::is_toml;
use gridstep_judge::{Case, Options};
use gridstep_language::Code;

use crate::code::Request;
use crate::marks::MarkAction;
use crate::{Address, ChosenFile, Effect, Message, Notice, Screen, Workbench};

/// A student's program, as the marker opens it in the code screen.
#[derive(Clone)]
pub struct Submission {
    /// The student's id.
    pub student: String,
    pub name: String,
    pub code: Code,
    pub case: Option<Case>,
    /// The id of the class's assignment.
    pub assignment: Option<String>,
    pub options: Options,
    /// The text of the exercise that the class is marked for, if it is for one.
    pub exercise: Option<Rc<str>>,
}

/// Something that the rest of the page hands to the Mark screen.
pub enum ForMarker {
    Files(Vec<ChosenFile>),
    Action(MarkAction),
}

/// Finds the marker's own exercise among the chosen files: the only TOML file outside any folder or zip.
/// A student may have sent their copy back, so once the class has an exercise, such a file counts only if
/// no other loose file came with it.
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
        self.go(&Address::Marks);
    }

    /// Opens a student's program, without storing it.
    pub(crate) fn inspect(&mut self, submission: Rc<Submission>) {
        let Some(Screen::Code(id)) = Screen::for_code(&submission.code) else {
            return;
        };
        let Submission {
            code,
            case,
            assignment,
            options,
            exercise,
            ..
        } = Submission::clone(&submission);
        let game =
            (self.toolkit.toolchain(id)).and_then(|toolchain| toolchain.game_of(&code.files));
        let (level, lesson) = (
            self.level_for(game, None),
            exercise.and_then(|text| self.lesson_of(&text)),
        );
        let unmarked = self.reminder_to_mark();
        self.workspace
            .show_submission(submission, Document { level, code }, lesson);
        self.workspace.notice = unmarked;
        self.effects.push(Effect::PushHistory(Address::Submission));
        self.ask(Request::ChooseAssignment(assignment));
        self.ask(Request::SetOptions(options));
        if let Some(case) = case {
            self.ask(Request::Debug(case));
        }
    }

    /// A notice, if the marker has changed the open student's program and has not marked that copy.
    fn reminder_to_mark(&self) -> Option<Notice> {
        let is_sent = |work: &Rc<ForMarker>| matches!(&**work, ForMarker::Action(MarkAction::MarkCopy(_, code)) if *code == self.document().code);
        let mark = self
            .mark_of_copy()
            .filter(|_| !self.for_marker.iter().any(is_sent))?;
        let name = &self.workspace.submission()?.name;
        let news = format!("Your changes to {name}'s program have not been marked.");
        Some(Notice::news(news).offering("Mark that copy", mark))
    }

    pub(crate) fn show_marks(&mut self) {
        self.follow_session();
        let is_entering = self.screen != Screen::Marks && self.workspace.submission().is_none();
        if is_entering && let Some(exercise) = self.exercise_in_sight() {
            (self.for_marker).push(ForMarker::Action(MarkAction::SuggestExercise(exercise)).into());
        }
        self.pause();
        (self.screen, self.is_sharing, self.dialog) = (Screen::Marks, false, None);
        self.workspace.notice = None;
    }

    pub(crate) fn leave_marks(&mut self) {
        self.go(&self.workspace.address());
    }
}
