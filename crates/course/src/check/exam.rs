//! All the cases of one routine, or all the games, taken one at a time.

use gridstep_lc3::{FindingCode, Location};

use super::remarks::Remarks;
use super::replay::Replay;
use super::report::{Failure, Status, Verdict};
use super::rig::{NO_GARBAGE, Rig};
use super::trial::{Problem, Trial, place_of, writer};
use super::{Case, Dice, GAME, Options, Routine, game};
use crate::Scene;

pub(super) struct Exam {
    /// The routine and its address. `None` for the games.
    subject: Option<(u16, &'static Routine)>,
    options: Options,
    dice: Dice,
    cases: Vec<Case>,
    /// The cases from here on follow one another in one machine, with nothing put back between.
    again_from: usize,
    tried: usize,
    passed: usize,
    runaways: usize,
    moved_lists: usize,
    remarks: Remarks,
    failure: Option<Box<Failure>>,
    /// The first case that lost a register which the main program needs, and how many did.
    pub hazard: Option<(Box<Failure>, usize)>,
}

/// How many calls are made in one machine.
const AGAIN: usize = 48;
/// Each case that runs away costs its whole limit, and a few say all that there is to say.
const MAX_RUNAWAYS: usize = 3;
const MAX_MOVED_LISTS: usize = 8;
/// What setting a case up costs, in instructions' worth of time.
const SET_UP: u64 = 1_000;

impl Exam {
    pub fn new(rig: &Rig, subject: Option<(u16, &'static Routine)>, options: &Options) -> Exam {
        let (assignment, mut dice) = (rig.layout.assignment, Dice::new(options.seed));
        let mut cases = match subject {
            Some((_, routine)) => (routine.cases)(assignment.rules, &mut dice),
            None => game::games(assignment, &mut dice),
        };
        let again_from = cases.len();
        for round in 0..subject.map_or(0, |_| AGAIN) {
            // Now and then the first case: among 4,096 pairs, chance would seldom find Simba home.
            let index = if round % 8 == 1 {
                0
            } else {
                dice.below(again_from)
            };
            cases.push(cases[index].clone());
        }
        Exam {
            subject,
            options: *options,
            dice,
            cases,
            again_from,
            tried: 0,
            passed: 0,
            runaways: 0,
            moved_lists: 0,
            remarks: Remarks::default(),
            failure: None,
            hazard: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.tried == self.cases.len() || self.runaways == MAX_RUNAWAYS
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Tries the next case, and says what that cost.
    pub fn step(&mut self, rig: &mut Rig) -> u64 {
        let is_last_game = self.subject.is_none() && self.tried + 1 == self.cases.len();
        let case = &mut self.cases[self.tried];
        case.seed = if is_last_game {
            NO_GARBAGE
        } else {
            self.dice.roll()
        };
        if self.subject.is_none_or(|(_, routine)| routine.has_list()) {
            rig.room.lay(case, &mut self.dice);
        }
        let mut trial = match self.subject {
            Some(subject) => {
                if self.tried <= self.again_from {
                    rig.refresh();
                }
                rig.call(subject, case, &[], &mut self.remarks)
            }
            None => rig.play(case, &mut self.remarks),
        };
        let cost = SET_UP + trial.steps.1 - trial.steps.0;
        match (trial.problem.take(), trial.wrote_in_list) {
            (None, _) => self.pass(rig, trial),
            // The list may have lain on its stack, so the case is tried again with another.
            (Some(_), Some(address))
                if self.failure.is_none() && self.moved_lists < MAX_MOVED_LISTS =>
            {
                rig.room.avoid(address);
                self.moved_lists += 1;
                let taken_back = self.tried.saturating_sub(self.again_from);
                self.passed -= taken_back;
                self.tried -= taken_back;
                return cost;
            }
            (Some(problem), _) => {
                self.runaways += usize::from(trial.is_runaway);
                if self.failure.is_none() {
                    self.cases[self.tried].keys.truncate(trial.keys);
                    self.failure = Some(self.failure(rig, trial, problem));
                }
            }
        }
        self.tried += 1;
        cost
    }

    /// `earlier` are the verdicts so far, among which a failure may have its cause.
    pub fn finish(&mut self, rig: &mut Rig, earlier: &[Verdict]) -> Verdict {
        let routine = self.subject.map(|(_, routine)| routine);
        let is_wrong = |verdict: &Verdict| verdict.status != Status::Pass;
        let cause = self.cause(rig, earlier, &is_wrong);
        if cause.is_none()
            && routine.is_some()
            && let Some(callee) = self.cause(rig, earlier, &|one| !one.warnings.is_empty())
            && let Some(failure) = &mut self.failure
        {
            let name = callee.name;
            failure.help = Some(format!(
                "this case passes if {name} is mended: see its warning"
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
            // What a game does untidily, one of its routines has been warned of already. What a
            // routine does with a wrong answer from another is not its own doing.
            warnings: routine.filter(|_| cause.is_none()).map_or(Vec::new(), |_| {
                self.remarks.warnings(rig, routine.filter(|_| is_right))
            }),
        }
    }

    fn pass(&mut self, rig: &Rig, trial: Trial) {
        self.passed += 1;
        match (trial.lost, &mut self.hazard) {
            (None, _) => {}
            (Some(_), Some((_, count))) => *count += 1,
            (Some(register), None) => {
                let problem = Problem {
                    words: format!("it changes {register}, which the main program still needs"),
                    address: writer(rig.machine(), Location::Register(register)),
                };
                self.hazard = Some((self.failure(rig, trial, problem), 1));
            }
        }
    }

    fn failure(&self, rig: &Rig, trial: Trial, mut problem: Problem) -> Box<Failure> {
        let cases = &self.cases[self.tried.min(self.again_from)..=self.tried];
        let case = &self.cases[self.tried];
        let mut situation = match self.subject {
            Some((_, routine)) => (routine.describe)(case),
            None => game::describe(case),
        };
        if cases.len() > 1 {
            situation = format!("on call {} in one machine, {situation}", cases.len());
        }
        let machine = rig.machine();
        let finding = machine
            .findings()
            .find(|finding| finding.step >= trial.steps.0);
        // Whatever goes wrong after a lost return is only its symptom.
        if let Some(lost) =
            finding.filter(|one| trial.is_runaway && one.code == FindingCode::LostReturn)
        {
            problem = Problem {
                words: format!("it loses its way back: {}", lost.message),
                address: Some(lost.address),
            };
        }
        let help = match finding {
            Some(fault) if problem.words.ends_with(&fault.message) => Some(fault.help.clone()),
            Some(finding) => {
                let line = finding
                    .place
                    .map_or(String::new(), |p| format!("line {}: ", p.line));
                Some(format!("{line}{}; {}", finding.message, finding.help))
            }
            None if cases.len() > 1 => {
                Some("it works once, so look for a word that one call leaves for the next".into())
            }
            None => None,
        };
        Box::new(Failure {
            sentence: super::sentence(&format!("{situation}: {}", problem.words)),
            help,
            place: place_of(machine, problem.address).or(finding.and_then(|finding| finding.place)),
            before: trial.before,
            expected: trial.expected,
            actual: Scene::read(machine, &rig.layout),
            expected_output: trial.expected_output,
            output: super::start_of(trial.output),
            replay: Replay::new(
                self.subject.map(|(_, r)| r.name),
                cases.to_vec(),
                self.options,
            ),
        })
    }

    /// The suspect that the failure comes from: with the checker in its place, the case passes.
    fn cause<'a>(
        &self,
        rig: &mut Rig,
        earlier: &'a [Verdict],
        is_suspect: &dyn Fn(&Verdict) -> bool,
    ) -> Option<&'a Verdict> {
        let failure = self.failure.as_ref()?;
        let mut suspects = earlier.iter().filter(|verdict| is_suspect(verdict));
        let Some(subject) = self.subject else {
            // A game uses them all, so there is nothing to learn from it until they are right.
            return suspects.next();
        };
        let assignment = rig.layout.assignment;
        let stand_ins: Vec<_> = (suspects.clone())
            .filter_map(|verdict| {
                Some((
                    rig.address_of(verdict.name)?,
                    assignment.routine(verdict.name)?,
                ))
            })
            .collect();
        if stand_ins.is_empty() {
            return None;
        }
        rig.refresh();
        for case in failure.replay.cases() {
            if rig
                .call(subject, case, &stand_ins, &mut Remarks::default())
                .problem
                .is_some()
            {
                return None;
            }
        }
        let is_called = |at| rig.machine().called().contains(&at);
        suspects.find(|verdict| rig.address_of(verdict.name).is_some_and(is_called))
    }
}
