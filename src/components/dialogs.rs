//! The dialogs that the first screen does without, and that keep nothing once they are closed.

use yew::prelude::*;

use super::help::help;
use super::library::{DraftsDialog, examples, levels};
use super::paste::PasteDialog;
use crate::app::{Dialog, Send};
use crate::browser::drafts::Listed;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub dialog: Dialog,
    pub drafts: Vec<Listed>,
    /// The id of the draft on the page.
    pub open: Option<String>,
    pub send: Send,
}

#[component]
pub fn Dialogs(props: &Props) -> Html {
    let send = &props.send;
    match &props.dialog {
        Dialog::Levels => levels(send),
        Dialog::Examples => examples(send),
        Dialog::Help => help(send),
        Dialog::Drafts => html! { <DraftsDialog ..props.clone() /> },
        Dialog::Paste(text) => html! { <PasteDialog text={text.clone()} {send} /> },
        Dialog::Compare | Dialog::Download | Dialog::Mark => html! {},
    }
}
