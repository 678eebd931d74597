//! Resizing the code screen's panes, and folding the board away.

use gridstep_workbench::keys::arrow;
use gridstep_workbench::{Message, Preferences};
use web_sys::Element;
use yew::prelude::*;

use crate::browser;
use crate::ui::context::{Dispatch, use_dispatch};
use crate::ui::widgets::{use_drag_surface, when};

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    /// Between the editor and the column beside it.
    Side,
    /// Between the board, or whatever has this name in its place, and the tabs under it.
    Board(&'static str),
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub edge: Edge,
    pub preferences: Preferences,
}

const PIXELS_A_KEY: i32 = 24;

impl Edge {
    /// The size of the pane as it is drawn, which the window may have limited.
    fn drawn_size(self) -> i32 {
        match self {
            Self::Side => {
                browser::find(".beside").map(|pane| pane.get_bounding_client_rect().width())
            }
            Self::Board(_) => {
                browser::find(".board-pane").map(|pane| pane.get_bounding_client_rect().height())
            }
        }
        .unwrap_or_default() as i32
    }

    /// How much a movement of the edge makes the pane grow.
    fn growth(self, right: i32, down: i32) -> i32 {
        match self {
            Self::Side => -right,
            Self::Board(_) => down,
        }
    }
}

/// An edge that can be dragged or moved with the arrows. A double-click gives the usual size again.
#[component]
pub fn Splitter(&Props { edge, preferences }: &Props) -> Html {
    let dispatch = use_dispatch();
    let surface = use_drag_surface(true);
    // The pane's size when the drag began, less where the pointer was then.
    let grip = use_mut_ref(|| 0);
    let resize = dispatch.with(move |size: Option<i32>| {
        let (mut preferences, size) = (preferences, size.map(|size| size.max(0) as u32));
        match edge {
            Edge::Side => preferences.side_width = size,
            Edge::Board(_) => preferences.board_height = size,
        }
        Message::Prefer(preferences)
    });
    let onpointerdown = Callback::from({
        let grip = grip.clone();
        move |event: PointerEvent| {
            let _ = event
                .target_unchecked_into::<Element>()
                .set_pointer_capture(event.pointer_id());
            grip.replace(edge.drawn_size() - edge.growth(event.client_x(), event.client_y()));
        }
    });
    let onpointermove = when(&resize, move |event: PointerEvent| {
        let is_dragged = event
            .target_unchecked_into::<Element>()
            .has_pointer_capture(event.pointer_id());
        is_dragged.then(|| Some(*grip.borrow() + edge.growth(event.client_x(), event.client_y())))
    });
    let onkeydown = when(&resize, move |event: KeyboardEvent| {
        let (down, right) = arrow(&event.key())?.offset();
        Some(Some(
            edge.drawn_size() + PIXELS_A_KEY * edge.growth(right as i32, down as i32),
        ))
    });
    let (label, orientation, size, limits) = match edge {
        Edge::Side => (
            "Width of the side panel".into(),
            "vertical",
            preferences.side_width,
            Preferences::SIDE_WIDTHS,
        ),
        Edge::Board(name) => (
            format!("Height of the {name}"),
            "horizontal",
            preferences.board_height,
            Preferences::BOARD_HEIGHTS,
        ),
    };
    html! {
        <div ref={surface} role="separator" tabindex="0" aria-label={label} aria-orientation={orientation}
            aria-valuenow={size.unwrap_or(*limits.start()).to_string()} aria-valuetext={size.is_none().then_some("to suit the window")}
            aria-valuemin={limits.start().to_string()} aria-valuemax={limits.end().to_string()}
            {onpointerdown} {onpointermove} {onkeydown} ondblclick={resize.reform(|_| None)} />
    }
}

pub fn fold_button(name: &str, mut preferences: Preferences, dispatch: &Dispatch) -> Html {
    let (label, icon) = match preferences.is_board_folded {
        true => (format!("Show the {name}"), "unfold"),
        false => (format!("Hide the {name}"), "fold"),
    };
    preferences.is_board_folded ^= true;
    dispatch
        .button(label, Message::Prefer(preferences))
        .icon(icon)
        .class("bare quiet")
        .html()
}
