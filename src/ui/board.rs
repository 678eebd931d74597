//! The board, with its editing tools and its arrows.

mod grid;
pub mod image;
pub mod picture;

use gridstep_grid::{Command, Direction, Picture, Piece, Rules};
use gridstep_text::capitalised;
use gridstep_workbench::session::{Action, Edit, Playback};
use gridstep_workbench::{Message, Tool, Workbench};
use yew::prelude::*;

use super::context::Dispatch;
use super::widgets::icon;
use grid::Board;
use picture::Motion;

/// `live` is the board in a running program's memory, which takes the level's place.
pub fn board(workbench: &Workbench, playback: &Playback, live: Option<Picture>) -> Html {
    let (picture, motion, tool) = match live {
        Some(picture) => (picture, Motion::default(), Tool::Play),
        // A program is given the level from its start, however far the moves have been played.
        None if workbench.code_screen().is_some() => (
            Picture::start_of(&playback.level),
            Motion::default(),
            workbench.tool(),
        ),
        None => (playback.picture(), Motion::of(playback), workbench.tool()),
    };
    let help = match tool {
        Tool::Play => "The arrow keys play.",
        Tool::Move => {
            "Drag a piece, or press it and then its new square. With the keyboard, use the arrows and Enter."
        }
        Tool::Paint(_) | Tool::Target => {
            "Click or drag over the board. With the keyboard, use the arrows and Enter."
        }
    };
    html! {
        <div class="board-space">
            <Board {picture} {motion} {tool} plays_by_tap={workbench.plays_by_tap()} />
            <p id="tool-help" hidden=true>{help}</p>
        </div>
    }
}

/// Turns the editing tools on and off.
pub fn edit_toggle(workbench: &Workbench, dispatch: &Dispatch) -> Html {
    match workbench.tool() {
        _ if workbench.session().is_locked() => return html! {},
        Tool::Play => dispatch
            .button("Edit the board", Message::ChooseTool(Tool::Move))
            .icon("drafts")
            .class("quiet edit"),
        _ => dispatch
            .button("Done editing", Message::ChooseTool(Tool::Play))
            .icon("check")
            .class("edit"),
    }
    .html()
}

pub fn undo_buttons(workbench: &Workbench, dispatch: &Dispatch) -> Html {
    let button = |label, icon, key, action| {
        dispatch
            .button(label, action)
            .icon(icon)
            .key(key)
            .class("bare quiet")
    };
    html! {
        <>
            {button("Undo", "undo", "Ctrl+Z", Action::Undo).enabled(workbench.session().can_undo()).html()}
            {button("Redo", "redo", "Ctrl+Y", Action::Redo).enabled(workbench.session().can_redo()).html()}
        </>
    }
}

pub fn tools(workbench: &Workbench, rules: Rules, dispatch: &Dispatch) -> Html {
    let button = |label: String, icon, tool: Tool| {
        dispatch
            .button(label, Message::ChooseTool(tool))
            .icon(icon)
            .pressed(workbench.tool() == tool)
            .html()
    };
    html! {
        <div class="tools" role="group" aria-label="Tool">
            {button("Move".into(), "move", Tool::Move)}
            for &piece in rules.pieces {
                {button(capitalised(piece.name()), piece.name(), Tool::Paint(piece))}
            }
            if rules.has_targets {
                {button("Target".into(), "target", Tool::Target)}
            }
            {button("Erase".into(), "erase", Tool::Paint(Piece::Empty))}
            {dispatch.button("Clear", Edit::ClearBoard).named("Clear the board".into()).icon("bin").class("quiet").html()}
        </div>
    }
}

pub fn arrows(workbench: &Workbench, playback: &Playback, dispatch: &Dispatch) -> Html {
    let is_over = workbench.code_screen().is_none() && !playback.can_record();
    let arrow = |direction: Direction| {
        let key = playback.level.rules.key(direction);
        html! {
            <button type="button" class={direction.word()} aria-label={format!("Move {} ({key})", direction.word())}
                aria-disabled={is_over.then_some("true")} onclick={dispatch.on(Action::Record(Command::Go(direction)).into())}>
                {icon("arrow")}<kbd aria-hidden="true">{key.to_string()}</kbd>
            </button>
        }
    };
    html! { <div class="arrows" role="group" aria-label="Play by hand">{for Direction::ALL.map(arrow)}</div> }
}
