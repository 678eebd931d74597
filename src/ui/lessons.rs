//! The views of courses and exercises: the bar of lessons, and the brief.

mod brief;

use gridstep_document::course::Lesson;
use gridstep_workbench::lessons::CourseAction;
use yew::prelude::*;

pub use brief::Brief;

use super::context::{use_dispatch, use_model};
use super::widgets::{Menu, Style, icon};

pub const STYLE: &str = include_str!("../../style/teaching.css");

/// Where the student is in a course, and the way on. A course of one lesson has neither.
#[component]
pub fn Lessons() -> Html {
    let (model, dispatch) = (use_model(), use_dispatch());
    let workbench = model.read();
    let Some(open) = workbench
        .course()
        .filter(|open| open.course.lessons.len() > 1)
    else {
        return html! {};
    };
    let (lessons, index, are_done) = (&open.course.lessons, open.index, workbench.lessons_done());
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
    html! {
        <nav class="course" aria-label="Course">
            <Style css={STYLE} />
            <Menu label="Lessons" icon="outline">
                <p class="hint">{format!("{:.80}: {done} of {} done", open.course.title, lessons.len())}</p>
                {for lessons.iter().enumerate().map(item)}
            </Menu>
            <p class="place" role="status">
                <b>{&open.course.title}</b>
                <span>{format!("{} of {}", index + 1, lessons.len())}</span>
                if are_done[index] {
                    <span class="done">{icon("check")}{"Done"}</span>
                }
            </p>
            {dispatch.button("Previous", CourseAction::GoTo(index.saturating_sub(1))).enabled(index > 0).class("quiet").html()}
            {dispatch.button(next, CourseAction::Next).class(if are_done[index] { "primary" } else { "" }).html()}
        </nav>
    }
}
