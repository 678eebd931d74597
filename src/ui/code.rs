//! The code screen, for any language: the editor, and beside it the board and the tabs.

mod console;
mod dialogs;
mod editor;
mod examples;
mod files;
mod panes;
mod stops;
mod value;

use gridstep_document::Settings;
use gridstep_workbench::code::{CodeScreen, Request, Tab};
use gridstep_workbench::keys::arrow;
use gridstep_workbench::language::Goal;
use gridstep_workbench::{Dialog, FileAction, Message, Tool, Workbench};
use yew::prelude::*;

use super::context::Dispatch;
use super::controls::{Timeline, four_buttons, speed_choice};
use super::parts::{self, Need};
use super::script::Moves;
use super::widgets::{Button, Style, checkbox, notice, with_code};
use super::{board, check};
use crate::browser;
use panes::{Edge, Splitter};
pub use value::ValueForm;

/// The screen's style sheets are downloaded with it.
const STYLE: &str = concat!(
    include_str!("../../style/code.css"),
    include_str!("../../style/editor.css"),
    include_str!("../../style/machine.css"),
);

/// What a language adds to the screen.
pub struct LanguageViews {
    /// The name of the tab that shows `machine`.
    pub machine_tab: &'static str,
    pub machine: Html,
    /// What the field of a breakpoint's condition suggests.
    pub example_condition: &'static str,
    /// The few values that stay in sight under the editor during a run.
    pub summary: Html,
    pub under_check: Html,
    pub settings: Html,
}

/// What stands around the editor.
#[derive(Default)]
pub struct Panes {
    pub toolbar: Html,
    pub under_editor: Html,
    pub tabs: Vec<(Tab, &'static str)>,
    /// What the chosen tab shows.
    pub panel: Html,
    pub settings: Html,
}

/// The screen for a program.
pub fn screen(
    workbench: &Workbench,
    screen: &CodeScreen,
    views: LanguageViews,
    dispatch: &Dispatch,
) -> Html {
    let panel = match screen.tab() {
        Tab::Brief => parts::brief(Need::Now),
        Tab::Console => html! { <console::Console /> },
        Tab::Check => check::results(screen, views.under_check, dispatch),
        Tab::Machine if screen.run().is_none() => {
            html! { <p class="hint">{"The machine is loaded once the source has no errors."}</p> }
        }
        Tab::Machine => views.machine,
        Tab::Calls => stops::calls(screen, dispatch),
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
        (Tab::Calls, "Calls"),
        (Tab::Breakpoints, "Breakpoints"),
    ];
    let panes = Panes {
        toolbar: toolbar(screen, dispatch),
        under_editor: html! {
            <>
                if screen.started().is_some() && !screen.has_errors() {
                    {views.summary}
                }
                <div class="status" role="status">{notice(&screen.status(), dispatch)}</div>
            </>
        },
        tabs: brief.into_iter().chain(tabs).collect(),
        panel,
        settings: html! { <>{speed_choice(screen.speed(), dispatch.with(Request::SetSpeed))}{views.settings}</> },
    };
    frame(workbench, screen, panes, dispatch)
}

/// The editor with its files and problems, and beside it the board and the tabs.
pub fn frame(
    workbench: &Workbench,
    screen: &CodeScreen,
    panes: Panes,
    dispatch: &Dispatch,
) -> Html {
    let preferences = workbench.preferences();
    let sizes = [
        ("text", Some(preferences.text_size)),
        ("side", preferences.side_width),
        ("board", preferences.board_height),
    ];
    let style: String = sizes
        .iter()
        .filter_map(|(name, size)| Some(format!("--chosen-{name}: {}px;", (*size)?)))
        .collect();
    let shows_board = screen.uses_board() && !preferences.is_board_folded;
    let class = classes!(
        "code-screen",
        screen.shows_source().then_some("on-source"),
        (screen.tab() == Tab::Console).then_some("on-console")
    );
    html! {
        <main>
            <Style css={STYLE} />
            <section {class} ~style={style} aria-label={format!("{} panel", screen.language().id().name())}>
                <div class="workspace card">
                    {panes.toolbar}
                    {files::bar(screen, dispatch)}
                    <editor::Source />
                    {files::problems(screen, dispatch)}
                    {panes.under_editor}
                </div>
                <Splitter edge={Edge::Side} {preferences} />
                <div class="beside">
                    if shows_board {
                        {board_pane(workbench, screen, dispatch)}
                        <Splitter edge={Edge::Board} {preferences} />
                    }
                    <div class="dock card">
                        <div class="dock-bar">
                            {dispatch.button("Source", Request::ShowSource).class("tab source-tab").pressed(screen.shows_source()).html()}
                            {tab_list(panes.tabs, screen.tab(), dispatch)}
                            if screen.uses_board() {
                                {panes::fold_button(preferences, dispatch)}
                            }
                        </div>
                        <div id="tab-panel" role="tabpanel" aria-labelledby="chosen-tab">{panes.panel}</div>
                    </div>
                </div>
            </section>
            {dialogs::shown(workbench, screen, panes.settings, dispatch)}
        </main>
    }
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

fn toolbar(screen: &CodeScreen, dispatch: &Dispatch) -> Html {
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
            {dispatch.button("Check", Request::ShowTab(Tab::Check)).icon("check").html()}
        </div>
    }
}

fn board_pane(workbench: &Workbench, screen: &CodeScreen, dispatch: &Dispatch) -> Html {
    let (live, playback) = (screen.live_board(), workbench.playback());
    let moves_played = live.as_ref().and_then(|live| live.moves_played);
    let (picture, caption) = live.map(|live| (live.picture, live.caption)).unzip();
    let level = playback.level();
    let title = if level.title.is_empty() {
        "Untitled level"
    } else {
        &level.title
    };
    let send_moves = dispatch.with({
        let (script, rules) = (playback.script.clone(), level.rules);
        // A key beyond ASCII is one invalid key to the rules, so it must be one byte to the program.
        let key = move |&command: &_| {
            Some(rules.key_for(command))
                .filter(char::is_ascii)
                .unwrap_or('?')
        };
        move |_| Request::PlayKeys(script.commands().iter().map(key).collect())
    });
    html! {
        <div class="board-pane card">
            {board::board(workbench, picture)}
            <div class="level">
                <div class="heading">
                    {dispatch.button(title.to_string(), Dialog::Notes).named(format!("Title and notes: {title:.80}")).class("link title").html()}
                    {board::edit_toggle(workbench, dispatch)}
                </div>
                if screen.is_in_case() {
                    <p class="hint">{"This is a case from Check. Reset goes back to your own level."}</p>
                    <p class="hint caption"><span>{caption.as_deref().map(with_code)}</span></p>
                } else if workbench.tool() == Tool::Play {
                    <Moves playback={playback.at(moves_played.unwrap_or(0))} />
                    if screen.plays_by_keys() {
                        <div class="keypad">
                            {board::arrows(workbench, dispatch)}
                            {Button::new("Send the moves", send_moves).enabled(!playback.script.commands().is_empty()).html()}
                        </div>
                    }
                    <p class="hint caption"><span>{caption.as_deref().map(with_code)}</span></p>
                } else {
                    {board::tools(workbench, dispatch)}
                    <div>{board::undo_buttons(workbench, dispatch)}</div>
                }
            </div>
        </div>
    }
}

fn tab_list(tabs: Vec<(Tab, &'static str)>, chosen: Tab, dispatch: &Dispatch) -> Html {
    let onkeydown = Callback::from({
        let (tabs, dispatch) = (tabs.clone(), dispatch.clone());
        move |event: KeyboardEvent| {
            let index = tabs.iter().position(|(tab, _)| *tab == chosen).unwrap_or(0);
            if let Some((0, right)) = arrow(&event.key()).map(|direction| direction.offset()) {
                let next = (index + tabs.len()).wrapping_add_signed(right) % tabs.len();
                dispatch.send(Request::ShowTab(tabs[next].0));
                browser::focus(browser::find(&format!(
                    "[role=tab]:nth-child({})",
                    next + 1
                )));
            }
        }
    });
    html! {
        <div role="tablist" aria-label="Beside the editor" {onkeydown}>
            for (tab, label) in tabs {
                <button type="button" role="tab" class="tab" id={(tab == chosen).then_some("chosen-tab")} aria-controls="tab-panel"
                    aria-selected={(tab == chosen).to_string()} tabindex={if tab == chosen { "0" } else { "-1" }}
                    onclick={dispatch.on(Message::Code(Request::ShowTab(tab)))}>{label}</button>
            }
        </div>
    }
}
