//! All the cases of one routine, or all the games, taken one at a time.

mod cause;
mod failure;
mod mend;

use gridstep_grid::Trail;
use gridstep_judge::lc3::SLICE;
use gridstep_judge::slices::pause;
use gridstep_judge::{Failure, Part, Shortfall, Status};

use super::call::CaseResult;
use super::kinds::KindSet;
use super::rig::{NO_GARBAGE, Rig};
use super::warnings::WarningLog;
use super::{GAME, Random, Routine, TestCase, game};
use failure::FirstFailure;

pub(super) use failure::situation;

pub(super) struct PartCheck {
    /// The routine and its address. `None` for the games.
    subject: Option<(u16, &'static Routine)>,
    seed: u32,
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
    failure: Option<FirstFailure>,
    pub lost_register: Option<LostRegister>,
}

/// The cases that gave the right result, but changed a register which the main program needs.
pub(super) struct LostRegister {
    /// The first of them, and what to report about it.
    pub case: TestCase,
    failure: Failure,
    count: usize,
    kinds: KindSet,
}

impl LostRegister {
    /// Counts the cases as failing, in the part of the routine that they were run on.
    pub fn charge(self, part: &mut Part, routine: &Routine) {
        (part.status, part.passed) = (Status::Fail, part.passed.saturating_sub(self.count));
        if part.failure.is_none() {
            (part.failure, part.shortfall) = (Some(self.failure), Shortfall::FailsCases);
            part.kinds = self.kinds.failing_among(routine.kind_count());
        }
    }
}

/// How many calls are made with no reset between them.
const REPEATS: usize = 48;
/// A case that never returns costs its whole limit, so the check gives up after this many.
const MAX_RUNAWAYS: usize = 3;
const MAX_MOVED_LISTS: usize = 8;
/// What setting a case up costs, in instructions' worth of time.
const SET_UP: u64 = 1_000;

impl PartCheck {
    pub fn new(rig: &Rig, subject: Option<(u16, &'static Routine)>, seed: u32) -> PartCheck {
        let (variant, mut random) = (rig.layout.variant, Random::new(seed));
        let mut cases = match subject {
            Some((_, routine)) => (routine.cases)(variant.rules, &mut random),
            None => game::games(variant, &mut random),
        };
        let first_repeat = cases.len();
        for round in 0..subject.map_or(0, |_| REPEATS) {
            // A random case seldom has Simba at home. The first case does, so it is repeated often.
            let index = if round % 8 == 1 {
                0
            } else {
                random.below(first_repeat)
            };
            cases.push(cases[index].clone());
        }
        PartCheck {
            subject,
            seed,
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

    /// Tries every case, unless too many never return.
    pub async fn run(&mut self, rig: &mut Rig) {
        let mut spent = 0;
        while self.outcomes.len() < self.cases.len() && self.runaways < MAX_RUNAWAYS {
            spent += self.step(rig);
            if spent >= SLICE {
                spent = 0;
                pause().await;
            }
        }
        pause().await;
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Chooses a case's garbage, and lays its list.
    fn prepare(&mut self, rig: &Rig, index: usize) {
        let is_last_game = self.subject.is_none() && index + 1 == self.cases.len();
        let case = &mut self.cases[index];
        case.seed = if is_last_game {
            NO_GARBAGE
        } else {
            self.random.next_u32()
        };
        if self.subject.is_none_or(|(_, routine)| routine.has_list()) {
            rig.free_memory.lay_list(case, &mut self.random);
        }
    }

    /// Tries the next case, and returns its cost in instructions.
    fn step(&mut self, rig: &mut Rig) -> u64 {
        let index = self.outcomes.len();
        self.prepare(rig, index);
        if self.subject.is_some() && index <= self.first_repeat {
            rig.harness.forget_calls();
        }
        let case = &self.cases[index];
        let mut result = rig.try_case(self.subject, case, &self.stand_ins, &mut self.log);
        let cost = SET_UP + result.steps.1 - result.steps.0;
        // A case that passed with the student's own routines still counts as passed. The caller may
        // rely on something extra that they do, which a stand-in does not.
        if self
            .first_round
            .as_ref()
            .is_some_and(|first| first.has_passed(index))
        {
            result.symptom = None;
        }
        let is_passed = result.symptom.is_none();
        match (result.symptom.take(), result.wrote_in_list) {
            (None, _) if result.lost_register.is_some() => self.note_lost_register(rig, result),
            (None, _) => {}
            // The list may have been where the program keeps its stack, so the case is tried again
            // with the list somewhere else.
            (Some(_), Some(address))
                if self.failure.is_none() && self.moved_lists < MAX_MOVED_LISTS =>
            {
                rig.free_memory.avoid(address);
                self.moved_lists += 1;
                self.outcomes.truncate(self.first_repeat);
                return cost;
            }
            // No wall opens unless the game is played, so a display need not show one until then.
            (Some(_), _) if !rig.layout.variant.is_played && self.has_open_walls(index) => {
                for case in &mut self.cases[index..] {
                    case.position.trail = Trail::default();
                }
                self.has_closed_walls = true;
                return cost;
            }
            (Some(symptom), _) => {
                self.runaways += usize::from(result.is_runaway);
                if self.failure.is_none() {
                    result.symptom = Some(symptom);
                    self.failure = self.describe_failure(rig, result);
                }
            }
        }
        self.outcomes.push(is_passed);
        cost
    }

    /// `earlier` are the parts so far, among which a failure may have its cause.
    pub async fn finish(&mut self, rig: &mut Rig, earlier: &[Part]) -> Part {
        let routine = self.subject.map(|(_, routine)| routine);
        // Only the failures that are left with stand-ins in place are this part's own.
        let failing_kinds = self.failing_kinds(rig);
        let (mut failure, mut cause) = (None, None);
        if let Some(found) = self.failure.take() {
            // Nothing can stand in for a routine that has no label.
            let is_absent = |one: &&Part| one.status == Status::Missing { has_label: false };
            let absent = earlier.iter().find(is_absent).filter(|_| routine.is_none());
            cause = absent.map(|part| part.name.clone());
            failure = Some(match cause {
                Some(_) => found.failure,
                None => self.complete(rig, found).await,
            });
        } else if let Some(first) = (self.first_round.as_mut()).and_then(|one| one.failure.take()) {
            let wrong = earlier.iter().find(|one| one.status != Status::Pass);
            let name = (self.culprit(rig, &first.failure))
                .or(wrong.map(|one| one.name.as_str()))
                .unwrap_or(self.stand_ins[0].1.name);
            let callee = earlier.iter().find(|part| part.name == name);
            cause = callee.map(|part| part.cause.as_deref().unwrap_or(name).to_owned());
            failure = Some(first.failure);
        }
        // The lines of a part that has been let down by another are not the ones to edit.
        if let Some(failure) = failure.as_mut().filter(|_| cause.is_some()) {
            (failure.line, failure.help) = (None, None);
        }
        let is_right = failure.is_none();
        // The games would only repeat the routines' warnings. A routine that was given a wrong
        // answer by another is not to blame for what it did next.
        let mut warnings = routine
            .filter(|_| cause.is_none())
            .map_or(Vec::new(), |routine| {
                self.log.warnings(rig, routine, is_right)
            });
        if self.has_closed_walls && is_right {
            warnings.push("it does not show an open wall, which Program 4 will need: print every line from `GRID`".into());
        }
        let outcomes = &self.first_round.as_deref().unwrap_or(self).outcomes;
        let (name, about, case_noun, kinds) = match routine {
            Some(routine) => (routine.name, routine.about, "case", routine.kind_count()),
            None => (
                GAME,
                game::ABOUT,
                "game",
                game::kinds(rig.layout.variant).count,
            ),
        };
        Part {
            name: name.into(),
            about: about.into(),
            case_noun: case_noun.into(),
            kinds: failing_kinds.failing_among(kinds),
            status: if is_right { Status::Pass } else { Status::Fail },
            cases: self.cases.len(),
            tried: outcomes.len(),
            passed: outcomes.iter().filter(|&&is_passed| is_passed).count(),
            hidden_cases: 0,
            shortfall: Shortfall::FailsCases,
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

    fn note_lost_register(&mut self, rig: &mut Rig, mut result: CaseResult) {
        let kind = self.kind_of(rig, self.outcomes.len());
        match &mut self.lost_register {
            Some(lost) => lost.count += 1,
            None => {
                result.symptom = result.lost_register_symptom();
                self.lost_register = self.describe_failure(rig, result).map(|mut found| {
                    let program = rig.machine().program();
                    found.failure.line = found.blame.and_then(|blame| blame.line(program));
                    LostRegister {
                        case: self.cases[found.index].clone(),
                        failure: found.failure,
                        count: 1,
                        kinds: KindSet::default(),
                    }
                });
            }
        }
        if let Some(lost) = &mut self.lost_register {
            lost.kinds.insert(kind);
        }
    }

    fn kind_of(&self, rig: &Rig, index: usize) -> usize {
        let sorting = match self.subject {
            Some((_, routine)) => routine.kinds,
            None => game::kinds(rig.layout.variant),
        };
        match index < self.first_repeat {
            true => (sorting.kind_of)(&self.cases[index]),
            false => sorting.count,
        }
    }

    /// The kinds that have a case which failed, or was skipped.
    fn failing_kinds(&self, rig: &Rig) -> KindSet {
        let mut kinds = KindSet::default();
        for index in (0..self.cases.len()).filter(|&at| !self.has_passed(at)) {
            kinds.insert(self.kind_of(rig, index));
        }
        kinds
    }
}
