//! Small parts that several components share.

mod button;
mod drag;
mod fields;
mod menu;
mod modal;
mod style;

use gridstep_workbench::{Notice, Tone};
use yew::prelude::*;

pub use button::{Button, CopyButton};
pub use drag::use_drag_surface;
pub use fields::{Choice, checkbox, file_button, file_input, typed};
pub use menu::Menu;
pub use modal::Modal;
pub use style::Style;

use super::context::Dispatch;

/// A drawing from `assets/sprites.svg`.
pub fn icon(name: &str) -> Html {
    html! { <svg class="icon" aria-hidden="true"><use href={format!("#{name}")} /></svg> }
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

/// One thing to say, with an icon for its tone and the buttons that go with it.
pub fn callout(tone: Tone, text: &str, actions: Html) -> Html {
    let (class, name) = match tone {
        Tone::Neutral => ("", "info"),
        Tone::Tip => ("", "bulb"),
        Tone::Running => ("", "run"),
        Tone::Paused => ("", "pause"),
        Tone::Waiting => ("", "keys"),
        Tone::Good => ("good", "check"),
        Tone::Won => ("good", "star"),
        Tone::Warning => ("warning", "warning"),
        Tone::Bad => ("bad", "refused"),
    };
    html! { <div class={classes!("callout", class)}>{icon(name)}<p>{with_code(text)}</p>{actions}</div> }
}

pub fn notice(notice: &Notice, dispatch: &Dispatch) -> Html {
    let actions = notice.actions.iter();
    let buttons =
        actions.map(|(label, message)| dispatch.button(label.clone(), message.clone()).html());
    callout(notice.tone, &notice.text, buttons.collect())
}

/// The page's own notice, which stays until it is dismissed or replaced.
pub fn dismissible(shown: Option<&Notice>, dispatch: &Dispatch) -> Html {
    let Some(shown) = shown else { return html! {} };
    let dismiss = dispatch.button("Dismiss", gridstep_workbench::Message::Notify(None));
    html! {
        <section class="notice" aria-label="Notice">
            <div role="alert">{notice(shown, dispatch)}</div>
            {dismiss.icon("close").class("bare quiet").html()}
        </section>
    }
}

/// A handler that passes on what `pick` makes of an event, if anything.
pub fn when<E, T: 'static>(
    to: &Callback<T>,
    pick: impl Fn(E) -> Option<T> + 'static,
) -> Callback<E> {
    let to = to.clone();
    Callback::from(move |event| pick(event).into_iter().for_each(|value| to.emit(value)))
}
