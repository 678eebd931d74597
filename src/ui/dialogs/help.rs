//! The manual's pages for students, which `build.rs` turns into HTML.

use gridstep_workbench::Dialog;
use web_sys::Element;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::{self, site};
use crate::ui::context::use_model;
use crate::ui::widgets::{Button, Modal};

/// The file name, the title and the HTML of each page.
const PAGES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/help.rs"));

#[component]
pub fn Help() -> Html {
    let model = use_model();
    // The page's index, and the heading to scroll to.
    let place = use_state(|| (0, String::new()));
    let article = use_node_ref();
    use_effect_with(
        ((*place).clone(), article.clone()),
        |((_, heading), article)| {
            if let Some(article) = article.cast::<Element>() {
                article.set_scroll_top(0);
                if let Some(heading) =
                    browser::document().get_element_by_id(&format!("help-{heading}"))
                {
                    heading.scroll_into_view();
                }
            }
        },
    );
    if model.read().dialog() != Some(&Dialog::Help) {
        return html! {};
    }
    let tab = |(index, title): (usize, &'static str)| {
        let (place, is_chosen) = (place.clone(), place.0 == index);
        Button::new(title, (move |_| place.set((index, String::new()))).into())
            .class("tab")
            .pressed(is_chosen)
            .html()
    };
    // A link leads to another page of Help, and must not change the address.
    let onclick = Callback::from({
        let place = place.clone();
        move |event: MouseEvent| {
            let link = event
                .target_dyn_into::<Element>()
                .and_then(|target| target.closest("a").ok()?);
            if let Some(target) = link.and_then(|link| link.get_attribute("href")) {
                event.prevent_default();
                let (file, heading) = target.split_once('#').unwrap_or((&target, ""));
                place.set((
                    PAGES
                        .iter()
                        .position(|page| page.0 == file)
                        .unwrap_or(place.0),
                    heading.into(),
                ));
            }
        }
    });
    let titles = PAGES.iter().map(|page| page.1).chain(["Licences"]);
    let page = match PAGES.get(place.0) {
        Some(page) => Html::from_html_unchecked(page.2.into()),
        None => html! { <Licences /> },
    };
    html! {
        <Modal title="Help" class="medium help">
            <div class="file-tabs" role="group" aria-label="Pages of Help">{for titles.enumerate().map(tab)}</div>
            <article ref={article} class="manual" tabindex="0" {onclick}>{page}</article>
        </Modal>
    }
}

/// The file that `cargo xtask dist` puts beside the page.
#[component]
fn Licences() -> Html {
    let text = use_state(|| AttrValue::from("Loading…"));
    use_effect_with((), {
        let text = text.clone();
        move |()| {
            spawn_local(async move {
                text.set(match site::file("licences.txt").await {
                    Some(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
                    None => "This site's licences.txt did not load. Under `cargo xtask serve` there is none.".into(),
                });
            })
        }
    });
    html! { <p class="licences">{(*text).clone()}</p> }
}
