//! The program's files and settings.

use gridstep_course::{Settings, list};
use gridstep_grid::Level;
use gridstep_lc3::Unit;
use yew::prelude::*;

use super::{asking, hex};
use crate::app::{CodeEdit, Dialog, Message, Purpose, Send};
use crate::components::widgets::said;
use crate::components::widgets::{Button, Choice, checkbox, file_button};
use crate::lab::{Lab, Request};
use crate::state::editing::Edit;
use crate::state::notice::sentences;

pub fn tabs(lab: &Lab, send: &Send) -> Html {
    let (shown, is_system) = lab.shown();
    let units = lab.sources.units();
    let tab = |unit: &Unit| {
        let tab = asking(
            unit.name.clone(),
            send,
            Request::ShowFile(unit.name.clone()),
        );
        let tab = if unit.assembly.has_errors() {
            tab.icon("warning")
        } else {
            tab
        };
        tab.class("tab").pressed(unit.name == shown.name).html()
    };
    let name = shown.name.clone();
    let close = send.reform(move |_| Message::Code(CodeEdit::Close(name.clone())));
    let examples = send.reform(|_| Message::Show(Some(Dialog::Examples)));
    html! {
        <div class="heading">
            <div class="tabs" role="group" aria-label="Files of the program">
                {for units.iter().chain(is_system.then_some(shown)).map(tab)}
            </div>
            if units.len() > 1 && !is_system {
                {Button::new("Close this file", close).icon("close").class("bare quiet").html()}
            }
            {Button::new("New file", send.reform(|_| Message::Code(CodeEdit::NewFile))).icon("plus").class("bare quiet").html()}
            {file_button("Add files", "open", send.reform(|files| Message::OpenFiles(files, Purpose::Add)))}
            {Button::new("Examples", examples).icon("levels").class("quiet").html()}
        </div>
    }
}

/// Offers the jungle in the file shown, where it is not the one on the board.
pub fn jungle(lab: &Lab, level: &Level, send: &Send) -> Html {
    let (unit, _) = lab.shown();
    if lab.started().is_some() || unit.assembly.has_errors() || !list::is_in(unit) {
        return html! {};
    }
    match list::read(unit) {
        Ok(own) if own.board == level.board => html! {},
        Ok(own) => {
            let is_variant = own.rules.or_variant(level.rules).ok();
            let load = send.reform(move |_| match is_variant {
                Some(rules) => Edit::Board(rules, own.board).into(),
                None => Message::Start(own.clone()),
            });
            said(
                "info",
                "This file has a jungle of its own.",
                Button::new("Load it onto the board", load).html(),
            )
        }
        Err(error) => said(
            "warning",
            &format!(
                "This file's own jungle cannot be read. {}",
                sentences(&error)
            ),
            html! {},
        ),
    }
}

pub fn settings(lab: &Lab, send: &Send) -> Html {
    let settings = lab.sources.code().settings;
    let set = send.reform(|settings| Message::Code(CodeEdit::Settings(settings)));
    let blocks = lab
        .sources
        .units()
        .iter()
        .flat_map(|unit| &unit.assembly.blocks);
    let starts: Vec<Option<u16>> = [None]
        .into_iter()
        .chain(blocks.take(64).map(|b| Some(b.origin)))
        .collect();
    let names: Vec<String> = starts
        .iter()
        .map(|start| start.map_or("the first code".into(), hex))
        .collect();
    let chosen = starts
        .iter()
        .position(|start| *start == settings.start)
        .unwrap_or(0);
    let seed = || (js_sys::Math::random() * 1e6) as u32;
    html! {
        <div class="settings scrolls">
            {checkbox("Ignore privilege", settings.ignore_privilege,
                set.reform(move |ignore_privilege| Settings { ignore_privilege, ..settings }))}
            {checkbox("Random registers and memory at the start", settings.random_seed.is_some(),
                set.reform(move |on: bool| Settings { random_seed: on.then(seed), ..settings }))}
            {checkbox("Step into traps", lab.steps_into_traps, send.reform(|on| Request::StepIntoTraps(on).into()))}
            <Choice label="Start at" options={names} {chosen}
                onchoose={set.reform(move |index: usize| Settings { start: starts[index], ..settings })} />
        </div>
    }
}
