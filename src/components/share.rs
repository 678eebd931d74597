//! The link to what is on the page, kept current while it is shown.

use std::rc::Rc;

use gridstep_course::{Document, link};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::widgets::{Button, CopyButton, checkbox, grouped, icon};
use crate::app::{Dialog, Message, Send};
use crate::browser::address::site_address;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub document: Rc<Document>,
    pub step: usize,
    pub send: Send,
}

/// Browsers refuse to open an address longer than this.
const LONGEST_ADDRESS: usize = 1 << 20;

#[component]
pub fn Share(
    Props {
        document,
        step,
        send,
    }: &Props,
) -> Html {
    let input = use_node_ref();
    use_effect_with(input.clone(), |input| {
        let _ = input.cast::<HtmlInputElement>().map(|input| input.focus());
    });
    let with_code = use_state(|| false);
    let level_alone = || Rc::new(Document::from(document.level.clone()));
    let shared = if *with_code {
        document.clone()
    } else {
        level_alone()
    };
    let choose_code = Callback::from({
        let with_code = with_code.clone();
        move |on| with_code.set(on)
    });
    let fragment = link::write(&shared, *step)
        .ok()
        .filter(|fragment| fragment.len() <= LONGEST_ADDRESS);
    let site = site_address();
    let url = fragment
        .as_ref()
        .map(|fragment| format!("{site}#{fragment}"));
    let height = if shared.code.files.is_empty() {
        640
    } else {
        720
    };
    let snippet = fragment.map(|fragment| {
        format!(r#"<iframe src="{site}?embed#{fragment}" title="Gridstep" width="100%" height="{height}"></iframe>"#)
    });
    let warning = match &url {
        Some(url) if url.len() <= link::SAFE_LENGTH => None,
        Some(url) => Some(format!(
            "At {} characters, this link is too long for most mail and chat.",
            grouped(url.len() as u64)
        )),
        None => Some("This is too large for a link.".into()),
    };
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    let download = send.reform(|_| Message::Show(Some(Dialog::Download)));
    let close = send.reform(|_| Message::ToggleShare);
    html! {
        <section class="bar share" aria-label="Sharing">
            if let Some(url) = url {
                <label class="field">{"Link"}<input ref={input} readonly=true value={url.clone()} onfocus={select} /></label>
                <CopyButton label="Copy link" text={Callback::from(move |()| Some(url.clone()))} />
            }
            if let Some(snippet) = snippet {
                <label class="field">{"Embed"}<input readonly=true value={snippet} onfocus={select} /></label>
            }
            if !document.code.files.is_empty() {
                {checkbox("Include the LC-3 source and settings", *with_code, choose_code)}
            }
            if let Some(warning) = warning {
                <p role="alert">{icon("warning")}{warning}</p>
                {Button::new("Send a file instead", download).html()}
            } else if site.starts_with("file:") {
                <p class="hint">{"This link points at your own disk. A friend can still open it, with Paste in any Gridstep."}</p>
            }
            {Button::new("Hide the link", close).icon("close").class("bare quiet").html()}
        </section>
    }
}

/// The way out of the embedded view, with everything as it is there.
#[component]
pub fn FullPageLink(Props { document, step, .. }: &Props) -> Html {
    let fragment = link::write(document, *step).unwrap_or_default();
    html! {
        <a href={format!("{}#{fragment}", site_address())} target="_blank" rel="noopener">{"Open the full page"}</a>
    }
}
