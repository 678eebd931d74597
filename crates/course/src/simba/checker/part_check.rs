//! All the cases of one routine, or all the games, taken one at a time.

use gridstep_grid::Trail;
use gridstep_marking::Case;
use gridstep_text::sentence;

use super::blame::{Blame, Clue, Why};
use super::call::CaseResult;
use super::exhibits::{self, Detail};
use super::harness::{Harness, NO_GARBAGE};
use super::kinds::KindSet;
use super::replay::{Replay, Scenario};
use super::stand_ins::StandIns;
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
    /// Whether each case so far has passed.
    outcomes: Vec<bool>,
    /// The suspect routines that are answered for, once the cases have failed with them.
    stand_ins: Vec<(u16, &'static Routine)>,
    /// The same cases as they went without stand-ins.
    first_round: Option<Box<PartCheck>>,
    runaways: usize,
    /// How many cases have been tried again with their list somewhere else.
    moved_lists: usize,
    log: WarningLog,
    /// Whether the cases have had their walls closed, since one with open walls failed.
    has_closed_walls: bool,
    failure: Option<Found>,
    pub lost_register: Option<LostRegister>,
}

/// A failure, before the other cases have had a say in its line.
struct Found {
    failure: Box<Failure>,
    /// The index of its case.
    index: usize,
    blame: Option<Blame>,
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
/// About how many passing cases a failing one is compared with.
const COMPARED: usize = 64;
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
            outcomes: Vec::new(),
            stand_ins: Vec::new(),
            first_round: None,
            runaways: 0,
            moved_lists: 0,
            log: WarningLog::default(),
            has_closed_walls: false,
            failure: None,
            lost_register: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcomes.len() == self.cases.len() || self.runaways == MAX_RUNAWAYS
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Tries the next case, and returns its cost in instructions.
    pub fn step(&mut self, harness: &mut Harness) -> u64 {
        let index = self.outcomes.len();
        let is_last_game = self.subject.is_none() && index + 1 == self.cases.len();
        let case = &mut self.cases[index];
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
                if index <= self.first_repeat {
                    harness.forget_calls();
                }
                harness.call(subject, case, &self.stand_ins, &mut self.log)
            }
            None => harness.play(case, &self.stand_ins, &mut self.log),
        };
        let cost = SET_UP + result.steps.1 - result.steps.0;
        // A caller may use more of a routine's work than its contract promises and a stand-in does.
        if self
            .first_round
            .as_ref()
            .is_some_and(|first| first.has_passed(index))
        {
            result.problem = None;
        }
        let is_passed = result.problem.is_none();
        match (result.problem.take(), result.wrote_in_list) {
            (None, _) if result.lost_register.is_some() => self.note_lost_register(harness, result),
            (None, _) => {}
            // The list may have been where the program keeps its stack, so the case is tried again
            // with the list somewhere else.
            (Some(_), Some(address))
                if self.failure.is_none() && self.moved_lists < MAX_MOVED_LISTS =>
            {
                harness.free_memory.avoid(address);
                self.moved_lists += 1;
                self.outcomes.truncate(self.first_repeat);
                return cost;
            }
            // No wall opens unless the game is played, so a display need not show one until then.
            (Some(_), _) if !harness.layout.assignment.is_played && self.has_open_walls(index) => {
                for case in &mut self.cases[index..] {
                    case.position.trail = Trail::default();
                }
                self.has_closed_walls = true;
                return cost;
            }
            (Some(problem), _) => {
                self.runaways += usize::from(result.is_runaway);
                if self.failure.is_none() {
                    result.problem = Some(problem);
                    self.failure = self.describe_failure(harness, result);
                }
            }
        }
        self.outcomes.push(is_passed);
        cost
    }

    /// After a failure, starts the cases over with stand-ins for the `earlier` routines that are
    /// wrong, and says whether it did. What fails then is this part's own fault.
    ///
    /// Routines that only have a warning are stood in for last, and only if that mends the case. A
    /// caller may rely on what they leave in a register, and would then fail in a misleading way.
    pub fn retry_with_stand_ins(&mut self, harness: &mut Harness, earlier: &[Verdict]) -> bool {
        let Some(found) = &self.failure else {
            return false;
        };
        let is_wrong = |one: &Verdict| one.status != Status::Pass;
        let wrong = harness.routines_of(earlier, is_wrong);
        let suspects =
            harness.routines_of(earlier, |one| is_wrong(one) || !one.warnings.is_empty());
        let stand_ins = match self.stand_ins.len() {
            count if count < wrong.len() => wrong,
            count
                if count < suspects.len()
                    && self.passes_with(harness, &found.failure, &suspects) =>
            {
                suspects
            }
            _ => return false,
        };
        let mut last =
            std::mem::replace(self, PartCheck::new(harness, self.subject, &self.options));
        self.first_round = Some(last.first_round.take().unwrap_or_else(|| last.into()));
        self.stand_ins = stand_ins;
        true
    }

    /// `earlier` are the verdicts so far, among which a failure may have its cause.
    pub fn finish(&mut self, harness: &mut Harness, earlier: &[Verdict]) -> Verdict {
        let routine = self.subject.map(|(_, routine)| routine);
        let mut failure = self
            .failure
            .take()
            .map(|found| self.complete(harness, found));
        let mut cause = None;
        if failure.is_some() {
            // Nothing can stand in for a routine that has no label.
            let is_absent = |one: &&Verdict| one.status == Status::Missing { has_label: false };
            let absent = earlier.iter().find(is_absent).filter(|_| routine.is_none());
            cause = absent.map(|verdict| verdict.name);
        } else if let Some(first) = (self.first_round.as_mut()).and_then(|one| one.failure.take()) {
            let wrong = earlier.iter().find(|one| one.status != Status::Pass);
            let name = (self.culprit(harness, &first.failure))
                .or(wrong.map(|one| one.name))
                .unwrap_or(self.stand_ins[0].1.name);
            let callee = earlier.iter().find(|verdict| verdict.name == name);
            cause = callee.map(|verdict| verdict.cause.unwrap_or(name));
            failure = Some(first.failure);
        }
        // The lines of a part that has been let down by another are not the ones to edit.
        if let Some(failure) = failure.as_mut().filter(|_| cause.is_some()) {
            failure.show(harness.machine().program(), None);
            failure.help = None;
        }
        let is_right = failure.is_none();
        // The games would only repeat the routines' warnings. A routine that was given a wrong
        // answer by another is not to blame for what it did next.
        let mut warnings = routine
            .filter(|_| cause.is_none())
            .map_or(Vec::new(), |routine| {
                self.log.warnings(harness, routine, is_right)
            });
        if self.has_closed_walls && is_right {
            warnings.push("it does not show an open wall, which Program 4 will need: print every line from `GRID`".into());
        }
        let outcomes = &self.first_round.as_deref().unwrap_or(self).outcomes;
        Verdict {
            name: routine.map_or(GAME, |routine| routine.name),
            status: if is_right { Status::Pass } else { Status::Fail },
            cases: self.cases.len(),
            tried: outcomes.len(),
            passed: outcomes.iter().filter(|&&is_passed| is_passed).count(),
            cause,
            failure,
            warnings,
        }
    }

    /// Whether a case that is called alone has an open wall.
    fn has_open_walls(&self, index: usize) -> bool {
        index < self.first_repeat && self.cases[index].position.trail != Trail::default()
    }

    /// The failure with its line, and with the kinds of case that fail.
    fn complete(&self, harness: &mut Harness, found: Found) -> Box<Failure> {
        let Found {
            mut failure,
            index,
            mut blame,
        } = found;
        let is_answer = blame.is_none_or(|blame| matches!(blame.why, Why::Wrote | Why::Printed));
        if let Some(subject) = self.subject.filter(|_| is_answer) {
            let calls = &self.cases[index.min(self.first_repeat)..=index];
            // A case that fails only after others is nearest to itself, called alone.
            let alone = calls[1..].last();
            let passing = alone
                .into_iter()
                .chain(self.passing_sample(subject.1, index));
            blame = harness.compare_paths(subject, &self.stand_ins, blame, calls, passing);
        }
        failure.show(harness.machine().program(), blame);
        failure.replay.failing_kinds = self.failing_kinds(harness);
        failure
    }

    /// Of each kind, the few passing cases that are nearest in order to the one at `index`.
    fn passing_sample(&self, routine: &Routine, index: usize) -> impl Iterator<Item = &TestCase> {
        let mut passing = Vec::from_iter((0..self.first_repeat).filter(|&at| self.has_passed(at)));
        passing.sort_by_key(|at| at.abs_diff(index));
        let kinds = routine.kinds;
        let mut taken = vec![0; kinds.count];
        passing
            .into_iter()
            .map(|at| &self.cases[at])
            .filter(move |case| {
                let count = &mut taken[(kinds.kind_of)(case)];
                *count += 1;
                *count <= COMPARED / kinds.count
            })
    }

    fn has_passed(&self, index: usize) -> bool {
        self.outcomes.get(index) == Some(&true)
    }

    fn note_lost_register(&mut self, harness: &mut Harness, mut result: CaseResult) {
        let kind = self.kind_of(harness, self.outcomes.len());
        match &mut self.lost_register {
            Some(lost) => lost.count += 1,
            None => {
                result.problem = result.lost_register_problem();
                self.lost_register = self.describe_failure(harness, result).map(|mut found| {
                    found.failure.show(harness.machine().program(), found.blame);
                    LostRegister {
                        case: self.cases[found.index].clone(),
                        failure: found.failure,
                        count: 1,
                    }
                });
            }
        }
        if let Some(lost) = &mut self.lost_register {
            lost.failure.replay.failing_kinds.insert(kind);
        }
    }

    fn kind_of(&self, harness: &Harness, index: usize) -> usize {
        let sorting = match self.subject {
            Some((_, routine)) => routine.kinds,
            None => game::kinds(harness.layout.assignment),
        };
        match index < self.first_repeat {
            true => (sorting.kind_of)(&self.cases[index]),
            false => sorting.count,
        }
    }

    /// The kinds that have a case which failed, or was skipped.
    fn failing_kinds(&self, harness: &Harness) -> KindSet {
        let mut kinds = KindSet::default();
        for index in (0..self.cases.len()).filter(|&at| !self.has_passed(at)) {
            kinds.insert(self.kind_of(harness, index));
        }
        kinds
    }

    /// The report on the case that has just been run, if it had a problem.
    fn describe_failure(&self, harness: &mut Harness, result: CaseResult) -> Option<Found> {
        let problem = result.problem.as_ref()?;
        let routine = self.subject.map(|(_, routine)| routine);
        let index = self.outcomes.len();
        let earlier = &self.cases[index.min(self.first_repeat)..index];
        let mut case = self.cases[index].clone();
        case.keys.truncate(result.keys);
        let case = &case;
        let situation = situation(routine, case, earlier.len());
        let machine = harness.machine();
        let finding = (machine.findings()).find(|finding| finding.step >= result.steps.0);
        let own_finding = finding.filter(|one| harness.owners.is_own(routine, one.address));
        let noticed = own_finding.map(|finding| {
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
        let clue_in_finding = finding.map_or(Clue::None, |finding| Clue::Event {
            address: finding.address,
            step: finding.step,
            why: Why::Noticed,
        });
        let blame = harness.blame(routine, problem.clue, &result);
        let blame = blame.or_else(|| harness.blame(routine, clue_in_finding, &result));
        let failure = Box::new(Failure {
            sentence: sentence(&format!("{situation}: {}", problem.words)),
            help: problem.help.clone().or(noticed).or(left_over),
            place: None,
            replay: Replay {
                case: Case::new(&Scenario {
                    label: routine.map(|routine| routine.name.into()),
                    earlier: earlier.to_vec(),
                    case: case.clone(),
                }),
                options: self.options,
                line: None,
                failing_kinds: KindSet::default(),
                exhibits: exhibits::of(harness, routine, case, &result, Detail::WhatIsWrong),
            },
            expected_output: (result.contract).and_then(|own| printed::in_full(&own.output)),
            output: shortened(&result.output),
            before: result.before,
            expected: result.expected,
            actual: Scene::read(harness.machine(), &harness.layout),
        });
        Some(Found {
            failure,
            index,
            blame,
        })
    }

    /// The suspect that a failure comes from: the case passes with stand-ins for all of them, and
    /// fails once this one's own code is back.
    fn culprit(&self, harness: &mut Harness, failure: &Failure) -> Option<&'static str> {
        let suspects = &self.stand_ins;
        let mut passes_with = |stand_ins| self.passes_with(harness, failure, stand_ins);
        if !passes_with(suspects) {
            return None;
        }
        // A routine comes after those that it calls, so the first to break the case is the root.
        let index = (0..suspects.len()).find(|&index| !passes_with(&suspects[index + 1..]))?;
        Some(suspects[index].1.name)
    }

    fn passes_with(&self, harness: &mut Harness, failure: &Failure, stand_ins: StandIns) -> bool {
        let Some(scenario) = failure.replay.case.read::<Scenario>() else {
            return false;
        };
        let mut log = WarningLog::default();
        harness.forget_calls();
        scenario.earlier.iter().chain([&scenario.case]).all(|case| {
            let result = match self.subject {
                Some(subject) => harness.call(subject, case, stand_ins, &mut log),
                None => harness.play(case, stand_ins, &mut log),
            };
            result.problem.is_none()
        })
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
