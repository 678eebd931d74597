//! The screen on which a lecturer writes an exercise or a course, tries it, and hands it out.

use std::rc::Rc;

use gridstep_assignments::exercise::{Exercise, FailedCase, Trial};
use gridstep_document::course::{Course, Lesson};
use gridstep_workbench::code::{Editing, Request, SourceLine, Tab};
use gridstep_workbench::lessons::CourseAction;
use gridstep_workbench::lessons::writing::{try_solution, verdict};
use gridstep_workbench::{Dialog, Effect, FileAction, Message, Notice, Purpose, Tone};
use yew::prelude::*;

use super::lessons::{Brief, OutdatedCopy, STYLE};
use crate::browser::scheduler::Job;
use crate::ui::code::lc3::edition_choice;
use crate::ui::code::{self, Panes};
use crate::ui::context::{Dispatch, use_dispatch, use_model};
use crate::ui::widgets::{Choice, Style, callout, file_button, notice, when, with_code};

/// More failures than this would bury the ways out.
const MOST_FAILURES: usize = 20;

#[component]
pub fn WritingScreen() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let Some((editing, course)) = workbench.editing().zip(workbench.written_course()) else {
        return html! {};
    };
    let exercise = course.as_ref().ok().and_then(Course::as_exercise);
    let work = match (&course, exercise) {
        (_, Some(exercise)) => html! { <Solution exercise={exercise.clone()} /> },
        (Ok(course), _) => html! { <>{lessons(course)}<AddLesson /></> },
        (Err(error), _) => callout(
            Tone::Bad,
            &format!("Fix line {} to go on.", error.line),
            html! {},
        ),
    };
    let is_ready = course.is_ok() && exercise.is_none_or(|own| own.ready().is_ok());
    let can_mark = (course.iter().flat_map(|own| &own.lessons)).any(|own| own.exercise().is_some());
    let new = |template: gridstep_judge::Listing| {
        let label = template.title.clone();
        dispatch
            .button(label, FileAction::OpenExample(template))
            .icon("plus")
            .class("quiet")
            .html()
    };
    let panes = Panes {
        toolbar: html! {
            <div class="toolbar templates" role="group" aria-label="Start from a template">
                <Style css={STYLE} />
                <span class="hint">{"New"}</span>
                {for workbench.examples().into_iter().map(new)}
            </div>
        },
        tabs: vec![(Tab::TryAndShare, "Try and share"), (Tab::Brief, "Brief")],
        panel: match editing.tab() {
            Tab::Brief => html! { <Brief /> },
            _ => html! {
                <section class="writing scrolls" aria-label="Try and share" tabindex="0">
                    <OutdatedCopy />
                    {work}
                    {ways_out(is_ready, exercise.is_some(), can_mark, &dispatch)}
                    {from_test_files(&dispatch)}
                    <FromStarterLesson />
                </section>
            },
        },
        settings: edition_choice(editing.code().settings, &dispatch),
        ..Panes::default()
    };
    code::frame(&workbench, editing, panes, &dispatch)
}

#[derive(Properties, PartialEq)]
struct SolutionProps {
    exercise: Exercise,
}

/// Tries the exercise's solution again whenever either changes.
#[component]
fn Solution(SolutionProps { exercise }: &SolutionProps) -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let editing = workbench.editing();
    let question = (
        exercise.clone(),
        editing.map(|editing| editing.code().settings),
    );
    let tried = use_state(|| None);
    use_effect_with(question.clone(), {
        let (model, tried) = (model.clone(), tried.clone());
        move |question| {
            let trying =
                (model.read().editing()).and_then(|editing| try_solution(editing, &question.0));
            let question = question.clone();
            let keep = move |trial| tried.set(Some(Rc::new((question.clone(), trial))));
            let job = trying.map(|mut trying| Job::start(move || trying.advance(), keep));
            move || drop(job)
        }
    });
    let trial = tried.as_deref().filter(|(asked, _)| *asked == question);
    let choose = Message::Ask(Effect::ChooseFiles(Purpose::Add));
    let (lead, failures) = match trial.zip(editing) {
        Some(((_, trial), editing)) => {
            (verdict(editing, trial), failures(editing, trial, &dispatch))
        }
        None if exercise.solution().is_some() => {
            (Notice::new(Tone::Running, "Trying the solution…"), html! {})
        }
        None => (
            Notice::new(
                Tone::Tip,
                "With your solution, Gridstep tries each case and fills in its answer.",
            ),
            html! {},
        ),
    };
    html! {
        <>
            <h2>{"Try it"}</h2>
            <div role="status">{notice(&lead, &dispatch)}</div>
            {failures}
            <div class="controls">{dispatch.button("Take the solution from a file", choose).icon("open").class("quiet").html()}</div>
        </>
    }
}

fn failures(editing: &Editing, trial: &Result<Trial, String>, dispatch: &Dispatch) -> Html {
    let row = |failure: &FailedCase| {
        let go = failure.line.map(|number| {
            let file = editing.shown().name.clone();
            let go = Request::GoToLine(SourceLine { file, number });
            dispatch
                .button(format!("Line {number}"), go)
                .class("link")
                .html()
        });
        html! { <p>{go}{" "}<b>{&failure.part}</b>{" "}{with_code(&failure.sentence)}</p> }
    };
    let all = trial.iter().flat_map(|trial| &trial.failures);
    all.take(MOST_FAILURES).map(row).collect()
}

fn lessons(course: &Course) -> Html {
    let row = |lesson: &Lesson| {
        let facts = [
            (lesson.exercise().is_some(), "exercise"),
            (lesson.is_locked, "locked"),
            (lesson.is_demonstration, "demonstration"),
            (
                lesson.exercise().is_none() && lesson.has_secrets(),
                "your winning moves are left out",
            ),
            (
                lesson.exercise().is_none() && !lesson.has_solver,
                "no Solve or Hint",
            ),
        ];
        let facts = Vec::from_iter(
            facts
                .into_iter()
                .filter_map(|(is_so, fact)| is_so.then_some(fact)),
        );
        html! { <li>{&lesson.title}{" "}<small>{facts.join(", ")}</small></li> }
    };
    html! { <><h2>{&course.title}</h2><ol>{for course.lessons.iter().map(row)}</ol></> }
}

#[component]
fn AddLesson() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    // To read every draft at each key would be slow, and only the open one changes meanwhile.
    let possible = use_memo(model.read().session().id(), |_| {
        model.read().possible_lessons()
    });
    let names = possible.iter().map(|(name, _)| name.clone());
    let options = Vec::from_iter(["Choose…".into()].into_iter().chain(names));
    let onchoose = when(
        &dispatch.with(|message: Message| message),
        move |index: usize| {
            let (_, source) = possible.get(index.checked_sub(1)?)?;
            Some(match source.added_to(model.read().editing()?) {
                Ok(change) => change.into(),
                Err(problem) => Message::Notify(Some(Notice::problem(problem))),
            })
        },
    );
    html! { <Choice label="Add a lesson" {options} chosen=0 {onchoose} /> }
}

#[component]
fn FromStarterLesson() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let titles = (model.read().starter_lessons().into_iter()).map(|lesson| lesson.title);
    let options = Vec::from_iter(["Choose…".into()].into_iter().chain(titles));
    let onchoose = when(
        &dispatch.with(FileAction::OpenExample),
        move |index: usize| (model.read().starter_lessons().into_iter()).nth(index.checked_sub(1)?),
    );
    html! {
        <>
            <h2>{"Start from a starter lesson"}</h2>
            <p class="hint">{"They show how to set each kind of exercise. The lecturer's copy of Gridstep has their solutions and hidden cases too."}</p>
            <Choice label="Starter lesson" {options} chosen=0 {onchoose} />
        </>
    }
}

fn from_test_files(dispatch: &Dispatch) -> Html {
    let take = dispatch.with(|files| Message::FilesChosen(files, Purpose::TestFiles));
    html! {
        <>
            <h2>{"Start from your test files"}</h2>
            <p class="hint"><span>{with_code("Files such as `1.in` and `1.out` become a new exercise, with your solution if it is among them.")}</span></p>
            <div class="controls">
                {file_button("Choose test files or a zip", false, &take)}
                {file_button("Choose their folder", true, &take)}
            </div>
        </>
    }
}

fn ways_out(is_ready: bool, is_exercise: bool, can_mark: bool, dispatch: &Dispatch) -> Html {
    let button = |label, icon, message: Message| {
        dispatch.button(label, message).icon(icon).enabled(is_ready)
    };
    let caution = match is_exercise {
        true => {
            "The link holds no solution, hidden case or comment. Download this file too, and keep it for marking."
        }
        false => {
            "Locking a board and withholding Solve are a courtesy, not a secret: a student can open the same level elsewhere."
        }
    };
    html! {
        <>
            <h2>{"Hand it out"}</h2>
            <div class="controls">
                {button("Get the students' link", "share", Message::ToggleShare).class("primary").html()}
                {button("See it as a student", "run", CourseAction::Preview.into()).html()}
                {dispatch.button("Download the files", Dialog::Download).icon("download").html()}
                {button("Publish a site", "share", Dialog::Publish.into()).html()}
                if can_mark {
                    {button("Mark a class with it", "class", CourseAction::Mark.into()).html()}
                }
            </div>
            <p class="hint">{caution}</p>
        </>
    }
}
