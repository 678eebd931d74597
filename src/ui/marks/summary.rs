//! The class as a whole, which stands beside the table until a student is chosen.

use gridstep_text::counted;
use gridstep_workbench::marks::{Filter, Marks, PartSummary};
use yew::prelude::*;

use super::Event;
use super::toolbar::need_person;
use crate::ui::widgets::{Button, with_code};

pub fn summary(marks: &Marks, tell: &Callback<Event>) -> Html {
    let (summary, passed_over) = (marks.summary(), marks.passed_over());
    let show = |label: String, filter: Filter| {
        let onclick = tell.reform(move |_| {
            let filter = filter.clone();
            Event::look(|table| (table.filter, table.page) = (filter, 0))
        });
        Button::new(label, onclick).class("link")
    };
    let part = |PartSummary {
                    name,
                    wrong,
                    missing,
                    mistakes,
                }: &PartSummary| {
        let counts = [(wrong, "wrong"), (missing, "not written")]
            .into_iter()
            .filter(|(count, _)| **count > 0);
        html! {
            <li>
                <div class="heading">
                    {show(name.clone(), Filter::Part(name.clone())).named(format!("Show who has {name} wrong")).html()}
                    <span>{Vec::from_iter(counts.map(|(count, words)| format!("{count} {words}"))).join(", ")}</span>
                    <progress aria-hidden="true" max={summary.students.to_string()} value={(wrong + missing).to_string()} />
                </div>
                for (count, words) in mistakes {
                    <p class="hint"><b>{count}{"×"}</b><span>{with_code(words)}</span></p>
                }
            </li>
        }
    };
    html! {
        <section class="chosen card" aria-label="Summary">
            <div class="heading"><h2>{"Summary"}</h2></div>
            <div class="scrolls verdicts" tabindex="0">
                <p>
                    {format!("{} of {} passed everything. ", summary.passed, summary.students)}
                    if summary.unchecked > 0 {
                        {show(format!("{} could not be checked.", summary.unchecked), Filter::Unchecked).html()}
                    }
                    if marks.need_person() > 0 {
                        {" "}{show(need_person(marks.need_person()), Filter::NeedsPerson).html()}
                    }
                </p>
                <ul class="mistakes verdicts">{for summary.parts.iter().map(part)}</ul>
                <p class="hint">{"Choose a student, or one of their verdicts, to see it here."}</p>
                if !passed_over.is_empty() {
                    {file_list("Not from a student", &passed_over)}
                }
            </div>
        </section>
    }
}

pub fn file_list(title: &str, paths: &[String]) -> Html {
    const MOST_LISTED: usize = 200;
    let (listed, rest) = paths.split_at(paths.len().min(MOST_LISTED));
    html! {
        <details>
            <summary>{format!("{title}: {}", counted(paths.len(), "file"))}</summary>
            <p class="hint">{listed.join(", ") + if rest.is_empty() { "" } else { "… The JSON lists them all." }}</p>
        </details>
    }
}
