//! Telling lists from trees, by the members through which a struct points to its own kind.

use std::collections::{BTreeMap, BTreeSet};

use gridstep_c::map::{MemoryMap, Part};

use super::geometry::{PITCH, Point, Rect, rounded_up};

/// A link whose name has one of these leads back the way that the others came.
const BACKWARD_WORDS: [&str; 7] = [
    "prev", "prior", "pred", "parent", "back", "before", "father",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The one way on in a list.
    Next,
    /// The same, in a list that also links back.
    NextOfTwo,
    Back,
    /// One of a tree's ways down.
    Branch,
}

/// The kind of each part that is a link of a block.
pub struct Links(BTreeMap<usize, Link>);

impl Links {
    pub fn new(map: &MemoryMap) -> Links {
        let links_of = |whole: usize| {
            let is_link = |&it: &usize| map.parts[it].pointer().is_some_and(|it| it.is_link);
            Vec::from_iter(map.parts[whole].children().iter().copied().filter(is_link))
        };
        let blocks = || map.areas.iter().filter(|area| !area.kind.is_frame());
        let is_named_back = |part: &Part| {
            let label = part.label.to_lowercase();
            label == "up" || BACKWARD_WORDS.iter().any(|word| label.contains(word))
        };

        // Whatever its two links are called, a struct is of a list if neighbours point at each other.
        let is_mutual = |whole: usize| match links_of(whole)[..] {
            [first, second] => map.parts[second].target().is_some_and(|next| {
                let back = links_of(next)
                    .first()
                    .and_then(|&it| map.parts[it].target());
                back == Some(whole)
                    && ![first, second]
                        .iter()
                        .any(|&it| is_named_back(&map.parts[it]))
            }),
            _ => false,
        };
        let mutual = blocks().filter(|area| is_mutual(area.whole));
        let mutual = BTreeSet::from_iter(mutual.map(|area| &area.title));

        let mut kinds = BTreeMap::new();
        for area in blocks() {
            let links = links_of(area.whole);
            let (back, forward): (Vec<usize>, Vec<usize>) = links.iter().partition(|&&link| {
                links.len() > 1 && is_named_back(&map.parts[link])
                    || mutual.contains(&area.title) && link == links[0]
            });
            let kind = match (forward.len(), back.len()) {
                (1, 0) => Link::Next,
                (1, _) => Link::NextOfTwo,
                _ => Link::Branch,
            };
            kinds.extend(forward.into_iter().map(|link| (link, kind)));
            kinds.extend(back.into_iter().map(|link| (link, Link::Back)));
        }
        Links(kinds)
    }

    pub fn of(&self, part: usize) -> Option<Link> {
        self.0.get(&part).copied()
    }

    pub fn is_next(&self, part: usize) -> bool {
        matches!(self.of(part), Some(Link::Next | Link::NextOfTwo))
    }

    pub fn is_branch(&self, part: usize) -> bool {
        self.of(part) == Some(Link::Branch)
    }

    /// Where a pointer's arrow begins. The two arrows between neighbours in a list run side by side.
    pub fn dot(&self, part: usize, cell: Rect) -> Point {
        let middle = cell.x + cell.width / 2;
        let (x, above_bottom) = match self.of(part) {
            Some(Link::Branch) => (middle, 6),
            Some(Link::NextOfTwo) if cell.height > 24 => (rounded_up(middle, PITCH), 18),
            Some(Link::Back) if cell.height > 24 => (rounded_up(middle, PITCH), 6),
            _ => (rounded_up(middle, PITCH), 12),
        };
        Point::new(x, cell.bottom() - above_bottom)
    }
}
