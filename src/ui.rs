//! Draws the workbench. Components read it and send messages through [`context`].

mod board;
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
mod widgets;

use gridstep_workbench::language::LanguageId;
use gridstep_workbench::{Dialog, Mode, Purpose, Target};
use yew::prelude::*;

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
    let screen = match (workbench.shown_language(), workbench.code_screen()) {
        (None, _) => play::screen(&workbench, &dispatch),
        (Some(_), None) => html! { <main>{parts::loading()}</main> },
        (Some(LanguageId::Lc3), Some(_)) => parts::lc3_screen(true),
    };
    let dialog = workbench.dialog();
    let is_common = matches!(
        dialog,
        Some(Dialog::Levels | Dialog::Drafts | Dialog::Paste(_))
    );
    html! {
        <div class={classes!("page", mode, workbench.shown_language().map(|_| "coding"))}>
            {header::header(&workbench, &dispatch)}
            if workbench.is_sharing() {
                {parts::share(true)}
            }
            {screen}
            // Download is how work is kept when storage fails, so it must not wait for the network.
            if dialog == Some(&Dialog::Download) {
                <dialogs::DownloadDialog />
            }
            {parts::common_dialogs(is_common)}
            // Help is fetched along with the code screen, so that it is there if the network goes.
            {parts::help(dialog == Some(&Dialog::Help))}
            {parts::compare(dialog == Some(&Dialog::Compare))}
            {parts::marker(dialog == Some(&Dialog::Mark))}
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
        Purpose::Open => "#open-file",
        Purpose::Add => "#add-files",
    }
}
