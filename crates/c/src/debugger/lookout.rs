//! Where a breakpoint or a watch could stop a run, so that the machine runs at full speed elsewhere.

use gridstep_language::Stop;

use super::forward::Forward;
use super::{Debugger, Task};
use crate::machine::{Listing, Marks, PAUSE, Pause};
use crate::program::{Home, Op, Pc, Program, Variable};

impl Debugger {
    pub(super) fn mark_code(&mut self) {
        let (state, program) = (&self.machine.state, self.program());
        let mut marks = Marks::new();
        for breakpoint in &self.breakpoints {
            (marks.entry(breakpoint.pc).or_default()).extend(breakpoint.mark(state));
        }
        let mut always = Vec::new();
        if let Task::Forward(Forward::To(place)) = self.task {
            always.extend(program.steps_from(place));
        }
        for variable in self.watches.iter().flat_map(|watch| watch.locals(program)) {
            always.extend(turning_points(program, variable));
        }
        marks.extend(
            always
                .into_iter()
                .map(|pc| (pc, vec![Op::Jump { target: PAUSE }])),
        );
        self.lookout.marked = (!marks.is_empty()).then(|| Listing::new(program, &marks));
    }

    /// Runs towards `step`, but pauses wherever there may be a reason to stop.
    pub(super) fn advance_watchfully(&mut self, step: u64, budget: &mut u64) -> Pause {
        let (state, lookout) = (&self.machine.state, &mut self.lookout);
        // What was seen inside a step is looked at once that step is over.
        let step = if state.is_between_steps() {
            step
        } else {
            state.steps
        };
        lookout.addresses.clear();
        for watch in &self.watches {
            lookout.addresses.extend_from_slice(&watch.addresses);
            *budget = budget.saturating_sub(watch.cost(state)).max(1.min(*budget));
        }
        let pause = self
            .history
            .advance(&mut self.machine, step, budget, lookout);
        let seen = lookout.seen.take();
        for watch in &mut self.watches {
            watch.glance(&self.machine.state, seen.as_ref());
        }
        pause
    }

    /// The next change of a watched value that has not been reported. The machine must be between steps.
    pub(super) fn watched_change(&mut self) -> Option<Stop> {
        let (machine, history) = (&self.machine, &self.history);
        let edits = history.edits_at(machine.state.steps);
        (self.watches.iter_mut()).find_map(|watch| watch.change(machine, edits))
    }

    pub(super) fn is_at_breakpoint(&self) -> bool {
        (self.breakpoints.iter()).any(|breakpoint| breakpoint.stops(&self.machine.state))
    }
}

/// The instructions at which a variable has come into scope, has left it, or has a new value in its register.
fn turning_points(program: &Program, variable: &Variable) -> Vec<Pc> {
    let scope = &variable.scope;
    let mut points = vec![scope.start, scope.end];
    for pc in scope.clone() {
        match program.code[pc as usize] {
            Op::Return { .. } => points.push(pc),
            Op::Jump { target } | Op::Branch { target, .. } | Op::BranchConstant { target, .. } => {
                points.extend((!scope.contains(&target)).then_some(target));
            }
            op if op.result().map(Home::Register) == Some(variable.home) => points.push(pc + 1),
            _ => {}
        }
    }
    points
}
