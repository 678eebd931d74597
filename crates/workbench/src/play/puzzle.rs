//! Whether the level can be won, how the moves compare with the shortest way, and Hint and Solve.

use std::rc::Rc;

use gridstep_grid::{Cells, Direction, InputError, Play, Position, Rules, Solver, Verdict};
use gridstep_text::counted;

use crate::session::Playback;
use crate::{Notice, Tone};

#[derive(Default)]
pub struct Puzzle {
    /// The play and the targets that `first_win` is about.
    followed: Option<(Rc<Result<Play, InputError>>, Cells)>,
    /// The first step of the script at which the level is won.
    first_win: Option<usize>,
    from_start: Option<Search>,
    /// A wish is about one position, and lapses when the board shows another.
    from_here: Option<(Wish, Search)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Hint,
    Solve,
}

type Question = (Rules, Cells, Position);

struct Search {
    question: Question,
    progress: Progress,
}

enum Progress {
    Searching(Box<Solver>),
    Done(Verdict),
}

const GAVE_UP: &str =
    "The solver gave up after 1,000,000 positions, so there may or may not be a solution.";
const SEARCHING: &str = "Looking for a solution…";

impl Puzzle {
    /// Gives `None` for a level that has nothing to win.
    pub fn status(&self, step: usize) -> Option<Notice> {
        let from_start = self.from_start.as_ref()?;
        Some(match &self.from_here {
            Some((_, search)) => about_position(search.verdict()),
            None => about_level(
                from_start.verdict(),
                self.first_win.filter(|&steps| steps <= step),
            ),
        })
    }

    pub(crate) fn is_won_by(&self, step: usize) -> bool {
        self.from_start.is_some() && self.first_win.is_some_and(|steps| steps <= step)
    }

    /// It may be, for as long as the solver has not shown that it cannot.
    pub(crate) fn may_be_won(&self) -> bool {
        let verdict = self.from_start.as_ref().map(Search::verdict);
        matches!(
            verdict,
            Some(None | Some(Verdict::Solution(_) | Verdict::GaveUp))
        )
    }

    pub(crate) fn follow(&mut self, playback: Option<&Playback>) {
        let Some(playback) = playback else {
            *self = Self::default();
            return;
        };
        let targets = playback.level.targets;
        if (self.followed.as_ref())
            .is_none_or(|(play, old)| !Rc::ptr_eq(play, &playback.play) || *old != targets)
        {
            self.followed = Some((playback.play.clone(), targets));
            self.first_win = playback.play().and_then(|play| play.first_win(targets));
        }
        let start = question(playback, 0);
        if self.from_start.as_ref().map(|search| search.question) != start {
            self.from_start = start.map(Search::new);
        }
        (self.from_here)
            .take_if(|(_, search)| Some(search.question) != question(playback, playback.step));
    }

    pub(crate) fn ask(&mut self, wish: Wish, playback: &Playback) {
        self.from_here =
            question(playback, playback.step).map(|question| (wish, Search::new(question)));
    }

    pub(crate) fn is_busy(&self) -> bool {
        let mut searches = self
            .from_here
            .iter()
            .map(|(_, search)| search)
            .chain(&self.from_start);
        searches.any(|search| search.verdict().is_none())
    }

    /// Searches a little, and gives the moves once a wish to solve the level can be granted.
    pub(crate) fn work(&mut self) -> Option<Vec<Direction>> {
        match &mut self.from_here {
            Some((wish, search)) if search.verdict().is_none() => {
                search.advance();
                match (wish, search.verdict()) {
                    (Wish::Solve, Some(Verdict::Solution(moves))) if !moves.is_empty() => {
                        Some(moves.clone())
                    }
                    _ => None,
                }
            }
            _ => {
                self.from_start.as_mut()?.advance();
                None
            }
        }
    }
}

impl Search {
    fn new(question @ (rules, targets, position): Question) -> Self {
        let progress = Progress::Searching(Solver::new(rules, &position, targets).into());
        Self { question, progress }
    }

    fn verdict(&self) -> Option<&Verdict> {
        match &self.progress {
            Progress::Searching(_) => None,
            Progress::Done(verdict) => Some(verdict),
        }
    }

    fn advance(&mut self) {
        if let Progress::Searching(solver) = &mut self.progress
            && let Some(verdict) = solver.advance(5_000)
        {
            self.progress = Progress::Done(verdict);
        }
    }
}

fn question(playback: &Playback, step: usize) -> Option<Question> {
    let level = &playback.level;
    let play =
        (playback.play()).filter(|_| !(level.rules.has_targets && level.targets.is_empty()))?;
    Some((level.rules, level.targets, play.position(step)))
}

fn about_level(verdict: Option<&Verdict>, won_after: Option<usize>) -> Notice {
    let moves = |count: usize| counted(count, "move");
    let (tone, text) = match (verdict, won_after) {
        (Some(Verdict::Solution(best)), _) if best.is_empty() => (
            Tone::Warning,
            "This level is won before the first move.".into(),
        ),
        (Some(Verdict::Solution(best)), Some(taken)) if taken == best.len() => (
            Tone::Won,
            format!("Won in {}: no way is shorter.", moves(taken)),
        ),
        (Some(Verdict::Solution(best)), Some(taken)) => (
            Tone::Won,
            format!(
                "Won in {}. The shortest way takes {}.",
                moves(taken),
                best.len()
            ),
        ),
        (_, Some(taken)) => (Tone::Won, format!("Won in {}.", moves(taken))),
        (Some(Verdict::Solution(best)), None) => (
            Tone::Tip,
            format!("The shortest way to win takes {}.", moves(best.len())),
        ),
        (Some(Verdict::GaveUp), None) => (Tone::Neutral, GAVE_UP.into()),
        (Some(_), None) => (Tone::Warning, "This level cannot be won.".into()),
        (None, None) => (Tone::Tip, SEARCHING.into()),
    };
    Notice::new(tone, text)
}

fn about_position(verdict: Option<&Verdict>) -> Notice {
    match verdict {
        Some(Verdict::Solution(moves)) => match moves.first() {
            Some(first) => {
                let length = counted(moves.len(), "move");
                Notice::new(
                    Tone::Tip,
                    format!("Go {}. From here it takes {length}.", first.word()),
                )
            }
            None => Notice::new(Tone::Won, "It is won already."),
        },
        Some(Verdict::GaveUp) => Notice::news(GAVE_UP),
        Some(_) => Notice::new(Tone::Warning, "There is no solution from here."),
        None => Notice::new(Tone::Tip, SEARCHING),
    }
}
