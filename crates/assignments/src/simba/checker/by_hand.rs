//! Runs and judges one case: a call that a person asks for, or an earlier case on edited code.

use gridstep_grid::Level;
use gridstep_judge::lc3::{Called, HandCall, effects};
use gridstep_judge::{Build, Case, Options, Unchecked, stand_ins_in_words};
use gridstep_lc3::{Location, Reg};
use gridstep_text::{counted, sentence};

use super::call::CaseResult;
use super::exhibits::{self, Detail};
use super::part_check::situation;
use super::replay::Scenario;
use super::rig::Rig;
use super::warnings::WarningLog;
use super::{Random, TestCase};
use crate::simba::{Scene, Variant};

/// Calls any label with the level's board in memory, and judges that by the routine's contract.
///
/// `LOAD_JUNGLE` gets an empty grid and the board as its list. An error is a sentence.
pub fn call_by_hand(
    variant: &'static Variant,
    build: &Build,
    call: &HandCall,
    level: &Level,
    options: Options,
) -> Result<Called, String> {
    let mut rig = Rig::new(variant, build, options).map_err(Unchecked::sentence)?;
    rig.accepts(&level.board)?;
    let (label, start) = (&call.subroutine, variant.rules.start(&level.board));
    let routine = variant.routine(label);
    let mut case = TestCase::new(
        start.map_err(|lack| format!("{} {}", sentence(&lack.message), sentence(&lack.help)))?,
    );
    case.is_loaded = !routine.is_some_and(|routine| routine.loads());
    for word in (rig.harness.resolve(&call.settings(build)?)).map_err(|reason| sentence(&reason))? {
        match word.location {
            Location::Register(Reg::R7) | Location::Memory(_) => {
                return Err(format!("A call on the board cannot set {}.", word.name));
            }
            Location::Register(register) => case.registers.push((register, word.value)),
        }
    }
    (rig.free_memory).lay_list(&mut case, &mut Random::new(options.seed));
    let scenario = Scenario {
        label: Some(label.into()),
        earlier: Vec::new(),
        case,
    };
    let stood_in = rig.stand_in_around(&scenario);
    let judged = judge(&mut rig, &scenario, options)?;
    let mut words = judged.effects(&rig);
    match &judged.result.symptom {
        _ if judged.result.is_runaway => {}
        Some(symptom) => words += &format!(" That is wrong: {}.", symptom.words),
        None if judged.is_right == Some(true) => words += " That is right.",
        None if judged.is_right == Some(false) => {
            words += " That is right, but warnings count as failing."
        }
        None if routine.is_some() => {
            words += " The assignment does not say what these inputs should give."
        }
        None => {}
    }
    words.extend(stand_ins_in_words(&stood_in).map(|sentence| format!(" {sentence}")));
    Ok(Called {
        words: words + &judged.warnings_in_words(),
        is_right: judged.is_right,
        exhibits: exhibits::of(
            &rig,
            routine,
            judged.case,
            &judged.result,
            Detail::Everything,
        ),
        case: Case::new(&scenario),
    })
}

/// Judges a case afresh, in a sentence or two. An error is a sentence.
pub(super) fn verdict(
    rig: &mut Rig,
    scenario: &Scenario,
    options: Options,
) -> Result<String, String> {
    let judged = judge(rig, scenario, options)?;
    let label = scenario.label.as_deref();
    let routine = label.and_then(|label| rig.layout.variant.routine(label));
    let name = routine.map(|routine| routine.name).or(label);
    let name = name.unwrap_or("The program");
    let situation = situation(routine, judged.case, judged.calls_before);
    let words = match (judged.is_right, &judged.result.symptom) {
        (None, _) => format!("{name}, called by hand: {}", judged.effects(rig)),
        (Some(true), _) => format!("{name} passes this case now: {situation}."),
        (Some(false), Some(symptom)) => {
            let why = sentence(&format!("{situation}: {}", symptom.words));
            format!("{name} fails this case. {why}")
        }
        (Some(false), None) => {
            format!("{name} gives the right result {situation}, but warnings count as failing.")
        }
    };
    Ok(words + &judged.warnings_in_words())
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
    rig: &mut Rig,
    scenario: &'a Scenario,
    options: Options,
) -> Result<Judged<'a>, String> {
    let mut log = WarningLog::default();
    let Some(label) = &scenario.label else {
        let result = rig.play(&scenario.case, &[], &mut log);
        return Ok(Judged {
            case: &scenario.case,
            calls_before: 0,
            is_right: Some(result.symptom.is_none()),
            result,
            warnings: Vec::new(),
        });
    };
    let address = rig.entry(label)?;
    let cases = || scenario.earlier.iter().chain([&scenario.case]);
    let routine = rig.layout.variant.routine(label);
    let Some(routine) = routine.filter(|routine| cases().all(|case| routine.covers(case))) else {
        rig.harness.forget_calls();
        return Ok(Judged {
            case: &scenario.case,
            calls_before: 0,
            result: rig.call_without_contract(address, &scenario.case),
            is_right: None,
            warnings: Vec::new(),
        });
    };
    // This plays the start of a game in the same machine, so it must come before the calls.
    let key_matters = (routine.expect)(&scenario.case, &rig.layout)
        .needed
        .is_some()
        && rig.breaks_game(&scenario.case);
    rig.harness.forget_calls();
    let mut calls_before = 0;
    let (case, mut result) = loop {
        let case = scenario.earlier.get(calls_before).unwrap_or(&scenario.case);
        let result = rig.call((address, routine), case, &[], &mut log);
        if calls_before == scenario.earlier.len() || result.symptom.is_some() {
            break (case, result);
        }
        calls_before += 1;
    };
    if key_matters && result.symptom.is_none() {
        result.symptom = result.lost_register_symptom();
    }
    // One case may have no reason to call another routine, so no missing call is warned of.
    let warnings = log.warnings(rig, routine, false);
    Ok(Judged {
        case,
        calls_before,
        is_right: Some(result.symptom.is_none() && (warnings.is_empty() || !options.strict)),
        result,
        warnings,
    })
}

impl Judged<'_> {
    /// What a call did, in a sentence.
    fn effects(&self, rig: &Rig) -> String {
        let (result, machine) = (&self.result, rig.machine());
        if let Some(symptom) = result.symptom.as_ref().filter(|_| result.is_runaway) {
            return sentence(&symptom.words);
        }
        let after = Scene::read(machine, &rig.layout);
        let memory = match after.differences(&result.before).count() {
            0 => "leaves the jungle as it was".into(),
            count => format!("changes {} of the jungle", counted(count, "word")),
        };
        effects(
            machine,
            result.entry_registers.unwrap_or_default(),
            &memory,
            &result.output,
        )
    }

    fn warnings_in_words(&self) -> String {
        let told = |warning| format!(" Warning: {warning}.");
        self.warnings.iter().map(told).collect()
    }
}
