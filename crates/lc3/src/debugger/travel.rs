//! Going back: restore a checkpoint, then replay, a budget at a time.

use gridstep_language::Stop;

use super::forward::{Change, Progress};
use super::{Debugger, Task};
use crate::machine::{Event, RunLimits};

/// A search for the last stop before some step. It replays one stretch between checkpoints after
/// another, the latest first.
#[derive(Clone, Copy)]
pub(super) struct BackwardSearch {
    /// Stops at this step and later do not count.
    before: u64,
    /// The stretch being replayed.
    start: Option<u64>,
    end: u64,
    marks_from: u64,
    latest: Option<(u64, Hit)>,
    /// Whether the search is over, and the machine is on its way to `latest`.
    is_returning: bool,
}

#[derive(Clone, Copy)]
enum Hit {
    Breakpoint,
    Watchpoint(Change),
}

impl BackwardSearch {
    pub fn before(step: u64) -> BackwardSearch {
        BackwardSearch {
            before: step,
            start: None,
            end: step,
            marks_from: 0,
            latest: None,
            is_returning: false,
        }
    }
}

impl Debugger {
    /// Gets nearer to a step. `None` means that there is more to do.
    pub(super) fn seek(
        &mut self,
        step: u64,
        leave_trap: bool,
        budget_left: &mut u64,
    ) -> Option<Stop> {
        let step = step.clamp(self.first_step(), self.furthest_step());
        let now = self.machine.steps();
        if now == step {
            let trap_start = self.machine.system_trap_start();
            let Some(step) = trap_start.filter(|_| leave_trap) else {
                return Some(Stop::Done);
            };
            self.task = Task::Seek {
                step,
                leave_trap: false,
            };
        } else if !(self.history.checkpoint_before(step)..step).contains(&now) {
            self.history.rewind(&mut self.machine, step);
        } else if *budget_left == 0 {
            return Some(Stop::Budget);
        } else {
            let event = self.advance(
                RunLimits {
                    until: step,
                    below_depth: 0,
                    marks_from: u64::MAX,
                },
                budget_left,
            );
            // A replay should get as far as the first run did. If it is ever stuck, stop here so
            // that the caller does not loop for ever.
            if self.machine.steps() == now && event != Some(Event::Warning) {
                return Some(Stop::Done);
            }
        }
        None
    }

    pub(super) fn search(
        &mut self,
        mut search: BackwardSearch,
        budget_left: &mut u64,
    ) -> Option<Stop> {
        let has_stops = !(self.breakpoints.is_empty() && self.watchpoints.is_empty());
        match (search.start, search.latest) {
            (_, Some((step, hit))) if search.is_returning => {
                return self
                    .seek(step, false, budget_left)
                    .map(|stop| match (stop, hit) {
                        (Stop::Done, Hit::Breakpoint) => Stop::Breakpoint,
                        (Stop::Done, Hit::Watchpoint(change)) => self.watch_stop(change),
                        (stop, _) => stop,
                    });
            }
            (None, _) if search.end <= self.first_step() || !has_stops => {
                return self.seek(0, false, budget_left);
            }
            (None, _) => {
                self.history.rewind(&mut self.machine, search.end - 1);
                (search.start, search.marks_from) = (Some(self.machine.steps()), 0);
            }
            (Some(start), latest) if self.machine.steps() >= search.end => {
                (search.start, search.end, search.is_returning) = (None, start, latest.is_some());
            }
            _ if *budget_left == 0 => return Some(Stop::Budget),
            _ => self.scan(&mut search, budget_left),
        }
        self.task = Task::Search(search);
        None
    }

    /// Replays up to the next stop in the stretch, and notes it.
    fn scan(&mut self, search: &mut BackwardSearch, budget_left: &mut u64) {
        let from = self.machine.steps();
        let run = RunLimits {
            until: search.end,
            below_depth: 0,
            marks_from: search.marks_from,
        };
        let Progress { event, change } = self.advance_watching(run, budget_left);
        let now = self.machine.steps();
        if let Some(change) = change.filter(|_| now < search.before) {
            search.latest = Some((now, Hit::Watchpoint(change)));
        }
        match event {
            Some(Event::Mark) => {
                search.marks_from = now + 1;
                if self.is_at_breakpoint() {
                    search.latest = Some((now, Hit::Breakpoint));
                }
            }
            Some(Event::Warning) => {}
            // As in a seek, a replay that is stuck must end.
            _ if now == from => search.end = now,
            _ => {}
        }
    }
}
