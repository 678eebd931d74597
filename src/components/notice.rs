//! The bar that shows the current notice.

use yew::prelude::*;

use super::widgets::{Button, icon, with_code};
use crate::app::{Dialog, Message, Send};
use crate::state::notice::Notice;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub notice: Option<Notice>,
    pub send: Send,
}

#[component]
pub fn NoticeBar(Props { notice, send }: &Props) -> Html {
    let Some(notice) = notice else {
        return html! {};
    };
    let mend = notice.refused.clone().map(|text| {
        let show = send.reform(move |_| Message::Show(Some(Dialog::Paste(text.clone()))));
        Button::new("Mend it here", show).html()
    });
    let dismiss = send.reform(|_| Message::Notify(None));
    html! {
        <section class={classes!("bar", notice.is_problem.then_some("problem"))} aria-label="Notice">
            {icon(if notice.is_problem { "warning" } else { "info" })}
            <p role="alert">{with_code(&notice.text)}</p>
            {mend.unwrap_or_default()}
            {Button::new("Dismiss", dismiss).icon("close").class("bare quiet").html()}
        </section>
    }
}
