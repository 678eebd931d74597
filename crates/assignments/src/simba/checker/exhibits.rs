//! Chooses the boards, values and output that explain a run.

use gridstep_judge::lc3::number;
use gridstep_judge::output::{OutputMatch, lines, shortened};
use gridstep_judge::{Exhibit, Figure, Value};
use gridstep_lc3::Reg;

use super::call::CaseResult;
use super::rig::Rig;
use super::{ExpectedOutput, Input, Routine, TestCase, printed};
use crate::simba::scene::describe;
use crate::simba::{Scene, Spot, Variable};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// What is wrong, and as much of the case as it takes to see why.
    WhatIsWrong,
    /// Also the board, the registers and the output where they are right.
    Everything,
}

/// The exhibits for the run that the rig has just made.
pub(super) fn of(
    rig: &Rig,
    routine: Option<&Routine>,
    case: &TestCase,
    result: &CaseResult,
    detail: Detail,
) -> Vec<Exhibit> {
    let run = Aftermath {
        rig,
        routine,
        case,
        result,
        actual: Scene::read(rig.machine(), &rig.layout),
        shows_all: detail == Detail::Everything,
    };
    let exhibits = [run.values(), run.boards(), run.output()];
    exhibits.into_iter().flatten().collect()
}

struct Aftermath<'a> {
    rig: &'a Rig,
    routine: Option<&'a Routine>,
    case: &'a TestCase,
    result: &'a CaseResult,
    /// What memory holds at the end.
    actual: Scene,
    shows_all: bool,
}

impl Aftermath<'_> {
    /// The inputs and the results, unless the fault lies only in the grid or in what was printed.
    fn values(&self) -> Option<Exhibit> {
        let results = match self.result.is_runaway {
            true => Vec::new(),
            false => [self.registers(), self.wrong_variables()].concat(),
        };
        let is_wanted =
            self.shows_all || self.result.is_runaway || results.iter().any(Value::is_wrong);
        let values = [self.inputs(), results].concat();
        (is_wanted && !values.is_empty()).then_some(Exhibit::Values(values))
    }

    fn inputs(&self) -> Vec<Value> {
        let declared = self.routine.map_or(&[][..], |routine| routine.inputs);
        let is_key = |register| {
            declared.contains(&(register, Input::Key))
                || declared.contains(&(register, Input::Move))
        };
        let input = |&(register, value): &(Reg, u16)| Value {
            name: format!("{register} (input)"),
            expected: None,
            actual: if is_key(register) {
                key(value)
            } else {
                number(value)
            },
        };
        self.case.registers.iter().map(input).collect()
    }

    /// The registers that the contract fixes or, without a contract, those that changed.
    fn registers(&self) -> Vec<Value> {
        let machine = self.rig.machine();
        let value = |register: Reg, expected: Option<u16>| Value {
            name: register.to_string(),
            expected: expected.map(number),
            actual: number(machine.register(register)),
        };
        let Some(contract) = &self.result.contract else {
            let changed = self.result.changed_registers(machine);
            return changed.map(|register| value(register, None)).collect();
        };
        let results = contract.results.iter();
        let mut values =
            Vec::from_iter(results.map(|&(register, right)| value(register, Some(right))));
        if let Some(lost) = self
            .result
            .lost_register
            .filter(|_| self.result.symptom.is_some())
        {
            values.push(Value {
                name: lost.to_string(),
                expected: Some(key(self.case.register(lost))),
                actual: key(machine.register(lost)),
            });
        }
        values
    }

    fn wrong_variables(&self) -> Vec<Value> {
        let expected = &self.result.expected;
        let value = |spot| match spot {
            Spot::Variable(variable) => Some(Value {
                name: variable.label().into(),
                expected: Some((expected[spot] as i16).to_string()),
                actual: (self.actual[spot] as i16).to_string(),
            }),
            Spot::Grid { .. } => None,
        };
        self.actual
            .differences(expected)
            .filter_map(value)
            .collect()
    }

    /// A wrong grid is shown beside the right one. Otherwise one board is enough, if any is needed.
    fn boards(&self) -> Option<Exhibit> {
        let CaseResult {
            before, expected, ..
        } = self.result;
        let plain = |caption, scene| figure(caption, scene, scene);
        let is_changed = |scene: &Scene| scene.grid() != before.grid();
        let figures = if self.actual.grid() != expected.grid() {
            let happened = figure("What happened", &self.actual, expected);
            match is_changed(expected) {
                true => vec![
                    plain("Before", before),
                    plain("Expected", expected),
                    happened,
                ],
                false => vec![plain("Before, and expected", before), happened],
            }
        } else if !self.shows_all && !self.needs_board() {
            return None;
        } else if !self.case.is_loaded {
            // The grid starts empty, so the jungle can be seen only at the end.
            vec![plain("At the end", &self.actual)]
        } else if self.shows_all && is_changed(&self.actual) {
            vec![plain("Before", before), plain("After", &self.actual)]
        } else {
            vec![plain("The board it was given", before)]
        };
        Some(Exhibit::Boards(figures))
    }

    /// Whether the case is hard to follow without its board. A right display already shows it.
    fn needs_board(&self) -> bool {
        let output = self
            .result
            .contract
            .as_ref()
            .map(|contract| &contract.output);
        self.routine.is_none_or(Routine::depends_on_board)
            && !matches!(output, Some(ExpectedOutput::Lines(_)))
    }

    fn output(&self) -> Option<Exhibit> {
        let CaseResult {
            output, contract, ..
        } = self.result;
        let expected = contract.as_ref().map(|contract| &contract.output);
        let has_printed = !lines(output).is_empty();
        let is_wrong = expected.is_some_and(|own| printed::complaint(own, output).is_some());
        let is_wanted = match self.result.is_runaway {
            true => has_printed && expected.is_some(),
            false => is_wrong,
        };
        (is_wanted || self.shows_all && has_printed).then(|| Exhibit::Output {
            expected: expected.and_then(printed::in_full),
            actual: shortened(output),
            compare: OutputMatch::Lines,
        })
    }
}

/// A scene with its variables, marked where it differs from what was expected.
fn figure(caption: &str, scene: &Scene, expected: &Scene) -> Figure {
    let variable =
        |&one: &Variable| format!("{} = {}", one.label(), scene[Spot::Variable(one)] as i16);
    let variables = Variable::of(scene.lives().is_some()).iter().map(variable);
    Figure {
        caption: caption.into(),
        picture: scene.picture_marking(scene.differences(expected)),
        note: Vec::from_iter(variables).join(", "),
    }
}

/// A character with its code: "x006C (`l`)".
fn key(value: u16) -> String {
    match value {
        0x20..0x7F => format!("x{value:04X} ({})", describe(value)),
        _ => describe(value),
    }
}
