//! Pasting a level or a program, or fixing one that was refused.

use std::rc::Rc;

use gridstep_document::open;
use gridstep_workbench::{Address, Message, PASTED, sentences};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::ui::context::use_dispatch;
use crate::ui::widgets::{Button, Modal, typed, with_code};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: Rc<str>,
}

#[component]
pub fn Paste(Props { text }: &Props) -> Html {
    let dispatch = use_dispatch();
    let text = use_state(|| text.to_string());
    let textarea = use_node_ref();
    let is_blank = text.trim().is_empty();
    let needs_reading = !is_blank && Address::in_link(&text).is_none();
    let error = needs_reading
        .then(|| open::content(PASTED, text.as_bytes()).err())
        .flatten();
    let oninput = Callback::from({
        let text = text.clone();
        move |event: InputEvent| text.set(typed(&event))
    });
    let show_place = error
        .as_ref()
        .and_then(|error| error.place)
        .map(|(line, column)| {
            let (textarea, text) = (textarea.clone(), text.clone());
            let select = move |_| {
                let mut lines = text.split_inclusive('\n');
                let above: usize = lines
                    .by_ref()
                    .take(line - 1)
                    .map(|l| l.encode_utf16().count())
                    .sum();
                let start = (above + column - 1) as u32;
                if let Some(textarea) = textarea.cast::<HtmlTextAreaElement>() {
                    let _ = textarea
                        .focus()
                        .and(textarea.set_selection_range(start, start + 1));
                }
            };
            Button::new(format!("Go to line {line}"), select.into()).html()
        });
    let open = dispatch.with({
        let text = text.clone();
        move |_| Message::OpenText((*text).clone())
    });
    html! {
        <Modal title="Paste">
            <label class="hint" for="pasted">
                {"A Blocks file, a jungle, a console drawing, a level file, a program or a link. You can also paste or drop one anywhere on the page."}
            </label>
            <textarea id="pasted" class="code" ref={textarea} rows="12" wrap="off" spellcheck="false" autofocus=true value={(*text).clone()} {oninput} />
            <p class="problem" aria-live="polite"><span>{error.as_ref().map(|error| with_code(&sentences(error)))}</span></p>
            <div class="controls">
                {Button::new("Open", open).class("primary").enabled(!is_blank && error.is_none()).html()}
                {show_place.unwrap_or_default()}
            </div>
        </Modal>
    }
}
