//! The bar at the top: what Gridstep is for or the current notice, and the ways in and out.

use gridstep_language::Language;
use gridstep_workbench::lessons::starters;
use gridstep_workbench::storage::SaveState;
use gridstep_workbench::{Address, Dialog, Effect, Message, Mode, Purpose, Screen, Workbench};
use yew::prelude::*;

use super::context::Dispatch;

use super::widgets::{Button, Menu, dismissible, file_input, icon};
use crate::app::parts;
use crate::browser::site;

pub fn header(workbench: &Workbench, dispatch: &Dispatch) -> Html {
    let button =
        |label, icon, message: Message| dispatch.button(label, message).icon(icon).class("quiet");
    let languages = [Language::Lc3, Language::C].map(|id| {
        let is_shown = workbench.screen() == Screen::Code(id);
        button(
            id.name(),
            if id == Language::C { "goto" } else { "chip" },
            Message::Show(if is_shown {
                Screen::Play
            } else {
                Screen::Code(id)
            }),
        )
        .expanded(is_shown)
        .html()
    });
    let levels = button("Levels", "levels", Dialog::Levels.into()).html();
    let drafts = button("Drafts", "drafts", Dialog::Drafts.into()).html();
    let help = button("Help", "help", Dialog::Help.into()).key("F1").html();
    let navigation = match workbench.mode() {
        _ if workbench.screen() == Screen::Marks => html! {
            <>{button("Back to the board", "back", Message::LeaveMarks).html()}{help}</>
        },
        Mode::Full => html! {
            <>
                {levels}
                {for languages}
                {button("Share", "share", Message::ToggleShare).expanded(workbench.is_sharing()).html()}
                <Menu label="File" icon="open">
                    {button("New C program", "plus", Message::NewProgram(Language::C)).html()}
                    {button("New LC-3 program", "plus", Message::NewProgram(Language::Lc3)).html()}
                    {button("Open a file", "open", Message::Ask(Effect::ChooseFiles(Purpose::Open))).class("quiet divided").html()}
                    {button("Paste", "paste", Dialog::Paste("".into()).into()).html()}
                    {drafts}
                    {button("Download", "download", Dialog::Download.into()).html()}
                </Menu>
                <Menu label="Teach" icon="present">
                    {button("Present", "present", Message::TogglePresenting).html()}
                    {button("Set an exercise or course", "drafts", Screen::Writing.into()).html()}
                    {button("Publish", "share", Dialog::Publish.into()).html()}
                    {button("Mark a class", "class", Message::Go(Address::Marks)).html()}
                </Menu>
                {help}
            </>
        },
        Mode::Presenting => html! {
            <>{levels}{drafts}{for languages}{button("Stop presenting", "close", Message::TogglePresenting).key("Esc").html()}</>
        },
        Mode::Embedded => parts::full_page_link(parts::Need::Now),
    };
    let notice = workbench.notice().filter(|_| workbench.dialog().is_none());
    html! {
        <header>
            <h1>{icon("logo")}<span>{"Gridstep"}</span></h1>
            if site::is_lecturers_copy() {
                <p class="lecturers-copy">{"Lecturer's copy, with answers"}</p>
            }
            {purpose(workbench, dispatch)}
            {dismissible(notice, dispatch)}
            <nav aria-label="Main">
                {navigation}
                {file_input("open-file", "Open file", &dispatch.with(|files| Message::FilesChosen(files, Purpose::Open)))}
            </nav>
        </header>
    }
}

/// What the page is for, until there is work on it. Then it is whether that work is safe.
fn purpose(workbench: &Workbench, dispatch: &Dispatch) -> Html {
    if workbench.screen() == Screen::Marks {
        return html! { <p class="purpose">{"Mark a class"}</p> };
    } else if let Some(submission) = workbench.workspace().submission() {
        let link = |label, message: Message| dispatch.button(label, message).class("link").html();
        return html! {
            <p class="purpose">
                <span>{format!("{}'s program. Your edits stay with the marks.", submission.name)}</span>
                {workbench.mark_of_copy().map(|mark| link("Mark this copy", mark))}
                {link("Back to the marks", Message::Go(Address::Marks))}
            </p>
        };
    }
    let (class, symbol, text) = match (workbench.mode(), workbench.workspace().save_state()) {
        (_, SaveState::NotSaved) => ("problem", Some("warning"), "Not saved"),
        (Mode::Embedded, _) => return html! {},
        (Mode::Presenting, _) => (
            "",
            None,
            "Page Down or → steps. Page Up or ← goes back. F8 runs.",
        ),
        (_, SaveState::Saved) => ("", Some("check"), "Draft saved in this browser"),
        (_, SaveState::ChangedElsewhere) => ("", Some("info"), "Changed in another tab"),
        (_, SaveState::Untouched) => (
            "",
            None,
            "A C and LC-3 debugger, with Blocks and Save Simba.",
        ),
    };
    let is_first_screen = (workbench.mode(), workbench.screen()) == (Mode::Full, Screen::Play)
        && workbench.session().lesson().is_none();
    html! {
        <p class={classes!("purpose", class)}>
            {symbol.map(icon)}<span>{text}</span>
            if is_first_screen {
                {for starters::LANGUAGES.map(|own| learn(own, dispatch).class("link").html())}
            }
        </p>
    }
}

/// The button that opens a language's starter course.
pub fn learn(language: Language, dispatch: &Dispatch) -> Button {
    let go = Message::Go(starters::address(language));
    dispatch.button(format!("Learn {}", language.name()), go)
}
