//! The board with its tools.

use gridstep_grid::{Direction, Piece, Rules};
use yew::prelude::*;

use super::board::{Board, Tool};
use super::scene::Scene;
use super::widgets::Button;
use crate::app::{Message, Send};
use crate::lab::Request;
use crate::state::editing::Edit;
use crate::state::notice::capitalised;
use crate::state::session::{Action, View};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: View,
    /// Changes when another document is opened.
    pub opened: u32,
    /// The grid in a running program's memory, which takes the level's place.
    pub live: Option<Scene>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub send: Send,
}

#[component]
pub fn BoardEditor(props @ Props { view, send, .. }: &Props) -> Html {
    let rules = view.level().rules;
    let chosen = use_state(|| (props.opened, Tool::Play));
    let tool = match *chosen {
        _ if props.live.is_some() => Tool::Watch,
        (opened, _) if opened != props.opened => Tool::Play,
        (_, Tool::Paint(piece)) if !rules.allows(piece) => Tool::Play,
        (_, tool) => tool,
    };
    let tool_button = |label: String, icon, own: Tool| {
        let (chosen, send, opened) = (chosen.clone(), send.clone(), props.opened);
        let choose = Callback::from(move |_| {
            chosen.set((opened, own));
            if own != Tool::Play {
                send.emit(Action::Seek(0).into());
            }
        });
        Button::new(label, choose)
            .icon(icon)
            .pressed(tool == own)
            .html()
    };
    let button = |label, icon, action: fn() -> Action| {
        Button::new(label, send.reform(move |_| action().into()))
            .icon(icon)
            .class("quiet")
    };
    let help = match tool {
        Tool::Watch => "Keys typed here go to the program. Reset it to edit the board.",
        Tool::Play => {
            "Arrow keys play, and record into Moves. Drag a piece to change where it starts."
        }
        Tool::Carry => {
            "Drag a piece, or press it and then its new cell. Keyboard: arrows, then Enter."
        }
        Tool::Paint(_) | Tool::Target => {
            "Click or drag over the board. Keyboard: arrows, then Enter."
        }
    };
    html! {
        <>
            <div class="tools" hidden={tool == Tool::Watch}>
                <div role="group" aria-label="Tool">
                    {tool_button("Play".into(), "keys", Tool::Play)}
                    {tool_button("Carry".into(), "carry", Tool::Carry)}
                    for &piece in rules.pieces {
                        {tool_button(capitalised(piece.name()), piece.name(), Tool::Paint(piece))}
                    }
                    if rules.has_targets {
                        {tool_button("Target".into(), "target", Tool::Target)}
                    }
                    {tool_button("Erase".into(), "erase", Tool::Paint(Piece::Empty))}
                </div>
                <div role="group" aria-label="Changes">
                    {button("Undo", "undo", || Action::Undo).key("Ctrl+Z").enabled(props.can_undo).html()}
                    {button("Redo", "redo", || Action::Redo).key("Ctrl+Y").enabled(props.can_redo).html()}
                    {button("Clear board", "bin", || Action::Edit(Edit::ClearBoard)).html()}
                </div>
            </div>
            if tool == Tool::Watch {
                <div class="keypad" role="group" aria-label="Keys for the program">
                    for key in "ijklq".chars() {
                        {Button::new(key_label(key), send.reform(move |_| Request::Keys(vec![key as u8]).into())).html()}
                    }
                </div>
            }
            <div class="board-space">
                <Board scene={props.live.clone().unwrap_or_else(|| Scene::of(view))} {tool} onedit={send.reform(Message::from)} />
            </div>
            <p id="tool-help" class="hint">{help}</p>
        </>
    }
}

fn key_label(key: char) -> String {
    format!(
        "{key} {}",
        Rules::SIMBA
            .direction_of(key)
            .map_or("quit", Direction::word)
    )
}
