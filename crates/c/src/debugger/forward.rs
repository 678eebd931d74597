//! Running forwards, until there is a reason to stop.

use gridstep_language::{Place, Stop};

use super::{Debugger, Task};
use crate::machine::{End, Pause};

#[derive(Clone, Copy, PartialEq)]
pub enum Forward {
    Continue,
    /// To the first step from `from` on that is in at most `depth` calls. It leaves only one of the
    /// `home` calls that were under way, and stops before the return that would leave another.
    Step {
        from: u64,
        depth: usize,
        home: usize,
    },
    To(Place),
}

impl Debugger {
    pub(super) fn go_forward(&mut self, mut goal: Forward, budget: &mut u64) -> Stop {
        loop {
            if let Some(stop) = self.new_warning().or_else(|| self.reason_to_stop(goal)) {
                return stop;
            }
            let state = &self.machine.state;
            let (calls, is_between) = (state.stack.calls.len(), state.is_between_steps());
            if *budget == 0 && is_between {
                return Stop::Budget;
            }
            let (mut step, mut floor) = (u64::MAX, 0);
            if let Forward::Step { depth, home, .. } = &mut goal {
                let is_returning = state.is_returning();
                if is_returning && calls <= *home {
                    *home = calls - 1;
                    if state.innermost_call() == calls - 1 {
                        if self.returned.is_some() {
                            return Stop::Done;
                        }
                        self.returned = Some(self.return_in_words());
                    }
                }
                (step, floor) = match calls > *depth && !is_returning {
                    true => (u64::MAX, *depth + 1),
                    false => (state.steps + 1, *home),
                };
                self.task = Task::Forward(goal);
            }
            self.lookout.floor = floor;
            if self.advance_watchfully(step, budget) == Pause::Input {
                return self.new_warning().unwrap_or(Stop::Input);
            }
        }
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
        if let Some(stop) = self.watched_change() {
            return Some(stop);
        }
        let state = &self.machine.state;
        let is_new = state.steps >= self.breaks_from;
        match goal {
            Forward::Step { from, depth, .. }
                if state.steps >= from && state.stack.calls.len() <= depth =>
            {
                Some(Stop::Done)
            }
            Forward::To(place) if is_new && self.place() == Some(place) => Some(Stop::Done),
            _ => (is_new && self.is_at_breakpoint()).then_some(Stop::Breakpoint),
        }
    }
}
