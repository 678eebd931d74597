//! Draws the workbench. Components read it and send messages through [`context`].
//!
//! An element's own style is set as a property, `~style`, since a strict security policy forbids the attribute.

mod board;
mod c;
mod check;
mod code;
pub mod context;
mod controls;
mod dialogs;
mod header;
mod lc3;
mod marking;
pub mod parts;
mod play;
mod script;
mod teaching;
mod widgets;

use gridstep_workbench::language::LanguageId;
use gridstep_workbench::{Dialog, Mode, Purpose, Target};
use yew::prelude::*;

use context::{use_dispatch, use_model};
use parts::Need;

#[component]
pub fn Page() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let mode = match workbench.mode() {
        Mode::Full => None,
        Mode::Presenting => Some("presenting"),
        Mode::Embedded => Some("embedded"),
    };
    let screen = match (workbench.shown_language(), workbench.code_screen()) {
        _ if workbench.shows_marks() => html! {},
        _ if workbench.awaits_course() => html! { <main>{parts::loading()}</main> },
        (None, _) => play::screen(&workbench, &dispatch),
        (Some(_), None) => html! { <main>{parts::loading()}</main> },
        (Some(LanguageId::Lc3), Some(_)) => parts::lc3_screen(Need::Now),
        (Some(LanguageId::C), Some(_)) => parts::c_screen(Need::Now),
        (Some(LanguageId::Toml), Some(_)) => parts::writing_screen(Need::Now),
    };
    let is_coding = workbench.shown_language().is_some() && !workbench.shows_marks();
    let dialog = workbench.dialog();
    let is_common = matches!(
        dialog,
        Some(Dialog::Download | Dialog::Levels | Dialog::Drafts | Dialog::Paste(_))
    );
    // Download is how work is kept when storage fails, so neither it nor Help may wait for the network.
    let has_work = workbench.code_screen().is_some() || workbench.workspace().draft_id().is_some();
    html! {
        <div class={classes!("page", mode, is_coding.then_some("coding"))}>
            {header::header(&workbench, &dispatch)}
            if workbench.is_sharing() {
                {parts::share(Need::Now)}
            }
            if workbench.course().is_some() && !workbench.shows_marks() {
                {parts::lessons(Need::Now)}
            }
            {screen}
            {parts::marker(Need::when(workbench.shows_marks(), false))}
            {parts::common_dialogs(Need::when(is_common, has_work))}
            {parts::help(Need::when(dialog == Some(&Dialog::Help), has_work))}
            {parts::compare(Need::when(dialog == Some(&Dialog::Compare), false))}
        </div>
    }
}

pub fn selector_of(target: Target) -> &'static str {
    match target {
        Target::Board => "[role=gridcell][tabindex='0']",
        Target::Console => "[role=log]",
    }
}

pub fn file_input_for(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Add => "#add-files",
        _ => "#open-file",
    }
}
