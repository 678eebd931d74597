//! The editor. It always shows the model's text, and reports each change to it.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use gridstep_document::Document;
use gridstep_language::SourceFile;
use gridstep_workbench::code::{CodeScreen, Editing, Request, SourceLine};
use gridstep_workbench::lessons::writing;
use gridstep_workbench::{FileAction, Message, Tone, Workbench};
use web_sys::Element;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser;
use crate::browser::editor::{Editor, Happening, MarkedLines};
use crate::ui::context::{Model, use_dispatch, use_model};
use crate::ui::widgets::{Button, callout};

/// The editor with what it was last told, so that it is told only what changes.
struct Mounted {
    editor: Rc<Editor>,
    /// The id of the session, and the name of the file.
    file: Option<(u32, String)>,
    document: Option<Rc<Document>>,
    marks: Option<MarkedLines>,
    has_gutter: Option<bool>,
    analysis_timer: Option<Timeout>,
}

/// The editor hears of problems and names only after the frame that shows the last key.
const MILLISECONDS_BEFORE_ANALYSIS: u32 = 30;

#[component]
pub fn Source() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let parent = use_node_ref();
    let mounted = use_mut_ref(|| None::<Mounted>);
    let has_failed = use_state(|| false);
    let redraw = use_force_update();

    use_effect_with(*has_failed, {
        let (model, parent, mounted, has_failed) = (
            model.clone(),
            parent.clone(),
            mounted.clone(),
            has_failed.clone(),
        );
        move |_| {
            let Some(parent) = parent.cast().filter(|_| !*has_failed) else {
                return;
            };
            let workbench = model.read();
            let syntax = syntax(&workbench);
            let keywords = (workbench.code_screen())
                .map_or_else(writing::keywords, |screen| screen.toolchain().keywords());
            let listen = dispatch.with({
                let mounted = Rc::downgrade(&mounted);
                move |happening| {
                    // Should the model refuse this text, the editor must be given the old one again.
                    if let (Happening::Changed { .. }, Some(mounted)) =
                        (&happening, mounted.upgrade())
                        && let Ok(Some(mounted)) = mounted.try_borrow_mut().as_deref_mut()
                    {
                        mounted.document = None;
                    }
                    message_for(happening)
                }
            });
            let model = model.clone();
            spawn_local(async move {
                match Editor::mount(parent, syntax, &keywords, listen).await {
                    Ok(editor) => {
                        let editor = Rc::new(editor);
                        model.set_editor(&editor);
                        mounted.replace(Some(Mounted {
                            editor,
                            analysis_timer: None,
                            file: None,
                            document: None,
                            marks: None,
                            has_gutter: None,
                        }));
                        redraw.force_update();
                    }
                    Err(_) => has_failed.set(true),
                }
            });
        }
    });
    use_effect({
        let mounted = mounted.clone();
        move || {
            let workbench = model.read();
            if let Some((mounted, editing)) = mounted.borrow_mut().as_mut().zip(workbench.editing())
            {
                mounted.catch_up(&model, editing);
                model
                    .take_editor_commands()
                    .into_iter()
                    .for_each(|command| mounted.editor.run(command));
            }
        }
    });

    let retry = Callback::from({
        let has_failed = has_failed.clone();
        move |_| has_failed.set(false)
    });
    html! {
        <div class="editor-space">
            <div class="editor" ref={parent}></div>
            if *has_failed {
                {callout(Tone::Warning, "The editor could not be downloaded. Check the connection.", Button::new("Try again", retry).html())}
            } else if mounted.borrow().is_none() {
                <p class="hint">{"Loading the editor…"}</p>
            }
        </div>
    }
}

/// The name of what is being edited, which the editor also knows its syntax by.
pub fn syntax(workbench: &Workbench) -> &'static str {
    (workbench.code_screen()).map_or("Exercise", |screen| screen.toolchain().language().name())
}

impl Mounted {
    fn catch_up(&mut self, model: &Model, editing: &Editing) {
        let workbench = model.read();
        let screen = workbench.code_screen();
        let (document, file) = (editing.document(), editing.shown());
        let session = workbench.session().id();
        let shown = Some((session, file.name.clone()));
        if self.file != shown {
            (self.file, self.document, self.marks, self.has_gutter) = (shown, None, None, None);
            show_chosen_tab();
        }
        if self
            .document
            .replace(document.clone())
            .is_none_or(|old| !Rc::ptr_eq(&old, document))
        {
            let own = workbench.makeup().own_files(&document.code);
            self.editor.show(session, own, file);
            let (model, editor) = (model.clone(), self.editor.clone());
            let analyse = move || _ = analyse(&editor, &model.read());
            self.analysis_timer = Some(Timeout::new(MILLISECONDS_BEFORE_ANALYSIS, analyse));
        }
        let breakpoints = workbench.session().breakpoints().iter();
        let marks = MarkedLines {
            breakpoints: breakpoints
                .filter(|point| point.file == file.name)
                .map(|point| point.line)
                .collect(),
            current: screen
                .and_then(CodeScreen::current_line)
                .filter(|line| line.file == file.name)
                .map(|line| line.number),
        };
        if self.marks.as_ref() != Some(&marks) {
            self.editor.mark(&marks);
            self.marks = Some(marks);
        }
        // After an edit, the addresses would stand beside the wrong lines.
        let run = screen
            .filter(|screen| !screen.is_out_of_date())
            .and_then(CodeScreen::started);
        if self.has_gutter.replace(run.is_some()) != Some(run.is_some()) {
            self.editor
                .set_gutter(&run.map(|run| run.gutter(&file.name)).unwrap_or_default());
        }
    }
}

fn analyse(editor: &Editor, workbench: &Workbench) -> Option<()> {
    let editing = workbench.editing()?;
    let file = editing.shown();
    editor.analyse(&file.text, editing.analysis(&file.name)?);
    Some(())
}

fn message_for(happening: Happening) -> Message {
    match happening {
        Happening::Changed { name, text } => FileAction::Type(SourceFile::new(name, text)).into(),
        Happening::Breakpoint { name, line } => FileAction::ToggleBreakpoint(SourceLine {
            file: name,
            number: line,
        })
        .into(),
        Happening::RunTo { name, line } => Request::RunTo(SourceLine {
            file: name,
            number: line,
        })
        .into(),
    }
}

/// Scrolls the row of files sideways, and nothing else, until the chosen one is in sight.
fn show_chosen_tab() -> Option<()> {
    let tab = browser::find(".file-tabs [aria-pressed=true]")?;
    let row: Element = tab.parent_element()?;
    let (own, all) = (
        tab.get_bounding_client_rect(),
        row.get_bounding_client_rect(),
    );
    let shift = (own.right() - all.right())
        .max(0.0)
        .min(own.left() - all.left());
    row.set_scroll_left(row.scroll_left() + shift.ceil() as i32);
    Some(())
}
