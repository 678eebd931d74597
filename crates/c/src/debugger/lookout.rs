//! Where a breakpoint or a watch could stop a run, so that the machine runs at full speed elsewhere.

use std::collections::BTreeSet;
use std::ops::Range;

use super::forward::Forward;
use super::{Debugger, Task};
use crate::machine::decode;
use crate::program::{Function, Home, Op, Pc, Program, Variable};

impl Debugger {
    pub(super) fn mark_code(&mut self) {
        let program = self.program();
        let mut places = Vec::from_iter(self.breakpoints.iter().map(|&(place, _)| place));
        if let Task::Forward(Forward::To(place)) = self.task {
            places.push(place);
        }
        let is_stop = |&pc: &Pc| {
            matches!(program.code[pc as usize], Op::Step)
                && program.place(pc).is_some_and(|own| places.contains(&own))
        };
        let mut marks = BTreeSet::from_iter((0..program.code.len() as Pc).filter(is_stop));
        let parts = Vec::from_iter(self.watches.iter().flat_map(|watch| watch.path.parts()));
        // A global is always in scope and in memory, so its address is enough.
        for function in &program.functions {
            for &index in &function.variables {
                let variable = &program.variables[index];
                if (parts.iter()).any(|part| variable.name.as_ref() == Some(&part.name)) {
                    marks.extend(turning_points(program, function, variable));
                }
            }
        }
        self.lookout.code = (!marks.is_empty()).then(|| decode(program, |pc| marks.contains(&pc)));
    }

    /// One range that covers them all, and the stores that begin before one and reach into it.
    pub(super) fn watched_addresses(&self) -> Range<u64> {
        let ranges = (self.watches.iter()).flat_map(|watch| watch.addresses(&self.machine.state));
        let all = ranges.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end));
        all.map_or(0..0, |all| {
            all.start.saturating_sub(size_of::<u64>() as u64 - 1)..all.end
        })
    }
}

/// The instructions at which a variable has come into scope, has left it, or has a new value in its register.
fn turning_points(program: &Program, function: &Function, variable: &Variable) -> Vec<Pc> {
    // The scope of a `static` variable is given as all the code, of which only its function's counts.
    let later = program
        .functions
        .iter()
        .map(|other| other.entry)
        .filter(|&entry| entry > function.entry);
    let end = later.min().unwrap_or(program.code.len() as Pc);
    let scope = variable.scope.start.max(function.entry)..variable.scope.end.min(end);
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
