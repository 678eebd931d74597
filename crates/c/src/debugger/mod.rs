//! The one run loop, which every front end shares.
//!
//! Set a [`Goal`], then call [`Debugger::run`] with a budget until it stops for a reason other
//! than [`Stop::Budget`]. Going back in time works the same way, so no call takes long.

mod aftermath;
mod breakpoint;
mod calls;
mod cell;
mod driven;
mod endless;
mod evaluate;
mod expression;
mod filter;
mod forward;
mod history;
mod inspect;
mod interactive;
mod lookout;
pub mod map;
mod scope;
mod travel;
mod view;
mod watch;
mod writer;

pub use aftermath::Leak;
pub use endless::LoopSearch;
pub use interactive::{Interactive, Scope};
pub use view::{ArrayView, Frame, ShownValue, Variable};

use std::sync::Arc;

use gridstep_language::{Finding, Goal, Place, Stop};

use crate::machine::{End, Lookout, Machine, State};
use crate::{Program, Setup};
use breakpoint::Breakpoint;
use forward::Forward;
use history::History;
use travel::Search;
use watch::Watch;
use writer::WriterSearch;

/// A machine, its past, and the reasons to stop it.
pub struct Debugger {
    /// Whether a new warning stops the run, with [`Stop::Warning`]. It is recorded either way.
    pub pause_on_warnings: bool,
    machine: Machine,
    history: History,
    task: Task,
    breakpoints: Vec<Breakpoint>,
    watches: Vec<Watch>,
    /// It follows from the breakpoints, the watches and the goal.
    lookout: Lookout,
    muted: Vec<(String, Place)>,
    /// Breakpoints are passed over before this step, so that a run can leave the one it is on.
    breaks_from: u64,
    /// How many of the findings have had their chance to stop the run.
    warnings_seen: usize,
    /// A sentence about the call that the goal has left.
    returned: Option<String>,
    /// One that is unfinished. It is dropped when the machine moves or is changed.
    writer_search: Option<Box<WriterSearch>>,
}

#[derive(Clone)]
enum Task {
    Forward(Forward),
    /// With what to report on arriving.
    Seek(u64, Stop),
    /// To a step, and then through its returns to where a step forwards would last stop. It keeps `kept` calls.
    Back {
        step: u64,
        kept: usize,
    },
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
            returned: None,
            writer_search: None,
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
        let home = state.innermost_call() + 1;
        let step = |depth| Task::Forward(Forward::Step { from, depth, home });
        (self.returned, self.writer_search) = (None, None);
        if goal != Goal::Continue {
            self.breaks_from = from;
        }
        self.task = match goal {
            Goal::Continue => Task::Forward(Forward::Continue),
            Goal::StepInto => step(usize::MAX),
            Goal::StepOver => step(home),
            Goal::StepOut => step(home - 1),
            Goal::RunTo(place) => Task::Forward(Forward::To(
                state.program.line_with_code(place).unwrap_or(place),
            )),
            Goal::StepBack => {
                let innermost = state.stack.calls.len() - 1;
                let kept = innermost + usize::from(!state.is_new_call(innermost));
                let step = now.saturating_sub(1);
                self.set_out_for(step);
                Task::Back { step, kept }
            }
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
        self.writer_search = None;
        let stop = loop {
            match self.task.clone() {
                Task::Forward(goal) => break self.go_forward(goal, &mut budget),
                Task::Seek(step, stop) if self.seek(step, &mut budget) => {
                    self.settle();
                    break stop;
                }
                Task::Back { step, kept } if self.seek(step, &mut budget) => {
                    self.go_to_last_return(kept);
                    self.settle();
                    break Stop::Done;
                }
                Task::Search(search) if budget > 0 => self.task = self.search(search, &mut budget),
                Task::Seek(..) | Task::Back { .. } | Task::Search(_) => return Stop::Budget,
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
    /// empty, or that [`Debugger::check_condition`] refuses, always holds.
    pub fn set_breakpoints(&mut self, breakpoints: &[(Place, String)]) {
        let state = &self.machine.state;
        let breakpoints = breakpoints.iter().flat_map(|(place, condition)| {
            let found = Breakpoint::on_line(state, *place, condition);
            (found.or_else(|_| Breakpoint::on_line(state, *place, ""))).unwrap_or_default()
        });
        self.breakpoints = breakpoints.collect();
        self.mark_code();
    }

    /// Says what is wrong with the condition of a breakpoint on this line.
    pub fn check_condition(&self, place: Place, condition: &str) -> Result<(), String> {
        Breakpoint::on_line(&self.machine.state, place, condition).map(drop)
    }

    /// A name for what a path means now, which means the same anywhere in any run: `total in sum()`.
    pub fn watch_name(&self, path: &str) -> Result<String, String> {
        self.machine.state.watch_name(path)
    }

    /// Replaces them all. Each is given by its [`Debugger::watch_name`].
    pub fn set_watches(&mut self, names: &[String]) {
        let known = |name: &String| {
            self.watches
                .iter()
                .find(|watch| watch.name == *name)
                .cloned()
        };
        let watches = names.iter().filter_map(|name| {
            known(name).or_else(|| {
                let mut watch = Watch::new(name)?;
                watch.reset(&self.machine.state);
                Some(watch)
            })
        });
        self.watches = watches.collect();
        self.mark_code();
    }

    /// A sentence about the call that the last step left, with the value that it gave.
    pub fn returned(&self) -> Option<&str> {
        self.returned.as_deref()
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
        let cell = state.find(path)?;
        let value = state.value_for(cell, text)?;
        let can_write = |state: &State| {
            let size = state.size_of(cell.of) as usize;
            (cell.address()).is_none_or(|address| state.memory.can_write(address, size))
        };
        if !can_write(state) {
            return Err("that memory cannot be changed".to_owned());
        }
        if !state.is_between_steps() {
            let step = state.statement.step;
            self.history.restore(&mut self.machine, step);
            self.seek(step, &mut { u64::MAX });
            self.breaks_from = step + 1;
        }
        (self.returned, self.writer_search) = (None, None);
        let exists = can_write(&self.machine.state);
        if exists {
            self.history.edit(&mut self.machine, cell, value);
        }
        self.stop_travelling();
        self.settle();
        let problem = "this line has started again, and it has not made that memory yet";
        exists.then_some(()).ok_or(problem.to_owned())
    }

    /// Adds to standard input. The program is given whole lines.
    pub fn type_input(&mut self, bytes: &[u8]) {
        self.machine.library.terminal.type_input(bytes);
    }

    /// As [`Debugger::type_input`], in the program's encoding.
    pub fn type_text(&mut self, text: &str) {
        self.type_input(&self.program().encoding.encode(text));
    }

    /// Ends standard input, as Ctrl-D does.
    pub fn end_input(&mut self) {
        self.machine.library.terminal.end_input();
    }

    /// The input that the program has not begun to read. Going back puts input back here.
    pub fn queued_input(&self) -> &[u8] {
        self.machine.library.terminal.queued_input()
    }

    /// Forgets the queued input, and discards any steps beyond this one.
    pub fn drop_input(&mut self) {
        self.machine.library.terminal.drop_input();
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
        self.machine.library.terminal.output()
    }

    /// Standard output and error as they came, with the input where it was read.
    pub fn console(&self) -> &[u8] {
        self.machine.library.terminal.console()
    }

    /// Which parts of the console are standard error.
    pub fn error_writes(&self) -> &[crate::library::ErrorWrite] {
        self.machine.library.terminal.error_writes()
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

    /// What a file holds now, if there is one with this name.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.machine.library.file(name)
    }

    /// How far the program has read a file, even one since closed. `None` if it never opened it.
    pub fn file_position(&self, name: &str) -> Option<usize> {
        self.machine.library.file_position(name)
    }
}
