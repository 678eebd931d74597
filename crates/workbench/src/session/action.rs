//! Playing and changing the session's level. Where it has none, nothing here does anything.

use std::rc::Rc;

use gridstep_grid::{Command, Direction, Level, script};

use super::{Edit, Gesture, Playback, Session, Undo};
use crate::Speed;

#[derive(Clone)]
pub enum Action {
    Edit(Edit),
    Undo,
    Redo,
    /// Takes back one change and none that came after it. This can itself be undone.
    Revert(Change),
    /// Plays a move by hand, and writes it into the script at the current step.
    Record(Command),
    Seek(usize),
    RunOrPause,
    Pause,
    /// The timer of a run has fired.
    Tick,
    Speed(Speed),
}

/// A level and a step to come back to. The code is not restored, as the editor has its own undo.
#[derive(Clone)]
pub struct Snapshot {
    level: Rc<Level>,
    step: usize,
}

/// What one gesture did to the level.
#[derive(Clone)]
pub struct Change {
    before: Snapshot,
    after: Rc<Level>,
}

impl Change {
    /// The level without this change, unless what it touched has been changed again since.
    pub(crate) fn taken_from(&self, now: &Level) -> Option<Level> {
        let levels = [&*self.before.level, &self.after, now];
        let &(rules, board, targets) =
            taken_back(&levels.map(|level| (level.rules, level.board, level.targets)))?;
        let text = |of: fn(&Level) -> &str| Some(taken_back(&levels.map(of))?.to_string());
        Some(Level {
            rules,
            board,
            targets,
            moves: text(|level| &level.moves)?,
            title: text(|level| &level.title)?,
            notes: text(|level| &level.notes)?,
        })
    }

    /// Counts one more move by hand as a part of this change, if this wrote the moves before it.
    pub(crate) fn take_in(&mut self, moves: &str) {
        if self.before.level.moves != self.after.moves {
            Rc::make_mut(&mut self.after).moves = moves.into();
        }
    }
}

fn taken_back<T: PartialEq>([before, after, now]: &[T; 3]) -> Option<&T> {
    match before == after {
        true => Some(now),
        false => (now == after).then_some(before),
    }
}

impl Session {
    pub(crate) fn change_since(&self, before: Snapshot) -> Option<Change> {
        let after = self.playback()?.level.clone();
        Some(Change { before, after })
    }

    pub(crate) fn snapshot(&self) -> Option<Snapshot> {
        self.playback().map(|playback| Snapshot {
            level: playback.level.clone(),
            step: playback.step,
        })
    }

    pub(crate) fn apply(&mut self, action: Action) {
        let (Some(now), Some(playback)) = (self.snapshot(), &mut self.playback) else {
            return;
        };
        let was_running = playback.is_running;
        playback.is_running &= matches!(action, Action::Speed(_) | Action::Tick);
        match action {
            Action::Edit(edit) if edit.is_on_board() && self.is_locked => {}
            Action::Edit(edit) => {
                if edit.is_on_board() {
                    playback.seek(0);
                }
                self.edit(edit, now);
            }
            Action::Undo => self.travel(Undo::undo, now),
            Action::Redo => self.travel(Undo::redo, now),
            Action::Revert(change) => {
                if let Some(level) = change.taken_from(&now.level) {
                    self.undo.record(now, Gesture::Single);
                    self.set_level(Some(level), change.before.step);
                }
            }
            Action::Record(command) if playback.can_record() => {
                let moves = moves_with(playback, command);
                self.play_as_next(moves);
            }
            Action::Seek(step) => playback.seek(step),
            Action::RunOrPause if !was_running => {
                if playback.step == playback.length() {
                    playback.seek(0);
                }
                playback.tick(self.speed);
            }
            Action::Tick if was_running => playback.tick(self.speed),
            Action::Speed(speed) => self.speed = speed,
            Action::Record(_) | Action::RunOrPause | Action::Pause | Action::Tick => {}
        }
    }

    /// Plays a move by hand, in place of all the moves still to come.
    pub(crate) fn record_over(&mut self, command: Command) {
        let Some(playback) = self.playback() else {
            return;
        };
        let mut moves = playback.level.moves[..playback.played_text_end()].to_string();
        script::append(&mut moves, playback.level.rules, command);
        self.play_as_next(moves);
    }

    /// Puts a solution in place of the moves still to come, which become comments, and runs it.
    pub(crate) fn play_solution(&mut self, solution: &[Direction]) {
        let Some(playback) = self.playback() else {
            return;
        };
        let (played, to_come) = playback.level.moves.split_at(playback.played_text_end());
        let mut moves = played.to_string();
        for &direction in solution {
            script::append(&mut moves, playback.level.rules, Command::Go(direction));
        }
        for line in to_come
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
        {
            let start = if line.starts_with("//") {
                "\n"
            } else {
                "\n// "
            };
            moves.extend([start, line]);
        }
        self.apply(Action::Edit(Edit::ReplaceMoves(moves)));
        self.apply(Action::RunOrPause);
    }

    fn play_as_next(&mut self, moves: String) {
        let step = self.step();
        self.apply(Action::Edit(Edit::ReplaceMoves(moves)));
        self.apply(Action::Seek(step + 1));
    }

    fn edit(&mut self, edit: Edit, before: Snapshot) {
        let (mut level, gesture) = (Level::clone(&before.level), edit.gesture());
        edit.apply(&mut level);
        if level != *before.level {
            self.undo.record(before, gesture);
            self.set_level(Some(level), self.step());
        }
    }

    fn travel(
        &mut self,
        way: fn(&mut Undo<Snapshot>, Snapshot) -> Option<Snapshot>,
        now: Snapshot,
    ) {
        if let Some(Snapshot { level, step }) = way(&mut self.undo, now) {
            self.set_level(Some(Rc::unwrap_or_clone(level)), step);
        }
    }
}

/// The script with a move put in before the next one. Later moves stay, so none is lost.
fn moves_with(
    Playback {
        level,
        script,
        step,
        ..
    }: &Playback,
    command: Command,
) -> String {
    let error = script.problems().iter().find(|problem| problem.is_error());
    let next = (script.range(*step)).or(error.map(|problem| problem.range.clone()));
    let (before, after) = (level.moves).split_at(next.map_or(level.moves.len(), |next| next.start));
    let mut moves = before.to_string();
    script::append(&mut moves, level.rules, command);
    if !after.is_empty() {
        moves.extend([" ", after]);
    }
    moves
}
