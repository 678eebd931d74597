//! What the checker found in one submission, for the student and for the marker.

use gridstep_course::check::{Failure, Options, Replay, Report, Status, Verdict};
use gridstep_course::{Assignment, Code, Scene as Memory};
use yew::prelude::*;

use super::scene::Scene;
use super::widgets::{Button, Choice, checkbox, icon, said, with_code};
use crate::lab::Case;
use crate::state::notice::capitalised;

/// Each routine's result. That of `opened`, or else of the one to mend first, is unfolded.
pub fn report(
    report: &Report,
    code: Option<&Code>,
    opened: Option<&str>,
    debug: &Callback<Case>,
) -> Html {
    let opened = opened.or(report.lead().map(|lead| lead.name));
    let entry = |verdict: &Verdict| {
        let about = report.assignment.and_then(|own| own.routine(verdict.name));
        let about = about.map_or("Whole games, through the main program.", |own| own.about);
        let (class, symbol) = match verdict.status {
            Status::Pass if !verdict.warnings.is_empty() => ("warned", "warning"),
            Status::Pass => ("pass", "check"),
            Status::Fail => ("fail", "refused"),
            Status::Missing { .. } => ("missing", "info"),
        };
        html! {
            <details {class} open={opened == Some(verdict.name)}>
                <summary>{icon(symbol)}<b>{verdict.name}</b>{" "}<span>{verdict.summary()}</span></summary>
                <div class="verdicts">
                    <p class="hint"><span>{with_code(about)}</span></p>
                    {verdict.cause.map(|_| said("info", &verdict.explanation(), html! {})).unwrap_or_default()}
                    {verdict.failure.as_ref().map(|own| failure(own, code, debug)).unwrap_or_default()}
                    for warning in &verdict.warnings {
                        {said("warning", &format!("{}.", capitalised(warning)), html! {})}
                    }
                </div>
            </details>
        }
    };
    html! { <div class="routines">{for report.routines.iter().map(entry)}</div> }
}

/// The report in a line, which leaves the detail to the routine's own entry.
pub fn headline(report: &Report) -> Html {
    match (report.lead(), &report.error) {
        (Some(lead), _) => {
            let (tone, verb) = match lead.status {
                Status::Missing { .. } => ("info", "Write"),
                _ => ("refused", "Mend"),
            };
            let passed = (report.routines.iter()).filter(|own| own.status == Status::Pass);
            let (passed, all) = (passed.count(), report.routines.len());
            let next = match lead.name {
                gridstep_course::check::GAME => "Look at the whole game".into(),
                name => format!("{verb} `{name}`"),
            };
            said(
                tone,
                &format!("{passed} of {all} pass. {next} next."),
                html! {},
            )
        }
        (_, Some(_)) => said("warning", &report.headline(), html! {}),
        _ => said("check", &report.headline(), html! {}),
    }
}

/// The choices that the student and the marker share.
pub fn options(options: Options, onchange: &Callback<Options>) -> Html {
    let mut names = vec!["By its labels".to_string()];
    names.extend(Assignment::ALL.iter().map(|own| own.name.into()));
    let chosen = (Assignment::ALL.iter()).position(|&own| Some(own) == options.assignment);
    let onchoose = onchange.reform(move |index: usize| Options {
        assignment: index.checked_sub(1).map(|index| Assignment::ALL[index]),
        ..options
    });
    html! {
        <>
            <Choice label="Assignment" options={names} chosen={chosen.map_or(0, |index| index + 1)} {onchoose} />
            {checkbox("Warnings fail", options.strict, onchange.reform(move |strict| Options { strict, ..options }))}
        </>
    }
}

/// Says what came of a case, and offers to open it in the debugger.
pub fn case(tone: &'static str, words: &str, replay: &Replay, debug: &Callback<Case>) -> Html {
    let replay = replay.clone();
    let case = Case {
        words: words.into(),
        load: Callback::from(move |code| replay.debug(&code)),
    };
    let open = Button::new("Open in the debugger", debug.reform(move |_| case.clone()));
    said(tone, words, open.icon("chip").html())
}

/// A program's grid, with its variables under it and what differs from `right` marked.
pub fn memory_figure(caption: &str, memory: &Memory, right: &Memory) -> Html {
    let scene = Scene::of_memory(memory).faulted(memory.differences(right));
    let lives = memory.lives().map(|lives| format!("Lives: {lives}"));
    html! { <div>{scene.figure(caption)}<p class="hint">{lives.unwrap_or_default()}</p></div> }
}

pub fn text_figure(caption: &'static str, text: &str) -> Html {
    let text = text.trim_matches('\n');
    html! {
        <figure>
            <figcaption>{caption}</figcaption>
            <pre>{if text.trim().is_empty() { "(nothing)" } else { text }}</pre>
        </figure>
    }
}

fn failure(failure: &Failure, code: Option<&Code>, debug: &Callback<Case>) -> Html {
    let line = code.and_then(|code| failure.line_in(code));
    let line = line.map(|(number, text)| format!("Line {number}: {text}"));
    let (before, expected) = (&failure.before, &failure.expected);
    let has_output = |expected: &&String| !(expected.is_empty() && failure.output.is_empty());
    html! {
        <>
            {case("refused", &failure.sentence, &failure.replay, debug)}
            {line.map(|line| html! { <p><code>{line}</code></p> }).unwrap_or_default()}
            {failure.help.as_ref().map(|help| said("bulb", help, html! {})).unwrap_or_default()}
            <div class="figures">
                {memory_figure("Before", before, before)}
                {memory_figure("Expected", expected, expected)}
                {memory_figure("What happened", &failure.actual, expected)}
            </div>
            if let Some(expected) = failure.expected_output.as_ref().filter(has_output) {
                <div class="figures texts">
                    {text_figure("Expected output", expected)}
                    {text_figure("What it printed", &failure.output)}
                </div>
            }
        </>
    }
}
