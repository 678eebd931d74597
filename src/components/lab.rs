//! The LC-3 panel.

mod call;
pub mod check;
mod console;
mod controls;
mod editor;
mod files;
mod inspector;
pub mod live;
mod memory;
mod stops;

use gridstep_lc3::Location;
use yew::prelude::*;

use super::parts;
use super::widgets::Button;
use crate::app::{Panel, Send};
use crate::lab::Request;
use crate::state::session::View;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub panel: Panel,
    pub view: View,
    /// Changes when another document is opened.
    pub opened: u32,
    pub send: Send,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Memory,
    Calls,
    Breakpoints,
    Settings,
}

#[component]
pub fn LabPanel(props: &Props) -> Html {
    let Props {
        panel,
        view,
        opened,
        send,
    } = props;
    let tab = use_state(|| Tab::Memory);
    let selected = use_state(|| None::<Location>);
    let select = Callback::from({
        let selected = selected.clone();
        move |location| selected.set(Some(location).filter(|own| Some(*own) != *selected))
    });
    let lab = panel.lab();
    let tab_button = |label, own: Tab| {
        let choose = tab.clone();
        Button::new(label, (move |_| choose.set(own)).into())
            .class("tab")
            .pressed(*tab == own)
            .html()
    };
    let tool = match (*tab, &lab.run) {
        (Tab::Settings, _) => files::settings(&lab, send),
        (Tab::Breakpoints, _) => stops::breakpoints(&lab, send),
        (_, None) => {
            html! { <p class="hint">{"The machine is loaded once the source has no errors."}</p> }
        }
        (Tab::Calls, Some(run)) => stops::calls(&lab, run, send),
        (Tab::Memory, Some(_)) => html! {
            <memory::Memory panel={panel.clone()} selected={*selected} onselect={&select} />
        },
    };
    html! {
        <section class="lab" aria-label="LC-3 panel">
            {controls::controls(&lab, send)}
            <div class="source card">
                {files::tabs(&lab, send)}
                <editor::Source panel={panel.clone()} {opened} {send} />
                {files::jungle(&lab, view.level(), send)}
            </div>
            <div class="machine" hidden={lab.shows_check}>
                <console::Console panel={panel.clone()} view={view.clone()} {send} />
                <div class="registers card">
                    {lab.run.as_ref().map(|run| inspector::registers(run, *selected, &select)).unwrap_or_default()}
                    if let (Some(location), true) = (*selected, lab.run.is_some()) {
                        <inspector::Inspector key={location.to_string()} panel={panel.clone()} {location} {send} />
                    }
                </div>
                <div class="tools-of-machine card">
                    <div class="tabs" role="group" aria-label="View of the machine">
                        {tab_button("Memory", Tab::Memory)}
                        {tab_button("Call stack", Tab::Calls)}
                        {tab_button("Breakpoints", Tab::Breakpoints)}
                        {tab_button("Settings", Tab::Settings)}
                    </div>
                    {tool}
                </div>
            </div>
            if lab.shows_check {
                {parts::check(props.clone(), true)}
            }
        </section>
    }
}

/// A button that makes one request of the lab.
fn asking(label: impl Into<AttrValue>, send: &Send, request: Request) -> Button {
    Button::new(label, send.reform(move |_| request.clone().into()))
}

fn hex(word: u16) -> String {
    format!("x{word:04X}")
}

/// A word as a signed number, and as a character where it is one.
fn meanings(word: u16) -> String {
    match word {
        0x0A => "10 '\\n'".into(),
        0x20..0x7F => format!("{word} '{}'", char::from(word as u8)),
        _ => (word as i16).to_string(),
    }
}
