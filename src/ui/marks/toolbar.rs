//! What stands above the table: the ways in and out, the options, and how far the marking has come.

use gridstep_judge::Assignment;
use gridstep_marking::{Credit, Grouping};
use gridstep_text::counted;
use gridstep_workbench::Tone;
use gridstep_workbench::marks::handover::ForMarker;
use gridstep_workbench::marks::{MarkAction, Marks, Terms};
use yew::prelude::*;

use super::{Event, MarkScreen, Popup};
use crate::ui::context::Dispatch;
use crate::ui::widgets::{Button, Choice, Modal, callout, checkbox, file_button};

pub fn toolbar(marks: &Marks, tell: &Callback<Event>, dispatch: &Dispatch) -> Html {
    html! {
        <div class="controls">
            {add_buttons(dispatch)}
            {assignment(marks, tell)}
            {button("Options", tell, || Event::Show(Some(Popup::Options))).icon("settings").html()}
            <div class="controls ways-out">
                {button("New class", tell, || Event::NewClass).class("quiet").html()}
                {button("Save", tell, || Event::Save).icon("download").html()}
                {button("Export", tell, || Event::Show(Some(Popup::Export))).class("primary").html()}
            </div>
        </div>
    }
}

pub fn welcome(marks: &Marks, tell: &Callback<Event>, dispatch: &Dispatch) -> Html {
    html! {
        <section class="welcome card">
            <h2>{"Start with your class's download"}</h2>
            <p>{"Add or drop it just as it came from Canvas, Moodle, Blackboard, Brightspace, Gradescope or GitHub Classroom. \
                A folder with a file or a folder for each student works too, and so do marks that you saved here."}</p>
            if let Some(exercise) = marks.exercise() {
                {callout(Tone::Tip, &format!("It will be marked against “{}”.", exercise.title()),
                    button("Use a built-in assignment", tell, || Event::Act(MarkAction::SetTerms(Terms::default()))).html())}
            } else {
                <p>{"For an exercise of your own, add its file too."}</p>
            }
            <div class="controls">{add_buttons(dispatch)}</div>
            <p class="hint">{"Nothing leaves this browser, and no student's code is stored in it."}</p>
        </section>
    }
}

pub fn status(screen: &MarkScreen, marks: &Marks) -> Html {
    let tell = &screen.tell;
    let (done, all) = marks.progress();
    let progress = if screen.reading > 0 {
        callout(Tone::Running, "Reading the files…", html! {})
    } else if marks.is_marking() {
        // The bar tells the count, so that a screen reader is not told each one.
        let bar = html! {
            <>
                <progress aria-label="Students marked" max={all.max(1).to_string()} value={done.to_string()} />
                <span aria-hidden="true">{format!("{done} of {all}")}</span>
                {button("Cancel", tell, || Event::Act(MarkAction::Cancel)).html()}
            </>
        };
        callout(Tone::Running, "Marking…", bar)
    } else if let Some(shortfall) = marks.shortfall() {
        callout(
            Tone::Warning,
            &shortfall,
            button("Mark the rest", tell, || Event::Act(MarkAction::Resume)).html(),
        )
    } else if all > 0 {
        let passed = marks
            .marks()
            .filter(|(_, mark)| mark.report().passed())
            .count();
        let from = marks
            .system()
            .map(|system| format!(" from {}", system.name()))
            .unwrap_or_default();
        let saved = if marks.is_unsaved() {
            "These marks are not saved."
        } else {
            ""
        };
        let text = format!(
            "Marked {}{from}: {passed} passed everything. {saved}",
            counted(all, "student")
        );
        callout(Tone::Neutral, &text, html! {})
    } else {
        html! {}
    };
    let doubt = marks.assumed().map(|assumed| {
        let label = match assumed {
            Grouping::Class => "They are one student's",
            _ => "They are a class",
        };
        callout(
            Tone::Tip,
            assumed.assumption(),
            button(label, tell, || Event::Act(MarkAction::Regroup)).html(),
        )
    });
    let question = screen.replacement.as_ref().map(|_| {
        let answers = html! {
            <>
                {button("Keep them", tell, || Event::Replace(false)).html()}
                {button("Discard them", tell, || Event::Replace(true)).html()}
            </>
        };
        callout(
            Tone::Warning,
            "That would replace these marks, which are not saved.",
            answers,
        )
    });
    let withheld = marks
        .exercise()
        .map(|own| own.withheld_cases())
        .filter(|&count| count > 0);
    let withheld = withheld.map(|count| {
        let text = format!("This is the students' copy of the exercise, which lacks {}. Add your own file to mark with them.", counted(count, "hidden case"));
        callout(Tone::Warning, &text, html! {})
    });
    let suggestion = marks.suggested().map(|exercise| {
        let text = exercise.text().to_owned();
        let again = tell.reform(move |_| Event::Act(MarkAction::UseExercise(text.clone())));
        let buttons = html! {
            <>{Button::new("Mark them against it", again).html()}{button("Start a class for it", tell, || Event::NewClass).html()}</>
        };
        callout(Tone::Tip, &format!("These students were not marked against “{}” as you have it now.", exercise.title()), buttons)
    });
    let problems = screen.refusal.iter().cloned().chain(marks.problem());
    html! {
        <div class="verdicts" role="status">
            {for problems.map(|problem| callout(Tone::Bad, &problem, html! {}))}
            {question}
            {suggestion}
            {withheld}
            {progress}
            {doubt}
        </div>
    }
}

pub fn button(label: &'static str, tell: &Callback<Event>, event: fn() -> Event) -> Button {
    Button::new(label, tell.reform(move |_| event()))
}

pub fn options(marks: &Marks, tell: &Callback<Event>, onclose: Callback<()>) -> Html {
    let (options, credit) = (marks.terms().options, marks.scheme().credit);
    let credits = ["All or nothing", "For its own code", "In proportion"].map(String::from);
    html! {
        <Modal title="Options" class="narrow" {onclose}>
            <Choice label="Credit" options={credits.to_vec()} chosen={credit as usize}
                onchoose={tell.reform(|index: usize| Event::Act(MarkAction::SetCredit(Credit::ALL[index])))} />
            <p class="hint">{credit.about()}</p>
            {checkbox("Warnings fail", options.strict, setter(marks, tell, |terms, is_on| terms.options.strict = is_on))}
            {checkbox("LC-3: 2nd edition", options.second_edition, setter(marks, tell, |terms, is_on| terms.options.second_edition = is_on))}
            <p class="hint">{"Either box marks the class again. Your scores, comments and fixed copies stay."}</p>
        </Modal>
    }
}

fn add_buttons(dispatch: &Dispatch) -> Html {
    let add = dispatch.with(ForMarker::Files);
    html! { <>{file_button("Add files or a zip", false, &add)}{file_button("Add a folder", true, &add)}</> }
}

fn assignment(marks: &Marks, tell: &Callback<Event>) -> Option<Html> {
    let (assignments, id) = (marks.assignments(), marks.terms().assignment.as_ref()?);
    let names = Vec::from_iter(assignments.iter().map(|one| one.name.clone()));
    let chosen = assignments.iter().position(|one| one.id == *id)?;
    let onchoose = setter(marks, tell, move |terms, index: usize| {
        terms.exercise.take_if(|_| index != chosen);
        terms.assignment = Some(assignments[index].id.clone());
    });
    Some(html! { <Choice label="Assignment" options={names} {chosen} {onchoose} /> })
}

/// A handler that changes one of the terms.
fn setter<T: 'static>(
    marks: &Marks,
    tell: &Callback<Event>,
    set: impl Fn(&mut Terms, T) + 'static,
) -> Callback<T> {
    let terms = marks.terms().clone();
    tell.reform(move |value| {
        let mut terms = terms.clone();
        set(&mut terms, value);
        Event::Act(MarkAction::SetTerms(terms))
    })
}
