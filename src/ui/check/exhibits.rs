//! The evidence for a verdict: boards, values and printed text.

use gridstep_judge::output::OutputMatch;
use gridstep_judge::{DisplayFigure, Displays, Exhibit, Value};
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
        Exhibit::Displays(displays) => html! {
            <>
                <div class="figures">{for displays.figures().map(display)}</div>
                <p class="hint">{displays.legend()}</p>
            </>
        },
        Exhibit::Values(values) => table(values),
        Exhibit::Text { caption, text } => html! {
            <div class="figures texts">{printed(caption, OutputMatch::Lines.shown(text, None))}</div>
        },
        Exhibit::Output {
            expected,
            actual,
            compare,
        } => html! {
            <div class="figures texts">
                {expected.as_ref().map(|expected| printed("Expected output", compare.shown(expected, Some(actual))))}
                {printed("What it printed", compare.shown(actual, expected.as_deref()))}
            </div>
        },
    };
    exhibits.iter().map(exhibit).collect()
}

fn display(DisplayFigure { caption, shapes }: DisplayFigure) -> Html {
    html! {
        <figure>
            <figcaption>{caption}</figcaption>
            <svg class="drawn" viewBox={Displays::VIEW_BOX} role="img" aria-label={caption}>
                for (fill, d) in shapes { <path {fill} {d} /> }
            </svg>
        </figure>
    }
}

fn table(values: &[Value]) -> Html {
    let has_expected = values.iter().any(|value| value.expected.is_some());
    html! {
        <table class="values">
            <thead>
                <tr>
                    <td />
                    if has_expected { <th scope="col">{"Expected"}</th> }
                    <th scope="col">{if has_expected { "Actual" } else { "Value" }}</th>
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

fn printed(caption: &str, lines: Vec<(String, bool)>) -> Html {
    let line = |(line, is_marked): &(String, bool)| match is_marked {
        true => html! { <><mark>{line}</mark>{"\n"}</> },
        false => html! { {format!("{line}\n")} },
    };
    html! {
        <figure>
            <figcaption>{caption}</figcaption>
            <pre>if lines.is_empty() { {"(nothing)"} } else { {for lines.iter().map(line)} }</pre>
        </figure>
    }
}
