//! The root component. It gives each message to the workbench, and carries out the effects.

mod events;

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use gridstep_workbench::code::CodeScreen;
use gridstep_workbench::language::LanguageId;
use gridstep_workbench::workspace::StorageEvent;
use gridstep_workbench::{
    ChosenFile, Effect, Message, Mode, Notice, Purpose, Startup, Target, Upload, Workbench,
};
use yew::html::Scope;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::scheduler::{Scheduler, for_one_slice};
use crate::browser::ticker::Ticker;
use crate::browser::{self, address, editor, files, storage};
use crate::ui::context::{Dispatch, Model};
use crate::ui::{self, Page, parts};

pub struct App {
    model: Model,
    dispatch: Dispatch,
    link: Scope<Self>,
    /// What to give the focus to, once the page has been drawn.
    next_focus: Option<Target>,
    ticker: Ticker,
    scheduler: Scheduler,
    /// Asks before the tab closes, while it holds work that storage refused.
    leave_guard: Option<EventListener>,
    _listeners: Vec<EventListener>,
}

pub enum Event {
    Message(Message),
    FilesRead(parts::Opener, Vec<Upload>, Purpose),
    /// It is time for a slice of long work.
    Slice,
    /// It is time to draw what that work has done.
    Frame,
}

impl Component for App {
    type Message = Event;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let dispatch = Dispatch::new(link.callback(Event::Message));
        let (workbench, effects) = Workbench::new(startup());
        let workbench = Rc::new(RefCell::new(workbench));
        let mut app = Self {
            _listeners: events::listen(&workbench, &dispatch),
            model: Model::new(workbench),
            link: link.clone(),
            next_focus: None,
            ticker: Ticker::new(dispatch.on(Message::Tick)),
            scheduler: Scheduler::new(
                link.callback(|()| Event::Slice),
                link.callback(|()| Event::Frame),
            ),
            leave_guard: None,
            dispatch,
        };
        effects.into_iter().for_each(|effect| app.carry_out(effect));
        app.keep_timers();
        app
    }

    fn update(&mut self, _: &Context<Self>, event: Event) -> bool {
        let is_slice = matches!(event, Event::Slice);
        match event {
            Event::Message(message) => {
                self.send(message);
                // A first slice comes before drawing, so that a step or a key shows in the next frame.
                if self
                    .model
                    .read()
                    .code_screen()
                    .is_some_and(CodeScreen::is_at_full_speed)
                {
                    self.work();
                }
            }
            Event::FilesRead(open, uploads, purpose) => {
                let effects = open(&mut self.model.write(), uploads, purpose, now());
                effects
                    .into_iter()
                    .for_each(|effect| self.carry_out(effect));
            }
            Event::Slice => self.work(),
            Event::Frame => {}
        }
        self.keep_timers();
        match is_slice {
            true => self.scheduler.ask_for_frame(),
            false => self.model.revise(),
        }
        !is_slice
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! {
            <ContextProvider<Dispatch> context={self.dispatch.clone()}>
                <ContextProvider<Model> context={self.model.clone()}><Page /></ContextProvider<Model>>
            </ContextProvider<Dispatch>>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        browser::set_title(&self.model.read().title());
        if let Some(target) = self.next_focus.take() {
            browser::focus(browser::find(ui::selector_of(target)));
        }
    }
}

impl App {
    fn send(&mut self, message: Message) {
        let effects = self.model.write().update(message, now());
        effects
            .into_iter()
            .for_each(|effect| self.carry_out(effect));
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
            Effect::PushHistory(place) => address::push(&place),
            Effect::ReplaceHistory(place) => address::replace(&place),
            Effect::ChooseFiles(purpose) => browser::click(ui::file_input_for(purpose)),
            Effect::ReadFiles(chosen, purpose) => {
                self.link.send_future(read_files(chosen, purpose))
            }
            Effect::PasteIntoMoves(text) => drop(browser::paste_into("#moves", &text)),
            Effect::Download(file) => files::download(&file.name, &file.bytes),
            Effect::LoadLanguage(id) => load_language(id, dispatch),
            Effect::Focus(target) => {
                // Drawing can take a moment, and keys typed meanwhile must not land in the old place.
                browser::drop_focus();
                self.next_focus = Some(target);
            }
            Effect::Editor(command) => self.model.queue_for_editor(command),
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
            self.leave_guard = has_unsaved.then(events::guard_leaving);
        }
    }
}

fn startup() -> Startup {
    let mode = match (address::has_flag("embed"), address::has_flag("present")) {
        (true, _) => Mode::Embedded,
        (_, true) => Mode::Presenting,
        _ => Mode::Full,
    };
    Startup {
        mode,
        place: address::current(),
        storage: storage::read_all(),
        permanence: storage::permanence(),
        tab: (js_sys::Math::random() * f64::from(u32::MAX)) as u32,
    }
}

/// The time in milliseconds since 1970.
fn now() -> u64 {
    js_sys::Date::now() as u64
}

async fn read_files(chosen: Vec<ChosenFile>, purpose: Purpose) -> Event {
    match parts::opener().await {
        Some(open) => Event::FilesRead(open, files::read_all(chosen).await, purpose),
        None => {
            let retry = Message::Ask(Effect::ReadFiles(chosen, purpose));
            Event::Message(Message::Notify(Some(
                Notice::problem(parts::NOT_DOWNLOADED).offering("Try again", retry),
            )))
        }
    }
}

fn load_language(id: LanguageId, dispatch: Dispatch) {
    // The editor is sure to be wanted, so it is fetched alongside. It reports its own failure.
    spawn_local(async { drop(editor::download().await) });
    spawn_local(async move {
        let language = parts::language(id).await;
        dispatch.send(language.map_or(Message::LanguageFailed(id), Message::LanguageLoaded));
    });
}
