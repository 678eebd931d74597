//! The breakpoints, which stay with their lines through each edit and its undoing.

use std::hash::{DefaultHasher, Hasher};

use gridstep_document::Breakpoint;
use gridstep_language::Code;

use super::LineMap;

pub(crate) struct Breakpoints {
    trails: Vec<Trail>,
}

/// A breakpoint, and where it has been. The editor's undo comes as one more edit, so the only sign
/// of it is that a file has an earlier text again.
struct Trail {
    point: Breakpoint,
    /// Its line has been deleted, or joined to one that has a breakpoint already.
    is_lost: bool,
    /// The hash of each earlier text of its file, and the line that it was on then.
    earlier: Vec<(u64, usize)>,
}

impl Breakpoints {
    pub(super) fn new(points: Vec<Breakpoint>) -> Self {
        let trails = points.into_iter().map(Trail::new).collect();
        Self { trails }
    }

    pub(super) fn placed(&self) -> Vec<Breakpoint> {
        let placed = self.trails.iter().filter(|trail| !trail.is_lost);
        placed.map(|trail| trail.point.clone()).collect()
    }

    pub(crate) fn toggle(&mut self, file: String, line: usize) {
        match self.index_of(&file, line) {
            Some(index) => drop(self.trails.remove(index)),
            None => self.trails.push(Trail::new(Breakpoint {
                file,
                line,
                condition: String::new(),
            })),
        }
    }

    pub(crate) fn set_condition(&mut self, file: &str, line: usize, condition: String) {
        if let Some(index) = self.index_of(file, line) {
            self.trails[index].point.condition = condition;
        }
    }

    pub(crate) fn rename(&mut self, old: &str, new: &str) {
        for trail in self.in_file(old) {
            trail.point.file = new.into();
        }
    }

    pub(crate) fn follow(&mut self, before: &Code, after: &Code) {
        for old in &before.files {
            match after.files.iter().find(|new| new.name == old.name) {
                None => self.trails.retain(|trail| trail.point.file != old.name),
                Some(new) if new != old && self.in_file(&old.name).next().is_some() => {
                    self.follow_edit(&old.name, &old.text, &new.text)
                }
                Some(_) => {}
            }
        }
    }

    fn follow_edit(&mut self, file: &str, old: &str, new: &str) {
        let (lines, old, new) = (LineMap::new(old, new), hash(old), hash(new));
        let mut taken = Vec::new();
        for trail in self.in_file(file) {
            let was = (!trail.is_lost).then_some(trail.point.line);
            trail.earlier.extend(was.map(|line| (old, line)));
            let undone = trail.earlier.iter().rfind(|(text, _)| *text == new);
            let line = (undone.map(|&(_, line)| line))
                .or_else(|| lines.forward(was?))
                .filter(|line| !taken.contains(line));
            taken.extend(line);
            trail.is_lost = line.is_none();
            trail.point.line = line.unwrap_or_default();
        }
    }

    fn in_file(&mut self, file: &str) -> impl Iterator<Item = &mut Trail> {
        (self.trails.iter_mut()).filter(move |trail| trail.point.file == file)
    }

    fn index_of(&self, file: &str, line: usize) -> Option<usize> {
        (self.trails.iter())
            .position(|own| !own.is_lost && own.point.file == file && own.point.line == line)
    }
}

impl Trail {
    fn new(point: Breakpoint) -> Self {
        Self {
            point,
            is_lost: false,
            earlier: Vec::new(),
        }
    }
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    hasher.finish()
}
