//! The board while it follows a program's memory.

use gridstep_course::{Feed, Mismatch, Scene as Memory};
use gridstep_lc3::Goal;
use yew::prelude::*;

use super::asking;
use crate::app::Send;
use crate::components::scene::Scene;
use crate::components::widgets::said;
use crate::lab::{Lab, Request};

/// What to draw, and what to say under it. `None` while the board shows the level.
pub fn board(lab: &Lab, send: &Send) -> Option<(Scene, Html)> {
    let run = lab.started()?;
    let memory = Memory::read(run.machine(), run.layout()?);
    let differences = run
        .mismatch()
        .into_iter()
        .flat_map(|mismatch| mismatch.differences.first());
    let scene = Scene::of_memory(&memory).faulted(differences.map(|difference| difference.spot));
    let mut facts = String::from("This is `GRID` in the program's memory.");
    if let Some(cell) = memory
        .position()
        .filter(|&cell| scene.board[cell] == gridstep_grid::Piece::Simba)
    {
        facts += &format!(" Simba is at {cell}.");
    }
    if let Some(lives) = memory.lives() {
        facts += &format!(" Lives: {lives}.");
    }
    let said = match (run.mismatch(), run.feed()) {
        (Some(mismatch), _) => difference(mismatch, send),
        (None, Feed::Withheld(reason)) => said("warning", &format!("{facts} {reason}"), html! {}),
        (None, _) => said("chip", &facts, html! {}),
    };
    Some((
        scene,
        html! { <div class="live-status" role="status">{said}</div> },
    ))
}

fn difference(mismatch: &Mismatch, send: &Send) -> Html {
    let when = match mismatch.keys {
        0 => "After loading".into(),
        keys => format!("After key {keys}"),
    };
    let (label, step) = match mismatch
        .differences
        .first()
        .and_then(|difference| difference.write)
    {
        Some(write) => ("Go to the instruction that wrote it", write.step - 1),
        None => ("Go to that moment", mismatch.step),
    };
    let go = asking(label, send, Request::Go(Goal::Seek(step))).html();
    said("refused", &format!("{when}, {}.", mismatch.words), go)
}
