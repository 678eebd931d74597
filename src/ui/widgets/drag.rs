//! An element on which a finger drags something, in place of scrolling the page.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// Gives the `ref` for such an element. While it is not `is_on`, a finger scrolls as usual.
///
/// `touch-action` is not enough: after a flick, Chrome glides on unseen, and takes the next tap as
/// the one that stops it. Two fingers are left to zoom.
#[hook]
pub fn use_drag_surface(is_on: bool) -> NodeRef {
    let surface = use_node_ref();
    use_effect_with((surface.clone(), is_on), |(surface, is_on)| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = surface.get().filter(|_| *is_on).map(|node| {
            EventListener::new_with_options(&node, "touchmove", options, |event| {
                if event.unchecked_ref::<TouchEvent>().touches().length() == 1 {
                    event.prevent_default();
                }
            })
        });
        || drop(listener)
    });
    surface
}
