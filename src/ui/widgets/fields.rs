//! Fields: files, tick boxes and drop-down lists.

use gridstep_workbench::ChosenFile;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::icon;
use crate::browser::files;
use crate::browser::scheduler::next_task;

/// A file input that is never seen. [`Effect::ChooseFiles`](gridstep_workbench::Effect) clicks it.
pub fn file_input(
    id: &'static str,
    label: &'static str,
    onchoose: &Callback<Vec<ChosenFile>>,
) -> Html {
    html! { <input {id} class="unseen" type="file" multiple=true tabindex="-1" aria-label={label} onchange={take_files(onchoose)} /> }
}

/// A file input that looks like a button. For a folder it gives every file in it, however deep.
pub fn file_button(
    label: &'static str,
    is_folder: bool,
    onchoose: &Callback<Vec<ChosenFile>>,
) -> Html {
    html! {
        <label class="button">
            {icon("open")}<span>{label}</span>
            <input class="unseen" type="file" multiple=true webkitdirectory={is_folder} onchange={take_files(onchoose)} />
        </label>
    }
}

fn take_files(onchoose: &Callback<Vec<ChosenFile>>) -> Callback<Event> {
    let onchoose = onchoose.clone();
    Callback::from(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let (chosen, onchoose) = (files::chosen(input.files()), onchoose.clone());
        // Choosing the same file again, once it has been fixed, must count as a change.
        input.set_value("");
        spawn_local(async move {
            // To learn the files' sizes has already kept the page waiting for the disk.
            next_task().await;
            onchoose.emit(chosen);
        });
    })
}

pub fn checkbox(label: impl Into<AttrValue>, checked: bool, ontoggle: Callback<bool>) -> Html {
    let onchange = ontoggle.reform(move |_| !checked);
    html! { <label class="choice"><input type="checkbox" {checked} {onchange} />{label.into()}</label> }
}

/// The text of the input or textarea that an event came from.
pub fn typed(event: &Event) -> String {
    let value = event
        .target()
        .and_then(|field| js_sys::Reflect::get(&field, &"value".into()).ok());
    value
        .and_then(|value| value.as_string())
        .unwrap_or_default()
}

#[derive(Properties, PartialEq)]
pub struct ChoiceProps {
    pub label: AttrValue,
    pub options: Vec<String>,
    pub chosen: usize,
    pub onchoose: Callback<usize>,
}

/// A labelled drop-down list.
#[component]
pub fn Choice(props: &ChoiceProps) -> Html {
    let select = use_node_ref();
    // Once a person has chosen, a browser no longer follows the `selected` attribute.
    use_effect({
        let (select, chosen) = (select.clone(), props.chosen as i32);
        move || {
            if let Some(select) = select.cast::<HtmlSelectElement>() {
                select.set_selected_index(chosen);
            }
        }
    });
    let onchange = props.onchoose.reform(|event: Event| {
        event
            .target_unchecked_into::<HtmlSelectElement>()
            .selected_index() as usize
    });
    html! {
        <label class="choice">
            <span>{&props.label}</span>
            <select ref={select} aria-label={&props.label} {onchange}>
                for option in &props.options {
                    <option>{option}</option>
                }
            </select>
        </label>
    }
}
