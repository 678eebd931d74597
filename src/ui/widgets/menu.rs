//! A button that shows a list of buttons.

use gloo_events::EventListener;
use web_sys::Element;
use yew::prelude::*;

use super::Button;
use crate::browser::{self, is_within};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    pub icon: &'static str,
    #[prop_or("quiet")]
    pub class: &'static str,
    pub children: Html,
}

#[component]
pub fn Menu(props: &Props) -> Html {
    let is_open = use_state_eq(|| false);
    let menu = use_node_ref();
    use_effect_with(*is_open, {
        let is_open = is_open.clone();
        move |&is_shown| {
            let close_from_outside = |name| {
                let is_open = is_open.clone();
                EventListener::new(&browser::window(), name, move |event| {
                    is_open.set(is_within(event, ".menu.open"))
                })
            };
            let listeners = is_shown.then(|| ["pointerdown", "focusin"].map(close_from_outside));
            move || drop(listeners)
        }
    });
    let focus = Callback::from({
        let menu = menu.clone();
        move |selector: &str| {
            browser::focus(
                menu.cast::<Element>()
                    .and_then(|menu| menu.query_selector(selector).ok()?),
            )
        }
    });
    let close = Callback::from({
        let (is_open, focus) = (is_open.clone(), focus.clone());
        move |()| {
            focus.emit("button");
            is_open.set(false);
        }
    });
    let onkeydown = is_open.then(|| {
        let close = close.clone();
        Callback::from(move |event: KeyboardEvent| {
            match &*event.key() {
                "Escape" => close.emit(()),
                "ArrowDown" => focus.emit(":focus + button, :focus + .items > button"),
                "ArrowUp" => focus.emit("button:has(+ :focus)"),
                _ => return,
            }
            event.prevent_default();
        })
    });
    let toggle = Callback::from({
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    });
    html! {
        <div ref={menu} class={classes!("menu", is_open.then_some("open"))} {onkeydown}>
            {Button::new(props.label, toggle).icon(props.icon).class(props.class).expanded(*is_open).html()}
            if *is_open {
                <div class="items" role="group" aria-label={props.label} onclick={close.reform(drop)}>{props.children.clone()}</div>
            }
        </div>
    }
}
