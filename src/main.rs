//! The Gridstep page. `app` carries out what the workbench asks, `ui` draws it, and `browser` wraps
//! the browser for both. The state and the rules live in the libraries.

mod app;
mod browser;
mod ui;

/// It is smaller and quicker than the standard one, and a check allocates for every case.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    // A worker runs this too, and only marks: see `app::parts::marker_for_worker`.
    if web_sys::window().is_none() {
        return;
    }
    std::panic::set_hook(Box::new(browser::show_crash));
    let root = browser::document().get_element_by_id("app");
    yew::Renderer::<app::Root>::with_root(root.expect("index.html has the root")).render();
}
