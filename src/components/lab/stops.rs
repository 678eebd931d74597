//! The call stack, and the lists of breakpoints and watches.

use gridstep_lc3::Condition;
use gridstep_lc3::isa::trap_name;
use gridstep_lc3::machine::{Frame, FrameKind};
use yew::prelude::*;

use super::controls::place_of;
use super::{asking, hex};
use crate::app::Send;
use crate::components::widgets::{grouped, typed, with_code};
use crate::lab::{Breakpoint, Lab, Request, Run};

const MOST_FRAMES: usize = 50;

pub fn calls(lab: &Lab, run: &Run, send: &Send) -> Html {
    let (machine, frames) = (run.machine(), run.machine().call_stack());
    let frame = |frame: &Frame| {
        let call = frame.return_to.wrapping_sub(1);
        let trap = trap_name(machine.peek(call) & 0xFF).filter(|_| frame.kind == FrameKind::Trap);
        let name = machine
            .program()
            .label_at(frame.target)
            .or(trap)
            .map_or(hex(frame.target), String::from);
        let (how, from) = match frame.kind {
            FrameKind::Subroutine | FrameKind::Trap => ("called from", Some(call)),
            FrameKind::Interrupt => ("interrupting", Some(frame.return_to)),
            FrameKind::Exception => ("handling an exception at", Some(frame.return_to)),
            FrameKind::Manual => ("called by itself", None),
        };
        let link = from.map(|from| {
            asking(place_of(lab, from), send, Request::GoToAddress(from))
                .class("link")
                .html()
        });
        html! { <li><b>{name}</b>{" "}{how}{" "}{link}</li> }
    };
    let outermost = match frames.len().saturating_sub(MOST_FRAMES) {
        0 => "the main program".into(),
        more => format!("{} more calls", grouped(more as u64)),
    };
    html! {
        <ul class="listing scrolls" aria-label="Call stack" tabindex="0">
            {for frames.iter().rev().take(MOST_FRAMES).map(frame)}
            <li class="hint">{outermost}</li>
        </ul>
    }
}

pub fn breakpoints(lab: &Lab, send: &Send) -> Html {
    let breakpoint = |(index, point): (usize, &Breakpoint)| {
        let place = format!("{}, line {}", point.file, point.line);
        let checked = lab
            .run
            .as_ref()
            .filter(|_| !point.condition.trim().is_empty());
        let error = checked
            .and_then(|run| Condition::parse(&point.condition, run.machine().program()).err());
        let oninput =
            send.reform(move |event: InputEvent| Request::Condition(index, typed(&event)).into());
        html! {
            <li class="heading">
                {asking(place.clone(), send, Request::GoToLine(point.file.clone(), point.line)).class("link").html()}
                <input aria-label={format!("Condition at {place}")} placeholder="always, or R1 == 3" spellcheck="false"
                    value={point.condition.clone()} {oninput} />
                {asking(format!("Remove {place}"), send, Request::RemoveBreakpoint(index)).icon("close").class("bare quiet").html()}
                if let Some(error) = error {
                    <p class="problem"><span>{with_code(&error.message)}</span></p>
                }
            </li>
        }
    };
    html! {
        <ul class="listing scrolls" aria-label="Breakpoints and watches" tabindex="0">
            {for lab.sources.breakpoints().iter().enumerate().map(breakpoint)}
            for &location in &lab.watches {
                <li class="heading">
                    <span>{format!("When {location} changes")}</span>
                    {asking(format!("Stop watching {location}"), send, Request::ToggleWatch(location)).icon("close").class("bare quiet").html()}
                </li>
            }
            <li class="hint">{"Click left of a line number, or press F9, for a breakpoint. Choose a register or word to watch it."}</li>
        </ul>
    }
}
