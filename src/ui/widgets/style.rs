//! A style sheet that comes with a lazy part.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `web/boot.ts` defines it.
    #[wasm_bindgen(js_name = adoptStyle)]
    fn adopt_style(css: &str) -> Function;
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub css: &'static str,
}

/// Applies for as long as it is drawn. A `<style>` element would break a strict security policy.
#[component]
pub fn Style(&Props { css }: &Props) -> Html {
    // An effect would come too late for the first layout.
    let remove = use_memo((), |()| adopt_style(css));
    use_effect_with((), move |()| move || drop(remove.call0(&JsValue::NULL)));
    html! {}
}
