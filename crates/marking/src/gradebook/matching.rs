//! Finds each student on a roster. It never chooses between two.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use crate::class::is_number;
use crate::{Identity, System};

/// A student on a roster. The id and the aliases are [`comparable`].
pub(super) struct Person {
    pub label: String,
    pub id: String,
    /// Their user name, student number and email address.
    pub aliases: Vec<String>,
    /// As [`words`].
    pub name: Vec<String>,
    /// The [`words`] of Moodle's `Participant 123`, which stands for the name in anonymous marking.
    pub pseudonym: Vec<String>,
    /// Empty but for Moodle's group work.
    pub group: String,
    /// Whether it is the account with which a teacher sees Canvas as a student does.
    pub is_test_student: bool,
    pub rows: Vec<usize>,
}

/// Where a mark goes, by index among the people.
pub(super) enum RosterMatch {
    Nowhere,
    /// One student, or the members of a group.
    At(Vec<usize>),
    /// It fits several people, or one whom another mark fits too.
    Unsure(Vec<usize>),
    /// Its number is that of someone with another name.
    OtherName(usize),
}

impl RosterMatch {
    /// Why the mark is left out, to follow its student's label.
    pub fn doubt(&self, people: &[Person]) -> String {
        match self {
            RosterMatch::Nowhere | RosterMatch::At(_) => String::new(),
            RosterMatch::OtherName(other) => {
                format!(", whose number is that of {}", people[*other].label)
            }
            RosterMatch::Unsure(candidates) => {
                let names = candidates.iter().map(|&index| &*people[index].label);
                let names = Vec::from_iter(names).join(" or ");
                match candidates.len() {
                    1 => format!(", since another submission could also be that of {names}"),
                    _ => format!(", who could be {names}"),
                }
            }
        }
    }

    fn among(candidates: impl IntoIterator<Item = usize>) -> RosterMatch {
        match Vec::from_iter(candidates) {
            none if none.is_empty() => RosterMatch::Nowhere,
            one if one.len() == 1 => RosterMatch::At(one),
            several => RosterMatch::Unsure(several),
        }
    }
}

/// An id without what typing or a spreadsheet changes: capitals, spaces, leading zeros and `.0`.
pub(super) fn comparable(id: &str) -> String {
    match id.trim().trim_end_matches(".0") {
        number if is_number(number) => format!("{:0>1}", number.trim_start_matches('0')),
        _ => id.trim().to_lowercase(),
    }
}

/// A name without what a file's name may lose or change: capitals, accents and punctuation.
pub(super) fn words(name: &str) -> Vec<String> {
    let plain = |word: &str| String::from_iter(word.nfkd().filter(|c| c.is_alphanumeric()));
    let words = name.split(|c: char| c.is_whitespace() || ['_', '-', ','].contains(&c));
    let words = words.map(|word| plain(word).to_lowercase());
    words.filter(|word| !word.is_empty()).collect()
}

/// The people who have each key.
struct Index<K>(BTreeMap<K, BTreeSet<usize>>);

impl<K: Ord> Index<K> {
    fn new<I: IntoIterator<Item = K>>(people: &[Person], keys: impl Fn(&Person) -> I) -> Self {
        let mut index = BTreeMap::<K, BTreeSet<usize>>::new();
        for (place, person) in people.iter().enumerate() {
            for key in keys(person) {
                index.entry(key).or_default().insert(place);
            }
        }
        Index(index)
    }

    fn get(&self, key: &K) -> BTreeSet<usize> {
        self.0.get(key).cloned().unwrap_or_default()
    }
}

pub(super) fn places(
    students: &[&Identity],
    system: Option<System>,
    people: &[Person],
) -> Vec<RosterMatch> {
    let by_id = Index::new(people, |one| [one.id.clone()]);
    let by_alias = Index::new(people, |one| one.aliases.clone());
    let by_name = Index::new(people, |one| in_any_order(&one.name));
    let by_group = Index::new(people, |one| {
        (!one.group.is_empty()).then(|| words(&one.group))
    });
    // One system's ids are all of one kind. Gradescope's, for one, are a roster's student numbers.
    let found_in = |index: &Index<String>| {
        let named = students.iter().filter(|one| one.is_from_system());
        named.filter(|one| !index.get(&id(one)).is_empty()).count()
    };
    let of_system = match found_in(&by_alias) > found_in(&by_id) {
        true => &by_alias,
        false => &by_id,
    };
    let place = |student: &&Identity| match system {
        _ if !student.is_from_system() => {
            RosterMatch::among(&by_id.get(&id(student)) | &by_alias.get(&id(student)))
        }
        _ if let Some((name, number)) = student.moodle_participant_or_group() => {
            match by_group.get(&words(&name)) {
                members if !members.is_empty() => group(&name, members, people),
                _ => participant(&name, by_id.get(&comparable(&number)), people),
            }
        }
        // The numbers in its download are not in its gradebook.
        Some(System::Brightspace) => {
            let name = in_any_order(&words(&student.name));
            RosterMatch::among(name.iter().flat_map(|name| by_name.get(name)))
        }
        _ => RosterMatch::among(of_system.get(&id(student))),
    };
    let places = Vec::from_iter(students.iter().map(place));
    let mut claims = vec![0; people.len()];
    for place in &places {
        if let RosterMatch::At(found) = place {
            found.iter().for_each(|&index| claims[index] += 1);
        }
    }
    let unless_shared = |place| match place {
        RosterMatch::At(found) if found.iter().any(|&index| claims[index] > 1) => {
            RosterMatch::Unsure(found)
        }
        place => place,
    };
    places.into_iter().map(unless_shared).collect()
}

/// The second of two students with one id has a number after it, and is as likely as the first.
fn id(student: &Identity) -> String {
    let key = student.key();
    let first = key.split_once(" (").filter(|_| student.is_from_system());
    comparable(first.map_or(key, |(id, _)| id))
}

fn in_any_order(name: &[String]) -> Option<BTreeSet<String>> {
    (!name.is_empty()).then(|| name.iter().cloned().collect())
}

/// The members may be of several groups whose names differ only in punctuation, as `C` and `C++` do.
fn group(name: &str, members: BTreeSet<usize>, people: &[Person]) -> RosterMatch {
    let groups = BTreeSet::from_iter(members.iter().map(|&index| &*people[index].group));
    let mut members = Vec::from_iter(members);
    if groups.contains(name) {
        members.retain(|&index| people[index].group == name);
    } else if groups.len() > 1 {
        return RosterMatch::Unsure(members);
    }
    RosterMatch::At(members)
}

/// Moodle numbers groups and participants alike, so the name must fit too.
fn participant(name: &str, numbered: BTreeSet<usize>, people: &[Person]) -> RosterMatch {
    let own = words(name);
    let letters = |words: &[String]| words.concat().replace(char::is_numeric, "");
    let fits = |person: &Person| {
        let has_name = !person.name.is_empty() || !person.group.is_empty();
        let is_named = !person.name.is_empty() && person.name.iter().all(|word| own.contains(word));
        !has_name || is_named || letters(&own) == letters(&person.pseudonym)
    };
    match numbered.first() {
        Some(&index) if !fits(&people[index]) => RosterMatch::OtherName(index),
        _ => RosterMatch::among(numbered),
    }
}
