//! Everything that calls the browser, outside components.

pub mod address;
pub mod drafts;
pub mod editor;
pub mod files;
pub mod folders;
pub mod pump;
pub mod ticker;

use std::panic::PanicHookInfo;

use wasm_bindgen::JsCast;
use web_sys::{Document, Element, Event, HtmlElement, Window};

pub fn window() -> Window {
    web_sys::window().expect("the page has a window")
}

pub fn document() -> Document {
    window().document().expect("the window has a document")
}

/// Whether an event came from inside an element that matches `selector`.
pub fn is_within(event: &Event, selector: &str) -> bool {
    let target = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

pub fn focus(element: Option<Element>) {
    if let Some(element) = element.and_then(|element| element.dyn_into::<HtmlElement>().ok()) {
        let _ = element.focus();
    }
}

/// Whether the text reached the clipboard.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    // A page served over plain HTTP has no clipboard.
    !clipboard.is_undefined()
        && wasm_bindgen_futures::JsFuture::from(clipboard.write_text(text))
            .await
            .is_ok()
}

/// Uncovers the message that index.html keeps for a panic. Drafts are saved on each change, so
/// there is nothing left to save.
pub fn show_crash(panic: &PanicHookInfo) {
    let details = panic.to_string();
    web_sys::console::error_1(&details.as_str().into());
    if let Some(place) = document().get_element_by_id("crash-details") {
        place.set_text_content(Some(&details));
    }
}
