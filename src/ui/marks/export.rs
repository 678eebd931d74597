//! The dialog that sends the marks out: to a spreadsheet, to the students, or to a gradebook.

use std::cell::RefCell;
use std::rc::Rc;

use gridstep_marking::gradebook::Gradebook;
use gridstep_text::counted;
use gridstep_workbench::marks::{Export, Marks};
use gridstep_workbench::storage::downloads::Download;
use gridstep_workbench::{ChosenFile, Message, Tone, sentences};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::files;
use crate::browser::scheduler::in_slices;
use crate::ui::context::use_dispatch;
use crate::ui::widgets::{Button, Choice, Modal, callout, file_button, typed};

/// The marks change in place, so they are never taken to be the same as before.
#[derive(Clone)]
pub struct Shared(pub Rc<RefCell<Marks>>);

impl PartialEq for Shared {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub marks: Shared,
    pub onclose: Callback<()>,
}

#[component]
pub fn ExportDialog(Props { marks, onclose }: &Props) -> Html {
    let dispatch = use_dispatch();
    let download = |make: fn(&Export) -> Download| {
        let (marks, dispatch) = (marks.clone(), dispatch.clone());
        Callback::from(move |_| {
            if let Ok(export) = marks.0.borrow().export() {
                dispatch.send(Message::Download(make(&export)));
            }
        })
    };
    let feedback = Callback::from({
        let (marks, dispatch) = (marks.clone(), dispatch.clone());
        move |_| {
            if let Ok(mut zip) = marks.0.borrow().export().map(|export| export.feedback()) {
                let dispatch = dispatch.clone();
                spawn_local(async move {
                    dispatch.send(Message::Download(in_slices(|| zip.advance()).await))
                });
            }
        }
    });
    let offer = |label, onclick, about: &'static str| {
        html! { <>{Button::new(label, onclick).icon("download").html()}<p class="hint">{about}</p></> }
    };
    let own = marks.0.borrow();
    html! {
        <Modal title="Export" class="medium" {onclose}>
            if let Err(reason) = own.export() {
                {callout(Tone::Warning, &reason, html! {})}
            } else {
                {own.shortfall().map(|shortfall| callout(Tone::Warning, &format!("{shortfall} The others are left out."), html! {}))}
                <div class="exports">
                    {offer("Spreadsheet", download(|export| export.spreadsheet()), "A row for each student, as a CSV file for Excel.")}
                    {offer("Feedback", feedback, "A zip with a page for each student: their score, your comment, and each failing case.")}
                    {offer("JSON", download(|export| export.json()), "Every verdict, for a script.")}
                </div>
                <GradebookForm marks={marks.clone()} />
            }
        </Modal>
    }
}

#[derive(Properties, PartialEq)]
struct FormProps {
    marks: Shared,
}

struct Roster {
    name: String,
    /// An error is one or two sentences.
    bytes: Result<Rc<[u8]>, String>,
}

#[component]
fn GradebookForm(FormProps { marks }: &FormProps) -> Html {
    let dispatch = use_dispatch();
    let book = use_state(|| {
        marks
            .0
            .borrow()
            .system()
            .and_then(Gradebook::of)
            .unwrap_or(Gradebook::Canvas)
    });
    let column = use_state(String::new);
    let roster = use_state(|| None::<Roster>);
    let outcome = use_state(Vec::<(Tone, String)>::new);

    let choose_roster = Callback::from({
        let roster = roster.clone();
        move |chosen: Vec<ChosenFile>| {
            let roster = roster.clone();
            spawn_local(async move {
                if let Some(file) = chosen.last() {
                    let bytes = files::read_within_limit(file)
                        .await
                        .map_err(|error| sentences(&error));
                    roster.set(Some(Roster {
                        name: file.path.clone(),
                        bytes,
                    }));
                }
            });
        }
    });
    let write = Callback::from({
        let (marks, book, column, roster, outcome) = (
            marks.clone(),
            *book,
            column.clone(),
            roster.clone(),
            outcome.clone(),
        );
        move |_| {
            let bytes = roster.as_ref().map(|roster| roster.bytes.clone());
            let written = bytes.transpose().and_then(|bytes| {
                marks
                    .0
                    .borrow()
                    .export()?
                    .gradebook(book, &column, bytes.as_deref())
            });
            outcome.set(match written {
                Err(problem) => vec![(Tone::Bad, problem)],
                Ok((file, import)) => {
                    dispatch.send(Message::Download(file));
                    let lists = [
                        ("sent nothing", import.sent_nothing),
                        ("could not be found in the roster", import.not_on_roster),
                    ];
                    let words = |(what, names): (&str, Vec<String>)| {
                        (
                            Tone::Warning,
                            format!(
                                "{} {what}: {}.",
                                counted(names.len(), "student"),
                                names.join("; ")
                            ),
                        )
                    };
                    lists
                        .into_iter()
                        .filter(|(_, names)| !names.is_empty())
                        .map(words)
                        .collect()
                }
            });
        }
    });
    let names = Gradebook::ALL.map(|one| one.name().to_owned()).to_vec();
    let chosen = Gradebook::ALL
        .iter()
        .position(|one| *one == *book)
        .unwrap_or(0);
    html! {
        <section class="verdicts gradebook" aria-label="Gradebook">
            <h3>{"For a gradebook"}</h3>
            <div class="controls">
                <Choice label="System" options={names} {chosen} onchoose={move |index: usize| book.set(Gradebook::ALL[index])} />
                <label class="choice grows">
                    <span>{"Column"}</span>
                    <input class="grows" placeholder="The assignment's exact title" value={(*column).clone()}
                        oninput={move |event: InputEvent| column.set(typed(&event))} />
                </label>
            </div>
            <div class="exports">
                {file_button("Choose a roster", false, &choose_roster)}
                <p class="hint">
                    {roster.as_ref().map_or("Optional: the gradebook's own export. It is filled in, and you are told who sent nothing.", |roster| &roster.name)}
                </p>
            </div>
            <div>{Button::new("Download the import file", write).icon("download").class("primary").html()}</div>
            <div class="verdicts" role="status">{for outcome.iter().map(|(tone, text)| callout(*tone, text, html! {}))}</div>
        </section>
    }
}
