//! The views of courses and exercises: the bar of lessons, the brief, and the editor of their files.

mod brief;
mod writing;

use std::rc::Rc;

use gridstep_course::course::{Course, Lesson};
use gridstep_workbench::course::CourseAction;
use gridstep_workbench::language::Language;
use gridstep_workbench::teaching::{SITE_FILE, Teaching};
use yew::prelude::*;

pub use brief::Brief;
pub use writing::Screen;

use super::context::{use_dispatch, use_model};
use super::widgets::{Menu, Style, icon};
use crate::browser::site;

const STYLE: &str = include_str!("../../style/teaching.css");

/// The workings of courses, with the site's own course if it has one.
pub async fn language() -> Rc<dyn Language> {
    let mut files = Vec::new();
    if site::has_course() {
        files = site::files("", &[SITE_FILE]).await;
        let named = Vec::from_iter(files.iter().flat_map(|own| Course::files_named(&own.text)));
        files.extend(site::files("", &named).await);
    }
    Rc::new(Teaching::new(files))
}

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
