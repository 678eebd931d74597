//! Thin wrappers of the browser's APIs.

pub mod address;
pub mod editor;
pub mod files;
pub mod folders;
pub mod scheduler;
pub mod site;
pub mod storage;
pub mod ticker;
pub mod worker;

use std::panic::PanicHookInfo;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{
    Document, Element, Event, FocusOptions, HtmlElement, HtmlTextAreaElement,
    ScrollIntoViewOptions, ScrollLogicalPosition, Window,
};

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

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

/// Moves the focus without scrolling, which is left to the reader.
pub fn focus(element: Option<Element>) {
    if let Some(element) = element.and_then(|element| element.dyn_into::<HtmlElement>().ok()) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = element.focus_with_options(&options);
    }
}

/// Scrolls no further than it takes to bring an element into sight.
pub fn scroll_to(element: Option<Element>) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.inspect(|element| element.scroll_into_view_with_scroll_into_view_options(&options));
}

/// Has the browser ask before the tab is closed, for as long as this is held.
pub fn guard_leaving() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, |event| {
        event.prevent_default();
        // Chrome before 119 asks only when this is set.
        let _ = js_sys::Reflect::set(event, &"returnValue".into(), &true.into());
    })
}

pub fn drop_focus() {
    if let Some(element) =
        (document().active_element()).and_then(|own| own.dyn_into::<HtmlElement>().ok())
    {
        let _ = element.blur();
    }
}

pub fn click(selector: &str) {
    if let Some(element) = find(selector) {
        element.unchecked_into::<HtmlElement>().click();
    }
}

/// Puts text in place of a textarea's selection, as a paste would.
pub fn paste_into(selector: &str, text: &str) -> Option<()> {
    let field: HtmlTextAreaElement = find(selector)?.dyn_into().ok()?;
    let (start, end) = (field.selection_start().ok()??, field.selection_end().ok()??);
    field
        .set_range_text_with_start_and_end_and_mode(text, start, end, "end")
        .ok()?;
    field
        .dispatch_event(&Event::new("input").ok()?)
        .ok()
        .map(drop)
}

pub fn set_title(title: &str) {
    if document().title() != title {
        document().set_title(title);
    }
}

/// The time in milliseconds since 1970.
pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// A time in milliseconds since 1970, as the person's own settings write it.
pub fn local_time(milliseconds: u64) -> String {
    let date = js_sys::Date::new(&(milliseconds as f64).into());
    date.to_locale_string("default", &wasm_bindgen::JsValue::UNDEFINED)
        .into()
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
