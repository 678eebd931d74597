//! The root component: it owns the state, and carries out what its children ask.

mod code;
mod desk;
pub mod input;
mod opening;
mod panel;
mod view;

use std::rc::Rc;

use gloo_events::EventListener;
use gridstep_course::{Code, gallery};
use gridstep_grid::{Level, Rules};
use web_sys::{File, FileSystemEntry};
use yew::prelude::*;

use crate::browser::address::{Place, has_flag};
use crate::browser::files::Upload;
use crate::browser::folders::Found;
use crate::browser::pump::{Pump, for_one_slice};
use crate::browser::ticker::Ticker;
use crate::lab::{Case, Lab, Request, Run};
use crate::state::editing::Edit;
use crate::state::notice::Notice;
use crate::state::session::Action;
pub use code::CodeEdit;
use desk::Desk;
pub use opening::{PASTED, Purpose, pasted_link};
pub use panel::Panel;

pub enum Message {
    Session(Action),
    Lab(Request),
    Code(CodeEdit),
    /// The browser has moved to another history entry.
    Navigated,
    OpenDraft(String),
    /// By its id in the gallery.
    OpenLevel(&'static str),
    /// Opens a level as a new draft.
    Start(Level),
    ChooseRules(Rules),
    RestoreOriginal,
    DeleteDraft(String),
    OpenFiles(Vec<File>, Purpose),
    Uploaded(Vec<Upload>, Purpose),
    OpenText(String),
    OpenFolders(Vec<FileSystemEntry>),
    Mark(Vec<Found>),
    /// Shows a student's program to the marker, in one of the checker's cases if one is given.
    Inspect(Code, Option<Case>),
    Show(Option<Dialog>),
    ToggleShare,
    TogglePanel,
    ToggleProjector,
    Notify(Option<Notice>),
    Key(KeyboardEvent),
    /// Time for a slice of long work.
    Slice,
    /// Time to draw what that work has done.
    Frame,
    /// Time for the next instructions of a slow run.
    LabTick,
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

impl From<Request> for Message {
    fn from(request: Request) -> Self {
        Self::Lab(request)
    }
}

/// How a component asks for something.
pub type Send = Callback<Message>;

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Compare,
    Levels,
    Drafts,
    Download,
    Examples,
    Help,
    Mark,
    /// With the text to start from.
    Paste(Rc<str>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Full,
    /// A large board and few controls.
    Projector,
    /// Inside a course's page.
    Embedded,
}

pub struct App {
    /// Made once, so that children can tell that it has not changed.
    send: Send,
    mode: Mode,
    desk: Desk,
    /// The LC-3 panel, while it is open.
    panel: Option<Panel>,
    dialog: Option<Dialog>,
    sharing: bool,
    /// The files that were last given to the marker.
    class: Rc<Vec<Found>>,
    script_ticker: Ticker,
    lab_ticker: Ticker,
    pump: Pump,
    /// Asks before the tab closes, while it holds work that storage refused.
    leave_guard: Option<EventListener>,
    _listeners: Vec<EventListener>,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let send = context.link().callback(|message: Message| message);
        let on = |message: fn() -> Message| send.reform(move |()| message());
        let mode = match (has_flag("embed"), has_flag("present")) {
            (true, _) => Mode::Embedded,
            (_, true) => Mode::Projector,
            _ => Mode::Full,
        };
        let mut app = Self {
            mode,
            desk: Desk::new(mode != Mode::Embedded),
            panel: None,
            dialog: None,
            sharing: false,
            class: Rc::default(),
            script_ticker: Ticker::new(on(|| Action::Tick.into())),
            lab_ticker: Ticker::new(on(|| Message::LabTick)),
            pump: Pump::new(on(|| Message::Slice), on(|| Message::Frame)),
            leave_guard: None,
            _listeners: input::listen(&send),
            send,
        };
        app.greet_document();
        app
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Frame => true,
            Message::Slice => {
                self.work();
                self.pump.ask_for_frame();
                false
            }
            Message::Key(event) => {
                let meant = input::shortcut(&event, self);
                let meant = meant.inspect(|_| event.prevent_default());
                meant.map(|message| self.handle(message)).is_some()
            }
            message => {
                self.handle(message);
                true
            }
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        self.page(&self.send)
    }
}

impl App {
    fn handle(&mut self, message: Message) {
        let opened_before = self.desk.opened();
        self.carry_out(message);
        if self.desk.opened() != opened_before {
            self.greet_document();
        }
        let document = self.desk.view().document.clone();
        self.change_lab(|lab| lab.follow(&document));
        // The first slice comes before drawing, so that a step or a key shows in the next frame.
        self.work();
        let view = self.desk.view();
        self.script_ticker.keep(view.running.then_some(view.speed));
        if self.desk.drafts().has_unstored() != self.leave_guard.is_some() {
            self.leave_guard = self.desk.drafts().has_unstored().then(input::guard_leaving);
        }
    }

    fn carry_out(&mut self, message: Message) {
        match message {
            // While the board follows a program, a move by hand is a key for that program.
            Message::Session(Action::Record(command)) if self.board_follows_program() => {
                let key = Rules::SIMBA.key_for(command) as u8;
                self.change_lab(|lab| lab.handle(Request::Keys(vec![key])));
            }
            Message::Session(action) => {
                if action.plays_script() && self.board_follows_program() {
                    self.change_lab(|lab| lab.handle(Request::Reset));
                }
                self.desk.apply(action);
            }
            Message::Lab(request) => self.change_lab(|lab| lab.handle(request)),
            Message::LabTick => self.change_lab(Lab::tick),
            Message::Code(edit) => self.edit_code(edit),
            Message::Navigated => self.desk.follow_address(),
            Message::OpenDraft(id) => self.desk.go(&Place::Draft(id)),
            Message::OpenLevel(id) => self.open_gallery_level(id),
            Message::Start(level) => self.start_level(level.into()),
            Message::ChooseRules(rules) => self.choose_rules(rules),
            Message::RestoreOriginal => self.desk.restore_original(),
            Message::DeleteDraft(id) => self.desk.delete_draft(&id),
            Message::OpenFiles(chosen, purpose) => self.open_files(chosen, purpose),
            Message::OpenFolders(entries) => self.open_folders(entries),
            Message::Mark(found) => (self.class, self.dialog) = (found.into(), Some(Dialog::Mark)),
            Message::Inspect(code, case) => self.inspect(code, case),
            Message::Uploaded(uploads, purpose) => self.open_uploads(uploads, purpose),
            Message::OpenText(text) => self.open_text(text),
            Message::Show(dialog) => self.dialog = dialog,
            Message::ToggleShare => self.sharing = !self.sharing,
            Message::TogglePanel if self.panel.is_some() => self.panel = None,
            Message::TogglePanel => self.show_panel(None),
            Message::ToggleProjector => {
                self.sharing = false;
                self.mode = match self.mode {
                    Mode::Full => Mode::Projector,
                    Mode::Projector => Mode::Full,
                    Mode::Embedded => Mode::Embedded,
                };
            }
            Message::Notify(notice) => self.desk.notice = notice,
            Message::Key(_) | Message::Slice | Message::Frame => {}
        }
    }

    /// Does a slice of whatever takes long, and arranges for the rest.
    fn work(&mut self) {
        let is_busy = |app: &Self| {
            app.panel
                .as_ref()
                .is_some_and(|panel| panel.lab().is_busy())
        };
        if is_busy(self) {
            self.change_lab(|lab| for_one_slice(|| lab.work()));
        }
        if is_busy(self) {
            self.pump.ask_for_slice();
        }
        self.lab_ticker.keep(
            self.panel
                .as_ref()
                .and_then(|panel| panel.lab().slow_speed()),
        );
    }

    /// Another document is open. One with code opens the panel, and an open panel stays so.
    fn greet_document(&mut self) {
        let document = &self.desk.view().document;
        let wants_panel = self.panel.is_some() || !document.code.files.is_empty();
        self.panel = wants_panel.then(|| Panel::new(document.clone()));
        self.dialog = None;
    }

    fn show_panel(&mut self, file: Option<String>) {
        let document = self.desk.view().document.clone();
        let panel = self.panel.get_or_insert_with(|| Panel::new(document));
        if let Some(name) = file {
            panel.change(|lab| lab.handle(Request::ShowFile(name)));
        }
    }

    fn change_lab(&mut self, change: impl FnOnce(&mut Lab)) {
        if let Some(panel) = &mut self.panel {
            panel.change(change);
        }
    }

    fn board_follows_program(&self) -> bool {
        let follows = |panel: &Panel| panel.lab().started().and_then(Run::layout).is_some();
        self.panel.as_ref().is_some_and(follows)
    }

    /// A variant of the same game keeps the board. Another game opens its sample.
    fn choose_rules(&mut self, rules: Rules) {
        if rules.or_variant(self.desk.view().level().rules).is_ok() {
            self.desk.apply(Action::Edit(Edit::Rules(rules)));
        } else if let Some(entry) = gallery::levels().find(|e| e.document.level.rules == rules) {
            self.open_gallery_level(entry.id);
        }
    }
}
