//! A call's arguments and its result, each in a few words.

use gridstep_language::Call;
use gridstep_text::quote;

use super::cell::{Cell, Position};
use super::inspect::Viewer;
use super::{Debugger, ShownValue};
use crate::machine::{Type, site};
use crate::program::{Op, Passing};

/// The most characters of one value.
const BRIEF_LIMIT: usize = 40;

impl Debugger {
    /// The innermost calls other than that of `main`, with the values that their parameters have now.
    pub fn calls(&self, most: usize) -> Vec<Call> {
        let state = &self.machine.state;
        let pairs = state.visible_calls().zip(state.visible_calls().skip(1));
        let call = |(depth, caller)| {
            let function = state.viewpoint(depth).function;
            let arguments = function.parameter_variables.iter().filter_map(|&index| {
                let variable = &state.program.variables[index];
                let value = self.in_brief(state.cell_of(variable, depth)?);
                Some(format!("{}={value}", variable.name.as_ref()?))
            });
            Call {
                name: format!(
                    "{}({})",
                    function.name,
                    Vec::from_iter(arguments).join(", ")
                ),
                relation: "called from",
                from: Some(site(state.program.place(state.pc_at(caller)))),
            }
        };
        pairs.take(most).map(call).collect()
    }

    /// A sentence about the return that is the next instruction.
    pub(super) fn return_in_words(&self) -> String {
        let state = &self.machine.state;
        let depth = state.stack.calls.len() - 1;
        let function = state.viewpoint(depth).function;
        let name = quote(&function.name);
        let (Op::Return { value }, Some(ty)) =
            (state.program.code[state.pc as usize], function.returns)
        else {
            return format!("{name} has returned.");
        };
        let register = state.stack.top().base as usize + usize::from(value);
        let at = match Passing::of(ty).is_by_address() {
            true => Position::Memory(state.stack.registers[register].bits),
            false => Position::Register(register),
        };
        let unit = function.unit;
        let of = Type { ty, unit, depth };
        match &*self.in_brief(Cell { of, at }) {
            "?" => format!("{name} returned a value that was never set."),
            value => format!("{name} returned {value}."),
        }
    }

    fn in_brief(&self, cell: Cell) -> String {
        let mut text = brief(&Viewer::new(&self.machine).value(cell), true);
        if let Some((end, _)) = text.char_indices().nth(BRIEF_LIMIT) {
            text.replace_range(end.., "…");
        }
        text
    }
}

/// Memory that has no name is known by its contents, but only through the outermost pointer.
fn brief(value: &ShownValue, is_outermost: bool) -> String {
    let list = |parts: Vec<String>| format!("{{{}}}", parts.join(", "));
    match value {
        ShownValue::Unset => "?".to_owned(),
        ShownValue::Scalar(text) | ShownValue::Text(text) => text.clone(),
        ShownValue::Pointer { text, target } => match target.as_deref() {
            Some(ShownValue::Text(string)) => string.clone(),
            None => text.clone(),
            Some(_) if text.starts_with('&') => text.clone(),
            Some(target) if is_outermost => format!("→{}", brief(target, false)),
            Some(_) => "→…".to_owned(),
        },
        ShownValue::Array { items, .. } => list(items.iter().map(|it| brief(it, false)).collect()),
        ShownValue::Struct(members) => {
            let member = |(name, value): &(String, _)| match &**name {
                "" => brief(value, false),
                _ => format!("{name}={}", brief(value, false)),
            };
            list(members.iter().map(member).collect())
        }
    }
}
