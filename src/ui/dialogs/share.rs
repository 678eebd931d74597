//! The link to what is on the page, kept current while it is shown.

use gridstep_document::{Document, link};
use gridstep_text::grouped;
use gridstep_workbench::{Dialog, Message};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::address::site_address;
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{CopyButton, checkbox, icon};

/// Browsers refuse to open an address longer than this.
const LONGEST_ADDRESS: usize = 1 << 20;

#[component]
pub fn Share() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let (document, step) = (
        model.read().document().clone(),
        model.read().playback().step,
    );
    let input = use_node_ref();
    use_effect_with(input.clone(), |input| {
        let _ = input.cast::<HtmlInputElement>().map(|input| input.focus());
    });
    let with_code = use_state(|| false);
    let choose_code = Callback::from({
        let with_code = with_code.clone();
        move |on| with_code.set(on)
    });
    let fragment = use_memo(
        (document.clone(), step, *with_code),
        |(document, step, with_code)| {
            let written = match with_code {
                true => link::write(document, *step),
                false => link::write(&Document::from(document.level.clone()), *step),
            };
            written
                .ok()
                .filter(|fragment| fragment.len() <= LONGEST_ADDRESS)
        },
    );
    let fragment = (*fragment).clone();
    let site = site_address();
    let url = fragment
        .as_ref()
        .map(|fragment| format!("{site}#{fragment}"));
    let height = if *with_code { 720 } else { 640 };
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
    html! {
        <section class="share" aria-label="Sharing">
            if let Some(url) = url {
                <label class="field">{"Link"}<input ref={input} readonly=true value={url.clone()} onfocus={select} /></label>
                <CopyButton label="Copy link" text={Callback::from(move |()| Some(url.clone()))} />
            }
            if let Some(snippet) = snippet {
                <label class="field">{"Embed"}<input readonly=true value={snippet} onfocus={select} /></label>
            }
            if !document.code.files.is_empty() {
                {checkbox("Include the source", *with_code, choose_code)}
            }
            if let Some(warning) = warning {
                <p role="alert">{icon("warning")}{warning}</p>
                {dispatch.button("Send a file instead", Dialog::Download).html()}
            } else if site.starts_with("file:") {
                <p class="hint">{"This link points at your own disk. A friend can still open it, with Paste in any Gridstep."}</p>
            }
            {dispatch.button("Hide the link", Message::ToggleShare).icon("close").class("bare quiet").html()}
        </section>
    }
}

/// The way out of the embedded view, with everything as it is there.
#[component]
pub fn FullPageLink() -> Html {
    let playback = use_model().read().playback().clone();
    let fragment = use_memo((playback.document, playback.step), |(document, step)| {
        link::write(document, *step).unwrap_or_default()
    });
    html! {
        <a href={format!("{}#{fragment}", site_address())} target="_blank" rel="noopener">{"Open the full page"}</a>
    }
}
