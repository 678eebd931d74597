//! The machine's buttons and timeline, and what it has to say.

use gridstep_course::{Feed, Settings};
use gridstep_lc3::{Finding, Goal, Stop};
use yew::prelude::*;

use super::{asking, hex};
use crate::app::{CodeEdit, Message, Send};
use crate::components::transport::{Timeline, speed_choice};
use crate::components::widgets::{Button, Choice, said};
use crate::lab::{Lab, Request, Run, Status};
use crate::state::notice::capitalised;

pub fn controls(lab: &Lab, send: &Send) -> Html {
    let is_going = lab.run.as_ref().is_some_and(Run::is_going);
    let (run, run_icon) = if is_going {
        ("Pause", "pause")
    } else {
        ("Run", "run")
    };
    let go = |label, goal| asking(label, send, Request::Go(goal));
    let (first, step, last) = lab.run.as_ref().map_or((0, 0, 0), |run| {
        let debugger = run.debugger();
        (
            debugger.first_step(),
            run.machine().steps(),
            debugger.furthest_step(),
        )
    });
    let settings = lab.sources.code().settings;
    let choose_edition = send.reform(move |index: usize| {
        Message::Code(CodeEdit::Settings(Settings {
            second_edition: index == 1,
            ..settings
        }))
    });
    html! {
        <div class="lab-controls card">
            <div class="controls">
                {asking(run, send, Request::RunOrPause).icon(run_icon).key("F8").class("primary").html()}
                {go("Back", Goal::StepBack).icon("back").key("F7").html()}
                {go("Step", Goal::StepInto).icon("step").key("F10").html()}
                {asking("Reset", send, Request::Reset).icon("reset").html()}
                {asking("Check", send, Request::Check(lab.check_options())).icon("check").html()}
            </div>
            <div class="controls detail">
                {go("Step over", Goal::StepOver).html()}
                {go("Step out", Goal::StepOut).html()}
                {go("Run back", Goal::RunBack).html()}
                {speed_choice("Pace", "Full speed", lab.speed, send.reform(|speed| Request::Speed(speed).into()))}
                <Choice label="Edition" options={vec!["3rd".to_string(), "2nd".into()]}
                    chosen={usize::from(settings.second_edition)} onchoose={choose_edition} />
            </div>
            <Timeline label="Timeline of the run" step={step - first} length={last - first}
                onseek={send.reform(move |step: u64| Request::Go(Goal::Seek(first + step)).into())} />
            <div class="lab-status" role="status">{status(lab, send)}</div>
        </div>
    }
}

fn status(lab: &Lab, send: &Send) -> Html {
    let Some(run) = &lab.run else {
        return said(
            "warning",
            "The source has errors, so it cannot run. They are listed under it.",
            html! {},
        );
    };
    let place = lab
        .next_address()
        .map(|address| place_of(lab, address))
        .unwrap_or_default();
    let told = |tone, text: &str| said(tone, lab.remark.as_deref().unwrap_or(text), html! {});
    let now = match &run.status {
        Status::Ready => match run.feed() {
            Feed::Fed(_) => told(
                "info",
                "Ready. The program will load the jungle on the board.",
            ),
            Feed::Withheld(reason) => told("warning", reason),
            Feed::Unrelated => told("info", "Ready to run."),
        },
        Status::Running => told("run", "Running."),
        Status::Stopped(stop) => match stop {
            Stop::Input => told("keys", "Waiting for a key."),
            Stop::Halted => told("check", "Halted."),
            Stop::Returned => told("check", "The subroutine has returned."),
            Stop::Done | Stop::Budget => told("pause", &format!("Paused at {place}.")),
            Stop::Breakpoint(_) => told("pause", &format!("Stopped at the breakpoint on {place}.")),
            Stop::Watchpoint { location, old, new } => told(
                "pause",
                &format!("{location} changed from {} to {}.", hex(*old), hex(*new)),
            ),
            Stop::Warning(finding) => explained(
                lab,
                finding,
                "warning",
                html! {
                    <>
                        {asking("Continue", send, Request::Continue(false)).html()}
                        {asking("Don't stop for this again", send, Request::Continue(true)).html()}
                    </>
                },
            ),
            Stop::Fault(finding) => explained(lab, finding, "refused", cure(lab, finding, send)),
        },
    };
    html! {
        <>
            {now}
            if lab.is_out_of_date() {
                {said(
                    "warning",
                    "The machine is out of date: it still runs the source and board that it started with.",
                    asking("Load the changes", send, Request::Reload).html(),
                )}
            } else if let Some(case) = &lab.case {
                {said("info", &format!("{} Reset leaves this case.", case.words), asking("Start the case again", send, Request::Reload).html())}
            }
        </>
    }
}

fn explained(lab: &Lab, finding: &Finding, tone: &'static str, actions: Html) -> Html {
    let sentence = |text: &str| {
        capitalised(text.trim_end_matches('.')) + if text.ends_with('?') { "" } else { "." }
    };
    let text = format!(
        "{} (`{}`): {} {}",
        capitalised(&place_of(lab, finding.address)),
        finding.code.as_str(),
        sentence(&finding.message),
        sentence(&finding.help)
    );
    said(tone, &text, actions)
}

fn cure(lab: &Lab, finding: &Finding, send: &Send) -> Html {
    if !finding.needs_privilege {
        return html! {};
    }
    let settings = Settings {
        ignore_privilege: true,
        ..lab.sources.code().settings
    };
    Button::new(
        "Ignore privilege",
        send.reform(move |_| Message::Code(CodeEdit::Settings(settings))),
    )
    .html()
}

/// "line 12", with the file where there are several, or else the address.
pub fn place_of(lab: &Lab, address: u16) -> String {
    match (lab.line_of(address), lab.sources.units()) {
        (Some((name, line)), [only]) if only.name == name => format!("line {line}"),
        (Some((name, line)), _) => format!("line {line} of {name}"),
        (None, _) => hex(address),
    }
}
