//! Noticing that a value has changed.

use std::ops::Range;

use gridstep_language::Stop;
use rustc_apfloat::Float;

use super::cell::Cell;
use super::expression::{Expression, Name, Term};
use super::history::Edit;
use super::inspect::Viewer;
use crate::machine::{Machine, Shape, State, Statement, Touch, overlap, site};
use crate::parser::ir::Ty;
use crate::program::extended::{self, Extended};
use crate::program::{Home, Pc, Program, Scalar, Variable};

/// Only this much of a large array is watched.
const BYTE_LIMIT: usize = 1 << 16;

/// Comparing this many bytes, or looking through this many calls, takes one step from a budget.
const WORK_PER_STEP: usize = 64;

/// A path, read in one call of one function, or among the globals.
///
/// Its name says which, so it means the same in any run: `count`, `total in sum()` or
/// `n in call 3 of fact()`, where calls are counted from the outermost that is under way.
#[derive(Clone)]
pub struct Watch {
    pub name: String,
    path: Expression,
    /// The function's name, and how many calls of it are around the one that is watched.
    owner: Option<(String, usize)>,
    /// The depth of that call, and the value, at the last look.
    depth: usize,
    last: Option<Reading>,
    /// The value since then, for a variable that has gone by the time that its step is over.
    parting: Option<Reading>,
    /// The memory on which its value depends: its own, and that of each pointer and index on the way.
    pub addresses: Vec<Range<u64>>,
    /// The statement that has written there since the last look.
    writer: Option<Pc>,
}

#[derive(Clone)]
struct Reading {
    cell: Cell,
    /// `None` where unset.
    bytes: Vec<Option<u8>>,
}

impl State {
    /// The name of a watch on what a path means now.
    pub(super) fn watch_name(&self, text: &str) -> Result<String, String> {
        let path = self.path(text)?;
        self.evaluator(&path.names, 0).cell(&path.term)?;
        let (mut plain, mut owner) = (text.to_owned(), None);
        for name in path.names.iter().rev() {
            let depth = name.depth.unwrap_or(0);
            let namesakes = self.viewpoint(depth).namesakes(&name.text);
            let written = match namesakes.iter().position(|&index| index == name.variable) {
                Some(outer @ 1..) => format!("{}#{}", name.text, outer + 1),
                _ => name.text.clone(),
            };
            plain.replace_range(name.bytes.clone(), &written);
            if !self.program.globals.contains(&name.variable) {
                owner = Some((depth, self.program.variables[name.variable].home));
            }
        }
        let Some((depth, home)) = owner else {
            return Ok(plain);
        };
        let function = &self.viewpoint(depth).function.name;
        let around = self.calls_of(function).take_while(|&own| own < depth);
        Ok(match (around.count(), home) {
            (0, _) | (_, Home::Static(_)) => format!("{plain} in {function}()"),
            (around, _) => format!("{plain} in call {} of {function}()", around + 1),
        })
    }

    /// The depths of a function's calls, outermost first.
    fn calls_of(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.stack.calls.len()).filter(move |&depth| {
            let function = self.viewpoint(depth).function;
            function.is_visible && function.name == name
        })
    }
}

/// A watch's name, as its path and what follows that.
fn split(name: &str) -> (&str, &str) {
    let owner = name.rfind(" in ").filter(|_| name.ends_with("()"));
    name.split_at(owner.unwrap_or(name.len()))
}

/// The parts of a path that are read on the way to its end.
fn steps_to<'a>(term: &'a Term, parts: &mut Vec<&'a Term>) {
    let inner = match term {
        Term::Index(sides) | Term::Arithmetic(_, sides) => &sides[..],
        Term::Member(whole, _) => std::slice::from_ref(&**whole),
        _ => &[],
    };
    for part in inner {
        parts.push(part);
        steps_to(part, parts);
    }
}

impl Watch {
    pub fn new(name: &str) -> Option<Watch> {
        let (path, owner) = split(name);
        let function = |word: &str| word.trim_end_matches("()").to_owned();
        let owner = match Vec::from_iter(owner.split_whitespace())[..] {
            [_, _, call, _, word] => {
                Some((function(word), call.parse::<usize>().ok()?.checked_sub(1)?))
            }
            [.., word] => Some((function(word), 0)),
            [] => None,
        };
        Some(Watch {
            name: name.to_owned(),
            path: Expression::parse(path, None).ok()?,
            owner,
            depth: 0,
            last: None,
            parting: None,
            addresses: Vec::new(),
            writer: None,
        })
    }

    /// The indexes of the variables that its function has by this name.
    fn declarations<'a>(
        &'a self,
        program: &'a Program,
        name: &'a str,
    ) -> impl Iterator<Item = usize> {
        let owner = self.owner.as_ref().map(|(function, _)| function);
        let functions = (program.functions.iter()).filter(move |it| Some(&it.name) == owner);
        let variables = functions.flat_map(|function| function.variables.iter().copied());
        variables.filter(move |&index| program.variables[index].name.as_deref() == Some(name))
    }

    /// The variables that it may name which last only as long as their call.
    pub fn locals<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a Variable> {
        let names = self.path.names.iter();
        let variables = names.flat_map(|name| self.declarations(program, &name.text));
        let variables = variables.map(|index| &program.variables[index]);
        variables.filter(|variable| !matches!(variable.home, Home::Static(_)))
    }

    /// Finds the variables that the path names now, and gives the depth of their call.
    fn bind(&mut self, state: &State) -> Option<usize> {
        let (program, owner) = (&state.program, self.owner.as_ref());
        let depth = owner.and_then(|(function, around)| state.calls_of(function).nth(*around));
        let depth = depth.unwrap_or(0);
        for position in 0..self.path.names.len() {
            let name = &self.path.names[position];
            let found = (state.viewpoint(depth)).variable(&name.text, name.rank.or(Some(1)));
            let own = Vec::from_iter(self.declarations(program, &name.text));
            // Out of its scope a `static` variable still exists, and no global may stand in for a local.
            let is_static =
                |&&index: &&usize| matches!(program.variables[index].home, Home::Static(_));
            self.path.names[position].variable = match own[..] {
                [] if owner.is_none() || self.path.names.len() > 1 => found?,
                [only] if is_static(&&only) => only,
                _ => found.filter(|found| own.contains(found))?,
            };
        }
        Some(depth)
    }

    /// Also says whether the value is that of a call which has only just begun.
    fn read(&mut self, state: &State) -> Option<(Reading, bool)> {
        self.addresses.clear();
        let depth = self.bind(state)?;
        self.depth = depth;
        let (evaluator, mut parts) = (state.evaluator(&self.path.names, depth), Vec::new());
        steps_to(&self.path.term, &mut parts);
        let parts = parts
            .into_iter()
            .filter_map(|part| evaluator.cell(part).ok());
        let cell = evaluator.cell(&self.path.term).ok();
        let cells = parts.filter(|part| part.scalar().is_some()).chain(cell);
        (self.addresses).extend(cells.filter_map(|cell| state.addresses_of(cell)));
        let is_new = state.is_new_call(depth) && self.locals(&state.program).next().is_some();
        Some((Reading::of(cell?, state)?, is_new))
    }

    /// Takes the value as it is now, without calling that a change.
    pub fn reset(&mut self, state: &State) {
        self.last = self.read(state).map(|(reading, _)| reading);
        (self.parting, self.writer) = (None, None);
    }

    /// The steps that each look takes from a budget.
    pub fn cost(&self, state: &State) -> u64 {
        let bytes = self.last.as_ref().map_or(0, |reading| reading.bytes.len());
        ((bytes + state.stack.calls.len()) / WORK_PER_STEP) as u64
    }

    /// Notes what the next look would be too late for, as a call or a block may have ended by then.
    pub fn glance(&mut self, state: &State, seen: Option<&(Touch, Statement)>) {
        if let Some((touch, statement)) = seen
            && touch.is_write
            && (self.addresses.iter()).any(|own| overlap(own, &touch.addresses))
        {
            self.writer = Some(statement.pc);
        }
        let is_alive = |name: &Name| {
            let Variable { home, scope, .. } = &state.program.variables[name.variable];
            matches!(home, Home::Static(_))
                || self.depth < state.stack.calls.len()
                    && !state.is_new_call(self.depth)
                    && (scope.start..=scope.end).contains(&state.pc_at(self.depth))
        };
        if let Some(last) = &self.last
            && self.path.names.iter().all(is_alive)
        {
            self.parting = Reading::of(last.cell, state).or(self.parting.take());
        }
    }

    /// Looks again. In an array or a struct, the change is that of the first cell that differs.
    /// A variable that has only come into scope, or has been declared anew, has not changed.
    /// `edits` are those that were made by hand just now.
    pub fn change(&mut self, machine: &Machine, edits: &[Edit]) -> Option<Stop> {
        let state = &machine.state;
        let writer = self.writer.take().unwrap_or(state.statement.pc);
        let (now, is_new) = self.read(state).unzip();
        let (old, parting) = (std::mem::replace(&mut self.last, now)?, self.parting.take());
        let same = self.last.as_ref().filter(|_| is_new == Some(false));
        let new = same.or(parting.as_ref());
        let new = new.filter(|new| new.cell.of.ty == old.cell.of.ty)?;
        let mut pairs = old.bytes.iter().zip(&new.bytes);
        let offset = pairs.position(|(old, new)| old != new && new.is_some())?;
        let (suffix, of, within) = state.part_at(new.cell.of, offset as u64, 0);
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
        let is_part = matches!(
            state.shape(new.cell.of),
            Shape::Array { .. } | Shape::Record(_)
        );
        let is_by_hand = (edits.iter()).any(|edit| state.cells_overlap(edit.cell, new.cell));
        let writer = state.program.place(writer).filter(|_| !is_by_hand);
        let (path, owner) = split(&self.name);
        Some(Stop::Watch {
            name: match is_part && path.starts_with('*') {
                true => format!("({path}){suffix}{owner}"),
                false => format!("{path}{suffix}{owner}"),
            },
            old: show(&old),
            new: show(new),
            writer: writer.map(|place| site(Some(place))),
        })
    }
}

impl Reading {
    fn of(cell: Cell, state: &State) -> Option<Reading> {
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
        Some(Reading { cell, bytes })
    }
}
