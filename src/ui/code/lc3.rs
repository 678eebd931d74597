//! The views that only LC-3 has: registers, memory, the stack, the display, its settings, and calling
//! a subroutine by hand.

mod call;
mod display;
mod memory;
mod registers;
mod stack;

use gridstep_language::Settings;
use gridstep_lc3::{Interactive, Location, hex};
use gridstep_text::listed;
use gridstep_workbench::FileAction;
use gridstep_workbench::code::{CodeScreen, Request, lc3};
use yew::prelude::*;

use super::{LanguageViews, ValueForm};
use crate::ui::context::{Dispatch, use_dispatch, use_model};
use crate::ui::widgets::{Choice, checkbox};

#[component]
pub fn Lc3Screen() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let Some(screen) = workbench.code_screen() else {
        return html! {};
    };
    let has_drawn = lc3::debugger(screen).is_some_and(Interactive::has_drawn);
    let views = LanguageViews {
        machine_tab: "Memory",
        machine: html! { <memory::Memory /> },
        stack: Some(html! { <stack::Stack /> }),
        display: has_drawn.then(|| html! { <display::Display /> }),
        diagram: None,
        data: None,
        example_condition: "R1 == 3",
        summary: html! { <registers::Registers /> },
        by_hand: html! { <call::Call /> },
        settings: settings(screen, &dispatch),
    };
    super::screen(&workbench, screen, views, &dispatch)
}

fn settings(screen: &CodeScreen, dispatch: &Dispatch) -> Html {
    /// A list that is longer than this helps nobody.
    const MOST_STARTS: usize = 64;
    let (settings, set) = (
        screen.code().settings,
        dispatch.with(FileAction::SetSettings),
    );
    let mut starts: Vec<Option<u16>> = vec![None];
    starts.extend(
        (screen.editing().analyses().iter())
            .flat_map(|file| &file.starts)
            .take(MOST_STARTS)
            .copied()
            .map(Some),
    );
    if !starts.contains(&settings.start) {
        starts.push(settings.start);
    }
    let names: Vec<String> = starts
        .iter()
        .map(|start| start.map_or("the first code".into(), hex))
        .collect();
    let chosen = starts
        .iter()
        .position(|start| *start == settings.start)
        .unwrap_or(0);
    let makeup = screen.makeup();
    let fixed = [
        (makeup.second_edition)
            .map(|is_second| format!("on the {} edition", if is_second { "2nd" } else { "3rd" })),
        makeup.start.map(|start| format!("from {}", hex(start))),
        // The 2nd edition keeps no address from a program.
        (makeup.ignore_privilege.filter(|_| !settings.second_edition)).map(|is_on| {
            format!(
                "{} the use of device registers and system memory",
                if is_on { "with" } else { "without" }
            )
        }),
    ];
    let fixed = Vec::from_iter(fixed.into_iter().flatten());
    html! {
        <>
            if makeup.second_edition.is_none() {
                {edition_choice(settings, dispatch)}
            }
            if makeup.start.is_none() {
                <Choice label="Start at" options={names} {chosen} onchoose={set.reform(move |index: usize| Settings { start: starts[index], ..settings })} />
            }
            if makeup.ignore_privilege.is_none() {
                {checkbox("Ignore privilege", settings.ignore_privilege, set.reform(move |ignore_privilege| Settings { ignore_privilege, ..settings }))}
            }
            {super::garbage_setting("Random registers and memory at the start", settings, dispatch)}
            {checkbox("Step into traps", screen.steps_into_system(), dispatch.with(Request::StepIntoSystem))}
            if !fixed.is_empty() {
                <p class="hint">{format!("This exercise runs {}.", listed(&fixed))}</p>
            }
        </>
    }
}

pub fn edition_choice(settings: Settings, dispatch: &Dispatch) -> Html {
    let onchoose = dispatch.with(move |index: usize| {
        FileAction::SetSettings(Settings {
            second_edition: index == 1,
            ..settings
        })
    });
    html! { <Choice label="Edition" options={vec!["3rd".to_string(), "2nd".into()]} chosen={usize::from(settings.second_edition)} {onchoose} /> }
}

/// A row for a word of memory, which chooses the word when it is pressed.
fn word_button(
    debugger: &Interactive,
    address: u16,
    class: Classes,
    selected: &UseStateHandle<Option<u16>>,
    cells: Html,
) -> Html {
    let has_changed = debugger.has_changed(Location::Memory(address));
    let (selected, is_selected) = (selected.clone(), **selected == Some(address));
    html! {
        <button key={address} type="button" class={classes!(class, has_changed.then_some("changed"))}
            onclick={move |_| selected.set((!is_selected).then_some(address))} aria-pressed={is_selected.to_string()}>
            {cells}
            if has_changed { <span class="unseen">{" changed"}</span> }
        </button>
    }
}

fn word_form(debugger: &Interactive, address: u16, more_buttons: Html) -> Html {
    let location = Location::Memory(address);
    html! {
        <ValueForm key={address} name={debugger.name_of(location)} value={hex(debugger.value(location))}>{more_buttons}</ValueForm>
    }
}

/// A word as a signed number, and as a character where it is one.
fn meanings(word: u16) -> String {
    match word {
        0x0A => "10 '\\n'".into(),
        0x20..0x7F => format!("{word} '{}'", char::from(word as u8)),
        _ => (word as i16).to_string(),
    }
}
