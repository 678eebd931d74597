//! The way that each arrow takes: round the boxes, with few turns, and apart from the other arrows.
//!
//! It is the cheapest path over a grid. Nothing is forbidden, since a cell in the middle of a table
//! can only be reached along the lines between the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridstep_c::map::AreaId;

use super::geometry::{PITCH, Point, Rect, rounded_up};
use super::shape::Role;
use super::{Figure, TOP};

const STEP_COST: u32 = 2;
const TURN_COST: u32 = 9;
const CELL_COST: u8 = 20;
const VALUE_COST: u8 = 200;
const LABEL_COST: u8 = 12;
const NEAR_COST: u8 = 3;
const SHARED_LANE_COST: u32 = 10;
const CROSSING_COST: u32 = 5;
const SLANT_COST: u32 = 60;

/// How many places one search may look at for the best way, and all of a diagram's together. After that
/// an arrow heads for its target, so that no diagram takes long.
const PATIENCE: usize = 30_000;
const PATIENCE_IN_ALL: usize = 150_000;

/// The straight end of an arrow, which has room for its head.
const LANDING: i32 = 2 * PITCH;
const HEAD: f64 = 7.5;
const CORNER: i32 = 9;

/// The ways out of a cell, as indexes of [`DIRECTIONS`].
pub const RIGHT: &[usize] = &[0];
pub const ANY_BUT_UP: &[usize] = &[0, 1, 2];
pub const ANY: &[usize] = &[0, 1, 2, 3];

/// Right, down, left and up.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// From a pointer's dot to the edge of what it points to.
#[derive(Debug, PartialEq)]
pub struct Route {
    /// Its start, its corners and its end.
    pub points: Vec<Point>,
}

impl Route {
    /// The line as an SVG path, with round corners. It stops inside the head.
    pub fn line(&self) -> String {
        let points = &self.points;
        let mut path = format!("M{} {}", points[0].x, points[0].y);
        for corner in points.windows(3) {
            let [before, at, after] = [corner[0], corner[1], corner[2]];
            let radius = (distance(before, at).min(distance(at, after)) / 2.0).min(CORNER.into());
            let ((x1, y1), (x2, y2)) = (towards(at, before, radius), towards(at, after, radius));
            path += &format!("L{x1:.1} {y1:.1}Q{} {} {x2:.1} {y2:.1}", at.x, at.y);
        }
        let (x, y) = self.behind_tip(HEAD - 1.0);
        path + &format!("L{x:.1} {y:.1}")
    }

    /// The head as an SVG path.
    pub fn head(&self) -> String {
        let ((x, y), (tip_x, tip_y)) = (self.behind_tip(HEAD), self.behind_tip(0.5));
        let (across, down) = ((y - tip_y) / 2.0, (tip_x - x) / 2.0);
        let corner = |side: f64| format!("L{:.1} {:.1}", x + side * across, y + side * down);
        format!("M{tip_x:.1} {tip_y:.1}{}{}Z", corner(1.0), corner(-1.0))
    }

    fn behind_tip(&self, length: f64) -> (f64, f64) {
        let last = self.points.len() - 1;
        towards(self.points[last], self.points[last - 1], length)
    }
}

fn distance(from: Point, to: Point) -> f64 {
    f64::from(to.x - from.x).hypot((to.y - from.y).into())
}

fn towards(from: Point, to: Point, length: f64) -> (f64, f64) {
    let share = length / distance(from, to).max(1.0);
    let between = |from: i32, to: i32| f64::from(from) + f64::from(to - from) * share;
    (between(from.x, to.x), between(from.y, to.y))
}

fn advanced(point: Point, direction: usize, length: i32) -> Point {
    let (right, down) = DIRECTIONS[direction];
    Point::new(point.x + right * length, point.y + down * length)
}

/// The end of an arrow that lands from a point. At a corner it slants into the cell.
fn last_stretch(from: Point, direction: usize, target: Rect) -> Vec<Point> {
    let edge = advanced(from, direction, LANDING);
    let is_at_corner = direction.is_multiple_of(2) && [target.y, target.bottom()].contains(&from.y);
    if !is_at_corner {
        return vec![edge];
    }
    let inside = advanced(edge, direction, PITCH - 1);
    let down = if from.y == target.y { PITCH } else { -PITCH };
    vec![
        advanced(from, direction, PITCH),
        Point::new(inside.x, inside.y + down),
    ]
}

pub struct Router {
    bounds: Rect,
    /// What it costs to pass over each point of the grid.
    costs: Vec<u8>,
    /// Whether an arrow runs across each point, and whether one runs down it.
    lanes: Vec<[bool; 2]>,
    /// For each point and direction, the search that last reached it and the direction that it came in.
    reached: Vec<[(u32, u8); 4]>,
    searches: u32,
    places_seen: usize,
    blocks: Vec<Rect>,
}

impl Router {
    pub fn new(size: Point, figures: &[Figure], button: Option<Rect>) -> Router {
        let bounds = Rect::new(0, 0, rounded_up(size.x, PITCH), rounded_up(size.y, PITCH));
        let count = (bounds.width / PITCH + 1) as usize * (bounds.height / PITCH + 1) as usize;
        let mut router = Router {
            bounds,
            costs: vec![0; count],
            lanes: vec![[false; 2]; count],
            reached: vec![[(0, 0); 4]; count],
            searches: 0,
            places_seen: 0,
            blocks: figures.iter().map(|figure| figure.rect).collect(),
        };
        let headings = Rect::new(0, 0, bounds.width, TOP - PITCH);
        for rect in button.into_iter().chain([headings]) {
            router.charge(rect, LABEL_COST);
        }
        // Half of a line on the left edge would be cut off.
        router.charge(Rect::new(0, 0, 0, bounds.height), VALUE_COST);
        for figure in figures {
            let rect = figure.rect;
            if !matches!(figure.id, AreaId::Object(_)) {
                // An arrow may cross a call, but should keep off its title and its edge.
                router.charge(Rect::new(0, rect.y, rect.x + 96, 18), LABEL_COST);
                router.charge(Rect::new(rect.right(), rect.y, 0, rect.height), NEAR_COST);
            }
            router.charge(
                figure.caption_rect(),
                if figure.caption.is_empty() {
                    0
                } else {
                    LABEL_COST
                },
            );
            for piece in &figure.pieces {
                let at = piece.rect.moved(rect.corner());
                router.charge(at.grown(PITCH), NEAR_COST);
                match piece.role {
                    Role::Name | Role::Index => router.charge(at.grown(-1), LABEL_COST),
                    Role::Record | Role::Array => router.charge(at, 2 * NEAR_COST),
                    Role::Cell | Role::NamedCell | Role::Branch => {
                        router.charge(at, CELL_COST);
                        let value = Rect::new(at.x, at.bottom() - 24, at.width, 24);
                        router.charge(value.grown(-1), VALUE_COST);
                    }
                }
            }
        }
        router
    }

    fn index(&self, point: Point) -> Option<usize> {
        let columns = (self.bounds.width / PITCH + 1) as usize;
        (self.bounds.holds(point))
            .then(|| (point.y / PITCH) as usize * columns + (point.x / PITCH) as usize)
    }

    fn charge(&mut self, rect: Rect, cost: u8) {
        let along = |from, to| (rounded_up(from, PITCH)..=to).step_by(PITCH as usize);
        for y in along(rect.y, rect.bottom()) {
            for x in along(rect.x, rect.right()) {
                if let Some(index) = self.index(Point::new(x, y)) {
                    self.costs[index] = self.costs[index].max(cost);
                }
            }
        }
    }

    fn take(&mut self, points: Vec<Point>) -> Route {
        for pair in points.windows(2) {
            let is_down = (pair[1].y - pair[0].y).abs() > (pair[1].x - pair[0].x).abs();
            for length in (0..=distance(pair[0], pair[1]) as i32).step_by(PITCH as usize) {
                let (x, y) = towards(pair[0], pair[1], length.into());
                let nearest = |at: f64| at.round() as i32 + PITCH / 2;
                if let Some(index) = self.index(Point::new(nearest(x), nearest(y))) {
                    self.lanes[index][usize::from(is_down)] = true;
                }
            }
        }
        Route { points }
    }

    /// A slanting line from a node of a tree to its child, if that is just below with nothing in the way.
    pub fn branch(&mut self, start: Point, cell: Rect, child: Rect) -> Option<Route> {
        let middle = child.x + child.width / 2;
        let end = Point::new(start.x.clamp(middle - PITCH, middle + PITCH), child.y);
        let exit = Point::new(start.x, cell.bottom() + 3);
        let between = Rect::new(
            exit.x.min(end.x),
            exit.y,
            (exit.x - end.x).abs() + 1,
            end.y - exit.y,
        );
        let is_clear = (1..=36).contains(&between.height)
            && !self.blocks.iter().any(|block| block.overlaps(&between));
        // A long slant would meet the child too flatly for its head to show.
        let landing = (between.width > 3 * between.height)
            .then(|| Point::new(end.x + (exit.x - end.x).signum() * LANDING, end.y - 9));
        let points = [Some(start), Some(exit), landing, Some(end)];
        is_clear.then(|| self.take(points.into_iter().flatten().collect()))
    }

    /// A way that leaves the pointer's cell straight, in one of the directions given.
    pub fn around(&mut self, start: Point, cell: Rect, exits: &[usize], target: Rect) -> Route {
        let start = Point::new(rounded_up(start.x, PITCH), start.y);
        let patience = PATIENCE.min(PATIENCE_IN_ALL.saturating_sub(self.places_seen));
        let mut search =
            |haste, patience| self.search((start, exits), cell, target, haste, patience);
        let points = search(STEP_COST, patience).or_else(|| search(4 * STEP_COST, usize::MAX));
        self.take(points.unwrap_or_else(|| vec![start, target.corner()]))
    }

    /// The cost of arriving at a point of the grid. The pointer's own cell is free.
    fn cost(&self, point: Point, direction: usize, own: Rect) -> Option<u32> {
        let index = self.index(point)?;
        let lanes = self.lanes[index];
        let ground = if own.holds(point) {
            NEAR_COST
        } else {
            self.costs[index]
        };
        Some(
            STEP_COST
                + u32::from(ground)
                + u32::from(lanes[direction % 2]) * SHARED_LANE_COST
                + u32::from(lanes[1 - direction % 2]) * CROSSING_COST,
        )
    }

    /// The direction in which an arrow can land from a point, and the cost of that. It is least at the
    /// middle of the top or the bottom, and level with the first value at the sides. A cell with others all
    /// around it is entered at a corner.
    fn landing(&self, point: Point, own: Rect, target: Rect) -> Option<(usize, u32)> {
        let is_beside = target.y < point.y && point.y < target.bottom();
        let is_over = target.x < point.x && point.x < target.right();
        let is_at_corner = [target.y, target.bottom()].contains(&point.y);
        let direction = match () {
            _ if (is_beside || is_at_corner) && point.x == target.x - LANDING => 0,
            _ if is_over && point.y == target.y - LANDING => 1,
            _ if (is_beside || is_at_corner) && point.x == target.right() + LANDING => 2,
            _ if is_over && point.y == target.bottom() + LANDING => 3,
            _ => return None,
        };
        let off_centre = match is_beside {
            true => point.y - target.y - if target.height == 36 { 24 } else { 12 },
            false => point.x - target.x - target.width.min(72) / 2,
        };
        let last = self.cost(advanced(point, direction, PITCH), direction, own)?;
        let awkwardness = match is_at_corner {
            true if last < CELL_COST.into() => return None,
            true => SLANT_COST,
            false => 3 * (off_centre / PITCH).unsigned_abs(),
        };
        Some((direction, 3 * last + awkwardness))
    }

    /// A*. A `haste` above the cost of a step finds a way sooner, though perhaps not the best.
    fn search(
        &mut self,
        (start, exits): (Point, &[usize]),
        own: Rect,
        target: Rect,
        haste: u32,
        patience: usize,
    ) -> Option<Vec<Point>> {
        const LANDED: usize = DIRECTIONS.len();
        self.searches += 1;
        let near = target.grown(LANDING);
        // What every landing costs is left out, or the search would look everywhere for a cheaper one.
        let across =
            (near.x..=near.right()).flat_map(|x| [near.y, near.bottom()].map(|y| Point::new(x, y)));
        let down =
            (near.y..=near.bottom()).flat_map(|y| [near.x, near.right()].map(|x| Point::new(x, y)));
        let on_grid = across
            .chain(down)
            .filter(|at| at.x % PITCH == 0 && at.y % PITCH == 0);
        let unavoidable = on_grid
            .filter_map(|at| Some(self.landing(at, own, target)?.1))
            .min()?;
        let estimate = |at: Point| {
            let across = (near.x - at.x).max(at.x - near.right()).max(0);
            let down = (near.y - at.y).max(at.y - near.bottom()).max(0);
            haste * ((across + down) / PITCH) as u32
        };
        // Among equal estimates the way that has come furthest is tried first.
        let entry = |cost: u32, at: Point, direction: usize, from: usize| {
            (
                Reverse(cost + estimate(at)),
                cost,
                at.x,
                at.y,
                direction as u8,
                from as u8,
            )
        };
        let mut open = BinaryHeap::from_iter(exits.iter().map(|&it| entry(0, start, it, it)));
        for _ in 0..patience {
            self.places_seen += 1;
            let (_, cost, x, y, direction, from) = open.pop()?;
            let (at, direction) = (Point::new(x, y), usize::from(direction));
            if direction == LANDED {
                let (inward, _) = self.landing(at, own, target)?;
                let mut points = self.trace(start, at, from.into(), inward)?;
                points.extend(last_stretch(at, inward, target));
                return Some(points);
            }
            let index = self.index(at)?;
            if self.reached[index][direction].0 == self.searches {
                continue;
            }
            self.reached[index][direction] = (self.searches, from);
            let turn = |onward: usize| match (4 + onward - direction) % 4 {
                0 => Some(cost),
                2 => None,
                _ => (!own.holds(at)).then_some(cost + TURN_COST),
            };
            if let Some((inward, extra)) = self.landing(at, own, target) {
                open.extend(
                    turn(inward)
                        .map(|cost| entry(cost + extra - unavoidable, at, LANDED, direction)),
                );
            }
            for onward in 0..LANDED {
                let next = advanced(at, onward, PITCH);
                let is_new = (self.index(next))
                    .is_some_and(|it| self.reached[it][onward].0 != self.searches);
                if let (true, Some((cost, extra))) =
                    (is_new, turn(onward).zip(self.cost(next, onward, own)))
                {
                    open.push(entry(cost + extra, next, onward, direction));
                }
            }
        }
        None
    }

    /// Follows a search back from its landing, and gives the corners in the order of travel.
    fn trace(
        &self,
        start: Point,
        mut at: Point,
        mut direction: usize,
        inward: usize,
    ) -> Option<Vec<Point>> {
        let (mut points, mut onward) = (Vec::new(), inward);
        while at != start {
            if direction != onward {
                points.push(at);
            }
            let (_, from) = self.reached[self.index(at)?][direction];
            (at, onward, direction) = (advanced(at, direction, -PITCH), direction, from.into());
        }
        points.push(start);
        points.reverse();
        Some(points)
    }
}
