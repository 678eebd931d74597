//! Something to tell the person, with what they can do about it.

use std::rc::Rc;

use gridstep_document::Document;
use gridstep_grid::InputError;
use gridstep_text::sentence;

use crate::Message;
use crate::session::{Action, Change};
use crate::storage::DraftAction;

#[derive(Clone)]
pub struct Notice {
    pub tone: Tone,
    /// Backticks mark code.
    pub text: String,
    /// The label of each button, and the message that it sends.
    pub actions: Vec<(String, Message)>,
    /// The open document, as it was when this was first shown.
    said_of: Option<Rc<Document>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Tip,
    Running,
    Paused,
    Waiting,
    Good,
    Won,
    Warning,
    Bad,
}

impl Notice {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            tone,
            text: text.into(),
            actions: Vec::new(),
            said_of: None,
        }
    }

    pub fn news(text: impl Into<String>) -> Self {
        Self::new(Tone::Neutral, text)
    }

    pub fn problem(text: impl Into<String>) -> Self {
        Self::new(Tone::Bad, text)
    }

    pub fn offering(mut self, label: impl Into<String>, message: impl Into<Message>) -> Self {
        self.actions.push((label.into(), message.into()));
        self
    }

    pub fn is_problem(&self) -> bool {
        self.tone == Tone::Bad
    }

    /// The change to the level that it offers to undo.
    pub(crate) fn change_to_undo(&mut self) -> Option<&mut Change> {
        (self.actions.iter_mut()).find_map(|(_, message)| match message {
            Message::Level(Action::Revert(change)) => Some(change),
            _ => None,
        })
    }

    /// What is left of it for the document as it is now. An offer to undo must not take later work too.
    pub(crate) fn updated(mut self, now: &Rc<Document>) -> Option<Self> {
        if Rc::ptr_eq(self.said_of.get_or_insert_with(|| now.clone()), now) {
            return Some(self);
        }
        self.actions
            .retain(|(_, message)| !matches!(message, Message::Drafts(DraftAction::ReturnTo(_))));
        if let Some(change) = self.change_to_undo() {
            change.taken_from(now.level.as_ref()?)?;
        }
        Some(self)
    }

    /// Makes one notice of two, so that neither hides the other. The first sets the tone, and keeps
    /// any button that both have.
    pub(crate) fn join(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        first
            .into_iter()
            .chain(second)
            .reduce(|mut both, mut next| {
                next.actions
                    .retain(|(label, _)| both.actions.iter().all(|(own, _)| own != label));
                both.actions.append(&mut next.actions);
                both.text = format!("{} {}", both.text, next.text);
                both
            })
    }
}

/// An error and its help, as two sentences.
pub fn sentences(error: &InputError) -> String {
    format!("{} {}", sentence(&error.to_string()), sentence(&error.help))
}
