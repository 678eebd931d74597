//! The galleries of levels and programs, and the list of drafts.

use gridstep_course::gallery;
use gridstep_grid::{Board, Level, Rules};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::dialogs::Props;
use super::scene::Scene;
use super::widgets::{Button, Modal};
use crate::app::{CodeEdit, Message, Send};
use crate::browser::drafts::Listed;
use crate::browser::files;

pub fn levels(send: &Send) -> Html {
    let group = |heading: &'static str, rules: Rules, are_puzzles: bool| {
        let belongs =
            |level: &Level| level.rules == rules && level.targets.is_empty() != are_puzzles;
        let levels = gallery::levels().filter(|entry| belongs(&entry.document.level));
        let cards = levels.map(|gallery::Entry { id, document, .. }| {
            let go = send.reform(move |_| Message::OpenLevel(id));
            card(&document.level, &document.level.title, "", go)
        });
        let empty = Level::new(rules, Board::EMPTY);
        let start = send.reform(move |_| Message::Start(Level::new(rules, Board::EMPTY)));
        let blank = (!are_puzzles).then(|| card(&empty, "Empty board", rules.name, start));
        html! { <><h3>{heading}</h3><div class="cards">{for cards}{blank}</div></> }
    };
    html! {
        <Modal title="Levels" class="wide" onclose={send.reform(|()| Message::Show(None))}>
            {for Rules::ALL.iter().map(|&rules| group(rules.name, rules, false))}
            {group("Blocks puzzles", Rules::BLOCKS, true)}
        </Modal>
    }
}

#[component]
pub fn DraftsDialog(
    Props {
        drafts, open, send, ..
    }: &Props,
) -> Html {
    let deleting = use_state(|| None::<String>);
    let entry = |Listed { id, draft }: &Listed| {
        let with_id = |message: fn(String) -> Message| {
            let id = id.clone();
            send.reform(move |_| message(id.clone()))
        };
        let opener = match draft.clone() {
            Ok(draft) => {
                let level = &draft.document.level;
                let title = if level.title.is_empty() {
                    "Untitled"
                } else {
                    &level.title
                };
                let detail = match open.as_ref() == Some(id) {
                    true => "Open now".into(),
                    false => local_time(draft.changed),
                };
                let files = draft.document.code.files.iter().map(|file| &*file.name);
                let detail = files
                    .take(2)
                    .chain([&*detail])
                    .collect::<Vec<_>>()
                    .join(" · ");
                card(level, title, &detail, with_id(Message::OpenDraft))
            }
            Err(text) => {
                let download = move |_| files::download("unreadable-draft.json", text.as_bytes());
                Button::new("Download this unreadable draft", download.into())
                    .icon("warning")
                    .class("level")
                    .html()
            }
        };
        let ask = Callback::from({
            let (deleting, id) = (deleting.clone(), id.clone());
            move |_| deleting.set(Some(id.clone()))
        });
        let delete = match deleting.as_ref() == Some(id) {
            true => Button::new("Delete for good", with_id(Message::DeleteDraft)).class("danger"),
            false => Button::new("Delete", ask).class("quiet"),
        };
        html! { <li key={id.clone()}>{opener}{delete.icon("bin").html()}</li> }
    };
    html! {
        <Modal title="Drafts" class="wide" onclose={send.reform(|()| Message::Show(None))}>
            <p class="hint">
                if drafts.is_empty() { {"No drafts yet. "} }
                {"Each change is saved in this browser as you make it, under the level's title."}
            </p>
            <ul class="cards">{for drafts.iter().map(entry)}</ul>
        </Modal>
    }
}

pub fn examples(send: &Send) -> Html {
    let offer = |gallery::Example {
                     id, title, about, ..
                 }| {
        let open = send.reform(move |_| Message::Code(CodeEdit::Example(id)));
        html! { <li>{Button::new(title, open).html()}<p class="hint">{about}</p></li> }
    };
    html! {
        <Modal title="LC-3 examples" onclose={send.reform(|()| Message::Show(None))}>
            <p class="hint">{"Each opens as a new draft. Your own program stays under Drafts."}</p>
            <ul class="offers">{for gallery::programs().map(offer)}</ul>
        </Modal>
    }
}

fn card(level: &Level, title: &str, detail: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="level" {onclick}>
            {Scene::start_of(level).picture()}
            <span>{title.chars().take(80).collect::<String>()}</span>
            if !detail.is_empty() {
                {" "}<small>{detail}</small>
            }
        </button>
    }
}

fn local_time(milliseconds: u64) -> String {
    let date = js_sys::Date::new(&JsValue::from_f64(milliseconds as f64));
    date.to_locale_string("default", &JsValue::UNDEFINED).into()
}
