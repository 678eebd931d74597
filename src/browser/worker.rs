//! The binding to `web/worker.ts`, which runs the page's own code on another core.

use js_sys::{Array, Promise, Reflect, Uint8Array};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{WorkerOptions, WorkerType};

use super::{find, window};

/// More workers than this only use up memory.
const MOST_WORKERS: usize = 8;

/// It ends when this is dropped.
pub struct Worker(web_sys::Worker);

impl Worker {
    pub fn cores() -> usize {
        (window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS)
    }

    /// `None` where the browser or the site allows no worker, and in the single file, whose
    /// worker would be of another origin.
    pub async fn start() -> Option<Worker> {
        let page = find("#page-module:not([src^='data:'])")?;
        // Compiled already: see `web/parts.ts`.
        let parts = Reflect::get(&window(), &"compiledParts".into()).ok()?;
        let code = Array::of3(
            &page.get_attribute("src")?.into(),
            &wasm_bindgen::module(),
            &parts,
        );
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let script = find("#worker-module")?.get_attribute("src")?;
        let worker = Worker(web_sys::Worker::new_with_options(&script, &options).ok()?);
        worker.answer_to(&code).await.map(|_| worker)
    }

    /// `None` if the worker broke down, after which it is of no more use.
    pub async fn ask(&self, task: &[u8]) -> Option<String> {
        self.answer_to(&Uint8Array::from(task)).await
    }

    async fn answer_to(&self, message: &JsValue) -> Option<String> {
        let answered = Promise::new(&mut |resolve, reject| {
            self.0.set_onmessage(Some(&resolve));
            self.0.set_onerror(Some(&reject));
        });
        self.0.post_message(message).ok()?;
        let event = JsFuture::from(answered).await.ok()?;
        Reflect::get(&event, &"data".into()).ok()?.as_string()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.terminate();
    }
}
