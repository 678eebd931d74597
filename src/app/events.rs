//! Turns the events that belong to the whole page into messages: keys, pasting, dropping, history
//! and other tabs' changes.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gridstep_workbench::keys::{Focus, KeyPress};
use gridstep_workbench::storage::StorageEvent;
use gridstep_workbench::{Message, Purpose};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Event, KeyboardEvent};

use crate::browser::{self, address, files, folders, is_within, storage};
use crate::ui::context::{Dispatch, Model};

/// The first selector that the focused element lies within tells what kind of thing it is.
const FOCUS_SELECTORS: [(&str, Focus); 9] = [
    ("dialog, .menu.open", Focus::Dialog),
    (".editor", Focus::Editor),
    ("#moves", Focus::Moves),
    ("#console-keys", Focus::ConsoleField),
    (
        "textarea, select, input:not([type=range], [type=checkbox], [type=file])",
        Focus::Field,
    ),
    ("[role=log], .display canvas", Focus::Console),
    ("[role=grid]", Focus::Board),
    (
        "[type=range], [role=separator], [role=tablist], .scrolls",
        Focus::Slider,
    ),
    ("button, input, a, summary", Focus::Button),
];

struct Listening {
    model: Model,
    dispatch: Dispatch,
    /// Whether a pointer, and not the Tab key, last moved the focus.
    has_clicked: Cell<bool>,
}

type Handler = fn(&Listening, &Event) -> Option<Message>;

pub fn listen(model: &Model, dispatch: &Dispatch) -> Vec<EventListener> {
    let page = Rc::new(Listening {
        model: model.clone(),
        dispatch: dispatch.clone(),
        has_clicked: Cell::new(false),
    });
    let handlers: [(&str, Handler); 8] = [
        ("popstate", |_, _| {
            Some(Message::Navigated(address::current()))
        }),
        ("keydown", Listening::key),
        ("paste", Listening::paste),
        ("drop", Listening::drop),
        ("dragover", |_, event| {
            event.prevent_default();
            None
        }),
        ("pointerdown", |page, _| {
            page.has_clicked.set(true);
            None
        }),
        ("storage", |_, event| {
            let event: &web_sys::StorageEvent = event.dyn_ref()?;
            Some(Message::Storage(match event.key() {
                Some(key) => StorageEvent::Changed {
                    key,
                    text: event.new_value(),
                },
                None => StorageEvent::Read(storage::read_all()?),
            }))
        }),
        // A tab that was frozen, or kept for Back, has heard nothing of other tabs' changes.
        ("visibilitychange", |_, _| {
            Some(Message::Storage(StorageEvent::Read(storage::read_all()?)))
        }),
    ];
    let attach = |(name, handle): (&'static str, Handler)| {
        let page = page.clone();
        listener(
            name,
            Box::new(move |event| {
                if let Some(message) = handle(&page, event) {
                    event.prevent_default();
                    page.dispatch.send(message);
                }
            }),
        )
    };
    handlers.into_iter().map(attach).collect()
}

impl Listening {
    fn focus(&self, event: &Event) -> Focus {
        // The focus falls out of a dialog when the button that had it is removed.
        if browser::find("dialog[open]").is_some() {
            return Focus::Dialog;
        }
        match FOCUS_SELECTORS
            .iter()
            .find(|(selector, _)| is_within(event, selector))
        {
            Some((_, Focus::Button)) if self.has_clicked.get() => Focus::Page,
            Some(&(_, focus)) => focus,
            None => Focus::Page,
        }
    }

    fn key(&self, event: &Event) -> Option<Message> {
        let key = event
            .dyn_ref::<KeyboardEvent>()
            .filter(|key| !key.is_composing() && !self.model.is_waiting())?;
        let press = KeyPress {
            key: key.key(),
            ctrl: key.ctrl_key() || key.meta_key(),
            alt: key.alt_key(),
            shift: key.shift_key(),
        };
        if press.key == "Tab" {
            self.has_clicked.set(false);
        }
        let message = self
            .model
            .read()
            .meaning_of_key(&press, self.focus(event))?;
        event.stop_propagation();
        Some(message)
    }

    fn paste(&self, event: &Event) -> Option<Message> {
        let data = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
        // A spreadsheet copies a picture of its cells along with their text.
        match data
            .get_data("text/plain")
            .ok()
            .filter(|text| !text.is_empty())
        {
            Some(text) => self.model.read().meaning_of_paste(&text, self.focus(event)),
            None => Some(Message::FilesChosen(
                files::chosen(data.files()),
                Purpose::Open,
            )),
        }
    }

    fn drop(&self, event: &Event) -> Option<Message> {
        let data = event.dyn_ref::<DragEvent>()?.data_transfer()?;
        if let Some(entries) = folders::dropped(&data) {
            event.prevent_default();
            let dispatch = self.dispatch.clone();
            yew::platform::spawn_local(async move {
                dispatch.send(Message::FilesChosen(
                    folders::walk(entries).await,
                    Purpose::Open,
                ))
            });
            return None;
        }
        let files = files::chosen(data.files());
        if !files.is_empty() {
            return Some(Message::FilesChosen(files, Purpose::Open));
        }
        let text = data.get_data("text/plain").ok()?;
        self.model.read().meaning_of_paste(&text, self.focus(event))
    }
}

/// It listens on the way down, so the page hears each event before the editor does.
fn listener(name: &'static str, handle: Box<dyn Fn(&Event)>) -> EventListener {
    let options = EventListenerOptions {
        phase: EventListenerPhase::Capture,
        passive: false,
    };
    EventListener::new_with_options(&browser::window(), name, options, handle)
}
