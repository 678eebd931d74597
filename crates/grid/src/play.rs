//! A level with its script run. A position is the level plus a prefix of the script, so stepping
//! back, scrubbing and editing in mid-run cannot disagree.

use std::ops::Range;

use crate::rules::Output;
use crate::{Board, Cells, Command, InputError, Level, MoveOutcome, Position, Rules};

/// Any position is at most this many moves from a saved one.
const CHECKPOINT_EVERY: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    rules: Rules,
    /// The commands up to the end of the game.
    commands: Vec<Command>,
    checkpoints: Vec<Position>,
}

/// One command, what it did, and the position after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub command: Command,
    pub outcome: MoveOutcome,
    pub position: Position,
}

impl Play {
    /// Runs a level's whole script. An error in the script, or a piece lacking, is refused.
    pub fn of(level: &Level) -> Result<Self, InputError> {
        let script = level.script();
        match script.error(&level.moves) {
            Some(error) => Err(error),
            None => Self::new(level.rules, &level.board, script.commands()),
        }
    }

    /// Runs commands until they run out or the game ends. A board that lacks a piece is refused.
    pub fn new(rules: Rules, board: &Board, commands: &[Command]) -> Result<Self, InputError> {
        let mut position = rules.start(board)?;
        let mut checkpoints = vec![position];
        let mut used = 0;
        while used < commands.len() && position.ending.is_none() {
            (rules.step)(&mut position, commands[used]);
            used += 1;
            if used % CHECKPOINT_EVERY == 0 {
                checkpoints.push(position);
            }
        }
        Ok(Self {
            rules,
            commands: commands[..used].to_vec(),
            checkpoints,
        })
    }

    /// The number of steps played. Commands after the end of the game are not.
    pub fn len(&self) -> usize {
        self.commands.len()
    }

    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    /// The commands that were played.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// After how many steps the level is first [won](Rules::is_won), if it ever is.
    pub fn first_win(&self, targets: Cells) -> Option<usize> {
        if !self.rules.has_targets || targets.is_empty() {
            // Only an ending can win, and play stops there.
            return (self.rules.is_won(&self.position(self.len()), targets)).then_some(self.len());
        }
        let mut position = self.position(0);
        let mut steps = 0;
        while !self.rules.is_won(&position, targets) {
            (self.rules.step)(&mut position, *self.commands.get(steps)?);
            steps += 1;
        }
        Some(steps)
    }

    /// The position after `steps` steps, or after the last if there are fewer.
    pub fn position(&self, steps: usize) -> Position {
        let steps = steps.min(self.len());
        let mut position = self.checkpoints[steps / CHECKPOINT_EVERY];
        for &command in &self.commands[steps - steps % CHECKPOINT_EVERY..steps] {
            (self.rules.step)(&mut position, command);
        }
        position
    }

    /// The step with this number, counted from 1.
    pub fn step(&self, number: usize) -> Option<Step> {
        self.steps(number.checked_sub(1)?..number).next()
    }

    /// The steps that lead from the position after `range.start` to that after `range.end`.
    pub fn steps(&self, range: Range<usize>) -> impl Iterator<Item = Step> + '_ {
        let mut position = self.position(range.start);
        let commands = self.commands.iter().take(range.end).skip(range.start);
        commands.map(move |&command| Step {
            command,
            outcome: (self.rules.step)(&mut position, command),
            position,
        })
    }

    /// The exact report or console text after `steps` steps.
    pub fn output(&self, steps: usize) -> String {
        self.output_parts(0..steps).collect()
    }

    /// The output after `range.end` steps, in parts, since a long console runs to 450 MB. What a
    /// console printed for steps before `range.start` is left out.
    pub fn output_parts(&self, range: Range<usize>) -> Box<dyn Iterator<Item = String> + '_> {
        match self.rules.output {
            Output::Report(report) => Box::new([report(&self.position(range.end))].into_iter()),
            Output::Console { opening, reply } => {
                let opening = (range.start == 0).then(|| opening(&self.position(0)));
                let replies = (self.steps(range))
                    .map(move |step| reply(step.command, step.outcome, &step.position));
                Box::new(opening.into_iter().chain(replies))
            }
        }
    }
}
