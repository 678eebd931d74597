//! The variables of each call, and the globals.

use std::collections::BTreeMap;

use gridstep_c::{Debugger, Scope, ShownValue, Variable};
use gridstep_text::{counted, grouped};
use gridstep_workbench::code::c;
use yew::prelude::*;

use crate::ui::code::ValueForm;
use crate::ui::context::use_model;
use crate::ui::widgets::typed;

/// More calls than this are a recursion, whose outer calls look like its inner ones.
const MOST_CALLS: usize = 12;

/// What all the values share.
struct Pane<'a> {
    debugger: &'a Debugger,
    selected: UseStateHandle<Option<String>>,
    /// The arrays that are shown from another item on, and the strings that are shown as cells, by path.
    opened: UseStateHandle<BTreeMap<String, usize>>,
}

/// What is needed to draw one value.
struct Slot<'a> {
    value: &'a ShownValue,
    /// What it was when the machine last set off.
    earlier: Option<&'a ShownValue>,
    /// What the debugger and what a person would call it.
    path: String,
    name: String,
    /// " in main()", outside the innermost call.
    owner: &'a str,
    is_behind_pointer: bool,
    pane: &'a Pane<'a>,
}

#[component]
pub fn Variables() -> Html {
    let model = use_model();
    let selected = use_state(|| None::<String>);
    let opened = use_state(BTreeMap::new);
    let workbench = model.read();
    let screen = workbench.code_screen();
    let Some((screen, debugger)) = screen.zip(screen.and_then(c::debugger)) else {
        return html! {};
    };
    if screen.is_at_full_speed() {
        return html! { <p class="hint">{"Pause the program to see its variables."}</p> };
    }
    let pane = Pane {
        debugger: &debugger.debugger,
        selected,
        opened,
    };
    let left_out = debugger.debugger.depth().saturating_sub(MOST_CALLS);
    let scope = |(index, scope): (usize, &Scope)| {
        let outer = scope.call.as_ref().filter(|_| index > 0);
        let owner = outer.map_or(String::new(), |(function, _)| format!(" in {function}()"));
        let row = |variable: &Variable| {
            let slot = Slot {
                value: &variable.value,
                earlier: debugger
                    .earlier(scope, &variable.name)
                    .map(|earlier| &earlier.value),
                path: variable.path.clone(),
                name: variable.name.clone(),
                owner: &owner,
                is_behind_pointer: false,
                pane: &pane,
            };
            slot.entry(
                html! { <><b>{&variable.name}</b>{" "}<small>{&variable.type_name}</small></> },
            )
        };
        html! {
            <>
                <h2>{scope.call.as_ref().map_or("Globals".into(), |(function, _)| format!("{function}()"))}</h2>
                <dl>{for scope.variables.iter().map(row)}</dl>
                if index + 1 == MOST_CALLS && left_out > 0 {
                    <p class="hint">{format!("{} not shown here. Memory has the first.", counted(left_out, "earlier call"))}</p>
                }
            </>
        }
    };
    let scopes = debugger.scopes();
    let is_shown = |&(index, scope): &(usize, &Scope)| match scope.call {
        Some(_) => index < MOST_CALLS,
        None => !scope.variables.is_empty(),
    };
    html! {
        <>
            <section class="variables scrolls" aria-label="Variables" tabindex="0">
                {for scopes.iter().enumerate().filter(is_shown).map(scope)}
                <p class="hint">{"A ? was never set. Choose a value to change it, watch it, or find the line that wrote it. Choose a string to see its characters."}</p>
            </section>
            if let Some(path) = &*pane.selected {
                <ValueForm key={&**path} name={path.clone()} value="" />
            }
        </>
    }
}

impl<'a> Slot<'a> {
    /// A name and its value. A struct or an array that a pointer leads to goes under both, so that a
    /// list grows downwards.
    fn entry(&self, name: Html) -> Html {
        let value = match self.value {
            ShownValue::Pointer {
                text,
                target: Some(target),
            } if matches!(**target, ShownValue::Struct(_) | ShownValue::Array { .. }) => html! {
                <><dd>{self.button(text, text)}</dd><dd class="target">{self.target()}</dd></>
            },
            _ => html! { <dd>{self.draw()}</dd> },
        };
        html! { <><dt>{name}</dt>{value}</> }
    }

    /// What a pointer leads to. An array is indexed through the pointer itself.
    fn target(&self) -> Option<Html> {
        let ShownValue::Pointer { text, target } = self.value else {
            return None;
        };
        let target = target.as_deref()?;
        let earlier = match self.earlier {
            Some(ShownValue::Pointer { text: old, target }) if old == text => target.as_deref(),
            _ => None,
        };
        let mut slot = self.inner(target, earlier, |path| match target {
            ShownValue::Array { .. } | ShownValue::Text(_) => path.into(),
            _ => format!("*{path}"),
        });
        slot.is_behind_pointer = true;
        // Further nodes are folded, or one tree would push every other variable out of sight.
        Some(match target {
            ShownValue::Struct(_) if self.is_behind_pointer => html! {
                <details><summary>{&slot.name}</summary>{slot.draw()}</details>
            },
            _ => slot.draw(),
        })
    }

    fn draw(&self) -> Html {
        match self.value {
            ShownValue::Unset => self.button("?", "never set"),
            ShownValue::Scalar(text) => self.button(text, text),
            ShownValue::Text(text) => {
                let cells = self.page();
                let (is_open, open) = (cells.is_some(), self.opener());
                html! {
                    <>
                        <button type="button" class={self.has_changed().then_some("changed")} aria-label={self.label(text)}
                            aria-expanded={is_open.to_string()} onclick={move |_| open.emit((!is_open).then_some(0))}>{text}</button>
                        {cells}
                    </>
                }
            }
            ShownValue::Pointer { text, .. } => html! {
                <div class="pointer">
                    {self.button(text, text)}
                    if let Some(target) = self.target() {
                        <div class="target">{target}</div>
                    }
                </div>
            },
            ShownValue::Struct(fields) => {
                let field = |(index, (name, value)): (usize, &'a (String, ShownValue))| {
                    let earlier = match self.earlier {
                        Some(ShownValue::Struct(earlier)) => {
                            earlier.get(index).map(|(_, value)| value)
                        }
                        _ => None,
                    };
                    (self.inner(value, earlier, |path| member(path, name))).entry(html! { {name} })
                };
                html! { <dl>{for fields.iter().enumerate().map(field)}</dl> }
            }
            ShownValue::Array { .. } => self.page().unwrap_or_else(|| self.table(0)),
        }
    }

    /// The items that have been asked for, if any have and they still exist.
    fn page(&self) -> Option<Html> {
        let first = *self.pane.opened.get(&self.path)?;
        let items = self.pane.debugger.items(&self.path, first).ok()?;
        let earlier = self.earlier.filter(|_| first == 0);
        Some(self.inner(&items, earlier, str::to_owned).table(first))
    }

    /// Takes the first item to show, or `None` to show the value as it was.
    fn opener(&self) -> Callback<Option<usize>> {
        let (opened, path) = (self.pane.opened.clone(), self.path.clone());
        Callback::from(move |first| {
            let mut all = (*opened).clone();
            match first {
                Some(first) => all.insert(path.clone(), first),
                None => all.remove(&path),
            };
            opened.set(all);
        })
    }

    /// An array of numbers is one row, and any other has a row for each item.
    fn table(&self, first: usize) -> Html {
        let items = self.items(first);
        let has_rows = items
            .iter()
            .any(|item| !matches!(item.value, ShownValue::Unset | ShownValue::Scalar(_)));
        let cells = |items: &[Slot]| -> Html {
            (items.iter().map(|cell| html! { <td>{cell.draw()}</td> })).collect()
        };
        // A row that is cut short needs a table of its own, to go on from.
        let whole_row = |row: &Slot<'a>| match row.value {
            ShownValue::Array { left_out: 0, .. } => row.items(0),
            _ => Vec::new(),
        };
        let columns = match has_rows {
            true => 0..(items.iter().map(|row| whole_row(row).len()).max()).unwrap_or(0),
            false => first..first + items.len(),
        };
        let row = |(index, row): (usize, &Slot<'a>)| {
            let cells = match &whole_row(row)[..] {
                [] => html! { <td colspan="99" class="whole">{row.draw()}</td> },
                own => cells(own),
            };
            html! { <tr><th scope="row">{index}</th>{cells}</tr> }
        };
        html! {
            <>
                <table>
                    if !columns.is_empty() {
                        <tr>if has_rows { <td /> } for column in columns { <th scope="col">{column}</th> }</tr>
                    }
                    if has_rows {
                        {for (first..).zip(&items).map(row)}
                    } else {
                        <tr>{cells(&items)}</tr>
                    }
                </table>
                {self.pager(first)}
            </>
        }
    }

    /// The way to the items that are not shown.
    fn pager(&self, first: usize) -> Option<Html> {
        let &ShownValue::Array {
            ref items,
            left_out,
        } = self.value
        else {
            return None;
        };
        let (next, name) = (first + items.len(), format!("{}{}", self.name, self.owner));
        let last = (next + left_out).checked_sub(1)?;
        let onchange = (self.opener()).reform(move |event: Event| {
            (typed(&event).parse().ok()).map(|first: usize| first.min(last))
        });
        let more = format!("{} more", grouped(left_out as u64));
        (first > 0 || left_out > 0).then(|| html! {
            <div class="pager">
                <label>
                    {"From item "}
                    <input type="number" min="0" max={last.to_string()} value={first.to_string()}
                        aria-label={format!("From item, in {name}")} {onchange} />
                </label>
                if left_out > 0 {
                    <button type="button" class="link" aria-label={format!("{more} of {name}")}
                        onclick={self.opener().reform(move |_| Some(next))}>{&more}</button>
                }
            </div>
        })
    }

    fn items(&self, first: usize) -> Vec<Slot<'a>> {
        let items_of = |value: &'a ShownValue| match value {
            ShownValue::Array { items, .. } => &items[..],
            _ => &[],
        };
        let earlier = self.earlier.map_or(&[][..], items_of);
        let item = |(index, value)| {
            self.inner(value, earlier.get(index), |path| {
                format!("{}[{}]", bracketed(path), first + index)
            })
        };
        items_of(self.value).iter().enumerate().map(item).collect()
    }

    fn inner(
        &self,
        value: &'a ShownValue,
        earlier: Option<&'a ShownValue>,
        path: impl Fn(&str) -> String,
    ) -> Slot<'a> {
        Slot {
            value,
            earlier,
            path: path(&self.path),
            name: path(&self.name),
            owner: self.owner,
            is_behind_pointer: self.is_behind_pointer,
            pane: self.pane,
        }
    }

    fn has_changed(&self) -> bool {
        match (self.earlier, self.value) {
            (Some(ShownValue::Pointer { text: old, .. }), ShownValue::Pointer { text, .. }) => {
                old != text
            }
            (earlier, value) => earlier.is_some_and(|earlier| earlier != value),
        }
    }

    fn label(&self, spoken: &str) -> String {
        let changed = if self.has_changed() { ", changed" } else { "" };
        format!("{}{}: {spoken}{changed}", self.name, self.owner)
    }

    fn button(&self, text: &str, spoken: &str) -> Html {
        let class = classes!(
            self.has_changed().then_some("changed"),
            (*self.value == ShownValue::Unset).then_some("unset")
        );
        let (selected, path) = (self.pane.selected.clone(), self.path.clone());
        let is_selected = selected.as_ref() == Some(&path);
        html! {
            <button type="button" {class} aria-label={self.label(spoken)} aria-pressed={is_selected.to_string()}
                onclick={move |_| selected.set((!is_selected).then(|| path.clone()))}>{text}</button>
        }
    }
}

/// A path in a form that an index or a member can follow.
fn bracketed(path: &str) -> String {
    match path.starts_with('*') {
        true => format!("({path})"),
        false => path.into(),
    }
}

fn member(path: &str, name: &str) -> String {
    match path.strip_prefix('*') {
        _ if name.is_empty() => path.into(),
        Some(pointer) => format!("{}->{name}", bracketed(pointer)),
        None => format!("{path}.{name}"),
    }
}
