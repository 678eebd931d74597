//! The diagram of a C program's memory: calls on the left, the heap on the right, and an arrow for
//! each pointer. All that is left for the page is to put each piece where it says.

mod arrange;
mod geometry;
mod links;
mod route;
mod shape;
pub mod words;
mod zoom;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gridstep_c::map::{AreaId, AreaKind, Content, LineNow, MemoryMap, More, Part};
use gridstep_c::{Debugger, Program};

use arrange::Arrangement;
pub use geometry::{Point, Rect};
use links::{Link, Links};
pub use route::Route;
use route::Router;
pub use shape::{Piece, Role};
use shape::{Shape, Shaper};
pub use zoom::Zoom;

const MARGIN: i32 = 12;
/// The room above each column for its heading.
const TOP: i32 = 24;
/// The room between the calls and the heap, in which arrows turn.
const CHANNEL: i32 = 42;
/// The height of the button that stands for the calls that are left out.
const FOLD_HEIGHT: i32 = 24;

/// Going further than this many steps at once is a jump, after which a tangled list is laid out afresh.
const LONGEST_STEP: u64 = 12;

/// It remembers what it last showed, so that things keep their place and changes can be marked.
#[derive(Default)]
pub struct Diagram {
    pub map: MemoryMap,
    /// One for each of the map's areas.
    pub figures: Vec<Figure>,
    pub arrows: Vec<Arrow>,
    pub calls_left_out: Option<Rect>,
    /// Where the heap's column begins.
    pub heap_left: i32,
    pub size: Point,
    /// It goes up whenever a figure moves.
    pub moves: u32,
    program: Option<Arc<Program>>,
    step: u64,
    /// The width that lists were wrapped to. It is 0 when they are due to be laid out again.
    width: i32,
    more: Vec<More>,
    has_asked_for_more: bool,
    keys: BTreeMap<Key, usize>,
    changed: BTreeSet<Key>,
    chosen: Option<Key>,
    arrangement: Arrangement,
}

/// An area as it is drawn.
pub struct Figure {
    pub rect: Rect,
    /// What is written above a block.
    pub caption: String,
    /// Their places are measured from the figure's corner.
    pub pieces: Vec<Piece>,
    id: AreaId,
}

pub struct Arrow {
    /// The pointer's part.
    pub from: usize,
    pub route: Route,
    /// The outline of its target, where an arrow alone might be taken to mean what is around that.
    pub ring: Option<Rect>,
}

/// Names a part from one step to the next: its area, and the labels that lead to it.
type Key = (AreaId, Vec<String>);

/// A map, with the index of the part that each key names.
type Keyed<'a> = (&'a MemoryMap, &'a BTreeMap<Key, usize>);

impl Diagram {
    /// Brings it up to date. Lists are wrapped to fit `width`.
    pub fn follow(&mut self, debugger: &Debugger, line_now: LineNow, width: i32) {
        let program = debugger.program();
        let is_same = (self.program.as_ref()).is_some_and(|it| Arc::ptr_eq(it, program));
        if !is_same || debugger.steps() == 0 && self.step > 0 {
            *self = Diagram::default();
            self.program = Some(program.clone());
        }
        let map = debugger.memory_map(&self.more, line_now);
        let distance = debugger.steps().abs_diff(self.step);
        let is_new = map != self.map;
        let is_next_view =
            !std::mem::take(&mut self.has_asked_for_more) && (is_new || distance > 0);
        let keys = keyed(&map);
        if is_next_view {
            self.changed = changes((&self.map, &self.keys), (&map, &keys));
        }
        (self.map, self.keys, self.step) = (map, keys, debugger.steps());
        if is_new || width != self.width {
            if width != self.width || distance > LONGEST_STEP {
                (self.size, self.heap_left) = Default::default();
            }
            self.width = width;
            self.lay_out(distance > LONGEST_STEP);
        }
    }

    pub fn show(&mut self, more: More) {
        self.more.push(more);
        self.has_asked_for_more = true;
    }

    /// Forgets where things were and what was unfolded, so that they are laid out afresh.
    pub fn tidy(&mut self) {
        (self.arrangement, self.more, self.width) = Default::default();
        self.has_asked_for_more = true;
    }

    /// The parts whose values are new since the diagram last showed another step.
    pub fn changed_parts(&self) -> BTreeSet<usize> {
        let parts = self.changed.iter().filter_map(|key| self.keys.get(key));
        parts.copied().collect()
    }

    /// The part that a person has picked out. It stays the same memory, whatever that comes to be called.
    pub fn chosen(&self) -> Option<usize> {
        self.keys.get(self.chosen.as_ref()?).copied()
    }

    /// Unfolds what a part stands for, or else chooses it, or lets it go if it was chosen.
    pub fn press(&mut self, part: usize) {
        match self.map.parts.get(part).and_then(Part::more) {
            Some(more) => self.show(more),
            None if self.chosen() == Some(part) => self.chosen = None,
            None => {
                let entry = self.keys.iter().find(|(_, it)| **it == part);
                self.chosen = entry.map(|(key, _)| key.clone());
            }
        }
    }

    /// Where a part is in the whole diagram.
    pub fn rect_of(&self, part: usize) -> Option<Rect> {
        let mut pieces = self.pieces_of(part);
        pieces.find_map(|(role, rect)| role.is_the_part().then_some(rect))
    }

    /// What an arrow to a part ends at. It takes in an index to the part's left, so as not to hide that.
    pub fn bounds_of(&self, part: usize) -> Option<Rect> {
        let rect = self.rect_of(part)?;
        let mut indexes = self
            .pieces_of(part)
            .filter(|(role, it)| *role == Role::Index && it.is_level_with(&rect));
        let left = indexes.next().map_or(rect.x, |(_, index)| index.x);
        Some(Rect::new(left, rect.y, rect.right() - left, rect.height))
    }

    fn pieces_of(&self, part: usize) -> impl Iterator<Item = (Role, Rect)> {
        let figure = &self.figures[self.map.parts[part].area];
        let pieces = figure.pieces.iter().filter(move |piece| piece.part == part);
        pieces.map(|piece| (piece.role, piece.rect.moved(figure.rect.corner())))
    }

    fn lay_out(&mut self, has_jumped: bool) {
        let (map, links) = (&self.map, Links::new(&self.map));
        let earlier = BTreeMap::from_iter(self.figures.iter().map(|it| (it.id, it.rect)));
        let shaper = Shaper::new(map, &links);
        let shapes = Vec::from_iter(
            (map.areas.iter()).map(|area| shaper.area(area, earlier.get(&area.id).map(Rect::size))),
        );

        // The calls' column only grows, so that the heap does not sway as calls come and go.
        let frames = map.areas.iter().take_while(|it| it.kind.is_frame()).count();
        let widest = shapes[..frames].iter().map(|shape| shape.size.x).max();
        self.heap_left = (self.heap_left).max(MARGIN + widest.unwrap_or(0) + CHANNEL);
        let (mut rects, mut top) = (Vec::new(), TOP);
        let column =
            |top, height| Rect::new(MARGIN, top, self.heap_left - CHANNEL - MARGIN, height);
        let mut calls_left_out = None;
        for (area, shape) in map.areas.iter().zip(&shapes).take(frames) {
            rects.push(column(top, shape.size.y));
            top += shape.size.y + 6;
            if area.kind == AreaKind::OuterCall
                && map.calls_left_out > 0
                && calls_left_out.is_none()
            {
                calls_left_out = Some(column(top, FOLD_HEIGHT));
                top += FOLD_HEIGHT + 6;
            }
        }
        self.calls_left_out = calls_left_out;

        let room = self.width - self.heap_left - 2 * MARGIN;
        let mut placed = (self.arrangement).place(map, &links, &shapes, room, has_jumped);
        placed.sort_by_key(|block| block.area);
        let origin = Point::new(self.heap_left, TOP + 12);
        rects.extend(placed.iter().map(|block| block.rect.moved(origin)));

        let figure = |(index, (shape, rect)): (usize, (Shape, Rect))| {
            let area = &map.areas[index];
            let is_first = index >= frames && placed[index - frames].is_first;
            Figure {
                rect,
                caption: words::caption(area, is_first),
                pieces: shape.pieces,
                id: area.id,
            }
        };
        self.figures = (shapes.into_iter().zip(rects).enumerate().map(figure)).collect();
        let has_moved =
            |it: &Figure| (earlier.get(&it.id)).is_some_and(|old| old.corner() != it.rect.corner());
        self.moves += u32::from(self.figures.iter().any(has_moved));
        for figure in &self.figures {
            let right = figure.rect.right().max(figure.caption_rect().right());
            self.size.x = self.size.x.max(right + 2 * MARGIN);
            self.size.y = self.size.y.max(figure.rect.bottom() + 2 * MARGIN);
        }
        self.arrows = self.route_arrows(&links);
    }

    /// The heap's arrows go first and the innermost call's last, so that those that change least often
    /// are not pushed about by the others.
    fn route_arrows(&self, links: &Links) -> Vec<Arrow> {
        let map = &self.map;
        let mut router = Router::new(self.size, &self.figures, self.calls_left_out);
        let mut pointers = Vec::from_iter((0..map.parts.len()).filter_map(|part| {
            let target = map.parts[part].target()?;
            Some((part, self.rect_of(part)?, self.bounds_of(target)?))
        }));
        pointers.sort_by_key(|&(part, from, to)| {
            let area = &map.areas[map.parts[part].area];
            let is_frame = area.kind.is_frame();
            let length = (to.x - from.x).abs() + (to.y - from.y).abs();
            (
                is_frame,
                !links.is_branch(part),
                if is_frame { 0 } else { length },
            )
        });
        let arrow = |(part, from, to): (usize, Rect, Rect)| {
            let start = links.dot(part, from);
            let is_plain = self.pieces_of(part).any(|(role, _)| role == Role::Cell);
            // It keeps off the member's name, unless it leads back to what may be just above.
            let exits = match links.of(part) {
                _ if is_plain => route::RIGHT,
                Some(Link::Back) => route::ANY,
                _ => route::ANY_BUT_UP,
            };
            let branch = links
                .is_branch(part)
                .then(|| router.branch(start, from, to));
            Arrow {
                from: part,
                route: (branch.flatten()).unwrap_or_else(|| router.around(start, from, exits, to)),
                ring: (map.parts[part].target())
                    .filter(|&target| is_inner(map, target))
                    .and_then(|target| self.rect_of(target)),
            }
        };
        pointers.into_iter().map(arrow).collect()
    }
}

impl Figure {
    fn caption_rect(&self) -> Rect {
        Rect::new(
            self.rect.x,
            self.rect.y - 12,
            shape::small_width(&self.caption),
            12,
        )
    }
}

/// Whether a part is within a variable or a block, other than as the first item of an array.
fn is_inner(map: &MemoryMap, part: usize) -> bool {
    let area = &map.areas[map.parts[part].area];
    let outermost = match area.kind.is_frame() {
        true => map.parts[area.whole].children(),
        false => std::slice::from_ref(&area.whole),
    };
    let begins = |whole: usize| match &map.parts[whole].content {
        Content::Items { items, .. } => items.first() == Some(&part),
        _ => false,
    };
    map.parts[part].content != Content::Nothing
        && !outermost.iter().any(|&it| it == part || begins(it))
}

fn keyed(map: &MemoryMap) -> BTreeMap<Key, usize> {
    let mut keyed = BTreeMap::new();
    let mut waiting = Vec::from_iter(map.areas.iter().map(|it| ((it.id, Vec::new()), it.whole)));
    while let Some(((area, labels), part)) = waiting.pop() {
        let mut taken = BTreeSet::new();
        for &child in map.parts[part].children() {
            // A variable that hides another has the same label.
            let mut label = map.parts[child].label.clone();
            while !taken.insert(label.clone()) {
                label.push('#');
            }
            waiting.push(((area, [&labels[..], &[label]].concat()), child));
        }
        keyed.insert((area, labels), part);
    }
    keyed
}

fn changes((old, earlier): Keyed, (new, keys): Keyed) -> BTreeSet<Key> {
    let frames = old.areas.iter().filter(|area| area.kind.is_frame());
    let Some(last_call) = frames.map(|area| area.id).max() else {
        return BTreeSet::new();
    };
    // What was not on the old map may only have been left out of it.
    let is_new = |(area, labels): &Key| {
        let had = |labels: &[String]| earlier.contains_key(&(*area, labels.to_vec()));
        match area {
            AreaId::Object(_) => !had(&[]) && old.blocks_left_out == 0,
            _ => !had(&labels[..1]) && (had(&[]) || *area > last_call),
        }
    };
    let has_changed = |&(key, part): &(&Key, &usize)| {
        let was = earlier.get(key).map(|&part| &old.parts[part].content);
        match (was, &new.parts[*part].content) {
            (_, Content::Members(_) | Content::Items { .. } | Content::Folded(..)) => false,
            (Some(Content::Pointer(was)), Content::Pointer(now)) => was.address != now.address,
            (Some(was), now) => was != now,
            (None, _) => is_new(key),
        }
    };
    let changed = keys.iter().filter(has_changed);
    changed.map(|(key, _)| key.clone()).collect()
}
