//! The open document: its one owner, with its undo, its breakpoints and how far it has been played.

mod edit;
mod playback;
mod undo;

use std::rc::Rc;

use gridstep_document::draft::{Draft, StoredDraft};
use gridstep_document::{Breakpoint, Code, Document, LessonRecord, SourceFile};
use gridstep_grid::{Board, Command, Direction, Level, script};

pub use edit::Edit;
pub use playback::Playback;
pub use undo::Gesture;

use crate::Speed;

use undo::Undo;

pub struct Session {
    /// Each document that a tab opens gets the next number.
    id: u32,
    playback: Playback,
    original: Rc<Document>,
    undo: Undo<Snapshot>,
    breakpoints: Vec<Breakpoint>,
    pub(crate) lesson: Option<LessonRecord>,
    /// Whether the lesson keeps the board from being edited.
    pub(crate) is_locked: bool,
}

#[derive(Clone)]
pub enum Action {
    Edit(Edit),
    Undo,
    Redo,
    /// Goes back to an earlier level, as a change that can itself be undone.
    Revert(Snapshot),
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
    document: Rc<Document>,
    step: usize,
}

impl Session {
    /// Files are told apart by name, so where a link or a level file repeats one, it is numbered.
    pub(crate) fn new(id: u32, mut stored: StoredDraft, speed: Speed) -> Self {
        for document in [&mut stored.draft.document, &mut stored.draft.original] {
            let files = &mut Rc::make_mut(document).code.files;
            *files = numbered(std::mem::take(files));
        }
        Self {
            id,
            playback: Playback::new(stored.draft.document, stored.draft.step, speed),
            original: stored.draft.original,
            undo: Undo::new(),
            breakpoints: stored.breakpoints,
            lesson: stored.lesson,
            is_locked: false,
        }
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub fn lesson(&self) -> Option<&LessonRecord> {
        self.lesson.as_ref()
    }

    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    pub fn can_undo(&self) -> bool {
        self.undo.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.can_redo()
    }

    /// The document as it was first opened.
    pub(crate) fn original(&self) -> &Rc<Document> {
        &self.original
    }

    /// Whether there is an original to restore: one that differs, and is more than an empty board.
    pub fn has_original(&self) -> bool {
        let (original, now) = (&self.original, &self.playback.document);
        let has_other_code =
            !original.code.files.is_empty() && original.code.files != now.code.files;
        original.level.board != Board::EMPTY && (original.level != now.level || has_other_code)
    }

    pub(crate) fn as_draft(&self, changed: u64) -> StoredDraft {
        StoredDraft {
            draft: Draft {
                document: self.playback.document.clone(),
                original: self.original.clone(),
                step: self.playback.step,
                changed,
            },
            breakpoints: self.breakpoints.clone(),
            lesson: self.lesson.clone(),
        }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot {
            document: self.playback.document.clone(),
            step: self.playback.step,
        }
    }

    pub(crate) fn apply(&mut self, action: Action) {
        let (step, was_running) = (self.playback.step, self.playback.is_running);
        if !matches!(action, Action::Speed(_) | Action::Tick) {
            self.playback.is_running = false;
        }
        match action {
            Action::Edit(edit) => self.edit(edit),
            Action::Undo => self.travel(Undo::undo),
            Action::Redo => self.travel(Undo::redo),
            Action::Revert(earlier) => {
                self.undo.record(self.snapshot(), Gesture::Single);
                self.set_level(earlier.document.level.clone(), earlier.step);
            }
            Action::Record(command) if self.playback.can_record() => {
                self.play_as_next(self.moves_with(command));
            }
            Action::Seek(step) => self.seek(step),
            Action::RunOrPause if !was_running => {
                if step == self.playback.length() {
                    self.seek(0);
                }
                self.tick();
            }
            Action::Tick if was_running => self.tick(),
            Action::Speed(speed) => self.playback.speed = speed,
            Action::Record(_) | Action::RunOrPause | Action::Pause | Action::Tick => {}
        }
    }

    /// Plays a move by hand, in place of all the moves still to come.
    pub(crate) fn record_over(&mut self, command: Command) {
        let level = self.playback.level();
        let mut moves = level.moves[..self.playback.played_text_end()].to_string();
        script::append(&mut moves, level.rules, command);
        self.playback.is_running = false;
        self.play_as_next(moves);
    }

    /// Makes newer copies of files the ones to restore.
    pub(crate) fn renew_originals(&mut self, files: &[SourceFile]) {
        for old in &mut Rc::make_mut(&mut self.original).code.files {
            if let Some(new) = files.iter().find(|new| new.name == old.name) {
                old.clone_from(new);
            }
        }
    }

    /// Takes up a corrected level. The person's moves stay, and so does a board that they have edited.
    pub(crate) fn renew_level(&mut self, level: &Level) {
        if self.original.level == *level {
            return;
        }
        let old = std::mem::replace(&mut Rc::make_mut(&mut self.original).level, level.clone());
        let moves = self.playback.level().moves.clone();
        let with_moves = |level: &Level| Level {
            moves: moves.clone(),
            ..level.clone()
        };
        if with_moves(&old) == *self.playback.level() {
            let renewed = if moves == old.moves {
                level.clone()
            } else {
                with_moves(level)
            };
            self.set_level(renewed, self.playback.step);
        }
    }

    /// Puts another level under the same program. That level is then the one to restore.
    pub(crate) fn swap_level(&mut self, level: Level) {
        self.original = Rc::new(Document {
            level: level.clone(),
            code: self.original.code.clone(),
        });
        self.apply(Action::Edit(Edit::Level(level.into())));
    }

    /// Puts a solution in place of the moves still to come, which become comments, and runs it.
    pub(crate) fn play_solution(&mut self, solution: &[Direction]) {
        let level = self.playback.level();
        let (played, to_come) = level.moves.split_at(self.playback.played_text_end());
        let mut moves = played.to_string();
        for &direction in solution {
            script::append(&mut moves, level.rules, Command::Go(direction));
        }
        for line in to_come
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
        {
            moves.extend([
                if line.starts_with("//") {
                    "\n"
                } else {
                    "\n// "
                },
                line,
            ]);
        }
        self.apply(Action::Edit(Edit::ReplaceMoves(moves)));
        self.apply(Action::RunOrPause);
    }

    pub(crate) fn set_code(&mut self, code: Code) {
        let level = self.playback.level().clone();
        self.playback.document = Rc::new(Document { level, code });
    }

    pub(crate) fn breakpoints_mut(&mut self) -> &mut Vec<Breakpoint> {
        &mut self.breakpoints
    }

    fn play_as_next(&mut self, moves: String) {
        let step = self.playback.step;
        self.edit(Edit::ReplaceMoves(moves));
        self.seek(step + 1);
    }

    fn tick(&mut self) {
        self.seek(self.playback.step + self.playback.speed.steps_per_tick());
        self.playback.is_running = self.playback.step < self.playback.length();
    }

    fn seek(&mut self, step: usize) {
        self.playback.previous_step = self.playback.step;
        self.playback.step = step.min(self.playback.length());
    }

    fn edit(&mut self, edit: Edit) {
        let (before, gesture) = (self.snapshot(), edit.gesture());
        if edit.is_on_board() {
            if self.is_locked {
                return;
            }
            self.seek(0);
        }
        let mut level = self.playback.level().clone();
        edit.apply(&mut level);
        if level != *self.playback.level() {
            self.undo.record(before, gesture);
            self.set_level(level, self.playback.step);
        }
    }

    fn travel(&mut self, way: fn(&mut Undo<Snapshot>, Snapshot) -> Option<Snapshot>) {
        let now = self.snapshot();
        if let Some(other) = way(&mut self.undo, now) {
            self.set_level(other.document.level.clone(), other.step);
        }
    }

    fn set_level(&mut self, level: Level, step: usize) {
        let code = self.playback.document.code.clone();
        self.playback = Playback::new(Document { level, code }.into(), step, self.playback.speed);
    }

    /// The script with a move put in before the next one. Later moves stay, so none is lost.
    fn moves_with(&self, command: Command) -> String {
        let (script, level) = (&self.playback.script, self.playback.level());
        let error = script.problems().iter().find(|problem| problem.is_error());
        let next =
            (script.range(self.playback.step)).or(error.map(|problem| problem.range.clone()));
        let (before, after) =
            (level.moves).split_at(next.map_or(level.moves.len(), |next| next.start));
        let mut moves = before.to_string();
        script::append(&mut moves, level.rules, command);
        if !after.is_empty() {
            moves.extend([" ", after]);
        }
        moves
    }
}

/// The files, with a number in front of each name that an earlier one has.
pub(crate) fn numbered(given: impl IntoIterator<Item = SourceFile>) -> Vec<SourceFile> {
    let mut files: Vec<SourceFile> = Vec::new();
    for SourceFile { name: wanted, text } in given {
        let (mut name, mut number) = (wanted.clone(), 1);
        while files.iter().any(|file| file.name == name) {
            number += 1;
            name = format!("{number}-{wanted}");
        }
        files.push(SourceFile { name, text });
    }
    files
}
