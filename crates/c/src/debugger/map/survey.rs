//! Choosing the calls and the blocks that go on the map, by following pointers from the variables.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::ptr::eq;

use gridstep_language::Place;
use gridstep_text::{counted, quote};

use super::heap::Heap;
use super::{Area, AreaId, AreaKind, Content, FREED, LineNow, MemoryMap, More, Name, Target};
use crate::debugger::cell::Cell;
use crate::debugger::inspect::Viewer;
use crate::machine::{Kind, Machine, Object, Shape, State, Type};
use crate::parser::ir::Ty;
use crate::program::{Home, Pc, Variable, pointer};

/// How many inner calls, blocks and lost blocks are shown at first, and again for each [`More`].
const CALLS: usize = 5;
const BLOCKS: usize = 40;
const LOST_BLOCKS: usize = 16;

pub struct Survey<'a> {
    pub machine: &'a Machine,
    pub state: &'a State,
    pub viewer: Viewer<'a>,
    pub more: &'a [More],
    line_now: LineNow<'a>,
    heap: &'a Heap,
    /// The addresses that pointers hold. The items there are shown, however far into an array.
    pub aimed_at: &'a BTreeSet<u64>,
    pub map: MemoryMap,
    /// The addresses that each part covers.
    pub spans: Vec<Range<u64>>,
    /// The part that is the whole of each object, by the object's address.
    objects: BTreeMap<u64, usize>,
    /// The pointers that are yet to be followed, and those that have been.
    pub waiting: VecDeque<Lead>,
    followed: Vec<Lead>,
    /// The number of parts at which the present variable or block has had its share.
    pub part_limit: usize,
}

/// A pointer to an object.
#[derive(Clone, Copy)]
pub struct Lead {
    pub part: usize,
    pub address: u64,
    pub to: Type,
}

pub fn map(machine: &Machine, more: &[More], line_now: LineNow) -> MemoryMap {
    let heap = Heap::new(&machine.state);
    let survey = |aimed_at: &BTreeSet<u64>| {
        let mut survey = Survey {
            machine,
            state: &machine.state,
            viewer: Viewer::new(machine),
            more,
            line_now,
            heap: &heap,
            aimed_at,
            map: MemoryMap::default(),
            spans: Vec::new(),
            objects: BTreeMap::new(),
            waiting: VecDeque::new(),
            followed: Vec::new(),
            part_limit: 0,
        };
        survey.add_frames();
        survey.add_blocks();
        survey.aim_pointers();
        let addresses = survey.followed.iter().map(|lead| lead.address).collect();
        (survey.map, addresses)
    };
    // Only a first look tells which items of the arrays are pointed to.
    let (_, aimed_at) = survey(&BTreeSet::new());
    survey(&aimed_at).0
}

fn start_of(address: u64) -> u64 {
    pointer::to_object(pointer::tag(address))
}

impl Survey<'_> {
    fn share(&self, usual: usize, request: More) -> usize {
        usual * (1 + self.more.iter().filter(|&&more| more == request).count())
    }

    fn line_of(&self, pc: Pc) -> Option<String> {
        let place = self.state.program.place(pc)?;
        let line = (self.line_now)(place)?;
        Some(self.state.program.line_in_words(Place { line, ..place }))
    }

    fn add_frames(&mut self) {
        let state = self.state;
        let mut depths = Vec::from_iter(state.visible_calls());
        let inner = self.share(CALLS, More::Calls);
        if depths.len() > inner + 2 {
            self.map.calls_left_out = depths.drain(inner..depths.len() - 1).count();
        }
        let innermost = state.innermost_call();
        depths.reverse();

        // A `static` variable is one object, which outlasts the calls that can name it.
        let is_static = |variable: &Variable| matches!(variable.home, Home::Static(_));
        let mut lasting = Vec::from_iter(state.global_variables().map(|it| (it, 0, None)));
        for function in state.program.functions.iter().filter(|it| it.is_visible) {
            let own = (function.variables.iter()).map(|&index| &state.program.variables[index]);
            for variable in own.filter(|it| is_static(it)) {
                let has_it = |&depth: &usize| state.variables_at(depth).any(|it| eq(it, variable));
                let depth = depths.iter().copied().rfind(has_it).unwrap_or(0);
                if lasting.iter().all(|known| known.0.home != variable.home) {
                    lasting.push((variable, depth, Some(&*function.name)));
                }
            }
        }
        if lasting.iter().any(|(variable, ..)| variable.name.is_some()) {
            self.add_area(AreaId::Globals, AreaKind::Globals, "Globals".into());
            self.add_variables(&lasting, innermost);
        }
        for depth in depths {
            let kind = match depth == innermost {
                true => AreaKind::InnermostCall,
                false => AreaKind::OuterCall,
            };
            let id = AreaId::Call(depth, state.stack.calls[depth].caller_statement.step);
            let area = self.add_area(id, kind, format!("{}()", self.function_at(depth)));
            self.map.areas[area].origin = self.line_of(state.pc_at(depth)).unwrap_or_default();
            let own = state.variables_at(depth).filter(|it| !is_static(it));
            self.add_variables(&Vec::from_iter(own.map(|it| (it, depth, None))), innermost);
        }
    }

    fn function_at(&self, depth: usize) -> &str {
        &self.state.program.functions[self.state.stack.calls[depth].function as usize].name
    }

    /// The calls of a recursion are told apart by their numbers, `main` being the first.
    fn call_in_words(&self, depth: usize) -> String {
        let (calls, name) = (&self.state.stack.calls, self.function_at(depth));
        let mut neighbours = [depth.wrapping_sub(1), depth + 1]
            .into_iter()
            .filter_map(|it| calls.get(it));
        match neighbours.any(|it| it.function == calls[depth].function) {
            true => format!("{name} (call {depth})"),
            false => name.to_owned(),
        }
    }

    fn add_area(&mut self, id: AreaId, kind: AreaKind, title: String) -> usize {
        self.map.areas.push(Area {
            id,
            kind,
            title,
            origin: String::new(),
            whole: self.map.parts.len(),
        });
        self.map.areas.len() - 1
    }

    /// Each comes with the depth of a call to read it in, and with its function if it is `static`.
    fn add_variables(&mut self, variables: &[(&Variable, usize, Option<&str>)], innermost: usize) {
        let state = self.state;
        let whole = self.add_part(String::new(), Name::default(), 0..0, Content::Nothing);
        let mut members = Vec::new();
        for &(variable, depth, function) in variables {
            let Some((text, cell)) = variable.name.clone().zip(state.cell_of(variable, depth))
            else {
                continue;
            };
            let is_named_at = |depth| {
                let meant = state.viewpoint(depth).variable(&text, None);
                meant.is_some_and(|it| eq(&state.program.variables[it], variable))
            };
            let is_here = depth == innermost || depth == 0 && is_named_at(innermost);
            let owner = || function.map_or_else(|| self.call_in_words(depth), str::to_owned);
            let name = Name {
                call: (!is_here).then(|| (depth, owner())),
                is_path: is_named_at(depth),
                text: text.clone(),
            };
            self.allow_parts();
            let label = function.map_or(text.clone(), |it| format!("{text} in {it}()"));
            let part = self.add_value(label, name, cell, 0);
            self.objects.extend(cell.address().map(|it| (it, part)));
            members.push(part);
        }
        self.map.parts[whole].content = Content::Members(members);
    }

    fn add_blocks(&mut self) {
        // Blocks are named as the running function would name them, if it can.
        let MemoryMap { areas, parts, .. } = &self.map;
        let is_outer = |lead: &Lead| areas[parts[lead.part].area].kind != AreaKind::InnermostCall;
        self.waiting.make_contiguous().sort_by_key(is_outer);
        self.follow(self.share(BLOCKS, More::Blocks));
        for &more in self.more {
            let More::From(address) = more else { continue };
            let leads_there = |lead: &&Lead| start_of(lead.address) == address;
            let lead = self.followed.iter().find(leads_there).copied();
            self.waiting.extend(lead);
            self.follow(BLOCKS);
        }

        // What no variable on the map leads to is held by a call that is left out, or else is lost.
        let Heap { held, lost } = self.heap;
        if (self.followed.iter()).all(|lead| self.has_object(lead.address)) {
            self.add_unnamed(held, self.share(BLOCKS, More::Blocks));
        }
        self.add_unnamed(
            lost,
            self.map.areas.len() + self.share(LOST_BLOCKS, More::Blocks),
        );
        let is_heap = |area: &&Area| matches!(area.kind, AreaKind::Heap | AreaKind::Lost);
        self.map.blocks_left_out =
            held.len() + lost.len() - self.map.areas.iter().filter(is_heap).count();
        self.map.lost_blocks = lost.len();
    }

    /// Adds blocks, with those that they lead to, until the map has `limit` areas.
    fn add_unnamed(&mut self, addresses: &[u64], limit: usize) {
        let memory = &self.state.memory;
        for object in addresses.iter().filter_map(|&it| memory.live(it)) {
            if self.map.areas.len() >= limit {
                break;
            }
            if !self.has_object(object.address()) {
                self.add_object(object, None);
                self.follow(limit.saturating_sub(self.map.areas.len()));
            }
        }
    }

    fn has_object(&self, address: u64) -> bool {
        self.objects.contains_key(&start_of(address))
    }

    /// Adds at most this many blocks, the nearest first.
    fn follow(&mut self, most: usize) {
        let limit = self.map.areas.len() + most;
        // A pointer into the middle of a block waits, as one to its start gives it a better name.
        let mut inner = VecDeque::new();
        loop {
            let (lead, is_due) = match self.waiting.pop_front() {
                Some(lead) if pointer::offset(lead.address) != 0 => {
                    inner.push_back((lead, self.map.areas.len() < limit));
                    continue;
                }
                Some(lead) => (lead, self.map.areas.len() < limit),
                None => match inner.pop_front() {
                    Some(waited) => waited,
                    None => return,
                },
            };
            self.followed.push(lead);
            if is_due && !self.has_object(lead.address) {
                match self.state.memory.live(lead.address) {
                    Some(object) => self.add_object(object, Some(lead)),
                    None => self.add_gone(lead),
                }
            }
        }
    }

    fn add_gone(&mut self, lead: Lead) {
        let (state, start) = (self.state, start_of(lead.address));
        let object = state.memory.remembered(start);
        let ended = object.and_then(|object| self.line_of(object.ended?));
        let (title, origin) = match state.memory.occupant(start).map(|object| object.kind) {
            Some(Kind::Heap(_)) => {
                let line = ended.map(|line| format!(" on {line}"));
                (
                    FREED,
                    format!("a block that was freed{}", line.unwrap_or_default()),
                )
            }
            _ => {
                let name = object.and_then(|object| match object.kind {
                    Kind::Local(index) => state.program.variables[index].name.as_deref(),
                    _ => None,
                });
                let name = name.map_or("a variable".to_owned(), quote);
                ("ended", format!("{name}, which no longer exists"))
            }
        };
        let area = self.add_area(AreaId::Object(start), AreaKind::Gone, title.into());
        self.map.areas[area].origin = origin;
        let name = self.map.parts[lead.part].name.followed();
        let whole = self.add_part(String::new(), name, 0..u64::MAX, Content::Nothing);
        self.objects.insert(start, whole);
    }

    fn add_object(&mut self, object: &Object, lead: Option<Lead>) {
        let (state, start) = (self.state, object.address());
        let size = object.bytes.len() as u64;
        let (element, length) = self.items_of(object, lead);
        let stride = state.size_of(element).max(1) as i64;

        // The block is named after the pointer that first led to it, which may point to a later item.
        let number = self.map.areas.iter().filter(|it| !it.kind.is_frame());
        let unnamed = Name::of_block(number.count() + 1);
        let pointer = lead.and_then(|lead| {
            let (name, offset) = (
                &self.map.parts[lead.part].name,
                pointer::offset(lead.address),
            );
            let name = match state.type_name(lead.to) == state.type_name(element) {
                true => name.clone(),
                false => name.cast(&state.type_name(element)),
            };
            let is_item = offset % stride == 0 && (length != 1 || offset == 0);
            (is_item && !name.is_long()).then_some((name, offset / stride))
        });

        let bytes = counted(size as usize, "byte");
        let (kind, title, origin) = match object.kind {
            Kind::Heap(pc) => {
                let line = self.line_of(pc).map(|line| format!(" allocated on {line}"));
                let kind = match self.heap.lost.contains(&start) {
                    true => AreaKind::Lost,
                    false => AreaKind::Heap,
                };
                (kind, None, bytes + &line.unwrap_or_default())
            }
            Kind::Text => (
                AreaKind::Other,
                Some("constant".into()),
                "a string constant".into(),
            ),
            _ => {
                let place = match object.kind {
                    Kind::Local(_) => "stack",
                    Kind::Library(name) => name,
                    _ => "static",
                };
                (AreaKind::Other, Some(place.into()), state.describe(start))
            }
        };
        let area = self.add_area(AreaId::Object(start), kind, String::new());
        self.allow_parts();
        let whole = match (length, pointer) {
            (1, pointer) => {
                let name = pointer.map_or(unnamed, |(name, _)| name.followed());
                self.add_value(String::new(), name, Cell::in_memory(element, start), 0)
            }
            (_, pointer) => {
                let (name, first) = pointer.unwrap_or((unnamed, 0));
                let span = start..start + size;
                let whole = self.add_part(String::new(), name, span, Content::Nothing);
                self.add_items(whole, element, length, -first, 0);
                let mut type_name = state.type_name(element);
                let outermost = type_name.find(['[', ')']).unwrap_or(type_name.len());
                type_name.insert_str(outermost, &format!("[{length}]"));
                self.map.parts[whole].type_name = type_name;
                whole
            }
        };
        self.map.areas[area].title = title.unwrap_or(self.map.parts[whole].type_name.clone());
        self.map.areas[area].origin = origin;
        self.objects.insert(start, whole);
    }

    /// The type and the number of an object's items. A block has no type of its own, so it takes the
    /// one that its allocation was converted to, or else a pointer's, or else it is plain bytes.
    fn items_of(&self, object: &Object, lead: Option<Lead>) -> (Type, u64) {
        let (state, size) = (self.state, object.bytes.len() as u64);
        let plain = |ty, unit| Type { ty, unit, depth: 0 };
        let declared = match object.kind {
            Kind::Heap(pc) => state.program.casts.get(&pc).and_then(|&(unit, ty)| {
                match state.shape(plain(ty, unit)) {
                    Shape::Pointer(to) if !state.types(to).is_vm(to.ty) => Some(to),
                    _ => None,
                }
            }),
            Kind::Text => Some(plain(Ty::Char, 0)),
            _ => state
                .variable_of(object)
                .map(|(_, of)| match state.shape(of) {
                    Shape::Array { element, .. } => element,
                    _ => of,
                }),
        };
        let others = self.waiting.iter().copied();
        let others = others.filter(|other| other.address == object.address());
        let mut types = declared
            .into_iter()
            .chain(lead.into_iter().chain(others).map(|it| it.to));
        let of = types.find(|&of| !of.ty.is_void() && state.size_of(of) > 0);
        let of = of.unwrap_or(plain(Ty::UChar, 0));
        match state.shape(of) {
            // A struct is shown even in a block that is too small for it, as that is a common mistake.
            Shape::Record(fields)
                if size < state.size_of(of) || fields.last().is_some_and(|it| it.flexible) =>
            {
                (of, 1)
            }
            _ if size < state.size_of(of) => (plain(Ty::UChar, 0), size),
            _ => (of, size / state.size_of(of)),
        }
    }

    fn aim_pointers(&mut self) {
        for &lead in &self.followed {
            let start = start_of(lead.address);
            let target = match self.objects.get(&start) {
                None => Target::Folded(More::From(start)),
                Some(&whole) => self
                    .part_at(whole, lead)
                    .map_or_else(|| Target::Invalid("out of bounds".into()), Target::Part),
            };
            if let Content::Pointer(pointer) = &mut self.map.parts[lead.part].content {
                pointer.target = target;
            }
        }
    }

    /// The outermost part that begins where a pointer points and is no larger than what it points to,
    /// or else the innermost part that holds the address.
    fn part_at(&self, part: usize, lead: Lead) -> Option<usize> {
        let span = &self.spans[part];
        let size = match lead.to.ty.is_void() {
            true => u64::MAX,
            false => self.state.size_of(lead.to),
        };
        if span.start == lead.address && span.end - span.start <= size {
            return Some(part);
        }
        let mut children = self.map.parts[part].children().iter();
        (children.find_map(|&child| self.part_at(child, lead)))
            .or(span.contains(&lead.address).then_some(part))
    }
}
