//! The registers, and what can be done with one register or word.

use gridstep_lc3::{Edit, Location, Program, Reg, asm};
use yew::prelude::*;

use super::{asking, hex, meanings};
use crate::app::{Panel, Send};
use crate::components::widgets::{Button, typed};
use crate::lab::{Request, Run};

pub fn registers(run: &Run, selected: Option<Location>, select: &Callback<Location>) -> Html {
    let register = |register: Reg| {
        let location = Location::Register(register);
        let value = run.value(location);
        let changed = run.has_changed(location);
        html! {
            <button type="button" class={changed.then_some("changed")} onclick={select.reform(move |_| location)}
                aria-pressed={(selected == Some(location)).to_string()}>
                <b>{register.to_string()}</b>{" "}<span>{hex(value)}</span>{" "}<small>{meanings(value)}</small>
                if changed { <span class="unseen">{" changed"}</span> }
            </button>
        }
    };
    let cpu = run.cpu();
    let codes = [(4, 'N'), (2, 'Z'), (1, 'P')]
        .into_iter()
        .filter(|(bit, _)| cpu.condition_codes() & bit != 0);
    html! {
        <div role="group" aria-label="Registers">
            {for Reg::ALL.map(register)}
            <p>
                <span><b>{"PC"}</b>{" "}{hex(cpu.pc())}</span>{" "}
                <span><b>{"CC"}</b>{" "}{codes.map(|(_, name)| name).collect::<String>()}</span>{" "}
                <span><b>{"PSR"}</b>{" "}{hex(cpu.psr())}{if cpu.is_user() { " user" } else { " supervisor" }}</span>
            </p>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub panel: Panel,
    pub location: Location,
    pub send: Send,
}

#[component]
pub fn Inspector(
    Props {
        panel,
        location,
        send,
    }: &Props,
) -> Html {
    let text = use_state(String::new);
    let (lab, location) = (panel.lab(), *location);
    let Some(run) = &lab.run else { return html! {} };
    let value = word_in(&text, run.machine().program());
    let onsubmit = Callback::from({
        let (send, text) = (send.clone(), text.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            if let Some(value) = value {
                send.emit(Request::Edit(Edit::Set(location, value)).into());
                text.set(String::new());
            }
        }
    });
    let oninput = Callback::from({
        let text = text.clone();
        move |event: InputEvent| text.set(typed(&event))
    });
    let is_wrong = value.is_none() && !text.trim().is_empty();
    let watch: Button = asking("Watch", send, Request::ToggleWatch(location));
    html! {
        <form class="inspector heading" {onsubmit}>
            <label class="choice">
                <b>{location.to_string()}</b>
                <input aria-label={format!("New value of {location}")} placeholder={hex(run.value(location))}
                    aria-invalid={is_wrong.then_some("true")} value={(*text).clone()} {oninput} />
            </label>
            <button>{"Set"}</button>
            {watch.pressed(lab.watches.contains(&location)).html()}
            {asking("Who wrote this?", send, Request::WhoWrote(location)).html()}
            if let Location::Memory(address) = location {
                {asking("Move the PC here", send, Request::Edit(Edit::Pc(address))).html()}
            }
            if is_wrong {
                <p class="problem">{WORD_HELP}</p>
            }
        </form>
    }
}

pub const WORD_HELP: &str =
    "Write a number such as x1F or #-5, a character such as 'i', or a label.";

/// A number, a character in quotes, or a label's address.
pub fn word_in(text: &str, program: &Program) -> Option<u16> {
    match text.trim().as_bytes() {
        [b'\'', character, b'\''] => Some(u16::from(*character)),
        _ => asm::parse_word(text.trim()).or_else(|| Some(program.symbol(text.trim())?.address)),
    }
}
