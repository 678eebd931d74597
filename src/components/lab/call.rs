//! Calling one subroutine by hand, on the board as it is shown.

use gridstep_course::Assignment;
use gridstep_course::check::{self, Called, Input};
use gridstep_grid::Position;
use gridstep_lc3::{Reg, asm};
use yew::prelude::*;

use crate::app::Panel;
use crate::components::report::{case, memory_figure, text_figure};
use crate::components::widgets::{Choice, said, typed};
use crate::lab::Case;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub panel: Panel,
    pub assignment: &'static Assignment,
    pub position: Option<Position>,
    pub debug: Callback<Case>,
}

#[derive(Default)]
pub struct Call {
    /// An index into the assignment's routines. Past them, the label is `other`.
    chosen: usize,
    other: String,
    /// As typed, by register.
    values: [String; 7],
    result: Option<Result<Called, String>>,
}

pub enum Event {
    Choose(usize),
    Other(String),
    Value(Reg, String),
    Call,
}

impl Component for Call {
    type Message = Event;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        self.result = None;
        match event {
            Event::Choose(chosen) => (self.chosen, self.values) = (chosen, Default::default()),
            Event::Other(label) => self.other = label,
            Event::Value(register, text) => self.values[register.index()] = text,
            Event::Call => self.result = Some(self.call(context.props())),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let routines = props.assignment.routines;
        let mut options: Vec<String> = routines.iter().map(|own| own.name.into()).collect();
        options.push("Another label".into());
        let field = |(register, meaning, example): (Reg, &str, &'static str)| {
            html! {
                <label class="choice">
                    {format!("{register}{meaning}")}
                    <input placeholder={example} value={self.values[register.index()].clone()}
                        oninput={link.callback(move |event: InputEvent| Event::Value(register, typed(&event)))} />
                </label>
            }
        };
        let onsubmit = link.callback(|event: SubmitEvent| {
            event.prevent_default();
            Event::Call
        });
        let result = match &self.result {
            Some(Ok(called)) => outcome(called, &props.debug),
            Some(Err(problem)) => said("warning", problem, html! {}),
            None => html! {},
        };
        html! {
            <form class="call verdicts" {onsubmit}>
                <h3>{"Call a subroutine by hand"}</h3>
                <div class="controls">
                    <Choice label="Subroutine" {options} chosen={self.chosen.min(routines.len())} onchoose={link.callback(Event::Choose)} />
                    if self.chosen >= routines.len() {
                        <input class="label" aria-label="Label" placeholder="LABEL" value={self.other.clone()}
                            oninput={link.callback(|event: InputEvent| Event::Other(typed(&event)))} />
                    }
                    {for self.inputs(props).into_iter().map(field)}
                    <button>{"Call"}</button>
                </div>
                <div class="verdicts" aria-live="polite">{result}</div>
            </form>
        }
    }
}

impl Call {
    /// Each register to ask for, with its meaning and the value that a blank stands for.
    fn inputs(&self, props: &Props) -> Vec<(Reg, &'static str, &'static str)> {
        let Some(routine) = props.assignment.routines.get(self.chosen) else {
            return Reg::ALL[..7].iter().map(|&own| (own, "", "")).collect();
        };
        let asked = |&(register, input)| match input {
            Input::Row => Some((register, " row", "0")),
            Input::Column => Some((register, " column", "0")),
            Input::Key | Input::Move => Some((register, " key", "i")),
            Input::List => None,
        };
        routine.inputs.iter().filter_map(asked).collect()
    }

    fn call(&self, props: &Props) -> Result<Called, String> {
        let mut registers = Vec::new();
        for (register, _, example) in self.inputs(props) {
            let text = match self.values[register.index()].trim() {
                "" => example,
                text => text,
            };
            let word = match text.as_bytes() {
                [] => continue,
                [b'\'', key, b'\''] | [key @ (..b'0' | b':'..)] => Some(u16::from(*key)),
                _ => asm::parse_word(text),
            };
            let help =
                || format!("For {register}, write a number such as 3 or x1F, or a key such as i.");
            registers.push((register, word.ok_or_else(help)?));
        }
        let routine = props.assignment.routines.get(self.chosen);
        let label = routine.map_or(self.other.trim(), |routine| routine.name);
        let position = (props.position).ok_or("The board is not a whole jungle yet.")?;
        let lab = props.panel.lab();
        let options = lab.check_options();
        check::call(lab.sources.code(), label, &position, &registers, &options)
    }
}

fn outcome(called: &Called, debug: &Callback<Case>) -> Html {
    let tone = match called.is_right {
        Some(true) => "check",
        Some(false) => "refused",
        None => "info",
    };
    let (before, after) = (&called.before, &called.after);
    html! {
        <>
            {case(tone, &called.words, &called.replay, debug)}
            if before != after {
                <div class="figures">{memory_figure("Before", before, before)}{memory_figure("After", after, after)}</div>
            }
            if !called.output.trim().is_empty() {
                {text_figure("What it printed", &called.output)}
            }
        </>
    }
}
