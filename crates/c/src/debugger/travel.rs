//! Going back, by running forwards from a snapshot.

use gridstep_language::Stop;

use super::{Debugger, Task};
use crate::machine::{Lookout, Pause};

/// A search for the last reason to stop, through one stretch between snapshots at a time.
#[derive(Clone)]
pub struct Search {
    /// The stretch is the steps from `start` up to `end`.
    start: u64,
    end: u64,
    found: Option<(u64, Stop)>,
}

impl Debugger {
    /// Puts the machine where running forwards reaches `step` soonest.
    pub(super) fn set_out_for(&mut self, step: u64) {
        let now = self.machine.state.steps;
        if now > step || now < self.history.before(step).state.steps {
            self.history.restore(&mut self.machine, step);
        }
    }

    /// Says whether it arrived, or came to the run's end.
    pub(super) fn seek(&mut self, step: u64, budget: &mut u64) -> bool {
        loop {
            match self
                .history
                .advance(&mut self.machine, step, budget, &mut Lookout::default())
            {
                Pause::Input | Pause::End => return true,
                Pause::Step if self.machine.state.steps >= step => return true,
                Pause::Step if *budget == 0 => return false,
                Pause::Step | Pause::Warning | Pause::Sight => {}
            }
        }
    }

    /// Of the calls that the next step leaves, goes to where it would leave the last, unless that
    /// is the only one. `kept` is how many calls it does not leave.
    pub(super) fn go_to_last_return(&mut self, kept: usize) {
        let state = &self.machine.state;
        let left = state.visible_calls().take_while(|&depth| depth >= kept);
        let Some(last) = left.skip(1).last() else {
            return;
        };
        let (step, floor) = (state.steps + 1, last + 1);
        let mut lookout = Lookout {
            floor,
            ..Lookout::default()
        };
        while (self.history).replay(&mut self.machine, step, &mut 1, &mut lookout) == Pause::Warning
        {
        }
    }

    /// Takes the present as the starting point for warnings and watches.
    pub(super) fn settle(&mut self) {
        let state = &self.machine.state;
        self.warnings_seen = state.findings.len();
        self.watches.iter_mut().for_each(|watch| watch.reset(state));
    }

    /// The task of finding the last reason to stop before `end`.
    pub(super) fn search_before(&mut self, end: u64) -> Task {
        if end == 0 || self.breakpoints.is_empty() && self.watches.is_empty() {
            return self.seek_task(0, Stop::Done);
        }
        self.history.restore(&mut self.machine, end - 1);
        self.settle();
        Task::Search(Search {
            start: self.machine.state.steps,
            end,
            found: None,
        })
    }

    pub(super) fn seek_task(&mut self, step: u64, stop: Stop) -> Task {
        self.set_out_for(step);
        Task::Seek(step, stop)
    }

    /// Goes on with a search, and gives the task that is left.
    pub(super) fn search(&mut self, mut search: Search, budget: &mut u64) -> Task {
        self.lookout.floor = 0;
        loop {
            let step = self.machine.state.steps;
            if self.machine.state.is_between_steps() {
                while let Some(stop) = self.watched_change() {
                    search.found = Some((step.saturating_sub(1), stop));
                }
                if step >= search.end {
                    break;
                }
                if self.is_at_breakpoint() {
                    search.found = Some((step, Stop::Breakpoint));
                }
                if *budget == 0 {
                    return Task::Search(search);
                }
            }
            if let Pause::Input | Pause::End = self.advance_watchfully(search.end, budget) {
                break;
            }
        }
        match search.found {
            Some((step, stop)) => self.seek_task(step, stop),
            None => self.search_before(search.start),
        }
    }
}
