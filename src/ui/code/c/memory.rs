//! The Memory tab: the diagram of a C program's memory, drawn or in words.

mod drawing;
mod listing;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use gloo_events::EventListener;
use gridstep_c::map::More;
use gridstep_workbench::code::c;
use gridstep_workbench::code::diagram::{Diagram, Point, Zoom, words};
use gridstep_workbench::{Message, Mode};
use web_sys::Element;
use yew::prelude::*;

use crate::browser;
use crate::ui::code::ValueForm;
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{Button, Style, with_code};

const STYLE: &str = include_str!("../../../../style/diagram.css");

#[derive(Clone)]
pub struct Shared(pub Rc<RefCell<Diagram>>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub diagram: Shared,
}

#[derive(Clone, Copy)]
enum Change {
    Press(usize),
    Show(More),
    Tidy,
}

/// What both forms of the diagram are made from.
struct View<'a> {
    diagram: &'a Diagram,
    changed: BTreeSet<usize>,
    onchange: Callback<Change>,
}

#[component]
pub fn Memory(Props { diagram: shared }: &Props) -> Html {
    let (model, dispatch, redraw) = (use_model(), use_dispatch(), use_force_update());
    let (pane, size) = use_size();

    let is_text = use_state(|| false);
    let chosen_scale = use_state(|| None::<f64>);
    let workbench = model.read();
    let screen = workbench.code_screen();
    let Some((screen, run)) = screen.zip(screen.and_then(c::debugger)) else {
        return html! {};
    };
    let preferences = workbench.preferences();
    let zoom = Zoom::new(
        size,
        preferences.text_size,
        workbench.mode() == Mode::Presenting,
    );
    let is_stale = screen.is_at_full_speed() || run.debugger.is_travelling();
    if !is_stale && size.x > 0 {
        let line_now = |place| Some(screen.run()?.line_now(place)?.number);
        (shared.0.borrow_mut()).follow(&run.debugger, &line_now, zoom.width());
    }
    let diagram = shared.0.borrow();
    let scale = chosen_scale.unwrap_or(zoom.fitting(diagram.size));

    let shared = shared.clone();
    let onchange = Callback::from(move |change| {
        match change {
            Change::Press(part) => shared.0.borrow_mut().press(part),
            Change::Show(more) => shared.0.borrow_mut().show(more),
            Change::Tidy => shared.0.borrow_mut().tidy(),
        }
        redraw.force_update();
    });
    let view = View {
        diagram: &diagram,
        changed: diagram.changed_parts(),
        onchange: onchange.clone(),
    };
    let zoom_button = |label, icon, factor: f64| {
        let onclick = setting(&chosen_scale).reform(move |_| Some(Zoom::limited(scale * factor)));
        Button::new(label, onclick)
            .icon(icon)
            .class("bare quiet")
            .html()
    };
    let ontidy = setting(&chosen_scale).reform(move |_| {
        onchange.emit(Change::Tidy);
        None
    });
    let was_text = *is_text;
    let mut toggled = preferences;
    toggled.is_diagram_large ^= true;
    let class = classes!(
        "memory-pane",
        preferences.is_diagram_large.then_some("large"),
        is_stale.then_some("stale")
    );
    html! {
        <section ref={pane} {class} aria-label="Memory">
            <Style css={STYLE} />
            <div class="heading">
                {Button::new("As text", setting(&is_text).reform(move |_| !was_text)).class("quiet").pressed(was_text).html()}
                if !was_text {
                    {Button::new("Tidy", ontidy).class("quiet").html()}
                    {zoom_button("Zoom out", "minus", 0.8)}
                    {zoom_button("Zoom in", "plus", 1.25)}
                }
                {dispatch.button("Large", Message::Prefer(toggled)).icon("enlarge").class("quiet enlarge").pressed(preferences.is_diagram_large).html()}
            </div>
            <div class="scrolls" tabindex="0" role="group" aria-label="Calls and blocks">
                {if was_text { view.listing() } else { view.drawing(scale) }}
            </div>
            if is_stale {
                <p class="hint running">{"Pause the program to see its memory."}</p>
            }
            {view.footer()}
        </section>
    }
}

fn setting<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let setter = state.setter();
    Callback::from(move |value| setter.set(value))
}

/// An element's size, which is measured after each drawing and when the window changes.
#[hook]
fn use_size() -> (NodeRef, Point) {
    let (node, size, redraw) = (
        use_node_ref(),
        use_state_eq(Point::default),
        use_force_update(),
    );
    use_effect_with((), move |()| {
        let listener =
            EventListener::new(&browser::window(), "resize", move |_| redraw.force_update());
        move || drop(listener)
    });
    let (measured, setter) = (node.clone(), size.setter());
    use_effect(move || {
        // On a phone the pane is hidden while the source is shown.
        if let Some(element) = measured
            .cast::<Element>()
            .filter(|it| it.client_width() > 0)
        {
            setter.set(Point::new(element.client_width(), element.client_height()));
        }
    });
    (node, *size)
}

impl View<'_> {
    fn onclick(&self, part: usize) -> Callback<MouseEvent> {
        self.onchange.reform(move |_| Change::Press(part))
    }

    fn sentence(&self, part: usize) -> String {
        let changed = if self.changed.contains(&part) {
            ", changed"
        } else {
            ""
        };
        words::value(&self.diagram.map, part) + changed
    }

    fn pressed(&self, part: usize) -> Option<String> {
        let is_choosable = self.diagram.map.parts[part].more().is_none();
        is_choosable.then(|| (self.diagram.chosen() == Some(part)).to_string())
    }

    fn more_button(&self, label: String, more: More) -> Html {
        Button::new(label, self.onchange.reform(move |_| Change::Show(more)))
            .class("link")
            .html()
    }

    fn footer(&self) -> Html {
        let map = &self.diagram.map;
        let chosen = self.diagram.chosen().map(|index| {
            let path = map.parts[index].name.path();
            html! {
                <>
                    <p>{with_code(&words::details(map, index))}</p>
                    if let Some(path) = path {
                        <ValueForm key={&*path} name={path.clone()} value="" />
                    }
                </>
            }
        });
        html! {
            <div class="notes">
                if let Some(lost) = words::lost_blocks(map) {
                    <p class="problem">{lost}</p>
                }
                if map.blocks_left_out > 0 {
                    {self.more_button(words::blocks_left_out(map), More::Blocks)}
                }
                {chosen}
            </div>
        }
    }
}
