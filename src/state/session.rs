//! The open document, and how far its script has been played.

use std::rc::Rc;

use gridstep_course::{Code, Document};
use gridstep_grid::{Command, InputError, Level, Play, Position, Script, Step, script};

use super::editing::Edit;
use super::speed::Speed;
use super::undo::Undo;

pub enum Action {
    Edit(Edit),
    Undo,
    Redo,
    /// Plays a move by hand, and writes it into the script at the current step.
    Record(Command),
    Step,
    Back,
    Seek(usize),
    RunOrPause,
    /// The timer of a run has fired.
    Tick,
    Speed(Speed),
}

impl Action {
    /// Whether it asks to see the board as the script leaves it.
    pub fn plays_script(&self) -> bool {
        matches!(
            self,
            Self::Step | Self::Back | Self::Seek(_) | Self::RunOrPause
        )
    }
}

/// What components draw. It is cheap to clone and to compare.
#[derive(Clone, PartialEq)]
pub struct View {
    pub document: Rc<Document>,
    pub script: Rc<Script>,
    /// The script run on the board, or what the board lacks.
    pub play: Rc<Result<Play, InputError>>,
    pub step: usize,
    /// The step shown before this one, so that pieces slide the right way.
    pub previous_step: usize,
    pub running: bool,
    pub speed: Speed,
}

impl View {
    pub fn level(&self) -> &Level {
        &self.document.level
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

    /// The step that led to the position shown.
    pub fn last_step(&self) -> Option<Step> {
        self.play()?.step(self.step)
    }

    pub fn can_record(&self) -> bool {
        self.position()
            .is_some_and(|position| position.ending.is_none())
    }

    /// Where the moves played so far end in the script's text.
    pub fn played_text_end(&self) -> usize {
        let last = self
            .step
            .checked_sub(1)
            .and_then(|index| self.script.range(index));
        last.map_or(0, |range| range.end)
    }
}

pub struct Session {
    view: View,
    original: Rc<Document>,
    undo: Snapshots,
}

/// Only the level of each is restored: the assembly editor keeps its own history.
type Snapshots = Undo<Rc<Document>>;

impl Session {
    pub fn new(document: Rc<Document>, original: Rc<Document>, step: usize, speed: Speed) -> Self {
        let (script, play) = run(&document.level);
        let mut view = View {
            document,
            script,
            play,
            step,
            previous_step: 0,
            running: false,
            speed,
        };
        view.step = step.min(view.length());
        view.previous_step = view.step;
        Self {
            view,
            original,
            undo: Undo::new(),
        }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// The document as it was first opened.
    pub fn original(&self) -> &Rc<Document> {
        &self.original
    }

    pub fn undo(&self) -> &Snapshots {
        &self.undo
    }

    pub fn apply(&mut self, action: Action) {
        let (step, was_running) = (self.view.step, self.view.running);
        if !matches!(action, Action::Speed(_) | Action::Tick) {
            self.view.running = false;
        }
        match action {
            Action::Edit(edit) => self.edit(edit),
            Action::Undo => self.travel(Undo::undo),
            Action::Redo => self.travel(Undo::redo),
            Action::Record(command) if self.view.can_record() => {
                self.edit(Edit::ReplaceMoves(self.with_move(command)));
                self.seek(step + 1);
            }
            Action::Step => self.seek(step + 1),
            Action::Back => self.seek(step.saturating_sub(1)),
            Action::Seek(step) => self.seek(step),
            Action::RunOrPause if !was_running => {
                if step == self.view.length() {
                    self.seek(0);
                }
                self.tick();
            }
            Action::Tick if was_running => self.tick(),
            Action::Speed(speed) => self.view.speed = speed,
            Action::Record(_) | Action::RunOrPause | Action::Tick => {}
        }
    }

    pub fn set_code(&mut self, code: Code) {
        let level = self.view.level().clone();
        self.view.document = Rc::new(Document { level, code });
    }

    fn tick(&mut self) {
        self.seek(self.view.step + self.view.speed.steps_per_tick());
        self.view.running = self.view.step < self.view.length();
    }

    fn seek(&mut self, step: usize) {
        self.view.previous_step = self.view.step;
        self.view.step = step.min(self.view.length());
    }

    fn edit(&mut self, edit: Edit) {
        if edit.is_on_board() {
            self.seek(0);
        }
        let gesture = edit.gesture();
        let mut level = self.view.level().clone();
        edit.apply(&mut level);
        if level != *self.view.level() {
            self.undo.record(self.view.document.clone(), gesture);
            self.set_level(level);
        }
    }

    fn travel(&mut self, way: fn(&mut Snapshots, Rc<Document>) -> Option<Rc<Document>>) {
        if let Some(document) = way(&mut self.undo, self.view.document.clone()) {
            self.set_level(document.level.clone());
        }
    }

    fn set_level(&mut self, level: Level) {
        let view = &mut self.view;
        if level.board != view.level().board {
            view.step = 0;
        }
        (view.script, view.play) = run(&level);
        let code = view.document.code.clone();
        view.document = Rc::new(Document { level, code });
        view.step = view.step.min(view.length());
        view.previous_step = view.step;
    }

    /// The script with a move put in before the next one. Later moves stay, so none is lost.
    fn with_move(&self, command: Command) -> String {
        let (view, level) = (&self.view, self.view.level());
        let error = view
            .script
            .problems()
            .iter()
            .find(|problem| problem.is_error());
        let next = view
            .script
            .range(view.step)
            .or(error.map(|problem| problem.range.clone()));
        let (before, after) = level
            .moves
            .split_at(next.map_or(level.moves.len(), |r| r.start));
        let mut moves = before.to_string();
        script::append(&mut moves, level.rules, command);
        if !after.is_empty() {
            moves.extend([" ", after]);
        }
        moves
    }
}

fn run(level: &Level) -> (Rc<Script>, Rc<Result<Play, InputError>>) {
    let script = level.script();
    let play = Play::new(level.rules, &level.board, script.commands());
    (Rc::new(script), Rc::new(play))
}

#[cfg(test)]
mod tests {
    use gridstep_grid::{Cell, Direction, Piece};

    use super::*;
    use crate::state::undo::Gesture;

    fn session(moves: &str, step: usize) -> Session {
        let mut document = gridstep_course::gallery::level("blocks-sample")
            .unwrap()
            .document;
        document.level.moves = moves.into();
        let document = Rc::new(document);
        Session::new(document.clone(), document, step, Speed::USUAL)
    }

    #[test]
    fn a_move_by_hand_is_the_next_one_played_and_keeps_the_rest() {
        for (moves, step, recorded) in [
            ("", 0, "1"),
            ("34", 1, "3 1 4"),
            ("up // note", 1, "up // note\n1"),
            ("3 oops 4", 1, "3 1 oops 4"),
        ] {
            let mut session = session(moves, step);
            let left = Command::Go(Direction::Left);
            session.apply(Action::Record(left));
            assert_eq!(session.view().level().moves, recorded);
            assert_eq!(session.view().last_step().unwrap().command, left);
        }
    }

    #[test]
    fn a_stroke_rewinds_and_is_undone_whole() {
        let mut session = session("3 4", 2);
        for cell in Cell::all().take(3) {
            let (piece, gesture) = (Piece::Block, Gesture::Stroke(1));
            session.apply(Action::Edit(Edit::Paint {
                cell,
                piece,
                gesture,
            }));
        }
        let painted = session.view().document.clone();
        assert_eq!(session.view().step, 0);
        session.apply(Action::Undo);
        assert_eq!(session.view().document, *session.original());
        session.apply(Action::Redo);
        assert_eq!(session.view().document, painted);
    }

    #[test]
    fn shortening_the_script_in_mid_run_keeps_the_step_in_it() {
        let mut session = session("3 4 2", 3);
        session.apply(Action::Edit(Edit::TypeMoves("3".into())));
        assert_eq!(session.view().step, 1);
    }
}
