//! The one run loop, which every front end shares.
//!
//! Set a [`Goal`], then call [`Debugger::run`] with a budget until it stops for a reason other
//! than [`Stop::Budget`]. Going back in time works the same way, so no call takes long.

mod aftermath;
mod cell;
mod forward;
mod history;
mod inspect;
mod interactive;
mod lookout;
mod path;
mod travel;
mod view;
mod watch;

pub use aftermath::Leak;
pub use interactive::{Interactive, Scope};
pub use path::check_condition;
pub use view::{ArrayView, Frame, ShownValue, Variable};

use std::sync::Arc;

use gridstep_language::{Finding, Goal, Place, Stop};

use crate::machine::{End, Lookout, Machine};
use crate::{Program, Setup};
use forward::Forward;
use history::History;
use path::{Condition, Path};
use travel::Search;
use watch::Watch;

/// A machine, its past, and the reasons to stop it.
pub struct Debugger {
    /// Whether a new warning stops the run, with [`Stop::Warning`]. It is recorded either way.
    pub pause_on_warnings: bool,
    machine: Machine,
    history: History,
    task: Task,
    breakpoints: Vec<(Place, Condition)>,
    watches: Vec<Watch>,
    /// It follows from the breakpoints, the watches and the goal.
    lookout: Lookout,
    muted: Vec<(String, Place)>,
    /// Breakpoints are passed over before this step, so that a run can leave the one it is on.
    breaks_from: u64,
    /// How many of the findings have had their chance to stop the run.
    warnings_seen: usize,
}

#[derive(Clone)]
enum Task {
    Forward(Forward),
    /// With what to report on arriving.
    Seek(u64, Stop),
    Search(Search),
}

impl Debugger {
    /// Paused before `main`'s first statement.
    pub fn new(program: Arc<Program>, setup: Setup) -> Debugger {
        let machine = Machine::new(program, setup);
        Debugger {
            pause_on_warnings: false,
            history: History::new(&machine),
            machine,
            task: Task::Forward(Forward::Continue),
            breakpoints: Vec::new(),
            watches: Vec::new(),
            lookout: Lookout::default(),
            muted: Vec::new(),
            breaks_from: 0,
            warnings_seen: 0,
        }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.machine.state.program
    }

    /// Replaces the goal. Steps are measured from where the machine is now.
    pub fn set_goal(&mut self, goal: Goal) {
        if self.is_travelling() {
            self.settle();
            self.breaks_from = self.steps();
        }
        let state = &self.machine.state;
        let now = state.steps;
        let from = now + u64::from(state.is_between_steps());
        let depth = state.visible_calls().next().unwrap_or(0) + 1;
        if goal != Goal::Continue {
            self.breaks_from = from;
        }
        self.task = match goal {
            Goal::Continue => Task::Forward(Forward::Continue),
            Goal::StepInto => Task::Forward(Forward::Step {
                from,
                depth: usize::MAX,
            }),
            Goal::StepOver => Task::Forward(Forward::Step { from, depth }),
            Goal::StepOut => Task::Forward(Forward::Step {
                from,
                depth: depth - 1,
            }),
            Goal::RunTo(place) => Task::Forward(Forward::To(
                state.program.line_with_code(place).unwrap_or(place),
            )),
            Goal::StepBack => self.seek_task(now.saturating_sub(1), Stop::Done),
            Goal::RunBack => self.search_before(now),
            Goal::Seek(step) => self.seek_task(step.min(self.history.furthest), Stop::Done),
        };
        if let Goal::RunTo(_) = goal {
            self.mark_code();
        }
    }

    /// Takes at most `budget` steps towards the goal, replayed ones included. A step that handles
    /// a great deal of memory counts as several.
    ///
    /// How a run is cut into budgets makes no difference to it.
    pub fn run(&mut self, mut budget: u64) -> Stop {
        let stop = loop {
            match self.task.clone() {
                Task::Forward(goal) => break self.go_forward(goal, &mut budget),
                Task::Seek(step, stop) if self.seek(step, &mut budget) => {
                    self.settle();
                    break stop;
                }
                Task::Search(search) if budget > 0 => self.task = self.search(search, &mut budget),
                Task::Seek(..) | Task::Search(_) => return Stop::Budget,
            }
        };
        // After a watch has stopped a run forwards, the next step's breakpoint is still to come.
        let is_unfinished = matches!(stop, Stop::Budget | Stop::Input | Stop::Warning(_));
        if !is_unfinished {
            if self.is_travelling() || !matches!(stop, Stop::Watch { .. }) {
                self.breaks_from = self.steps() + u64::from(self.machine.state.is_between_steps());
            }
            self.task = Task::Forward(Forward::Continue);
        }
        stop
    }

    /// Whether a journey in time is unfinished. The machine is then part-way through a replay,
    /// and should not be drawn.
    pub fn is_travelling(&self) -> bool {
        !matches!(self.task, Task::Forward(_))
    }

    /// How many steps have begun. A step is one statement, or one test of a loop.
    pub fn steps(&self) -> u64 {
        self.machine.state.steps
    }

    /// What a limit should count: the steps, with more for those that handled much memory.
    pub fn work(&self) -> u64 {
        self.machine.state.work()
    }

    /// The end of the timeline. Setting a value or changing the input in the past cuts it there.
    pub fn furthest_step(&self) -> u64 {
        self.history.furthest
    }

    /// The memory that the snapshots hold.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// The line of the next step, or of the one that is under way. `None` once the program exits.
    pub fn place(&self) -> Option<Place> {
        let state = &self.machine.state;
        let place = state.program.place(state.written_pc());
        place.filter(|_| self.exit_code().is_none())
    }

    /// Replaces them all. A line with no code means the next that has some. A condition that is
    /// empty, or that [`check_condition`] refuses, always holds.
    pub fn set_breakpoints(&mut self, breakpoints: &[(Place, String)]) {
        let breakpoints = breakpoints.iter().filter_map(|(place, condition)| {
            let condition =
                Condition::parse(condition).unwrap_or_else(|_| Condition(vec![Vec::new()]));
            Some((self.program().line_with_code(*place)?, condition))
        });
        self.breakpoints = breakpoints.collect();
        self.mark_code();
    }

    /// Replaces them all. Each stays with the call in which its path first names something.
    pub fn set_watches(&mut self, paths: &[String]) {
        let known = |path: &String| {
            self.watches
                .iter()
                .find(|watch| watch.text == *path)
                .cloned()
        };
        let watches = paths.iter().filter_map(|path| {
            known(path).or_else(|| {
                let mut watch = Watch::new(path)?;
                watch.reset(&self.machine.state);
                Some(watch)
            })
        });
        self.watches = watches.collect();
        self.mark_code();
    }

    /// Never pauses for this warning on this line again.
    pub fn mute(&mut self, code: &str, place: Place) {
        self.muted.push((code.to_owned(), place));
    }

    /// Sets a number or a pointer, and discards any steps beyond this one. A step that is under
    /// way, even one that ended in a fault, starts again with the new value.
    pub fn set_value(&mut self, path: &str, text: &str) -> Result<(), String> {
        if self.exit_code().is_some() {
            return Err("the program has ended, so step back first".to_owned());
        }
        let state = &self.machine.state;
        let cell = state.find(&Path::parse(path)?)?;
        let value = state.value_for(cell, text)?;
        if cell.address().is_some_and(|address| {
            !state
                .memory
                .can_write(address, state.size_of(cell.of) as usize)
        }) {
            return Err("that memory cannot be changed".to_owned());
        }
        if !state.is_between_steps() {
            let step = state.statement.step;
            self.history.restore(&mut self.machine, step);
            self.seek(step, &mut { u64::MAX });
            self.breaks_from = step + 1;
        }
        self.history.edit(&mut self.machine, cell, value);
        self.stop_travelling();
        self.settle();
        Ok(())
    }

    /// Adds to standard input. The program is given whole lines.
    pub fn type_input(&mut self, bytes: &[u8]) {
        self.machine.library.type_input(bytes);
    }

    /// As [`Debugger::type_input`], in the program's encoding.
    pub fn type_text(&mut self, text: &str) {
        self.type_input(&self.program().encoding.encode(text));
    }

    /// Ends standard input, as Ctrl-D does.
    pub fn end_input(&mut self) {
        self.machine.library.end_input();
    }

    /// The input that the program has not begun to read. Going back puts input back here.
    pub fn queued_input(&self) -> &[u8] {
        self.machine.library.queued_input()
    }

    /// Forgets the queued input, and discards any steps beyond this one.
    pub fn drop_input(&mut self) {
        self.machine.library.drop_input();
        self.history.cut(&self.machine);
        self.stop_travelling();
    }

    fn stop_travelling(&mut self) {
        if self.is_travelling() {
            self.set_goal(Goal::Continue);
        }
    }

    /// Standard output.
    pub fn output(&self) -> &[u8] {
        self.machine.library.output()
    }

    /// Standard output and error as they came, with the input where it was read.
    pub fn console(&self) -> &[u8] {
        self.machine.library.console()
    }

    /// Which parts of the console are standard error.
    pub fn error_writes(&self) -> &[crate::library::ErrorWrite] {
        self.machine.library.error_writes()
    }

    pub fn exit_code(&self) -> Option<i32> {
        match self.machine.state.end {
            Some(End::Exit(status)) => Some(status),
            _ => None,
        }
    }

    /// Those so far, with the fault last if there is one.
    pub fn findings(&self) -> &[Finding] {
        &self.machine.state.findings
    }

    /// The name and contents of each file that the program has made or changed so far.
    pub fn written_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.machine.library.written_files()
    }

    /// How far the program has read a file, even one since closed. `None` if it never opened it.
    pub fn file_position(&self, name: &str) -> Option<usize> {
        self.machine.library.file_position(name)
    }
}
