//! Stands in for a component until its code has been downloaded.

use std::pin::Pin;

use gridstep_workbench::Tone;
use yew::prelude::*;

use super::Need;

use crate::ui::widgets::{Button, callout};

/// The function that draws the component, unless the download failed.
type Loaded = Option<fn() -> Html>;

pub struct Load(pub fn() -> Pin<Box<dyn Future<Output = Loaded>>>);

/// Each part has a key of its own, so one stand-in always loads the same part.
impl PartialEq for Load {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub load: Load,
    pub need: Need,
}

pub enum Deferred {
    Unwanted,
    Loading,
    Done(Loaded),
}

impl Component for Deferred {
    /// A message is the next state.
    type Message = Self;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::Unwanted
    }

    fn update(&mut self, _: &Context<Self>, next: Self) -> bool {
        *self = next;
        true
    }

    fn changed(&mut self, _: &Context<Self>, _: &Props) -> bool {
        if matches!(self, Self::Done(None)) {
            *self = Self::Unwanted;
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if context.props().need != Need::Not && matches!(self, Self::Unwanted) {
            *self = Self::Loading;
            let loading = context.props().load.0();
            (context.link()).send_future(async { Self::Done(loading.await) });
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        match self {
            Self::Done(Some(draw)) => draw(),
            _ if context.props().need != Need::Now => html! {},
            Self::Done(None) => {
                let retry = Button::new("Try again", context.link().callback(|_| Self::Unwanted));
                html! { <div class="awaited" role="status">{callout(Tone::Warning, super::NOT_DOWNLOADED, retry.html())}</div> }
            }
            _ => super::loading(),
        }
    }
}
