//! Calling one subroutine by hand, on the level's board.

use gridstep_workbench::Tone;
use gridstep_workbench::code::Request;
use gridstep_workbench::lc3::by_hand::{self, Field};
use yew::prelude::*;

use crate::ui::check::exhibits;
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{Choice, callout, typed};

#[derive(Clone, Default)]
struct Form {
    /// An index into the assignment's routines. Past them, the label is `other`.
    chosen: usize,
    other: String,
    /// The text typed for each register.
    values: [String; 7],
}

#[component]
pub fn Call() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let form = use_state(Form::default);
    let answer = use_state(|| None);
    let workbench = model.read();
    let Some(screen) = workbench.code_screen() else {
        return html! {};
    };
    let routines = by_hand::routines(screen);
    if routines.is_empty() {
        return html! {};
    }
    let label = routines
        .get(form.chosen)
        .copied()
        .unwrap_or(form.other.trim())
        .to_string();
    // With no register, it is the field for another label.
    let on_typing = |register: Option<usize>| {
        let (form, answer) = (form.clone(), answer.clone());
        Callback::from(move |event: InputEvent| {
            let mut changed = Form::clone(&form);
            *register.map_or(&mut changed.other, |index| &mut changed.values[index]) =
                typed(&event);
            form.set(changed);
            answer.set(None);
        })
    };
    let field = |Field {
                     register,
                     meaning,
                     example,
                 }| {
        html! {
            <label class="choice">
                {format!("{register} {meaning}")}
                <input placeholder={example} value={form.values[register.index()].clone()} oninput={on_typing(Some(register.index()))} />
            </label>
        }
    };
    let onchoose = Callback::from({
        let (form, answer) = (form.clone(), answer.clone());
        move |chosen| {
            form.set(Form {
                chosen,
                ..Form::default()
            });
            answer.set(None);
        }
    });
    // An answer is about one source, board and set of options, and is withdrawn when any of them changes.
    let question = (
        screen.document().clone(),
        screen.checking().options().clone(),
    );
    let onsubmit = Callback::from({
        let (model, answer, question, label, values) = (
            model.clone(),
            answer.clone(),
            question.clone(),
            label.clone(),
            form.values.clone(),
        );
        move |event: SubmitEvent| {
            event.prevent_default();
            let called = model
                .read()
                .code_screen()
                .map(|screen| by_hand::call(screen, &label, &values));
            answer.set(called.map(|called| (question.clone(), called)));
        }
    });
    let result = match answer.as_ref().filter(|(asked, _)| *asked == question) {
        Some((_, Ok(outcome))) => {
            let tone = outcome.is_right.map_or(Tone::Neutral, |is_right| {
                if is_right { Tone::Good } else { Tone::Bad }
            });
            let debug = dispatch.button(
                "Open this call in the debugger",
                Request::Debug(outcome.case.clone()),
            );
            html! { <>{callout(tone, &outcome.words, debug.icon("chip").html())}{exhibits(&outcome.exhibits)}</> }
        }
        Some((_, Err(problem))) => callout(Tone::Warning, problem, html! {}),
        None => html! {},
    };
    let options: Vec<String> = routines
        .iter()
        .copied()
        .chain(["Another label"])
        .map(String::from)
        .collect();
    html! {
        <details class="call">
            <summary>{"Call a subroutine by hand"}</summary>
            <form class="verdicts" {onsubmit}>
                <div class="controls">
                    <Choice label="Subroutine" {options} chosen={form.chosen.min(routines.len())} {onchoose} />
                    if form.chosen >= routines.len() {
                        <input class="label" aria-label="Label" placeholder="LABEL" value={form.other.clone()}
                            oninput={on_typing(None)} />
                    }
                    {for by_hand::fields(screen, &label).into_iter().map(field)}
                    <button>{"Call"}</button>
                </div>
                <div class="verdicts" aria-live="polite">{result}</div>
            </form>
        </details>
    }
}
