//! Turns the machine's memory into views.

use super::cell::Cell;
use super::{ArrayView, Debugger, Frame, ShownValue, Variable};
use crate::ObjectKey;
use crate::library::Library;
use crate::machine::{Kind, Machine, Object, Shape, State, Type};
use crate::parser::ir::Ty;
use crate::parser::type_name;
use crate::program::{self, Scalar, extended, pointer};

pub const FRAME_LIMIT: usize = 50;

/// The most items shown of one array, values shown of one variable, and characters of one string.
const ITEM_LIMIT: u64 = 128;
const VALUE_LIMIT: usize = 1200;
const TEXT_LIMIT: usize = 200;

/// How many pointers in a row are followed, and how many arrays and structs deep a value goes.
const POINTER_LIMIT: usize = 4;
const NESTING_LIMIT: usize = 16;

const ARRAY_LIMIT: usize = 2000;
const ARRAY_CELLS: std::ops::RangeInclusive<u64> = 8..=4096;

impl Debugger {
    /// The innermost calls, at most 50. After the program's end they are as it left them.
    pub fn frames(&self) -> Vec<Frame> {
        let state = &self.machine.state;
        let frames = state.visible_calls().take(FRAME_LIMIT);
        let innermost = state.innermost_call();
        let frames = frames.map(|depth| {
            let function = &state.program.functions[state.stack.calls[depth].function as usize];
            let is_unshadowed = |variable: &&program::Variable| {
                let found = variable
                    .name
                    .as_ref()
                    .and_then(|name| state.local_named(name, depth));
                found.is_some_and(|found| std::ptr::eq(found, *variable))
            };
            let variables = state.variables_at(depth).filter(is_unshadowed);
            Frame {
                function: function.name.clone(),
                place: state.program.place(state.pc_at(depth)),
                variables: variables
                    .filter_map(|variable| self.variable(variable, depth, innermost))
                    .collect(),
            }
        });
        frames.collect()
    }

    /// How many calls of the program's functions are under way, `main` included.
    pub fn depth(&self) -> usize {
        self.machine.state.visible_calls().count()
    }

    pub fn globals(&self) -> Vec<Variable> {
        let state = &self.machine.state;
        let innermost = state.innermost_call();
        let globals = state.global_variables();
        (globals.filter_map(|variable| self.variable(variable, 0, innermost))).collect()
    }

    /// What a path names now, or why it names nothing.
    pub fn value(&self, path: &str) -> Result<ShownValue, String> {
        let cell = self.machine.state.find(path)?;
        Ok(Viewer::new(&self.machine).value(cell))
    }

    /// The items of an array from `first` on, or those that a pointer leads to. A string gives its characters.
    pub fn items(&self, path: &str, first: usize) -> Result<ShownValue, String> {
        let state = &self.machine.state;
        let (whole, start) = (
            state.find(path)?,
            state.find(&format!("({path})[{first}]"))?,
        );
        let address = start.address().unwrap_or(0);
        let count = match state.shape(whole.of) {
            Shape::Array { length, .. } => length - first as u64,
            _ => state.room_at(address) / state.size_of(start.of).max(1),
        };
        Ok(Viewer::new(&self.machine).items(start.of, address, count))
    }

    fn variable(
        &self,
        variable: &program::Variable,
        depth: usize,
        innermost: usize,
    ) -> Option<Variable> {
        let state = &self.machine.state;
        let (name, cell) = (variable.name.clone()?, state.cell_of(variable, depth)?);
        let is_it = |index: usize| std::ptr::eq(&state.program.variables[index], variable);
        let is_meant_at = |depth| {
            state
                .viewpoint(depth)
                .variable(&name, None)
                .is_some_and(is_it)
        };
        let path = if (depth == 0 || depth == innermost) && is_meant_at(innermost) {
            name.clone()
        } else if is_meant_at(depth) {
            format!("{depth}:{name}")
        } else {
            let namesakes = state.viewpoint(depth).namesakes(&name);
            format!(
                "{depth}:{name}#{}",
                namesakes.into_iter().position(is_it)? + 1
            )
        };
        Some(Variable {
            path,
            name,
            type_name: state.type_name(cell.of),
            value: Viewer::new(&self.machine).value(cell),
        })
    }

    /// Every live variable and block of the heap that has from 8 to 4,096 cells. The heap has no
    /// types, so a block counts if it could be such an array. At most 2,000 are given.
    pub fn arrays(&self) -> Vec<ArrayView> {
        let state = &self.machine.state;
        let is_wanted = |object: &&Object| match (object.kind, state.variable_of(object)) {
            (Kind::Heap(_), _) => {
                (8..=8 * ARRAY_CELLS.end()).contains(&(object.bytes.len() as u64))
            }
            (_, Some((_, of))) => {
                let cells = state
                    .cell_type(of)
                    .map(|cell| object.bytes.len() as u64 / state.size_of(cell).max(1));
                cells.is_some_and(|cells| ARRAY_CELLS.contains(&cells))
            }
            _ => false,
        };
        let objects = state.memory.objects().filter(is_wanted).take(ARRAY_LIMIT);
        objects.map(|object| state.array_view(object)).collect()
    }

    /// `None` if the object has ended, or is yet to be made.
    pub fn array(&self, id: ObjectKey) -> Option<ArrayView> {
        let state = &self.machine.state;
        Some(state.array_view(state.memory.live(id.0)?))
    }
}

impl State {
    /// How many bytes there are from an address to the end of its object.
    fn room_at(&self, address: u64) -> u64 {
        (self.memory.live(address)).map_or(0, |object| object.bytes_from(address).len() as u64)
    }

    /// The type of an array's cells. For a struct, that of the cells of its largest member.
    fn cell_type(&self, mut of: Type) -> Option<Type> {
        loop {
            of = self.innermost(of).0;
            let Shape::Record(fields) = self.shape(of) else {
                return Scalar::of(of.ty).map(|_| of);
            };
            let members = fields.iter().map(|field| of.with(field.ty));
            of = members.max_by_key(|member| self.size_of(*member))?;
        }
    }

    fn array_view(&self, object: &Object) -> ArrayView {
        let variable = self.variable_of(object);
        let cell = variable.and_then(|(_, of)| self.cell_type(of));
        let target = |index: usize| {
            let address = self
                .memory
                .load_scalar(object.address() + 8 * index as u64, Scalar::U64)?;
            self.memory
                .live(address)
                .map(|target| ObjectKey(target.address()))
        };
        // Two small `int`s side by side can spell an address.
        let holds_numbers = variable
            .is_some_and(|(_, of)| matches!(self.shape(self.innermost(of).0), Shape::Number(_)));
        let words = if holds_numbers {
            0
        } else {
            object.bytes.len() / 8
        };
        let mut pointers: Vec<_> = (0..words).map(target).collect();
        if pointers.iter().all(Option::is_none) && !cell.is_some_and(|cell| cell.ty.is_pointer()) {
            pointers.clear();
        }
        let bytes = object.bytes.iter().enumerate();
        ArrayView {
            id: ObjectKey(object.address()),
            name: variable.map_or_else(
                || self.describe(object.address()),
                |(name, _)| name.to_owned(),
            ),
            bytes: bytes
                .map(|(at, &byte)| object.is_set(at).then_some(byte))
                .collect(),
            pointers,
        }
    }

    /// A type as C writes it, with the lengths that it has now.
    pub(super) fn type_name(&self, mut of: Type) -> String {
        let mut declarator = String::new();
        for _ in 0..NESTING_LIMIT {
            match self.shape(of) {
                Shape::Array { element, length } => {
                    if declarator.starts_with('*') {
                        declarator = format!("({declarator})");
                    }
                    declarator += &format!("[{length}]");
                    of = element;
                }
                Shape::Pointer(target) if !target.ty.is_func() => {
                    declarator.insert(0, '*');
                    of = target;
                }
                _ => break,
            }
        }
        let base = type_name(self.types(of), of.ty).replace("struct _IO_FILE", "FILE");
        let gap = if declarator.starts_with(['*', '(']) {
            " "
        } else {
            ""
        };
        format!("{base}{gap}{declarator}")
    }
}

/// Makes the view of one variable, within the limits.
pub struct Viewer<'a> {
    state: &'a State,
    library: &'a Library,
    values_left: usize,
    pointers: usize,
    nesting: usize,
}

impl<'a> Viewer<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        let Machine { state, library } = machine;
        Viewer {
            state,
            library,
            values_left: VALUE_LIMIT,
            pointers: 0,
            nesting: 0,
        }
    }

    pub fn value(&mut self, cell: Cell) -> ShownValue {
        if self.nesting == NESTING_LIMIT || self.values_left == 0 {
            return ShownValue::Scalar("…".to_owned());
        }
        self.values_left -= 1;
        self.nesting += 1;
        let value = match (self.state.shape(cell.of), cell.address()) {
            (Shape::Array { element, length }, Some(address)) => {
                self.array(element, address, length)
            }
            (Shape::Record(fields), _) => {
                let members = fields.iter().filter_map(|field| {
                    let name = if field.anonymous { "" } else { &field.name };
                    Some((name.to_owned(), self.value(cell.member(field)?)))
                });
                ShownValue::Struct(members.collect())
            }
            (Shape::Pointer(target), _) if let Some(address) = self.state.number(cell) => {
                ShownValue::Pointer {
                    text: self.text(cell.of, address),
                    target: self.target(target, address).map(Box::new),
                }
            }
            _ => (self.number(cell)).map_or(ShownValue::Unset, ShownValue::Scalar),
        };
        self.nesting -= 1;
        value
    }

    /// `None` if it is unset.
    pub fn number(&self, cell: Cell) -> Option<String> {
        match cell.of.ty {
            Ty::LongDouble => self.state.long_double(cell).map(extended::show),
            _ => Some(self.text(cell.of, self.state.number(cell)?)),
        }
    }

    /// A number or a pointer of this type.
    pub fn text(&self, of: Type, bits: u64) -> String {
        let names = &self.state.program.enum_names;
        match (of.ty, self.state.shape(of)) {
            (Ty::Enum(_), _) if let Some(name) = names.get(&(of.unit, of.ty, bits)) => name.clone(),
            (_, Shape::Pointer(target)) => self.pointer_text(target, bits),
            (Ty::Bool, _) if bits <= 1 => (bits == 1).to_string(),
            (Ty::Char, _) if is_readable(bits as u8) => {
                format!("'{}'", escaped(&char::from(bits as u8).to_string(), '\''))
            }
            (_, Shape::Number(scalar)) => scalar.show(bits),
            _ => bits.to_string(),
        }
    }

    fn array(&mut self, element: Type, address: u64, length: u64) -> ShownValue {
        let is_row = self.nesting > 1 && self.pointers == 0;
        if element.ty == Ty::Char
            && let Some(text) = self.string(address, length as usize, is_row)
        {
            return text;
        }
        self.items(element, address, length)
    }

    fn items(&mut self, element: Type, address: u64, length: u64) -> ShownValue {
        let stride = self.state.size_of(element);
        let mut items = Vec::new();
        for index in 0..length.min(ITEM_LIMIT) {
            if self.values_left == 0 {
                break;
            }
            let address = address.wrapping_add(index.wrapping_mul(stride));
            items.push(self.value(Cell::in_memory(element, address)));
        }
        let left_out = usize::try_from(length).unwrap_or(usize::MAX) - items.len();
        ShownValue::Array { items, left_out }
    }

    /// The string at an address, if the bytes look like one and not like a row of cells.
    pub fn string(&self, address: u64, length: usize, is_row: bool) -> Option<ShownValue> {
        let object = self.state.memory.live(address)?;
        let start = pointer::position(address);
        let bytes = object.bytes.get(start..)?;
        let bytes = &bytes[..bytes.len().min(length).min(TEXT_LIMIT + 1)];
        let end = bytes.iter().position(|&byte| byte == 0);
        let end = end.or((bytes.len() > TEXT_LIMIT).then_some(TEXT_LIMIT))?;
        let is_text = bytes[..end]
            .iter()
            .all(|&byte| is_readable(byte) || !byte.is_ascii());
        let is_set = (start..=start + end).all(|position| object.is_set(position));
        let is_cells = end == 0 && is_row || {
            let mut rest = (end + 1..bytes.len()).filter(|&at| object.is_set(start + at));
            object.kind != Kind::Text && rest.any(|at| (1..9).contains(&bytes[at]))
        };
        let more = if bytes[end] == 0 { "" } else { "…" };
        (is_text && is_set && !is_cells).then(|| {
            let text = self.state.program.encoding.show(&bytes[..end]);
            ShownValue::Text(format!("\"{}\"{more}", escaped(&text, '"')))
        })
    }

    fn pointer_text(&self, target: Type, address: u64) -> String {
        let state = self.state;
        let function =
            pointer::function(address).and_then(|index| state.program.functions.get(index));
        if let Some(text) = function
            .map(|it| it.name.clone())
            .or(self.library.describe_file(address))
        {
            return text;
        }
        let Some(object) = state.memory.live(address) else {
            return match state.memory.occupant(address).map(|object| object.kind) {
                _ if address == 0 => "NULL".to_owned(),
                Some(Kind::Heap(_)) => "freed memory".to_owned(),
                Some(Kind::Local(_)) => "a variable that has ended".to_owned(),
                _ => format!("{address:#x}"),
            };
        };
        let size = if target.ty.is_void() {
            u64::MAX
        } else {
            state.size_of(target)
        };
        // A line's number would go out of date at the next edit.
        let place = match object.kind {
            Kind::Heap(_) => "memory on the heap".to_owned(),
            _ => state.describe(object.address()).replace('`', ""),
        };
        match state.cell_name(address, size as usize) {
            _ if pointer::offset(address) < 0 => format!("before {place}"),
            Some(name) => format!("&{name}"),
            None => format!("{address:#x} ({})", place.trim_start_matches("memory ")),
        }
    }

    /// One value, or all that follow if the pointer seems to stand for an array.
    fn target(&mut self, of: Type, address: u64) -> Option<ShownValue> {
        let object = self
            .state
            .memory
            .live(address)
            .filter(|_| self.pointers < POINTER_LIMIT)?;
        let room = self.state.room_at(address);
        let count = room
            .checked_div(self.state.size_of(of))
            .filter(|&count| count > 0)?;
        let whole = self.state.variable_of(object).map(|(_, whole)| whole);
        let is_list =
            pointer::offset(address) == 0 && whole.is_none_or(|whole| whole.ty.is_array());
        self.pointers += 1;
        let text = (of.ty == Ty::Char).then(|| self.string(address, room as usize, false));
        let value = match text.flatten() {
            Some(text) => text,
            None if is_list && count > 1 => self.array(of, address, count),
            // An array that is pointed to is row 0 of the pointer, which is how it is named.
            None if of.ty.is_array() => self.items(of, address, 1),
            None => self.value(Cell::in_memory(of, address)),
        };
        self.pointers -= 1;
        Some(value)
    }
}

fn is_readable(byte: u8) -> bool {
    matches!(byte, b' '..=b'~' | b'\n' | b'\t' | b'\r')
}

/// Text as it would be written between these quotes.
fn escaped(plain: &str, quote: char) -> String {
    let mut text = String::new();
    for character in plain.chars() {
        match character {
            '"' | '\'' if character != quote => text.push(character),
            _ => text.extend(character.escape_debug()),
        }
    }
    text
}
