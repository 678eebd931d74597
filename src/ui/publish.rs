//! The dialog that gives the students' site as a zip, with a course in it.

use gridstep_judge::Listing;
use gridstep_language::SourceFile;
use gridstep_text::decode;
use gridstep_workbench::publishing::{CONTENTS_FILE, Contents, SOLUTIONS_FOLDER, SiteZip};
use gridstep_workbench::storage::downloads::Download;
use gridstep_workbench::{Dialog, Message, Notice, Tone};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::scheduler::next_task;
use crate::browser::{self, site};
use crate::ui::code::examples::use_solutions;
use crate::ui::context::{use_dispatch, use_model};
use crate::ui::widgets::{Button, Choice, Modal, callout, checkbox};

const NO_CONTENTS: &str = "The list of this site's files could not be downloaded. Check the connection. \
    Under `cargo xtask serve` there is none, so run `cargo xtask dist` and publish from `dist-lecturer`.";

#[component]
pub fn PublishDialog() -> Html {
    match use_model().read().dialog() {
        Some(Dialog::Publish) => html! { <Publish /> },
        _ => html! {},
    }
}

#[component]
fn Publish() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let (courses, chosen) = (use_state(Vec::new), use_state(|| 0));
    let (ticked, is_busy) = (use_state(Vec::<String>::new), use_state(|| false));
    use_effect_with((), {
        let courses = courses.clone();
        move |()| {
            spawn_local(async move {
                let site_files = site::course_files(async { Some(decode as site::Decoder) })
                    .await
                    .unwrap_or_default();
                let found = model.read().courses_to_publish(&site_files);
                courses.set(found);
            })
        }
    });
    let tick_box = |file: &SourceFile| {
        let (ticked, name) = (ticked.clone(), file.name.clone());
        let is_ticked = ticked.contains(&name);
        let ontoggle = Callback::from(move |is_on: bool| {
            let others = ticked.iter().filter(|own| **own != name).cloned();
            ticked.set(others.chain(is_on.then(|| name.clone())).collect());
        });
        let title = Listing::read(&file.name, &file.text).title;
        html! { <li>{checkbox(title, is_ticked, ontoggle)}</li> }
    };
    let names = site::solution_names();
    let has_solutions = !names.is_empty();
    let solutions = use_solutions(
        names,
        |files| html! { <ul>{for files.iter().map(tick_box)}</ul> },
    );
    let copy = courses.get(*chosen).map(|course| course.copy.clone());
    let ready = copy.clone().and_then(Result::ok).filter(|_| !*is_busy);
    let is_ready = ready.is_some();
    let publish = Callback::from({
        let (ticked, is_busy) = (ticked.clone(), is_busy.clone());
        move |_| {
            let Some(course) = ready.clone() else { return };
            let (ticked, is_busy, dispatch) = (ticked.clone(), is_busy.clone(), dispatch.clone());
            is_busy.set(true);
            spawn_local(async move {
                dispatch.send(Message::Notify(Some(
                    match site_zip(&course, &ticked).await {
                        Ok(zip) => {
                            dispatch.send(Message::Download(zip));
                            Notice::new(Tone::Good, "The site is ready. Unzip it on a web server.")
                        }
                        Err(problem) => Notice::problem(problem),
                    },
                )));
                is_busy.set(false);
            });
        }
    });
    let options = Vec::from_iter(courses.iter().map(|course| course.name.clone()));
    html! {
        <Modal title="Publish" class="publish">
            <p>{"This gives you the students' site as a zip. It leaves out your hidden cases and solutions, and any winning moves that are not a demonstration."}</p>
            if options.is_empty() {
                <p class="hint">{"Loading…"}</p>
            } else {
                <Choice label="Course" {options} chosen={*chosen} onchoose={move |index| chosen.set(index)} />
            }
            if let Some(Err(problem)) = &copy {
                <div role="alert">{callout(Tone::Bad, &format!("This course cannot be published yet. {problem}"), html! {})}</div>
            }
            if has_solutions {
                <section class="solutions">
                    <h3>{"Demonstrations that go too"}</h3>
                    <p class="hint">{"Each gives its assignment away, “find the bug” too."}</p>
                    {solutions}
                </section>
            }
            <div class="controls">
                {Button::new("Download the site", publish).icon("download").class("primary").enabled(is_ready).html()}
                <span class="hint" role="status">{is_busy.then_some("Packing…")}</span>
            </div>
        </Modal>
    }
}

/// It gives the whole site or none of it. An error is in sentences.
async fn site_zip(course: &str, solutions: &[String]) -> Result<Download, String> {
    let listed = site::file(CONTENTS_FILE).await.ok_or(NO_CONTENTS)?;
    let contents = Contents::read(&listed).ok_or(NO_CONTENTS)?;
    let mut zip = SiteZip::new(&contents, course, solutions, browser::now());
    zip.add(CONTENTS_FILE, &listed);
    let solutions = (solutions.iter()).map(|name| format!("{SOLUTIONS_FOLDER}{name}"));
    for path in contents.files.into_iter().chain(solutions) {
        let bytes = site::file(&path).await.ok_or_else(|| {
            format!("`{path}` could not be downloaded. Check the connection, then try again.")
        })?;
        zip.add(&path, &bytes);
        next_task().await;
    }
    Ok(zip.finish())
}
