//! Running forwards, until there is a reason to stop.

use gridstep_language::{Place, Stop};

use super::Debugger;
use crate::machine::{End, Pause};

#[derive(Clone, Copy, PartialEq)]
pub enum Forward {
    Continue,
    /// To the first step from `from` on that is in at most this many calls.
    Step {
        from: u64,
        depth: usize,
    },
    To(Place),
}

/// Comparing this many watched bytes takes one step from a budget.
const WATCHED_BYTES_PER_STEP: usize = 64;

impl Debugger {
    pub(super) fn go_forward(&mut self, goal: Forward, budget: &mut u64) -> Stop {
        let looks_at_each_step = matches!(goal, Forward::Step { .. });
        loop {
            if let Some(stop) = self.new_warning().or_else(|| self.reason_to_stop(goal)) {
                return stop;
            }
            let state = &self.machine.state;
            let is_between = state.is_between_steps();
            if *budget == 0 && is_between {
                return Stop::Budget;
            }
            let step = if looks_at_each_step {
                state.steps + u64::from(is_between)
            } else {
                u64::MAX
            };
            self.lookout.addresses = self.watched_addresses();
            if self
                .history
                .advance(&mut self.machine, step, budget, &self.lookout)
                == Pause::Input
            {
                return self.new_warning().unwrap_or(Stop::Input);
            }
            self.charge_for_watches(budget);
        }
    }

    pub(super) fn charge_for_watches(&self, budget: &mut u64) {
        let bytes: usize = self.watches.iter().map(|watch| watch.size()).sum();
        *budget = budget.saturating_sub((bytes / WATCHED_BYTES_PER_STEP) as u64);
    }

    fn new_warning(&mut self) -> Option<Stop> {
        let state = &self.machine.state;
        let warnings = state.findings.len() - usize::from(state.end == Some(End::Fault));
        while self.warnings_seen < warnings {
            let finding = &state.findings[self.warnings_seen];
            self.warnings_seen += 1;
            let is_muted = |(code, place): &(String, Place)| {
                code == finding.code && Some(*place) == finding.site.place
            };
            if self.pause_on_warnings && !self.muted.iter().any(is_muted) {
                return Some(Stop::Warning(finding.clone()));
            }
        }
        None
    }

    fn reason_to_stop(&mut self, goal: Forward) -> Option<Stop> {
        let state = &self.machine.state;
        match state.end {
            Some(End::Exit(_)) => return Some(Stop::Halted),
            Some(End::Fault) => return state.findings.last().cloned().map(Stop::Fault),
            None if !state.is_between_steps() => return None,
            None => {}
        }
        if let Some(stop) = self
            .watches
            .iter_mut()
            .find_map(|watch| watch.change(&self.machine))
        {
            return Some(stop);
        }
        let is_new = state.steps >= self.breaks_from;
        match goal {
            Forward::Step { from, depth }
                if state.steps >= from && state.stack.calls.len() <= depth =>
            {
                Some(Stop::Done)
            }
            Forward::To(place) if is_new && self.place() == Some(place) => Some(Stop::Done),
            _ => (is_new && self.is_at_breakpoint()).then_some(Stop::Breakpoint),
        }
    }

    pub(super) fn is_at_breakpoint(&self) -> bool {
        let state = &self.machine.state;
        let here = state.program.place(state.pc);
        let mut breakpoints = self.breakpoints.iter();
        breakpoints.any(|(place, condition)| Some(*place) == here && state.holds(condition))
    }
}
