//! Runs long work in slices, so that the page keeps answering, and draws it once a frame.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_render::{AnimationFrame, request_animation_frame};
use wasm_bindgen::JsValue;
use web_sys::MessageChannel;
use yew::Callback;

const SLICE_MILLISECONDS: f64 = 8.0;

pub struct Pump {
    /// A message comes back at once, where a timer would wait 4 ms between slices.
    channel: MessageChannel,
    is_slice_due: Rc<Cell<bool>>,
    is_frame_due: Rc<Cell<bool>>,
    on_frame: Callback<()>,
    _frame: Option<AnimationFrame>,
    _listener: EventListener,
}

impl Pump {
    pub fn new(on_slice: Callback<()>, on_frame: Callback<()>) -> Self {
        let channel = MessageChannel::new().expect("every browser with WebAssembly has channels");
        let is_slice_due = Rc::new(Cell::new(false));
        let listener = EventListener::new(&channel.port1(), "message", {
            let is_slice_due = is_slice_due.clone();
            move |_| {
                is_slice_due.set(false);
                on_slice.emit(());
            }
        });
        channel.port1().start();
        Self {
            channel,
            is_slice_due,
            is_frame_due: Rc::default(),
            on_frame,
            _frame: None,
            _listener: listener,
        }
    }

    pub fn ask_for_slice(&self) {
        if !self.is_slice_due.replace(true) {
            let _ = self.channel.port2().post_message(&JsValue::NULL);
        }
    }

    pub fn ask_for_frame(&mut self) {
        if !self.is_frame_due.replace(true) {
            let (is_frame_due, on_frame) = (self.is_frame_due.clone(), self.on_frame.clone());
            self._frame = Some(request_animation_frame(move |_| {
                is_frame_due.set(false);
                on_frame.emit(());
            }));
        }
    }
}

/// Repeats a small piece of work for one slice, or until it says that there is no more.
pub fn for_one_slice(mut work: impl FnMut() -> bool) {
    let now = || {
        super::window()
            .performance()
            .map_or(f64::NAN, |clock| clock.now())
    };
    let end = now() + SLICE_MILLISECONDS;
    while work() && now() < end {}
}
