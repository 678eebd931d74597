//! Decides which one part a failing run counts against, and finds a small level that shows it.

use gridstep_grid::marking::{Explanation, Misreading, Shrinker, level_of};
use gridstep_grid::{Command, Level, Play, Rules};

use super::form::OwnForm;
use super::parts::Topic;
use super::tester::{LevelRun, Tester};
use super::trials::MAX_RUNS_IN_SHRINKING;
use super::{Fault, FaultKind, IS_PLAYABLE};

/// A search for the first wrong move, or for a smaller level, starts no run after this many steps.
const STEPS_FOR_A_SEARCH: u64 = 1_500_000;

pub struct Investigator {
    pub tester: Tester,
    pub own_form: Option<OwnForm>,
    /// The misreadings that spoil every kind of move, and yet cost only [`Topic::Reading`].
    misread_commands: Vec<Misreading>,
    /// The kinds of move that have gone wrong by themselves, each with its direction.
    wrong_moves: Vec<(Topic, Command)>,
}

/// How the board and the counts of a run came out, whatever their form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Right,
    /// They are right but for a mistake of [`Topic::Reading`].
    Misread,
    Wrong,
}

impl Investigator {
    pub fn new(
        tester: Tester,
        own_form: Option<OwnForm>,
        explanation: Option<&Explanation>,
    ) -> Investigator {
        let misreadings = explanation.iter().flat_map(|why| &why.misreadings);
        let is_in_reading = |one: &&Misreading| topics_of(**one) == [Topic::Reading];
        Investigator {
            tester,
            own_form,
            misread_commands: misreadings.filter(is_in_reading).copied().collect(),
            wrong_moves: Vec::new(),
        }
    }

    pub fn values(&self, attempt: &LevelRun) -> Values {
        match &self.own_form {
            Some(form) => self.values_in(form.reread(attempt).as_ref()),
            None => self.values_in(attempt.fault.as_ref()),
        }
    }

    fn values_in(&self, fault: Option<&Fault>) -> Values {
        let Some(
            fault @ Fault {
                play, comparison, ..
            },
        ) = fault
        else {
            return Values::Right;
        };
        let repeats = self.misread_commands.contains(&Misreading::LastMoveTwice);
        match fault.kind() {
            FaultKind::WrongFormat => Values::Right,
            // A program that plays its last move twice has none to repeat here, so it plays garbage.
            _ if repeats && play.is_empty() => Values::Misread,
            FaultKind::WrongReport
                if comparison.has_right_values_but_for_the_total()
                    || comparison.is_explained_by(play, &self.misread_commands) =>
            {
                Values::Misread
            }
            _ => Values::Wrong,
        }
    }

    /// Whether a run's output is badly written, and not merely spoiled by a wrong move.
    pub fn has_wrong_form(&self, attempt: &LevelRun) -> bool {
        let Some(Fault {
            play, comparison, ..
        }) = &attempt.fault
        else {
            return false;
        };
        let has_slips = !comparison.slips.is_empty();
        attempt.has_exited()
            && match self.values(attempt) {
                Values::Wrong => play.is_empty() && (has_slips || !comparison.squares.is_empty()),
                Values::Misread => {
                    has_slips || self.own_form.as_ref().is_some_and(OwnForm::has_own_symbols)
                }
                Values::Right => true,
            }
    }

    /// The script without the kinds of move that are known to go wrong, which have been charged.
    pub fn without_wrong_moves(&self, play: &Play) -> Vec<Command> {
        let mut position = play.position(0);
        let mut commands = play.commands().to_vec();
        commands.retain(|&command| {
            let kind = (Topic::of_move(&position, command), command);
            let is_kept = !self.wrong_moves.contains(&kind);
            if is_kept {
                (Rules::BLOCKS.step)(&mut position, command);
            }
            is_kept
        });
        commands
    }

    /// The part that a run with [wrong](Values::Wrong) values counts against, and the run to show.
    /// That is the part of its first wrong move, if that move also goes wrong by itself.
    pub async fn blame(&mut self, attempt: LevelRun, play: &Play) -> (Topic, LevelRun) {
        let (number, shortest) = self.first_wrong_move(attempt, play).await;
        let Some(index) = number.checked_sub(1) else {
            return (Topic::Reading, shortest);
        };
        let (before, command) = (play.position(index), play.commands()[index]);
        let alone = match index {
            0 => shortest.clone(),
            _ => {
                self.tester
                    .attempt(&level_of(before.board, &[command]), None)
                    .await
            }
        };
        if self.values(&alone) != Values::Wrong {
            return (Topic::LongScripts, shortest);
        }
        let topic = Topic::of_move(&before, command);
        self.wrong_moves.push((topic, command));
        (topic, alone)
    }

    /// Gives the number of a move at which the program goes wrong, and the run that ends with it.
    /// It runs the script cut to different lengths, and so needs no look inside the program.
    async fn first_wrong_move(&mut self, mut shortest: LevelRun, play: &Play) -> (usize, LevelRun) {
        let limit = self.tester.harness.spent() + STEPS_FOR_A_SEARCH;
        let (mut right, mut wrong) = (0, play.len());
        while right + 1 < wrong && self.tester.harness.spent() < limit {
            // Most mistakes show early, and short runs are cheap.
            let length = (2 * right + 1).min(right.midpoint(wrong));
            let level = level_of(play.position(0).board, &play.commands()[..length]);
            let attempt = self.tester.attempt(&level, None).await;
            match self.values(&attempt) {
                Values::Wrong => (wrong, shortest) = (length, attempt),
                _ => right = length,
            }
        }
        (wrong, shortest)
    }

    /// The run of a smallest level that fails the same part in the same way.
    pub async fn shrink(&mut self, topic: Topic, mut smallest: LevelRun) -> LevelRun {
        let Some(first) = &smallest.fault else {
            return smallest;
        };
        let mut shrinker = Shrinker::new(&first.level).expect(IS_PLAYABLE);
        let limit = self.tester.harness.spent() + STEPS_FOR_A_SEARCH;
        for _ in 0..MAX_RUNS_IN_SHRINKING {
            let Some(level) = shrinker
                .propose()
                .filter(|_| self.tester.harness.spent() < limit)
            else {
                break;
            };
            if let Some(attempt) = self.fails_alike(topic, &level, &smallest).await {
                shrinker.adopt();
                smallest = attempt;
            }
        }
        smallest
    }

    async fn fails_alike(
        &mut self,
        topic: Topic,
        level: &Level,
        model: &LevelRun,
    ) -> Option<LevelRun> {
        let play = Play::of(level).expect(IS_PLAYABLE);
        let is_on_topic = match topic {
            Topic::Report | Topic::Safety => true,
            // A misread command is clearer on a level that has one, so the last move is kept.
            Topic::Reading => !play.is_empty() || model.fault.as_ref()?.play.is_empty(),
            Topic::LongScripts => self.without_wrong_moves(&play).len() == play.len(),
            _ => Topic::of_case(&play) == topic,
        };
        if !is_on_topic {
            return None;
        }
        let attempt = self.tester.attempt(level, None).await;
        let is_alike = match topic {
            Topic::Safety if self.values(&attempt) == Values::Wrong => false,
            Topic::Safety => return self.tester.without_luck(level, &attempt).await,
            Topic::Report => self.has_wrong_form(&attempt),
            _ => {
                let kind = |one: &LevelRun| (self.values(one), one.fault.as_ref().map(Fault::kind));
                kind(&attempt) == kind(model)
            }
        };
        is_alike.then_some(attempt)
    }
}

/// The parts that a misreading can make a program fail.
pub fn topics_of(misreading: Misreading) -> &'static [Topic] {
    use Misreading::*;
    match misreading {
        LastMoveTwice | Directions(_) => &[Topic::Reading],
        PushAlsoAMove | PushAlsoAMoveAndCommand | PushOnlyAMove => &[Topic::Pushes],
        InvalidPushAlsoAMove | InvalidPushOnlyAMove | TwoBlocksPushed | AnyRowPushed => {
            &[Topic::InvalidPushes]
        }
        ManWraps => &[Topic::InvalidMoves],
        ManAndBlocksWrap | RowsRunOn => &[Topic::InvalidMoves, Topic::InvalidPushes],
    }
}
