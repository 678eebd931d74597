//! Stands in for a component until its code has been downloaded.

use std::pin::Pin;

use wasm_split_helpers::SplitLoaderError;
use yew::prelude::*;

use crate::components::widgets::{Button, said};

/// The function that draws the component.
pub type Loaded<P> = Result<fn(P) -> Html, SplitLoaderError>;

type Loading<P> = Pin<Box<dyn Future<Output = Loaded<P>>>>;

pub struct Load<P>(pub fn() -> Loading<P>);

/// A place in the page always holds the same part.
impl<P> PartialEq for Load<P> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Properties, PartialEq)]
pub struct Props<P: PartialEq> {
    pub load: Load<P>,
    pub props: P,
    pub is_wanted: bool,
}

pub enum Deferred<P> {
    Unwanted,
    Loading,
    Done(Loaded<P>),
}

impl<P: PartialEq + Clone + 'static> Component for Deferred<P> {
    /// The next state.
    type Message = Self;
    type Properties = Props<P>;

    fn create(_: &Context<Self>) -> Self {
        Self::Unwanted
    }

    fn update(&mut self, _: &Context<Self>, next: Self) -> bool {
        *self = next;
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if context.props().is_wanted && matches!(self, Self::Unwanted) {
            *self = Self::Loading;
            let loading = context.props().load.0();
            (context.link()).send_future(async { Self::Done(loading.await) });
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        match self {
            Self::Done(Ok(draw)) => draw(context.props().props.clone()),
            _ if !context.props().is_wanted => html! {},
            Self::Done(Err(_)) => notice(Some(context.link().callback(|_| Self::Unwanted))),
            _ => notice(None),
        }
    }
}

fn notice(retry: Option<Callback<MouseEvent>>) -> Html {
    let notice = match retry {
        Some(retry) => said(
            "warning",
            "This part of Gridstep could not be downloaded. Check the connection, or reload: your draft is kept.",
            Button::new("Try again", retry).html(),
        ),
        None => said("download", "Loading…", html! {}),
    };
    html! { <div class="awaited" role="status">{notice}</div> }
}
