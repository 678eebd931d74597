//! Step, Back, Run, Reset, the speed and the timeline.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::SessionProps;
use super::widgets::{Button, Choice, grouped};
use crate::state::session::Action;
use crate::state::speed::Speed;

#[component]
pub fn Transport(SessionProps { view, send }: &SessionProps) -> Html {
    let (step, length) = (view.step, view.length());
    let button = |label, icon, key, action: fn() -> Action| {
        Button::new(label, send.reform(move |_| action().into()))
            .icon(icon)
            .key(key)
    };
    let (run, run_icon) = if view.running {
        ("Pause", "pause")
    } else {
        ("Run", "run")
    };
    html! {
        <div class="transport card">
            <div class="controls">
                {button(run, run_icon, "R", || Action::RunOrPause).class("primary").html()}
                {button("Back", "back", "B", || Action::Back).html()}
                {button("Step", "step", "S", || Action::Step).html()}
                {button("Reset", "reset", "0", || Action::Seek(0)).html()}
            </div>
            <Timeline
                label="Timeline"
                step={step as u64}
                length={length as u64}
                onseek={send.reform(|step: u64| Action::Seek(step as usize).into())}
            />
            {speed_choice("Speed", "Instant", view.speed, send.reform(|speed| Action::Speed(speed).into()))}
        </div>
    }
}

/// `fullest` names the highest speed.
pub fn speed_choice(
    label: &'static str,
    fullest: &str,
    speed: Speed,
    onchoose: Callback<Speed>,
) -> Html {
    let name = |speed: &Speed| match *speed {
        Speed::FULL => fullest.into(),
        Speed(steps) => format!("{} a second", grouped(steps.into())),
    };
    html! {
        <Choice
            {label}
            options={Speed::ALL.iter().map(name).collect::<Vec<String>>()}
            chosen={Speed::ALL.iter().position(|own| *own == speed).unwrap_or(0)}
            onchoose={onchoose.reform(|index: usize| Speed::ALL[index])}
        />
    }
}

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub label: &'static str,
    pub step: u64,
    pub length: u64,
    pub onseek: Callback<u64>,
}

#[component]
pub fn Timeline(props: &TimelineProps) -> Html {
    let input = use_node_ref();
    // Set after `max`, which would otherwise clamp it to the old length.
    use_effect({
        let (input, step) = (input.clone(), props.step.to_string());
        move || {
            if let Some(input) = input.cast::<HtmlInputElement>() {
                input.set_value(&step);
            }
        }
    });
    let oninput = props.onseek.reform(|event: InputEvent| {
        event
            .target_unchecked_into::<HtmlInputElement>()
            .value_as_number() as u64
    });
    let place = format!("{} of {}", grouped(props.step), grouped(props.length));
    html! {
        <div class="timeline">
            <input ref={input} type="range" min="0" max={props.length.to_string()}
                aria-label={props.label} aria-valuetext={place.clone()} {oninput} />
            <span aria-hidden="true">{place}</span>
        </div>
    }
}
