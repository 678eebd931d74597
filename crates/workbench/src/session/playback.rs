//! A level with its moves played up to one step, and what there is to say about that step.

use std::rc::Rc;

use gridstep_grid::{
    Command, Effect, Ending, InputError, Level, Picture, Play, Position, Script, Step,
};
use gridstep_text::{counted, grouped, quote, sentence};

use crate::{Notice, Speed, Tone, sentences};

/// It is cheap to clone, so components take it as a property.
#[derive(Clone, PartialEq)]
pub struct Playback {
    pub level: Rc<Level>,
    pub script: Rc<Script>,
    /// The script run on the board, or what the board lacks.
    pub play: Rc<Result<Play, InputError>>,
    pub step: usize,
    /// The step shown before this one, so that pieces slide the right way.
    pub previous_step: usize,
    pub is_running: bool,
}

impl Playback {
    pub(crate) fn new(level: Rc<Level>, step: usize) -> Self {
        let script = level.script();
        let play = Play::new(level.rules, &level.board, script.commands());
        let step = step.min(play.as_ref().map_or(0, Play::len));
        Self {
            level,
            script: script.into(),
            play: play.into(),
            step,
            previous_step: step,
            is_running: false,
        }
    }

    /// The same moves, as far as a program has played them.
    pub fn at(&self, step: usize) -> Self {
        Self {
            step: step.min(self.length()),
            ..self.clone()
        }
    }

    pub(super) fn seek(&mut self, step: usize) {
        self.previous_step = self.step;
        self.step = step.min(self.length());
    }

    pub(super) fn tick(&mut self, speed: Speed) {
        self.seek(self.step + speed.steps_per_tick());
        self.is_running = self.step < self.length();
    }

    pub fn play(&self) -> Option<&Play> {
        self.play.as_ref().as_ref().ok()
    }

    /// The number of steps that can be played.
    pub fn length(&self) -> usize {
        self.play().map_or(0, Play::len)
    }

    pub fn position(&self) -> Option<Position> {
        Some(self.play()?.position(self.step))
    }

    pub fn picture(&self) -> Picture {
        match self.position() {
            Some(position) => Picture::of(&self.level, &position),
            None => Picture::start_of(&self.level),
        }
    }

    /// The step that led to the position shown.
    pub fn last_step(&self) -> Option<Step> {
        self.play()?.step(self.step)
    }

    pub fn can_record(&self) -> bool {
        (self.position()).is_some_and(|position| position.ending.is_none())
    }

    /// Where the moves played so far end in the script's text.
    pub fn played_text_end(&self) -> usize {
        let last = (self.step.checked_sub(1)).and_then(|index| self.script.range(index));
        last.map_or(0, |range| range.end)
    }

    /// What the last step did. While presenting, the arrows step and play no move.
    pub fn status(&self, is_presenting: bool) -> Notice {
        if let Err(lack) = &*self.play {
            return Notice::new(Tone::Warning, sentences(lack));
        }
        let has_error = self.script.problems().iter().any(|found| found.is_error());
        let is_stuck = has_error && self.step == self.length();
        let Some(step) = self.last_step() else {
            return match self.length() {
                _ if is_stuck => {
                    Notice::new(Tone::Warning, "The first move has an error. See Moves.")
                }
                0 if is_presenting => Notice::news("No moves yet. Type some."),
                _ if is_presenting => Notice::news("At the start. Press Step or Run."),
                0 => Notice::news("No moves yet. Type some, or play with the arrows."),
                _ => Notice::news("At the start. Press Run, or play with the arrows."),
            };
        };
        let command = match step.command {
            Command::Go(direction) => direction.word().into(),
            Command::Key(key) => quote(&key.to_string()),
        };
        let number = grouped(self.step as u64);
        let mut text = format!("Move {number}, {command}. {}", sentence(step.outcome.words));
        if self.level.targets.are_filled(&step.position.board) {
            return Notice::new(Tone::Won, text + " Every target holds a block!");
        }
        let unused = self.script.commands().len() - self.length();
        if step.position.ending.is_some() && unused > 0 {
            text += &format!(" That leaves {} unused.", counted(unused, "move"));
        } else if is_stuck {
            return Notice::new(Tone::Warning, text + " The next move has an error.");
        }
        let tone = match (step.position.ending, step.outcome.effect) {
            (Some(Ending::Home), _) => Tone::Won,
            (Some(Ending::Quit), _) => Tone::Neutral,
            (Some(Ending::Dead), _) | (_, Effect::Refused | Effect::NoMove) => Tone::Bad,
            _ => Tone::Good,
        };
        Notice::new(tone, text)
    }
}
