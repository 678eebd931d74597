//! All 65,536 words, of which only the rows in sight are drawn.

use gridstep_lc3::isa::device_name;
use gridstep_lc3::{WordKind, hex};
use gridstep_workbench::code::Request;
use gridstep_workbench::code::lc3;
use web_sys::Element;
use yew::prelude::*;

use super::{meanings, word_button, word_form};
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{Button, typed};

const WORDS: i32 = 0x1_0000;
/// A row's height in pixels, which must match the style sheet.
const ROW_HEIGHT: i32 = 24;

#[component]
pub fn Memory() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let list = use_node_ref();
    let first = use_state_eq(|| 0);
    let wanted = use_state(String::new);
    let selected = use_state(|| None);
    let workbench = model.read();
    let screen = workbench.code_screen();
    let Some((screen, debugger)) = screen.zip(screen.and_then(lc3::debugger)) else {
        return html! {};
    };
    let (machine, program, pc) = (
        debugger.machine(),
        debugger.machine().program(),
        debugger.cpu().pc(),
    );

    let asked_for = debugger.address(&wanted);
    // The view keeps to the PC or to a register, but not at a speed that nobody can read.
    let moving = if wanted.trim().is_empty() {
        Some(pc)
    } else {
        asked_for
    };
    let target = (program.address(&wanted)).or(moving.filter(|_| !screen.is_at_full_speed()));
    use_effect_with(target, {
        let list = list.clone();
        move |target| {
            if let (Some(list), Some(address)) = (list.cast::<Element>(), target) {
                let top = i32::from(*address) * ROW_HEIGHT;
                if !(list.scroll_top()..=list.scroll_top() + list.client_height() - ROW_HEIGHT)
                    .contains(&top)
                {
                    list.set_scroll_top(top);
                }
            }
        }
    });
    let row = |address: u16| {
        let word = machine.peek(address);
        let is_code = machine.is_system_code(address)
            || matches!(
                program.kind_at(address),
                Some(WordKind::Instruction | WordKind::Unknown)
            )
            || address == pc;
        let class = classes!(
            (address == pc).then_some("next"),
            (asked_for == Some(address)).then_some("asked-for")
        );
        let cells = html! {
            <>
                <span>{hex(address)}</span>{" "}
                <b>{program.label_at(address).or(device_name(address))}</b>{" "}
                <span>{hex(word)}</span>{" "}
                <span>{if is_code { program.disassemble(word, address) } else { meanings(word) }}</span>
            </>
        };
        word_button(debugger, address, class, &selected, cells)
    };
    let rows = list
        .cast::<Element>()
        .map_or(12, |list| list.client_height() / ROW_HEIGHT + 4);
    let shown = (*first - 1).max(0)..(*first + rows).min(WORDS);
    let onscroll = Callback::from(move |event: Event| {
        first.set(event.target_unchecked_into::<Element>().scroll_top() / ROW_HEIGHT);
    });
    let is_unknown = asked_for.is_none() && !wanted.trim().is_empty();
    let (typing, clearing) = (wanted.clone(), wanted.clone());
    html! {
        <>
            <div class="heading">
                <input aria-label="Go to a label or address" placeholder="Go to a label, address or register" spellcheck="false"
                    value={(*wanted).clone()} oninput={move |event: InputEvent| typing.set(typed(&event))}
                    aria-invalid={is_unknown.then_some("true")} />
                {Button::new("Follow the PC", (move |_| clearing.set(String::new())).into()).class("quiet").pressed(wanted.is_empty()).html()}
            </div>
            if is_unknown {
                <p class="problem">{"Type a label, an address such as x3000, or a register such as R6 or R5-1."}</p>
            }
            <div ref={list} class="memory words scrolls" role="group" aria-label="Memory" tabindex="0" {onscroll}>
                <div ~style={format!("height: {}px; padding-top: {}px", WORDS * ROW_HEIGHT, shown.start * ROW_HEIGHT)}>
                    {for shown.map(|address| row(address as u16))}
                </div>
            </div>
            if let Some(address) = *selected {
                {word_form(debugger, address, dispatch.button("Move the PC here", Request::SetValue { name: "PC".into(), text: hex(address) }).html())}
            }
        </>
    }
}
