//! The board beside a program, with its moves or its editing tools.

use gridstep_workbench::code::{CodeScreen, Request};
use gridstep_workbench::session::Playback;
use gridstep_workbench::{Dialog, Tool, Workbench};
use yew::prelude::*;

use crate::ui::board;
use crate::ui::context::Dispatch;
use crate::ui::script::Moves;
use crate::ui::widgets::{Button, with_code};

pub fn board_pane(
    workbench: &Workbench,
    screen: &CodeScreen,
    playback: &Playback,
    dispatch: &Dispatch,
) -> Html {
    let live = screen.live_board();
    let moves_played = live.as_ref().and_then(|live| live.moves_played);
    let (picture, caption) = live.map(|live| (live.picture, live.caption)).unzip();
    let level = &playback.level;
    let title = if level.title.is_empty() {
        "Untitled level"
    } else {
        &level.title
    };
    let send_moves = dispatch.with({
        let (script, rules) = (playback.script.clone(), level.rules);
        // A key beyond ASCII is one invalid key to the rules, so it must be one byte to the program.
        let key = move |&command: &_| {
            Some(rules.key_for(command))
                .filter(char::is_ascii)
                .unwrap_or('?')
        };
        move |_| Request::PlayKeys(script.commands().iter().map(key).collect())
    });
    html! {
        <div class="board-pane card">
            {board::board(workbench, playback, picture)}
            <div class="level">
                <div class="heading">
                    {dispatch.button(title.to_string(), Dialog::Notes).named(format!("Title and notes: {title:.80}")).class("link title").html()}
                    {board::edit_toggle(workbench, dispatch)}
                </div>
                if screen.is_in_case() {
                    <p class="hint">{"This is a case from Check. Reset goes back to your own level."}</p>
                    <p class="hint caption"><span>{caption.as_deref().map(with_code)}</span></p>
                } else if workbench.tool() == Tool::Play {
                    <Moves playback={playback.at(moves_played.unwrap_or(0))} />
                    if screen.plays_by_keys() {
                        <div class="keypad">
                            {board::arrows(workbench, playback, dispatch)}
                            {Button::new("Send the moves", send_moves).enabled(!playback.script.commands().is_empty()).html()}
                        </div>
                    }
                    <p class="hint caption"><span>{caption.as_deref().map(with_code)}</span></p>
                } else {
                    {board::tools(workbench, level.rules, dispatch)}
                    <div>{board::undo_buttons(workbench, dispatch)}</div>
                }
            </div>
        </div>
    }
}
