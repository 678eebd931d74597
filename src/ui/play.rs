//! The play screen: the board, with the moves, the controls and the output beside it.

mod output;

use gridstep_grid::{Piece, Rules};
use gridstep_text::grouped;
use gridstep_workbench::play::puzzle::Wish;
use gridstep_workbench::session::{Action, Playback};
use gridstep_workbench::{Message, Mode, Tool, Workbench};
use yew::prelude::*;

use super::board;
use super::context::Dispatch;
use super::controls::{Timeline, four_buttons, speed_choice};
use super::script::{Moves, title_and_notes};
use super::widgets::{callout, notice};
use output::Output;

pub fn screen(workbench: &Workbench, dispatch: &Dispatch) -> Html {
    let Some(playback) = workbench.playback() else {
        return html! {};
    };
    html! {
        <main class="play">
            <div class="stage">
                if workbench.mode() != Mode::Presenting {
                    <div class="board-bar">
                        if workbench.mode() == Mode::Full && workbench.course().is_none() {
                            {games(playback.level.rules, dispatch)}
                        }
                        <div class="changes">{board::undo_buttons(workbench, dispatch)}{board::edit_toggle(workbench, dispatch)}</div>
                    </div>
                }
                {board::board(workbench, playback, None)}
                // A run changes the status faster than it can be read out.
                <div class="status" role="status" aria-busy={playback.is_running.then_some("true")}>
                    {notice(&playback.status(workbench.mode() == Mode::Presenting), dispatch)}
                    if let Some(step) = playback.last_step() {
                        <span class="unseen">{format!(" Now at {}.", step.position.player)}</span>
                    }
                </div>
                if workbench.tool() == Tool::Play {
                    {board::arrows(workbench, playback, dispatch)}
                } else {
                    {board::tools(workbench, playback.level.rules, dispatch)}
                }
            </div>
            <div class="side">
                {title_and_notes(workbench, dispatch)}
                <div class="transport">
                    {four_buttons(playback.is_running, dispatch)}
                    <Timeline step={playback.step as u64} length={playback.length() as u64}
                        onseek={dispatch.with(|step: u64| Action::Seek(step as usize))} />
                    {speed_choice(workbench.session().speed(), dispatch.with(Action::Speed))}
                </div>
                <div class="script-column">
                    <div class="card"><Moves playback={playback.clone()} /></div>
                    {counts(playback)}
                    {puzzle(workbench, dispatch)}
                </div>
                <Output playback={playback.clone()} />
            </div>
        </main>
    }
}

fn games(chosen: Rules, dispatch: &Dispatch) -> Html {
    let game = |&rules: &Rules| {
        let symbol = if rules.allows(Piece::Friend) {
            Piece::Friend
        } else {
            rules.player()
        };
        dispatch
            .button(rules.name, Message::ChooseRules(rules))
            .icon(symbol.name())
            .pressed(rules == chosen)
            .html()
    };
    html! { <div class="games" role="group" aria-label="Game">{for Rules::ALL.iter().map(game)}</div> }
}

fn counts(playback: &Playback) -> Html {
    let counts = playback
        .position()
        .map(|position| (playback.level.rules.counts)(&position));
    html! {
        <dl class="counts">
            for (name, count) in counts.unwrap_or_default() {
                <div class="card"><dt>{name}</dt><dd>{grouped(count.into())}</dd></div>
            }
        </dl>
    }
}

fn puzzle(workbench: &Workbench, dispatch: &Dispatch) -> Html {
    let Some(status) = workbench.puzzle().status(workbench.session().step()) else {
        return html! {};
    };
    let wish = |label, wish| dispatch.button(label, Message::AskSolver(wish)).html();
    html! {
        <div class="puzzle card">
            <div aria-live="polite">{callout(status.tone, &status.text, html! {})}</div>
            if workbench.has_solver() {
                <div class="controls">{wish("Hint", Wish::Hint)}{wish("Solve", Wish::Solve)}</div>
            }
        </div>
    }
}
