//! Buttons.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::icon;
use crate::browser;

/// A button, built up by its methods.
#[must_use]
pub struct Button {
    label: AttrValue,
    onclick: Callback<MouseEvent>,
    icon: Option<&'static str>,
    key: Option<&'static str>,
    class: &'static str,
    name: Option<String>,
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
            name: None,
            enabled: true,
            pressed: None,
            expanded: None,
        }
    }

    pub fn icon(mut self, name: &'static str) -> Self {
        self.icon = Some(name);
        self
    }

    /// Names its shortcut.
    pub fn key(mut self, key: &'static str) -> Self {
        self.key = Some(key);
        self
    }

    /// `primary`, `quiet`, or `bare` for an icon whose label is only read out.
    pub fn class(mut self, class: &'static str) -> Self {
        self.class = class;
        self
    }

    /// Gives it a longer name for screen readers, where its label alone would be one of many.
    pub fn named(mut self, name: String) -> Self {
        self.name = Some(name);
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
                // `disabled` would drop the keyboard's focus at the end of a run.
                aria-disabled={(!self.enabled).then_some("true")}
                aria-label={self.name}
                aria-pressed={self.pressed.map(flag)}
                aria-expanded={self.expanded.map(flag)}
                aria-keyshortcuts={self.key.map(|key| key.replace("Ctrl", "Control").replace("Esc", "Escape"))}
                title={self.key.map(|key| format!("{} ({key})", self.label).into()).or(self.class.contains("bare").then(|| self.label.clone()))}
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
