//! What can be done with one register, or one word of memory.

use gridstep_lc3::Location;
use gridstep_workbench::code::Request;
use gridstep_workbench::lc3::{self, hex};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::ui::context::{use_dispatch, use_model};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub location: Location,
}

#[component]
pub fn ValueForm(&Props { location }: &Props) -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let field = use_node_ref();
    let workbench = model.read();
    let screen = workbench.code_screen();
    let Some((screen, debugger)) = screen.zip(screen.and_then(lc3::debugger)) else {
        return html! {};
    };
    let name = debugger.name_of(location);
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
                <b>{&name}</b>
                <input ref={field} aria-label={format!("New value of {name}")} placeholder={hex(debugger.value(location))} spellcheck="false" />
            </label>
            <button aria-label={format!("Set {name}")}>{"Set"}</button>
            {button("Watch", Request::ToggleWatch(name.clone())).pressed(screen.watches().contains(&name)).html()}
            {button("Who wrote this?", Request::FindWriter(name.clone())).html()}
            if let Location::Memory(address) = location {
                {dispatch.button("Move the PC here", Request::SetValue { name: "PC".into(), text: hex(address) }).html()}
            }
        </form>
    }
}
