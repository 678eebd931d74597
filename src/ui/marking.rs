//! Marking a class. The marks outlive the dialog, so a marker can debug one program and come back.

mod table;

use std::rc::Rc;

use gridstep_marking::{ClassError, File, Row, check_size, sheet};
use gridstep_text::counted;
use gridstep_workbench::language::Language;
use gridstep_workbench::lc3::Lc3;
use gridstep_workbench::marks::{Column, MarkOptions, Marks, Submission};
use gridstep_workbench::{ChosenFile, Dialog, Message, Tone};
use yew::prelude::*;

use super::check::{self, Links};
use super::context::{Dispatch, use_dispatch, use_model};
use super::widgets::{Button, Modal, callout, checkbox, file_button};
use crate::browser::files;
use crate::browser::scheduler::{for_one_slice, next_task, now};

#[component]
pub fn Marker() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    html! { <MarkDialog is_open={workbench.dialog() == Some(&Dialog::Mark)} class={workbench.class().clone()} {dispatch} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    is_open: bool,
    /// What was last chosen or dropped. Each new one is marked.
    class: Rc<[ChosenFile]>,
    dispatch: Dispatch,
}

#[derive(Default)]
struct MarkDialog {
    marks: Marks,
    /// The files are being read for as long as this is held.
    reading: Option<Rc<()>>,
    refusal: Option<ClassError>,
    is_slice_due: bool,
    drawn_at: f64,
    /// The submission that is shown in full, and the part that was asked for.
    detail: Option<(Rc<Row>, Option<String>)>,
}

enum Event {
    Read(Result<Vec<File>, ClassError>),
    Slice,
    Options(MarkOptions),
    Cancel,
    Sort(Column),
    Page(usize),
    Points(String, String),
    Detail(Option<(Rc<Row>, Option<String>)>),
    Export(sheet::Format),
}

/// To draw the table for each student would take longer than to mark them.
const MILLISECONDS_BETWEEN_FRAMES: f64 = 250.0;

impl Component for MarkDialog {
    type Message = Event;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut dialog = Self::default();
        dialog.read_class(context);
        dialog
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if !Rc::ptr_eq(&context.props().class, &old.class) {
            self.read_class(context);
        }
        self.detail = None;
        true
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        let is_slice = matches!(event, Event::Slice);
        match event {
            Event::Read(files) => {
                (self.reading, self.refusal) =
                    (None, files.and_then(|files| self.marks.start(files)).err())
            }
            Event::Slice => {
                self.is_slice_due = false;
                for_one_slice(|| {
                    self.marks.work();
                    self.marks.is_marking()
                });
            }
            Event::Options(options) => {
                self.marks.options = options;
                self.read_class(context);
            }
            Event::Cancel => {
                self.reading = None;
                self.marks.cancel();
            }
            Event::Sort(column) => self.marks.sort_by(column),
            Event::Page(page) => self.marks.page = page,
            Event::Points(part, text) => self.marks.set_points(part, text),
            Event::Detail(detail) => self.detail = detail,
            Event::Export(format) => context
                .props()
                .dispatch
                .send(Message::Download(self.marks.export(format))),
        }
        if self.marks.is_marking() && !std::mem::replace(&mut self.is_slice_due, true) {
            context.link().send_future(async {
                next_task().await;
                Event::Slice
            });
        }
        let is_due = !is_slice
            || !self.marks.is_marking()
            || now() - self.drawn_at > MILLISECONDS_BETWEEN_FRAMES;
        if is_due {
            self.drawn_at = now();
        }
        is_due
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props {
            is_open, dispatch, ..
        } = context.props();
        if !is_open {
            return html! {};
        }
        let tell = context.link().callback(|event: Event| event);
        let choose = dispatch.with(Message::Mark);
        let MarkOptions {
            check,
            second_edition,
        } = self.marks.options.clone();
        let options = check::options(
            &check,
            Lc3.assignments(),
            &tell.reform(move |check| {
                Event::Options(MarkOptions {
                    check,
                    second_edition,
                })
            }),
        );
        let set_edition = tell.reform(move |second_edition| {
            Event::Options(MarkOptions {
                check: check.clone(),
                second_edition,
            })
        });
        html! {
            <>
                <Modal title="Mark a class" class="wide marker">
                    <p class="hint">
                        {"Choose or drop the students' files, a folder with a file or sub-folder for each, or a zip of one. \
                          Nothing leaves this browser."}
                    </p>
                    <div class="controls">
                        {file_button("Choose files or a zip", false, &choose)}
                        {file_button("Choose a folder", true, &choose)}
                        {options}
                        {checkbox("2nd edition", second_edition, set_edition)}
                    </div>
                    <div role="status">{self.status(&tell)}</div>
                    {table::table(&self.marks, &tell)}
                    {self.passed_over()}
                </Modal>
                {self.detail(&tell, dispatch).unwrap_or_default()}
            </>
        }
    }
}

impl MarkDialog {
    fn read_class(&mut self, context: &Context<Self>) {
        let (class, link) = (context.props().class.clone(), context.link().clone());
        self.marks.clear();
        (self.refusal, self.reading) = (None, (!class.is_empty()).then(Rc::default));
        let Some(reading) = self.reading.as_ref().map(Rc::downgrade) else {
            return;
        };
        let is_wanted = |file: &ChosenFile| File::is_wanted(&file.path, file.size);
        if let Err(refusal) = check_size(
            class.len(),
            class
                .iter()
                .filter(|file| is_wanted(file))
                .map(|file| file.size)
                .sum(),
        ) {
            return link.send_message(Event::Read(Err(refusal)));
        }
        yew::platform::spawn_local(async move {
            let mut read = Vec::new();
            for file in class.iter() {
                let bytes = if is_wanted(file) {
                    files::read(file).await.ok()
                } else {
                    None
                };
                read.push(bytes.map_or_else(
                    || File::unread(&file.path, file.size),
                    |bytes| File::new(&file.path, bytes),
                ));
                if reading.strong_count() == 0 {
                    return;
                }
            }
            link.send_message(Event::Read(Ok(read)));
        });
    }

    fn status(&self, tell: &Callback<Event>) -> Html {
        let (done, all) = self.marks.progress();
        let button =
            |label, event: fn() -> Event| Button::new(label, tell.reform(move |_| event()));
        if let Some(refusal) = &self.refusal {
            return callout(Tone::Bad, &refusal.to_string(), html! {});
        } else if self.reading.is_some() || self.marks.is_marking() {
            // The bar tells the count, so that a screen reader is not told each one.
            let progress = html! {
                <>
                    <progress aria-label="Students marked" max={all.max(1).to_string()} value={done.to_string()} />
                    <span aria-hidden="true">{format!("{done} of {all}")}</span>
                    {button("Cancel", || Event::Cancel).html()}
                </>
            };
            return callout(
                Tone::Running,
                if all == 0 {
                    "Reading the files…"
                } else {
                    "Marking…"
                },
                progress,
            );
        } else if all == 0 {
            return html! {};
        }
        let rows = self.marks.rows();
        let passed = rows.iter().filter(|row| row.report.passed()).count();
        let tally = format!(
            "{}: {passed} passed everything.",
            counted(rows.len(), "submission")
        );
        let exports = html! {
            <>
                {button("Download CSV", || Event::Export(sheet::Format::Csv)).icon("download").html()}
                {button("Download JSON", || Event::Export(sheet::Format::Json)).icon("download").html()}
            </>
        };
        match done < all {
            true => callout(
                Tone::Warning,
                &format!("Cancelled after {done} of {all} students. {tally}"),
                exports,
            ),
            false => callout(Tone::Neutral, &format!("Marked {tally}"), exports),
        }
    }

    fn passed_over(&self) -> Html {
        const MOST_LISTED: usize = 200;
        let all = self.marks.passed_over();
        let names = &all[..all.len().min(MOST_LISTED)];
        html! {
            <details hidden={all.is_empty()}>
                <summary>{format!("Passed over, as data or not source: {}", counted(all.len(), "file"))}</summary>
                <p class="hint">{names.join(", ") + if all.len() > MOST_LISTED { "… The JSON lists them all." } else { "" }}</p>
            </details>
        }
    }

    fn detail(&self, tell: &Callback<Event>, dispatch: &Dispatch) -> Option<Html> {
        let (row, part) = self.detail.as_ref()?;
        let inspect = |case| {
            Some(Message::Inspect(
                Submission {
                    case,
                    ..self.marks.submission(row)?
                }
                .into(),
            ))
        };
        let links = Links {
            dispatch,
            to_case: &|case| inspect(Some(case.clone())),
            to_line: &|_| None,
            to_part: &|_| None,
        };
        let source = inspect(None).map(|open| dispatch.button("Open the source", open).html());
        Some(html! {
            <Modal title="Submission" class="medium" onclose={tell.reform(|()| Event::Detail(None))}>
                <div class="heading"><h3>{&row.name}</h3>{source}</div>
                {check::headline(&row.report)}
                {check::parts(&row.report, part.as_deref(), &links)}
            </Modal>
        })
    }
}
