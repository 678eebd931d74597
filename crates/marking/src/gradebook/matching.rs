//! Finds each marked student on a roster. It never chooses between two.

use std::collections::{BTreeMap, BTreeSet};

use crate::class::is_number;
use crate::{Identity, Mark};

/// A student on a roster. The id and the aliases are [`comparable`].
pub(super) struct Person {
    pub label: String,
    pub id: String,
    /// Their user name, student number and email address.
    pub aliases: Vec<String>,
    /// Whether it is the account with which a teacher sees Canvas as a student does.
    pub is_test_student: bool,
    pub rows: Vec<usize>,
}

/// Where a mark goes, by index among the people.
pub(super) enum RosterMatch {
    Nowhere,
    At(usize),
    /// It fits several people, or one whom another mark fits too.
    Unsure(Vec<usize>),
}

/// What a student is looked up by: their system's id, or else the stem of their file's name.
pub(super) fn key(student: &Identity) -> &str {
    match student.is_from_system() {
        true => &student.id,
        false => student.name.rsplit('/').next().unwrap_or_default(),
    }
}

/// An id without what typing or a spreadsheet changes: capitals, spaces, leading zeros and `.0`.
pub(super) fn comparable(id: &str) -> String {
    match id.trim().trim_end_matches(".0") {
        number if is_number(number) => format!("{:0>1}", number.trim_start_matches('0')),
        _ => id.trim().to_lowercase(),
    }
}

pub(super) fn places(marks: &[&Mark], people: &[Person]) -> Vec<RosterMatch> {
    type Index<'a> = BTreeMap<&'a str, BTreeSet<usize>>;
    let (mut by_id, mut by_alias) = (Index::new(), Index::new());
    for (index, person) in people.iter().enumerate() {
        by_id.entry(&person.id).or_default().insert(index);
        for alias in person.aliases.iter().filter(|alias| !alias.is_empty()) {
            by_alias.entry(alias).or_default().insert(index);
        }
    }
    let look_up = |index: &Index, student: &Identity| {
        let key = key(student);
        // The second of two students with one id has a number after it, and is as likely as the first.
        let key =
            (key.split_once(" (").filter(|_| student.is_from_system())).map_or(key, |(id, _)| id);
        index.get(&*comparable(key)).cloned().unwrap_or_default()
    };
    // One system's ids are all of one kind. Gradescope's, for one, are a roster's student numbers.
    let found_in = |index| {
        let students = marks.iter().map(|mark| &mark.student);
        (students.filter(|own| own.is_from_system() && !look_up(index, own).is_empty())).count()
    };
    let of_system = match found_in(&by_alias) > found_in(&by_id) {
        true => &by_alias,
        false => &by_id,
    };
    let candidates =
        Vec::from_iter(
            marks
                .iter()
                .map(|Mark { student, .. }| match student.is_from_system() {
                    true => look_up(of_system, student),
                    false => &look_up(&by_id, student) | &look_up(&by_alias, student),
                }),
        );
    let mut claims = vec![0; people.len()];
    for candidates in candidates.iter().filter(|own| own.len() == 1) {
        candidates.iter().for_each(|&index| claims[index] += 1);
    }
    let place = |candidates: BTreeSet<usize>| match Vec::from_iter(candidates)[..] {
        [] => RosterMatch::Nowhere,
        [only] if claims[only] == 1 => RosterMatch::At(only),
        ref several => RosterMatch::Unsure(several.into()),
    };
    candidates.into_iter().map(place).collect()
}
