//! Students by routine, sorted by any column.

use std::rc::Rc;

use gridstep_course::check::{Status, Verdict};
use gridstep_course::class::{Points, Row, sheet};
use gridstep_lc3::sort;
use yew::prelude::*;

use super::Event;
use crate::components::widgets::{Choice, said, typed, with_code};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Column {
    #[default]
    Name,
    Routine(&'static str),
    /// The score where there are points, and else the count of routines that pass.
    Total,
}

#[derive(Default)]
pub struct Table {
    /// In the class's own order, which is by name.
    rows: Vec<Rc<Row>>,
    sorted_by: Column,
    is_reversed: bool,
    pub page: usize,
    points: Points,
    /// What was typed for each routine's points, and what is wrong with it.
    typed: Vec<(&'static str, String, Option<String>)>,
}

const PAGE_ROWS: usize = 500;

impl Table {
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().map(Rc::as_ref)
    }

    pub fn points(&self) -> &Points {
        &self.points
    }

    pub fn add(&mut self, rows: Vec<Row>) {
        self.rows.extend(rows.into_iter().map(Rc::new));
    }

    /// The points stay, for the next class.
    pub fn clear(&mut self) {
        (self.rows, self.page) = (Vec::new(), 0);
    }

    pub fn sort_by(&mut self, column: Column) {
        self.is_reversed = self.sorted_by == column && !self.is_reversed;
        (self.sorted_by, self.page) = (column, 0);
    }

    pub fn set_points(&mut self, name: &'static str, text: String) {
        // A value that cannot be read must not leave the one before it counting unseen.
        let problem = self.points.set(name, "").and(self.points.set(name, &text));
        self.typed.retain(|(own, ..)| *own != name);
        self.typed.push((name, text, problem.err()));
    }

    pub fn view(&self, tell: &Callback<Event>) -> Html {
        if self.rows.is_empty() {
            return html! {};
        }
        let mut columns = sheet::columns();
        columns.retain(|name| self.rows().any(|row| verdict(row, name).is_some()));
        let columns = Rc::new(columns);
        let heading = |label: &'static str, column: Column| {
            let order = if self.is_reversed {
                "descending"
            } else {
                "ascending"
            };
            html! {
                <th scope="col" aria-sort={(self.sorted_by == column).then_some(order)}>
                    <button onclick={tell.reform(move |_| Event::Sort(column))}>
                        for part in label.split_inclusive('_') { {part}<wbr /> }
                    </button>
                </th>
            }
        };
        let points = |&name: &&'static str| {
            let own = self.typed.iter().find(|(own, ..)| *own == name);
            html! {
                <td><input aria-label={format!("Points for {name}")} inputmode="decimal"
                    value={own.map(|(_, text, _)| text.clone()).unwrap_or_default()}
                    aria-invalid={own.and_then(|(.., problem)| problem.as_ref()).map(|_| "true")}
                    oninput={tell.reform(move |event: InputEvent| Event::Points(name, typed(&event)))} /></td>
            }
        };
        let line = |index: usize| {
            let row = self.rows[index].clone();
            let total = match self.points.is_empty() {
                true => format!("{} of {}", self.total(&row), row.report.routines.len()),
                false => Points::show(self.total(&row)),
            };
            html! { <Line key={index} {row} columns={columns.clone()} {total} {tell} /> }
        };
        let shown = self
            .order()
            .into_iter()
            .skip(self.page * PAGE_ROWS)
            .take(PAGE_ROWS);
        let pages: Vec<String> = (0..self.rows.len())
            .step_by(PAGE_ROWS)
            .map(|first| {
                format!(
                    "{} to {}",
                    first + 1,
                    self.rows.len().min(first + PAGE_ROWS)
                )
            })
            .collect();
        let problem = self.typed.iter().find_map(|(.., problem)| problem.as_ref());
        html! {
            <>
                <div aria-live="polite">{problem.map(|problem| said("warning", problem, html! {})).unwrap_or_default()}</div>
                <div class="marks">
                    <table aria-label="Marks">
                        <thead>
                            <tr>
                                {heading("Submission", Column::Name)}
                                {for columns.iter().map(|name| heading(name, Column::Routine(name)))}
                                {heading(if self.points.is_empty() { "Passed" } else { "Score" }, Column::Total)}
                            </tr>
                            <tr><th scope="row">{"Points (optional)"}</th>{for columns.iter().map(points)}<td /></tr>
                        </thead>
                        <tbody>{for shown.map(line)}</tbody>
                    </table>
                </div>
                if pages.len() > 1 {
                    <Choice label="Rows" options={pages} chosen={self.page} onchoose={tell.reform(Event::Page)} />
                }
            </>
        }
    }

    fn total(&self, row: &Row) -> u32 {
        let passes = (row.report.routines.iter()).filter(|own| own.status == Status::Pass);
        match self.points.is_empty() {
            true => passes.count() as u32,
            false => self.points.score(&row.report),
        }
    }

    /// The worst first, and among equals by name.
    fn order(&self) -> Vec<usize> {
        let rank = |row: &Row| match self.sorted_by {
            Column::Name => 0,
            Column::Total => self.total(row),
            Column::Routine(name) => verdict(row, name).map_or(0, |own| word_for(own).0),
        };
        let ranks: Vec<u32> = self.rows().map(rank).collect();
        let mut order = sort::indices(ranks.len(), &|a, b| ranks[a].cmp(&ranks[b]));
        if self.is_reversed {
            order.reverse();
        }
        order
    }
}

#[derive(Properties)]
struct LineProps {
    row: Rc<Row>,
    columns: Rc<Vec<&'static str>>,
    total: String,
    tell: Callback<Event>,
}

/// A row never changes, and every `tell` reaches the same marker.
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
    let show = |routine| {
        let row = row.clone();
        tell.reform(move |_| Event::Detail(Some((row.clone(), routine))))
    };
    let cell = |name: &&'static str| match verdict(row, name).map(word_for) {
        Some((_, word)) => {
            html! { <td><button class={word} onclick={show(Some(*name))}>{word}</button></td> }
        }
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

fn verdict<'a>(row: &'a Row, name: &str) -> Option<&'a Verdict> {
    row.report.routines.iter().find(|own| own.name == name)
}

/// With its rank, from the worst.
fn word_for(verdict: &Verdict) -> (u32, &'static str) {
    match verdict.status {
        Status::Missing { .. } => (1, "missing"),
        Status::Fail => (2, "fail"),
        Status::Pass if !verdict.warnings.is_empty() => (3, "warned"),
        Status::Pass => (4, "pass"),
    }
}
