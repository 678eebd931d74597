//! What the checker found, for the student and for the marker.

mod exhibits;

use gridstep_judge::{Case, Options, Part, Report, Status};
use gridstep_text::sentence;
use gridstep_workbench::code::{CodeScreen, Request, SourceLine};
use gridstep_workbench::marks::Standing;
use gridstep_workbench::{Message, Tone};
use yew::prelude::*;

pub use exhibits::exhibits;

use super::context::Dispatch;
use super::widgets::{Choice, callout, checkbox, icon, with_code};

/// What the buttons of a report do. Each gives `None` where it has nothing to offer.
pub struct Links<'a> {
    pub dispatch: &'a Dispatch,
    pub to_case: &'a dyn Fn(&Case) -> Option<Message>,
    pub to_line: &'a dyn Fn(SourceLine) -> Option<Message>,
    pub to_part: &'a dyn Fn(&Part) -> Option<Message>,
}

/// The student's check, which is kept current as the source changes.
pub fn results(screen: &CodeScreen, extra: Html, dispatch: &Dispatch) -> Html {
    let checking = screen.checking();
    let links = Links {
        dispatch,
        to_case: &|case| Some(Request::Debug(case.clone()).into()),
        to_line: &|line| Some(Request::GoToLine(line).into()),
        to_part: &|part| Some(Request::GoToLine(screen.editing().definition(&part.name)?).into()),
    };
    let lead = match checking.report() {
        _ if screen.editing().has_errors() => callout(
            Tone::Warning,
            "The source has errors. The check runs once they are fixed.",
            html! {},
        ),
        Some(report) if checking.is_current() => headline(report),
        _ => callout(Tone::Running, "Checking…", html! {}),
    };
    let is_busy = !checking.is_current() && !screen.editing().has_errors();
    html! {
        <section class="check scrolls" aria-label="Results of the check" aria-busy={is_busy.then_some("true")} tabindex="0">
            <div role="status">{lead}</div>
            if let Some(report) = checking.report().filter(|_| !screen.editing().has_errors()) {
                {parts(report, None, &links)}
                if let Some(used) = report.assignment.as_ref().filter(|_| screen.choices().len() > 1) {
                    <p class="hint">{format!("Checked as “{}”.", used.name)}</p>
                }
                <div class="controls">{options(screen, &dispatch.with(|request: Request| request))}</div>
                {extra}
            }
        </section>
    }
}

/// The report in a line, which leaves the detail to each part's own row.
pub fn headline(report: &Report) -> Html {
    let Some(first) = report.first_to_fix().filter(|_| report.meant_for.is_none()) else {
        let tone = if report.passed() {
            Tone::Good
        } else {
            Tone::Warning
        };
        return callout(tone, &report.headline(), html! {});
    };
    let (tone, verb) = match first.status {
        Status::Missing { .. } => (Tone::Neutral, "Write"),
        _ => (Tone::Bad, "Fix"),
    };
    let passed = report
        .parts
        .iter()
        .filter(|part| part.status == Status::Pass)
        .count();
    callout(
        tone,
        &format!(
            "{passed} of {} pass. {verb} `{}` next.",
            report.parts.len(),
            first.name
        ),
        html! {},
    )
}

/// A row for each part: the one to fix first, then the others from the worst. `opened`, or else that
/// first one, is unfolded.
pub fn parts(report: &Report, opened: Option<&str>, links: &Links) -> Html {
    let first = report.first_to_fix().map(|part| &*part.name);
    let mut parts: Vec<&Part> = report.parts.iter().collect();
    parts.sort_by_key(|part| match Standing::of(part) {
        _ if Some(&*part.name) == first => 0,
        Standing::Fail => 1,
        Standing::Missing => 2,
        Standing::Follows => 3,
        Standing::Warned => 4,
        Standing::Pass => 5,
    });
    let row = |part: &Part| {
        let standing = Standing::of(part);
        let symbol = ["info", "refused", "arrow", "warning", "check"][standing as usize];
        let go = (links.to_part)(part).map(|message| {
            links
                .dispatch
                .button(format!("Go to {}", part.name), message)
        });
        html! {
            <li key={&*part.name} class={standing.word()}>
                <details open={opened.or(first) == Some(&part.name)}>
                    <summary>{icon(symbol)}<b>{&part.name}</b>{" "}<span>{part.summary()}</span></summary>
                    {detail(part, links)}
                </details>
                {go.map(|go| go.icon("goto").class("bare quiet").html())}
            </li>
        }
    };
    html! { <ul class="parts">{for parts.into_iter().map(row)}</ul> }
}

fn options(screen: &CodeScreen, onrequest: &Callback<Request>) -> Html {
    let assignments = Vec::from_iter(screen.choices().iter().map(|one| one.name()));
    let names = assignments.iter().map(|one| one.name.clone());
    let names = Vec::from_iter(["By its subroutines".into()].into_iter().chain(names));
    let has_choice = assignments.len() > 1;
    let chosen = screen.chosen().map(|own| own.name());
    let index = assignments
        .iter()
        .position(|one| Some(one) == chosen.as_ref());
    let onchoose = onrequest.reform(move |index: usize| {
        Request::ChooseAssignment(
            index
                .checked_sub(1)
                .map(|index| assignments[index].id.clone()),
        )
    });
    let options = screen.options();
    let ontoggle =
        onrequest.reform(move |strict| Request::SetOptions(Options { strict, ..options }));
    html! {
        <>
            if has_choice {
                <Choice label="Assignment" options={names} chosen={index.map_or(0, |index| index + 1)} {onchoose} />
            }
            {checkbox("Warnings fail", options.strict, ontoggle)}
        </>
    }
}

fn detail(part: &Part, links: &Links) -> Html {
    let failure = part.failure.as_ref().map(|failure| {
        let button = |label: String, message: Option<Message>| {
            message.map(|message| links.dispatch.button(label.clone(), message).named(format!("{label}: {}", part.name)))
        };
        let debug = button("Open in the debugger".into(), (links.to_case)(&failure.case));
        let line = failure.line.as_ref().map(|line| {
            let label = format!("Line {}", line.number);
            let go = button(label.clone(), (links.to_line)(SourceLine { file: line.file.clone(), number: line.number }));
            html! {
                <div>
                    <p>{go.map_or(html! { {label} }, |go| go.class("link").html())}{": "}<code>{&line.text}</code></p>
                    {line.reason.as_ref().map(|reason| html! { <p class="hint">{reason}</p> })}
                </div>
            }
        });
        html! {
            <>
                <p>{with_code(&failure.sentence)}</p>
                <div class="heading">{line}{debug.map(|debug| debug.icon("chip").html())}</div>
                {failure.help.as_ref().map(|help| callout(Tone::Tip, &sentence(help), html! {}))}
                {exhibits(&failure.exhibits)}
            </>
        }
    });
    html! {
        <div class="verdicts">
            if part.cause.is_some() {
                {callout(Tone::Neutral, &part.explanation(), html! {})}
            }
            {failure}
            for warning in &part.warnings {
                {callout(Tone::Warning, &sentence(warning), html! {})}
            }
            <p class="hint"><span>{with_code(&part.about)}</span></p>
        </div>
    }
}
