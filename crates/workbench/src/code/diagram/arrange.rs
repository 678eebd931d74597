//! Where the blocks go: a list in a row, a tree from the top down, and anything else to the right of
//! what points to it.
//!
//! The rows and the parents of the last step are kept wherever they can be. So relinking a list turns
//! its arrows and leaves its blocks where they are.

use std::collections::BTreeMap;

use gridstep_c::map::{AreaId, MemoryMap};

use super::geometry::{PITCH, Point, Rect, rounded_up};
use super::links::{Link, Links};
use super::shape::Shape;

/// The room between neighbours in a list, between its lines, and between the levels of a tree.
const ALONG: i32 = 30;
const BETWEEN_LINES: i32 = 42;
const BETWEEN_LEVELS: i32 = 24;
/// The room between blocks that are one under another, which a caption fits in.
const STACKED: i32 = 18;

/// A row closes up once it has more holes than this, where blocks have gone.
const MOST_HOLES: usize = 12;

#[derive(Default)]
pub struct Arrangement {
    /// Every block is in one row, if only by itself. They are in the order in which they were placed.
    rows: Vec<Vec<(AreaId, Point)>>,
    /// The block, and the position among its pointers, that each block's row hangs from.
    parents: BTreeMap<AreaId, (AreaId, usize)>,
}

pub struct Placed {
    pub area: usize,
    pub rect: Rect,
    /// Whether it begins a structure.
    pub is_first: bool,
}

/// A place in a row. It has no area if its block has gone.
#[derive(Clone, Copy)]
struct Seat {
    id: AreaId,
    area: Option<usize>,
    size: Point,
}

/// Blocks that have been placed against each other.
#[derive(Default)]
struct Cluster(Vec<(Seat, Rect)>);

impl Cluster {
    fn add(&mut self, other: Cluster, x: i32, y: i32) {
        let moved = |(seat, rect): (Seat, Rect)| (seat, rect.moved(Point::new(x, y)));
        self.0.extend(other.0.into_iter().map(moved));
    }

    fn rects(&self) -> impl Iterator<Item = &Rect> {
        self.0.iter().map(|(_, rect)| rect)
    }

    fn left(&self) -> i32 {
        self.rects().map(|rect| rect.x).min().unwrap_or(0)
    }

    fn right(&self) -> i32 {
        self.rects().map(Rect::right).max().unwrap_or(0)
    }

    fn bottom(&self) -> i32 {
        self.rects().map(Rect::bottom).max().unwrap_or(0)
    }

    /// How far right `other` must go to be clear of this at every level.
    fn clearance(&self, other: &Cluster) -> i32 {
        let pairs = self
            .rects()
            .flat_map(|own| other.rects().map(move |it| (own, it)));
        let level = pairs.filter(|(own, it)| own.grown(BETWEEN_LEVELS / 2).is_level_with(it));
        level
            .map(|(own, it)| own.right() + PITCH - it.x)
            .max()
            .unwrap_or(0)
    }
}

struct Arranger<'a> {
    map: &'a MemoryMap,
    links: &'a Links,
    shapes: &'a [Shape],
    /// The parts that are pointers, for each area.
    pointers: Vec<Vec<usize>>,
    rows: Vec<Vec<Seat>>,
    row_of: BTreeMap<usize, usize>,
    /// The row that hangs from each area and position among its pointers, and the reverse.
    children: BTreeMap<(usize, usize), usize>,
    parents: BTreeMap<usize, (usize, usize)>,
}

impl Arrangement {
    pub fn place(
        &mut self,
        map: &MemoryMap,
        links: &Links,
        shapes: &[Shape],
        room: i32,
        has_jumped: bool,
    ) -> Vec<Placed> {
        let blocks = map
            .areas
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.kind.is_frame());
        let areas = BTreeMap::from_iter(blocks.clone().map(|(index, area)| (area.id, index)));
        let pointers = map.areas.iter().map(|area| {
            let leaves = map.leaves(area.whole).into_iter();
            leaves
                .filter(|&leaf| map.parts[leaf].pointer().is_some())
                .collect()
        });
        let mut arranger = Arranger {
            map,
            links,
            shapes,
            pointers: pointers.collect(),
            rows: Vec::new(),
            row_of: BTreeMap::new(),
            children: BTreeMap::new(),
            parents: BTreeMap::new(),
        };

        let seat = |id, earlier_size| {
            let area = areas.get(&id).copied();
            let size = area.map_or(earlier_size, |area| shapes[area].size);
            Seat { id, area, size }
        };
        for row in &self.rows {
            arranger.keep_row(
                row.iter().map(|&(id, size)| seat(id, size)).collect(),
                has_jumped,
            );
        }
        // New blocks stand in the order of the variables that point to them, so that few arrows cross.
        let frames = (0..map.areas.len()).filter(|&area| map.areas[area].kind.is_frame());
        let variables = frames.flat_map(|area| &arranger.pointers[area]);
        let named = Vec::from_iter(variables.filter_map(|&pointer| arranger.target(pointer)));
        for index in named.into_iter().chain(blocks.map(|(index, _)| index)) {
            if !arranger.row_of.contains_key(&index) {
                arranger.add_row(vec![seat(map.areas[index].id, Point::default())]);
            }
        }
        arranger.join_rows();
        let earlier = self
            .parents
            .iter()
            .filter_map(|(child, (parent, position))| {
                Some((*areas.get(child)?, (*areas.get(parent)?, *position)))
            });
        arranger.hang_rows(&Vec::from_iter(earlier), has_jumped);

        // A structure stands where the earliest of its blocks stood.
        let roots = (0..arranger.rows.len()).filter(|row| !arranger.parents.contains_key(row));
        let mut clusters = Vec::from_iter(roots.map(|row| arranger.row(row, room)));
        clusters.retain(|cluster| !cluster.0.is_empty());
        let rows_in = |cluster: &Cluster| {
            Vec::from_iter(
                cluster
                    .0
                    .iter()
                    .filter_map(|(seat, _)| Some(arranger.row_of[&seat.area?])),
            )
        };
        clusters.sort_by_cached_key(|cluster| rows_in(cluster).into_iter().min());

        *self = Arrangement::default();
        for (&row, &(parent, position)) in &arranger.parents {
            let parent = (map.areas[parent].id, position);
            self.parents
                .extend(arranger.rows[row].iter().map(|seat| (seat.id, parent)));
        }
        let (mut placed, mut top) = (Vec::new(), 0);
        let mut unsaved = arranger.rows.clone();
        for cluster in &clusters {
            let rows = rows_in(cluster)
                .into_iter()
                .map(|row| std::mem::take(&mut unsaved[row]));
            let rows = rows.filter(|row| !row.is_empty());
            self.rows
                .extend(rows.map(|row| row.iter().map(|it| (it.id, it.size)).collect()));
            let corner = Point::new(-cluster.left(), top);
            let seated = cluster
                .0
                .iter()
                .filter_map(|(seat, rect)| Some((seat.area?, rect)));
            placed.extend(seated.enumerate().map(|(index, (area, rect))| Placed {
                area,
                rect: rect.moved(corner),
                is_first: index == 0,
            }));
            let is_linked = cluster.0.len() > 1;
            top += cluster.bottom()
                + if is_linked {
                    BETWEEN_LINES
                } else {
                    BETWEEN_LEVELS
                };
        }
        placed
    }
}

impl Arranger<'_> {
    /// The block that a pointer leads to.
    fn target(&self, pointer: usize) -> Option<usize> {
        let area = self.map.parts[self.map.parts[pointer].target()?].area;
        (!self.map.areas[area].kind.is_frame()).then_some(area)
    }

    fn next_link(&self, area: usize) -> Option<usize> {
        (self.pointers[area].iter().copied()).find(|&pointer| self.links.is_next(pointer))
    }

    fn next(&self, area: usize) -> Option<usize> {
        self.target(self.next_link(area)?)
    }

    fn is_in_ring(&self, area: usize) -> bool {
        let onward = std::iter::successors(self.next(area), |&it| self.next(it));
        onward.take(self.row_of.len()).any(|it| it == area)
    }

    fn areas_in(&self, row: usize) -> Vec<usize> {
        self.rows[row].iter().filter_map(|seat| seat.area).collect()
    }

    fn add_row(&mut self, row: Vec<Seat>) {
        let index = self.rows.len();
        self.row_of
            .extend(row.iter().filter_map(|seat| Some((seat.area?, index))));
        self.rows.push(row);
    }

    fn keep_row(&mut self, mut row: Vec<Seat>, has_jumped: bool) {
        if has_jumped || row.iter().filter(|seat| seat.area.is_none()).count() > MOST_HOLES {
            row.retain(|seat| seat.area.is_some());
        }
        let areas = Vec::from_iter(row.iter().filter_map(|seat| seat.area));
        let are_linked = |pair: &[usize]| {
            self.next(pair[0]) == Some(pair[1]) || self.next(pair[1]) == Some(pair[0])
        };
        let is_tangled = has_jumped && !areas.windows(2).all(are_linked);
        // What was taken for a list may have turned out to be a tree.
        let is_branching = |&area: &usize| {
            self.pointers[area]
                .iter()
                .any(|&it| self.links.is_branch(it))
        };
        if is_tangled || areas.iter().any(is_branching) {
            (row.into_iter().filter(|seat| seat.area.is_some()))
                .for_each(|it| self.add_row(vec![it]));
        } else if !areas.is_empty() {
            self.add_row(row);
        }
    }

    /// Puts a row into another where a link leads to its first block, at the end or in the middle.
    fn join_rows(&mut self) {
        // A ring is broken at the last link to be joined, so this makes it begin with its oldest block,
        // unless a list leads into it.
        let mut areas = Vec::from_iter(self.row_of.keys().copied());
        areas.sort_by_cached_key(|&area| (self.is_in_ring(area), self.map.areas[area].id));
        for (area, next) in areas
            .iter()
            .filter_map(|&it| Some((it, self.next(it)?)))
            .collect::<Vec<_>>()
        {
            let (own, other) = (self.row_of[&area], self.row_of[&next]);
            let (before, joining) = (self.areas_in(own), self.areas_in(other));
            if own == other || joining[0] != next {
                continue;
            }
            let position = before.iter().position(|&it| it == area).unwrap_or(0) + 1;
            let onward = joining.last().and_then(|&last| self.next(last));
            if position < before.len() && onward.is_some_and(|it| self.row_of[&it] != own) {
                continue;
            }
            let mut seats = std::mem::take(&mut self.rows[own]);
            let inserted = std::mem::take(&mut self.rows[other]);
            let after = seats
                .iter()
                .position(|seat| seat.area == Some(area))
                .unwrap_or(0)
                + 1;
            // A hole that is in the right place is filled.
            let holes = seats[after..]
                .iter()
                .take(joining.len())
                .take_while(|it| it.area.is_none());
            let filled = after..after + holes.count();
            seats.splice(
                filled,
                inserted.into_iter().filter(|seat| seat.area.is_some()),
            );
            let row = own.min(other);
            self.row_of
                .extend(before.into_iter().chain(joining).map(|area| (area, row)));
            self.rows[row] = seats;
        }
    }

    /// A row hangs from the pointer that it hung from before, or else from any other that leads to it.
    /// If none does, it stays where it was.
    fn hang_rows(&mut self, earlier: &[(usize, (usize, usize))], has_jumped: bool) {
        let mut present = Vec::new();
        for &area in self.row_of.keys() {
            for (position, &pointer) in self.pointers[area].iter().enumerate() {
                if matches!(self.links.of(pointer), None | Some(Link::Branch)) {
                    present.extend(self.target(pointer).map(|child| (child, (area, position))));
                }
            }
        }
        let lasting = earlier.iter().filter(|edge| present.contains(edge));
        let broken = earlier.iter().filter(|_| !has_jumped);
        for &(child, from) in lasting.chain(&present).chain(broken) {
            let row = self.row_of[&child];
            let above = |row: &usize| Some(self.row_of[&self.parents.get(row)?.0]);
            let mut ancestors = std::iter::successors(Some(self.row_of[&from.0]), above);
            let is_taken = self.parents.contains_key(&row) || self.children.contains_key(&from);
            if !is_taken && ancestors.all(|ancestor| ancestor != row) {
                self.parents.insert(row, from);
                self.children.insert(from, row);
            }
        }
    }

    /// A row with all that hangs from it, on as many lines as it needs.
    fn row(&self, row: usize, room: i32) -> Cluster {
        let (mut cluster, mut at) = (Cluster::default(), Point::default());
        for &seat in &self.rows[row] {
            let block = self.block(seat, room);
            let (left, width) = (block.left(), block.right() - block.left());
            if at.x > 0 && at.x + width > room {
                at = Point::new(0, cluster.bottom() + BETWEEN_LINES);
            }
            cluster.add(block, at.x - left, at.y);
            at.x += width + ALONG;
        }
        cluster
    }

    /// A block with all that hangs from it.
    fn block(&self, seat: Seat, room: i32) -> Cluster {
        let mut cluster = Cluster(vec![(seat, Rect::of_size(seat.size))]);
        let Some(area) = seat.area else {
            return cluster;
        };
        let pointers = &self.pointers[area];
        let children = self.children.range((area, 0)..(area + 1, 0));
        let children =
            Vec::from_iter(children.map(|(&(_, at), &row)| (pointers.get(at).copied(), row)));
        let branches = Vec::from_iter(
            pointers
                .iter()
                .copied()
                .filter(|&it| self.links.is_branch(it)),
        );
        let cell = |pointer| {
            let mut pieces = self.shapes[area].pieces.iter();
            let piece = pieces.find(|it| Some(it.part) == pointer && it.role.is_the_part());
            piece.map_or(Rect::default(), |it| it.rect)
        };
        if !branches.is_empty() {
            let below = self.subtrees(&branches, children, seat.size.x, room);
            cluster.add(below, 0, seat.size.y + BETWEEN_LEVELS);
        } else if self.next_link(area).is_some() {
            // Each stands under its pointer, and the first lowest, so that their arrows do not cross.
            for (pointer, row) in children.into_iter().rev() {
                let top = cluster.bottom() + BETWEEN_LEVELS;
                cluster.add(self.row(row, room), cell(pointer).x, top);
            }
        } else {
            // Each arrow that has to turn needs a lane of its own.
            let left = seat.size.x + ALONG + PITCH * (children.len() as i32 - 1).clamp(0, 10);
            let mut top = 0;
            for (pointer, row) in children {
                let child = self.row(row, room - left);
                let inset = self
                    .areas_in(row)
                    .first()
                    .map_or(0, |&it| self.shapes[it].inset);
                let first_line = child.0[0].1.height.min(inset + 36);
                top = top.max(cell(pointer).bottom() - first_line);
                let height = child.bottom();
                cluster.add(child, left, top);
                top += height + STACKED;
            }
        }
        cluster
    }

    /// A node's children side by side, as close as they can be, around the middle of the node.
    fn subtrees(
        &self,
        branches: &[usize],
        mut children: Vec<(Option<usize>, usize)>,
        width: i32,
        room: i32,
    ) -> Cluster {
        // What is not a branch, such as the node's string, goes after the first branch.
        let side = |pointer| {
            branches
                .iter()
                .position(|&it| Some(it) == pointer)
                .map_or(1, |it| 2 * it)
        };
        children.sort_by_key(|&(pointer, _)| side(pointer));
        let (mut level, mut middles) = (Cluster::default(), Vec::new());
        for &(_, row) in &children {
            let subtree = self.row(row, room);
            let (root, left) = (subtree.0[0].1, level.clearance(&subtree));
            middles.push(left + root.x + root.width / 2);
            level.add(subtree, left, 0);
        }
        // An only child stands to its own side.
        let lean = match children[..] {
            [(pointer, _)] => (side(pointer).min(2) as i32 - 1) * (width / 2 + PITCH),
            _ => 0,
        };
        let middle = (middles.first().unwrap_or(&0) + middles.last().unwrap_or(&0)) / 2;
        let mut centred = Cluster::default();
        centred.add(
            level,
            rounded_up(width / 2 - middle + lean - PITCH / 2, PITCH),
            0,
        );
        centred
    }
}
