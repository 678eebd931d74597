//! The chosen student: their mark and comment, their verdicts, and their source.

use gridstep_judge::{Part, Points};
use gridstep_language::SourceFile;
use gridstep_marking::{Mark, Scheme};
use gridstep_workbench::marks::handover::Submission;
use gridstep_workbench::marks::{MarkAction, Marks, report_for_marker};
use gridstep_workbench::{Message, Tone};
use yew::prelude::*;

use super::Event;
use super::toolbar::{action, button};
use crate::ui::check::{self, Links};
use crate::ui::context::Dispatch;
use crate::ui::widgets::{Choice, callout, typed};

pub fn student(
    marks: &Marks,
    index: usize,
    mark: &Mark,
    listed: &[usize],
    tell: &Callback<Event>,
    dispatch: &Dispatch,
) -> Html {
    let inspect = |submission: Submission| Message::Inspect(submission.into());
    let open = |label: String, exercise| {
        let message = inspect(marks.submission(mark, exercise)?);
        Some(dispatch.button(label, message).icon("chip").html())
    };
    let links = Links {
        dispatch,
        to_case: &|case| marks.submission_at(mark, case).map(inspect),
        to_line: &|_| None,
        to_part: &|_| None,
    };
    let (student, attempt) = (&mark.student, mark.attempt());
    let facts = [
        (student.id != student.name).then(|| match student.is_from_system() {
            true => format!("ID {}", student.id),
            false => student.id.clone(),
        }),
        (!attempt.time.is_empty()).then_some(attempt.time),
        attempt.is_late.then(|| "late".into()),
    ];
    let report = report_for_marker(mark);
    let step = |label, end: Option<&usize>, event| {
        button(label, tell, event).enabled(end.is_some_and(|&end| end != index))
    };
    html! {
        <section class="chosen card" aria-label="Student">
            <div class="heading">
                <h2>{&student.name}</h2>
                {step("Previous", listed.first(), || Event::Step(-1)).html()}
                {step("Next", listed.last(), || Event::Step(1)).html()}
                {button("Show the summary", tell, || Event::look(|table| table.chosen = None)).icon("close").class("bare quiet").html()}
            </div>
            <div class="scrolls verdicts" key={index}>
                <p class="hint">{Vec::from_iter(facts.into_iter().flatten()).join(" · ")}</p>
                {submissions(marks, mark, tell)}
                {own_mark(marks, index, mark, tell)}
                {(!mark.needs_person()).then(|| check::headline(&report))}
                {check::parts(&report, marks.table.opened_part.as_deref(), &links)}
                {awards(&report.parts, marks.scheme())}
                {for mark.counted().code.iter().flat_map(|code| &code.files).map(|file| html! { <Source file={file.clone()} /> })}
                <div class="controls">
                    if marks.homework().is_some() {
                        {for mark.exercises().filter_map(|(exercise, title, _)| open(format!("Open the source of {title}"), exercise))}
                    } else {
                        {open("Open the source, to run it or fix a copy".into(), 0)}
                    }
                    {action("Remove this student", tell, MarkAction::RemoveStudent).icon("bin").class("quiet").html()}
                </div>
                if !mark.passed_over.is_empty() {
                    {super::summary::file_list("Not checked", &mark.passed_over)}
                }
            </div>
        </section>
    }
}

fn submissions(marks: &Marks, mark: &Mark, tell: &Callback<Event>) -> Html {
    let choice = |label: String, own: &Mark, onchoose: Callback<usize>| {
        let names = Vec::from_iter(own.submissions().iter().map(|row| own.label_of(row)));
        (names.len() > 1)
            .then(|| html! { <Choice {label} options={names} chosen={own.chosen()} {onchoose} /> })
    };
    let for_exercise = |(exercise, title, own)| {
        let onchoose =
            tell.reform(move |index| Event::Act(MarkAction::ChooseForExercise(exercise, index)));
        choice(format!("File for {title}"), own, onchoose)
    };
    let use_original = action("Use the original", tell, MarkAction::UseOriginal);
    let draft = marks.draft(mark).map(|draft| {
        let id = &mark.student.id;
        let buttons = html! {
            <>
                {action("Mark that copy", tell, MarkAction::MarkCopy(id.clone(), draft.clone())).html()}
                {action("Discard it", tell, MarkAction::SetDraft(id.clone(), draft.of, None)).html()}
            </>
        };
        callout(Tone::Warning, "You have edited a copy of this program, which does not count yet.", buttons)
    });
    html! {
        <>
            {for mark.flags().iter().map(|flag| callout(Tone::Warning, flag, html! {}))}
            {choice("File that counts".into(), mark, tell.reform(|index| Event::Act(MarkAction::ChooseSubmission(index))))}
            {for mark.exercises().filter_map(for_exercise)}
            if mark.fixed.is_some() {
                {callout(Tone::Tip, "This is the mark of your fixed copy. The student's own file is kept.", use_original.html())}
            }
            {draft}
        </>
    }
}

fn own_mark(marks: &Marks, index: usize, mark: &Mark, tell: &Callback<Event>) -> Html {
    let (text, problem) = (
        marks.typed_override(index).to_owned(),
        marks.score_problem(index),
    );
    let confirm = action(
        format!("Keep {} as the score", text.trim()),
        tell,
        MarkAction::ConfirmOverride,
    );
    let earned = marks.scheme().score(mark.report()).map(Points::show);
    let total = marks.scheme().points.total();
    html! {
        <div class="own-mark">
            <label class="choice">
                <span>{"Score"}</span>
                <input aria-label="Override the score" inputmode="decimal" value={text} placeholder={earned}
                    aria-invalid={problem.map(|_| "true")}
                    oninput={tell.reform(|event: InputEvent| Event::Act(MarkAction::Override(typed(&event))))} />
                <span>{(total > 0).then(|| format!("of {}", Points::show(total)))}</span>
            </label>
            <textarea aria-label="Comment" placeholder="A comment, for the student's feedback" rows="2" value={mark.comment.clone()}
                oninput={tell.reform(|event: InputEvent| Event::Act(MarkAction::Comment(typed(&event))))} />
            {marks.can_confirm_score(index).then(|| confirm.html())}
        </div>
    }
}

/// What each part earns, and why.
fn awards(parts: &[Part], scheme: &Scheme) -> Option<Html> {
    let row = |part: &Part| {
        let award = scheme.award(part)?;
        let points = format!(
            "{} of {}",
            Points::show(award.earned),
            Points::show(award.worth)
        );
        Some(
            html! { <tr><th scope="row">{&part.name}</th><td>{points}</td><td>{award.reason}</td></tr> },
        )
    };
    let rows = Vec::from_iter(parts.iter().filter_map(row));
    (!rows.is_empty())
        .then(|| html! { <table class="awards"><caption>{"Points"}</caption><tbody>{rows}</tbody></table> })
}

#[derive(Properties, PartialEq)]
struct SourceProps {
    file: SourceFile,
}

/// It is drawn only once it is unfolded, since a source may be long.
#[component]
fn Source(SourceProps { file }: &SourceProps) -> Html {
    let is_open = use_state_eq(|| false);
    let numbered = |(index, line): (usize, &str)| format!("{:>4}  {line}\n", index + 1);
    html! {
        <details ontoggle={Callback::from({ let is_open = is_open.clone(); move |_| is_open.set(true) })}>
            <summary>{format!("Source: {}", file.name)}</summary>
            if *is_open {
                <pre class="source" tabindex="0">{String::from_iter(file.text.lines().enumerate().map(numbered))}</pre>
            }
        </details>
    }
}
