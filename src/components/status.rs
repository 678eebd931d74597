//! What the last step did, in words, and the running counts.

use gridstep_grid::{Command, Effect, Ending, quote};
use yew::prelude::*;

use super::widgets::{grouped, icon, with_code};
use crate::state::notice::{capitalised, sentences};
use crate::state::session::View;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: View,
}

#[component]
pub fn Status(Props { view }: &Props) -> Html {
    let (tone, text) = told(view);
    html! {
        // A run changes it faster than it can be read out.
        <p class={classes!("status", tone)} role="status" aria-busy={view.running.then_some("true")}>
            {icon(tone)}
            <span>{with_code(&text)}</span>
            if let Some(step) = view.last_step() {
                <span class="unseen">{format!(" Now at {}.", step.position.player)}</span>
            }
        </p>
    }
}

/// The name of an icon, and the words.
fn told(view: &View) -> (&'static str, String) {
    if let Err(lack) = &*view.play {
        return ("warning", sentences(lack));
    }
    let is_stuck =
        view.step == view.length() && view.script.problems().iter().any(|p| p.is_error());
    let Some(step) = view.last_step() else {
        return match view.length() {
            _ if is_stuck => (
                "warning",
                "The script starts with an error: see Moves.".into(),
            ),
            0 => (
                "info",
                "No moves yet. Type some, or play with the arrow keys.".into(),
            ),
            _ => (
                "info",
                "At the start. Press Run, or Step through the moves.".into(),
            ),
        };
    };
    let command = match step.command {
        Command::Go(direction) => direction.word().into(),
        Command::Key(key) => quote(&key.to_string()),
    };
    let mut text = format!(
        "Move {}, {command}. {}",
        grouped(view.step as u64),
        capitalised(step.outcome.words)
    );
    if !text.ends_with('!') {
        text.push('.');
    }
    let level = view.level();
    if level.targets.are_filled(&step.position.board) {
        return ("star", text + " Every target holds a block!");
    }
    let unused = view.script.commands().len() - view.length();
    if step.position.ending.is_some() && unused > 0 {
        text += &format!(" Unused moves: {}.", grouped(unused as u64));
    } else if is_stuck {
        return (
            "warning",
            text + " An error in Moves stops the script here.",
        );
    }
    let tone = match (step.position.ending, step.outcome.effect) {
        (Some(Ending::Home), _) => "star",
        (Some(Ending::Quit), _) => "info",
        (Some(Ending::Dead), _) | (_, Effect::Refused | Effect::NoMove) => "refused",
        _ => "check",
    };
    (tone, text)
}

#[component]
pub fn Counts(Props { view }: &Props) -> Html {
    let counts = view
        .position()
        .map(|position| (view.level().rules.counts)(&position));
    html! {
        <dl class="counts">
            for (name, count) in counts.unwrap_or_default() {
                <div class="card"><dt>{name}</dt><dd>{grouped(count.into())}</dd></div>
            }
        </dl>
    }
}
