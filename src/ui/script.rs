//! The level's words: its title, its notes and its moves.

mod highlights;
mod moves;

mod packing;

use gridstep_workbench::session::{Edit, Playback};
use gridstep_workbench::{Message, Mode, Workbench};
use yew::prelude::*;

pub use moves::Moves;

use super::context::Dispatch;
use super::widgets::typed;

#[derive(Properties, PartialEq)]
pub struct PlaybackProps {
    pub playback: Playback,
}

pub fn title_and_notes(workbench: &Workbench, dispatch: &Dispatch) -> Html {
    let Some(level) = workbench.level() else {
        return html! {};
    };
    let is_full = workbench.mode() == Mode::Full;
    let is_fixed = !is_full || workbench.course().is_some();
    html! {
        <div class="about">
            <div class="heading">
                <input aria-label="Title" placeholder="Untitled level" value={level.title.clone()} readonly={is_fixed}
                    oninput={dispatch.with(|event: InputEvent| Edit::Title(typed(&event)))} />
                if is_full && workbench.session().has_original() {
                    {dispatch.button("Restore the original", Message::RestoreOriginal).class("quiet").html()}
                }
            </div>
            <textarea aria-label="Notes" placeholder="Add notes" rows="2" value={level.notes.clone()} readonly={is_fixed}
                hidden={is_fixed && level.notes.is_empty()}
                oninput={dispatch.with(|event: InputEvent| Edit::Notes(typed(&event)))} />
        </div>
    }
}
