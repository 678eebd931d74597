//! The views of courses and exercises: the bar of lessons, and the brief.

mod brief;

use gridstep_document::course::Lesson;
use gridstep_workbench::lessons::CourseAction;
use yew::prelude::*;

pub use brief::Brief;

use super::context::{use_dispatch, use_model};
use super::widgets::{Button, Menu, Style, icon, notice, when};

pub const STYLE: &str = include_str!("../../style/teaching.css");

/// Where the student is in a course, and the way on. A course of one lesson has neither.
#[component]
pub fn Lessons() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let Some(open) = workbench
        .course()
        .filter(|open| open.course().lessons.len() > 1)
    else {
        return html! {};
    };
    let (lessons, index, are_done) = (&open.course().lessons, open.index, workbench.lessons_done());
    let item = |(own, lesson): (usize, &Lesson)| {
        let label = format!("{}. {:.60}", own + 1, lesson.title);
        let button = dispatch.button(label.clone(), CourseAction::GoTo(own));
        match are_done[own] {
            true => button
                .icon("check")
                .named(format!("{label}, done"))
                .class("quiet done"),
            false => button.icon("target").class("quiet"),
        }
        .pressed(own == index)
        .html()
    };
    let done = are_done.iter().filter(|is_done| **is_done).count();
    let next = if index + 1 < lessons.len() {
        "Next"
    } else {
        "Finish"
    };
    // The second click of a double-click would skip a lesson.
    let once = |label, action: CourseAction| {
        let first_click = move |click: MouseEvent| (click.detail() < 2).then(|| action.clone());
        Button::new(
            label,
            when(&dispatch.with(|action: CourseAction| action), first_click),
        )
    };
    html! {
        <nav class="course" aria-label="Course">
            <Style css={STYLE} />
            <Menu label="Lessons" icon="outline">
                <p class="hint">{format!("{:.80}: {done} of {} done", open.course().title, lessons.len())}</p>
                {for lessons.iter().enumerate().map(item)}
            </Menu>
            <p class="place" role="status">
                <b>{&open.course().title}</b>
                <span>{format!("{} of {}", index + 1, lessons.len())}</span>
                if are_done[index] {
                    <span class="done">{icon("check")}{"Done"}</span>
                }
            </p>
            {once("Previous", CourseAction::GoTo(index.saturating_sub(1))).enabled(index > 0).class("quiet").html()}
            {once(next, CourseAction::Next).class(if are_done[index] { "primary" } else { "" }).html()}
        </nav>
    }
}

/// Tells an author that a course has fallen behind one of their own exercises or levels.
#[component]
pub fn OutdatedCopy() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    // It reads every draft, so that is not done each time that the page is drawn.
    let shown = workbench.editing().map(|editing| editing.shown().clone());
    let outdated = use_memo((workbench.session().id(), shown), |_| {
        workbench.outdated_copy()
    });
    html! { <>{for outdated.iter().map(|own| notice(own, &dispatch))}</> }
}
