//! Why no import file can be written.

use std::fmt;

use super::{Gradebook, MAX_ROSTER_BYTES};
use crate::System;

/// It displays as whole sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GradebookError {
    NoScores,
    NoTitle,
    /// No student has one of Moodle's numbers, and there is no roster to find them in.
    NoParticipants,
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
}

impl fmt::Display for GradebookError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::NoScores => "There are no scores to export. Give points to the parts first.".into(),
            Self::NoTitle => "The column has no title. Give the assignment's title as the gradebook has it.".into(),
            Self::NoParticipants => "These files do not have Moodle's participant numbers. Give the assignment's grading worksheet as the roster.".into(),
            Self::OtherSystem(own, book) => format!("These files came from {}, whose ids mean nothing to {}. Choose the system that they came from, or export the spreadsheet.", own.name(), book.name()),
            Self::RosterTooLarge => format!("The roster is larger than the limit of {} MB. Check that it is the gradebook's export.", MAX_ROSTER_BYTES >> 20),
            Self::RosterNotText => "The roster is not a text file. Export it again, or save it as CSV.".into(),
            Self::NotARoster(book) => {
                let (lack, source) = match book {
                    Gradebook::Canvas => ("column called ID", "the export from Canvas's Grades page"),
                    Gradebook::Moodle => ("rows that start like “Participant 123”", "the grading worksheet from the assignment in Moodle"),
                    Gradebook::Blackboard => ("column called Username", "the download from Blackboard's gradebook"),
                };
                format!("The roster has no {lack}. Use {source}.")
            }
            Self::BrokenRow { line } => format!("Line {line} of the roster does not fit its headings. Look there for a stray quote or comma, or export it again."),
            Self::NoSuchColumn { title, headings } => format!("The roster has no column for scores called “{title}”. Its columns are {}.", listed(headings)),
            Self::SeveralColumns { title, headings } => format!("The roster has more than one column called “{title}”. Give one in full: {}.", listed(headings)),
        })
    }
}

impl std::error::Error for GradebookError {}

fn listed(headings: &[String]) -> String {
    const MOST: usize = 40;
    let shown = headings.iter().take(MOST).map(|one| format!("“{one:.80}”"));
    let rest = (headings.len() > MOST).then(|| format!("and {} more", headings.len() - MOST));
    Vec::from_iter(shown.chain(rest)).join(", ")
}
