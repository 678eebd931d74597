//! The code screen, for any language: the editor, and beside it the board and the tabs.

mod board_pane;
pub mod c;
mod console;
mod dialogs;
mod editor;
pub mod examples;
mod files;
mod frame;
pub mod lc3;
mod panes;
mod stops;
mod value;

use gridstep_language::{Goal, Settings};
use gridstep_workbench::code::{CodeScreen, Request, Tab};

use gridstep_workbench::{FileAction, Workbench};
use yew::prelude::*;

use super::check;
use super::context::Dispatch;
use super::controls::{Timeline, four_buttons, speed_choice};
use super::widgets::{checkbox, notice};
use crate::app::parts::{self, Need};
pub use frame::{Panes, frame};
pub use value::ValueForm;

/// What a language adds to the screen.
pub struct LanguageViews {
    /// The name of the tab that shows `machine`.
    pub machine_tab: &'static str,
    pub machine: Html,
    /// What the Stack tab shows, in a language whose programs keep their own stack.
    pub stack: Option<Html>,
    /// What the program has drawn. It stands where a board would, or else has a tab.
    pub display: Option<Html>,
    /// What the Memory tab shows, in a language that has pointers to draw.
    pub diagram: Option<Html>,
    /// What the Data tab shows, in a language whose programs have arguments and files.
    pub data: Option<Html>,
    /// What the field of a breakpoint's condition suggests.
    pub example_condition: &'static str,
    /// The few values that stay in sight under the editor during a run.
    pub summary: Html,
    /// The form that calls one routine. It stands under the check, or else under the calls.
    pub by_hand: Html,
    pub settings: Html,
}

/// The screen for a program.
pub fn screen(
    workbench: &Workbench,
    screen: &CodeScreen,
    views: LanguageViews,
    dispatch: &Dispatch,
) -> Html {
    let offers_check = workbench.offers_check();
    let has_data = views.data.is_some();
    let has_stack = views.stack.is_some();
    let has_diagram = views.diagram.is_some();
    let board = (workbench.playback().filter(|_| screen.uses_board()))
        .map(|playback| board_pane::board_pane(workbench, screen, playback, dispatch));
    let has_display_tab =
        board.is_some() && views.display.is_some() || screen.editing().tab() == Tab::Display;
    let panel = match screen.editing().tab() {
        Tab::Brief => parts::brief(Need::Now),
        Tab::Console | Tab::TryAndShare => html! { <console::Console /> },
        Tab::Check => check::results(screen, views.by_hand, dispatch),
        Tab::Machine | Tab::Stack | Tab::Diagram if screen.run().is_none() => {
            html! { <p class="hint">{"The machine is loaded once the source has no errors."}</p> }
        }
        Tab::Machine => views.machine,
        Tab::Stack => views.stack.unwrap_or_default(),
        Tab::Display => (views.display.clone())
            .unwrap_or_else(|| html! { <p class="hint">{"Nothing is drawn yet."}</p> }),
        Tab::Diagram => views.diagram.unwrap_or_default(),
        Tab::Data => views.data.unwrap_or_default(),
        Tab::Calls => html! {
            <>
                {stops::calls(screen, dispatch)}
                if !offers_check {
                    <div class="by-hand">{views.by_hand}</div>
                }
            </>
        },
        Tab::Breakpoints => stops::breakpoints(
            screen,
            workbench.session().breakpoints(),
            views.example_condition,
            dispatch,
        ),
    };
    let brief = workbench.exercise().map(|_| (Tab::Brief, "Brief"));
    let tabs = [
        (Tab::Console, "Console"),
        (Tab::Check, "Check"),
        (Tab::Machine, views.machine_tab),
        (Tab::Stack, "Stack"),
        (Tab::Display, "Display"),
        (Tab::Diagram, "Memory"),
        (Tab::Data, "Data"),
        (Tab::Calls, "Calls"),
        (Tab::Breakpoints, "Breakpoints"),
    ];
    let panes = Panes {
        toolbar: toolbar(screen, offers_check, dispatch),
        board,
        display: views.display.filter(|_| !has_display_tab),
        under_editor: html! {
            <>
                if screen.started().is_some() && !screen.editing().has_errors() {
                    {views.summary}
                }
                <div class="status" role="status">{notice(&screen.status(), dispatch)}</div>
            </>
        },
        tabs: brief
            .into_iter()
            .chain(tabs)
            .filter(|(tab, _)| match tab {
                Tab::Check => offers_check,
                Tab::Diagram => has_diagram,
                Tab::Data => has_data,
                Tab::Stack => has_stack,
                Tab::Display => has_display_tab,
                _ => true,
            })
            .collect(),
        panel,
        settings: html! { <>{speed_choice(screen.speed(), dispatch.with(Request::SetSpeed))}{views.settings}</> },
    };
    frame(workbench, screen.editing(), panes, dispatch)
}

/// A tick box for filling what a program has not set with garbage, in place of zeros.
pub fn garbage_setting(label: &'static str, settings: Settings, dispatch: &Dispatch) -> Html {
    let seed = || (js_sys::Math::random() * 1e6) as u32;
    let ontoggle = dispatch.with(move |is_on: bool| {
        FileAction::SetSettings(Settings {
            random_seed: is_on.then(seed),
            ..settings
        })
    });
    checkbox(label, settings.random_seed.is_some(), ontoggle)
}

fn toolbar(screen: &CodeScreen, offers_check: bool, dispatch: &Dispatch) -> Html {
    let timeline = screen.started().map(|run| run.debugger().timeline());
    let go = |label, goal| dispatch.button(label, Request::Go(goal)).class("quiet");
    html! {
        <div class="toolbar">
            {four_buttons(screen.can_pause(), dispatch)}
            <div class="stepping">
                if let Some(timeline) = timeline {
                    {go("Step over", Goal::StepOver).key("Shift+F10").html()}
                    {go("Step out", Goal::StepOut).html()}
                    {go("Run back", Goal::RunBack).html()}
                    <Timeline step={timeline.now - timeline.first} length={timeline.last - timeline.first}
                        onseek={dispatch.with(move |step: u64| Request::Go(Goal::Seek(timeline.first + step)))} />
                }
            </div>
            if offers_check {
                {dispatch.button("Check", Request::ShowTab(Tab::Check)).icon("check").html()}
            }
        </div>
    }
}
