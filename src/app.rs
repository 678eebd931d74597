//! The root component: it owns the state, and carries out what its children ask.

mod desk;
pub mod input;
mod view;

use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use gridstep_course::{Document, gallery};
use gridstep_grid::Rules;
use web_sys::File;
use yew::prelude::*;

use crate::browser::address::Place;
use crate::browser::files::{self, Upload};
use crate::state::editing::Edit;
use crate::state::notice::Notice;
use crate::state::session::{Action, Speed};
use desk::Desk;
pub use desk::pasted_link;

pub enum Message {
    Session(Action),
    /// The browser has moved to another history entry.
    Navigated,
    Go(Place),
    /// Opens a document as a new draft.
    Start(Document),
    ChooseRules(Rules),
    RestoreOriginal,
    DeleteDraft(String),
    OpenFiles(Vec<File>),
    Uploaded(Vec<Upload>),
    OpenText(String),
    Show(Option<Dialog>),
    ToggleShare,
    Notify(Option<Notice>),
    Key(KeyboardEvent),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Session(action)
    }
}

impl From<Edit> for Message {
    fn from(edit: Edit) -> Self {
        Action::Edit(edit).into()
    }
}

/// How a component asks for something.
pub type Send = Callback<Message>;

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Levels,
    Drafts,
    Download,
    /// With the text to start from.
    Paste(Rc<str>),
}

pub struct App {
    /// Made once, so that children can tell that it has not changed.
    send: Send,
    desk: Desk,
    dialog: Option<Dialog>,
    sharing: bool,
    /// Runs while the script does, at this speed.
    timer: Option<(Speed, Interval)>,
    /// Asks before the tab closes, while it holds work that storage refused.
    leave_guard: Option<EventListener>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let send = context.link().callback(|message: Message| message);
        Self {
            desk: Desk::new(),
            dialog: None,
            sharing: false,
            timer: None,
            leave_guard: None,
            _listeners: input::listen(&send),
            send,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let opened_before = self.desk.opened();
        match message {
            Message::Session(action) => self.desk.apply(action),
            Message::Navigated => self.desk.follow_address(),
            Message::Go(place) => self.desk.go(&place),
            Message::Start(document) => self.desk.start(Rc::new(document)),
            Message::ChooseRules(rules) => self.choose_rules(rules),
            Message::RestoreOriginal => self.desk.restore_original(),
            Message::DeleteDraft(id) => self.desk.delete_draft(&id),
            Message::OpenFiles(chosen) => {
                let read = async { Message::Uploaded(files::upload(chosen).await) };
                context.link().send_future(read);
            }
            Message::Uploaded(uploads) => self.desk.open_uploads(uploads),
            Message::OpenText(text) => self.desk.open_text(text),
            Message::Show(dialog) => self.dialog = dialog,
            Message::ToggleShare => self.sharing = !self.sharing,
            Message::Notify(notice) => self.desk.notice = notice,
            Message::Key(event) => {
                let Some(action) = input::shortcut(&event, self.desk.view().level().rules) else {
                    return false;
                };
                event.prevent_default();
                self.desk.apply(action);
            }
        }
        if self.desk.opened() != opened_before {
            self.dialog = None;
        }
        self.keep_timer(context);
        if self.desk.drafts().has_unstored() != self.leave_guard.is_some() {
            self.leave_guard = self.desk.drafts().has_unstored().then(input::guard_leaving);
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        self.page(&self.send)
    }
}

impl App {
    /// A variant of the same game keeps the board. Another game opens its sample.
    fn choose_rules(&mut self, rules: Rules) {
        if rules.or_variant(self.desk.view().level().rules).is_ok() {
            self.desk.apply(Action::Edit(Edit::Rules(rules)));
        } else if let Some(entry) = gallery::levels().find(|e| e.document.level.rules == rules) {
            self.desk.go(&Place::Level(entry.id.into()));
        }
    }

    fn keep_timer(&mut self, context: &Context<Self>) {
        let view = self.desk.view();
        let wanted = view.running.then_some(view.speed);
        if wanted != self.timer.as_ref().map(|(speed, _)| *speed) {
            let link = context.link().clone();
            let tick = move || link.send_message(Action::Tick);
            self.timer =
                wanted.map(|speed| (speed, Interval::new(speed.tick_milliseconds(), tick)));
        }
    }
}
