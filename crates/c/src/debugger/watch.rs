//! Noticing that a value has changed.

use std::ops::Range;

use gridstep_language::Stop;
use rustc_apfloat::Float;

use super::cell::Cell;
use super::inspect::Viewer;
use super::path::Path;
use crate::machine::{Machine, Shape, State, Type, site};
use crate::parser::ir::Ty;
use crate::program::Scalar;
use crate::program::extended::{self, Extended};

/// Only this much of a large array is watched.
const BYTE_LIMIT: usize = 1 << 16;

#[derive(Clone)]
pub struct Watch {
    pub text: String,
    pub path: Path,
    /// The depth and function of the call that the path is read in, once it has named something.
    /// A global's is the code that calls `main`.
    call: Option<(usize, u32)>,
    last: Option<Reading>,
}

#[derive(Clone, PartialEq)]
struct Reading {
    of: Type,
    /// `None` where unset.
    bytes: Vec<Option<u8>>,
}

impl Watch {
    pub fn new(text: &str) -> Option<Watch> {
        let path = Path::parse(text).ok()?;
        Some(Watch {
            text: text.to_owned(),
            path,
            call: None,
            last: None,
        })
    }

    fn cell(&mut self, state: &State) -> Option<Cell> {
        let function_at = |depth: usize| Some(state.stack.calls.get(depth)?.function);
        if self.call.is_none() {
            let innermost = self.path.depth.or_else(|| state.visible_calls().next())?;
            let is_global = state.local_named(&self.path.name, innermost).is_none();
            let needs_no_local = is_global && state.find_from(&self.path, 0).is_ok();
            let depth = if needs_no_local { 0 } else { innermost };
            state.find_from(&self.path, depth).ok()?;
            self.call = Some((depth, function_at(depth)?));
        }
        let (depth, function) = self.call?;
        (function_at(depth)? == function).then(|| state.find_from(&self.path, depth).ok())?
    }

    fn read(&mut self, state: &State) -> Option<Reading> {
        let cell = self.cell(state)?;
        let size = state.size_of(cell.of).min(BYTE_LIMIT as u64) as usize;
        let bytes = match (Scalar::of(cell.of.ty), cell.address()) {
            (Some(scalar), _) => {
                let raw = state
                    .number(cell)
                    .map(|bits| scalar.encode(bits).to_le_bytes());
                (0..size).map(|at| raw.map(|raw| raw[at])).collect()
            }
            (None, address) => {
                let object = state.memory.live(address?)?;
                let range = object.range(address?, size)?;
                range
                    .map(|at| object.is_set(at).then_some(object.bytes[at]))
                    .collect()
            }
        };
        Some(Reading { of: cell.of, bytes })
    }

    /// The memory on which its value depends now: its own, and that of each pointer and index on the way.
    pub fn addresses(&self, state: &State) -> Vec<Range<u64>> {
        let depth = self.call.map(|(depth, _)| depth).or(self.path.depth);
        let depth = depth.or_else(|| state.visible_calls().next()).unwrap_or(0);
        let range = |part: &Path| {
            let cell = state.find_from(part, depth).ok()?;
            let is_read = *part == self.path || Scalar::of(cell.of.ty).is_some();
            let start = cell.address().filter(|_| is_read)?;
            Some(start..start + state.size_of(cell.of))
        };
        self.path.parts().iter().filter_map(range).collect()
    }

    /// Takes the value as it is now, without calling that a change.
    pub fn reset(&mut self, state: &State) {
        self.last = self.read(state);
    }

    /// Whether the last look found something that was set.
    pub fn has_value(&self) -> bool {
        let mut bytes = self.last.iter().flat_map(|reading| &reading.bytes);
        bytes.any(Option::is_some)
    }

    /// How many bytes each look handles.
    pub fn size(&self) -> usize {
        self.last.as_ref().map_or(0, |reading| reading.bytes.len())
    }

    /// Looks again. In an array or a struct, the change is that of the first cell that differs.
    /// A variable that has only come into scope, or has been declared anew, has not changed.
    pub fn change(&mut self, machine: &Machine) -> Option<Stop> {
        let state = &machine.state;
        let now = self.read(state);
        let old = std::mem::replace(&mut self.last, now)?;
        let new = self.last.as_ref().filter(|new| new.of == old.of)?;
        let mut pairs = old.bytes.iter().zip(&new.bytes);
        let offset = pairs.position(|(old, new)| old != new && new.is_some())?;
        let (suffix, of, within) = state.part_at(new.of, offset as u64, 0);
        let show = |reading: &Reading| {
            let size = match Scalar::of(of.ty) {
                Some(scalar) => scalar.size(),
                None if of.ty == Ty::LongDouble => extended::USED,
                None => return "…".to_owned(),
            };
            let bytes = reading
                .bytes
                .iter()
                .skip(offset - within as usize)
                .take(size);
            let raw = bytes
                .rev()
                .try_fold(0, |raw: u128, byte| Some(raw << 8 | u128::from((*byte)?)));
            match (raw, Scalar::of(of.ty)) {
                (None, _) => "unset".to_owned(),
                (Some(raw), None) => extended::show(Extended::from_bits(raw)),
                (Some(raw), Some(scalar)) => {
                    Viewer::new(machine).text(of, scalar.decode(raw as u64))
                }
            }
        };
        let is_part = matches!(state.shape(new.of), Shape::Array { .. } | Shape::Record(_));
        let writer = state.program.place(state.statement.pc);
        Some(Stop::Watch {
            name: match is_part && self.text.starts_with('*') {
                true => format!("({}){suffix}", self.text),
                false => format!("{}{suffix}", self.text),
            },
            old: show(&old),
            new: show(new),
            writer: writer.map(|place| site(Some(place))),
        })
    }
}
