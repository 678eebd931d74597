//! The one run loop, which every front end shares.
//!
//! Set a [`Goal`], then call [`Debugger::run`] with a budget until it stops for a reason other
//! than [`Stop::Budget`]. Going back in time works the same way, so no call takes long.
//!
//! ```
//! use gridstep_language::{Goal, Stop};
//! use gridstep_lc3::{Debugger, Program, Reg, Settings, Unit};
//!
//! let source = ".ORIG x3000\nHALT\nDOUBLE ADD R0, R0, R0\nRET\n.END";
//! let program = Program::link(vec![Unit::from_source("double.asm", source)]).unwrap();
//! let double = program.symbol("DOUBLE").unwrap().address;
//! let mut debugger = Debugger::new(program, Settings::default());
//!
//! debugger.call(double, &[(Reg::R0, 21)]);
//! assert_eq!(debugger.run(1_000), Stop::Returned);
//! assert_eq!(debugger.machine().register(Reg::R0), 42);
//!
//! debugger.set_goal(Goal::Seek(0));
//! assert_eq!(debugger.run(1_000), Stop::Done);
//! assert_eq!(debugger.machine().register(Reg::R0), 21);
//! ```

mod condition;
mod forward;
mod history;
mod interactive;
mod source_map;
mod stack;
mod transcript;
mod travel;

pub use condition::{Condition, condition_hint};
pub use interactive::Interactive;
pub use stack::{Role, Stack, StackFrame, StackWord};

use gridstep_language::{Goal, Stop};

use crate::machine::{KeyLog, Snapshot};
use crate::{Edit, FindingCode, Location, Machine, Program, Reg, Settings};
use forward::ForwardGoal;
use history::History;
use travel::BackwardSearch;

/// A machine, its past, and the reasons to stop it.
pub struct Debugger {
    /// Whether a new warning stops the run, with [`Stop::Warning`]. It is recorded either way.
    pub pause_on_warnings: bool,
    /// Whether steps, forward and back, stop inside the built-in trap routines.
    pub step_into_traps: bool,
    /// Whether a run forward returns early, with [`Stop::Budget`], when the program reads a key.
    /// [`Machine::key_just_read`] then has it, and memory is still as the last key left it.
    pub yield_on_keys: bool,
    machine: Machine,
    initial: SavedState,
    history: History,
    task: Task,
    breakpoints: Vec<Breakpoint>,
    watchpoints: Vec<Location>,
    muted: Vec<(&'static str, u16)>,
    /// Breakpoints are passed over before this step, so that a run can leave the one it is on.
    breaks_from: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    pub address: u16,
    pub condition: Option<Condition>,
}

/// A machine and its keys, to come back to with [`Debugger::restore`].
#[derive(Clone)]
pub struct SavedState {
    snapshot: Snapshot,
    keys: KeyLog,
}

#[derive(Clone, Copy)]
enum Task {
    Forward(ForwardGoal),
    Seek { step: u64, leave_trap: bool },
    Search(BackwardSearch),
}

impl Debugger {
    pub fn new(program: Program, settings: Settings) -> Debugger {
        let mut machine = Machine::new(program, settings);
        let snapshot = machine.snapshot();
        Debugger {
            pause_on_warnings: false,
            step_into_traps: false,
            yield_on_keys: false,
            machine,
            history: History::new(snapshot.clone()),
            initial: SavedState {
                snapshot,
                keys: KeyLog::default(),
            },
            task: Task::Forward(ForwardGoal::Continue),
            breakpoints: Vec::new(),
            watchpoints: Vec::new(),
            muted: Vec::new(),
            breaks_from: 0,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Executes at most `budget` instructions towards the goal, replayed ones included.
    ///
    /// How a run is cut into budgets makes no difference to it.
    pub fn run(&mut self, budget: u64) -> Stop {
        let mut left = budget;
        let stop = loop {
            let outcome = match self.task {
                Task::Forward(goal) => self.go_forward(goal, &mut left),
                Task::Seek { step, leave_trap } => self.seek(step, leave_trap, &mut left),
                Task::Search(search) => self.search(search, &mut left),
            };
            if let Some(stop) = outcome {
                break stop;
            }
        };
        if !matches!(stop, Stop::Budget | Stop::Input | Stop::Warning(_)) {
            self.set_task(Task::Forward(ForwardGoal::Continue));
        }
        // A watchpoint stops after one instruction, so the next one's breakpoint is still to come.
        if !matches!(stop, Stop::Budget | Stop::Watch { .. }) {
            self.breaks_from = self.machine.steps() + 1;
        }
        stop
    }

    /// Replaces the goal. Steps are measured from where the machine is now. A line with no word on
    /// or after it is never reached.
    pub fn set_goal(&mut self, goal: Goal) {
        let (now, depth) = (self.machine.steps(), self.machine.depth());
        let hidden_trap = self
            .machine
            .system_trap_start()
            .filter(|_| !self.step_into_traps);
        let step = |max_depth| {
            Task::Forward(ForwardGoal::Step {
                from: now,
                max_depth,
            })
        };
        let task = match goal {
            Goal::Continue => Task::Forward(ForwardGoal::Continue),
            Goal::StepInto => step(usize::MAX),
            Goal::StepOver => step(depth),
            Goal::StepOut => match depth.checked_sub(1 + usize::from(hidden_trap.is_some())) {
                Some(outside) => step(outside),
                None => Task::Forward(ForwardGoal::Continue),
            },
            Goal::RunTo(place) => {
                let address = self.machine.address_of(place);
                Task::Forward(address.map_or(ForwardGoal::Continue, ForwardGoal::To))
            }
            Goal::StepBack => {
                let step = hidden_trap.unwrap_or(now).saturating_sub(1);
                Task::Seek {
                    step,
                    leave_trap: !self.step_into_traps,
                }
            }
            Goal::RunBack => Task::Search(BackwardSearch::before(hidden_trap.unwrap_or(now))),
            Goal::Seek(step) => Task::Seek {
                step,
                leave_trap: false,
            },
        };
        if goal != Goal::Continue {
            self.breaks_from = now + 1;
        }
        self.set_task(task);
    }

    /// Whether a seek or a step back is unfinished. The machine is then part-way through a replay,
    /// and should not be drawn.
    pub fn is_travelling(&self) -> bool {
        !matches!(self.task, Task::Forward(_))
    }

    /// The earliest step to go back to: 0, or where [`Debugger::restore`] began.
    pub fn first_step(&self) -> u64 {
        self.history.first_step()
    }

    /// The end of the timeline. An edit or a key in the past cuts it there.
    pub fn furthest_step(&self) -> u64 {
        self.history.furthest
    }

    /// The memory that the checkpoints hold.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Adds keys to the queue. Enter is `\n`.
    pub fn type_keys(&mut self, keys: &[u8]) {
        for &key in keys {
            self.discard_future();
            self.machine.keys.push(self.machine.steps(), key);
        }
    }

    /// Spaces the interrupts of the queued keys for a case that may take `limit` steps. [`Debugger::begin_case`] must follow.
    pub fn spread_keys(&mut self, limit: u64) {
        self.machine.spread_keys(limit);
    }

    /// Call just after [`Debugger::begin_case`], for a run whose [hasty uses](Machine::hasty_uses) are wanted.
    pub fn slow_devices(&mut self) {
        self.machine.slow_devices();
    }

    /// Makes the machine as it is now the earliest to go back to. The first of the keys that are
    /// queued interrupts no sooner than a second would, so that a program has time to set itself up.
    pub fn begin_case(&mut self) {
        self.machine.delay_interrupt();
        let start = self.save();
        self.restore(&start);
    }

    /// Changes the machine, and discards any steps beyond this one.
    ///
    /// Inside a trap that is being passed over, a register means the program's own, so an edit
    /// of one puts the machine back at the `TRAP` first.
    pub fn edit(&mut self, edit: Edit) {
        use Location::Register;
        if self.is_in_hidden_trap()
            && matches!(
                edit,
                Edit::Set(Register(_), _) | Edit::Scramble(Register(_), _) | Edit::Psr(_)
            )
        {
            self.edit(Edit::Pc(self.machine.program_cpu().pc()));
        }
        self.discard_future();
        let now = self.machine.steps();
        let edit = match edit {
            // Log only the keys that are queued now, or a replay would also drop later ones.
            Edit::DropKeys(count) => Edit::DropKeys(count.min(self.machine.queued_keys().len())),
            _ => edit,
        };
        if matches!(edit, Edit::Pc(_) | Edit::Call(_)) {
            self.breaks_from = now;
            self.set_task(Task::Forward(ForwardGoal::Continue));
        }
        self.history.record(now, edit);
        self.machine.apply(edit);
    }

    /// As [`Debugger::edit`] for each in turn, but several times as fast.
    pub fn edit_all(&mut self, edits: &[Edit]) {
        let now = self.machine.steps();
        for (index, &edit) in edits.iter().enumerate() {
            match index > 0 && self.machine.apply_plain(edit) {
                true => self.history.record(now, edit),
                false => self.edit(edit),
            }
        }
    }

    /// Edits the words from `start` on, but only those that hold something else.
    pub fn set_words(&mut self, start: u16, words: &[u16]) {
        let mut edits = Vec::with_capacity(64);
        self.machine.each_difference(start, words, |address, word| {
            edits.push(Edit::Set(Location::Memory(address), word));
        });
        self.edit_all(&edits);
    }

    /// Enters a subroutine with the given registers, and pauses at its first instruction.
    /// A run then stops with [`Stop::Returned`].
    pub fn call(&mut self, address: u16, registers: &[(Reg, u16)]) {
        self.edit(Edit::Call(address));
        for &(register, value) in registers {
            self.edit(Edit::Set(Location::Register(register), value));
        }
    }

    /// Has the `RET` at an address do a subroutine's work. Call it before the run that needs it.
    pub fn add_stand_in(&mut self, address: u16, stand_in: crate::machine::StandIn) {
        self.machine.add_stand_in(address, stand_in);
    }

    /// Starts the program again, with no keys. Breakpoints, watchpoints and mutes stay.
    pub fn reset(&mut self) {
        self.restore(&self.initial.clone());
    }

    /// It copies only the pages written since the last save, restore or checkpoint.
    pub fn save(&mut self) -> SavedState {
        let mut keys = self.machine.keys.clone();
        keys.bring_forward(self.machine.steps());
        SavedState {
            snapshot: self.machine.snapshot(),
            keys,
        }
    }

    /// Goes to a state that this debugger saved, where history then begins.
    /// It copies only the pages that differ.
    pub fn restore(&mut self, saved: &SavedState) {
        self.machine.restore(&saved.snapshot);
        self.machine.keys.clone_from(&saved.keys);
        self.history.restart(saved.snapshot.clone());
        self.breaks_from = 0;
        self.set_task(Task::Forward(ForwardGoal::Continue));
    }

    /// Replaces any breakpoint at that address.
    pub fn set_breakpoint(&mut self, address: u16, condition: Option<Condition>) {
        self.remove_breakpoint(address);
        let index = self
            .breakpoints
            .partition_point(|other| other.address < address);
        self.breakpoints
            .insert(index, Breakpoint { address, condition });
        self.refresh_mark(address);
    }

    pub fn remove_breakpoint(&mut self, address: u16) {
        self.breakpoints.retain(|other| other.address != address);
        self.refresh_mark(address);
    }

    /// Stops when the value changes. A run with watchpoints is several times slower.
    pub fn watch(&mut self, location: Location) {
        self.unwatch(location);
        self.watchpoints.push(location);
    }

    pub fn unwatch(&mut self, location: Location) {
        self.watchpoints.retain(|other| *other != location);
    }

    /// Never pauses for this warning at this address again.
    pub fn mute(&mut self, code: FindingCode, address: u16) {
        if !self.muted.contains(&(code.as_str(), address)) {
            self.muted.push((code.as_str(), address));
        }
    }

    /// Discards the future, which a change now would contradict.
    fn discard_future(&mut self) {
        let now = self.machine.steps();
        self.history.cut(now);
        self.machine.keys.bring_forward(now);
        if self.is_travelling() {
            self.set_task(Task::Forward(ForwardGoal::Continue));
        }
    }

    fn set_task(&mut self, task: Task) {
        for task in [std::mem::replace(&mut self.task, task), task] {
            if let Task::Forward(ForwardGoal::To(address)) = task {
                self.refresh_mark(address);
            }
        }
    }

    fn refresh_mark(&mut self, address: u16) {
        let is_goal = matches!(self.task, Task::Forward(ForwardGoal::To(goal)) if goal == address);
        self.machine
            .set_mark(address, is_goal || self.breakpoint_at(address).is_some());
    }

    fn breakpoint_at(&self, address: u16) -> Option<&Breakpoint> {
        let index = self
            .breakpoints
            .binary_search_by_key(&address, |other| other.address)
            .ok()?;
        Some(&self.breakpoints[index])
    }
}
