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
    let workbench = model.read();
    let screen = workbench.code_screen();
    let full_name = screen.and_then(|screen| screen.watch_name(name).ok());
    let is_watched = (screen.zip(full_name.as_ref()))
        .is_some_and(|(screen, name)| screen.watches().contains(name));
    let full_name = full_name.unwrap_or(name.clone());
    // A path into an outer call begins with a depth, which means nothing to a person.
    let spoken = if full_name.starts_with(name) {
        name
    } else {
        &full_name
    };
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
            .named(format!("{label} {spoken}"))
    };
    html! {
        <form class="value-form heading" {onsubmit}>
            <label class="choice">
                <b>{&full_name}</b>
                <input ref={field} aria-label={format!("New value of {spoken}")} placeholder={value.clone()} spellcheck="false" required=true />
            </label>
            <button aria-label={format!("Set {spoken}")}>{"Set"}</button>
            {button("Watch", Request::ToggleWatch(name.clone())).pressed(is_watched).html()}
            {button("Who wrote this?", Request::FindWriter(name.clone())).html()}
            {children.clone()}
        </form>
    }
}
