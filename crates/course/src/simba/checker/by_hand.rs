//! Runs and judges one case: a call that a person asks for, or an earlier case on edited code.

use gridstep_grid::{Position, quote};
use gridstep_lc3::Reg;
use gridstep_marking::{Case, Exhibit};
use gridstep_text::{counted, sentence};

use super::call::{CaseResult, number};
use super::exhibits::{self, Detail};
use super::harness::Harness;
use super::kinds::KindSet;
use super::part_check::situation;
use super::replay::{Replay, Scenario};
use super::warnings::WarningLog;
use super::{Options, Random, TestCase, harness_for, printed, shortened};
use crate::{Code, Scene};

/// What came of [`call_by_hand`] or [`retry`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// What the code did, whether that is right, and any warnings.
    pub words: String,
    /// `None` for a label or inputs that the assignment says nothing about.
    pub is_right: Option<bool>,
    pub exhibits: Vec<Exhibit>,
    pub case: Case,
}

/// What came of [`call`]: an [`Outcome`], with memory and output in place of its exhibits.
#[derive(Clone, PartialEq)]
pub struct Called {
    pub words: String,
    pub is_right: Option<bool>,
    pub before: Scene,
    pub after: Scene,
    pub output: String,
    pub replay: Replay,
}

/// Calls any label, with the position in memory and garbage in the registers that are not given.
///
/// `LOAD_JUNGLE` gets an empty grid and the position as its list. [`Routine::inputs`](super::Routine)
/// says which registers to ask for. An error is a sentence.
pub fn call_by_hand(
    code: &Code,
    label: &str,
    position: &Position,
    registers: &[(Reg, u16)],
    options: &Options,
) -> Result<Outcome, String> {
    let called = call(code, label, position, registers, options)?;
    Ok(Outcome {
        words: called.words,
        is_right: called.is_right,
        exhibits: called.replay.exhibits,
        case: called.replay.case,
    })
}

/// As [`call_by_hand`].
pub fn call(
    code: &Code,
    label: &str,
    position: &Position,
    registers: &[(Reg, u16)],
    options: &Options,
) -> Result<Called, String> {
    let mut harness = harness_for(code, options).map_err(|reason| sentence(&reason))?;
    harness.accepts(&position.board)?;
    let assignment = harness.layout.assignment;
    let routine = assignment.routine(label);
    let mut case = TestCase::new(*position);
    if routine.is_some_and(|routine| routine.loads()) {
        // A list says nothing of the trail or of lives.
        let start = assignment.rules.start(&position.board);
        case = TestCase::new(start.map_err(|lack| sentence(&lack.message))?).unloaded();
    }
    case.registers = registers.to_vec();
    case.registers.retain(|&(register, _)| register != Reg::R7);
    (harness.free_memory).lay_list(&mut case, &mut Random::new(options.seed));
    let scenario = Scenario {
        label: Some(label.into()),
        earlier: Vec::new(),
        case,
    };
    let judged = judge(&mut harness, &scenario, options)?;
    let mut words = judged.effects(&harness);
    match &judged.result.problem {
        _ if judged.result.is_runaway => {}
        Some(problem) => words += &format!(" That is wrong: {}.", problem.words),
        None if judged.is_right == Some(true) => words += " That is right.",
        None if judged.is_right == Some(false) => {
            words += " That is right, but warnings count as failing."
        }
        None if routine.is_some() => {
            words += " The assignment does not say what these inputs should give."
        }
        None => {}
    }
    Ok(Called {
        words: words + &judged.warnings_in_words(),
        is_right: judged.is_right,
        replay: Replay {
            case: Case::new(&scenario),
            options: *options,
            line: None,
            failing_kinds: KindSet::default(),
            exhibits: exhibits::of(
                &harness,
                routine,
                judged.case,
                &judged.result,
                Detail::Everything,
            ),
        },
        after: Scene::read(harness.machine(), &harness.layout),
        output: shortened(&judged.result.output),
        before: judged.result.before,
    })
}

/// Judges a case afresh, on the code as it is now. An error is a sentence.
pub fn retry(code: &Code, case: &Case, options: &Options) -> Result<Outcome, String> {
    let (mut harness, scenario) = Scenario::open(code, case, options)?;
    let judged = judge(&mut harness, &scenario, options)?;
    let label = scenario.label.as_deref();
    let routine = label.and_then(|label| harness.layout.assignment.routine(label));
    let name = routine.map(|routine| routine.name).or(label);
    let name = name.unwrap_or("The program");
    let situation = situation(routine, judged.case, judged.calls_before);
    let words = match (judged.is_right, &judged.result.problem) {
        (None, _) => format!("{name}, called by hand: {}", judged.effects(&harness)),
        (Some(true), _) => format!("{name} passes this case now: {situation}."),
        (Some(false), Some(problem)) => {
            let why = sentence(&format!("{situation}: {}", problem.words));
            format!("{name} fails this case. {why}")
        }
        (Some(false), None) => {
            format!("{name} gives the right result {situation}, but warnings count as failing.")
        }
    };
    let detail = match judged.is_right {
        Some(false) if judged.result.problem.is_some() => Detail::WhatIsWrong,
        _ => Detail::Everything,
    };
    Ok(Outcome {
        words: words + &judged.warnings_in_words(),
        is_right: judged.is_right,
        exhibits: exhibits::of(&harness, routine, judged.case, &judged.result, detail),
        case: case.clone(),
    })
}

/// The run that decides a scenario: its first call that goes wrong, or else its last.
struct Judged<'a> {
    case: &'a TestCase,
    calls_before: usize,
    result: CaseResult,
    is_right: Option<bool>,
    warnings: Vec<String>,
}

/// Runs a scenario, and leaves the machine where the deciding run ended.
fn judge<'a>(
    harness: &mut Harness,
    scenario: &'a Scenario,
    options: &Options,
) -> Result<Judged<'a>, String> {
    let mut log = WarningLog::default();
    let Some(label) = &scenario.label else {
        let result = harness.play(&scenario.case, &[], &mut log);
        return Ok(Judged {
            case: &scenario.case,
            calls_before: 0,
            is_right: Some(result.problem.is_none()),
            result,
            warnings: Vec::new(),
        });
    };
    let address = harness.entry(label)?;
    let cases = || scenario.earlier.iter().chain([&scenario.case]);
    let routine = harness.layout.assignment.routine(label);
    let Some(routine) = routine.filter(|routine| cases().all(|case| routine.covers(case))) else {
        harness.forget_calls();
        return Ok(Judged {
            case: &scenario.case,
            calls_before: 0,
            result: harness.call_without_contract(address, &scenario.case),
            is_right: None,
            warnings: Vec::new(),
        });
    };
    // This plays the start of a game in the same machine, so it must come before the calls.
    let key_matters = (routine.expect)(&scenario.case, &harness.layout)
        .needed
        .is_some()
        && harness.breaks_game(&scenario.case);
    harness.forget_calls();
    let mut calls_before = 0;
    let (case, mut result) = loop {
        let case = scenario.earlier.get(calls_before).unwrap_or(&scenario.case);
        let result = harness.call((address, routine), case, &[], &mut log);
        if calls_before == scenario.earlier.len() || result.problem.is_some() {
            break (case, result);
        }
        calls_before += 1;
    };
    if key_matters && result.problem.is_none() {
        result.problem = result.lost_register_problem();
    }
    // One case may have no reason to call another routine, so no missing call is warned of.
    let warnings = log.warnings(harness, routine, false);
    Ok(Judged {
        case,
        calls_before,
        is_right: Some(result.problem.is_none() && (warnings.is_empty() || !options.strict)),
        result,
        warnings,
    })
}

impl Judged<'_> {
    /// What a call did, in a sentence.
    fn effects(&self, harness: &Harness) -> String {
        let (result, machine) = (&self.result, harness.machine());
        if let Some(problem) = result.problem.as_ref().filter(|_| result.is_runaway) {
            return sentence(&problem.words);
        }
        let value = |register| format!("{register} = {}", number(machine.register(register)));
        let changed: Vec<String> = result.changed_registers(machine).map(value).collect();
        let registers = match changed.is_empty() {
            true => "no register changed".into(),
            false => changed.join(", "),
        };
        let after = Scene::read(machine, &harness.layout);
        let memory = match after.differences(&result.before).count() {
            0 => "leaves the jungle as it was".into(),
            count => format!("changes {} of the jungle", counted(count, "word")),
        };
        let printed = match &printed::lines(&result.output)[..] {
            [] => "nothing".into(),
            [line] => quote(line),
            lines => counted(lines.len(), "line"),
        };
        format!("It returns with {registers}, {memory}, and prints {printed}.")
    }

    fn warnings_in_words(&self) -> String {
        let told = |warning| format!(" Warning: {warning}.");
        self.warnings.iter().map(told).collect()
    }
}
