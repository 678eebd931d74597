//! The views that only C has: its variables, its memory, its data, and its one setting.

mod data;
mod memory;
mod variables;

use yew::prelude::*;

use super::LanguageViews;
use crate::ui::context::{use_dispatch, use_model};

#[component]
pub fn CScreen() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    // It is kept here so that the blocks keep their places while another tab is shown.
    let diagram = use_mut_ref(Default::default);
    let workbench = model.read();
    let Some(screen) = workbench.code_screen() else {
        return html! {};
    };
    let views = LanguageViews {
        machine_tab: "Variables",
        machine: html! { <variables::Variables /> },
        diagram: Some(html! { <memory::Memory diagram={memory::Shared(diagram)} /> }),
        data: screen.takes_inputs().then(|| html! { <data::Data /> }),
        stack: None,
        display: None,
        example_condition: "row == 3",
        summary: html! {},
        by_hand: html! {},
        settings: super::garbage_setting(
            "Garbage in variables that were never set",
            screen.code().settings,
            &dispatch,
        ),
    };
    super::screen(&workbench, screen, views, &dispatch)
}
