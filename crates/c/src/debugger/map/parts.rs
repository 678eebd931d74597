//! Reading one variable or block into the parts of a map.

use std::collections::BTreeSet;
use std::ops::Range;

use gridstep_text::grouped;

use super::heap::is_address;
use super::survey::{Lead, Survey};
use super::{Content, More, Name, Part, Pointer, Target};
use crate::debugger::ShownValue;
use crate::debugger::cell::Cell;
use crate::machine::{Kind, Shape, Type};
use crate::parser::ir::{Field, Ty};
use crate::program::pointer;

/// How many items of an array are shown at first, and again for each [`More`].
const ITEMS: u64 = 20;
const CHARACTERS: u64 = 32;

/// An array that is longer than this has its `NULL`s, or what follows its string, folded away.
const SHORT_ARRAY: u64 = 12;

/// How many of an array's pointers are looked through for those that are not `NULL`.
const POINTERS_SEARCHED: u64 = 4096;

/// About how many parts one variable or block may have, and the whole map.
const PARTS_EACH: usize = 500;
const PARTS_IN_ALL: usize = 3000;

const NESTING_LIMIT: usize = 12;

impl Survey<'_> {
    /// Gives the next variable or block its share of parts.
    pub fn allow_parts(&mut self) {
        let usual = PARTS_IN_ALL.min(self.map.parts.len() + PARTS_EACH);
        self.part_limit = usual + PARTS_EACH * self.more.len();
    }

    pub fn add_part(
        &mut self,
        label: String,
        name: Name,
        span: Range<u64>,
        content: Content,
    ) -> usize {
        self.spans.push(span);
        self.map.parts.push(Part {
            area: self.map.areas.len() - 1,
            label,
            name,
            type_name: String::new(),
            content,
        });
        self.map.parts.len() - 1
    }

    pub fn add_value(&mut self, label: String, name: Name, cell: Cell, nesting: usize) -> usize {
        let (state, size) = (self.state, self.state.size_of(cell.of));
        let span = cell
            .address()
            .map_or(0..0, |at| at..at.saturating_add(size));
        let part = self.add_part(label, name, span.clone(), Content::Unset);
        self.map.parts[part].type_name = state.type_name(cell.of);
        let room = (state.memory.live(span.start)).map(|object| {
            object
                .bytes
                .len()
                .saturating_sub(pointer::position(span.start)) as u64
        });
        let content = match state.shape(cell.of) {
            Shape::Array { .. } | Shape::Record(_) if nesting == NESTING_LIMIT => {
                Content::Value("…".into())
            }
            Shape::Array { element, length } => {
                // An array with no length runs on to the end of its block.
                let fitting = room.and_then(|room| room.checked_div(state.size_of(element)));
                let length = if length == 0 {
                    fitting.unwrap_or(0)
                } else {
                    length
                };
                self.add_items(part, element, length, 0, nesting);
                return part;
            }
            Shape::Record(_) if part > self.part_limit => {
                Content::Folded("…".into(), More::Items(span.start, size))
            }
            Shape::Record(fields) => {
                Content::Members(self.add_members(part, cell, fields, nesting))
            }
            _ if room.is_some_and(|room| room < size) => Content::Nothing,
            Shape::Pointer(to) => Content::Pointer(self.pointer(part, cell, to)),
            _ => (self.viewer.number(cell)).map_or(Content::Unset, Content::Value),
        };
        self.map.parts[part].content = content;
        part
    }

    fn add_members(
        &mut self,
        whole: usize,
        cell: Cell,
        fields: &[Field],
        nesting: usize,
    ) -> Vec<usize> {
        let mut members = Vec::new();
        for (field, inner) in fields.iter().filter_map(|it| Some((it, cell.member(it)?))) {
            let shape = self.state.shape(inner.of);
            if let (true, Shape::Record(fields)) = (field.anonymous, shape) {
                members.extend(self.add_members(whole, inner, fields, nesting));
                continue;
            }
            let name = self.map.parts[whole].name.member(&field.name);
            let member = self.add_value(field.name.clone(), name, inner, nesting + 1);
            let span = self.spans[member].clone();
            let content = &mut self.map.parts[member].content;
            match (&mut *content, shape) {
                (Content::Pointer(pointer), Shape::Pointer(to)) => {
                    pointer.is_link = to.ty == cell.of.ty
                }
                // A name in a struct is read as a word, unless a pointer picks out one of its letters.
                (Content::Items { string, .. }, Shape::Array { element, .. })
                    if element.ty == Ty::Char
                        && (self.aimed_at.range(span.clone())).all(|&at| at == span.start) =>
                {
                    let is_unset = self
                        .state
                        .number(Cell::in_memory(element, span.start))
                        .is_none();
                    let word = string.take().map(Content::Value);
                    if let Some(word) = word.or(is_unset.then_some(Content::Unset)) {
                        *content = word;
                        self.map.parts[member].name.is_path = false;
                        self.map.parts.truncate(member + 1);
                        self.spans.truncate(member + 1);
                    }
                }
                _ => {}
            }
            members.push(member);
        }
        members
    }

    fn pointer(&mut self, part: usize, cell: Cell, to: Type) -> Pointer {
        let address = self.state.number(cell);
        let target = address.map_or(Target::Unset, |address| {
            let text = || self.viewer.text(cell.of, address);
            let is_file = self.machine.library.describe_file(address).is_some();
            let memory = &self.state.memory;
            let kind = memory.occupant(address).map(|object| object.kind);

            let has_ended =
                matches!(kind, Some(Kind::Heap(_) | Kind::Local(_))) && is_address(address);
            if address == 0 {
                Target::Null
            } else if is_file || pointer::function(address).is_some() {
                Target::Named(text())
            } else if memory.live(address).is_some() || has_ended {
                self.waiting.push_back(Lead { part, address, to });
                // It is aimed once all the parts are known.
                Target::Unset
            } else {
                Target::Invalid(text())
            }
        });
        Pointer {
            address,
            target,
            is_link: false,
        }
    }

    /// Makes a part an array. Its name has the index `first` for the first item.
    pub fn add_items(
        &mut self,
        whole: usize,
        element: Type,
        length: u64,
        first: i64,
        nesting: usize,
    ) {
        let (state, start) = (self.state, self.spans[whole].start);
        let (name, stride) = (self.map.parts[whole].name.clone(), state.size_of(element));
        let at = |index: u64| start.saturating_add(index.saturating_mul(stride));
        let cell = |index| Cell::in_memory(element, at(index));
        let is_row = self.map.parts[whole].label.parse::<u64>().is_ok();
        let string =
            (element.ty == Ty::Char).then(|| self.viewer.string(start, length as usize, is_row));
        let string = match string.flatten() {
            Some(ShownValue::Text(text)) => Some(text),
            _ => None,
        };
        let are_pointers = element.ty.is_pointer();
        let is_null = |index| are_pointers && state.number(cell(index)) == Some(0);
        let end_of_string = (string.as_ref()).and_then(|_| {
            (0..length)
                .take(1000)
                .find(|&it| state.number(cell(it)) == Some(0))
        });

        let share = if element.ty == Ty::Char {
            CHARACTERS
        } else {
            ITEMS
        };
        let mut shown: BTreeSet<u64> = match end_of_string {
            _ if length <= SHORT_ARRAY => (0..length).collect(),
            // Text may follow the string's end, as it does after `strtok`.
            Some(end) => {
                let is_text = |&index: &u64| state.number(cell(index)).is_some_and(|it| it != 0);
                let last = (0..share.min(length))
                    .rfind(is_text)
                    .map_or(end, |it| end.max(it + 1));
                (0..share.min(last + 1)).collect()
            }
            None => (0..length.min(POINTERS_SEARCHED))
                .filter(|&index| !is_null(index))
                .take(share as usize)
                .collect(),
        };
        let index_of = |address: u64| (address - start) / stride.max(1);
        for more in self.more {
            if let &More::Items(address, size) = more
                && size == stride
                && (start..at(length)).contains(&address)
            {
                shown.extend((index_of(address)..length).take(share as usize));
            }
        }
        shown.extend((self.aimed_at.range(start..at(length))).map(|&it| index_of(it)));

        let (mut items, mut index) = (Vec::new(), 0);
        while index < length {
            let has_room = self.map.parts.len() <= self.part_limit;
            let next = shown.range(index..).next().filter(|_| has_room);
            let next = next.copied().unwrap_or(length);
            let item = name.item(first + index as i64);
            // Folding a single item away would save no room.
            if next <= index + 1 && has_room {
                let part = self.add_value(index.to_string(), item, cell(index), nesting + 1);
                if string.is_some() && state.number(cell(index)) == Some(0) {
                    self.map.parts[part].content = Content::Value("'\\0'".into());
                }
                items.push(part);
                index += 1;
                continue;
            }
            let words = match next <= POINTERS_SEARCHED && (index..next).all(is_null) {
                true => "NULL".to_owned(),
                false => format!("+{}", grouped(next - index)),
            };
            let folded = Content::Folded(words, More::Items(at(index), stride));
            let label = format!("{index}–{}", next - 1);
            items.push(self.add_part(label, item, at(index)..at(next), folded));
            index = next;
        }
        let end = at(length);
        let is_last =
            (state.memory.live(start)).is_some_and(|it| it.bytes.len() == pointer::position(end));
        if nesting == 0 && is_last && self.aimed_at.contains(&end) {
            let item = name.item(first + length as i64);
            items.push(self.add_part(length.to_string(), item, end..end + 1, Content::Nothing));
        }
        self.map.parts[whole].content = Content::Items {
            items,
            string,
            are_pointers,
        };
    }
}
