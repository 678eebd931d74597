//! The Gridstep page: state, components and browser glue. The rules live in the libraries.

mod app;
mod browser;
mod components;
mod lab;
mod state;

fn main() {
    std::panic::set_hook(Box::new(browser::show_crash));
    let root = browser::document().get_element_by_id("app");
    yew::Renderer::<app::App>::with_root(root.expect("index.html has the root")).render();
}
