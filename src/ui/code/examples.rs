//! The examples of a language, and apart from them the worked solutions that the site still has.

use gridstep_document::gallery::SOLUTION_FILES;
use gridstep_judge::Listing;
use gridstep_language::Language;
use gridstep_workbench::FileAction;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::site;
use crate::ui::context::{Dispatch, use_dispatch, use_model};
use crate::ui::widgets::Modal;

#[component]
pub fn Examples() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let solutions = use_state(|| None::<Vec<Listing>>);
    let Some(language) = model
        .read()
        .code_screen()
        .map(|screen| screen.toolchain().clone())
    else {
        return html! {};
    };
    let mut names = SOLUTION_FILES.to_vec();
    names.retain(|name| Language::of_file(name) == language.language());
    let has_solutions = !names.is_empty();
    let ontoggle = Callback::from({
        let solutions = solutions.clone();
        move |_| {
            let (solutions, names) = (solutions.clone(), names.clone());
            spawn_local(async move {
                let files = site::files("solutions/", &names).await;
                let read = files
                    .iter()
                    .map(|file| Listing::read(&file.name, &file.text));
                solutions.set(Some(read.collect()));
            });
        }
    });
    html! {
        <Modal title="Examples" class="medium">
            <p class="hint">{"Each opens as a new draft. Your own program stays under Drafts."}</p>
            {offers(language.examples(), &dispatch)}
            if has_solutions {
                <details class="solutions" {ontoggle}>
                    <summary>{"Worked solutions and demonstrations"}</summary>
                    {match (*solutions).clone() {
                        None => html! { <p class="hint">{"Loading…"}</p> },
                        Some(found) if found.is_empty() => html! { <p class="hint">{"This site does not offer them."}</p> },
                        Some(found) => offers(found, &dispatch),
                    }}
                </details>
            }
        </Modal>
    }
}

fn offers(listings: Vec<Listing>, dispatch: &Dispatch) -> Html {
    let offer = |listing: Listing| {
        let (title, about) = (listing.title.clone(), listing.about.clone());
        html! { <li>{dispatch.button(title, FileAction::OpenExample(listing)).html()}<p class="hint">{about}</p></li> }
    };
    html! { <ul class="examples">{for listings.into_iter().map(offer)}</ul> }
}
