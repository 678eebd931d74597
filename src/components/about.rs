//! The level's title and notes, and whether it is saved.

use std::rc::Rc;

use gridstep_course::Document;
use yew::prelude::*;

use super::widgets::{Button, icon, typed};
use crate::app::{Message, Send};
use crate::state::editing::Edit;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub document: Rc<Document>,
    pub is_changed: bool,
    /// `None` until it is a draft.
    pub is_stored: Option<bool>,
    pub send: Send,
}

#[component]
pub fn About(props: &Props) -> Html {
    let (level, send) = (&props.document.level, &props.send);
    let on_title = send.reform(|event: InputEvent| Edit::Title(typed(&event)).into());
    let on_notes = send.reform(|event: InputEvent| Edit::Notes(typed(&event)).into());
    let restore = send.reform(|_| Message::RestoreOriginal);
    html! {
        <div class="about">
            <div class="heading">
                <input aria-label="Title" placeholder="Untitled: name this draft" value={level.title.clone()} oninput={on_title} />
                if props.is_stored == Some(true) {
                    <span class="hint">{icon("check")}{"Draft saved"}</span>
                } else if props.is_stored == Some(false) {
                    <span class="problem">{icon("warning")}{"Not saved"}</span>
                }
                if props.is_changed {
                    {Button::new("Restore the original", restore).class("quiet").html()}
                }
            </div>
            <textarea aria-label="Notes" placeholder="Add notes for the student" rows="2" value={level.notes.clone()} oninput={on_notes} />
        </div>
    }
}
