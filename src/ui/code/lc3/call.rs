//! Calling one subroutine by hand.

use gridstep_judge::lc3::Parameter;
use gridstep_workbench::Tone;
use gridstep_workbench::code::Request;
use gridstep_workbench::code::lc3::by_hand::{self, Inputs};
use yew::prelude::*;

use crate::ui::check::exhibits;
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{Choice, callout, typed};

#[derive(Clone, Default)]
struct Form {
    /// An index into the program's routines. Past them, the label is `other`.
    chosen: usize,
    other: String,
    inputs: Inputs,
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
    let mut routines = by_hand::routines(screen);
    let label = routines.get(form.chosen).cloned();
    let is_other = label.is_none();
    let label = label.unwrap_or_else(|| form.other.trim().into());
    let change = Callback::from({
        let (form, answer) = (form.clone(), answer.clone());
        move |changed| {
            form.set(changed);
            answer.set(None);
        }
    });
    let input = |name: String,
                 class,
                 example: &'static str,
                 text: Box<dyn Fn(&mut Form) -> &mut String>| {
        let mut old = Form::clone(&form);
        let value = text(&mut old).clone();
        let oninput = change.reform(move |event: InputEvent| {
            let mut changed = old.clone();
            *text(&mut changed) = typed(&event);
            changed
        });
        html! { <label class={classes!("choice", class)}>{name}<input placeholder={example} {value} {oninput} /></label> }
    };
    let register = |field: Parameter| {
        let (name, index) = (
            format!("{} {}", field.register, field.meaning),
            field.register.index(),
        );
        input(
            name,
            "word",
            field.example,
            Box::new(move |form| &mut form.inputs.registers[index]),
        )
    };
    // An answer is about one source, board and set of options, and is withdrawn when any of them changes.
    let question = (
        screen.document().clone(),
        screen.options(),
        screen.chosen().map(|own| own.name()),
    );
    let onsubmit = Callback::from({
        let (model, answer, question) = (model.clone(), answer.clone(), question.clone());
        let (label, inputs) = (label.clone(), form.inputs.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let called =
                (model.read().code_screen()).map(|screen| by_hand::call(screen, &label, &inputs));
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
    let chosen = form.chosen.min(routines.len());
    routines.push("Another label".into());
    html! {
        <details class="call">
            <summary>{"Call a subroutine by hand"}</summary>
            <form class="verdicts" {onsubmit}>
                <div class="controls">
                    <Choice label="Subroutine" options={routines} {chosen} onchoose={change.reform(|chosen| Form { chosen, ..Form::default() })} />
                    if is_other {
                        {input("Label".into(), "", "", Box::new(|form| &mut form.other))}
                    }
                    {for by_hand::fields(screen, &label).into_iter().map(register)}
                    if !by_hand::is_on_board(screen) {
                        {input("Memory".into(), "whole", "x4000 = 1, 2, -4; COUNT = 3", Box::new(|form| &mut form.inputs.memory))}
                        {input("Keys".into(), "whole", "What is typed, with \\n for Enter", Box::new(|form| &mut form.inputs.keys))}
                    }
                    <button>{"Call"}</button>
                </div>
                <div class="verdicts" aria-live="polite">{result}</div>
            </form>
        </details>
    }
}
