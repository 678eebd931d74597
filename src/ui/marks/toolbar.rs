//! What stands above the table: the ways in and out, the options, and how far the marking has come.

use gridstep_judge::Options;
use gridstep_marking::Credit;
use gridstep_text::counted;
use gridstep_workbench::Tone;
use gridstep_workbench::marks::handover::ForMarker;
use gridstep_workbench::marks::{MarkAction, Marks};
use yew::prelude::*;

use super::{Event, MarkScreen, Popup};
use crate::ui::context::Dispatch;
use crate::ui::widgets::{Button, Choice, Modal, callout, checkbox, file_button};

pub fn toolbar(marks: &Marks, tell: &Callback<Event>, dispatch: &Dispatch) -> Html {
    html! {
        <div class="controls">
            {add_buttons(dispatch)}
            {button("Uploads", tell, || Event::Show(Some(Popup::Uploads))).class("quiet").html()}
            {assignment(marks, tell)}
            {button("Options", tell, || Event::Show(Some(Popup::Options))).icon("settings").html()}
            <div class="controls ways-out">
                {history(marks, tell)}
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
                    action("Use a built-in assignment", tell, MarkAction::ChooseAssignment(None)).html())}
            } else {
                <p>{"For an exercise of your own, add its file too. For a homework of several, add the course and its exercises together."}</p>
            }
            <div class="controls">
                {add_buttons(dispatch)}
                {(marks.can_undo() || marks.can_redo()).then(|| history(marks, tell))}
            </div>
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
                {action("Cancel", tell, MarkAction::Cancel).html()}
            </>
        };
        callout(Tone::Running, "Marking…", bar)
    } else if let Some(shortfall) = marks.shortfall() {
        callout(
            Tone::Warning,
            &shortfall,
            action("Mark the rest", tell, MarkAction::Resume).html(),
        )
    } else if all > 0 && done == all {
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
        let unjudged = match marks.need_person() {
            0 => String::new(),
            count => format!("{} ", need_person(count)),
        };
        let text = format!(
            "Marked {}{from}: {passed} passed everything. {unjudged}{saved}",
            counted(all, "student")
        );
        callout(Tone::Neutral, &text, html! {})
    } else {
        html! {}
    };
    let doubt = marks.questions().split_first().map(|(first, rest)| {
        let answers = first.choices.iter().map(|(label, answers)| {
            action(
                label.clone(),
                tell,
                MarkAction::Answer(first.upload, answers.clone()),
            )
            .html()
        });
        let text = match rest.len() {
            0 => first.text.clone(),
            more => format!(
                "{} ({} after this.)",
                first.text,
                counted(more, "more question")
            ),
        };
        callout(Tone::Warning, &text, answers.collect())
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
    let suggestion = marks.suggested().map(|exercise| {
        let again = action(
            "Mark them against it",
            tell,
            MarkAction::UseExercise(exercise.text().into()),
        );
        let buttons = html! {
            <>{again.html()}{button("Start a class for it", tell, || Event::NewClass).html()}</>
        };
        callout(
            Tone::Tip,
            &format!(
                "These students were not marked against “{}” as you have it now.",
                exercise.title()
            ),
            buttons,
        )
    });
    let problems = screen.refusal.iter().cloned().chain(marks.mistake());
    html! {
        <div class="verdicts" role="status">
            {for problems.map(|problem| callout(Tone::Bad, &problem, html! {}))}
            {question}
            {suggestion}
            {doubt}
            {progress}
        </div>
    }
}

pub fn button(label: &'static str, tell: &Callback<Event>, event: fn() -> Event) -> Button {
    Button::new(label, tell.reform(move |_| event()))
}

pub fn action(label: impl Into<AttrValue>, tell: &Callback<Event>, action: MarkAction) -> Button {
    Button::new(label, tell.reform(move |_| Event::Act(action.clone())))
}

pub fn need_person(count: usize) -> String {
    format!(
        "{count} {} a person.",
        if count == 1 { "needs" } else { "need" }
    )
}

pub fn options(marks: &Marks, tell: &Callback<Event>, onclose: Callback<()>) -> Html {
    let (options, credit) = (marks.terms().options, marks.scheme().credit);
    let credits = ["All or nothing", "For its own code", "In proportion"].map(String::from);
    let set = |change: fn(Options, bool) -> Options| {
        tell.reform(move |is_on| Event::Act(MarkAction::SetOptions(change(options, is_on))))
    };
    html! {
        <Modal title="Options" class="narrow" {onclose}>
            <Choice label="Credit" options={credits.to_vec()} chosen={credit as usize}
                onchoose={tell.reform(|index: usize| Event::Act(MarkAction::SetCredit(Credit::ALL[index])))} />
            <p class="hint">{credit.about()}</p>
            {checkbox("Warnings fail", options.strict, set(|options, strict| Options { strict, ..options }))}
            {checkbox("LC-3: 2nd edition", options.second_edition, set(|options, second_edition| Options { second_edition, ..options }))}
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
    let onchoose = tell.reform(move |index: usize| {
        Event::Act(MarkAction::ChooseAssignment(Some(
            assignments[index].id.clone(),
        )))
    });
    Some(html! { <Choice label="Assignment" options={names} {chosen} {onchoose} /> })
}

fn history(marks: &Marks, tell: &Callback<Event>) -> Html {
    let step = |label, icon, act, can| {
        action(label, tell, act)
            .icon(icon)
            .class("bare quiet")
            .enabled(can)
            .html()
    };
    html! { <>{step("Undo", "undo", MarkAction::Undo, marks.can_undo())}{step("Redo", "redo", MarkAction::Redo, marks.can_redo())}</> }
}
