//! Finds the report's counts among the numbers that a program prints, however it words them.

use std::collections::BTreeMap;

use gridstep_grid::marking::Comparison;
use gridstep_grid::{Play, Rules};

/// The total, and one count for each outcome.
pub const COUNTS: usize = 5;
/// Only the end of an output is searched, so that a long trace costs little.
const SEARCHED_BYTES: usize = 4096;
const SEARCHED_NUMBERS: usize = 100;

/// What a program printed for a play.
pub struct Sample<'a> {
    pub play: Play,
    pub output: &'a [u8],
}

/// Where a program prints each count, if it does.
pub struct OwnCounts {
    occurrences: [Option<Occurrence>; COUNTS],
    with_no_moves: Play,
}

/// A label, and how many later numbers have the same.
type Occurrence = (Label, usize);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// Words that name this count, however loosely.
    Count(usize),
    Other(String),
}

impl OwnCounts {
    /// A number that is labelled as a count is that count, right or wrong. A count that has no such
    /// number is looked for among the rest, by its values.
    pub fn learn(with_no_moves: &Play, its_output: &[u8], samples: &[Sample]) -> OwnCounts {
        let runs = Vec::from_iter(samples.iter().map(|Sample { play, output }| {
            (right_counts(play), numbers_in(output, with_no_moves))
        }));
        let score = |occurrence: &Occurrence, count: usize| {
            let agreeing = (runs.iter())
                .filter(|(right, numbers)| numbers.get(occurrence) == Some(&right[count]));
            agreeing.count()
        };
        let mut unused = Vec::from_iter(numbers_in(its_output, with_no_moves).into_keys());
        let mut take_best = |count: usize, is_eligible: &dyn Fn(&Occurrence) -> bool| {
            let eligible = (0..unused.len()).filter(|&index| is_eligible(&unused[index]));
            // Where several numbers score the same, the last that was printed is taken.
            let best = (eligible.rev()).max_by_key(|&index| score(&unused[index], count))?;
            Some(unused.remove(best))
        };
        let mut occurrences: [_; COUNTS] = std::array::from_fn(|count| {
            take_best(count, &|occurrence| occurrence.0 == Label::Count(count))
        });
        for (count, occurrence) in occurrences.iter_mut().enumerate() {
            // A number that never changes equals the count in some runs, so a match must beat that.
            let values = || runs.iter().map(|(right, _)| right[count]);
            let by_chance = values().map(|value| values().filter(|&one| one == value).count());
            let by_chance = by_chance.max().unwrap_or_default();
            if occurrence.is_none() {
                *occurrence = take_best(count, &|occurrence| score(occurrence, count) > by_chance);
            }
        }
        OwnCounts {
            occurrences,
            with_no_moves: with_no_moves.clone(),
        }
    }

    pub fn lacks(&self, count: usize) -> bool {
        self.occurrences[count].is_none()
    }

    /// The counts in the report's order, with the right value for one that is never printed.
    pub fn read(&self, Sample { play, output }: &Sample) -> [Option<i64>; COUNTS] {
        let (right, numbers) = (right_counts(play), numbers_in(output, &self.with_no_moves));
        std::array::from_fn(|count| match &self.occurrences[count] {
            Some(occurrence) => numbers.get(occurrence).copied(),
            None => Some(right[count]),
        })
    }
}

fn right_counts(play: &Play) -> Vec<i64> {
    let counts = (Rules::BLOCKS.counts)(&play.position(play.len())).into_iter();
    counts.map(|(_, value)| value.into()).collect()
}

fn numbers_in(output: &[u8], with_no_moves: &Play) -> BTreeMap<Occurrence, i64> {
    let text = String::from_utf8_lossy(&output[output.len().saturating_sub(SEARCHED_BYTES)..]);
    let text = gridstep_text::normalise(&text);
    let from_the_end = (text.lines().rev()).flat_map(|line| labelled(line).into_iter().rev());
    let (mut numbers, mut seen) = (BTreeMap::new(), BTreeMap::new());
    for (words, value) in from_the_end.take(SEARCHED_NUMBERS) {
        let label = label_of(words, with_no_moves);
        let later: &mut usize = seen.entry(label.clone()).or_default();
        numbers.insert((label, *later), value);
        *later += 1;
    }
    numbers
}

/// Each number of a line with the words before it or, if it is alone there, around it.
fn labelled(mut line: &str) -> Vec<(String, i64)> {
    let mut numbers = Vec::new();
    while let Some(start) = line.find(|one: char| one.is_ascii_digit()) {
        let (before, rest) = line.split_at(start);
        line = rest.trim_start_matches(|one: char| one.is_ascii_digit());
        let size = rest[..rest.len() - line.len()].parse().unwrap_or(i64::MAX);
        let value = if before.ends_with('-') { -size } else { size };
        numbers.push((before.to_owned(), value));
    }
    if let [(words, _)] = &mut numbers[..] {
        *words += line;
    }
    numbers
}

/// The comparison knows the counts' key words, and names the count that a wrong line gives.
fn label_of(mut words: String, with_no_moves: &Play) -> Label {
    words.retain(char::is_alphabetic);
    let wrong = Comparison::new(with_no_moves, format!("{words} 1").as_bytes()).counts;
    let mut names = (Rules::BLOCKS.counts)(&with_no_moves.position(0)).into_iter();
    let count = names.position(|(name, _)| wrong.iter().any(|one| one.name == name));
    count.map_or(Label::Other(words), Label::Count)
}
