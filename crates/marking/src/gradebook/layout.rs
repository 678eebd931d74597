//! What each system keeps in which column of its roster.

use std::collections::{BTreeMap, BTreeSet};

use csv::StringRecord;
use gridstep_judge::Points;

use super::matching::{Person, comparable, words};
use super::roster::Roster;
use super::{Gradebook, GradebookError};
use crate::Identity;

const BRIGHTSPACE_POINTS: &str = " Points Grade";
const MOODLE_GRADE: &str = "Grade";
const MOODLE_COMMENT: &str = "Feedback comments";

/// The headings of the other things that a student is known by. An email address is told by its `@`.
#[rustfmt::skip]
const ALIASES: [&str; 6] =
    ["SIS User ID", "SIS Login ID", "Integration ID", "Student ID", "ID number", "Username"];
const NAMES: [&str; 4] = ["Student", "Full name", "First Name", "Last Name"];
/// What the systems put in the cell of a student who is excused, and of one who has no grade yet.
const EXCUSES: [&str; 4] = ["EX", "Excused", "Exempt", "Exempted"];
const BLANKS: [&str; 5] = ["", "-", "Needs Grading", "Needs Marking", "In Progress"];

pub(super) struct ImportLayout {
    pub score: usize,
    pub comment: Option<usize>,
    /// What the scores' column is out of, in hundredths, where the roster says.
    pub maximum: Option<u32>,
    names: Vec<usize>,
    aliases: Vec<usize>,
}

/// What a row has where a mark is to go. A later one matters more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Held {
    NothingToLose,
    Other,
    Excuse,
}

/// The column that the system knows a student by, if the first of these rows holds its headings.
pub(super) fn id_column(book: Gradebook, rows: &[StringRecord]) -> Option<usize> {
    let named = |name| rows[0].iter().position(|own| is_same(own, name));
    match book {
        Gradebook::Canvas => named("ID"),
        Gradebook::Blackboard => named("Username"),
        Gradebook::Brightspace => named("OrgDefinedId").or_else(|| named("Username")),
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
    /// For a file with no roster behind it, whose last column takes the scores.
    pub fn of_new_file(roster: &Roster) -> ImportLayout {
        let score = roster.headings.len() - 1;
        ImportLayout {
            score,
            comment: None,
            maximum: maximum(roster, score),
            names: Vec::new(),
            aliases: Vec::new(),
        }
    }

    pub fn of(roster: &Roster, title: &str) -> Result<ImportLayout, GradebookError> {
        let all_named = |names: &[&str]| -> Vec<usize> {
            let columns = |name: &&str| columns(roster, |heading| is_same(heading, name));
            names.iter().flat_map(columns).collect()
        };
        let (mut names, aliases) = (all_named(&NAMES), all_named(&ALIASES));
        let is_moodle = roster.book == Gradebook::Moodle;
        if is_moodle && names.is_empty() && all_named(&[MOODLE_GRADE]).is_empty() {
            names.extend(columns(roster, |_| true).get(roster.id_column + 1));
        }
        let mut found = columns(roster, |heading| heading == title);
        if found.is_empty() {
            found = columns(roster, |heading| {
                is_same(heading, title) || is_same(title_in(roster.book, heading), title)
            });
        }
        found.retain(|own| {
            let is_about_student =
                *own == roster.id_column || aliases.contains(own) || names.contains(own);
            !is_about_student && takes_scores(roster, *own)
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
            maximum: maximum(roster, score),
            names,
            aliases,
        })
    }

    pub fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn held(&self, row: &[String], score: u32, comment: &str) -> Held {
        let is_one_of = |words: &[&str]| words.iter().any(|one| is_same(one, &row[self.score]));
        let old_comment = self.comment.map_or("", |column| row[column].trim());
        let loses_comment =
            !old_comment.is_empty() && !comment.is_empty() && old_comment != comment.trim();
        let loses_grade = !is_one_of(&BLANKS) && number(&row[self.score]) != Some(score);
        match loses_grade || loses_comment {
            _ if is_one_of(&EXCUSES) => Held::Excuse,
            true => Held::Other,
            false => Held::NothingToLose,
        }
    }

    /// A row with no id is nobody's, like Canvas's "Points Possible".
    pub fn people(&self, roster: &Roster, students: &[&Identity]) -> Vec<Person> {
        let group = self.group_column(roster, students);
        let mut people = Vec::<Person>::new();
        let mut places = BTreeMap::new();
        for (index, row) in roster.rows.iter().enumerate() {
            let id = match roster.book {
                Gradebook::Moodle => participant(&row[roster.id_column]),
                Gradebook::Brightspace => (self.aliases.iter().map(|&column| bare(&row[column])))
                    .fold(bare(&row[roster.id_column]), |id, alias| match id {
                        "" => alias,
                        id => id,
                    }),
                _ => row[roster.id_column].trim(),
            };
            if !id.is_empty() {
                let place = *places.entry(id).or_insert_with(|| {
                    people.push(Person {
                        pseudonym: words(&row[roster.id_column]),
                        group: group.map_or("", |column| row[column].trim()).into(),
                        ..self.person(id, row)
                    });
                    people.len() - 1
                });
                people[place].rows.push(index);
            }
        }
        people
    }

    /// Its heading may be translated, and then it is the column that names most of the submissions.
    fn group_column(&self, roster: &Roster, students: &[&Identity]) -> Option<usize> {
        if roster.book != Gradebook::Moodle {
            return None;
        }
        let senders = students.iter().filter(|one| one.is_from_system());
        let senders = BTreeSet::from_iter(senders.map(|one| words(&one.name)));
        let named_in = |column: usize| {
            let cells = BTreeSet::from_iter(roster.rows.iter().map(|row| words(&row[column])));
            (cells.intersection(&senders).filter(|name| !name.is_empty())).count()
        };
        let translated = || {
            let best = (0..self.score)
                .rev()
                .max_by_key(|&column| named_in(column))?;
            let is_another = best != roster.id_column && !self.names.contains(&best);
            (is_another && named_in(best) > 0).then_some(best)
        };
        (columns(roster, |heading| is_same(heading, "Group")).pop()).or_else(translated)
    }

    fn person(&self, id: &str, row: &[String]) -> Person {
        let name = Vec::from_iter(self.names.iter().map(|&column| row[column].trim())).join(" ");
        let addresses = (row[..self.score].iter())
            .filter(|cell| !cell.trim().contains(' '))
            .filter_map(|cell| Some([&**cell, cell.split_once('@')?.0]));
        let aliases = self.aliases.iter().map(|&column| bare(&row[column]));
        Person {
            label: match name.trim() {
                "" => id.into(),
                name => format!("{name} ({id})"),
            },
            id: comparable(id),
            aliases: (aliases.chain(addresses.flatten()).map(comparable))
                .filter(|alias| !alias.is_empty())
                .collect(),
            name: words(&name),
            pseudonym: Vec::new(),
            group: String::new(),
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

/// Brightspace puts `#` before an id.
fn bare(id: &str) -> &str {
    id.trim().trim_start_matches('#')
}

/// Reads `10`, `10.00000`, `10,00` or `1,000.00` as hundredths.
fn number(cell: &str) -> Option<u32> {
    let cell = cell.trim();
    let (whole, decimals) = match cell.rsplit_once(['.', ',']) {
        Some((_, thousands)) if thousands.len() == 3 && !cell.contains('.') => (cell, ""),
        Some(pieces) => pieces,
        None => (cell, ""),
    };
    let (whole, decimals) = (
        whole.replace(['.', ','], ""),
        decimals.trim_end_matches('0'),
    );
    Points::read(&format!("{whole}.{decimals}"), "").ok()
}

/// The cells of a column in Canvas's rows that are nobody's, such as "Points Possible".
fn about_column(roster: &Roster, column: usize) -> impl Iterator<Item = &str> {
    let rows = roster.rows.iter();
    (rows.take_while(|row| row[roster.id_column].trim().is_empty())).map(move |row| &*row[column])
}

fn maximum(roster: &Roster, score: usize) -> Option<u32> {
    let number_after = |mark| {
        let (_, rest) = str::rsplit_once(&roster.headings[score], mark)?;
        rest.split([' ', ']', '>']).find_map(number)
    };
    match roster.book {
        Gradebook::Canvas => about_column(roster, score).find_map(number),
        Gradebook::Moodle => {
            let named = columns(roster, |heading| is_same(heading, "Maximum Grade")).pop();
            let column = named.unwrap_or(score + 1);
            roster.rows.iter().find_map(|row| number(row.get(column)?))
        }
        Gradebook::Blackboard => number_after("["),
        Gradebook::Brightspace => number_after("MaxPoints:"),
    }
}

/// Rules out a column that the system works out by itself, or that is not for points.
fn takes_scores(roster: &Roster, column: usize) -> bool {
    let heading = &roster.headings[column];
    match roster.book {
        Gradebook::Canvas => {
            !is_same(heading, "Section")
                && !about_column(roster, column).any(|cell| cell.trim().starts_with('('))
        }
        Gradebook::Moodle => {
            is_same(heading, MOODLE_GRADE) || translated_grade(roster) == Some(column)
        }
        Gradebook::Blackboard => true,
        Gradebook::Brightspace => heading.contains(BRIGHTSPACE_POINTS),
    }
}

/// Capitals and spacing aside.
fn is_same(one: &str, other: &str) -> bool {
    let words = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| c.is_whitespace() || c == '_', "")
    };
    words(one) == words(other)
}

/// The title in Canvas's `Quiz 3 (664617)`, Blackboard's `Quiz 3 [Total Pts: 10] |664617` or
/// Brightspace's `Quiz 3 Points Grade <Numeric MaxPoints:10>`.
fn title_in(book: Gradebook, heading: &str) -> &str {
    let before = |text, mark| str::rsplit_once(text, mark).map_or(text, |(start, _)| start);
    match book {
        Gradebook::Canvas if !participant(heading.trim_end_matches(')')).is_empty() => {
            before(heading, '(')
        }
        Gradebook::Blackboard => before(before(heading, '|'), '['),
        Gradebook::Brightspace => heading.split(BRIGHTSPACE_POINTS).next().unwrap_or(heading),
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
