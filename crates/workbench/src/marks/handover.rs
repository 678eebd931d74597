//! Going to the Mark screen, from it to a student's program, and back.

use std::rc::Rc;

use gridstep_assignments::exercise::Exercise;
use gridstep_document::Document;
use gridstep_judge::{Case, Options};
use gridstep_language::Code;
use gridstep_marking::{ExerciseCase, Fingerprint, FixedCopy, Folder, Homework, Mark};

use crate::code::Request;
use crate::marks::{MarkAction, Marks};
use crate::{Address, ChosenFile, Effect, Message, Screen, Workbench};

/// A student's program, as the marker opens it in the code screen.
#[derive(Clone)]
pub struct Submission {
    /// The student's id.
    pub student: String,
    pub name: String,
    /// The program that was marked.
    pub code: Code,
    /// The marker's edits to it that have not been marked, which open in its place.
    pub draft: Option<Code>,
    /// Tells which of the student's submissions it is, or is a copy of.
    pub of: Fingerprint,
    pub case: Option<Case>,
    /// The id of the class's assignment.
    pub assignment: Option<String>,
    pub options: Options,
    /// The text of the exercise that the class is marked for, if it is for one.
    pub exercise: Option<Rc<str>>,
    pub homework: Option<InHomework>,
}

/// The homework that a program is one of. A draft or a fixed copy is of the whole bundle.
#[derive(Clone)]
pub struct InHomework {
    folder: Folder,
    marked: Code,
    /// With the marker's earlier edits.
    edited: Code,
}

/// Something that the rest of the page hands to the Mark screen.
pub enum ForMarker {
    Files(Vec<ChosenFile>),
    Action(MarkAction),
}

impl Marks {
    /// A student's program with the options that it was marked under, so that both screens agree.
    /// `exercise` is its index in a homework, and otherwise 0.
    pub fn submission(&self, mark: &Mark, exercise: usize) -> Option<Submission> {
        let (marked, draft) = (
            mark.counted().code.as_ref()?,
            self.draft(mark).map(|own| &own.code),
        );
        let homework = self.homework().map(|homework| InHomework {
            folder: homework.folder(exercise),
            marked: marked.clone(),
            edited: draft.unwrap_or(marked).clone(),
        });
        let program = |code: &Code| {
            let mut code = match &homework {
                Some(homework) => homework.folder.program_in(code)?,
                None => code.clone(),
            };
            code.settings.second_edition = self.terms.options.second_edition;
            Some(code)
        };
        let own = self
            .exercise()
            .and_then(|master| master.exercises().get(exercise));
        Some(Submission {
            student: mark.student.id.clone(),
            name: mark.student.name.clone(),
            code: program(marked)?,
            draft: draft.and_then(program),
            of: mark.fingerprint(),
            case: None,
            exercise: own.map(|own| own.text().into()),
            assignment: own
                .map(|own| own.assignment().name().id)
                .or(self.terms.assignment.clone()),
            options: self.terms.options,
            homework,
        })
    }

    /// The program that a case of the student's report is about, to be opened on that case.
    pub fn submission_at(&self, mark: &Mark, case: &Case) -> Option<Submission> {
        let ExerciseCase { exercise, case } = match self.homework() {
            Some(_) => case.read()?,
            None => ExerciseCase {
                exercise: 0,
                case: Some(case.clone()),
            },
        };
        Some(Submission {
            case,
            ..self.submission(mark, exercise)?
        })
    }

    pub fn homework(&self) -> Option<&Homework> {
        self.assignment.as_ref()?.homework()
    }
}

impl Workbench {
    /// All that has been handed to the Mark screen, which takes each once.
    pub fn for_marker(&self) -> &[Rc<ForMarker>] {
        &self.for_marker
    }

    /// What keeps the marker's edits to the open student's program. The Mark screen takes it each
    /// time that it changes, so no way of leaving the program can lose them.
    pub fn draft_for_marker(&self) -> Option<MarkAction> {
        let Submission { student, of, .. } = &**self.workspace.submission()?;
        Some(MarkAction::SetDraft(
            student.clone(),
            *of,
            self.edited_copy(),
        ))
    }

    /// The message that marks the student's program as the marker has changed it, if they have.
    pub fn mark_of_copy(&self) -> Option<Message> {
        let Submission { student, of, .. } = &**self.workspace.submission()?;
        let (code, of) = (self.edited_copy()?, *of);
        Some(
            ForMarker::Action(MarkAction::MarkCopy(
                student.clone(),
                FixedCopy { code, of },
            ))
            .into(),
        )
    }

    fn edited_copy(&self) -> Option<Code> {
        let (submission, code) = (self.workspace.submission()?, &self.document().code);
        let own = |code| Vec::from_iter(self.makeup().own_files(code).cloned());
        let files = own(code);
        let is_edited = files != own(&submission.code) && !files.is_empty();
        let copy = is_edited.then(|| Code {
            files,
            ..code.clone()
        });
        let Some(homework) = &submission.homework else {
            return copy;
        };
        let mut bundle = homework.edited.clone();
        (homework.folder).put(copy.as_ref().unwrap_or(&submission.code), &mut bundle);
        (bundle != homework.marked).then_some(bundle)
    }

    pub(crate) fn mark(&mut self, work: Rc<ForMarker>) {
        self.go(&Address::Marks);
        self.for_marker.push(work);
    }

    /// Opens a student's program, without storing it.
    pub(crate) fn inspect(&mut self, submission: Rc<Submission>) {
        let Some(Screen::Code(id)) = Screen::for_code(&submission.code) else {
            return;
        };
        let Submission {
            code,
            draft,
            case,
            assignment,
            options,
            exercise,
            ..
        } = Submission::clone(&submission);
        let code = draft.unwrap_or(code);
        let game = self.toolkit.game_of(id, &code.files);
        let (level, lesson) = (
            self.level_for(game, None),
            exercise.and_then(|text| self.lesson_of(&text)),
        );
        self.workspace
            .show_submission(submission, Document { level, code }, lesson);
        self.workspace.notice = None;
        self.effects.push(Effect::PushHistory(Address::Submission));
        self.ask(Request::ChooseAssignment(assignment));
        self.ask(Request::SetOptions(options));
        if let Some(case) = case {
            self.ask(Request::Debug(case));
        }
    }

    pub(crate) fn show_marks(&mut self) {
        self.follow_session();
        if self.screen != Screen::Marks && self.workspace.submission().is_none() {
            let is_own = |exercise: &Exercise| !self.is_first_template(exercise);
            let suggestion = MarkAction::SuggestExercise(self.exercise_in_sight(is_own));
            self.for_marker.push(ForMarker::Action(suggestion).into());
        }
        self.pause();
        (self.screen, self.is_sharing, self.dialog) = (Screen::Marks, false, None);
        self.workspace.notice = None;
    }

    pub(crate) fn leave_marks(&mut self) {
        self.go(&self.workspace.address());
    }
}
