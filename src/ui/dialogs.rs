//! The dialogs that both screens have, and the bar that shows the link.

mod compare;
mod download;
mod drafts;
mod help;
mod levels;
mod paste;
mod share;

use gridstep_workbench::Dialog;
use yew::prelude::*;

pub use compare::Compare;
pub use help::Help;
pub use share::{FullPageLink, Share};

use super::context::{use_dispatch, use_model};

/// The dialogs that keep nothing once they are closed.
#[component]
pub fn CommonDialogs() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    match workbench.dialog() {
        Some(Dialog::Download) => html! { <download::DownloadDialog /> },
        Some(Dialog::Levels) => levels::levels(workbench.has_site_course(), &dispatch),
        Some(Dialog::Drafts) => drafts::drafts(&model, &dispatch),
        _ => html! {},
    }
}

/// It stands apart from those because it needs the readers of files, which are large.
#[component]
pub fn PasteDialog() -> Html {
    match use_model().read().dialog() {
        Some(Dialog::Paste(text)) => html! { <paste::Paste text={text.clone()} /> },
        _ => html! {},
    }
}
