//! The editor. It always shows the model's text, and reports each change to it.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use gridstep_document::{Document, SourceFile};
use gridstep_workbench::code::{CodeScreen, Request};
use gridstep_workbench::language::{Goal, SourceLine};
use gridstep_workbench::{FileAction, Message, Tone, Workbench};
use web_sys::Element;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser;
use crate::browser::editor::{Editor, Marks, Report};
use crate::ui::context::{Model, use_dispatch, use_model};
use crate::ui::widgets::{Button, callout};

/// The editor with what it was last told, so that it is told only what changes.
struct Mounted {
    editor: Rc<Editor>,
    /// The id of the session, and the name of the file.
    file: Option<(u32, String)>,
    document: Option<Rc<Document>>,
    marks: Option<Marks>,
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
            let language = model
                .read()
                .code_screen()
                .map(|screen| screen.language().clone());
            let Some((parent, language)) = parent.cast().zip(language).filter(|_| !*has_failed)
            else {
                return;
            };
            let onreport = dispatch.with({
                let mounted = Rc::downgrade(&mounted);
                move |report| {
                    // Should the model refuse this text, the editor must be given the old one again.
                    if let (Report::Changed { .. }, Some(mounted)) = (&report, mounted.upgrade())
                        && let Ok(Some(mounted)) = mounted.try_borrow_mut().as_deref_mut()
                    {
                        mounted.document = None;
                    }
                    message_for(report)
                }
            });
            spawn_local(async move {
                match Editor::mount(parent, &*language, onreport).await {
                    Ok(editor) => {
                        mounted.replace(Some(Mounted {
                            editor: editor.into(),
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
            if let Some((mounted, screen)) =
                mounted.borrow_mut().as_mut().zip(workbench.code_screen())
            {
                mounted.catch_up(&model, screen);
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

impl Mounted {
    fn catch_up(&mut self, model: &Model, screen: &CodeScreen) {
        let workbench = model.read();
        let (document, file) = (screen.document(), screen.shown_file());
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
            self.editor.show(
                session,
                &file.name,
                &file.text,
                screen.analysis(&file.name).is_none(),
            );
            let (model, editor) = (model.clone(), self.editor.clone());
            let analyse = move || _ = analyse(&editor, &model.read());
            self.analysis_timer = Some(Timeout::new(MILLISECONDS_BEFORE_ANALYSIS, analyse));
        }
        let breakpoints = workbench.session().breakpoints().iter();
        let marks = Marks {
            breakpoints: breakpoints
                .filter(|point| point.file == file.name)
                .map(|point| point.line)
                .collect(),
            current: screen
                .current_line()
                .filter(|line| line.file == file.name)
                .map(|line| line.number),
        };
        if self.marks.as_ref() != Some(&marks) {
            self.editor.mark(&marks);
            self.marks = Some(marks);
        }
        // After an edit, the addresses would stand beside the wrong lines.
        let run = screen.started().filter(|_| !screen.is_out_of_date());
        if self.has_gutter.replace(run.is_some()) != Some(run.is_some()) {
            self.editor.set_gutter(
                &run.map(|run| run.debugger().gutter(&file.name))
                    .unwrap_or_default(),
            );
        }
    }
}

fn analyse(editor: &Editor, workbench: &Workbench) -> Option<()> {
    let screen = workbench.code_screen()?;
    let file = screen.shown_file();
    editor.analyse(&file.text, screen.analysis(&file.name)?);
    Some(())
}

fn message_for(report: Report) -> Message {
    match report {
        Report::Changed { name, text } => FileAction::Type(SourceFile { name, text }).into(),
        Report::Breakpoint { name, line } => FileAction::ToggleBreakpoint(SourceLine {
            file: name,
            number: line,
        })
        .into(),
        Report::RunTo { name, line } => Request::Go(Goal::RunTo(SourceLine {
            file: name,
            number: line,
        }))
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
