//! Which students the table shows, in what order, and which one is chosen.

use std::collections::BTreeSet;

use gridstep_judge::{Part, Points, Status};
use gridstep_marking::Mark;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Marks;

/// More rows than this take a browser too long to lay out at once.
pub const PAGE_ROWS: usize = 50;

/// How the marker is looking at the class. It changes no mark.
#[derive(Clone, Default, PartialEq)]
pub struct Table {
    pub search: String,
    pub filter: Filter,
    pub sorted_by: Column,
    pub is_reversed: bool,
    pub page: usize,
    /// The student beside the table, by their place in the class.
    pub chosen: Option<usize>,
    /// The part of theirs that was asked for.
    pub opened_part: Option<String>,
    /// The rows as they stood before the marker's decisions, which must not move a student away from Next.
    pub(super) held: Vec<usize>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Column {
    #[default]
    Name,
    Part(String),
    /// The score where there are points, and otherwise the number of parts that pass.
    Total,
}

#[derive(Clone, Default, PartialEq)]
pub enum Filter {
    #[default]
    Everyone,
    Failing,
    Unchecked,
    NeedsPerson,
    Flagged,
    Late,
    Changed,
    /// Those whose own code is wrong in this part.
    Part(String),
}

/// How a part did, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Missing,
    Fail,
    /// It fails only because another part does.
    Follows,
    Warned,
    Pass,
}

impl Table {
    /// Sorting by the same column again reverses the order.
    pub fn sort_by(&mut self, column: Column) {
        self.is_reversed = self.sorted_by == column && !self.is_reversed;
        (self.sorted_by, self.page) = (column, 0);
    }

    fn shows(&self, mark: &Mark) -> bool {
        let (report, search) = (mark.report(), plain_letters(self.search.trim()));
        let is_found = |text: &String| search.is_empty() || plain_letters(text).contains(&search);
        let is_kept = match &self.filter {
            Filter::Everyone => true,
            Filter::Failing => !report.passed(),
            Filter::Unchecked => report.error.is_some(),
            Filter::NeedsPerson => mark.needs_person(),
            Filter::Flagged => !mark.flags().is_empty() || report.meant_for.is_some(),
            Filter::Late => mark.is_late(),
            Filter::Changed => {
                mark.overridden.is_some() || mark.fixed.is_some() || !mark.comment.is_empty()
            }
            Filter::Part(name) => report.part(name).map(Standing::of) == Some(Standing::Fail),
        };
        is_kept && (is_found(&mark.student.name) || is_found(&mark.student.id))
    }
}

impl Filter {
    pub fn label(&self) -> String {
        match self {
            Filter::Everyone => "Everyone",
            Filter::Failing => "Not passing",
            Filter::Unchecked => "Could not be checked",
            Filter::NeedsPerson => "Needs a person",
            Filter::Flagged => "Flagged",
            Filter::Late => "Late",
            Filter::Changed => "Changed by you",
            Filter::Part(name) => return format!("Wrong in {name}"),
        }
        .into()
    }
}

impl Standing {
    pub fn of(part: &Part) -> Self {
        match part.status {
            Status::Missing { .. } => Self::Missing,
            Status::Fail if part.cause.is_some() => Self::Follows,
            Status::Fail => Self::Fail,
            Status::Pass if part.warnings.is_empty() => Self::Pass,
            Status::Pass => Self::Warned,
        }
    }

    pub fn word(self) -> &'static str {
        ["missing", "fail", "follows", "warned", "pass"][self as usize]
    }
}

impl Marks {
    pub fn filters(&self) -> Vec<Filter> {
        use Filter::*;
        let parts = self.columns().into_iter().map(Part);
        [
            Everyone,
            Failing,
            Unchecked,
            NeedsPerson,
            Flagged,
            Late,
            Changed,
        ]
        .into_iter()
        .chain(parts)
        .collect()
    }

    /// Changes how the marker is looking at the class.
    pub fn look(&mut self, change: impl FnOnce(&mut Table)) {
        let order = |own: &Table| {
            let kept = (own.search.clone(), own.filter.clone());
            (kept, own.sorted_by.clone(), own.is_reversed)
        };
        let before = order(&self.table);
        change(&mut self.table);
        if order(&self.table) != before || self.table.chosen.is_none() {
            self.table.held.clear();
        }
    }

    /// The students whom the search and the filter leave: the worst first, and among equals by name.
    pub fn listed(&self) -> Vec<usize> {
        let rank = |mark: &Mark| match &self.table.sorted_by {
            Column::Name => 0,
            Column::Total => mark
                .score(&self.scheme)
                .unwrap_or_else(|| parts_passed(mark) as u32),
            Column::Part(name) => {
                (mark.report().part(name)).map_or(0, |part| Standing::of(part) as u32 + 1)
            }
        };
        let mut listed = Vec::from_iter(self.marks().filter(|(_, mark)| self.table.shows(mark)));
        listed.sort_by_cached_key(|(_, mark)| (rank(mark), sort_key(&mark.student.name)));
        if self.table.is_reversed {
            listed.reverse();
        }
        let held = BTreeSet::from_iter(&self.table.held);
        let others = listed
            .iter()
            .map(|(index, _)| index)
            .filter(|own| !held.contains(own));
        self.table.held.iter().chain(others).copied().collect()
    }

    /// A student's name, with their id where another student has the same name.
    pub fn name_of(&self, mark: &Mark) -> String {
        let mut students = self.entries.iter().map(|entry| entry.student.identity());
        match students.any(|own| own.name == mark.student.name && own.id != mark.student.id) {
            true => mark.student.label(),
            false => mark.student.name.clone(),
        }
    }

    /// Chooses the student so many rows below the chosen one, and turns to their page.
    pub fn step(&mut self, rows: isize) {
        let listed = self.listed();
        let row = listed
            .iter()
            .position(|&index| Some(index) == self.table.chosen);
        let next = row.map_or(Some(0), |row| row.checked_add_signed(rows));
        if let Some(row) = next.filter(|&row| row < listed.len()) {
            let table = &mut self.table;
            (table.chosen, table.page, table.opened_part) =
                (Some(listed[row]), row / PAGE_ROWS, None);
        }
    }

    /// The score, or without one how many parts pass.
    pub fn total_text(&self, mark: &Mark) -> String {
        match mark.score(&self.scheme) {
            Some(score) => Points::show(score),
            None if mark.needs_person() => "no score".into(),
            None => format!("{} of {}", parts_passed(mark), self.columns().len()),
        }
    }
}

/// In small letters and without accents, so that "jose" finds José and Émile stands among the Es.
fn plain_letters(text: &str) -> String {
    let letters = text.nfkd().filter(|&c| !is_combining_mark(c));
    // Unicode does not take the stroke off these.
    let unstruck = |letter| match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        other => other,
    };
    letters.flat_map(char::to_lowercase).map(unstruck).collect()
}

/// Numbers are padded, so that student-2 comes before student-10.
fn sort_key(name: &str) -> String {
    let letters = Vec::from_iter(plain_letters(name).chars());
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let padded = |run: &[char]| match run[0].is_ascii_digit() {
        true => format!("{:0>20}", String::from_iter(run)),
        false => run[0].into(),
    };
    runs.map(padded).collect()
}

fn parts_passed(mark: &Mark) -> usize {
    let parts = mark.report().parts.iter();
    parts.filter(|part| part.status == Status::Pass).count()
}
