//! Runs long work in slices, so that the page keeps answering, and draws it as it goes.

use std::cell::Cell;
use std::rc::Rc;

use gloo_render::{AnimationFrame, request_animation_frame};
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MessageChannel, Performance};
use yew::Callback;

const SLICE_MILLISECONDS: f64 = 8.0;
/// Nobody reads a machine at full speed, and to draw every frame would take 40% of its time.
const MILLISECONDS_BETWEEN_BUSY_FRAMES: f64 = 100.0;

/// Calls back for the next slice, and for the next frame, once however often it is asked.
pub struct Scheduler {
    on_slice: Callback<()>,
    is_slice_due: Rc<Cell<bool>>,
    on_frame: Callback<()>,
    is_frame_due: Rc<Cell<bool>>,
    drawn_at: f64,
    _frame: Option<AnimationFrame>,
}

impl Scheduler {
    pub fn new(on_slice: Callback<()>, on_frame: Callback<()>) -> Self {
        Self {
            on_slice,
            is_slice_due: Rc::default(),
            on_frame,
            is_frame_due: Rc::default(),
            drawn_at: 0.0,
            _frame: None,
        }
    }

    pub fn ask_for_slice(&self) {
        if !self.is_slice_due.replace(true) {
            let (is_slice_due, on_slice) = (self.is_slice_due.clone(), self.on_slice.clone());
            spawn_local(async move {
                next_task().await;
                is_slice_due.set(false);
                on_slice.emit(());
            });
        }
    }

    pub fn note_drawing(&mut self) {
        self.drawn_at = now();
    }

    /// Does nothing if the page has been drawn lately.
    pub fn ask_for_busy_frame(&mut self) {
        let can_wait = now() - self.drawn_at < MILLISECONDS_BETWEEN_BUSY_FRAMES;
        if !can_wait && !self.is_frame_due.replace(true) {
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
    let end = now() + SLICE_MILLISECONDS;
    while work() && now() < end {}
}

/// Repeats a small piece of work until it gives its result, and lets the browser in between slices.
pub async fn in_slices<T>(mut advance: impl FnMut() -> Option<T>) -> T {
    loop {
        let mut result = None;
        for_one_slice(|| {
            result = advance();
            result.is_none()
        });
        match result {
            Some(result) => return result,
            None => next_task().await,
        }
    }
}

/// In milliseconds.
fn now() -> f64 {
    thread_local! {
        // Finding the clock takes longer than reading it, and a slice reads it dozens of times.
        static CLOCK: Option<Performance> = super::window().performance();
    }
    CLOCK.with(|clock| clock.as_ref().map_or(f64::NAN, Performance::now))
}

/// Work that goes on in slices until it is done, or this is dropped.
pub struct Job {
    _alive: Rc<()>,
}

impl Job {
    /// `advance` does a small piece of the work, and gives the result with the last.
    pub fn start<T: 'static>(
        mut advance: impl FnMut() -> Option<T> + 'static,
        on_done: impl Fn(T) + 'static,
    ) -> Self {
        let alive = Rc::new(());
        let owner = Rc::downgrade(&alive);
        let until_dropped = move || owner.upgrade().map_or(Some(None), |_| advance().map(Some));
        spawn_local(async move { in_slices(until_dropped).await.into_iter().for_each(on_done) });
        Self { _alive: alive }
    }
}

/// Lets the browser draw and answer events. A message comes back at once, where a timer would wait
/// 4 ms, or a whole second in a hidden tab.
pub async fn next_task() {
    let channel = MessageChannel::new().expect("every browser with WebAssembly has channels");
    let posted = Promise::new(&mut |resolve, _| {
        channel.port1().set_onmessage(Some(&resolve));
        let _ = channel.port2().post_message(&JsValue::NULL);
    });
    let _ = JsFuture::from(posted).await;
    channel.port1().close();
}
