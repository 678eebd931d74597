//! The bitmap display. It is drawn from memory, so it goes back in time with everything else.

use gridstep_lc3::bitmap::{self, ADDRESSES, HEIGHT, WIDTH};
use gridstep_lc3::hex;
use gridstep_text::counted;
use gridstep_workbench::code::lc3;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::word_form;
use crate::ui::context::use_model;

#[wasm_bindgen]
extern "C" {
    /// `web/boot.ts` defines it.
    fn paint(canvas: &Element, pixels: &[u8]);
}

#[component]
pub fn Display() -> Html {
    let model = use_model();
    let canvas = use_node_ref();
    let selected = use_state(|| None);
    let workbench = model.read();
    let Some(debugger) = workbench.code_screen().and_then(lc3::debugger) else {
        return html! {};
    };
    let mut words = vec![0; ADDRESSES.len()];
    debugger.machine().peek_into(ADDRESSES.start, &mut words);
    let lit = words
        .iter()
        .filter(|&&word| bitmap::colour(word) != [0; 3])
        .count();
    use_effect_with((words, canvas.clone()), |(words, canvas)| {
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        let pixels = Vec::from_iter(words.iter().copied().map(bitmap::colour).flat_map(opaque));
        if let Some(canvas) = canvas.cast() {
            paint(&canvas, &pixels);
        }
    });
    let onclick = Callback::from({
        let selected = selected.clone();
        move |event: MouseEvent| {
            let canvas: Element = event.target_unchecked_into();
            let pixel = |offset: i32, size: i32, count: u16| {
                (offset * i32::from(count) / size.max(1)).clamp(0, i32::from(count) - 1) as u16
            };
            let row = pixel(event.offset_y(), canvas.client_height(), HEIGHT);
            let column = pixel(event.offset_x(), canvas.client_width(), WIDTH);
            selected.set(Some((row, column)).filter(|&chosen| *selected != Some(chosen)));
        }
    });
    html! {
        <section class="display" aria-label="Display">
            <div class="pixels">
                <div>
                    <canvas ref={canvas} width={WIDTH.to_string()} height={HEIGHT.to_string()} role="img" tabindex="0" {onclick}
                        aria-label={format!("The display, with {} lit", counted(lit, "pixel"))} />
                    if let Some((row, column)) = *selected {
                        <i ~style={format!("--row: {row}; --column: {column}")} />
                    }
                </div>
            </div>
            <div class="level">
                <b>{"Display"}</b>
                if let Some((row, column)) = *selected {
                    <p class="hint">{format!("Row {row}, column {column}")}</p>
                    {word_form(debugger, ADDRESSES.start + row * WIDTH + column, html! {})}
                } else {
                    <p class="hint">{format!("{WIDTH} by {HEIGHT} pixels, a word each, from {}.", hex(ADDRESSES.start))}</p>
                    <p class="hint caption">{"Choose a pixel to find who drew it."}</p>
                }
            </div>
        </section>
    }
}
