//! Marking a class. The marks outlive the dialog, so a marker can debug one program and come back.

mod batch;
mod table;

use std::rc::Rc;

use gridstep_course::check::Options;
use gridstep_course::class::{Points, Row, sheet};
use yew::prelude::*;

use super::report;
use super::widgets::{Button, Modal, checkbox, counted, file_button, folder_button, said};
use crate::app::{Message, Send};
use crate::browser::files;
use crate::browser::folders::Found;
use batch::{Batch, News};
use table::{Column, Table};

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub is_open: bool,
    /// What was last chosen or dropped. Each new one is marked.
    pub class: Rc<Vec<Found>>,
    pub send: Send,
}

#[derive(Default)]
pub struct Marker {
    options: Options,
    batch: Option<Batch>,
    /// How many students are done, of how many.
    progress: (usize, usize),
    refusal: Option<String>,
    passed_over: Vec<String>,
    table: Table,
    /// The submission that is shown in full, and the routine that was asked for.
    detail: Option<(Rc<Row>, Option<&'static str>)>,
}

pub enum Event {
    News(News),
    Options(Options),
    Cancel,
    Sort(Column),
    Page(usize),
    Points(&'static str, String),
    Detail(Option<(Rc<Row>, Option<&'static str>)>),
    Export(sheet::Format),
}

impl Component for Marker {
    type Message = Event;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut marker = Self::default();
        marker.start(context);
        marker
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if !Rc::ptr_eq(&context.props().class, &old.class) {
            self.start(context);
        }
        self.detail = None;
        true
    }

    fn update(&mut self, context: &Context<Self>, event: Event) -> bool {
        match event {
            Event::News(News::Marked(marked, progress)) => {
                self.table.add(marked.rows);
                self.passed_over.extend(marked.passed_over);
                self.progress = progress;
                self.batch.take_if(|_| progress.0 == progress.1);
            }
            Event::News(News::Refused(why)) => (self.batch, self.refusal) = (None, Some(why)),
            Event::Options(options) => {
                self.options = options;
                self.start(context);
            }
            Event::Cancel => self.batch = None,
            Event::Sort(column) => self.table.sort_by(column),
            Event::Page(page) => self.table.page = page,
            Event::Points(name, text) => self.table.set_points(name, text),
            Event::Detail(detail) => self.detail = detail,
            Event::Export(format) => self.export(format),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { is_open, send, .. } = context.props();
        if !is_open {
            return html! {};
        }
        let tell = context.link().callback(|event: Event| event);
        let choose = send.reform(|files: Vec<web_sys::File>| {
            Message::Mark(files.into_iter().map(Found::from).collect())
        });
        let (options, set) = (self.options, tell.reform(Event::Options));
        let edition = set.reform(move |second_edition| Options {
            second_edition,
            ..options
        });
        html! {
            <>
                <Modal title="Mark a class" class="wide marker" onclose={send.reform(|()| Message::Show(None))}>
                    <p class="hint">
                        {"Choose or drop the students' files, a folder with a file or sub-folder for each, or a zip of one. \
                          Nothing leaves this browser."}
                    </p>
                    <div class="controls">
                        {file_button("Choose files or a zip", "plus", choose.clone())}
                        {folder_button("Choose a folder", choose)}
                        {report::options(options, &set)}
                        {checkbox("2nd edition", options.second_edition, edition)}
                    </div>
                    <div role="status">{self.status(&tell)}</div>
                    {self.table.view(&tell)}
                    {self.passed_over()}
                </Modal>
                {self.detail(&tell, send).unwrap_or_default()}
            </>
        }
    }
}

impl Marker {
    fn start(&mut self, context: &Context<Self>) {
        let class = context.props().class.clone();
        self.table.clear();
        self.passed_over.clear();
        (self.progress, self.refusal) = ((0, 0), None);
        let tell = context.link().callback(Event::News);
        self.batch = (!class.is_empty()).then(|| Batch::start(class, self.options, tell));
    }

    fn export(&self, format: sheet::Format) {
        let points: &Points = self.table.points();
        let text = sheet::write(format, self.table.rows(), &self.passed_over, points);
        let name = match format {
            sheet::Format::Csv => "marks.csv",
            sheet::Format::Json => "marks.json",
        };
        files::download(name, text.as_bytes());
    }

    fn status(&self, tell: &Callback<Event>) -> Html {
        let (done, all) = self.progress;
        let button =
            |label, event: fn() -> Event| Button::new(label, tell.reform(move |_| event()));
        if let Some(refusal) = &self.refusal {
            return said("refused", refusal, html! {});
        } else if self.batch.is_some() {
            // The bar tells the count, so that a screen reader is not told each one.
            let text = if all == 0 {
                "Reading the files…"
            } else {
                "Marking…"
            };
            let progress = html! {
                <>
                    <progress aria-label="Students marked" max={all.max(1).to_string()} value={done.to_string()} />
                    <span aria-hidden="true">{format!("{done} of {all}")}</span>
                    {button("Cancel", || Event::Cancel).html()}
                </>
            };
            return said("run", text, progress);
        } else if all == 0 {
            return html! {};
        }
        let passed = self.table.rows().filter(|row| row.report.passed()).count();
        let submissions = counted(self.table.rows().count(), "submission");
        let tally = format!("{submissions}: {passed} passed everything.");
        let exports = html! {
            <>
                {button("Download CSV", || Event::Export(sheet::Format::Csv)).icon("download").html()}
                {button("Download JSON", || Event::Export(sheet::Format::Json)).icon("download").html()}
            </>
        };
        match done < all {
            true => said(
                "warning",
                &format!("Cancelled after {done} of {all} students. {tally}"),
                exports,
            ),
            false => said("class", &format!("Marked {tally}"), exports),
        }
    }

    fn passed_over(&self) -> Html {
        const MOST_LISTED: usize = 200;
        let names = &self.passed_over[..self.passed_over.len().min(MOST_LISTED)];
        let more = self.passed_over.len() > MOST_LISTED;
        html! {
            <details hidden={names.is_empty()}>
                <summary>{format!("Passed over, as data or not source: {}", counted(self.passed_over.len(), "file"))}</summary>
                <p class="hint">{names.join(", ") + if more { "… The JSON lists them all." } else { "" }}</p>
            </details>
        }
    }

    fn detail(&self, tell: &Callback<Event>, send: &Send) -> Option<Html> {
        let (row, routine) = self.detail.as_ref()?;
        let open = row
            .code
            .clone()
            .map(|code| send.reform(move |case| Message::Inspect(code.clone(), case)));
        let debug = open.clone().unwrap_or_default().reform(Some);
        let source = open.map(|open| Button::new("Open the source", open.reform(|_| None)).html());
        Some(html! {
            <Modal title="Submission" class="medium" onclose={tell.reform(|()| Event::Detail(None))}>
                <div class="heading"><h3>{&row.name}</h3>{source.unwrap_or_default()}</div>
                {report::headline(&row.report)}
                {report::report(&row.report, row.code.as_ref(), *routine, &debug)}
            </Modal>
        })
    }
}
