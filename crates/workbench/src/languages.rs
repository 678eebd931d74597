//! Asking for languages, and going from one's code screen to another's, or to the play screen.

use std::rc::Rc;

use gridstep_document::draft::StoredDraft;

use crate::code::Request;
use crate::course::CourseAction;
use crate::language::{Language, LanguageId};
use crate::playing::sample_of;
use crate::session::Action;
use crate::{Effect, Message, Notice, Place, Target, Tool, Workbench};

impl Workbench {
    /// A document holds one program, so another language's button leads to another document: the
    /// newest draft in that language, or else the sample of its game.
    pub(crate) fn choose_language(&mut self, id: LanguageId) {
        let document = self.document().clone();
        let has_other_code = LanguageId::of(&document.code).is_some_and(|other| other != id);
        let needs_other_game = document.code.files.is_empty() && !id.suits(document.level.rules);
        if has_other_code || needs_other_game {
            let sample = || Some(Place::Level(sample_of(id.game())?.id.into()));
            if let Some(place) = self.newest_draft_in(id).or_else(sample) {
                self.workspace.go(&place);
            }
        }
        self.show_code(Some(id));
    }

    pub(crate) fn newest_draft_in(&self, id: LanguageId) -> Option<Place> {
        let is_in_language =
            |stored: &StoredDraft| LanguageId::of(&stored.draft.document.code) == Some(id);
        let drafts = self.workspace.drafts().iter();
        let own = drafts.filter(|entry| entry.read().is_some_and(is_in_language));
        Some(Place::Draft(
            own.max_by_key(|entry| entry.changed())?.id.clone(),
        ))
    }

    /// Gives a language that has arrived, and otherwise asks for it.
    pub(crate) fn language(&mut self, id: LanguageId) -> Option<Rc<dyn Language>> {
        let found = self.languages.iter().find(|language| language.id() == id);
        if found.is_none() && !self.requested.contains(&id) {
            self.requested.push(id);
            self.effects.push(Effect::LoadLanguage(id));
        }
        found.cloned()
    }

    pub(crate) fn receive_language(&mut self, language: Rc<dyn Language>) {
        self.languages.push(language);
        for message in std::mem::take(&mut self.postponed) {
            self.follow_session();
            self.handle(message);
        }
        self.follow_session();
        // An earlier download may have failed, and left a lesson without its course.
        if self.session().lesson().is_some() && self.course.is_none() && !self.awaits_course() {
            self.ask_courses(CourseAction::Resume);
        }
    }

    pub(crate) fn miss_language(&mut self, id: LanguageId) {
        self.requested.retain(|other| *other != id);
        self.shown_language.take_if(|shown| *shown == id);
        let text = format!(
            "The {} tools could not be downloaded. Check the connection. Your work is safe.",
            id.name()
        );
        // What was waiting must not open by surprise, whenever the language does arrive.
        let last_wish = std::mem::take(&mut self.postponed).pop();
        let retry = last_wish.unwrap_or(Message::ShowCode(Some(id)));
        self.workspace.notice = Some(Notice::problem(text).offering("Try again", retry));
    }

    pub(crate) fn pause(&mut self) {
        if let Some(screen) = &mut self.code_screen {
            screen.handle(Request::Pause);
        }
        self.workspace.session.apply(Action::Pause);
    }

    pub(crate) fn show_code(&mut self, language: Option<LanguageId>) {
        self.pause();
        self.workspace.notice.take_if(|notice| notice.is_problem());
        (self.shown_language, self.tool) = (language, Tool::Play);
        if language.is_none() {
            self.effects.push(Effect::Focus(Target::Board));
        }
    }
}
