//! Small parts that several components share.

use gloo_timers::callback::Timeout;
use web_sys::{File, HtmlDialogElement, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::browser::{self, files};

/// A drawing from `assets/sprites.svg`.
pub fn icon(name: &str) -> Html {
    html! { <svg class="icon" aria-hidden="true"><use href={format!("#{name}")} /></svg> }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 move`, `1,200 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count as u64),
        if count == 1 { "" } else { "s" }
    )
}

/// Text in which `backticks` mark code, as messages write it.
pub fn with_code(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => html! { {part} },
        _ => html! { <code>{part}</code> },
    };
    match text.matches('`').count() % 2 {
        0 => text.split('`').enumerate().map(part).collect(),
        _ => html! { {text} },
    }
}

/// One thing to say, with what can be done about it. `tone` is the name of an icon.
pub fn said(tone: &'static str, text: &str, actions: Html) -> Html {
    html! { <div class={classes!("said", tone)}>{icon(tone)}<p>{with_code(text)}</p>{actions}</div> }
}

/// A handler that passes on what `pick` makes of an event, if anything.
pub fn when<E, T: 'static>(
    to: &Callback<T>,
    pick: impl Fn(E) -> Option<T> + 'static,
) -> Callback<E> {
    let to = to.clone();
    Callback::from(move |event| pick(event).into_iter().for_each(|value| to.emit(value)))
}

/// A button, built up by its methods.
#[must_use]
pub struct Button {
    label: AttrValue,
    onclick: Callback<MouseEvent>,
    icon: Option<&'static str>,
    key: Option<&'static str>,
    class: &'static str,
    enabled: bool,
    pressed: Option<bool>,
    expanded: Option<bool>,
}

impl Button {
    pub fn new(label: impl Into<AttrValue>, onclick: Callback<MouseEvent>) -> Self {
        Self {
            label: label.into(),
            onclick,
            icon: None,
            key: None,
            class: "",
            enabled: true,
            pressed: None,
            expanded: None,
        }
    }

    pub fn icon(mut self, name: &'static str) -> Self {
        self.icon = Some(name);
        self
    }

    /// Shows a shortcut beside the label.
    pub fn key(mut self, key: &'static str) -> Self {
        self.key = Some(key);
        self
    }

    /// `primary`, `quiet`, or `bare` for an icon whose label is only read out.
    pub fn class(mut self, class: &'static str) -> Self {
        self.class = class;
        self
    }

    pub fn enabled(mut self, enabled: bool) -> Self {
        self.enabled = enabled;
        self
    }

    pub fn pressed(mut self, pressed: bool) -> Self {
        self.pressed = Some(pressed);
        self
    }

    pub fn expanded(mut self, expanded: bool) -> Self {
        self.expanded = Some(expanded);
        self
    }

    pub fn html(self) -> Html {
        let flag = |on: bool| if on { "true" } else { "false" };
        html! {
            <button
                type="button"
                class={self.class}
                // Not `disabled`, which would drop the keyboard's focus at the end of a run.
                aria-disabled={(!self.enabled).then_some("true")}
                aria-pressed={self.pressed.map(flag)}
                aria-expanded={self.expanded.map(flag)}
                aria-keyshortcuts={self.key.map(|key| key.replace("Ctrl", "Control").replace("Esc", "Escape"))}
                title={self.class.contains("bare").then(|| self.label.clone())}
                onclick={self.enabled.then_some(self.onclick)}
            >
                {self.icon.map(icon)}
                <span>{self.label}</span>
                if let Some(key) = self.key {
                    <kbd aria-hidden="true">{key}</kbd>
                }
            </button>
        }
    }
}

/// A file input that looks like a button.
pub fn file_button(label: &'static str, icon_name: &str, onchoose: Callback<Vec<File>>) -> Html {
    chooser(label, icon_name, false, onchoose)
}

/// Gives every file in a folder, however deep.
pub fn folder_button(label: &'static str, onchoose: Callback<Vec<File>>) -> Html {
    chooser(label, "open", true, onchoose)
}

fn chooser(
    label: &'static str,
    icon_name: &str,
    is_folder: bool,
    onchoose: Callback<Vec<File>>,
) -> Html {
    let onchange = onchoose.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let chosen = files::listed(input.files());
        // So that choosing the same file again, once it is mended, counts as a change.
        input.set_value("");
        chosen
    });
    html! {
        <label class="button quiet">
            {icon(icon_name)}<span>{label}</span>
            <input class="unseen" type="file" multiple=true webkitdirectory={is_folder} {onchange} />
        </label>
    }
}

pub fn checkbox(label: &'static str, checked: bool, ontoggle: Callback<bool>) -> Html {
    let onchange = ontoggle.reform(move |_| !checked);
    html! { <label class="choice"><input type="checkbox" {checked} {onchange} />{label}</label> }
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
    pub label: &'static str,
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
            <span>{props.label}</span>
            <select ref={select} aria-label={props.label} {onchange}>
                for option in &props.options {
                    <option>{option}</option>
                }
            </select>
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct CopyProps {
    pub label: &'static str,
    /// Makes the text, or gives `None` having said why not.
    pub text: Callback<(), Option<String>>,
}

#[component]
pub fn CopyButton(props: &CopyProps) -> Html {
    let result = use_state(|| None::<bool>);
    use_effect_with(*result, {
        let result = result.clone();
        move |shown| {
            let timer = shown.map(|_| Timeout::new(3000, move || result.set(None)));
            move || drop(timer)
        }
    });
    let onclick = Callback::from({
        let (text, result) = (props.text.clone(), result.clone());
        move |_| {
            let result = result.clone();
            if let Some(text) = text.emit(()) {
                yew::platform::spawn_local(
                    async move { result.set(Some(browser::copy(&text).await)) },
                );
            }
        }
    });
    html! {
        <span class="copy">
            <span class="hint" aria-live="polite">
                {result.map(|copied| if copied { "Copied" } else { "Not allowed here: select the text to copy it" })}
            </span>
            {Button::new(props.label, onclick).icon("copy").class("quiet").html()}
        </span>
    }
}

#[derive(Properties, PartialEq)]
pub struct ModalProps {
    pub title: &'static str,
    #[prop_or_default]
    pub class: &'static str,
    pub onclose: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Modal(props: &ModalProps) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let opener = browser::document().active_element();
        let _ = dialog
            .cast::<HtmlDialogElement>()
            .map(|dialog| dialog.show_modal());
        // A dialog that is removed, not closed, does not hand the focus back by itself.
        move || drop(Timeout::new(0, move || browser::focus(opener)).forget())
    });
    let close = props.onclose.reform(|_| ());
    // `close` comes a moment after Esc, and would shut a dialog that was opened again meanwhile. A
    // file input inside has a `cancel` of its own.
    let oncancel = when(&props.onclose, |event: Event| {
        event.target_dyn_into::<HtmlDialogElement>().map(drop)
    });
    html! {
        <dialog ref={dialog} class={props.class} aria-label={props.title} {oncancel} onclose={props.onclose.reform(|_| ())}>
            <div class="heading">
                <h2>{props.title}</h2>
                {Button::new("Close", close).icon("close").class("bare quiet").html()}
            </div>
            {props.children.clone()}
        </dialog>
    }
}
