//! The layout that the code screen and the writing screen share.

use gridstep_workbench::code::{Editing, Request, Tab};
use gridstep_workbench::keys::arrow;
use gridstep_workbench::{Message, Workbench};
use yew::prelude::*;

use super::panes::{self, Edge, Splitter};
use super::{dialogs, editor, files};
use crate::browser;
use crate::ui::context::Dispatch;
use crate::ui::widgets::Style;

/// The screen's style sheets are downloaded with it.
const STYLE: &str = concat!(
    include_str!("../../../style/code.css"),
    include_str!("../../../style/editor.css"),
    include_str!("../../../style/machine.css"),
);

/// What stands around the editor.
#[derive(Default)]
pub struct Panes {
    pub toolbar: Html,
    pub board: Option<Html>,
    /// It takes the place of the board, where there is none.
    pub display: Option<Html>,
    pub under_editor: Html,
    pub tabs: Vec<(Tab, &'static str)>,
    /// What the chosen tab shows.
    pub panel: Html,
    pub settings: Html,
}

/// The editor with its files and problems, and beside it the board and the tabs.
pub fn frame(workbench: &Workbench, editing: &Editing, panes: Panes, dispatch: &Dispatch) -> Html {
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
    let name = if panes.board.is_some() {
        "board"
    } else {
        "display"
    };
    let in_pane = |display| html! { <div class="board-pane card">{display}</div> };
    let board = panes.board.or(panes.display.map(in_pane));
    let has_board = board.is_some();
    let class = classes!(
        "code-screen",
        editing.shows_source().then_some("on-source"),
        (editing.tab() == Tab::Console).then_some("on-console")
    );
    html! {
        <main>
            <Style css={STYLE} />
            <section {class} ~style={style} aria-label={format!("{} panel", editor::syntax(workbench))}>
                <div class="workspace card">
                    {panes.toolbar}
                    {files::bar(workbench, editing, dispatch)}
                    <editor::Source />
                    {files::problems(editing, dispatch)}
                    {panes.under_editor}
                </div>
                <Splitter edge={Edge::Side} {preferences} />
                <div class="beside">
                    if let Some(board) = board.filter(|_| !preferences.is_board_folded) {
                        {board}
                        <Splitter edge={Edge::Board(name)} {preferences} />
                    }
                    <div class="dock card">
                        <div class="dock-bar">
                            {dispatch.button("Source", Request::ShowSource).class("tab source-tab").pressed(editing.shows_source()).html()}
                            {tab_list(panes.tabs, editing.tab(), dispatch)}
                            if has_board {
                                {panes::fold_button(name, preferences, dispatch)}
                            }
                        </div>
                        <div id="tab-panel" role="tabpanel" tabindex="-1" aria-labelledby="chosen-tab">{panes.panel}</div>
                    </div>
                </div>
            </section>
            {dialogs::shown(workbench, editing, panes.settings, dispatch)}
        </main>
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
