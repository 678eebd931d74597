//! The assembly editor, and the list of what the assembler found.

use gridstep_lc3::{Diagnostic, Stop};
use yew::prelude::*;

use super::asking;
use crate::app::{CodeEdit, Message, Panel, Send};
use crate::browser::editor::{Editor, Marks, Utf16Offsets};
use crate::components::widgets::{Button, icon, with_code};
use crate::lab::{Lab, Request, Reveal, Status};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub panel: Panel,
    pub opened: u32,
    pub send: Send,
}

pub enum Event {
    Mounted(Option<Editor>),
    Changed(String),
    /// Something to ask about the line that the caret is on.
    AtCaret(fn(usize) -> Request),
    Fix(gridstep_lc3::Fix),
}

pub struct Source {
    parent: NodeRef,
    /// `None` while it downloads, and `Some(None)` if that failed.
    editor: Option<Option<Editor>>,
    told: Told,
}

/// What the editor was last told, so that it is told only what changes.
#[derive(Default)]
struct Told {
    file: Option<(u32, String)>,
    version: Option<u32>,
    marks: Option<Marks>,
    reveal: Reveal,
}

const MOST_LISTED: usize = 30;

impl Component for Source {
    type Message = Event;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self {
            parent: NodeRef::default(),
            editor: None,
            told: Told::default(),
        }
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        let Props { panel, send, .. } = context.props();
        match (event, self.editor.as_ref().and_then(Option::as_ref)) {
            (Event::Mounted(editor), _) => {
                self.editor = Some(editor);
                return true;
            }
            (Event::Changed(text), _) => {
                let name = self.told.file.clone().unwrap_or_default().1;
                send.emit(Message::Code(CodeEdit::Text(name, text)));
            }
            (Event::AtCaret(request), Some(editor)) => {
                send.emit(request(editor.view.caret_line()).into())
            }
            (Event::Fix(fix), Some(editor)) => {
                let offsets = Utf16Offsets::new(&panel.lab().shown().0.text);
                editor.view.replace(
                    offsets.of(fix.range.start),
                    offsets.of(fix.range.end),
                    &fix.replacement,
                );
            }
            (_, None) => {}
        }
        false
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let Props {
            panel,
            opened,
            send,
        } = context.props();
        if let (true, Some(parent)) = (is_first, self.parent.cast()) {
            let on_change = context.link().callback(Event::Changed);
            let on_breakpoint = send.reform(|line| Request::ToggleBreakpoint(line).into());
            let mount = Editor::mount(parent, on_change, on_breakpoint);
            context
                .link()
                .send_future(async { Event::Mounted(mount.await.ok()) });
        }
        if let Some(Some(editor)) = &self.editor {
            self.told.catch_up(editor, &panel.lab(), *opened);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { panel, send, .. }, link) = (context.props(), context.link());
        let lab = panel.lab();
        let at_caret = |label, key, request: fn(usize) -> Request| {
            Button::new(label, link.callback(move |_| Event::AtCaret(request)))
                .key(key)
                .class("quiet")
                .html()
        };
        let onkeydown = link.batch_callback(|event: KeyboardEvent| {
            let request = match &*event.key() {
                "F9" => Request::ToggleBreakpoint,
                "F4" => Request::RunToLine,
                _ => return None,
            };
            event.prevent_default();
            Some(Event::AtCaret(request))
        });
        let problem = |(name, found): (&str, &Diagnostic)| {
            let is_shown = name == lab.shown().0.name;
            let place = match is_shown {
                true => format!("Line {}", found.line),
                false => format!("{name}, line {}", found.line),
            };
            let fix = found.fix.clone().filter(|_| is_shown).map(|fix| {
                Button::new("Fix", link.callback(move |_| Event::Fix(fix.clone()))).html()
            });
            html! {
                <li class={if found.is_error() { "problem" } else { "caution" }}>
                    {icon(if found.is_error() { "refused" } else { "warning" })}
                    {asking(place, send, Request::GoToLine(name.into(), found.line)).class("link").html()}
                    <p>{with_code(&format!("{}: {}. {}", found.severity.as_str(), found.message, crate::state::notice::capitalised(&found.help)))}</p>
                    {fix.unwrap_or_default()}
                </li>
            }
        };
        let more = lab.sources.problems().count().saturating_sub(MOST_LISTED);
        html! {
            <>
                <div class="editor" ref={&self.parent} {onkeydown}></div>
                <div class="heading at-caret">
                    <span class="hint">{match self.editor {
                        None => "Loading the editor…",
                        Some(None) => "The editor could not be downloaded. Check the connection, then reload.",
                        Some(_) => "",
                    }}</span>
                    {at_caret("Breakpoint here", "F9", Request::ToggleBreakpoint)}
                    {at_caret("Run to here", "F4", Request::RunToLine)}
                </div>
                <ul class="problems" aria-label="Problems">
                    {for lab.sources.problems().take(MOST_LISTED).map(problem)}
                    if more > 0 {
                        <li class="hint">{format!("{more} more are marked in the source.")}</li>
                    }
                </ul>
            </>
        }
    }
}

impl Told {
    fn catch_up(&mut self, editor: &Editor, lab: &Lab, opened: u32) {
        let (unit, is_system) = lab.shown();
        let file = Some((opened, unit.name.clone()));
        if self.file != file {
            editor.view.show(&unit.name, &unit.text, is_system);
            *self = Self {
                file,
                reveal: self.reveal,
                ..Self::default()
            };
        }
        if self.version.replace(lab.sources.version) != Some(lab.sources.version) {
            editor.analyse(unit);
        }
        let marks = Marks {
            breakpoints: (lab.sources.breakpoints().iter())
                .filter(|breakpoint| breakpoint.file == unit.name)
                .map(|breakpoint| breakpoint.line)
                .collect(),
            current: current_line(lab)
                .filter(|(name, _)| *name == unit.name)
                .map(|(_, line)| line),
        };
        if self.marks.as_ref() != Some(&marks) {
            editor.mark(&marks);
            self.marks = Some(marks);
        }
        if std::mem::replace(&mut self.reveal, lab.reveal) != lab.reveal && lab.reveal.line > 0 {
            editor.view.reveal(lab.reveal.line, lab.reveal.focus);
        }
    }
}

/// The line of a finding, or else of the next instruction. At full speed there is none.
fn current_line(lab: &Lab) -> Option<(&str, usize)> {
    lab.line_of(match &lab.started().filter(|_| !lab.is_busy())?.status {
        Status::Stopped(Stop::Warning(finding) | Stop::Fault(finding)) => finding.address,
        _ => lab.next_address()?,
    })
}
