//! Looks for the misreading, or pair of them, that gives a program's wrong report.

use super::misreading::{Game, Misreading, Part};
use super::{Comparison, ReportValues};
use crate::{Command, Direction, Play, Position};

/// The search plays the script up to 150 times, so like the solver it works in slices.
pub struct Diagnosis {
    start: Position,
    codes: Vec<Direction>,
    /// `None` where there is nothing to explain, or too little to go on.
    theirs: Option<ReportValues>,
    /// The sets of misreadings that change how pieces move and are yet to be played. The next
    /// one is taken from the end.
    untried: Vec<Vec<Misreading>>,
    /// The sets of the other misreadings, which can be tried on a finished game.
    endings: Vec<Vec<Misreading>>,
    best: Option<Explanation>,
}

/// A program with these misreadings prints the same board and counts. On a short script others
/// may too: this is the likeliest of the smallest sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// One or two.
    pub misreadings: Vec<Misreading>,
    /// The first move, counted from 1, after which that program's board or counts are wrong.
    pub first_move: usize,
}

/// With more misreadings at once than this, a match could well be a coincidence.
const MOST_MISREADINGS: usize = 2;

impl Diagnosis {
    /// `comparison` is one made with `play`.
    pub fn new(play: &Play, comparison: &Comparison) -> Self {
        let code = |command: &Command| match *command {
            Command::Go(direction) => Some(direction),
            Command::Key(_) => None,
        };
        let mut untried = sets_in(&[Part::Pushing, Part::Edges, Part::Codes]);
        untried.reverse();
        Self {
            start: play.position(0),
            codes: play.commands().iter().filter_map(code).collect(),
            theirs: comparison.report.filter(|_| !comparison.has_right_values()),
            untried,
            endings: sets_in(&[Part::Reading, Part::ValidCounts, Part::InvalidCounts]),
            best: None,
        }
    }

    /// Plays about `budget` more moves, and the script at least once. `None` asks for another call,
    /// and the last call gives what [`Diagnosis::finish`] does.
    pub fn advance(&mut self, budget: usize) -> Option<Option<Explanation>> {
        for _ in 0..=budget / self.codes.len().max(1) {
            let next = self
                .untried
                .pop()
                .filter(|set| set.len() <= self.most_allowed());
            let (Some(theirs), Some(moving)) = (self.theirs, next) else {
                return Some(self.best.clone());
            };
            self.try_set(&moving, theirs);
        }
        None
    }

    /// Searches to the end, for a caller that may wait. There is no explanation where the board and
    /// counts are right, incomplete, or wrong in some other way.
    pub fn finish(&mut self) -> Option<Explanation> {
        loop {
            if let Some(explanation) = self.advance(0) {
                return explanation;
            }
        }
    }

    /// The size of the largest set that would still be an improvement.
    fn most_allowed(&self) -> usize {
        (self.best.as_ref()).map_or(MOST_MISREADINGS, |best| best.misreadings.len() - 1)
    }

    fn try_set(&mut self, moving: &[Misreading], theirs: ReportValues) {
        let mut once = Game::new(&self.start, moving);
        self.codes.iter().for_each(|&code| once.step(code));
        let mut twice = once.clone();
        if let Some(&last) = self.codes.last() {
            twice.step(last);
        }
        let fits = |ending: &&Vec<Misreading>| {
            let repeats = ending.contains(&Misreading::LastMoveTwice);
            (1..=self.most_allowed()).contains(&(moving.len() + ending.len()))
                && if repeats { &twice } else { &once }.report(ending) == theirs
        };
        if let Some(ending) = self.endings.iter().find(fits) {
            let misreadings = [moving, ending].concat();
            self.best = Some(Explanation {
                first_move: self.first_wrong_move(&misreadings),
                misreadings,
            });
        }
    }

    fn first_wrong_move(&self, misreadings: &[Misreading]) -> usize {
        let mut right = Game::new(&self.start, &[]);
        let mut wrong = Game::new(&self.start, misreadings);
        let differs = |&code: &Direction| {
            right.step(code);
            wrong.step(code);
            right.report(&[]) != wrong.report(misreadings)
        };
        // If no move differs, the mistake is that the last move is read twice.
        (self.codes.iter().position(differs)).map_or(self.codes.len(), |index| index + 1)
    }
}

/// The sets of misreadings in these parts of a program: the empty set, each one, and each pair.
fn sets_in(parts: &[Part]) -> Vec<Vec<Misreading>> {
    let mut singles = Misreading::all();
    singles.retain(|misreading| parts.contains(&misreading.part()));
    let mut sets = vec![Vec::new()];
    sets.extend(singles.iter().map(|&single| vec![single]));
    for (index, &first) in singles.iter().enumerate() {
        let others = singles[index..]
            .iter()
            .filter(|other| other.part() != first.part());
        sets.extend(others.map(|&second| vec![first, second]));
    }
    sets
}
