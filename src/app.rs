//! Gives each message to the workbench, carries out the effects, and asks for the page to be drawn.

mod events;
mod needs;
pub mod parts;
mod root;
mod supply;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use gridstep_workbench::code::CodeScreen;
use gridstep_workbench::lessons::CourseAction;

use gridstep_workbench::storage::StorageEvent;
use gridstep_workbench::{
    ChosenFile, Effect, Message, Mode, Notice, Purpose, Startup, Target, Toolkit, Upload, Workbench,
};

use yew::Callback;
use yew::platform::spawn_local;

use crate::browser::scheduler::{Scheduler, for_one_slice};
use crate::browser::ticker::Ticker;
use crate::browser::{self, address, files, site, storage};
use crate::ui;
use crate::ui::context::{Dispatch, Model};
use needs::Part;
pub use root::Root;
use supply::Supply;

struct App {
    model: Model,
    dispatch: Dispatch,
    inbox: Callback<Event>,
    /// Draws the page, and then gives the focus to a target if there is one.
    draw: Callback<Option<Target>>,
    supply: Supply,
    ticker: Ticker,
    scheduler: Scheduler,
    /// Asks before the tab closes, while it holds work that storage refused.
    leave_guard: Option<EventListener>,
    _listeners: Vec<EventListener>,
}

/// What the workbench is told.
enum Input {
    Message(Message),
    /// What the workbench could not do without this part.
    Postponed(Part, CourseAction),
    Files(parts::Opener, Vec<Upload>, Purpose),
}

enum Event {
    Input(Input),
    /// The toolkit with the parts that have arrived, and the part that could not be downloaded.
    Fetched(Toolkit, Option<Part>),
    /// It is time for a slice of long work.
    Slice,
    /// It is time to draw what that work has done.
    Frame,
}

impl App {
    fn start(draw: Callback<Option<Target>>) -> Rc<RefCell<Self>> {
        Rc::new_cyclic(|own| {
            let inbox = inbox_of(own.clone());
            let dispatch =
                Dispatch::new(inbox.reform(|message| Event::Input(Input::Message(message))));
            let (workbench, effects) = Workbench::new(startup());
            let model = Model::new(workbench);
            let mut app = Self {
                _listeners: events::listen(&model, &dispatch),
                model,
                supply: Supply::default(),
                ticker: Ticker::new(dispatch.on(Message::Tick)),
                scheduler: Scheduler::new(
                    inbox.reform(|()| Event::Slice),
                    inbox.reform(|()| Event::Frame),
                ),
                leave_guard: None,
                dispatch,
                inbox,
                draw,
            };
            effects.into_iter().for_each(|effect| app.carry_out(effect));
            app.queue_postponed();
            app.await_late_course();
            app.keep_supplied();
            app.keep_timers();
            RefCell::new(app)
        })
    }

    fn handle(&mut self, event: Event) {
        let is_slice = matches!(event, Event::Slice);
        match event {
            Event::Input(input) => {
                self.deliver(input);
                // A first slice comes before drawing, so that a step or a key shows in the next frame.
                if (self.model.read().code_screen()).is_some_and(CodeScreen::is_at_full_speed) {
                    self.work();
                }
            }
            Event::Fetched(toolkit, failed) => self.receive(toolkit, failed),
            Event::Slice => self.work(),
            Event::Frame => {}
        }
        self.keep_supplied();
        self.keep_timers();
        match is_slice && self.model.read().is_busy() {
            true => self.scheduler.ask_for_busy_frame(),
            false => self.redraw(None),
        }
    }

    fn redraw(&mut self, focus: Option<Target>) {
        self.scheduler.note_drawing();
        self.model.revise();
        self.draw.emit(focus);
    }

    fn send(&mut self, message: Message) {
        self.tell(Input::Message(message));
    }

    fn tell(&mut self, input: Input) {
        let effects = match input {
            Input::Message(message) => self.model.write().update(message, browser::now()),
            Input::Postponed(_, action) => self.model.write().update(action.into(), browser::now()),
            Input::Files(opener, uploads, purpose) => {
                (opener.open)(&mut self.model.write(), uploads, purpose, browser::now())
            }
        };
        effects
            .into_iter()
            .for_each(|effect| self.carry_out(effect));
        self.queue_postponed();
    }

    fn work(&mut self) {
        for_one_slice(|| {
            self.send(Message::Work);
            self.model.read().is_busy()
        });
    }

    fn carry_out(&mut self, effect: Effect) {
        let dispatch = self.dispatch.clone();
        match effect {
            Effect::Store { key, text } => {
                let refusal = storage::write(&key, &text).err();
                self.send(Message::Storage(StorageEvent::Written { key, refusal }));
            }
            Effect::Erase { key } => storage::erase(&key),
            Effect::AskToKeepStorage => spawn_local(async move {
                if storage::ask_to_keep().await {
                    dispatch.send(Message::Storage(StorageEvent::MadePermanent));
                }
            }),
            Effect::PushHistory(to) => address::push(&to),
            Effect::ReplaceHistory(to) => address::replace(&to),
            Effect::ChooseFiles(purpose) => browser::click(ui::file_input_for(purpose)),
            Effect::ReadFiles(chosen, purpose) => {
                let inbox = self.inbox.reform(Event::Input);
                spawn_local(async move { inbox.emit(read_files(chosen, purpose).await) });
            }
            Effect::PasteIntoMoves(text) => drop(browser::paste_into("#moves", &text)),
            Effect::Download(file) => files::download(&file.name, &file.bytes),

            Effect::Focus(target) => {
                // Drawing can take a moment, and keys typed meanwhile must not land in the old place.
                browser::drop_focus();
                self.redraw(Some(target));
            }
            Effect::Editor(command) => self.model.tell_editor(command),
        }
    }

    fn keep_timers(&mut self) {
        let workbench = self.model.read();
        if workbench.is_busy() {
            self.scheduler.ask_for_slice();
        }
        self.ticker.keep(workbench.tick_speed());
        let has_unsaved = workbench.workspace().drafts().has_unsaved();
        if has_unsaved != self.leave_guard.is_some() {
            self.leave_guard = has_unsaved.then(browser::guard_leaving);
        }
    }
}

/// Handles each event as soon as the code that sent it has returned. Yew's own queue would not do:
/// after a slow frame it lets other events in first, and a key would be read against an old model.
fn inbox_of(app: Weak<RefCell<App>>) -> Callback<Event> {
    Callback::from(move |event| {
        let app = app.clone();
        spawn_local(async move {
            if let Some(app) = app.upgrade() {
                app.borrow_mut().handle(event);
            }
        });
    })
}

fn startup() -> Startup {
    let mode = match (address::has_flag("embed"), address::has_flag("present")) {
        (true, _) => Mode::Embedded,
        (_, true) => Mode::Presenting,
        _ => Mode::Full,
    };
    Startup {
        mode,
        toolkit: Toolkit::default(),
        address: address::current(),
        storage: storage::read_all(),
        permanence: storage::permanence(),
        has_site_course: site::has_course(),
        now: browser::now(),
        tab: (js_sys::Math::random() * f64::from(u32::MAX)) as u32,
    }
}

async fn read_files(chosen: Vec<ChosenFile>, purpose: Purpose) -> Input {
    let Some(opener) = parts::opener().await else {
        let retry = Message::Ask(Effect::ReadFiles(chosen, purpose));
        let notice = Notice::problem(parts::NOT_DOWNLOADED).offering("Try again", retry);
        return Input::Message(Message::Notify(Some(notice)));
    };
    let mut uploads = Vec::new();
    for file in chosen {
        let bytes = files::read_within_limit(&file).await;
        uploads.push((opener.recognise)(file, bytes));
    }
    Input::Files(opener, uploads, purpose)
}
