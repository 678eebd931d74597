//! The Mark screen. It keeps its marks while it is hidden, so a marker can debug a program and come back.

mod export;
mod intake;
pub mod lanes;
mod student;
mod summary;
mod table;
mod toolbar;
mod uploads;

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use gridstep_marking::ClassError;
use gridstep_workbench::marks::handover::ForMarker;
use gridstep_workbench::marks::{Batch, Intake, MarkAction, Marks, PAGE_ROWS, Table};
use gridstep_workbench::{Message, Screen};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::context::{Dispatch, use_dispatch, use_model};
use super::widgets::Style;
use crate::browser::{self, scheduler::next_task};
use lanes::Lanes;

const STYLE: &str = include_str!("../../style/marking.css");

/// To draw the table for each student would take longer than to mark them.
const MILLISECONDS_BETWEEN_FRAMES: u32 = 1000;
/// To lay out all of the first rows at once would hold the page up.
const MILLISECONDS_BETWEEN_FIRST_FRAMES: u32 = 200;

#[component]
pub fn Marker() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let is_shown = workbench.screen() == Screen::Marks;
    // The screen starts its workers, so it is not made until it is wanted.
    let is_wanted = use_mut_ref(|| false);
    *is_wanted.borrow_mut() |= is_shown || !workbench.for_marker().is_empty();
    if !*is_wanted.borrow() {
        return html! {};
    }
    html! { <MarkScreen {is_shown} given={workbench.for_marker().to_vec()} draft={workbench.draft_for_marker()} {dispatch} /> }
}

#[derive(Properties)]
struct Props {
    is_shown: bool,
    given: Vec<Rc<ForMarker>>,
    draft: Option<MarkAction>,
    dispatch: Dispatch,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        (self.is_shown, self.given.len(), &self.draft)
            == (other.is_shown, other.given.len(), &other.draft)
    }
}

struct MarkScreen {
    marks: Rc<RefCell<Marks>>,
    lanes: Lanes,
    tell: Callback<Event>,
    /// How many batches of files are being read.
    reading: usize,
    /// Why the last files were not taken.
    refusal: Option<String>,
    /// Saved marks or a new class, with any files that came with them, to replace unsaved marks.
    replacement: Option<Intake>,
    dialog: Option<Popup>,
    next_frame: Option<Timeout>,
    leave_guard: Option<EventListener>,
    /// What was pressed last, to which the marker comes back from the debugger.
    pressed: Rc<RefCell<Option<Element>>>,
    /// The student who was chosen when the screen was last drawn.
    drawn_student: Option<usize>,
    /// It listens only while the screen is shown.
    keys: Option<EventListener>,
}

enum Event {
    Read(Result<Intake, String>),
    Sorted(Result<Batch, ClassError>),
    Progress,
    Frame,
    Act(MarkAction),
    Look(Box<dyn FnOnce(&mut Table)>),
    /// Chooses the student so many rows further down.
    Step(isize),
    Save,
    NewClass,
    /// Answers whether the unsaved marks may go.
    Replace(bool),
    Show(Option<Popup>),
}

#[derive(Clone, Copy)]
enum Popup {
    Options,
    Uploads,
    Export,
}

impl Event {
    fn look(change: impl FnOnce(&mut Table) + 'static) -> Event {
        Event::Look(Box::new(change))
    }
}

impl Component for MarkScreen {
    type Message = Event;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (marks, tell) = (Rc::default(), context.link().callback(|event| event));
        let mut screen = Self {
            lanes: Lanes::new(&marks, &tell.reform(|()| Event::Progress)),
            marks,
            tell,
            reading: 0,
            refusal: None,
            replacement: None,
            dialog: None,
            next_frame: None,
            leave_guard: None,
            pressed: Rc::default(),
            drawn_student: None,
            keys: None,
        };
        screen.take_given(context, 0);
        screen
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let new = context.props();
        if let Some(draft) = new.draft.clone().filter(|_| new.draft != old.draft) {
            self.tell.emit(Event::Act(draft));
        }
        self.take_given(context, old.given.len());
        new.is_shown || old.is_shown
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if !context.props().is_shown {
            self.keys = None;
        } else if self.keys.is_none() {
            self.keys = Some(listen_for_undo(self.tell.clone()));
            browser::focus(self.pressed.borrow().clone());
            browser::scroll_to(self.pressed.take());
        }
        let chosen = self.marks.borrow().table.chosen;
        // In a narrow window the student is under the table, and out of sight.
        if std::mem::replace(&mut self.drawn_student, chosen) != chosen && chosen.is_some() {
            browser::scroll_to(browser::find(".chosen"));
        }
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        let wait = match event {
            Event::Progress => self.time_to_next_frame(),
            // Adding a class takes a while, so the page is drawn in a later task.
            Event::Sorted(_) => Some(0),
            _ => None,
        };
        match event {
            Event::Read(intake) => {
                self.reading -= 1;
                self.refusal = intake.map(|intake| self.offer(context, intake)).err();
            }
            Event::Sorted(batch) => {
                self.reading -= 1;
                match batch {
                    Ok(batch) => self.marks.borrow_mut().add(batch),
                    Err(error) => self.refusal = Some(error.to_string()),
                }
            }
            Event::Progress => {}
            Event::Frame => self.next_frame = None,
            Event::Act(action) => {
                self.refusal = None;
                self.marks.borrow_mut().update(action);
            }
            Event::Look(change) => self.marks.borrow_mut().look(change),
            Event::Step(rows) => self.marks.borrow_mut().step(rows),
            Event::Save => {
                (context.props().dispatch).send(Message::Download(self.marks.borrow_mut().save()))
            }
            Event::NewClass => {
                let saved = Some(self.marks.borrow().next_class().into());
                self.offer(
                    context,
                    Intake {
                        saved,
                        ..Intake::default()
                    },
                );
            }
            Event::Replace(may) => {
                if let Some(intake) = self.replacement.take().filter(|_| may) {
                    self.take(context, intake);
                }
            }
            Event::Show(dialog) => self.dialog = dialog,
        }
        self.keep_up();
        let is_unsaved = self.marks.borrow().is_unsaved();
        if is_unsaved != self.leave_guard.is_some() {
            self.leave_guard = is_unsaved.then(browser::guard_leaving);
        }
        if let Some(milliseconds) = wait.filter(|_| self.next_frame.is_none()) {
            let tell = self.tell.clone();
            self.next_frame = Some(Timeout::new(milliseconds, move || tell.emit(Event::Frame)));
        }
        wait.is_none() && context.props().is_shown
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props {
            is_shown, dispatch, ..
        } = context.props();
        let (marks, tell) = (&*self.marks.borrow(), &self.tell);
        let listed = marks.listed();
        let chosen = (marks.table.chosen).and_then(|index| Some((index, marks.mark(index)?)));
        let onclose = tell.reform(|()| Event::Show(None));
        let dialog = self.dialog.filter(|_| *is_shown).map(|dialog| match dialog {
            Popup::Options => toolbar::options(marks, tell, onclose),
            Popup::Uploads => uploads::uploads(marks, tell, onclose),
            Popup::Export => {
                html! { <export::ExportDialog marks={export::Shared(self.marks.clone())} {onclose} /> }
            }
        });
        let pressed = self.pressed.clone();
        let onclick = move |event: MouseEvent| {
            let target = event.target_dyn_into::<Element>();
            pressed.replace(target.and_then(|target| target.closest("button").ok()?));
        };
        // It is hidden and not removed, so that what was scrolled or unfolded stays so.
        html! {
            <main class="mark-screen" hidden={!is_shown} {onclick}>
                {is_shown.then(|| html! { <Style css={STYLE} /> })}
                {(!marks.is_empty()).then(|| toolbar::toolbar(marks, tell, dispatch))}
                {toolbar::status(self, marks)}
                if marks.is_empty() {
                    {toolbar::welcome(marks, tell, dispatch)}
                } else {
                    <div class="class">
                        {table::table(marks, &listed, tell)}
                        if let Some((index, mark)) = chosen {
                            {student::student(marks, index, mark, &listed, tell, dispatch)}
                        } else {
                            {summary::summary(marks, tell)}
                        }
                    </div>
                }
                {dialog}
            </main>
        }
    }
}

impl MarkScreen {
    /// Files that are being read come first, and may change what there is to do.
    fn keep_up(&mut self) {
        if self.reading == 0 {
            self.lanes.keep_up();
        }
    }

    /// Takes what the screen has been handed, after the first few.
    fn take_given(&mut self, context: &Context<Self>, taken: usize) {
        for given in &context.props().given[taken..] {
            match &**given {
                ForMarker::Files(files) => {
                    (self.reading, self.refusal) = (self.reading + 1, None);
                    let (files, has_exercise) =
                        (files.clone(), self.marks.borrow().exercise().is_some());
                    context.link().send_future(async move {
                        Event::Read(intake::read(&files, has_exercise).await)
                    });
                }
                ForMarker::Action(action) => self.tell.emit(Event::Act(action.clone())),
            }
        }
    }

    /// Asks first, where other marks would replace these and so lose something.
    fn offer(&mut self, context: &Context<Self>, intake: Intake) {
        let would_lose = intake.saved.is_some() && self.marks.borrow().is_unsaved();
        match would_lose {
            true => self.replacement = Some(intake),
            false => self.take(context, intake),
        }
    }

    fn take(&mut self, context: &Context<Self>, intake: Intake) {
        if let Some(marks) = intake.saved {
            // The old marks are dropped, so that the results which are still on their way go nowhere.
            (self.marks, self.refusal) = (Rc::new((*marks).into()), None);
            self.lanes = Lanes::new(&self.marks, &self.tell.reform(|()| Event::Progress));
        }
        let mut marks = self.marks.borrow_mut();
        if let Some(text) = intake.exercise {
            marks.update(MarkAction::UseExercise(text));
        }
        if !intake.class.is_empty() {
            self.reading += 1;
            let sorting = marks.sort(intake.class, next_task);
            context.link().send_future(async {
                next_task().await;
                Event::Sorted(sorting.await)
            });
        }
    }

    /// `None` once there is nothing more to wait for.
    fn time_to_next_frame(&self) -> Option<u32> {
        let marks = self.marks.borrow();
        marks
            .is_marking()
            .then(|| match marks.marks().nth(PAGE_ROWS) {
                None => MILLISECONDS_BETWEEN_FIRST_FRAMES,
                Some(_) => MILLISECONDS_BETWEEN_FRAMES,
            })
    }
}

/// A field keeps these keys, for its own text.
fn listen_for_undo(tell: Callback<Event>) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&browser::window(), "keydown", options, move |event| {
        let is_ours = |key: &&KeyboardEvent| {
            (key.ctrl_key() || key.meta_key())
                && !browser::is_within(event, "dialog, textarea, input:not([type=file])")
        };
        let Some(key) = event.dyn_ref::<KeyboardEvent>().filter(is_ours) else {
            return;
        };
        tell.emit(Event::Act(
            match (&*key.key().to_lowercase(), key.shift_key()) {
                ("z", false) => MarkAction::Undo,
                ("z", true) | ("y", false) => MarkAction::Redo,
                _ => return,
            },
        ));
        event.prevent_default();
    })
}
