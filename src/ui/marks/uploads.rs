//! The dialog that lists what has been added to the class, and who has been removed from it.

use gridstep_workbench::marks::{MarkAction, Marks};
use yew::prelude::*;

use super::Event;
use super::toolbar::action;
use crate::ui::widgets::Modal;

pub fn uploads(marks: &Marks, tell: &Callback<Event>, onclose: Callback<()>) -> Html {
    let line = |name: String, verb, act| {
        let button = action(verb, tell, act).named(format!("{verb} {name}"));
        html! { <li><span>{name}</span>{button.html()}</li> }
    };
    let uploads = (marks.uploads()).map(|(number, name)| {
        line(
            format!("{number}. {name}"),
            "Remove",
            MarkAction::RemoveUpload(number),
        )
    });
    let removed = (marks.removed())
        .map(|own| line(own.label(), "Put back", MarkAction::PutBack(own.id.clone())));
    html! {
        <Modal title="Uploads" class="medium uploads" {onclose}>
            <ul aria-label="Uploads">{for uploads}</ul>
            <p class="hint">{"A student who is in no other upload goes with it, and so do your score and comment. Undo brings them back."}</p>
            if marks.removed().next().is_some() {
                <h3>{"Removed students"}</h3>
                <ul aria-label="Removed students">{for removed}</ul>
            }
        </Modal>
    }
}
