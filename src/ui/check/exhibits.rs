//! The evidence for a verdict: boards, values and printed text.

use gridstep_marking::{Exhibit, Value};
use yew::prelude::*;

use crate::ui::board::picture;
use crate::ui::widgets::with_code;

pub fn exhibits(exhibits: &[Exhibit]) -> Html {
    let exhibit = |exhibit: &Exhibit| match exhibit {
        Exhibit::Boards(figures) => html! {
            <div class="figures">
                {for figures.iter().map(|figure| picture::figure(&figure.picture, &figure.caption, &figure.note))}
            </div>
        },
        Exhibit::Values(values) => table(values),
        Exhibit::Output { expected, actual } => html! {
            <div class="figures texts">
                {expected.as_ref().map(|expected| printed("Expected output", expected, Some(actual)))}
                {printed("What it printed", actual, expected.as_deref())}
            </div>
        },
    };
    exhibits.iter().map(exhibit).collect()
}

fn table(values: &[Value]) -> Html {
    let has_expected = values.iter().any(|value| value.expected.is_some());
    html! {
        <table class="values">
            <thead>
                <tr>
                    <td />
                    if has_expected { <th scope="col">{"Expected"}</th> }
                    <th scope="col">{"Actual"}</th>
                </tr>
            </thead>
            <tbody>
                for value in values {
                    <tr class={value.is_wrong().then_some("wrong")}>
                        <th scope="row">{&value.name}</th>
                        if has_expected { <td>{value.expected.as_deref().map(with_code)}</td> }
                        <td>{with_code(&value.actual)}{value.is_wrong().then_some(" (wrong)")}</td>
                    </tr>
                }
            </tbody>
        </table>
    }
}

/// The first line that differs from the other text's is marked, and its spaces are made visible.
fn printed(caption: &'static str, text: &str, other: Option<&str>) -> Html {
    let is_counted = |line: &&str| !line.trim().is_empty();
    let mut others = other.map(|other| other.lines().filter(is_counted));
    let mut has_marked = false;
    let line = |line: &str| {
        let differs = is_counted(&line)
            && others
                .as_mut()
                .is_some_and(|others| others.next().map(str::trim_end) != Some(line.trim_end()));
        match differs && !std::mem::replace(&mut has_marked, true) {
            true => html! { <><mark>{line.replace(' ', "·").replace('\t', "→")}</mark>{"\n"}</> },
            false => html! { {format!("{line}\n")} },
        }
    };
    let lines: Html = text.trim_matches('\n').lines().map(line).collect();
    html! {
        <figure>
            <figcaption>{caption}</figcaption>
            <pre>if text.trim().is_empty() { {"(nothing)"} } else { {lines} }</pre>
        </figure>
    }
}
