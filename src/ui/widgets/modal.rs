//! A dialog over the page.

use gloo_timers::callback::Timeout;
use gridstep_workbench::Message;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Button, Style, dismissible, when};
use crate::browser;
use crate::ui::context::{use_dispatch, use_model};

const STYLE: &str = include_str!("../../../style/dialogs.css");

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: &'static str,
    #[prop_or_default]
    pub class: &'static str,
    /// Only a dialog over another needs this. Any other is the workbench's, which closes it.
    #[prop_or_default]
    pub onclose: Option<Callback<()>>,
    pub children: Html,
}

#[component]
pub fn Modal(props: &Props) -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let opener = browser::document().active_element();
        let _ = dialog
            .cast::<HtmlDialogElement>()
            .map(|dialog| dialog.show_modal());
        // A dialog that is removed, and not closed, does not hand the focus back by itself.
        let hand_back =
            move || browser::focus(opener.filter(|_| browser::find(":focus").is_none()));
        move || drop(Timeout::new(0, hand_back).forget())
    });
    let onclose = (props.onclose.clone()).unwrap_or_else(|| dispatch.on(Message::ShowDialog(None)));
    // `close` comes a moment after Esc, and would shut a dialog that was opened again meanwhile. A
    // file input inside has a `cancel` of its own.
    let oncancel = when(&onclose, |event: Event| {
        event.target_dyn_into::<HtmlDialogElement>().map(drop)
    });
    html! {
        <dialog ref={dialog} class={props.class} aria-label={props.title} {oncancel} onclose={onclose.reform(drop)}>
            <Style css={STYLE} />
            <div class="heading">
                <h2>{props.title}</h2>
                {Button::new("Close", onclose.reform(drop)).icon("close").class("bare quiet").html()}
            </div>
            {props.children.clone()}
            {dismissible(model.read().notice().filter(|_| props.onclose.is_none()), &dispatch)}
        </dialog>
    }
}
