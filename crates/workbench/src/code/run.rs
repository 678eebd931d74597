//! One run of a program, from loading to its last step. The source may be edited meanwhile.

use std::rc::Rc;

use gridstep_document::{Breakpoint, Document};

use super::LineMap;
use crate::language::{Debugger, Goal, SourceLine, Stop, Stops};

pub struct Run {
    pub(super) debugger: Box<dyn Debugger>,
    pub(super) state: RunState,
    /// Whether it keeps to the chosen speed, as a run does and a step or a jump in time does not.
    pub(super) keeps_to_speed: bool,
    /// The verdict on the checker's case that it was set up with, in place of the board.
    pub(super) case_verdict: Option<String>,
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
    pub(super) fn new(debugger: Box<dyn Debugger>, built_from: Rc<Document>) -> Self {
        Self {
            debugger,
            state: RunState::Ready,
            keeps_to_speed: false,
            case_verdict: None,
            built_from,
            edits: Vec::new(),
        }
    }

    pub fn debugger(&self) -> &dyn Debugger {
        &*self.debugger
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
        let edit = |old: &gridstep_document::SourceFile| {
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
    pub(super) fn line_now(&self, line: &SourceLine) -> Option<SourceLine> {
        self.moved(line, LineMap::forward)
    }

    pub(super) fn aim(&mut self, goal: Goal) -> Result<(), String> {
        self.keeps_to_speed = matches!(goal, Goal::Continue | Goal::RunTo(_));
        let goal = match goal {
            Goal::RunTo(line) => {
                let is_new = "That line is newer than this run. Press Reset first.";
                Goal::RunTo(self.moved(&line, LineMap::back).ok_or(is_new)?)
            }
            goal => goal,
        };
        self.debugger.aim(goal)?;
        self.state = RunState::Running;
        Ok(())
    }

    pub(super) fn pause(&mut self) {
        self.state = RunState::Stopped(Stop::Paused);
    }

    pub(super) fn type_keys(&mut self, keys: &str) {
        self.debugger.type_keys(keys);
        match self.state {
            RunState::Stopped(Stop::Input) => self.state = RunState::Running,
            RunState::Ready => self.pause(),
            _ => {}
        }
    }

    pub(super) fn set_value(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.debugger.set_value(name, text)?;
        match self.is_going() {
            true => self.state = RunState::Running,
            false => self.pause(),
        }
        Ok(())
    }

    /// The breakpoints' lines are those in the editor.
    pub(super) fn set_stops(&mut self, stops: Stops) {
        let as_built = |point: &Breakpoint| {
            let line = SourceLine {
                file: point.file.clone(),
                number: point.line,
            };
            let line = self.moved(&line, LineMap::back)?.number;
            Some(Breakpoint {
                line,
                ..point.clone()
            })
        };
        let breakpoints = stops.breakpoints.iter().filter_map(as_built).collect();
        self.debugger.set_stops(&Stops {
            breakpoints,
            ..stops
        });
    }

    fn moved(
        &self,
        line: &SourceLine,
        way: fn(&LineMap, usize) -> Option<usize>,
    ) -> Option<SourceLine> {
        let number = match self.edits.iter().find(|(name, _)| *name == line.file) {
            Some((_, lines)) => way(lines, line.number)?,
            None => line.number,
        };
        Some(SourceLine {
            number,
            ..line.clone()
        })
    }
}
