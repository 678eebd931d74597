//! Students by part, sorted by any column.

use std::rc::Rc;

use gridstep_marking::Row;
use gridstep_workbench::Tone;
use gridstep_workbench::marks::{Column, Marks, PAGE_ROWS, Standing};
use yew::prelude::*;

use super::Event;
use crate::ui::widgets::{Choice, callout, typed, with_code};

pub(super) fn table(marks: &Marks, tell: &Callback<Event>) -> Html {
    let rows = marks.rows();
    if rows.is_empty() {
        return html! {};
    }
    let columns = Rc::new(marks.columns());
    let heading = |label: &str, column: Column| {
        let (sorted_by, is_reversed) = marks.order();
        let order = if is_reversed {
            "descending"
        } else {
            "ascending"
        };
        html! {
            <th scope="col" aria-sort={(*sorted_by == column).then_some(order)}>
                <button onclick={tell.reform(move |_| Event::Sort(column.clone()))}>
                    for piece in label.split_inclusive('_') { {piece}<wbr /> }
                </button>
            </th>
        }
    };
    let points = |part: &String| {
        let (part, typed_points) = (
            part.clone(),
            marks
                .typed_points()
                .iter()
                .find(|typed| typed.part == *part),
        );
        html! {
            <td><input aria-label={format!("Points for {part}")} inputmode="decimal"
                value={typed_points.map(|typed| typed.text.clone()).unwrap_or_default()}
                aria-invalid={typed_points.and_then(|typed| typed.problem.as_ref()).map(|_| "true")}
                oninput={tell.reform(move |event: InputEvent| Event::Points(part.clone(), typed(&event)))} /></td>
        }
    };
    let line = |index: usize| {
        let row = rows[index].clone();
        html! { <Line key={index} total={marks.total_text(&row)} {row} columns={columns.clone()} {tell} /> }
    };
    let page = |first: usize| format!("{} to {}", first + 1, rows.len().min(first + PAGE_ROWS));
    let pages: Vec<String> = (0..rows.len()).step_by(PAGE_ROWS).map(page).collect();
    let problem = marks
        .typed_points()
        .iter()
        .find_map(|typed| typed.problem.as_ref());
    html! {
        <>
            <div aria-live="polite">{problem.map(|problem| callout(Tone::Warning, problem, html! {}))}</div>
            <div class="marks">
                <table aria-label="Marks">
                    <thead>
                        <tr>
                            {heading("Submission", Column::Name)}
                            {for columns.iter().map(|name| heading(name, Column::Part(name.clone())))}
                            {heading(if marks.has_points() { "Score" } else { "Passed" }, Column::Total)}
                        </tr>
                        <tr><th scope="row">{"Points (optional)"}</th>{for columns.iter().map(points)}<td /></tr>
                    </thead>
                    <tbody>{for marks.shown_rows().into_iter().map(line)}</tbody>
                </table>
            </div>
            if pages.len() > 1 {
                <Choice label="Rows" options={pages} chosen={marks.page} onchoose={tell.reform(Event::Page)} />
            }
        </>
    }
}

#[derive(Properties)]
struct LineProps {
    row: Rc<Row>,
    columns: Rc<Vec<String>>,
    total: String,
    tell: Callback<Event>,
}

/// A row never changes, and every `tell` reaches the same dialog.
impl PartialEq for LineProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.row, &other.row)
            && (&self.columns, &self.total) == (&other.columns, &other.total)
    }
}

#[component]
fn Line(
    LineProps {
        row,
        columns,
        total,
        tell,
    }: &LineProps,
) -> Html {
    let show = |part: Option<String>| {
        let row = row.clone();
        tell.reform(move |_| Event::Detail(Some((row.clone(), part.clone()))))
    };
    let cell = |name: &String| match row.report.part(name).map(|part| Standing::of(part).word()) {
        Some(word) => html! {
            <td><button class={word} aria-label={format!("{word}: {name} of {}", row.name)} onclick={show(Some(name.clone()))}>{word}</button></td>
        },
        None => html! { <td /> },
    };
    html! {
        <tr>
            <th scope="row"><button onclick={show(None)}>{&row.name}</button></th>
            if row.report.error.is_some() {
                <td class="reason" colspan={(columns.len() + 1).to_string()}>{with_code(&row.report.headline())}</td>
            } else {
                {for columns.iter().map(cell)}
                <td>{total}</td>
            }
        </tr>
    }
}
