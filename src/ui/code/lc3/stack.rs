//! The stack from R6 up, with a frame for each open call.

use gridstep_lc3::debugger::{Role, StackFrame, StackWord};
use gridstep_lc3::{Location, Reg, hex};
use gridstep_text::counted;
use gridstep_workbench::code::lc3;
use yew::prelude::*;

use super::{meanings, word_button, word_form};
use crate::ui::code::stops::call_words;
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{Button, with_code};

/// How many rows are drawn at first, and how many each request for more adds.
const ROWS: usize = 150;
/// The largest offset that `LDR` takes.
const REACH: u16 = 31;

#[component]
pub fn Stack() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let most_rows = use_state(|| ROWS);
    let selected = use_state(|| None);
    let workbench = model.read();
    let screen = workbench.code_screen();
    let Some((screen, debugger)) = screen.zip(screen.and_then(lc3::debugger)) else {
        return html! {};
    };
    let stack = debugger.stack(*most_rows);
    let [r5, r6] = [Reg::R5, Reg::R6].map(|register| debugger.cpu().register(register));

    let row = |&StackWord {
                   address,
                   role,
                   writer,
               }: &StackWord| {
        let value = debugger.value(Location::Memory(address));
        let way_there = match (address == r5, address.wrapping_sub(r6)) {
            (true, 0) => html! { <b>{"R5 R6"}</b> },
            (true, _) => html! { <b>{"R5"}</b> },
            (false, 0) => html! { <b>{"R6"}</b> },
            (false, offset) => {
                html! { <small>{(offset <= REACH).then(|| format!("R6+{offset}"))}</small> }
            }
        };
        let is_link = matches!(
            role,
            Role::SavedR7 | Role::SavedR5 | Role::SavedPc | Role::SavedPsr
        );
        let is_unwritten = role == Role::Unwritten;
        let class = classes!(
            is_link.then_some("saved"),
            is_unwritten.then_some("unwritten")
        );
        let cells = html! {
            <>
                {way_there}{" "}
                <span>{hex(address)}</span>{" "}
                <span>{hex(value)}</span>{" "}
                <span>{(!is_link && !is_unwritten).then(|| meanings(value))}</span>{" "}
                <span><span class="role">{role.to_string()}</span>
                    <small>{writer.map(|site| format!(" at {}", screen.describe(&site)))}</small></span>
            </>
        };
        word_button(debugger, address, class, &selected, cells)
    };
    let frame = |(index, frame): (usize, &StackFrame)| {
        html! {
            <li>
                <p>{frame.call.as_ref().map_or(html! { <b>{"The main program"}</b> }, |call| call_words(screen, index, call, &dispatch))}</p>
                <div class="words">{for frame.words.iter().map(row)}</div>
            </li>
        }
    };
    let is_empty = stack.frames.iter().all(|frame| frame.words.is_empty());
    let show_more = Callback::from({
        let most_rows = most_rows.clone();
        move |_| most_rows.set(*most_rows + ROWS)
    });
    html! {
        <>
            <ul class="stack scrolls" aria-label="Stack" tabindex="0">
                {for stack.frames.iter().enumerate().map(frame)}
                if stack.rows_left_out > 0 {
                    <li class="hint">
                        {counted(stack.rows_left_out, "more row")}{" "}
                        {Button::new("Show more", show_more).class("link").html()}
                    </li>
                } else if is_empty {
                    <li class="hint"><span>{with_code("Nothing is on the stack. Once R6 holds an address, push with `ADD R6, R6, #-1` and `STR R0, R6, #0`.")}</span></li>
                }
            </ul>
            {selected.map(|address| word_form(debugger, address, html! {}))}
        </>
    }
}
