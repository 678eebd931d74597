//! One run of a program, from loading to its last step. The source may be edited meanwhile.

use std::rc::Rc;

use gridstep_document::{Breakpoint, Document};
use gridstep_judge::Loaded;
use gridstep_language::{Debugger, Goal, Place, SourceFile, Stop};

use super::SourceLine;
use crate::session::LineMap;

pub struct Run {
    pub(super) loaded: Loaded,
    pub(super) state: RunState,
    /// Whether it keeps to the chosen speed, as a run does and a step or a jump in time does not.
    pub(super) keeps_to_speed: bool,
    /// The value whose writer is being looked for, and how many steps have been searched.
    pub(super) sought: Option<(String, u64)>,
    built_from: Rc<Document>,
    /// The lines of each file that has been edited since, by the file's name.
    edits: Vec<(String, LineMap)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunState {
    /// It is loaded, and nothing has happened yet.
    Ready,
    Running,
    Stopped(Stop),
}

impl Run {
    pub(super) fn new(loaded: Loaded, built_from: Rc<Document>) -> Self {
        Self {
            loaded,
            state: RunState::Ready,
            keeps_to_speed: false,
            sought: None,
            built_from,
            edits: Vec::new(),
        }
    }

    pub fn debugger(&self) -> &dyn Debugger {
        &*self.loaded.debugger
    }

    pub fn state(&self) -> &RunState {
        &self.state
    }

    /// Whether it is running, or would be if it had a key.
    pub fn is_going(&self) -> bool {
        matches!(
            self.state,
            RunState::Running | RunState::Stopped(Stop::Input)
        )
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(
            self.state,
            RunState::Stopped(Stop::Halted | Stop::Fault(_) | Stop::Returned)
        )
    }

    pub(super) fn built_from(&self) -> &Document {
        &self.built_from
    }

    /// Notes how the files differ now from those that it was built from.
    pub(super) fn follow(&mut self, document: &Document) {
        let edit = |old: &SourceFile| {
            let new = document
                .code
                .files
                .iter()
                .find(|new| new.name == old.name)?;
            (new != old).then(|| (old.name.clone(), LineMap::new(&old.text, &new.text)))
        };
        self.edits = self.built_from.code.files.iter().filter_map(edit).collect();
    }

    /// Where a line of the running program is in the editor.
    pub fn line_now(&self, place: Place) -> Option<SourceLine> {
        let file = match self.built_from.code.files.get(place.file) {
            Some(own) => own.name.clone(),
            None => self.debugger().system_file()?.name,
        };
        let number = self.moved(&file, place.line, LineMap::forward)?;
        Some(SourceLine { file, number })
    }

    /// Where a line in the editor is in the running program, unless it is newer than that.
    pub(super) fn place_of(&self, file: &str, line: usize) -> Option<Place> {
        Some(Place {
            file: self.index_of(file)?,
            line: self.moved(file, line, LineMap::back)?,
        })
    }

    pub(super) fn places_of(&self, breakpoints: &[Breakpoint]) -> Vec<(Place, String)> {
        let placed = |point: &Breakpoint| {
            Some((
                self.place_of(&point.file, point.line)?,
                point.condition.clone(),
            ))
        };
        breakpoints.iter().filter_map(placed).collect()
    }

    /// What is wrong with a breakpoint's condition, or is probably not meant, as a sentence.
    pub fn doubt_condition(&self, point: &Breakpoint) -> Option<String> {
        let place = self.place_of(&point.file, point.line)?;
        let condition = Some(point.condition.trim()).filter(|text| !text.is_empty())?;
        self.debugger().doubt_condition(place, condition)
    }

    /// What to show beside each line of a file, such as its address.
    pub fn gutter(&self, file: &str) -> Vec<(usize, String)> {
        (self.index_of(file)).map_or(Vec::new(), |index| self.debugger().gutter(index))
    }

    pub(super) fn aim(&mut self, goal: Goal) -> Result<(), String> {
        self.keeps_to_speed = matches!(goal, Goal::Continue | Goal::RunTo(_));
        self.sought = None;
        self.loaded.debugger.aim(goal)?;
        self.state = RunState::Running;
        Ok(())
    }

    /// Works towards the goal, and says why it stopped if it did.
    pub(super) fn advance(&mut self, budget: u64) -> Option<Stop> {
        Some(self.loaded.run(budget)).filter(|stop| *stop != Stop::Budget)
    }

    /// As [`Run::advance`], for one step as the person sees it.
    pub(super) fn advance_one_step(&mut self) -> Option<Stop> {
        /// A trap that is passed over counts as one step, unless it takes longer than this.
        const LONGEST_STEP: usize = 2000;
        for _ in 0..LONGEST_STEP {
            let stop = self.advance(1);
            if stop.is_some() || !self.debugger().is_mid_step() {
                return stop;
            }
        }
        None
    }

    pub(super) fn pause(&mut self) {
        self.state = RunState::Stopped(Stop::Done);
    }

    pub(super) fn seek_writer(&mut self, name: String) {
        if self.state == RunState::Running {
            self.pause();
        }
        self.sought = Some((name, 0));
    }

    pub(super) fn type_keys(&mut self, keys: &str) {
        self.sought = None;
        self.loaded.debugger.type_keys(keys);
        match self.state {
            RunState::Stopped(Stop::Input) => self.state = RunState::Running,
            RunState::Ready => self.pause(),
            _ => {}
        }
    }

    pub(super) fn set_value(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.sought = None;
        self.loaded.debugger.set_value(name, text)?;
        match self.is_going() {
            true => self.state = RunState::Running,
            false => self.pause(),
        }
        Ok(())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let own = self
            .built_from
            .code
            .files
            .iter()
            .position(|file| file.name == name);
        let is_system = || {
            self.debugger()
                .system_file()
                .is_some_and(|file| file.name == name)
        };
        own.or_else(|| is_system().then_some(Place::SYSTEM_FILE))
    }

    fn moved(
        &self,
        file: &str,
        line: usize,
        way: fn(&LineMap, usize) -> Option<usize>,
    ) -> Option<usize> {
        match self.edits.iter().find(|(name, _)| name == file) {
            Some((_, lines)) => way(lines, line),
            None => Some(line),
        }
    }
}
