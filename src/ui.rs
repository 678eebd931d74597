//! Draws the workbench. Components read it and send messages through [`context`].
//!
//! An element's own style is set as a property, `~style`, since a strict security policy forbids the attribute.

mod board;
mod check;
pub mod code;
pub mod context;
mod controls;
pub mod dialogs;
mod header;
pub mod lessons;
pub mod marks;
mod play;
pub mod publish;
mod script;
pub mod widgets;
pub mod writing;

use gridstep_language::Language;
use gridstep_workbench::{Dialog, Mode, Purpose, Screen, Target};
use yew::prelude::*;

use crate::app::parts::{self, Need};
use context::{use_dispatch, use_model};

#[component]
pub fn Page() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let mode = match workbench.mode() {
        Mode::Full => None,
        Mode::Presenting => Some("presenting"),
        Mode::Embedded => Some("embedded"),
    };
    let screen = match workbench.screen() {
        Screen::Marks => html! {},
        _ if model.is_waiting() => html! { <main>{parts::loading()}</main> },
        Screen::Play => play::screen(&workbench, &dispatch),
        // The download has failed, and the notice says so.
        _ if workbench.editing().is_none() => html! { <main /> },
        Screen::Code(Language::Lc3) => parts::lc3_screen(Need::Now),
        Screen::Code(Language::C) => parts::c_screen(Need::Now),
        Screen::Writing => parts::writing_screen(Need::Now),
    };
    let (is_coding, is_marking) = (
        workbench.screen().has_editor(),
        workbench.screen() == Screen::Marks,
    );
    let dialog = workbench.dialog();
    let is_common = matches!(
        dialog,
        Some(Dialog::Download | Dialog::Levels | Dialog::Drafts)
    );
    // Download is how work is kept when storage fails, so neither it nor Help may wait for the network.
    let has_work = workbench.editing().is_some() || workbench.workspace().draft_id().is_some();
    html! {
        <div class={classes!("page", mode, is_coding.then_some("coding"))}>
            {header::header(&workbench, &dispatch)}
            if workbench.is_sharing() {
                {parts::share(Need::Now)}
            }
            if workbench.course().is_some() && !is_marking {
                {parts::lessons(Need::Now)}
            }
            {screen}
            {parts::marker(Need::when(is_marking, false))}
            {parts::common_dialogs(Need::when(is_common, has_work))}
            {parts::help(Need::when(dialog == Some(&Dialog::Help), has_work))}
            {parts::paste(Need::when(matches!(dialog, Some(Dialog::Paste(_))), false))}
            {parts::publish(Need::when(dialog == Some(&Dialog::Publish), false))}
            {parts::compare(Need::when(dialog == Some(&Dialog::Compare), false))}
        </div>
    }
}

pub fn selector_of(target: Target) -> &'static str {
    match target {
        Target::Board => "[role=gridcell][tabindex='0']",
        Target::Console => "[role=log]",
        Target::Panel => "#tab-panel",
    }
}

pub fn file_input_for(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Add => "#add-files",
        Purpose::Data => "#data-files",
        Purpose::BringIn => "#earlier-work",
        _ => "#open-file",
    }
}
