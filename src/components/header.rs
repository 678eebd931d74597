//! The bar at the top: the game, and the ways in and out.

use gridstep_grid::Rules;
use yew::prelude::*;

use super::widgets::{Button, Choice, file_button, icon};
use crate::app::{Dialog, Message, Purpose, Send};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rules: Rules,
    pub sharing: bool,
    pub has_panel: bool,
    pub send: Send,
}

#[component]
pub fn Header(
    Props {
        rules,
        sharing,
        has_panel,
        send,
    }: &Props,
) -> Html {
    let opener = |label, icon, dialog: Dialog| {
        let show = send.reform(move |_| Message::Show(Some(dialog.clone())));
        Button::new(label, show).icon(icon).class("quiet")
    };
    html! {
        <header>
            <h1>{icon("logo")}{"Gridstep"}</h1>
            <Choice
                label="Game"
                options={Rules::ALL.iter().map(|rules| rules.name.into()).collect::<Vec<String>>()}
                chosen={Rules::ALL.iter().position(|own| own == rules).unwrap_or(0)}
                onchoose={send.reform(|index: usize| Message::ChooseRules(Rules::ALL[index]))}
            />
            <nav aria-label="Main">
                {opener("Levels", "levels", Dialog::Levels).html()}
                {opener("Drafts", "drafts", Dialog::Drafts).html()}
                {file_button("Open file", "open", send.reform(|files| Message::OpenFiles(files, Purpose::Open)))}
                {opener("Paste", "paste", Dialog::Paste("".into())).html()}
                {opener("Download", "download", Dialog::Download).html()}
                {Button::new("Share", send.reform(|_| Message::ToggleShare)).icon("share").expanded(*sharing).html()}
                {Button::new("LC-3", send.reform(|_| Message::TogglePanel)).icon("chip").expanded(*has_panel).html()}
                {opener("Mark", "class", Dialog::Mark).html()}
                {Button::new("Present", send.reform(|_| Message::ToggleProjector)).icon("present").key("P").class("quiet").html()}
                {opener("Help", "help", Dialog::Help).html()}
            </nav>
        </header>
    }
}

pub fn projector_header(has_panel: bool, send: &Send) -> Html {
    let levels = send.reform(|_| Message::Show(Some(Dialog::Levels)));
    html! {
        <header>
            <h1>{icon("logo")}{"Gridstep"}</h1>
            <p class="hint">{"Page Down or → steps. Page Up or ← goes back."}{has_panel.then_some(" F8 runs.")}</p>
            <nav aria-label="Main">
                {Button::new("Levels", levels).icon("levels").class("quiet").html()}
                {Button::new("LC-3", send.reform(|_| Message::TogglePanel)).icon("chip").class("quiet").expanded(has_panel).html()}
                {Button::new("Stop presenting", send.reform(|_| Message::ToggleProjector)).key("Esc").class("quiet").html()}
            </nav>
        </header>
    }
}

pub fn embedded_header(way_out: Html) -> Html {
    html! {
        <header>
            <h1>{icon("logo")}{"Gridstep"}</h1>
            <nav aria-label="Main">{way_out}</nav>
        </header>
    }
}
