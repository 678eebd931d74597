//! Finds the assignment that most of a class has handed in.

use std::cmp::Reverse;
use std::sync::Arc;

use gridstep_judge::{Assignment, Fit, RejectionKind};

use crate::neighbours::{Neighbours, unless_it_panics};
use crate::{File, Parcel, Reading, Student};

/// The files of one student that are looked at. Sources come first, so these are enough.
const MOST_FILES: usize = 8;
/// Students are taken from all over the class, so a lead of this many is hardly ever lost.
const SAFE_LEAD: usize = 40;

pub struct Survey {
    assignments: Vec<Arc<dyn Assignment>>,
    waiting: Vec<Student>,
    reading: Option<Reading>,
    /// For each assignment, how many students have a program that fits it, and how many have any file
    /// in its language. The second only decides where no program fits.
    votes: Vec<(usize, usize)>,
    /// Whether any student has, or may have, a submission for one of the assignments.
    has_submission: bool,
    has_other_program: bool,
}

impl Survey {
    /// A student with work for several assignments counts for the one that comes first,
    /// and so does a tie. There must be at least one assignment.
    pub fn new(students: &[Student], assignments: &[Arc<dyn Assignment>]) -> Survey {
        // Multiples of the golden ratio spread evenly, whatever pattern the class's order has.
        let mut scattered = Vec::from_iter((0u32..).zip(students));
        scattered.sort_by_key(|(index, _)| index.wrapping_mul(0x9E37_79B9));
        Survey {
            assignments: assignments.to_vec(),
            waiting: scattered
                .into_iter()
                .map(|(_, student)| student.clone())
                .collect(),
            reading: None,
            votes: vec![(0, 0); assignments.len()],
            has_submission: false,
            has_other_program: false,
        }
    }

    /// Works for a few milliseconds. Call it until it gives the assignment.
    pub fn advance(&mut self) -> Option<Arc<dyn Assignment>> {
        if let Some(reading) = &mut self.reading {
            let parcel = reading.advance()?;
            if unless_it_panics(|| self.count(&parcel)).is_none() {
                self.has_submission = true;
            }
            self.reading = None;
        }
        let mut order: Vec<usize> = (0..self.votes.len()).collect();
        order.sort_by_key(|&index| Reverse(self.votes[index]));
        let can_catch_up = |&next: &usize| {
            self.votes[order[0]].0 - self.votes[next].0 <= self.waiting.len().min(SAFE_LEAD)
        };
        let is_open = order.get(1).is_some_and(can_catch_up);
        let Some(student) = self.waiting.pop().filter(|_| is_open) else {
            return Some(self.assignments[order[0]].clone());
        };
        let sources = self
            .assignments
            .iter()
            .map(|assignment| assignment.language().extension());
        self.reading = Some(Reading::new(student, &Vec::from_iter(sources)));
        None
    }

    /// Does all the rest at once.
    pub fn finish(&mut self) -> Arc<dyn Assignment> {
        loop {
            if let Some(found) = self.advance() {
                return found;
            }
        }
    }

    /// Whether the students sent programs, and none is for any of the assignments to choose from.
    pub fn has_found_none(&self) -> bool {
        self.has_other_program && !self.has_submission
    }

    fn count(&mut self, parcel: &Parcel) {
        let files = parcel.files.iter().take(MOST_FILES);
        let files =
            files.filter_map(|(path, bytes)| Some((File::unread(path, 0), bytes.as_ref().ok()?)));
        let files: Vec<_> = files.collect();
        let mut has_voted = false;
        for (assignment, (fitting, in_language)) in self.assignments.iter().zip(&mut self.votes) {
            for (file, bytes) in &files {
                if has_voted {
                    break;
                }
                match Neighbours::default().sift(&**assignment, file, bytes) {
                    Ok(build) => {
                        self.has_submission = true;
                        has_voted =
                            !matches!(assignment.fit(&build), Fit::Possible | Fit::Sibling(_));
                        *fitting += usize::from(has_voted);
                    }
                    Err(why) => self.has_other_program |= why.kind == RejectionKind::OtherProgram,
                }
            }
            let is_source = |(file, _): &(File, _)| file.is_source_for(&**assignment);
            let unseen = parcel.files.get(MOST_FILES);
            self.has_submission |=
                unseen.is_some_and(|(path, _)| File::unread(path, 0).is_source_for(&**assignment));
            *in_language += usize::from(files.iter().any(is_source));
        }
    }
}
