//! What the class as a whole got wrong, for the next lecture.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Marks, Standing};

const MISTAKES_SHOWN: usize = 3;

pub struct Summary {
    pub students: usize,
    pub passed: usize,
    pub unchecked: usize,
    /// The parts that anybody got wrong or left out, with the commonest first.
    pub parts: Vec<PartSummary>,
}

pub struct PartSummary {
    pub name: String,
    /// The students whose own code is wrong here. A failure that follows from another is left out.
    pub wrong: usize,
    pub missing: usize,
    /// The commonest failures: how many students have each, and one of them in full.
    pub mistakes: Vec<(usize, String)>,
}

impl Marks {
    /// How many students have no score, because Gridstep could not judge their work.
    pub fn need_person(&self) -> usize {
        self.marks().filter(|(_, mark)| mark.needs_person()).count()
    }

    pub fn summary(&self) -> Summary {
        let reports = Vec::from_iter(self.marks().map(|(_, mark)| mark.report()));
        let of_part = |name: String| {
            let parts = reports.iter().filter_map(|report| report.part(&name));
            let with = |standing| {
                parts
                    .clone()
                    .filter(move |part| Standing::of(part) == standing)
            };
            let mut alike = BTreeMap::new();
            for part in with(Standing::Fail) {
                // One mistake fails the same simplest case, with other addresses and line numbers.
                let words = part.explanation();
                let shape = words
                    .split_whitespace()
                    .filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
                alike
                    .entry(String::from_iter(shape))
                    .or_insert((0, words.clone()))
                    .0 += 1;
            }
            let mut mistakes = Vec::from_iter(alike.into_values());
            mistakes.sort_by_key(|&(count, _)| Reverse(count));
            mistakes.truncate(MISTAKES_SHOWN);
            let (wrong, missing) = (
                with(Standing::Fail).count(),
                with(Standing::Missing).count(),
            );
            PartSummary {
                name,
                wrong,
                missing,
                mistakes,
            }
        };
        let mut parts = Vec::from_iter(self.columns().into_iter().map(of_part));
        parts.retain(|part| part.wrong + part.missing > 0);
        parts.sort_by_key(|part| Reverse((part.wrong, part.missing)));
        Summary {
            students: reports.len(),
            passed: reports.iter().filter(|report| report.passed()).count(),
            unchecked: reports
                .iter()
                .filter(|report| report.error.is_some())
                .count(),
            parts,
        }
    }
}
