//! All the cases of one routine, or all the games, taken one at a time.

use gridstep_marking::{Case, QuotedLine};
use gridstep_text::sentence;

use super::call::{CaseResult, place_of};
use super::exhibits::{self, Detail};
use super::harness::{Harness, NO_GARBAGE};
use super::replay::{Replay, Scenario};
use super::warnings::WarningLog;
use super::{
    Failure, GAME, Options, Random, Routine, Status, TestCase, Verdict, game, printed, shortened,
};
use crate::Scene;

pub(super) struct PartCheck {
    /// The routine and its address. `None` for the games.
    subject: Option<(u16, &'static Routine)>,
    options: Options,
    random: Random,
    cases: Vec<TestCase>,
    /// From this index on, the cases are called one after another with no reset between them, as
    /// in a game. That finds a routine which works only once.
    first_repeat: usize,
    tried: usize,
    passed: usize,
    runaways: usize,
    /// How many cases have been tried again with their list somewhere else.
    moved_lists: usize,
    log: WarningLog,
    failure: Option<Box<Failure>>,
    pub lost_register: Option<LostRegister>,
}

/// The cases that gave the right result, but changed a register which the main program needs.
pub(super) struct LostRegister {
    /// The first of them, and what to report about it.
    pub case: TestCase,
    pub failure: Box<Failure>,
    pub count: usize,
}

/// How many calls are made with no reset between them.
const REPEATS: usize = 48;
/// A case that never returns costs its whole limit, so the check gives up after this many.
const MAX_RUNAWAYS: usize = 3;
const MAX_MOVED_LISTS: usize = 8;
/// What setting a case up costs, in instructions' worth of time.
const SET_UP: u64 = 1_000;

impl PartCheck {
    pub fn new(
        harness: &Harness,
        subject: Option<(u16, &'static Routine)>,
        options: &Options,
    ) -> PartCheck {
        let (assignment, mut random) = (harness.layout.assignment, Random::new(options.seed));
        let mut cases = match subject {
            Some((_, routine)) => (routine.cases)(assignment.rules, &mut random),
            None => game::games(assignment, &mut random),
        };
        let first_repeat = cases.len();
        for round in 0..subject.map_or(0, |_| REPEATS) {
            // The first case has Simba at home, which a random one of 4,096 pairs seldom has.
            let index = if round % 8 == 1 {
                0
            } else {
                random.below(first_repeat)
            };
            cases.push(cases[index].clone());
        }
        PartCheck {
            subject,
            options: *options,
            random,
            cases,
            first_repeat,
            tried: 0,
            passed: 0,
            runaways: 0,
            moved_lists: 0,
            log: WarningLog::default(),
            failure: None,
            lost_register: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.tried == self.cases.len() || self.runaways == MAX_RUNAWAYS
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Tries the next case, and returns its cost in instructions.
    pub fn step(&mut self, harness: &mut Harness) -> u64 {
        let is_last_game = self.subject.is_none() && self.tried + 1 == self.cases.len();
        let case = &mut self.cases[self.tried];
        case.seed = if is_last_game {
            NO_GARBAGE
        } else {
            self.random.next_u32()
        };
        if self.subject.is_none_or(|(_, routine)| routine.has_list()) {
            harness.free_memory.lay_list(case, &mut self.random);
        }
        let mut result = match self.subject {
            Some(subject) => {
                if self.tried <= self.first_repeat {
                    harness.forget_calls();
                }
                harness.call(subject, case, &[], &mut self.log)
            }
            None => harness.play(case, &mut self.log),
        };
        let cost = SET_UP + result.steps.1 - result.steps.0;
        match (result.problem.take(), result.wrote_in_list) {
            (None, _) => self.pass(harness, result),
            // The list may have been where the program keeps its stack, so the case is tried again
            // with the list somewhere else.
            (Some(_), Some(address))
                if self.failure.is_none() && self.moved_lists < MAX_MOVED_LISTS =>
            {
                harness.free_memory.avoid(address);
                self.moved_lists += 1;
                let taken_back = self.tried.saturating_sub(self.first_repeat);
                self.passed -= taken_back;
                self.tried -= taken_back;
                return cost;
            }
            (Some(problem), _) => {
                self.runaways += usize::from(result.is_runaway);
                if self.failure.is_none() {
                    self.cases[self.tried].keys.truncate(result.keys);
                    result.problem = Some(problem);
                    self.failure = self.describe_failure(harness, result);
                }
            }
        }
        self.tried += 1;
        cost
    }

    /// `earlier` are the verdicts so far, among which a failure may have its cause.
    pub fn finish(&mut self, harness: &mut Harness, earlier: &[Verdict]) -> Verdict {
        let routine = self.subject.map(|(_, routine)| routine);
        let is_wrong = |verdict: &Verdict| verdict.status != Status::Pass;
        let cause = self.cause(harness, earlier, &is_wrong);
        if cause.is_none()
            && routine.is_some()
            && let Some(callee) = self.cause(harness, earlier, &|one| !one.warnings.is_empty())
            && let Some(failure) = &mut self.failure
        {
            let name = callee.name;
            failure.help = Some(format!(
                "fix the warning about {name} first, and this case will pass"
            ));
        }
        let is_right = self.failure.is_none();
        Verdict {
            name: routine.map_or(GAME, |routine| routine.name),
            status: if is_right { Status::Pass } else { Status::Fail },
            cases: self.cases.len(),
            tried: self.tried,
            passed: self.passed,
            cause: cause.map(|verdict| verdict.cause.unwrap_or(verdict.name)),
            failure: self.failure.take(),
            // The games would only repeat the routines' warnings. A routine that was given a wrong
            // answer by another is not to blame for what it did next.
            warnings: routine.filter(|_| cause.is_none()).map_or(Vec::new(), |_| {
                self.log.warnings(harness, routine.filter(|_| is_right))
            }),
        }
    }

    fn pass(&mut self, harness: &Harness, mut result: CaseResult) {
        self.passed += 1;
        match (result.lost_register, &mut self.lost_register) {
            (None, _) => {}
            (Some(_), Some(lost)) => lost.count += 1,
            (Some(_), None) => {
                result.problem = result.lost_register_problem(harness.machine());
                let failure = self.describe_failure(harness, result);
                self.lost_register = failure.map(|failure| LostRegister {
                    case: self.cases[self.tried].clone(),
                    failure,
                    count: 1,
                });
            }
        }
    }

    /// The report on the case that has just been run, if it had a problem.
    fn describe_failure(&self, harness: &Harness, result: CaseResult) -> Option<Box<Failure>> {
        let problem = result.problem.as_ref()?;
        let routine = self.subject.map(|(_, routine)| routine);
        let earlier = &self.cases[self.tried.min(self.first_repeat)..self.tried];
        let case = &self.cases[self.tried];
        let situation = situation(routine, case, earlier.len());
        let machine = harness.machine();
        let finding = (machine.findings()).find(|finding| finding.step >= result.steps.0);
        let noticed = finding.map(|finding| {
            let line = finding.place.map(|place| format!("line {}: ", place.line));
            format!(
                "{}{}; {}",
                line.unwrap_or_default(),
                finding.message,
                finding.help
            )
        });
        let left_over = (!earlier.is_empty()).then(|| {
            "the first call works, so look for a variable that is not reset between calls".into()
        });
        let place = place_of(machine, problem.address).or(finding.and_then(|one| one.place));
        let line = place.and_then(|place| {
            let unit = &machine.program().units()[place.file];
            QuotedLine::new(&unit.name, &unit.text, place.line)
        });
        Some(Box::new(Failure {
            sentence: sentence(&format!("{situation}: {}", problem.words)),
            help: problem.help.clone().or(noticed).or(left_over),
            place,
            replay: Replay {
                case: Case::new(&Scenario {
                    label: routine.map(|routine| routine.name.into()),
                    earlier: earlier.to_vec(),
                    case: case.clone(),
                }),
                options: self.options,
                line,
                exhibits: exhibits::of(harness, routine, case, &result, Detail::WhatIsWrong),
            },
            expected_output: (result.contract).and_then(|own| printed::in_full(&own.output)),
            output: shortened(&result.output),
            before: result.before,
            expected: result.expected,
            actual: Scene::read(machine, &harness.layout),
        }))
    }

    /// The suspect that the failure comes from, which is one whose right answers make the case pass.
    fn cause<'a>(
        &self,
        harness: &mut Harness,
        earlier: &'a [Verdict],
        is_suspect: &dyn Fn(&Verdict) -> bool,
    ) -> Option<&'a Verdict> {
        let failure = self.failure.as_ref()?;
        let mut suspects = earlier.iter().filter(|verdict| is_suspect(verdict));
        let Some(subject) = self.subject else {
            // A game uses them all, so there is nothing to learn from it until they are right.
            return suspects.next();
        };
        let assignment = harness.layout.assignment;
        let stand_ins: Vec<_> = (suspects.clone())
            .filter_map(|verdict| {
                Some((
                    harness.address_of(verdict.name)?,
                    assignment.routine(verdict.name)?,
                ))
            })
            .collect();
        if stand_ins.is_empty() {
            return None;
        }
        harness.forget_calls();
        let scenario: Scenario = failure.replay.case.read()?;
        for case in scenario.earlier.iter().chain([&scenario.case]) {
            if harness
                .call(subject, case, &stand_ins, &mut WarningLog::default())
                .problem
                .is_some()
            {
                return None;
            }
        }
        let is_called = |at| harness.machine().called().contains(&at);
        suspects.find(|verdict| harness.address_of(verdict.name).is_some_and(is_called))
    }
}

/// A case in words, as the start of a sentence. Without a routine, the case is a game.
pub(super) fn situation(routine: Option<&Routine>, case: &TestCase, calls_before: usize) -> String {
    let words = match routine {
        Some(routine) => (routine.describe)(case),
        None => game::describe(case),
    };
    match calls_before {
        0 => words,
        _ => format!("on call {} in a row, {words}", calls_before + 1),
    }
}
