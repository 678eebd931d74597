//! The registers, in one row under the editor.

use gridstep_lc3::{Location, Reg, hex};
use gridstep_workbench::code::lc3;
use yew::prelude::*;

use super::meanings;
use crate::ui::code::ValueForm;
use crate::ui::context::use_model;

#[component]
pub fn Registers() -> Html {
    let model = use_model();
    let selected = use_state(|| None);
    let workbench = model.read();
    let Some(debugger) = workbench.code_screen().and_then(lc3::debugger) else {
        return html! {};
    };
    let register = |register: Reg| {
        let location = Location::Register(register);
        let (value, has_changed) = (debugger.value(location), debugger.has_changed(location));
        let (selected, is_selected) = (selected.clone(), *selected == Some(location));
        html! {
            <button type="button" class={has_changed.then_some("changed")} aria-pressed={is_selected.to_string()}
                onclick={move |_| selected.set((!is_selected).then_some(location))}>
                <b>{register.to_string()}</b>{" "}<span>{hex(value)}</span>{" "}<small>{meanings(value)}</small>
                if has_changed { <span class="unseen">{" changed"}</span> }
            </button>
        }
    };
    let cpu = debugger.cpu();
    let codes = [(4, 'N'), (2, 'Z'), (1, 'P')]
        .into_iter()
        .filter(|(bit, _)| cpu.condition_codes() & bit != 0);
    html! {
        <div class="registers">
            <div role="group" aria-label="Registers">
                {for Reg::ALL.map(register)}
                <p><b>{"PC"}</b>{" "}<span>{hex(cpu.pc())}</span>{" "}<small>{"CC "}{codes.map(|(_, name)| name).collect::<String>()}</small></p>
                <p><b>{"PSR"}</b>{" "}<span>{hex(cpu.psr())}</span>{" "}<small>{if cpu.is_user() { "user" } else { "supervisor" }}</small></p>
            </div>
            if let Some(location) = *selected {
                <ValueForm key={location.to_string()} name={debugger.name_of(location)} value={hex(debugger.value(location))} />
            }
        </div>
    }
}
