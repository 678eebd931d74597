//! Running forward, through new steps or ones that were taken before.

use gridstep_language::Stop;

use super::Debugger;
use crate::machine::{Event, RunLimits, Writer};
use crate::{Location, hex};

/// A [`Goal`](gridstep_language::Goal) that is reached by running forward.
#[derive(Clone, Copy)]
pub(super) enum ForwardGoal {
    Continue,
    /// Done at the first step after `from` with at most `max_depth` calls open.
    Step {
        from: u64,
        max_depth: usize,
    },
    To(u16),
}

/// Why one stretch of running ended, if not by its limit.
pub(super) struct Progress {
    pub event: Option<Event>,
    pub change: Option<Change>,
}

/// What an instruction did to a watched value.
#[derive(Clone, Copy)]
pub(super) struct Change {
    location: Location,
    old: u16,
    new: u16,
}

impl Debugger {
    /// Runs one stretch. `None` means that there is more to do.
    pub(super) fn go_forward(&mut self, goal: ForwardGoal, budget_left: &mut u64) -> Option<Stop> {
        let (now, depth) = (self.machine.steps(), self.machine.depth());
        let mut run = RunLimits {
            until: u64::MAX,
            below_depth: 0,
            marks_from: self.breaks_from,
        };
        if let ForwardGoal::Step { from, max_depth } = goal {
            if now == from {
                run.until = now + 1;
            } else if depth > max_depth {
                run.below_depth = max_depth + 1;
            } else if self.is_in_hidden_trap() {
                run.below_depth = depth;
            } else {
                return Some(Stop::Done);
            }
        }
        if *budget_left == 0 && !self.machine.is_halted() {
            return Some(Stop::Budget);
        }
        let Progress { event, change } = self.advance_watching(run, budget_left);
        let has_returned = self.machine.steps() > now && self.machine.has_just_returned();
        let finding = || self.machine.findings().next_back().cloned();
        match event {
            _ if has_returned => Some(Stop::Returned),
            _ if change.is_some() => change.map(|change| self.watch_stop(change)),
            None if self.yield_on_keys && self.machine.key_just_read().is_some() => {
                Some(Stop::Budget)
            }
            None | Some(Event::EnteredHandler) => None,
            // An edit that was logged at this step may have woken the machine.
            Some(Event::Halted) => self.machine.is_halted().then_some(Stop::Halted),
            Some(Event::Input) => Some(Stop::Input),
            Some(Event::Fault) => finding().map(Stop::Fault),
            Some(Event::Warning) => finding()
                .filter(|new| {
                    let is_muted = |at| self.muted.contains(&(new.code, at));
                    self.pause_on_warnings && !new.site.address.is_some_and(is_muted)
                })
                .map(Stop::Warning),
            Some(Event::Mark) => {
                self.breaks_from = self.machine.steps() + 1;
                let pc = self.machine.cpu().pc();
                match goal {
                    ForwardGoal::To(address) if address == pc => Some(Stop::Done),
                    _ => self.is_at_breakpoint().then_some(Stop::Breakpoint),
                }
            }
        }
    }

    /// The machine must stand just after the change.
    pub(super) fn watch_stop(&self, Change { location, old, new }: Change) -> Stop {
        Stop::Watch {
            name: self.machine.name_of(location),
            old: hex(old),
            new: hex(new),
            writer: match self.machine.last_write(location).map(|write| write.by) {
                Some(Writer::Instruction(address)) => Some(self.machine.site_of(address)),
                _ => None,
            },
        }
    }

    /// As [`Debugger::advance`], but a step at a time while there are watchpoints.
    pub(super) fn advance_watching(
        &mut self,
        mut run: RunLimits,
        budget_left: &mut u64,
    ) -> Progress {
        if self.watchpoints.is_empty() {
            return Progress {
                event: self.advance(run, budget_left),
                change: None,
            };
        }
        let before: Vec<u16> = self
            .watchpoints
            .iter()
            .map(|&location| self.watched_value(location))
            .collect();
        let until = run.until;
        loop {
            run.until = until.min(self.machine.steps() + 1);
            let event = self.advance(run, budget_left);
            let change = self
                .watchpoints
                .iter()
                .zip(&before)
                .find_map(|(&location, &old)| {
                    let new = self.watched_value(location);
                    (new != old).then_some(Change { location, old, new })
                });
            let is_over = *budget_left == 0
                || self.machine.steps() == until
                || self.machine.depth() < run.below_depth
                || self.machine.has_just_returned()
                || self.machine.key_just_read().is_some();
            if event.is_some() || change.is_some() || is_over {
                return Progress { event, change };
            }
        }
    }

    /// Runs the machine within the budget, but no further than the next checkpoint or logged edit.
    pub(super) fn advance(&mut self, mut run: RunLimits, budget_left: &mut u64) -> Option<Event> {
        let start = self.machine.steps();
        run.until = run
            .until
            .min(start.saturating_add(*budget_left))
            .min(self.history.next_checkpoint_or_edit(start));
        let event = self.machine.run(run).err();
        if self.machine.steps() > start {
            *budget_left -= self.machine.steps() - start;
            self.history.catch_up(&mut self.machine);
        }
        event
    }

    pub(super) fn is_at_breakpoint(&self) -> bool {
        self.breakpoint_at(self.machine.cpu().pc())
            .is_some_and(|breakpoint| {
                breakpoint
                    .condition
                    .as_ref()
                    .is_none_or(|condition| condition.holds(&self.machine))
            })
    }

    /// Whether the machine is in trap code that the user has not asked to see.
    pub(super) fn is_in_hidden_trap(&self) -> bool {
        !self.step_into_traps && self.machine.in_system_trap()
    }

    /// Inside a hidden trap a register keeps the program's value, so that the trap's own use of it
    /// sets off no watchpoint.
    fn watched_value(&self, location: Location) -> u16 {
        match location {
            Location::Register(register) if self.is_in_hidden_trap() => {
                self.machine.program_cpu().register(register)
            }
            _ => self.machine.value(location),
        }
    }
}
