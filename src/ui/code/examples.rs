//! The examples of a language, and apart from them any worked solutions that the site offers.

use gridstep_judge::Listing;
use gridstep_language::{Language, SourceFile};
use gridstep_workbench::FileAction;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::site;
use crate::ui::context::{Dispatch, use_dispatch, use_model};
use crate::ui::header::learn;
use crate::ui::widgets::Modal;

#[component]
pub fn Examples() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let language = (workbench.code_screen()).map(|screen| screen.toolchain().language());
    let mut names = site::solution_names();
    names.retain(|name| Some(Language::of_file(name)) == language);
    let has_solutions = !names.is_empty();
    let solutions = use_solutions(names, |files| {
        let read = |file: &SourceFile| Listing::read(&file.name, &file.text);
        offers(files.iter().map(read).collect(), &dispatch)
    });
    html! {
        <Modal title="Examples" class="medium">
            <p class="hint">{"Each opens as a new draft. Your own program stays under Drafts."}</p>
            if let Some(language) = language {
                <ul class="examples">
                    <li>{learn(language, &dispatch).html()}<p class="hint">{"A course of short lessons, each with its own check."}</p></li>
                </ul>
            }
            {offers(workbench.examples(), &dispatch)}
            if has_solutions {
                <section class="solutions">
                    <h3>{"Worked solutions and demonstrations"}</h3>
                    {solutions}
                </section>
            }
        </Modal>
    }
}

/// Fetches these of the site's solutions, and draws those that come.
#[hook]
pub fn use_solutions<F: FnOnce(&[SourceFile]) -> Html>(names: Vec<String>, draw: F) -> Html {
    let (fetched, wanted) = (use_state(|| None), names.len());
    use_effect_with(names, {
        let fetched = fetched.clone();
        |names| {
            let names = names.clone();
            spawn_local(async move { fetched.set(Some(site::solutions(&names).await)) })
        }
    });
    let Some(files) = &*fetched else {
        return html! { <p class="hint">{"Loading…"}</p> };
    };
    html! {
        <>
            {draw(files)}
            if files.len() < wanted {
                <p class="hint">{"Not all of them could be downloaded. Check the connection, then open this again."}</p>
            }
        </>
    }
}

fn offers(listings: Vec<Listing>, dispatch: &Dispatch) -> Html {
    let offer = |listing: Listing| {
        let (title, about) = (listing.title.clone(), listing.about.clone());
        html! { <li>{dispatch.button(title, FileAction::OpenExample(listing)).html()}<p class="hint">{about}</p></li> }
    };
    html! { <ul class="examples">{for listings.into_iter().map(offer)}</ul> }
}
