//! Going back, by running forwards from a snapshot.

use gridstep_language::Stop;

use super::watch::Watch;
use super::{Debugger, Task};
use crate::machine::{Lookout, Machine, Pause};

/// How many steps back [`Debugger::last_write`] looks, as it has no budget.
const WRITE_SEARCH_LIMIT: u64 = 500_000;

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
                .advance(&mut self.machine, step, budget, &Lookout::default())
            {
                Pause::Input | Pause::End => return true,
                Pause::Step if self.machine.state.steps >= step => return true,
                Pause::Step if *budget == 0 => return false,
                Pause::Step | Pause::Warning => {}
            }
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
        while self.machine.state.steps < search.end {
            if *budget == 0 {
                return Task::Search(search);
            }
            let step = self.machine.state.steps;
            if self.is_at_breakpoint() {
                search.found = Some((step, Stop::Breakpoint));
            }
            self.seek(step + 1, budget);
            for watch in &mut self.watches {
                search.found = watch
                    .change(&self.machine)
                    .map(|stop| (step, stop))
                    .or(search.found);
            }
            self.charge_for_watches(budget);
            if self.machine.state.steps == step {
                break;
            }
        }
        match search.found {
            Some((step, stop)) => self.seek_task(step, stop),
            None => self.search_before(search.start),
        }
    }

    /// The step to seek to, so that the next step is the one that last changed what `path` names.
    /// It looks back half a million steps at most.
    pub fn last_write(&self, path: &str) -> Option<u64> {
        let mut watch = Watch::new(path)?;
        watch.reset(&self.machine.state);
        let mut machine = Machine {
            state: self.history.before(0).state.clone(),
            library: self.machine.library.clone(),
        };
        let mut budget = WRITE_SEARCH_LIMIT;
        let mut end = self.steps();
        while end > 0 {
            self.history.restore(&mut machine, end - 1);
            watch.reset(&machine.state);
            let (start, mut found) = (machine.state.steps, None);
            for step in start..end {
                let existed = watch.has_value();
                while self
                    .history
                    .replay(&mut machine, step + 1, &mut budget, &Lookout::default())
                    == Pause::Warning
                {}
                if watch.change(&machine).is_some() || !existed && watch.has_value() {
                    found = Some(machine.state.statement.step);
                }
                budget = budget
                    .checked_sub(watch.size() as u64 / 256)
                    .filter(|&left| left > 0)?;
            }
            if found.is_some() {
                return found;
            }
            end = start;
        }
        None
    }
}
