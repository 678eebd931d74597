//! The bar at the top: the game, and the ways in and out.

use gridstep_grid::Rules;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::widgets::{Button, Choice, icon};
use crate::app::{Dialog, Message, Send};
use crate::browser::files;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rules: Rules,
    pub sharing: bool,
    pub send: Send,
}

#[component]
pub fn Header(
    Props {
        rules,
        sharing,
        send,
    }: &Props,
) -> Html {
    let opener = |label, icon, dialog: Dialog| {
        let show = send.reform(move |_| Message::Show(Some(dialog.clone())));
        Button::new(label, show).icon(icon).class("quiet").html()
    };
    let onchange = send.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let chosen = files::listed(input.files());
        // So that choosing the same file again, once it is mended, counts as a change.
        input.set_value("");
        Message::OpenFiles(chosen)
    });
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
                <label class="button quiet">
                    {icon("open")}<span>{"Open file"}</span>
                    <input class="unseen" type="file" multiple=true {onchange} />
                </label>
                {opener("Paste", "paste", Dialog::Paste("".into()))}
                {opener("Download", "download", Dialog::Download)}
                {Button::new("Share", send.reform(|_| Message::ToggleShare)).icon("share").expanded(*sharing).html()}
            </nav>
        </header>
    }
}
