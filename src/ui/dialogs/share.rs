//! The link to what is on the page, kept current while it is shown.

use gridstep_document::course::has_solved_moves;
use gridstep_document::link;
use gridstep_text::grouped;
use gridstep_workbench::{Dialog, Message, Workbench};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::address::{leads_to_answers, site_address};
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{CopyButton, checkbox, icon, with_code};

#[component]
pub fn Share() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let input = use_node_ref();
    use_effect_with(input.clone(), |input| {
        let _ = input.cast::<HtmlInputElement>().map(|input| input.focus());
    });
    let with_work = use_state(|| false);
    let choose_work = Callback::from({
        let with_work = with_work.clone();
        move |on| with_work.set(on)
    });
    let fragment = use_link(&workbench, Some(*with_work));
    let site = site_address();
    let url = fragment
        .as_ref()
        .ok()
        .map(|fragment| format!("{site}#{fragment}"));
    let height =
        if *with_work || workbench.level_in_sight().is_none() || workbench.course().is_some() {
            720
        } else {
            640
        };
    let snippet = fragment.as_ref().ok().map(|fragment| {
        format!(r#"<iframe src="{site}?embed#{fragment}" title="Gridstep" width="100%" height="{height}"></iframe>"#)
    });
    let warning = match &url {
        Some(url) if url.len() <= link::SAFE_LENGTH => None,
        Some(url) => Some(format!(
            "At {} characters, this link is too long for most mail and chat.",
            grouped(url.len() as u64)
        )),
        None => fragment.clone().err(),
    };
    let is_solved = *use_memo(workbench.document().clone(), |document| {
        document.level.as_ref().is_some_and(has_solved_moves)
    });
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
            if workbench.has_work_to_share() {
                {checkbox(if workbench.course().is_some() { "Include my work" } else { "Include the source" }, *with_work, choose_work)}
            } else if workbench.shares_only_source() {
                <p class="hint">{"The link holds your source."}</p>
            }
            if is_solved && workbench.level_in_sight().is_some() && workbench.course().is_none() {
                <p class="hint">{"The link holds moves that win this level."}</p>
            }
            if leads_to_answers() {
                <p>{icon("warning")}{"This link opens the lecturer's copy. For students, put their site's address before the #."}</p>
            }
            if let Some(warning) = warning {
                <p role="alert">{icon("warning")}{with_code(&warning)}</p>
                {dispatch.button("Send a file instead", Dialog::Download).html()}
            } else if site.starts_with("file:") && !leads_to_answers() {
                <p class="hint">{"This link points at your own disk. A friend can still open it, with Paste in any Gridstep."}</p>
            }
            {dispatch.button("Hide the link", Message::ToggleShare).icon("close").class("bare quiet").html()}
        </section>
    }
}

/// The way out of the embedded view, with everything as it is there.
#[component]
pub fn FullPageLink() -> Html {
    let model = use_model();
    let dispatch = use_dispatch();
    let fragment = use_link(&model.read(), None);
    let has_drafts = model.read().workspace().drafts().iter().next().is_some();
    html! {
        <>
            if has_drafts {
                {dispatch.button("Drafts", Dialog::Drafts).class("link").html()}
            }
            if let Ok(fragment) = fragment {
                <a href={format!("{}#{fragment}", site_address())} target="_blank" rel="noopener">{"Open the full page"}</a>
            } else {
                {dispatch.button("Download", Dialog::Download).class("link").html()}
            }
        </>
    }
}

/// Packing a link takes a while, so that is done only when what it holds has changed. `None` asks
/// for the link out of an embed.
#[hook]
fn use_link(workbench: &Workbench, with_work: Option<bool>) -> Result<String, String> {
    let file = workbench
        .editing()
        .map(|editing| editing.shown().name.clone());
    let place = (
        workbench.session().id(),
        workbench.course().is_some(),
        workbench.workspace().draft_id().is_some(),
        file,
    );
    let held = (workbench.document().clone(), workbench.session().step());
    Result::clone(&use_memo((place, held, with_work), |_| {
        with_work.map_or_else(
            || workbench.link_to_full_page(),
            |with_work| workbench.link(with_work),
        )
    }))
}
