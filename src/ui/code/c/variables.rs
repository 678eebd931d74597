//! The variables of each call, and the globals.

use gridstep_c::{Scope, ShownValue, Variable};
use gridstep_text::grouped;
use gridstep_workbench::code::c;
use yew::prelude::*;

use crate::ui::code::ValueForm;
use crate::ui::context::use_model;

/// More calls than this are a recursion, whose outer calls look like its inner ones.
const MOST_CALLS: usize = 12;

/// What is needed to draw one value.
#[derive(Clone)]
struct Slot<'a> {
    value: &'a ShownValue,
    /// What it was when the machine last set off.
    earlier: Option<&'a ShownValue>,
    /// How C would name it. Only the innermost call's variables and the globals can be named.
    path: Option<String>,
    selected: &'a UseStateHandle<Option<String>>,
}

#[component]
pub fn Variables() -> Html {
    let model = use_model();
    let selected = use_state(|| None::<String>);
    let workbench = model.read();
    let screen = workbench.code_screen();
    let Some((screen, debugger)) = screen.zip(screen.and_then(c::debugger)) else {
        return html! {};
    };
    if screen.is_at_full_speed() {
        return html! { <p class="hint">{"Pause the program to see its variables."}</p> };
    }
    let scope = |(index, scope): (usize, &Scope)| {
        let row = |variable: &Variable| {
            let slot = Slot {
                value: &variable.value,
                earlier: debugger
                    .earlier(scope, &variable.name)
                    .map(|earlier| &earlier.value),
                path: (index == 0 || scope.call.is_none()).then(|| variable.path.clone()),
                selected: &selected,
            };
            html! { <><dt><b>{&variable.name}</b>{" "}<small>{&variable.type_name}</small></dt><dd>{slot.draw()}</dd></> }
        };
        html! {
            <>
                <h2>{scope.call.as_ref().map_or("Globals".into(), |(function, _)| format!("{function}()"))}</h2>
                <dl>{for scope.variables.iter().map(row)}</dl>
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
                <p class="hint">{"A ? was never set. Choose a value to change it, watch it, or find the line that wrote it."}</p>
            </section>
            if let Some(path) = &*selected {
                <ValueForm key={&**path} name={path.clone()} value="" />
            }
        </>
    }
}

impl<'a> Slot<'a> {
    fn draw(&self) -> Html {
        match self.value {
            ShownValue::Unset => self.button("?", "never set"),
            ShownValue::Scalar(text) => self.button(text, text),
            ShownValue::Text(text) => {
                html! { <span class={self.has_changed().then_some("changed")}>{text}</span> }
            }
            ShownValue::Pointer { text, target } => {
                let earlier = match self.earlier {
                    Some(ShownValue::Pointer { text: old, target }) if old == text => {
                        target.as_deref()
                    }
                    _ => None,
                };
                let target = target.as_ref().map(|target| {
                    // What a pointer into an array shows is indexed through the pointer itself.
                    let is_array = matches!(**target, ShownValue::Array { .. });
                    self.inner(target, earlier, |path| {
                        if is_array {
                            path.into()
                        } else {
                            format!("(*{path})")
                        }
                    })
                    .draw()
                });
                html! { <div class="pointer">{self.button(text, text)}{target.map(|target| html! { <>{"→"}{target}</> })}</div> }
            }
            ShownValue::Struct(fields) => {
                let field = |(index, (name, value)): (usize, &'a (String, ShownValue))| {
                    let earlier = match self.earlier {
                        Some(ShownValue::Struct(earlier)) => {
                            earlier.get(index).map(|(_, value)| value)
                        }
                        _ => None,
                    };
                    html! { <><dt>{name}</dt><dd>{self.inner(value, earlier, |path| format!("{path}.{name}")).draw()}</dd></> }
                };
                html! { <dl>{for fields.iter().enumerate().map(field)}</dl> }
            }
            ShownValue::Array { left_out, .. } => self.table(*left_out),
        }
    }

    /// An array of arrays has a row for each, and any other array is one row.
    fn table(&self, left_out: usize) -> Html {
        let items = self.items();
        let has_rows = items.iter().any(|item| {
            matches!(
                item.value,
                ShownValue::Array { .. } | ShownValue::Text(_) | ShownValue::Struct(_)
            )
        });
        let cells = |row: &Slot| match row.value {
            ShownValue::Array { .. } => row
                .items()
                .iter()
                .map(|cell| html! { <td>{cell.draw()}</td> })
                .collect(),
            _ => html! { <td colspan="99" class="whole">{row.draw()}</td> },
        };
        let width = if has_rows {
            items.iter().map(|row| row.items().len()).max().unwrap_or(0)
        } else {
            items.len()
        };
        html! {
            <>
                <table>
                    if width > 0 {
                        <tr>if has_rows { <td /> } for column in 0..width { <th scope="col">{column}</th> }</tr>
                    }
                    if has_rows {
                        for (index, row) in items.iter().enumerate() { <tr><th scope="row">{index}</th>{cells(row)}</tr> }
                    } else {
                        <tr>{cells(self)}</tr>
                    }
                </table>
                if left_out > 0 {
                    <small>{format!("and {} more", grouped(left_out as u64))}</small>
                }
            </>
        }
    }

    fn items(&self) -> Vec<Slot<'a>> {
        let items_of = |value: &'a ShownValue| match value {
            ShownValue::Array { items, .. } => &items[..],
            _ => &[],
        };
        let earlier = self.earlier.map_or(&[][..], items_of);
        let item = |(index, value)| {
            self.inner(value, earlier.get(index), |path| format!("{path}[{index}]"))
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
            path: self.path.as_deref().map(path),
            selected: self.selected,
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

    fn button(&self, text: &str, spoken: &str) -> Html {
        let class = classes!(
            self.has_changed().then_some("changed"),
            (*self.value == ShownValue::Unset).then_some("unset")
        );
        let Some(path) = self.path.clone() else {
            return html! { <span {class}>{text}</span> };
        };
        let (selected, is_selected) =
            (self.selected.clone(), self.selected.as_ref() == Some(&path));
        let name = format!(
            "{path}: {spoken}{}",
            if self.has_changed() { ", changed" } else { "" }
        );
        html! {
            <button type="button" {class} aria-label={name} aria-pressed={is_selected.to_string()}
                onclick={move |_| selected.set((!is_selected).then(|| path.clone()))}>{text}</button>
        }
    }
}
