//! The steps at which a breakpoint stops, and its condition at each.

use gridstep_language::Place;

use super::evaluate::Evaluator;
use super::expression::Expression;
use super::filter::Filter;
use super::scope::Viewpoint;
use crate::machine::{PAUSE, State};
use crate::program::{Op, Pc};

/// One of the steps on a breakpoint's line.
pub struct Breakpoint {
    pub pc: Pc,
    condition: Option<Expression>,
}

impl Breakpoint {
    /// A step at which the condition means nothing, as before a `for` declares its counter, is left
    /// out. If that is so of them all, the error says why.
    pub fn on_line(state: &State, place: Place, condition: &str) -> Result<Vec<Self>, String> {
        let (mut found, mut problem) = (Vec::new(), None);
        for pc in state.program.steps_from(place) {
            let is_plain = condition.trim().is_empty();
            match (!is_plain)
                .then(|| checked(state, pc, condition))
                .transpose()
            {
                Ok(condition) => found.push(Breakpoint { pc, condition }),
                Err(reason) => problem = Some(reason),
            }
        }
        problem.filter(|_| found.is_empty()).map_or(Ok(found), Err)
    }

    pub fn stops(&self, state: &State) -> bool {
        let holds = |Expression { term, names }: &Expression| {
            let depth = state.stack.calls.len() - 1;
            state.evaluator(names, depth).truth(term) == Ok(true)
        };
        self.pc == state.pc && self.condition.as_ref().is_none_or(holds)
    }

    /// Instructions that pause whenever it may stop.
    pub fn mark(&self, state: &State) -> Vec<Op> {
        let Some(condition) = &self.condition else {
            return vec![Op::Jump { target: PAUSE }];
        };
        let function = state.program.function_at(self.pc);
        Filter::new(trial(state, condition), function).branch(&condition.term, true, PAUSE)
    }
}

fn checked(state: &State, pc: Pc, text: &str) -> Result<Expression, String> {
    let program = &*state.program;
    let function = program.function_at(pc);
    let condition = Viewpoint {
        program,
        function,
        pc,
    }
    .expression(text)?;
    trial(state, &condition).truth(&condition.term)?;
    Ok(condition)
}

fn trial<'a>(state: &'a State, condition: &'a Expression) -> Evaluator<'a> {
    Evaluator {
        is_trial: true,
        // No call is this deep, so no array of variable length has a length yet.
        ..state.evaluator(&condition.names, state.stack.calls.len())
    }
}
