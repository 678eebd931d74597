//! A page for each student, which needs no other file and no script.

mod exhibits;

use gridstep_judge::{Part, Points, Status};
use gridstep_text::{FileNames, capitalised, printable, safe_name, sentence};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{Award, Mark, Scheme};

const TITLE: &str = "Feedback for ";

/// The student's score, the marker's comment, and every part that fails with its simplest case.
pub fn page(mark: &Mark, scheme: &Scheme) -> String {
    let (report, name) = (mark.report(), printable(&mark.student.name));
    let assignment = report.assignment.as_ref().map(|own| &own.name);
    let needs_headline = report.parts.is_empty() || report.meant_for.is_some() || report.passed();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (TITLE) (name) }
                style { (PreEscaped(include_str!("feedback/page.css"))) }
            }
            body { main {
                header {
                    div {
                        p.muted { "Feedback" @if let Some(assignment) = assignment { " on " (assignment) } }
                        h1 { (name) }
                        p.muted { @if mark.student.is_from_system() { (printable(&mark.student.id)) " · " } (printable(&mark.original().name)) @if mark.is_late() { " · late" } }
                    }
                    @if let Some(score) = mark.score(scheme) {
                        p.score {
                            strong { (Points::show(score)) }
                            @if !scheme.points.is_empty() { " / " (Points::show(scheme.points.total())) }
                        }
                    }
                }
                @if needs_headline {
                    p.callout.(if report.passed() { "pass" } else { "fail" }) { (prose(&report.headline())) }
                }
                @if !mark.comment.trim().is_empty() {
                    section.callout { h2 { "Comment" } p.comment { (printable(mark.comment.trim())) } }
                }
                (remarks(mark))
                @if !report.parts.is_empty() { (table(&report.parts, scheme)) }
                @for part in &report.parts { (details(part)) }
            } }
        }
    };
    page.into_string()
}

/// Whether a file that starts like this is one of these pages.
pub fn is_page(start: &str) -> bool {
    start.starts_with(DOCTYPE.0) && start.contains(&format!("<title>{TITLE}"))
}

/// A name for each student's page. Moodle and Canvas take back a zip of files with these names.
pub fn file_names(marks: &[&Mark]) -> Vec<String> {
    let mut names = FileNames::default();
    let name = |Mark { student, .. }: &Mark| {
        let stem = match student.feedback_prefix() {
            Some(prefix) => format!("{prefix}feedback"),
            None if student.is_from_system() && student.name != student.id => {
                in_one_word(&format!("{}_{}", student.name, student.id))
            }
            None => in_one_word(&student.name),
        };
        names.unique(&safe_name(&stem, "student"), ".html")
    };
    marks.iter().copied().map(name).collect()
}

fn in_one_word(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("-")
}

/// What makes the score other than the table's sum for the file as it was sent.
fn remarks(mark: &Mark) -> Markup {
    let mut remarks = mark.which_counts();
    if mark.needs_person() {
        remarks.push("Gridstep could not check this work, so it has no score yet.".into());
    }
    if mark.fixed.is_some() {
        remarks.push(format!(
            "A copy of your file was fixed, and the results here are for that copy. As you sent it: {}",
            mark.original().report.headline()
        ));
    }
    if mark.overridden.is_some() {
        remarks.push("Your score was set by hand, in place of the sum of the parts.".into());
    }
    html! { @for remark in remarks { p.callout.follows { (prose(&remark)) } } }
}

fn table(parts: &[Part], scheme: &Scheme) -> Markup {
    let has_points = !scheme.points.is_empty();
    html! {
        table.parts {
            thead { tr {
                th scope="col" { "Part" }
                th scope="col" { "Result" }
                @if has_points { th.points scope="col" { "Points" } }
            } }
            tbody { @for part in parts { @let award = scheme.award(part); tr {
                th scope="row" { (part.name) }
                td.result.(part.verdict()) {
                    (capitalised(&part.summary()))
                    @if let Some(cause) = &part.cause { ", because of " (cause) }
                    @if let Some(award) = award.as_ref().filter(|own| part.cause.is_some() || (1..own.worth).contains(&own.earned)) {
                        br; span.muted { (award.reason) }
                    }
                }
                @if has_points { td.points {
                    @if let Some(Award { earned, worth, .. }) = award {
                        (Points::show(earned)) span.muted { " / " (Points::show(worth)) }
                    }
                } }
            } } }
        }
    }
}

fn details(part: &Part) -> Markup {
    html! {
        @if part.status != Status::Pass || !part.warnings.is_empty() {
            section.part {
                h2.result.(part.verdict()) { (part.name) }
                p.muted { (prose(&part.about)) }
                @if part.cause.is_some() || matches!(part.status, Status::Missing { .. }) {
                    p.callout.(part.verdict()) { (prose(&part.explanation())) }
                }
                @if let Some(failure) = &part.failure {
                    p { (prose(&failure.sentence)) }
                    @if let Some(line) = &failure.line {
                        figure.line {
                            figcaption { (printable(&line.file)) ", line " (line.number) }
                            pre { (printable(&line.text)) }
                        }
                        @if let Some(reason) = &line.reason { p { (prose(reason)) } }
                    }
                    @if let Some(help) = &failure.help { p.callout { strong { "Hint: " } (prose(help)) } }
                    div.exhibits { @for exhibit in &failure.exhibits { (exhibits::draw(exhibit)) } }
                }
                @for warning in &part.warnings {
                    p.callout.follows { strong { "Warning: " } (prose(&sentence(warning))) }
                }
            }
        }
    }
}

/// A message, with what it has between backticks as code.
fn prose(text: &str) -> Markup {
    let text = printable(text);
    let are_paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @for (index, piece) in text.split(|c| c == '`' && are_paired).enumerate() {
            @if index % 2 == 0 { (piece) } @else { code { (piece) } }
        }
    }
}
