//! The call stack, and the lists of breakpoints and watches.

use gridstep_document::Breakpoint;
use gridstep_language::Call;
use gridstep_text::counted;
use gridstep_workbench::FileAction;
use gridstep_workbench::code::{CodeScreen, Request, SourceLine};
use yew::prelude::*;

use crate::ui::context::Dispatch;
use crate::ui::widgets::{typed, with_code};

const MOST_FRAMES: usize = 50;

pub fn calls(screen: &CodeScreen, dispatch: &Dispatch) -> Html {
    let (frames, more) = screen
        .run()
        .map(|run| run.debugger().calls(MOST_FRAMES))
        .unwrap_or_default();
    let row = |(index, call)| html! { <li>{call_words(screen, index, call, dispatch)}</li> };
    html! {
        <ul class="listing scrolls" aria-label="Call stack" tabindex="0">
            {for frames.iter().enumerate().map(row)}
            <li class="hint">{if more == 0 { "the main program".into() } else { counted(more, "more call") }}</li>
        </ul>
    }
}

/// What was called, and a link to where from. The innermost call has the index 0.
pub fn call_words(screen: &CodeScreen, index: usize, frame: &Call, dispatch: &Dispatch) -> Html {
    let from = frame.from.as_ref().map(|site| {
        let place = screen.describe(site);
        match screen.line_of(site) {
            Some(line) => dispatch
                .button(place.clone(), Request::GoToLine(line))
                .named(format!("{place} (call {})", index + 1))
                .class("link")
                .html(),
            None => html! { {place} },
        }
    });
    html! { <><b>{&frame.name}</b>{" "}{frame.relation}{" "}{from}</> }
}

pub fn breakpoints(
    screen: &CodeScreen,
    breakpoints: &[Breakpoint],
    example: &str,
    dispatch: &Dispatch,
) -> Html {
    let row = |point: &Breakpoint| {
        let line = SourceLine {
            file: point.file.clone(),
            number: point.line,
        };
        let place = format!("{}, line {}", point.file, point.line);
        let doubt = screen.run().and_then(|run| run.doubt_condition(point));
        let oninput = dispatch.with({
            let line = line.clone();
            move |event: InputEvent| FileAction::SetCondition(line.clone(), typed(&event))
        });
        html! {
            <li class="heading">
                {dispatch.button(place.clone(), Request::GoToLine(line.clone())).class("link").html()}
                <input aria-label={format!("Condition at {place}")} placeholder={format!("always, or {example}")} spellcheck="false"
                    value={point.condition.clone()} {oninput} />
                {dispatch.button(format!("Remove {place}"), FileAction::ToggleBreakpoint(line)).icon("close").class("bare quiet").html()}
                if let Some(doubt) = doubt {
                    <p class="caution"><span>{with_code(&doubt)}</span></p>
                }
            </li>
        }
    };
    html! {
        <ul class="listing scrolls" aria-label="Breakpoints and watches" tabindex="0">
            {for breakpoints.iter().map(row)}
            for name in screen.watches() {
                <li class="heading">
                    <span>{format!("When {name} changes")}</span>
                    {dispatch.button(format!("Stop watching {name}"), Request::StopWatching(name.clone())).icon("close").class("bare quiet").html()}
                </li>
            }
            <li class="hint">{"Click left of a line number, or press F9, for a breakpoint. Choose a value to watch it."}</li>
        </ul>
    }
}
