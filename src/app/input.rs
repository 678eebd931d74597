//! Events that belong to the whole page: shortcuts, pasting, dropping and history.

use gloo_events::{EventListener, EventListenerOptions};
use gridstep_course::open;
use gridstep_grid::rules::simba::QUIT_KEY;
use gridstep_grid::script::Notation;
use gridstep_grid::{Command, Direction, Rules};
use gridstep_lc3::Goal;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Event, KeyboardEvent};

use super::{App, Dialog, Message, Mode, Purpose, Send, pasted_link};
use crate::browser::{self, files, folders, is_within};
use crate::lab::{Lab, Request, Run};
use crate::state::session::Action;

/// Elements that take typing for themselves.
const FIELDS: &str = "textarea, select, input:not([type=range], [type=checkbox], [type=file]), [contenteditable], dialog";

const CONSOLE: &str = "[role=log]";

pub fn listen(send: &Send) -> Vec<EventListener> {
    let on = |name: &'static str, handle: fn(&Event) -> Option<Message>| {
        let send = send.clone();
        listener(name, move |event| {
            handle(event).into_iter().for_each(|m| send.emit(m))
        })
    };
    vec![
        on("popstate", |_| Some(Message::Navigated)),
        on("keydown", |event| {
            event.dyn_ref().cloned().map(Message::Key)
        }),
        on("paste", pasted),
        on("dragover", |event| {
            event.prevent_default();
            None
        }),
        on("drop", dropped),
    ]
}

/// Has the browser ask before the tab is closed.
pub fn guard_leaving() -> EventListener {
    listener("beforeunload", Event::prevent_default)
}

/// What a key does when no field has taken it.
pub(super) fn shortcut(event: &KeyboardEvent, app: &App) -> Option<Message> {
    if event.default_prevented() || event.alt_key() || is_within(event, "dialog") {
        return None;
    }
    if app.mode == Mode::Projector && !is_within(event, FIELDS) {
        let from_remote = remote_key(event, app.panel.is_some());
        if from_remote.is_some() {
            return from_remote;
        }
    }
    let for_lab = app
        .panel
        .as_ref()
        .and_then(|panel| lab_key(event, &panel.lab()));
    if for_lab.is_some() || is_within(event, FIELDS) {
        return for_lab.map(Message::from);
    }
    match &*event.key() {
        _ if event.ctrl_key() || event.meta_key() => {}
        "p" | "P" => return Some(Message::ToggleProjector),
        "?" => return Some(Message::Show(Some(Dialog::Help))),
        _ => {}
    }
    let action = script_key(event, app.desk.view().level().rules)?;
    // Where the machine is what is shown, to play the script would throw its run away.
    let is_presented = app.mode == Mode::Projector && app.panel.is_some();
    let is_shown = is_presented || app.board_follows_program() && !is_within(event, ".lab");
    if let Some(request) = for_machine(&action).filter(|_| is_shown) {
        return Some(request.into());
    }
    let is_for_program = matches!(action, Action::Record(_)) && app.board_follows_program();
    (is_for_program || !is_within(event, ".lab")).then_some(action.into())
}

fn for_machine(action: &Action) -> Option<Request> {
    Some(match action {
        Action::RunOrPause => Request::RunOrPause,
        Action::Step => Request::Go(Goal::StepInto),
        Action::Back => Request::Go(Goal::StepBack),
        Action::Seek(0) => Request::Reset,
        _ => return None,
    })
}

/// A presenter's remote sends Page Down and Page Up, or arrows. They step the machine if it is shown.
fn remote_key(event: &KeyboardEvent, has_panel: bool) -> Option<Message> {
    let is_forward = match &*event.key() {
        "Escape" => return Some(Message::ToggleProjector),
        "PageDown" | "ArrowRight" | "ArrowDown" => true,
        "PageUp" | "ArrowLeft" | "ArrowUp" => false,
        _ => return None,
    };
    Some(match (has_panel, is_forward) {
        (true, true) => Request::Go(Goal::StepInto).into(),
        (true, false) => Request::Go(Goal::StepBack).into(),
        (false, true) => Action::Step.into(),
        (false, false) => Action::Back.into(),
    })
}

fn lab_key(event: &KeyboardEvent, lab: &Lab) -> Option<Request> {
    let key = match (&*event.key(), event.shift_key()) {
        _ if event.ctrl_key() || event.meta_key() => return None,
        ("F7", _) => return Some(Request::Go(Goal::StepBack)),
        ("F8", _) => return Some(Request::RunOrPause),
        ("F10", false) => return Some(Request::Go(Goal::StepInto)),
        ("Enter", _) => b'\n',
        ("Backspace", _) => 0x08,
        ("Escape", _) => 0x1B,
        (key, _) => key.parse::<char>().ok().filter(char::is_ascii)? as u8,
    };
    // After pressing Run the focus is on a button, and typing should just work there too.
    let is_listening = lab.started().is_some_and(Run::is_going)
        && !is_within(event, FIELDS)
        && (key.is_ascii_graphic() || !is_within(event, "button, input, a, summary"));
    let is_on_board = lab.started().is_some() && is_within(event, "[role=grid]");
    (is_listening || is_on_board || is_within(event, CONSOLE)).then(|| Request::Keys(vec![key]))
}

fn script_key(event: &KeyboardEvent, rules: Rules) -> Option<Action> {
    let key = event.key();
    if event.ctrl_key() || event.meta_key() {
        return match &*key {
            "z" | "Z" if event.shift_key() => Some(Action::Redo),
            "z" | "Z" => Some(Action::Undo),
            "y" => Some(Action::Redo),
            _ => None,
        };
    }
    if let Some(direction) = arrow(&key) {
        // Arrows slide a slider and scroll the output.
        let is_taken = is_within(event, "input[type=range], [role=region][tabindex], .memory");
        return (!is_taken).then_some(Action::Record(Command::Go(direction)));
    }
    match key.parse().ok()? {
        's' | 'S' => Some(Action::Step),
        'b' | 'B' => Some(Action::Back),
        'r' | 'R' => Some(Action::RunOrPause),
        '0' => Some(Action::Seek(0)),
        QUIT_KEY if rules.notation == Notation::Keys => {
            Some(Action::Record(Command::Key(QUIT_KEY)))
        }
        key => Some(Action::Record(Command::Go(rules.direction_of(key)?))),
    }
}

pub fn arrow(key: &str) -> Option<Direction> {
    let name = key.strip_prefix("Arrow")?;
    Direction::ALL
        .into_iter()
        .find(|direction| name.eq_ignore_ascii_case(direction.word()))
}

fn listener(name: &'static str, handle: impl FnMut(&Event) + 'static) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&browser::window(), name, options, handle)
}

fn pasted(event: &Event) -> Option<Message> {
    let data = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
    let text = data.get_data("text/plain").unwrap_or_default();
    if is_within(event, CONSOLE) {
        return Some(Request::Keys(gridstep_text::normalise(&text).bytes().collect()).into());
    }
    // Moves is the one large box in sight, so whole levels and links get pasted there.
    let is_whole = || pasted_link(&text).is_some() || open::level(text.as_bytes(), None).is_ok();
    if is_within(event, FIELDS) && !(is_within(event, "#moves") && is_whole()) {
        return None;
    }
    event.prevent_default();
    // A spreadsheet copies a picture of its cells along with their text.
    Some(match text.is_empty() {
        true => Message::OpenFiles(files::listed(data.files()), Purpose::Open),
        false => Message::OpenText(text),
    })
}

fn dropped(event: &Event) -> Option<Message> {
    let data = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    if let Some(entries) = folders::dropped(&data) {
        event.prevent_default();
        return Some(Message::OpenFolders(entries));
    }
    let files = files::listed(data.files());
    if files.is_empty() && is_within(event, FIELDS) {
        return None;
    }
    event.prevent_default();
    Some(match files.is_empty() {
        true => Message::OpenText(data.get_data("text/plain").ok()?),
        false => Message::OpenFiles(files, Purpose::Open),
    })
}
