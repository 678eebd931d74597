//! Why no import file can be written.

use std::fmt;

use gridstep_judge::Points;
use gridstep_text::counted;

use super::{Gradebook, MAX_ROSTER_BYTES};
use crate::System;

/// It displays as whole sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GradebookError {
    NoScores,
    NoTitle,
    NeedsRoster(Gradebook),
    /// A Brightspace roster has no names, which are all that its download can be matched by.
    NoNames,
    OtherSystem(System, Gradebook),
    RosterTooLarge,
    RosterNotText,
    NotARoster(Gradebook),
    BrokenRow {
        line: u64,
    },
    NoSuchColumn {
        title: String,
        headings: Vec<String>,
    },
    SeveralColumns {
        title: String,
        headings: Vec<String>,
    },
    /// The scores are to be scaled, and nothing says to what.
    NoMaximum {
        column: String,
    },
    /// The scores do not fit the column or are to be scaled, and there are no points to scale from.
    NoTotal {
        column: String,
        maximum: u32,
    },
    /// A question for the marker. Both numbers are in hundredths.
    OtherMaximum {
        column: String,
        maximum: u32,
        total: u32,
    },
    /// A question for the marker.
    HoldsGrades {
        column: String,
        students: Vec<String>,
    },
}

impl fmt::Display for GradebookError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::NoScores => "There are no scores to export. Give points to the parts first.".into(),
            Self::NoTitle => "The column has no title. Give the assignment's title as the gradebook has it.".into(),
            Self::NeedsRoster(book @ Gradebook::Blackboard) => format!("Blackboard would make a new column of this title, worth nothing. Give {} as the roster, or the column's heading in full, as in “Quiz 3 [Total Pts: 10] |664617”.", book.roster()),
            Self::NeedsRoster(book) => format!("{} needs a roster to fill in. Give {}.", book.name(), book.roster()),
            Self::NoNames => "The roster has no First Name and Last Name, and Brightspace's download can be matched by nothing else. Export the grades again with both.".into(),
            Self::NoMaximum { column } => format!("Nothing says what the column “{column}” is out of, so the scores cannot be scaled. Give a roster that does."),
            Self::NoTotal { column, maximum } => format!("The column “{column}” is out of {}, and nothing says what the scores are out of. Give points to the parts first.", Points::show(*maximum)),
            Self::OtherMaximum { column, maximum, total } => format!("The column “{column}” is out of {}, but the points add up to {}.", Points::show(*maximum), Points::show(*total)),
            Self::HoldsGrades { column, students } => format!("The column “{column}” already holds another grade or comment for {}: {}. Check that it is the right column.", counted(students.len(), "student"), listed(students, 5)),
            Self::OtherSystem(own, book) => format!("These files came from {}, whose ids mean nothing to {}. Choose the system that they came from, or export the spreadsheet.", own.name(), book.name()),
            Self::RosterTooLarge => format!("The roster is larger than the limit of {} MB. Check that it is the gradebook's export.", MAX_ROSTER_BYTES >> 20),
            Self::RosterNotText => "The roster is not a text file. Export it again, or save it as CSV.".into(),
            Self::NotARoster(book) => {
                let lack = match book {
                    Gradebook::Canvas => "column called ID",
                    Gradebook::Moodle => "rows that start like “Participant 123”",
                    Gradebook::Blackboard => "column called Username",
                    Gradebook::Brightspace => "column called OrgDefinedId or Username",
                };
                format!("The roster has no {lack}. Use {}.", book.roster())
            }
            Self::BrokenRow { line } => format!("Line {line} of the roster does not fit its headings. Look there for a stray quote or comma, or export it again."),
            Self::NoSuchColumn { title, headings } => format!("The roster has no column for scores called “{title}”. Its columns are {}.", listed(headings, 40)),
            Self::SeveralColumns { title, headings } => format!("The roster has more than one column called “{title}”. Give one in full: {}.", listed(headings, 40)),
        })
    }
}

impl std::error::Error for GradebookError {}

fn listed(names: &[String], most: usize) -> String {
    let shown = names.iter().take(most).map(|one| format!("“{one:.80}”"));
    let rest = (names.len() > most).then(|| format!("and {} more", names.len() - most));
    Vec::from_iter(shown.chain(rest)).join(", ")
}
