//! The gallery of levels.

use gridstep_document::gallery;
use gridstep_grid::{Board, Level, Picture, Rules};
use gridstep_workbench::lessons::{SITE_COURSE, starters};
use gridstep_workbench::{Address, Message};
use yew::prelude::*;

use crate::ui::board::picture::{self, Motion};
use crate::ui::context::Dispatch;
use crate::ui::header::learn;
use crate::ui::widgets::Modal;

pub fn levels(has_site_course: bool, dispatch: &Dispatch) -> Html {
    let entries: Vec<gallery::Entry> = gallery::levels().collect();
    let group = |heading: &'static str, rules: Rules, are_puzzles: bool| {
        let belongs =
            |level: &Level| level.rules == rules && level.targets.is_empty() != are_puzzles;
        let cards = entries
            .iter()
            .filter(|entry| belongs(&entry.level))
            .map(|entry| {
                let level = &entry.level;
                card(
                    preview(level),
                    &level.title,
                    &[],
                    dispatch.on(Message::OpenLevel(entry.id)),
                )
            });
        let empty = Level::new(rules, Board::EMPTY);
        let start = dispatch.on(Message::StartLevel(empty.clone().into()));
        let blank = (!are_puzzles)
            .then(|| card(preview(&empty), "Empty board", &[rules.name.into()], start));
        html! { <><h3>{heading}</h3><div class="cards">{for cards}{blank}</div></> }
    };
    html! {
        <Modal title="Levels" class="wide">
            if has_site_course {
                {dispatch.button("Go to this site's course", Message::Go(Address::Course(SITE_COURSE.into()))).class("primary").html()}
            }
            <h3>{"Starter courses"}</h3>
            <div class="controls">{for starters::LANGUAGES.map(|own| learn(own, dispatch).html())}</div>
            {for Rules::ALL.iter().map(|&rules| group(rules.name, rules, false))}
            {group("Blocks puzzles", Rules::BLOCKS, true)}
        </Modal>
    }
}

pub fn preview(level: &Level) -> Html {
    picture::draw(&Picture::start_of(level), Motion::default())
}

pub fn card(preview: Html, title: &str, details: &[String], onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="level-card" {onclick}>
            {preview}
            <span>{format!("{title:.80}")}</span>
            for detail in details { {" "}<small>{detail}</small> }
        </button>
    }
}
