//! The code screen's own dialogs.

use gridstep_workbench::code::Editing;

use gridstep_workbench::{Dialog, FileAction, Message, Preferences, Workbench};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::examples::Examples;
use crate::ui::context::{Dispatch, use_dispatch};

use crate::ui::script::title_and_notes;
use crate::ui::widgets::{Choice, Modal};

pub fn shown(
    workbench: &Workbench,
    editing: &Editing,
    language_settings: Html,
    dispatch: &Dispatch,
) -> Html {
    match workbench.dialog() {
        Some(Dialog::Examples) => html! { <Examples /> },
        Some(Dialog::Notes) => {
            html! { <Modal title="This level">{title_and_notes(workbench, dispatch)}</Modal> }
        }
        Some(Dialog::Rename) => html! { <Rename name={editing.shown().name.clone()} /> },
        Some(Dialog::Settings) => html! {
            <Modal title="Settings" class="narrow">
                <div class="settings">
                    {text_size(workbench.preferences(), dispatch)}
                    {language_settings}
                </div>
            </Modal>
        },
        _ => html! {},
    }
}

fn text_size(preferences: Preferences, dispatch: &Dispatch) -> Html {
    let sizes = Preferences::TEXT_SIZES;
    let onchoose = dispatch.with(move |index: usize| {
        let mut preferences = preferences;
        preferences.text_size = sizes[index];
        Message::Prefer(preferences)
    });
    html! {
        <Choice label="Text size" options={sizes.map(|size| format!("{size} px")).to_vec()}
            chosen={sizes.iter().position(|&size| size == preferences.text_size).unwrap_or(0)} {onchoose} />
    }
}

#[derive(Properties, PartialEq)]
struct RenameProps {
    name: String,
}

#[component]
fn Rename(RenameProps { name }: &RenameProps) -> Html {
    let field = use_node_ref();
    use_effect_with((field.clone(), name.clone()), |(field, name)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(name);
            field.select();
        }
    });
    let onsubmit = use_dispatch().with({
        let field = field.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            FileAction::Rename(
                field
                    .cast::<HtmlInputElement>()
                    .map(|field| field.value())
                    .unwrap_or_default(),
            )
        }
    });
    html! {
        <Modal title="Rename this file" class="narrow">
            <form class="heading" {onsubmit}>
                <input ref={field} class="grows" aria-label="Name" autofocus=true spellcheck="false" />
                <button class="primary">{"Rename"}</button>
            </form>
        </Modal>
    }
}
