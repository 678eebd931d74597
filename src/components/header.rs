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
        Button::new(label, show).icon(icon).class("quiet").html()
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
            <nav aria-label="Files">
                {opener("Levels", "levels", Dialog::Levels)}
                {opener("Drafts", "drafts", Dialog::Drafts)}
                {file_button("Open file", "open", send.reform(|files| Message::OpenFiles(files, Purpose::Open)))}
                {opener("Paste", "paste", Dialog::Paste("".into()))}
                {opener("Download", "download", Dialog::Download)}
                {Button::new("Share", send.reform(|_| Message::ToggleShare)).icon("share").expanded(*sharing).html()}
                {Button::new("LC-3", send.reform(|_| Message::TogglePanel)).icon("chip").expanded(*has_panel).html()}
            </nav>
        </header>
    }
}
