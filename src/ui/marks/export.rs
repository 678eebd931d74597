//! The dialog that sends the marks out: to a spreadsheet, to the students, or to a gradebook.

use std::cell::RefCell;
use std::rc::Rc;

use gridstep_judge::Points;
use gridstep_marking::gradebook::{Answers, Gradebook, GradebookError, Import, Request};
use gridstep_workbench::marks::{Export, Marks, Zipping};
use gridstep_workbench::storage::downloads::Download;
use gridstep_workbench::{ChosenFile, Message, Tone, sentences};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::scheduler::in_slices;
use crate::browser::{files, now, scroll_to};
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
    let zip = |start: fn(&Export, u64) -> Zipping| {
        let (marks, dispatch) = (marks.clone(), dispatch.clone());
        Callback::from(move |_| {
            if let Ok(export) = marks.0.borrow().export() {
                let (mut zip, dispatch) = (start(&export, now()), dispatch.clone());
                spawn_local(async move {
                    dispatch.send(Message::Download(in_slices(|| zip.advance()).await))
                });
            }
        })
    };
    let offer = |label, onclick, about: &'static str| {
        html! { <>{Button::new(label, onclick).icon("download").html()}<p class="hint">{about}</p></> }
    };
    let contents = match marks.0.borrow().export() {
        Err(reason) => callout(Tone::Warning, &reason, html! {}),
        Ok(export) => html! {
            <>
                {for export.warnings().iter().map(|warning| callout(Tone::Warning, warning, html! {}))}
                <div class="exports">
                    {offer("Spreadsheet", download(|export| export.spreadsheet()), "A row for each student, as a CSV file for Excel.")}
                    {offer("Feedback", zip(|export, now| export.feedback(now)), "A zip with a page for each student. Moodle and Canvas take it back as it is.")}
                    {offer("Sources", zip(|export, now| export.sources(now)), "A zip of the source that counts for each student, for Dolos or MOSS.")}
                    {offer("JSON", download(|export| export.json()), "Every verdict, for a script.")}
                </div>
                <GradebookForm marks={marks.clone()} />
            </>
        },
    };
    html! { <Modal title="Export" class="medium" {onclose}>{contents}</Modal> }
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

/// What came of the last try. It goes when the form changes, and so do the answers in it.
enum Outcome {
    Written(Import),
    Refused(GradebookError, Answers),
    Failed(String),
}

#[component]
fn GradebookForm(FormProps { marks }: &FormProps) -> Html {
    let dispatch = use_dispatch();
    let book = use_state(|| {
        let system = marks.0.borrow().system();
        system.and_then(Gradebook::of).unwrap_or(Gradebook::Canvas)
    });
    let column = use_state(String::new);
    let roster = use_state(|| None::<Roster>);
    let outcome = use_state(|| None::<Outcome>);
    let status = use_node_ref();
    // On a small screen, a question would otherwise appear out of sight.
    use_effect({
        let (status, has_outcome) = (status.clone(), outcome.is_some());
        move || scroll_to(status.cast().filter(|_| has_outcome))
    });

    let choose_book = {
        let (book, outcome) = (book.clone(), outcome.clone());
        move |index: usize| {
            book.set(Gradebook::ALL[index]);
            outcome.set(None);
        }
    };
    let type_column = {
        let (column, outcome) = (column.clone(), outcome.clone());
        move |event: InputEvent| {
            column.set(typed(&event));
            outcome.set(None);
        }
    };
    let choose_roster = Callback::from({
        let (roster, outcome) = (roster.clone(), outcome.clone());
        move |chosen: Vec<ChosenFile>| {
            let (roster, outcome) = (roster.clone(), outcome.clone());
            spawn_local(async move {
                if let Some(file) = chosen.last() {
                    let bytes = files::read_within_limit(file).await;
                    roster.set(Some(Roster {
                        name: file.path.clone(),
                        bytes: bytes.map_err(|error| sentences(&error)),
                    }));
                    outcome.set(None);
                }
            });
        }
    });
    let write = Callback::from({
        let (marks, book, column) = (marks.clone(), *book, column.clone());
        let (roster, outcome) = (roster.clone(), outcome.clone());
        move |answers: Answers| {
            let bytes = roster.as_ref().map(|roster| roster.bytes.clone());
            let written = bytes.transpose().and_then(|bytes| {
                Ok(marks.0.borrow().export()?.gradebook(Request {
                    book,
                    column: &column,
                    roster: bytes.as_deref(),
                    answers,
                }))
            });
            outcome.set(Some(match written {
                Err(problem) => Outcome::Failed(problem),
                Ok(Err(error)) => Outcome::Refused(error, answers),
                Ok(Ok((file, import))) => {
                    dispatch.send(Message::Download(file));
                    Outcome::Written(import)
                }
            }));
        }
    });
    let names = Gradebook::ALL.map(|one| one.name().to_owned()).to_vec();
    let about_roster = match (&*roster, *book) {
        (Some(roster), _) => roster.name.clone(),
        (None, book @ Gradebook::Canvas) => {
            format!(
                "Give {}, and its maximum and earlier grades are checked.",
                book.roster()
            )
        }
        (None, book) => format!("Give {}. It is filled in.", book.roster()),
    };
    let download = Button::new(
        "Download the import file",
        write.reform(|_| Answers::default()),
    );
    html! {
        <section class="verdicts gradebook" aria-label="Gradebook">
            <h3>{"For a gradebook"}</h3>
            <div class="controls">
                <Choice label="System" options={names} chosen={*book as usize} onchoose={choose_book} />
                if *book != Gradebook::Moodle {
                    <label class="choice grows">
                        <span>{"Column"}</span>
                        <input class="grows" placeholder="The assignment's exact title" value={(*column).clone()} oninput={type_column} />
                    </label>
                }
            </div>
            <div class="exports">
                {file_button("Choose a roster", false, &choose_roster)}
                <p class="hint">{about_roster}</p>
            </div>
            <div>{download.icon("download").class("primary").html()}</div>
            <div class="verdicts" role="status" ref={status}>{outcome.as_ref().map(|outcome| tell(outcome, &write))}</div>
        </section>
    }
}

fn tell(outcome: &Outcome, write: &Callback<Answers>) -> Html {
    match outcome {
        Outcome::Failed(problem) => callout(Tone::Bad, problem, html! {}),
        Outcome::Written(import) => {
            let list = |(heading, names): (&str, &[String])| {
                let text = format!("{heading} ({}): {}.", names.len(), names.join("; "));
                callout(Tone::Warning, &text, html! {})
            };
            html! { <>{callout(Tone::Good, &import.summary, html! {})}{for import.lists().map(list)}</> }
        }
        Outcome::Refused(error, given) => {
            let scale = |answer| Answers {
                scale: Some(answer),
                ..*given
            };
            let replace = |answer| Answers {
                replace: Some(answer),
                ..*given
            };
            let choices = match error {
                GradebookError::OtherMaximum { maximum, .. } => [
                    (format!("Scale to {}", Points::show(*maximum)), scale(true)),
                    ("Do not scale".into(), scale(false)),
                ],
                GradebookError::HoldsGrades { .. } => [
                    ("Keep those grades".into(), replace(false)),
                    ("Replace them".into(), replace(true)),
                ],
                _ => return callout(Tone::Bad, &error.to_string(), html! {}),
            };
            let button = |(label, answers): (String, Answers)| {
                Button::new(label, write.reform(move |_| answers)).html()
            };
            html! {
                <>
                    {callout(Tone::Warning, &error.to_string(), html! {})}
                    <div class="controls">{for choices.map(button)}</div>
                </>
            }
        }
    }
}
