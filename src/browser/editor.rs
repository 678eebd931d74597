//! The binding to `web/editor.ts`, which is downloaded when it is first needed.

use gridstep_language::SourceFile;
use gridstep_workbench::EditorCommand;
use gridstep_workbench::code::toolchain::{FileAnalysis, Keyword, Name};
use js_sys::{Array, Function, Promise, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;
use yew::Callback;

#[wasm_bindgen]
extern "C" {
    /// `web/boot.ts` defines it.
    #[wasm_bindgen(js_name = importEditor)]
    fn import_editor() -> Promise;

    type View;
    #[wasm_bindgen(method)]
    fn show(this: &View, document: u32, own: &str, name: &str, text: &str);
    #[wasm_bindgen(method)]
    fn analyse(this: &View, json: &str);
    #[wasm_bindgen(method)]
    fn mark(this: &View, json: &str);
    #[wasm_bindgen(method, js_name = setGutter)]
    fn set_gutter(this: &View, json: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &View, line: usize, take_focus: bool);
    #[wasm_bindgen(method)]
    fn run(this: &View, command: &str);
    #[wasm_bindgen(method)]
    fn destroy(this: &View);
}

pub struct Editor {
    view: View,
    _listener: Closure<dyn Fn(String, String, JsValue)>,
}

/// What has happened in the editor, to the file with this name.
pub enum Happening {
    Changed { name: String, text: String },
    Breakpoint { name: String, line: usize },
    RunTo { name: String, line: usize },
}

/// Line numbers, counted from 1.
#[derive(Clone, PartialEq, Serialize)]
pub struct MarkedLines {
    pub breakpoints: Vec<usize>,
    pub current: Option<usize>,
}

/// Gives the editor's module, or an error if it cannot be downloaded.
pub async fn download() -> Result<JsValue, JsValue> {
    JsFuture::from(import_editor()).await
}

impl Editor {
    /// `syntax` is one of the names in `SYNTAXES` in `web/editor.ts`.
    pub async fn mount(
        parent: Element,
        syntax: &str,
        keywords: &[Keyword],
        listen: Callback<Happening>,
    ) -> Result<Self, JsValue> {
        let class: Function = Reflect::get(&download().await?, &"Editor".into())?.unchecked_into();
        let listener = Closure::<dyn Fn(String, String, JsValue)>::new(
            move |kind: String, name, value: JsValue| {
                let line = value.as_f64().unwrap_or_default() as usize;
                listen.emit(match &*kind {
                    "breakpoint" => Happening::Breakpoint { name, line },
                    "runTo" => Happening::RunTo { name, line },
                    _ => Happening::Changed {
                        name,
                        text: value.as_string().unwrap_or_default(),
                    },
                });
            },
        );
        let (id, keywords) = (syntax.into(), json(&keywords).into());
        let view = Reflect::construct(
            &class,
            &Array::of4(&parent, &id, &keywords, listener.as_ref()),
        )?;
        Ok(Self {
            view: view.unchecked_into(),
            _listener: listener,
        })
    }

    /// Shows a file for the document with this id. Only one of its `own` files can be edited.
    pub fn show<'a>(
        &self,
        document: u32,
        own: impl Iterator<Item = &'a SourceFile>,
        file: &SourceFile,
    ) {
        let own = Vec::from_iter(own.map(|file| &*file.name));
        self.view
            .show(document, &json(&own), &file.name, &file.text);
    }

    /// Tells the editor what is known about the text that it shows.
    pub fn analyse(&self, text: &str, analysis: &FileAnalysis) {
        let offsets = Utf16Offsets::new(text);
        let problems = analysis.diagnostics.iter().map(|problem| Underline {
            from: offsets.of(problem.range.start),
            to: offsets.of(problem.range.end),
            severity: problem.severity.as_str(),
            message: problem.sentences(),
        });
        self.view.analyse(&json(&Analysis {
            problems: problems.collect(),
            names: &analysis.names,
        }));
    }

    pub fn mark(&self, marks: &MarkedLines) {
        self.view.mark(&json(marks));
    }

    pub fn set_gutter(&self, lines: &[(usize, String)]) {
        self.view.set_gutter(&json(&lines));
    }

    pub fn run(&self, command: EditorCommand) {
        match command {
            EditorCommand::ShowLine(line) => self.view.reveal(line, false),
            EditorCommand::GoToLine(line) => self.view.reveal(line, true),
            EditorCommand::Focus => self.view.run("focus"),
            EditorCommand::Find => self.view.run("find"),
            EditorCommand::AskForLine => self.view.run("askForLine"),
            EditorCommand::ToggleComment => self.view.run("toggleComment"),
            EditorCommand::ToggleBreakpoint => self.view.run("breakpoint"),
            EditorCommand::RunToCaret => self.view.run("runTo"),
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.view.destroy();
    }
}

/// Turns offsets in bytes into the editor's, which count UTF-16 units.
struct Utf16Offsets {
    /// The end of each character beyond ASCII, in bytes and in units.
    ends: Vec<(usize, usize)>,
}

impl Utf16Offsets {
    fn new(text: &str) -> Self {
        let (mut ends, mut units) = (vec![(0, 0)], 0);
        for (offset, character) in text.char_indices() {
            units += character.len_utf16();
            if !character.is_ascii() {
                ends.push((offset + character.len_utf8(), units));
            }
        }
        Self { ends }
    }

    fn of(&self, offset: usize) -> usize {
        let (bytes, units) = self.ends[self.ends.partition_point(|end| end.0 <= offset) - 1];
        units + offset - bytes
    }
}

/// `web/analysis.ts` declares the same shape.
#[derive(Serialize)]
struct Analysis<'a> {
    problems: Vec<Underline>,
    names: &'a [Name],
}

#[derive(Serialize)]
struct Underline {
    from: usize,
    to: usize,
    severity: &'static str,
    message: String,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("text, numbers and lists always serialise")
}
