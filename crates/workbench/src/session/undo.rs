//! Undo and redo, by snapshot.

use std::collections::VecDeque;

/// Changes in a row with the same gesture are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// A change that stands alone.
    Single,
    /// One drag over the board, told from the next by its number.
    Stroke(u32),
    Moves,
    Title,
    Notes,
    BoardFromFile,
}

pub struct Undo<T> {
    past: VecDeque<T>,
    future: Vec<T>,
    gesture: Gesture,
}

const DEPTH: usize = 100;

impl<T> Default for Undo<T> {
    fn default() -> Self {
        Self {
            past: VecDeque::new(),
            future: Vec::new(),
            gesture: Gesture::Single,
        }
    }
}

impl<T> Undo<T> {
    /// Notes the value that a change replaces.
    pub fn record(&mut self, before: T, gesture: Gesture) {
        if gesture == Gesture::Single || gesture != self.gesture {
            if self.past.len() == DEPTH {
                self.past.pop_front();
            }
            self.past.push_back(before);
        }
        self.gesture = gesture;
        self.future.clear();
    }

    pub fn undo(&mut self, now: T) -> Option<T> {
        let before = self.past.pop_back()?;
        self.future.push(now);
        self.gesture = Gesture::Single;
        Some(before)
    }

    pub fn redo(&mut self, now: T) -> Option<T> {
        let after = self.future.pop()?;
        self.past.push_back(now);
        Some(after)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
