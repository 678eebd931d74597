//! What can be done with one value: a register, a word of memory or a variable.

use gridstep_workbench::code::Request;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::ui::context::{use_dispatch, use_model};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: String,
    pub value: String,
    /// Further buttons, which only this language has.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn ValueForm(
    Props {
        name,
        value,
        children,
    }: &Props,
) -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let field = use_node_ref();
    let is_watched = model
        .read()
        .code_screen()
        .is_some_and(|screen| screen.watches().contains(name));
    let onsubmit = dispatch.with({
        let (field, name) = (field.clone(), name.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let text = field
                .cast::<HtmlInputElement>()
                .map(|field| field.value())
                .unwrap_or_default();
            Request::SetValue {
                name: name.clone(),
                text,
            }
        }
    });
    let button = |label: &'static str, request| {
        dispatch
            .button(label, request)
            .named(format!("{label} {name}"))
    };
    html! {
        <form class="value-form heading" {onsubmit}>
            <label class="choice">
                <b>{name}</b>
                <input ref={field} aria-label={format!("New value of {name}")} placeholder={value.clone()} spellcheck="false" />
            </label>
            <button aria-label={format!("Set {name}")}>{"Set"}</button>
            {button("Watch", Request::ToggleWatch(name.clone())).pressed(is_watched).html()}
            {button("Who wrote this?", Request::FindWriter(name.clone())).html()}
            {children.clone()}
        </form>
    }
}
