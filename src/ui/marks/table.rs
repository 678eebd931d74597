//! Students by part, with a search and a filter.

use std::rc::Rc;

use gridstep_judge::{Part, Points, Status};
use gridstep_marking::{Mark, Scheme};
use gridstep_workbench::marks::{Column, MarkAction, Marks, PAGE_ROWS, Standing};
use yew::prelude::*;

use super::Event;
use crate::browser;
use crate::ui::widgets::{Choice, typed, with_code};

pub fn table(marks: &Marks, listed: &[usize], tell: &Callback<Event>) -> Html {
    let (table, columns) = (&marks.table, Rc::new(marks.columns()));
    let scheme = Rc::new(marks.scheme().clone());
    let heading = |label: &str, column: Column| {
        let order = if table.is_reversed {
            "descending"
        } else {
            "ascending"
        };
        let order = (table.sorted_by == column).then_some(order);
        let onclick = tell.reform(move |_| {
            let column = column.clone();
            Event::look(|table| table.sort_by(column))
        });
        html! {
            <th scope="col" aria-sort={order}>
                <button {onclick}>for piece in label.split_inclusive('_') { {piece}<wbr /> }</button>
            </th>
        }
    };
    let points = |part: &String| {
        let ((text, is_valid), part) = (marks.typed_points(part), part.clone());
        html! {
            <td><input aria-label={format!("Points for {part}")} inputmode="decimal" value={text}
                aria-invalid={(!is_valid).then_some("true")}
                oninput={tell.reform(move |event: InputEvent| Event::Act(MarkAction::SetPoints(part.clone(), typed(&event))))} /></td>
        }
    };
    let line = |&index: &usize| {
        let mark = marks.mark(index)?.clone();
        let is_chosen = table.chosen == Some(index);
        Some(
            html! { <Line key={index} {index} name={marks.name_of(&mark)} total={marks.total_text(&mark)} has_draft={marks.draft(&mark).is_some()}
            scheme={scheme.clone()} {mark} {is_chosen} columns={columns.clone()} {tell} /> },
        )
    };
    let page = |first: usize| format!("{} to {}", first + 1, listed.len().min(first + PAGE_ROWS));
    let pages: Vec<String> = (0..listed.len()).step_by(PAGE_ROWS).map(page).collect();
    let page = table.page.min(pages.len().saturating_sub(1));
    let filters = marks.filters();
    let (labels, filter) = (
        Vec::from_iter(filters.iter().map(|one| one.label())),
        filters
            .iter()
            .position(|one| *one == table.filter)
            .unwrap_or(0),
    );
    let onfilter = tell.reform(move |index: usize| {
        let filter = filters[index].clone();
        Event::look(|table| (table.filter, table.page) = (filter, 0))
    });
    let onsearch = tell.reform(|event: InputEvent| {
        let search = typed(&event);
        Event::look(|table| (table.search, table.page) = (search, 0))
    });
    html! {
        <section class="roll card" aria-label="Class">
            <div class="controls">
                <input class="grows" type="search" aria-label="Search" placeholder="Search by name or id" value={table.search.clone()} oninput={onsearch} />
                <Choice label="Show" options={labels} chosen={filter} onchoose={onfilter} />
                if pages.len() > 1 {
                    <Choice label="Rows" options={pages} chosen={page} onchoose={tell.reform(|page| Event::look(move |table| table.page = page))} />
                }
            </div>
            <div class="marks scrolls">
                <table aria-label="Marks">
                    <thead>
                        <tr>
                            {heading("Student", Column::Name)}
                            {for columns.iter().map(|name| heading(name, Column::Part(name.clone())))}
                            {heading(if marks.scheme().points.is_empty() { "Passed" } else { "Score" }, Column::Total)}
                        </tr>
                        <tr><th scope="row">{"Points"}</th>{for columns.iter().map(points)}<td /></tr>
                    </thead>
                    <tbody>{for listed.iter().skip(page * PAGE_ROWS).take(PAGE_ROWS).filter_map(line)}</tbody>
                </table>
                if listed.is_empty() && marks.marks().next().is_some() {
                    <p class="hint">{"No student fits the search and the filter."}</p>
                }
            </div>
        </section>
    }
}

/// Short words for what a marker should know about a row.
fn tags(mark: &Mark, has_draft: bool) -> Html {
    let tags = [
        (mark.is_late(), "late"),
        (mark.needs_person(), "needs a person"),
        (
            mark.flags().len() > usize::from(mark.needs_person()),
            "flagged",
        ),
        (mark.report().meant_for.is_some(), "other assignment"),
        (mark.fixed.is_some(), "fixed copy"),
        (has_draft, "edits not marked"),
        (mark.overridden.is_some(), "overridden"),
        (!mark.comment.is_empty(), "comment"),
    ];
    html! { for (_, tag) in tags.into_iter().filter(|tag| tag.0) { {" "}<small class="tag">{tag}</small> } }
}

#[derive(Properties)]
struct LineProps {
    index: usize,
    mark: Rc<Mark>,
    is_chosen: bool,
    columns: Rc<Vec<String>>,
    scheme: Rc<Scheme>,
    name: String,
    total: String,
    has_draft: bool,
    tell: Callback<Event>,
}

/// A mark that changes is a new one, since this holds the old.
impl PartialEq for LineProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.mark, &other.mark)
            && (self.is_chosen, self.has_draft, &self.name)
                == (other.is_chosen, other.has_draft, &other.name)
            && (&self.columns, &self.scheme) == (&other.columns, &other.scheme)
    }
}

#[component]
fn Line(
    LineProps {
        index,
        mark,
        is_chosen,
        columns,
        scheme,
        name,
        total,
        has_draft,
        tell,
    }: &LineProps,
) -> Html {
    let row = use_node_ref();
    use_effect_with((*is_chosen, row.clone()), |(is_chosen, row)| {
        browser::scroll_to(row.cast().filter(|_| *is_chosen));
    });
    let (index, report) = (*index, mark.report());
    let show = |part: Option<String>| {
        tell.reform(move |_| {
            let part = part.clone();
            Event::look(move |table| (table.chosen, table.opened_part) = (Some(index), part))
        })
    };
    let cell = |part: &Part| {
        let word = Standing::of(part).word();
        // A pass earns all its points, so the number would only crowd the table.
        let earned = scheme
            .earned(part)
            .filter(|_| part.status == Status::Fail)
            .map(Points::show);
        let points = earned
            .as_ref()
            .map_or(String::new(), |own| format!(", which earns {own}"));
        html! {
            <button class={word} aria-label={format!("{word}: {} of {}{points}", part.name, mark.student.id)} onclick={show(Some(part.name.clone()))}>
                {word}{earned.map(|earned| html! { <>{" "}<b>{earned}</b></> })}
            </button>
        }
    };
    html! {
        <tr ref={row} aria-current={is_chosen.then_some("true")}>
            <th scope="row"><button onclick={show(None)}>{name}{tags(mark, *has_draft)}</button></th>
            if report.error.is_some() {
                <td class="reason" colspan={columns.len().to_string()}><p>{with_code(&report.headline())}</p></td>
            } else {
                for name in columns.iter() { <td>{report.part(name).map(cell)}</td> }
            }
            <td>{total}</td>
        </tr>
    }
}
