//! The manual's pages for students, which `build.rs` turns into HTML.

use gridstep_workbench::Dialog;
use web_sys::Element;
use yew::prelude::*;

use crate::browser;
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
    let tab = |(index, (_, title, _)): (usize, &(&str, &'static str, &str))| {
        let (place, is_chosen) = (place.clone(), place.0 == index);
        Button::new(*title, (move |_| place.set((index, String::new()))).into())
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
    html! {
        <Modal title="Help" class="medium help">
            <div class="file-tabs" role="group" aria-label="Pages of Help">{for PAGES.iter().enumerate().map(tab)}</div>
            <article ref={article} class="manual" tabindex="0" {onclick}>{Html::from_html_unchecked(PAGES[place.0].2.into())}</article>
        </Modal>
    }
}
