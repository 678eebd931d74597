//! Finds the assignment that most of a class has handed in.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::{File, Grader, Parcel, Reading, Student};

/// The files of one student that are looked at. Sources come first, so these are enough.
const MOST_FILES: usize = 8;
/// Students are taken from all over the class, so a lead of this many is hardly ever lost.
const SAFE_LEAD: usize = 40;

pub struct Survey {
    graders: Vec<Arc<dyn Grader>>,
    waiting: Vec<Student>,
    reading: Option<Reading>,
    /// For each grader, how many students have a program that fits it, and how many have any file
    /// in its language. The second only decides where no program fits.
    votes: Vec<(usize, usize)>,
}

impl Survey {
    /// A student with work for several assignments counts for the one whose grader comes first,
    /// and so does a tie. There must be at least one grader.
    pub fn new(students: &[Student], graders: &[Arc<dyn Grader>]) -> Survey {
        // Multiples of the golden ratio spread evenly, whatever pattern the class's order has.
        let mut scattered = Vec::from_iter((0u32..).zip(students));
        scattered.sort_by_key(|(index, _)| index.wrapping_mul(0x9E37_79B9));
        Survey {
            graders: graders.to_vec(),
            waiting: scattered
                .into_iter()
                .map(|(_, student)| student.clone())
                .collect(),
            reading: None,
            votes: vec![(0, 0); graders.len()],
        }
    }

    /// Works for a few milliseconds. Call it until it gives the grader.
    pub fn advance(&mut self) -> Option<Arc<dyn Grader>> {
        if let Some(reading) = &mut self.reading {
            let parcel = reading.advance()?;
            self.count(&parcel);
            self.reading = None;
        }
        let mut order: Vec<usize> = (0..self.votes.len()).collect();
        order.sort_by_key(|&index| Reverse(self.votes[index]));
        let can_catch_up = |&next: &usize| {
            self.votes[order[0]].0 - self.votes[next].0 <= self.waiting.len().min(SAFE_LEAD)
        };
        let is_open = order.get(1).is_some_and(can_catch_up);
        let Some(student) = self.waiting.pop().filter(|_| is_open) else {
            return Some(self.graders[order[0]].clone());
        };
        let sources = self
            .graders
            .iter()
            .flat_map(|grader| grader.source_extensions());
        self.reading = Some(Reading::new(student, &Vec::from_iter(sources.copied())));
        None
    }

    /// Does all the rest at once.
    pub fn finish(mut self) -> Arc<dyn Grader> {
        loop {
            if let Some(found) = self.advance() {
                return found;
            }
        }
    }

    fn count(&mut self, parcel: &Parcel) {
        let files = parcel.files.iter().take(MOST_FILES);
        let files =
            files.filter_map(|(path, bytes)| Some((File::unread(path, 0), bytes.as_ref().ok()?)));
        let files: Vec<_> = files.collect();
        let mut has_voted = false;
        for (grader, (fitting, in_language)) in self.graders.iter().zip(&mut self.votes) {
            if !has_voted
                && files
                    .iter()
                    .any(|(file, bytes)| grader.fits(file.name(), bytes))
            {
                (*fitting, has_voted) = (*fitting + 1, true);
            }
            let is_source =
                |(file, _): &(File, _)| file.has_extension_in(grader.source_extensions());
            *in_language += usize::from(files.iter().any(is_source));
        }
    }
}
