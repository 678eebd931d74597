//! The inside of one call or block: where its cells and their labels go.

use gridstep_c::map::{Area, AreaKind, Content, MemoryMap, Target};

use super::geometry::{PITCH, Point, Rect, rounded_up};
use super::links::{Link, Links};

const ROW: i32 = 24;
/// The height of a line of small print.
const SMALL_ROW: i32 = 12;
/// The width of a character of a value, and about that of a character of small print.
const CHARACTER: i32 = 8;
const SMALL_CHARACTER: i32 = 5;

const LEAST_CELL: i32 = 36;
const LEAST_ITEM: i32 = 24;
const LONGEST_TEXT: usize = 24;
/// An array goes on to another line after this width.
const LONGEST_LINE: i32 = 312;
/// A struct with more members has them one under another.
const MOST_COLUMNS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub part: usize,
    pub rect: Rect,
    pub role: Role,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Cell,
    /// A cell that has its member's name inside it, above the value.
    NamedCell,
    /// The same, but narrow, for a link of a tree.
    Branch,
    /// The edge of a struct, and that of an array, which is not drawn.
    Record,
    Array,
    /// A name to the left of a value.
    Name,
    Index,
}

impl Role {
    /// Whether the piece is the part itself, and not a label for it.
    pub fn is_the_part(self) -> bool {
        !matches!(self, Role::Name | Role::Index)
    }
}

#[derive(Default)]
pub struct Shape {
    pub size: Point,
    pub pieces: Vec<Piece>,
    /// How far down its first value is, below any indexes.
    pub inset: i32,
}

impl Shape {
    fn add(&mut self, part: usize, role: Role, rect: Rect, text: &str) {
        self.size = Point::new(
            self.size.x.max(rect.right()),
            self.size.y.max(rect.bottom()),
        );
        let text = text.to_owned();
        self.pieces.push(Piece {
            part,
            rect,
            role,
            text,
        });
    }

    fn append(&mut self, other: Shape, at: Point) {
        for piece in other.pieces {
            self.add(piece.part, piece.role, piece.rect.moved(at), &piece.text);
        }
    }

    /// Draws an edge around all that lies to the right of `left` and below the indexes.
    fn outlined(mut self, part: usize, role: Role, left: i32) -> Shape {
        let width = (self.size.x - left).max(LEAST_ITEM);
        let rect = Rect::new(left, self.inset, width, (self.size.y - self.inset).max(ROW));
        self.add(part, role, rect, "");
        self.pieces.rotate_right(1);
        self
    }
}

fn width(text: &str) -> i32 {
    let wide = text.chars().filter(|&c| c >= '\u{2e80}').count();
    CHARACTER * (text.chars().count() + wide).min(LONGEST_TEXT) as i32
}

pub fn small_width(text: &str) -> i32 {
    width(text) / CHARACTER * SMALL_CHARACTER
}

pub struct Shaper<'a> {
    map: &'a MemoryMap,
    links: &'a Links,
}

impl<'a> Shaper<'a> {
    pub fn new(map: &'a MemoryMap, links: &'a Links) -> Self {
        Self { map, links }
    }

    /// A block that is gone keeps the size that it had.
    pub fn area(&self, area: &Area, earlier_size: Option<Point>) -> Shape {
        let mut shape = Shape::default();
        if area.kind == AreaKind::Gone {
            let size = earlier_size.unwrap_or(Point::new(60, ROW));
            shape.add(area.whole, Role::Cell, Rect::of_size(size), &area.title);
        } else if area.kind.is_frame() {
            let variables = self.map.parts[area.whole].children();
            shape.append(self.rows(variables, PITCH), Point::new(0, ROW));
            let title = width(&area.title) + 2 * CHARACTER;
            shape.size.x = rounded_up(title.max(shape.size.x + PITCH).max(108), PITCH);
            shape.size.y = ROW.max(shape.size.y + if variables.is_empty() { 0 } else { PITCH });
        } else {
            shape = self.part(area.whole, &[area.whole], true);
        }
        shape
    }

    fn is_leaf(&self, part: usize) -> bool {
        !matches!(
            self.map.parts[part].content,
            Content::Members(_) | Content::Items { .. }
        )
    }

    fn text(&self, part: usize) -> &str {
        match &self.map.parts[part].content {
            Content::Unset => "?",
            Content::Value(text) | Content::Folded(text, _) => text,
            Content::Pointer(pointer) => match &pointer.target {
                Target::Unset => "?",
                Target::Null => "NULL",
                Target::Part(_) => "",
                Target::Folded(_) => "more",
                Target::Named(text) | Target::Invalid(text) => text,
            },
            _ => "",
        }
    }

    /// `NULL` and "more" are in small print, so that a pointer keeps its size whatever it holds.
    fn cell_width(&self, parts: impl IntoIterator<Item = usize>, least: i32) -> i32 {
        let needed = |part| match self.text(part) {
            "NULL" | "more" => LEAST_CELL,
            text => width(text) + CHARACTER,
        };
        rounded_up(
            parts.into_iter().map(needed).fold(least, i32::max),
            2 * PITCH,
        )
    }

    /// `peers` are the parts that it lines up with, as the rows of a table do. The first has the indexes.
    fn part(&self, part: usize, peers: &[usize], is_first: bool) -> Shape {
        match &self.map.parts[part].content {
            Content::Members(members) => self.record(part, members, peers),
            Content::Items {
                items,
                are_pointers,
                ..
            } if *are_pointers || !items.iter().all(|&item| self.is_leaf(item)) => {
                self.column(part, items)
            }
            Content::Items { items, string, .. } => {
                self.line(part, items, string.is_some(), peers, is_first)
            }
            _ => {
                let peers = peers.iter().copied().filter(|&peer| self.is_leaf(peer));
                let rect = Rect::new(0, 0, self.cell_width(peers, LEAST_CELL), ROW);
                let mut shape = Shape::default();
                shape.add(part, Role::Cell, rect, self.text(part));
                shape
            }
        }
    }

    /// Values one under another, each after its name.
    fn rows(&self, parts: &[usize], gap: i32) -> Shape {
        let label = |part: usize| &self.map.parts[part].label;
        let names = parts.iter().map(|&part| width(label(part))).max();
        let left = rounded_up(names.unwrap_or(0) + 10, PITCH);
        let leaves = Vec::from_iter(parts.iter().copied().filter(|&part| self.is_leaf(part)));
        let (mut shape, mut top) = (Shape::default(), 0);
        for &part in parts {
            let is_aligned = gap == 0 && self.is_leaf(part);
            let value = self.part(
                part,
                if is_aligned {
                    &leaves
                } else {
                    std::slice::from_ref(&part)
                },
                true,
            );
            shape.add(
                part,
                Role::Name,
                Rect::new(0, top + value.inset, left, ROW),
                label(part),
            );
            shape.append(value, Point::new(left, top));
            top = shape.size.y + gap;
        }
        shape
    }

    fn record(&self, part: usize, members: &[usize], peers: &[usize]) -> Shape {
        let of_kind = |kinds: &[Option<Link>]| {
            Vec::from_iter(
                members
                    .iter()
                    .copied()
                    .filter(|&it| kinds.contains(&self.links.of(it))),
            )
        };
        let (data, back) = (of_kind(&[None]), of_kind(&[Some(Link::Back)]));
        let (branches, next) = (
            of_kind(&[Some(Link::Branch)]),
            of_kind(&[Some(Link::Next), Some(Link::NextOfTwo)]),
        );
        let is_small = members.len() <= MOST_COLUMNS + branches.len()
            && members.iter().all(|&member| self.is_leaf(member));
        let mut shape = Shape::default();
        if !branches.is_empty() {
            let upper = [back, data].concat();
            let least = LEAST_ITEM * branches.len() as i32;
            shape = match is_small {
                true => self.columns(&upper, &[], ROW + PITCH, least),
                false => self.rows(&upper, 0),
            };
            let (top, each) = (
                shape.size.y,
                shape.size.x.max(least) / branches.len() as i32,
            );
            for (left, branch) in (0..).step_by(each as usize).zip(branches) {
                shape.add(
                    branch,
                    Role::Branch,
                    Rect::new(left, top, each, ROW),
                    self.text(branch),
                );
            }
        } else if is_small && !next.is_empty() {
            shape = self.columns(&[back, data, next].concat(), &[], ROW + SMALL_ROW, 0);
        } else if is_small
            && peers.len() > 1
            // An arrow from any but the last column would have to cross the others.
            && (members.iter().rev().skip(1)).all(|&it| self.map.parts[it].pointer().is_none())
        {
            shape = self.columns(members, peers, ROW + SMALL_ROW, 0);
        } else {
            shape.append(self.rows(members, 0), Point::default());
        }
        shape.outlined(part, Role::Record, 0)
    }

    /// Members side by side, each with its name inside it. The last is widened to fill `least`.
    fn columns(&self, members: &[usize], peers: &[usize], height: i32, least: i32) -> Shape {
        let mut shape = Shape::default();
        for (index, &member) in members.iter().enumerate() {
            let column = (peers.iter()).filter_map(|&it| self.map.parts[it].children().get(index));
            let name = small_width(&self.map.parts[member].label) + PITCH;
            let rest = if index + 1 == members.len() {
                least - shape.size.x
            } else {
                0
            };
            let width = self.cell_width(
                column.copied().chain([member]),
                name.max(LEAST_CELL).max(rest),
            );
            let rect = Rect::new(shape.size.x, 0, width, height);
            shape.add(member, Role::NamedCell, rect, self.text(member));
        }
        shape
    }

    /// Items one under another, each after its index.
    fn column(&self, part: usize, items: &[usize]) -> Shape {
        let label = |item: usize| &self.map.parts[item].label;
        let indexes = items.iter().map(|&item| small_width(label(item))).max();
        let left = rounded_up(indexes.unwrap_or(0) + PITCH, PITCH);
        let mut shape = Shape::default();
        for (position, &item) in items.iter().enumerate() {
            let (value, top) = (self.part(item, items, position == 0), shape.size.y);
            if position == 0 {
                shape.inset = value.inset;
            }
            shape.add(
                item,
                Role::Index,
                Rect::new(0, top + value.inset, left, ROW),
                label(item),
            );
            shape.append(value, Point::new(left, top));
        }
        shape.outlined(part, Role::Array, left)
    }

    /// Items side by side under their indexes. A string's letters have no quotes.
    fn line(
        &self,
        part: usize,
        items: &[usize],
        is_string: bool,
        peers: &[usize],
        is_first: bool,
    ) -> Shape {
        let parts = &self.map.parts;
        let is_folded = |item: usize| matches!(parts[item].content, Content::Folded(..));
        let is_text = |peer: usize| {
            matches!(
                parts[peer].content,
                Content::Items {
                    string: Some(_),
                    ..
                }
            )
        };
        let cells = peers.iter().filter(|&&peer| !is_text(peer));
        let cells = cells.flat_map(|&peer| parts[peer].children()).copied();
        let usual = self.cell_width(cells.filter(|&item| !is_folded(item)), LEAST_ITEM);
        let is_block = !self.map.areas[parts[part].area].kind.is_frame();
        let inset = if is_first && !(is_string && is_block) {
            SMALL_ROW
        } else {
            0
        };

        let mut shape = Shape {
            inset,
            ..Shape::default()
        };
        let mut at = Point::new(0, inset);
        for &item in items {
            let mut text = self.text(item);
            if is_string && let Some(letter) = text.strip_prefix('\'') {
                text = letter.strip_suffix('\'').unwrap_or(letter);
            }
            let width = match is_folded(item) || is_string && text.len() > 2 {
                true => self.cell_width([item], usual),
                false => usual,
            };
            if at.x + width > LONGEST_LINE && at.x > 0 && peers.len() == 1 {
                at = Point::new(0, at.y + ROW + inset + PITCH);
            }
            if inset > 0 && !is_folded(item) {
                shape.add(
                    item,
                    Role::Index,
                    Rect::new(at.x, at.y - inset, width, inset),
                    &parts[item].label,
                );
            }
            shape.add(item, Role::Cell, Rect::new(at.x, at.y, width, ROW), text);
            at.x += width;
        }
        shape.outlined(part, Role::Array, 0)
    }
}
