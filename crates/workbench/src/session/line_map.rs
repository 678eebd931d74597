//! Follows lines from one version of a text to another.

use std::iter::zip;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// Comparing a huge paste line by line could take seconds, so more lines than this are one change.
const MOST_COMPARED: usize = 10_000;

/// Line numbers are counted from 1.
pub struct LineMap {
    /// The indices of the old lines that changed, and of the new lines in their place.
    changes: Vec<[Range<u32>; 2]>,
}

impl LineMap {
    /// Indentation does not count, so a statement is followed when Enter is typed in front of it.
    pub fn new(old: &str, new: &str) -> Self {
        let mut input = InternedInput::default();
        input.update_before(old.split('\n').map(str::trim));
        input.update_after(new.split('\n').map(str::trim));
        let (old, new) = (&input.before, &input.after);
        let same_start = zip(old, new).take_while(|(old, new)| old == new).count();
        let ends = zip(
            old[same_start..].iter().rev(),
            new[same_start..].iter().rev(),
        );
        let same_end = ends.take_while(|(old, new)| old == new).count();
        let changed = [old, new].map(|lines| same_start as u32..(lines.len() - same_end) as u32);
        let changes = if changed.iter().any(|lines| lines.len() > MOST_COMPARED) {
            vec![changed]
        } else {
            let diff = Diff::compute(Algorithm::Myers, &input);
            diff.hunks().map(|hunk| [hunk.before, hunk.after]).collect()
        };
        Self { changes }
    }

    /// Where a line of the old text is in the new one, unless it was deleted.
    pub fn forward(&self, line: usize) -> Option<usize> {
        self.follow(line, 0, 1)
    }

    /// Where a line of the new text was in the old one, unless it was added.
    pub fn back(&self, line: usize) -> Option<usize> {
        self.follow(line, 1, 0)
    }

    fn follow(&self, line: usize, from: usize, to: usize) -> Option<usize> {
        let index = u32::try_from(line.checked_sub(1)?).ok()?;
        let Some(change) = self
            .changes
            .iter()
            .rfind(|change| change[from].start <= index)
        else {
            return Some(line);
        };
        let (from, to) = (&change[from], &change[to]);
        let moved = match index.checked_sub(from.end) {
            Some(distance) => to.end.saturating_add(distance),
            None if to.is_empty() => return None,
            // A line among the changed ones is taken to have been edited where it stands.
            None => (to.start + index - from.start).min(to.end - 1),
        };
        Some(moved as usize + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::LineMap;

    #[test]
    fn a_line_is_followed_through_each_kind_of_edit() {
        for (new, line) in [
            ("z\na\n b\nc", Some(3)),
            ("a\n b\nz\nc", Some(2)),
            ("a\n b2\nc", Some(2)),
            ("a\n \nb\nc", Some(3)),
            (" b\nc", Some(1)),
            ("a b\nc", Some(1)),
            ("z\na\n b\nz\nc\nz", Some(3)),
            ("a\nc", None),
        ] {
            assert_eq!(LineMap::new("a\n b\nc", new).forward(2), line, "{new:?}");
        }
        assert_eq!(LineMap::new("a\nb", "z\na\nb").back(3), Some(2));
        assert_eq!(LineMap::new("a\nb", "z\na\nb").back(1), None);
    }

    #[test]
    fn a_huge_paste_is_one_change_and_the_lines_around_it_are_followed() {
        let text = |step: u64| {
            let lines = (0..500_000).map(|line: u64| format!("{}\n", line * line % step % 97));
            format!("first\n{step}\n{}{step}\nlast", lines.collect::<String>())
        };
        let map = LineMap::new(&text(7919), &text(104_729).replace("last", "new\nlast"));
        assert_eq!(map.changes.len(), 1);
        assert_eq!(
            (map.forward(1), map.forward(500_004)),
            (Some(1), Some(500_005))
        );
    }
}
