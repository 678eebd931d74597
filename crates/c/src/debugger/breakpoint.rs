//! The steps at which a breakpoint stops, and its condition at each.

use gridstep_language::Place;

use super::evaluate::{Evaluator, common};
use super::expression::{Expression, Term};
use super::scope::Viewpoint;
use crate::machine::{Guard, State};
use crate::program::{Home, Pc, Scalar, Test};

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

    /// A part of the condition that the machine can test for itself, without a pause.
    pub fn guard(&self, state: &State) -> Option<Guard> {
        let Expression { term, names } = self.condition.as_ref()?;
        guard_of(term, state.evaluator(names, 0))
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
    let trial = Evaluator {
        is_trial: true,
        // No call is this deep, so no array of variable length has a length yet.
        ..state.evaluator(&condition.names, state.stack.calls.len())
    };
    trial.truth(&condition.term)?;
    Ok(condition)
}

/// The narrowest of the comparisons of a register with a constant that must all hold.
fn guard_of(term: &Term, evaluator: Evaluator) -> Option<Guard> {
    let (test, [Term::Variable(name), limit]) = (match term {
        Term::Compare(test, sides) => (*test, &**sides),
        Term::Both(sides) => {
            let guards = sides.iter().filter_map(|side| guard_of(side, evaluator));
            return guards.min_by_key(|guard| guard.extent);
        }
        _ => return None,
    }) else {
        return None;
    };
    let variable = &evaluator.state.program.variables[evaluator.names[*name].variable];
    let Home::Register(register) = variable.home else {
        return None;
    };
    let (given, limit) = is_constant(limit).then(|| evaluator.number(limit).ok())??;
    let scalar = common(Scalar::of(variable.ty)?, given);
    // The machine compares as `long`s, which differs only in how unsigned numbers are ordered.
    let is_equality = [Test::NOT_EQUAL, Test::NOT_EQUAL.being(false)].contains(&test);
    let is_exact = matches!(scalar, Scalar::I32 | Scalar::I64)
        || !scalar.is_float() && is_equality && limit <= i32::MAX as u64;
    let (low, extent) = test.range(limit as i64).filter(|_| is_exact)?;
    Some(Guard {
        register,
        low,
        extent,
    })
}

fn is_constant(term: &Term) -> bool {
    match term {
        Term::Number(..) => true,
        Term::Cast(_, operand) => is_constant(operand),
        Term::Arithmetic(_, sides) => sides.iter().all(is_constant),
        _ => false,
    }
}
