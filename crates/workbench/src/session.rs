//! The open document: its one owner, with its undo, its breakpoints and how far it has been played.

mod action;
mod breakpoints;
mod edit;
mod line_map;
mod playback;
mod undo;

use std::rc::Rc;

use gridstep_document::draft::{Draft, StoredDraft};
use gridstep_document::{Breakpoint, Document, LessonRecord};
use gridstep_grid::{Board, Level};
use gridstep_language::{Code, SourceFile};

pub use action::{Action, Change, Snapshot};
pub use edit::Edit;
pub(crate) use line_map::LineMap;
pub use playback::Playback;
pub use undo::Gesture;

use crate::Speed;

use breakpoints::Breakpoints;
pub(crate) use undo::Undo;

pub struct Session {
    /// Each document that a tab opens gets the next number.
    id: u32,
    document: Rc<Document>,
    /// It is made from the document's level, if there is one.
    playback: Option<Playback>,
    speed: Speed,
    original: Rc<Document>,
    undo: Undo<Snapshot>,
    breakpoints: Breakpoints,
    /// The breakpoints that have a line now. They are made from `breakpoints`.
    placed: Vec<Breakpoint>,
    pub(crate) lesson: Option<LessonRecord>,
    /// Whether the lesson keeps the board from being edited.
    pub(crate) is_locked: bool,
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
            playback: (stored.draft.document.level.clone())
                .map(|level| Playback::new(level.into(), stored.draft.step)),
            document: stored.draft.document,
            speed,
            original: stored.draft.original,
            undo: Undo::default(),
            breakpoints: Breakpoints::new(stored.breakpoints.clone()),
            placed: stored.breakpoints,
            lesson: stored.lesson,
            is_locked: false,
        }
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn document(&self) -> &Rc<Document> {
        &self.document
    }

    pub fn playback(&self) -> Option<&Playback> {
        self.playback.as_ref()
    }

    /// How many moves have been played.
    pub fn step(&self) -> usize {
        self.playback().map_or(0, |playback| playback.step)
    }

    /// How fast the moves are played.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.placed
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
        let (original, now) = (&self.original, &self.document);
        let has_other_code =
            !original.code.files.is_empty() && original.code.files != now.code.files;
        match (&original.level, &now.level) {
            (Some(original), _) if original.board == Board::EMPTY => false,
            (Some(original), Some(now)) => original != now || has_other_code,
            _ => has_other_code,
        }
    }

    pub(crate) fn as_draft(&self, changed: u64) -> StoredDraft {
        StoredDraft {
            draft: Draft {
                document: self.document.clone(),
                original: self.original.clone(),
                step: self.step(),
                changed,
            },
            breakpoints: self.placed.clone(),
            lesson: self.lesson.clone(),
        }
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
        if self.original.level.as_ref() == Some(level) {
            return;
        }
        let old = Rc::make_mut(&mut self.original)
            .level
            .replace(level.clone());
        let (Some(old), Some(now)) = (old, &self.document.level) else {
            return self.set_level(Some(level.clone()), 0);
        };
        let with_moves = |level: &Level| Level {
            moves: now.moves.clone(),
            ..level.clone()
        };
        if with_moves(&old) == *now {
            let renewed = if now.moves == old.moves {
                level.clone()
            } else {
                with_moves(level)
            };
            self.set_level(Some(renewed), self.step());
        }
    }

    /// Puts another level under the same program. That level is then the one to restore.
    pub(crate) fn swap_level(&mut self, level: Level) {
        Rc::make_mut(&mut self.original).level = Some(level.clone());
        self.apply(Action::Edit(Edit::Level(level.into())));
    }

    /// Gives the document a level, or takes it away. Undo knows nothing of this.
    pub(crate) fn set_level(&mut self, level: Option<Level>, step: usize) {
        self.playback = level.clone().map(|level| Playback::new(level.into(), step));
        let code = self.document.code.clone();
        self.document = Rc::new(Document { level, code });
    }

    pub(crate) fn set_code(&mut self, code: Code) {
        let level = self.document.level.clone();
        self.document = Rc::new(Document { level, code });
    }

    pub(crate) fn change_breakpoints(&mut self, change: impl FnOnce(&mut Breakpoints)) {
        change(&mut self.breakpoints);
        self.placed = self.breakpoints.placed();
    }
}

/// The files, with a number in front of each name that an earlier one has.
pub(crate) fn numbered(given: impl IntoIterator<Item = SourceFile>) -> Vec<SourceFile> {
    let mut files: Vec<SourceFile> = Vec::new();
    for file in given {
        let (mut name, mut number) = (file.name.clone(), 1);
        while files.iter().any(|file| file.name == name) {
            number += 1;
            name = format!("{number}-{}", file.name);
        }
        files.push(SourceFile { name, ..file });
    }
    files
}
