//! The binding to `web/editor.ts`, which is downloaded when it is first needed.

use gridstep_lc3::Unit;
use gridstep_lc3::asm::MNEMONICS;
use js_sys::{Function, Promise, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;
use yew::Callback;

#[wasm_bindgen]
extern "C" {
    /// Defined in `web/boot.ts`.
    #[wasm_bindgen(js_name = importEditor)]
    fn import_editor() -> Promise;

    pub type View;
    #[wasm_bindgen(method)]
    pub fn show(this: &View, key: &str, text: &str, read_only: bool);
    #[wasm_bindgen(method)]
    fn analyse(this: &View, json: &str);
    #[wasm_bindgen(method)]
    fn mark(this: &View, json: &str);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &View, line: usize, focus: bool);
    #[wasm_bindgen(method)]
    pub fn replace(this: &View, from: usize, to: usize, text: &str);
    #[wasm_bindgen(method, js_name = caretLine)]
    pub fn caret_line(this: &View) -> usize;
    #[wasm_bindgen(method)]
    fn destroy(this: &View);
}

pub struct Editor {
    pub view: View,
    _on_change: Closure<dyn Fn(String)>,
    _on_breakpoint: Closure<dyn Fn(usize)>,
}

/// Line numbers, counted from 1.
#[derive(Clone, PartialEq, Serialize)]
pub struct Marks {
    pub breakpoints: Vec<usize>,
    pub current: Option<usize>,
}

impl Editor {
    /// Fails if the editor cannot be downloaded.
    pub async fn mount(
        parent: Element,
        on_change: Callback<String>,
        on_breakpoint: Callback<usize>,
    ) -> Result<Self, JsValue> {
        let module = JsFuture::from(import_editor()).await?;
        let class: Function = Reflect::get(&module, &"Editor".into())?.unchecked_into();
        let on_change = Closure::<dyn Fn(String)>::new(move |text| on_change.emit(text));
        let on_breakpoint = Closure::<dyn Fn(usize)>::new(move |line| on_breakpoint.emit(line));
        let mnemonics: Vec<_> = MNEMONICS
            .iter()
            .map(|m| [m.name, m.operands, m.summary])
            .collect();
        let arguments = js_sys::Array::of4(
            &parent,
            &json(&mnemonics).into(),
            on_change.as_ref(),
            on_breakpoint.as_ref(),
        );
        Ok(Self {
            view: Reflect::construct(&class, &arguments)?.unchecked_into(),
            _on_change: on_change,
            _on_breakpoint: on_breakpoint,
        })
    }

    pub fn mark(&self, marks: &Marks) {
        self.view.mark(&json(marks));
    }

    /// Tells the editor what the assembler made of the text that it shows.
    pub fn analyse(&self, Unit { text, assembly, .. }: &Unit) {
        let offsets = Utf16Offsets::new(text);
        let problems = assembly.diagnostics.iter().map(|found| Problem {
            from: offsets.of(found.range.start),
            to: offsets.of(found.range.end),
            severity: found.severity.as_str(),
            message: format!("{}\n{}", found.message, found.help),
        });
        let first_word = |line| assembly.words(line).first().copied().unwrap_or(0);
        self.view.analyse(&json(&Analysis {
            problems: problems.collect(),
            labels: (assembly.symbols.iter())
                .map(|label| (&*label.name, label.line, label.address))
                .collect(),
            words: (assembly.lines.iter())
                .map(|line| (line.number, line.address, first_word(line)))
                .collect(),
        }));
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.view.destroy();
    }
}

/// Turns offsets in bytes into the editor's, which count UTF-16 units.
pub struct Utf16Offsets {
    /// The end of each character beyond ASCII, in bytes and in units.
    ends: Vec<(usize, usize)>,
}

impl Utf16Offsets {
    pub fn new(text: &str) -> Self {
        let (mut ends, mut units) = (vec![(0, 0)], 0);
        for (offset, character) in text.char_indices() {
            units += character.len_utf16();
            if !character.is_ascii() {
                ends.push((offset + character.len_utf8(), units));
            }
        }
        Self { ends }
    }

    pub fn of(&self, offset: usize) -> usize {
        let (bytes, units) = self.ends[self.ends.partition_point(|end| end.0 <= offset) - 1];
        units + offset - bytes
    }
}

/// As `web/analysis.ts` declares it.
#[derive(Serialize)]
struct Analysis<'a> {
    problems: Vec<Problem>,
    labels: Vec<(&'a str, usize, u16)>,
    words: Vec<(usize, u16, u16)>,
}

#[derive(Serialize)]
struct Problem {
    from: usize,
    to: usize,
    severity: &'static str,
    message: String,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("text, numbers and lists always serialise")
}
