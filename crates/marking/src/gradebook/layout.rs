//! What each system keeps in which column of its roster.

use std::collections::BTreeMap;

use csv::StringRecord;

use super::matching::{Person, comparable};
use super::roster::Roster;
use super::{Gradebook, GradebookError};

pub(super) const MOODLE_GRADE: &str = "Grade";
pub(super) const MOODLE_COMMENT: &str = "Feedback comments";

/// The headings of the other things that a student is known by. An email address is told by its `@`.
#[rustfmt::skip]
const ALIASES: [&str; 6] =
    ["SIS User ID", "SIS Login ID", "Integration ID", "Student ID", "ID number", "Username"];
const NAMES: [&str; 4] = ["Student", "Full name", "First Name", "Last Name"];

pub(super) struct ImportLayout {
    pub score: usize,
    pub comment: Option<usize>,
    names: Vec<usize>,
    aliases: Vec<usize>,
}

/// The column that the system knows a student by, if the first of these rows holds its headings.
pub(super) fn id_column(book: Gradebook, rows: &[StringRecord]) -> Option<usize> {
    let named = |name| rows[0].iter().position(|own| is_same(own, name));
    match book {
        Gradebook::Canvas => named("ID"),
        Gradebook::Blackboard => named("Username"),
        // In any language, a worksheet's first column has a word and a number.
        Gradebook::Moodle => named("Identifier").or_else(|| {
            let is_student = |row: &StringRecord| {
                let number = participant(&row[0]);
                !number.is_empty() && number != row[0].trim()
            };
            let has_headings = rows[0].iter().filter(|own| !own.is_empty()).count() >= 3;
            (has_headings && !is_student(&rows[0]) && is_student(rows.get(1)?)).then_some(0)
        }),
    }
}

impl ImportLayout {
    pub fn of(roster: &Roster, title: &str) -> Result<ImportLayout, GradebookError> {
        let all_named = |names: &[&str]| -> Vec<usize> {
            let columns = |name: &&str| columns(roster, |heading| is_same(heading, name));
            names.iter().flat_map(columns).collect()
        };
        let (mut names, aliases) = (all_named(&NAMES), all_named(&ALIASES));
        let is_moodle = roster.book == Gradebook::Moodle;
        if is_moodle && names.is_empty() {
            names.extend(columns(roster, |_| true).get(roster.id_column + 1));
        }
        let mut found = columns(roster, |heading| heading == title);
        if found.is_empty() {
            found = columns(roster, |heading| {
                is_same(heading, title) || is_same(title_in(roster.book, heading), title)
            });
        }
        found.retain(|own| {
            *own != roster.id_column && !aliases.contains(own) && !names.contains(own)
        });
        if is_moodle && found.is_empty() {
            found.extend((all_named(&[MOODLE_GRADE]).pop()).or_else(|| translated_grade(roster)));
        }
        let title = title.to_owned();
        let [score] = found[..] else {
            let headings = found.iter().map(|&index| roster.headings[index].clone());
            return Err(match Vec::from_iter(headings) {
                headings if headings.len() > 1 => {
                    GradebookError::SeveralColumns { title, headings }
                }
                _ => GradebookError::NoSuchColumn {
                    title,
                    headings: roster.headings.clone(),
                },
            });
        };
        let comment = (all_named(&[MOODLE_COMMENT]).pop()).or_else(|| translated_comment(roster));
        Ok(ImportLayout {
            score,
            comment: comment.filter(|&comment| is_moodle && comment > score),
            names,
            aliases,
        })
    }

    /// A row with no id is nobody's, like Canvas's "Points Possible".
    pub fn people(&self, roster: &Roster) -> Vec<Person> {
        let mut people = Vec::<Person>::new();
        let mut places = BTreeMap::new();
        for (index, row) in roster.rows.iter().enumerate() {
            let id = match roster.book {
                Gradebook::Moodle => participant(&row[roster.id_column]),
                _ => row[roster.id_column].trim(),
            };
            if !id.is_empty() {
                let place = *places.entry(id).or_insert_with(|| {
                    people.push(self.person(id, row));
                    people.len() - 1
                });
                people[place].rows.push(index);
            }
        }
        people
    }

    fn person(&self, id: &str, row: &[String]) -> Person {
        let name = Vec::from_iter(self.names.iter().map(|&column| row[column].trim())).join(" ");
        let addresses = (row[..self.score].iter())
            .filter(|cell| !cell.trim().contains(' '))
            .filter_map(|cell| Some([&**cell, cell.split_once('@')?.0]));
        let aliases = self.aliases.iter().map(|&column| &*row[column]);
        Person {
            label: match name.trim() {
                "" => id.into(),
                name => format!("{name} ({id})"),
            },
            id: comparable(id),
            aliases: aliases.chain(addresses.flatten()).map(comparable).collect(),
            is_test_student: ["Student, Test", "Test Student"].contains(&&*name),
            rows: Vec::new(),
        }
    }
}

fn columns(roster: &Roster, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
    let is_wanted = |&index: &usize| {
        let heading = roster.headings[index].trim();
        !heading.is_empty() && is_wanted(heading)
    };
    (0..roster.headings.len()).filter(is_wanted).collect()
}

/// Capitals and spacing aside.
fn is_same(one: &str, other: &str) -> bool {
    let words = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| c.is_whitespace() || c == '_', "")
    };
    words(one) == words(other)
}

/// The title in Canvas's `Quiz 3 (664617)` or Blackboard's `Quiz 3 [Total Pts: 10] |664617`.
fn title_in(book: Gradebook, heading: &str) -> &str {
    let before = |text, mark| str::rsplit_once(text, mark).map_or(text, |(start, _)| start);
    match book {
        Gradebook::Canvas if !participant(heading.trim_end_matches(')')).is_empty() => {
            before(heading, '(')
        }
        Gradebook::Blackboard => before(before(heading, '|'), '['),
        _ => heading,
    }
}

/// The number at the end of `Participant 123`.
fn participant(cell: &str) -> &str {
    let cell = cell.trim();
    &cell[cell.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
}

/// Moodle puts the grade before the maximum grade, which is the same number in every row.
fn translated_grade(roster: &Roster) -> Option<usize> {
    let is_score = |cell: &str| cell.trim().replace(',', ".").parse::<f64>().is_ok();
    let first = roster.rows.first()?;
    (1..roster.headings.len() - 1).rfind(|&column| {
        roster.rows.iter().all(|row| {
            let (grade, maximum) = (row[column].trim(), &row[column + 1]);
            (grade.is_empty() || is_score(grade))
                && is_score(maximum)
                && *maximum == first[column + 1]
        })
    })
}

/// Moodle puts the comment last, after "Last modified (grade)".
fn translated_comment(roster: &Roster) -> Option<usize> {
    let dated = columns(roster, |heading| heading.ends_with([')', '）']));
    match columns(roster, |_| true)[..] {
        [.., before, last] if dated.len() > 1 && dated.last() == Some(&before) => Some(last),
        _ => None,
    }
}
