//! Follows a line from one version of a text to another.

/// Where line `number` of `old` is in `new`, both counted from 1. `None` if it was deleted.
///
/// The lines that the two share at the start and at the end are matched, and those between are
/// taken to have been edited where they stand.
pub fn follow(old: &str, new: &str, number: usize) -> Option<usize> {
    if old == new {
        return Some(number);
    }
    let is_same = |(a, b): &(&str, &str)| a == b;
    let (old_count, new_count) = (old.split('\n').count(), new.split('\n').count());
    let before = old
        .split('\n')
        .zip(new.split('\n'))
        .take_while(is_same)
        .count();
    let after = old
        .rsplit('\n')
        .zip(new.rsplit('\n'))
        .take_while(is_same)
        .count();
    let after = after.min(old_count.min(new_count) - before);
    if number <= before {
        Some(number)
    } else if number > old_count - after {
        Some(number + new_count - old_count)
    } else {
        // Typing Enter in the indentation leaves the statement on the last of the edited lines.
        let statement = old.split('\n').nth(number - 1)?.trim();
        let edited = (1..)
            .zip(new.split('\n'))
            .take(new_count - after)
            .skip(before);
        let matches = edited
            .filter(|(_, line)| line.trim() == statement)
            .map(|(own, _)| own);
        let in_place = Some(number.min(new_count - after)).filter(|&line| line > before);
        matches
            .min_by_key(|own: &usize| own.abs_diff(number))
            .or(in_place)
    }
}

#[cfg(test)]
mod tests {
    use super::follow;

    #[test]
    fn a_line_is_followed_through_each_kind_of_edit() {
        for (new, line) in [
            ("z\na\n b\nc", Some(3)),
            ("a\n b\nz\nc", Some(2)),
            ("a\n b2\nc", Some(2)),
            ("a\n \nb\nc", Some(3)),
            (" b\nc", Some(1)),
            ("a b\nc", Some(1)),
            ("a\nc", None),
        ] {
            assert_eq!(follow("a\n b\nc", new, 2), line, "{new:?}");
        }
    }
}
