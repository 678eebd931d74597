//! The root component. It draws the model whenever the app says that it has changed.

use std::cell::RefCell;
use std::rc::Rc;

use gridstep_workbench::{Mode, Target};
use yew::prelude::*;

use super::App;
use crate::browser;
use crate::ui::context::{Dispatch, Model};
use crate::ui::{self, Page};

pub struct Root {
    app: Rc<RefCell<App>>,
    /// What to give the focus to, once the page has been drawn.
    next_focus: Option<Target>,
}

impl Component for Root {
    /// A request to draw, with what should then have the focus.
    type Message = Option<Target>;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        Self {
            app: App::start(context.link().callback(|focus| focus)),
            next_focus: None,
        }
    }

    fn update(&mut self, _: &Context<Self>, focus: Option<Target>) -> bool {
        self.next_focus = focus.or(self.next_focus);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let app = self.app.borrow();
        html! {
            <ContextProvider<Dispatch> context={app.dispatch.clone()}>
                <ContextProvider<Model> context={app.model.clone()}><Page /></ContextProvider<Model>>
            </ContextProvider<Dispatch>>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let model = self.app.borrow().model.clone();
        browser::set_title(&model.read().title());
        // A reload finds the mode in the address.
        browser::address::set_flag("present", model.read().mode() == Mode::Presenting);
        if let Some(target) = self.next_focus.take() {
            browser::focus(browser::find(ui::selector_of(target)));
        }
    }
}
