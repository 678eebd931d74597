//! The controls that drive both the moves and a program: the four buttons, the timeline and the speed.

use gridstep_text::grouped;
use gridstep_workbench::{Control, Speed};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::context::Dispatch;
use super::widgets::Choice;

pub fn four_buttons(can_pause: bool, dispatch: &Dispatch) -> Html {
    let (run, run_icon) = if can_pause {
        ("Pause", "pause")
    } else {
        ("Run", "run")
    };
    html! {
        <div class="four-buttons">
            {dispatch.button(run, Control::RunOrPause).icon(run_icon).key("F8").class("primary").html()}
            {dispatch.button("Back", Control::Back).icon("back").key("F7").html()}
            {dispatch.button("Step", Control::Step).icon("step").key("F10").html()}
            {dispatch.button("Reset", Control::Reset).icon("reset").html()}
        </div>
    }
}

pub fn speed_choice(speed: Speed, onchoose: Callback<Speed>) -> Html {
    let name = |speed: &Speed| match *speed {
        Speed::FULL => "Full speed".into(),
        Speed(steps) => format!("{} a second", grouped(steps.into())),
    };
    html! {
        <Choice label="Speed" options={Speed::ALL.iter().map(name).collect::<Vec<String>>()}
            chosen={Speed::ALL.iter().position(|other| *other == speed).unwrap_or(0)}
            onchoose={onchoose.reform(|index: usize| Speed::ALL[index])} />
    }
}

#[derive(Properties, PartialEq)]
pub struct TimelineProps {
    pub step: u64,
    pub length: u64,
    pub onseek: Callback<u64>,
}

#[component]
pub fn Timeline(props: &TimelineProps) -> Html {
    let input = use_node_ref();
    // The value is set after `max`, which would otherwise clamp it to the old length.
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
                aria-label="Timeline" aria-valuetext={place.clone()} {oninput} />
            <span aria-hidden="true">{place}</span>
        </div>
    }
}
