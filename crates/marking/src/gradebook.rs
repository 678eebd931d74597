//! Marks as files with a row for each student: a spreadsheet, or a course system's import file.

mod error;
mod layout;
mod matching;
mod roster;
mod spreadsheet;

pub use error::GradebookError;
pub use spreadsheet::spreadsheet;

use crate::cells::as_text;
use crate::class::is_number;
use crate::{Mark, Scheme, System};
use gridstep_judge::Points;
use layout::{ImportLayout, MOODLE_COMMENT, MOODLE_GRADE};
use matching::RosterMatch;
use roster::Roster;

/// A system's export of a whole course is a few megabytes at most.
pub const MAX_ROSTER_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gradebook {
    Canvas,
    Moodle,
    Blackboard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub text: String,
    /// The students on the roster who have no mark. Their rows are as they were.
    pub sent_nothing: Vec<String>,
    /// The students whose marks are not in the file. Where more than one row or mark could be a
    /// student's, the entry says so.
    pub not_on_roster: Vec<String>,
}

impl Gradebook {
    pub const ALL: [Gradebook; 3] = [Gradebook::Canvas, Gradebook::Moodle, Gradebook::Blackboard];

    /// Its name on the command line. It never changes.
    pub fn id(self) -> &'static str {
        ["canvas", "moodle", "blackboard"][self as usize]
    }

    /// The gradebook of the system that a class came from.
    pub fn of(system: System) -> Option<Gradebook> {
        Gradebook::ALL
            .into_iter()
            .find(|book| book.name() == system.name())
    }

    /// Refuses a class whose ids are another system's own numbers, since one could be someone else's here.
    pub fn accepts(self, system: Option<System>) -> Result<(), GradebookError> {
        match system {
            Some(own @ (System::Canvas | System::Moodle | System::Brightspace))
                if Gradebook::of(own) != Some(self) =>
            {
                Err(GradebookError::OtherSystem(own, self))
            }
            _ => Ok(()),
        }
    }

    pub fn from_id(id: &str) -> Option<Gradebook> {
        Gradebook::ALL.into_iter().find(|book| book.id() == id)
    }

    pub fn name(self) -> &'static str {
        ["Canvas", "Moodle", "Blackboard"][self as usize]
    }
}

/// The file that a system imports, with the scores in the column of that title. Given the system's
/// own export as a roster, it is that file with the column filled in. A Moodle worksheet is for one
/// assignment, and needs no title.
pub fn write(
    book: Gradebook,
    column: &str,
    roster: Option<&[u8]>,
    marks: &[&Mark],
    scheme: &Scheme,
) -> Result<Import, GradebookError> {
    let column = column.trim();
    if scheme.points.is_empty() && marks.iter().all(|mark| mark.overridden.is_none()) {
        return Err(GradebookError::NoScores);
    }
    if column.is_empty() && book != Gradebook::Moodle {
        return Err(GradebookError::NoTitle);
    }
    match roster {
        Some(bytes) => fill_in(Roster::read(book, bytes)?, column, marks, scheme),
        None => write_new(book, column, marks, scheme),
    }
}

fn fill_in(
    mut roster: Roster,
    column: &str,
    marks: &[&Mark],
    scheme: &Scheme,
) -> Result<Import, GradebookError> {
    let layout = ImportLayout::of(&roster, column)?;
    let people = layout.people(&roster);
    let point = roster.decimal_point();
    let mut has_sent = vec![false; people.len()];
    let mut not_on_roster = Vec::new();
    for (mark, place) in marks.iter().zip(matching::places(marks, &people)) {
        let label = mark.student.label();
        match place {
            RosterMatch::Nowhere => not_on_roster.push(label),
            RosterMatch::Unsure(candidates) => {
                let names = candidates.iter().map(|&index| &*people[index].label);
                let names = Vec::from_iter(names).join(" or ");
                not_on_roster.push(match candidates.len() {
                    1 => format!("{label}, since another submission could also be that of {names}"),
                    _ => format!("{label}, who could be {names}"),
                });
                (candidates.into_iter()).for_each(|index| has_sent[index] = true);
            }
            RosterMatch::At(index) => {
                has_sent[index] = true;
                for &row in &people[index].rows {
                    let row = &mut roster.rows[row];
                    if let Some(score) = mark.score(scheme) {
                        row[layout.score] = Points::show(score).replace('.', point);
                    }
                    if let Some(column) = layout.comment.filter(|_| !mark.comment.is_empty()) {
                        row[column] = mark.comment.clone();
                    }
                }
            }
        }
    }
    let absent = (people.into_iter().zip(has_sent))
        .filter(|(person, has_sent)| !has_sent && !person.is_test_student);
    Ok(Import {
        text: roster.text(),
        sent_nothing: absent.map(|(person, _)| person.label).collect(),
        not_on_roster,
    })
}

fn write_new(
    book: Gradebook,
    column: &str,
    marks: &[&Mark],
    scheme: &Scheme,
) -> Result<Import, GradebookError> {
    // Moodle clears a comment that is imported empty.
    let has_comments = marks.iter().any(|mark| !mark.comment.is_empty());
    let headings = match book {
        Gradebook::Canvas => vec!["Student", "ID", "Section", column],
        Gradebook::Moodle => ["Identifier", MOODLE_GRADE, "Last modified (grade)"]
            .into_iter()
            .chain(has_comments.then_some(MOODLE_COMMENT))
            .collect(),
        Gradebook::Blackboard => vec!["Username", column],
    };
    let mut roster = Roster::new(book, &headings);
    let mut not_on_roster = Vec::new();
    for mark in marks {
        let Some(score) = mark.score(scheme).map(Points::show) else {
            continue;
        };
        let (id, name) = (matching::key(&mark.student), &mark.student.name);
        roster.rows.push(match book {
            Gradebook::Canvas => vec![as_text(name), as_text(id), String::new(), score],
            Gradebook::Moodle if !is_number(id) => {
                not_on_roster.push(mark.student.label());
                continue;
            }
            Gradebook::Moodle => [format!("Participant {id}"), score, String::new()]
                .into_iter()
                .chain(has_comments.then(|| mark.comment.clone()))
                .collect(),
            Gradebook::Blackboard => vec![as_text(id), score],
        });
    }
    if roster.rows.is_empty() && !not_on_roster.is_empty() {
        return Err(GradebookError::NoParticipants);
    }
    Ok(Import {
        text: roster.text(),
        sent_nothing: Vec::new(),
        not_on_roster,
    })
}
