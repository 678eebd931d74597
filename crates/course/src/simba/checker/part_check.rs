//! All the cases of one routine, or all the games, taken one at a time.

mod cause;
mod failure;

use gridstep_grid::Trail;

use super::call::CaseResult;
use super::harness::{Harness, NO_GARBAGE};
use super::kinds::KindSet;
use super::warnings::WarningLog;
use super::{Failure, GAME, Options, Random, Routine, Status, TestCase, Verdict, game};
use failure::Found;
pub(super) use failure::situation;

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
}
