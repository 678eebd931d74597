//! The verdict on `blocks.c`, in parts, so that one mistake costs one part.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gridstep_c::Finding;
use gridstep_grid::marking::{self, DEFAULT_SEED, Diagnosis, Explanation, level_of};
use gridstep_grid::{Command, Level, Play};
use gridstep_marking::{Check, Grader as _, Kinds, Part, Report, Status};

use super::blame::{Investigator, Values};
use super::failure::Evidence;
use super::form::OwnForm;
use super::parts::Topic;
use super::program::{compile, is_starter, placed};
use super::tester::{Attempt, Tester};
use super::{Fault, FaultKind, Grader, IS_PLAYABLE};
use crate::Code;
use crate::slices::{Sliced, pause};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Makes a part with a warning fail.
    pub strict: bool,
    /// Chooses the levels. The default, 0, gives those of `gridstep test` and `gridstep cases`.
    pub seed: u32,
}

/// More warnings than this would bury the verdict.
const MOST_WARNINGS: usize = 20;
/// The moves that the search for a misreading plays in one slice.
const DIAGNOSIS_SLICE: usize = 50_000;

/// Starts to check one program. What keeps it from being checked comes out as the report's error.
pub fn check(code: &Code, options: &Options) -> Box<dyn Check> {
    Box::new(Sliced::Working(Box::pin(report(code.clone(), *options))))
}

async fn report(code: Code, options: Options) -> Report {
    let (program, warnings) = match compile(&code) {
        Ok(compiled) => compiled,
        Err(reason) => return Report::refused(reason),
    };
    pause().await;
    let mut tester = Tester::new(program);
    let mut cases = Vec::new();
    for case in marking::test_set(options.seed.wrapping_add(DEFAULT_SEED)) {
        let attempt = tester.attempt(&case.level, None).await;
        cases.push((case.level, attempt));
    }
    let own_form = OwnForm::learn(&cases);
    let explanation = diagnose(&cases, own_form.as_ref()).await;
    let mut checker = Checker {
        investigator: Investigator::new(tester, own_form, explanation.as_ref()),
        tallies: Default::default(),
        harmless: Vec::new(),
        broken_from_the_start: None,
        kind: 0,
    };
    for (level, attempt) in cases {
        checker.judge(level, attempt).await;
    }
    let mut parts = Vec::new();
    for topic in Topic::ALL {
        parts.push(checker.part(topic, &code, explanation.as_ref()).await);
    }
    let found = (checker.harmless.iter()).map(|one| placed(&code, one.place, &one.message));
    let safety = &mut parts[Topic::Safety as usize];
    safety.warnings = found.chain(warnings).take(MOST_WARNINGS).collect();
    if options.strict && !safety.warnings.is_empty() {
        safety.status = Status::Fail;
        // Warnings that count as failing are one kind more.
        safety.kinds.all += 1;
    }
    Report {
        assignment: Some(Grader::default().assignment()),
        parts,
        is_starter: is_starter(&code),
        ..Report::default()
    }
}

/// Many misreadings agree on a short script, so this goes by the longest wrong reports. It looks at
/// a few, since another mistake may have spoiled the very longest.
async fn diagnose(cases: &[(Level, Attempt)], form: Option<&OwnForm>) -> Option<Explanation> {
    let mut faults = Vec::from_iter(cases.iter().filter_map(|(_, attempt)| match form {
        Some(form) => form.reread(attempt),
        None => attempt.fault.clone(),
    }));
    faults.retain(|fault| fault.kind() == FaultKind::WrongReport);
    faults.sort_by_key(|fault| Reverse(fault.play.len()));
    for fault in faults.into_iter().take(4) {
        let mut diagnosis = Diagnosis::new(&fault.play, &fault.comparison);
        loop {
            match diagnosis.advance(DIAGNOSIS_SLICE) {
                Some(marking::Finding::Misread(why)) => return Some(why),
                Some(marking::Finding::NoMisreading) => break,
                None => pause().await,
            }
        }
    }
    None
}

/// A case's kind is the direction of its last move, which a short script only leads up to.
fn kind_of(play: &Play) -> usize {
    match play.commands().last() {
        Some(&Command::Go(direction)) => 1 + direction as usize,
        _ => 0,
    }
}

struct Checker {
    investigator: Investigator,
    /// In the order of [`Topic::ALL`].
    tallies: [Tally; Topic::ALL.len()],
    /// The warnings of the runs that came out right, once for each place.
    harmless: Vec<Finding>,
    /// The part that fails even with no moves, which may be why the others do.
    broken_from_the_start: Option<Topic>,
    /// The kind of the case that is being judged.
    kind: usize,
}

#[derive(Default)]
struct Tally {
    cases: usize,
    passed: usize,
    /// The cases that another part's mistake left nothing of.
    unjudged: usize,
    first_failure: Option<Attempt>,
    /// Whether each kind of case has passed every time.
    kinds: BTreeMap<usize, bool>,
}

impl Checker {
    /// Counts one case. The set has the simplest first, so single moves are judged before scripts.
    async fn judge(&mut self, mut level: Level, mut attempt: Attempt) {
        let mut play = Play::of(&level).expect(IS_PLAYABLE);
        let (home, length) = (Topic::of_case(&play), play.len());
        self.kind = kind_of(&play);
        while self.investigator.values(&attempt) == Values::Wrong {
            if play.is_empty() {
                let is_form = self.investigator.has_wrong_form(&attempt);
                let topic = if is_form { Topic::Report } else { home };
                self.broken_from_the_start = Some(topic);
                if !is_form && attempt.has_exited() {
                    self.count(Topic::Report, None);
                }
                return self.count(topic, Some(attempt));
            }
            let rest = self.investigator.without_wrong_moves(&play);
            if length == 1 || rest.len() == play.len() {
                let (topic, shown) = self.investigator.blame(attempt.clone(), &play).await;
                self.count(topic, Some(shown));
                if topic == home || !self.has_wrong_moves(&play) {
                    return;
                }
            } else if home != Topic::LongScripts && self.has_failed(home) {
                return self.count(home, Some(attempt));
            } else if home != Topic::LongScripts || 3 * rest.len() < length {
                self.tallies[home as usize].unjudged += 1;
                return;
            } else {
                level = level_of(level.board, &rest);
                play = Play::of(&level).expect(IS_PLAYABLE);
                attempt = self.investigator.tester.attempt(&level, None).await;
            }
        }
        self.judge_played(home, &level, attempt).await;
    }

    fn has_failed(&self, topic: Topic) -> bool {
        self.tallies[topic as usize].first_failure.is_some()
    }

    fn has_wrong_moves(&self, play: &Play) -> bool {
        self.investigator.without_wrong_moves(play).len() < play.len()
    }

    /// Counts a case whose moves were played by the rules, for its own part and for those that
    /// every case tries.
    async fn judge_played(&mut self, home: Topic, level: &Level, attempt: Attempt) {
        let is_misread = self.investigator.values(&attempt) == Values::Misread;
        let is_badly_written = self.investigator.has_wrong_form(&attempt);
        if home != Topic::Reading {
            self.count(home, None);
        }
        self.count(Topic::Reading, is_misread.then(|| attempt.clone()));
        self.count(Topic::Report, is_badly_written.then(|| attempt.clone()));
        if is_misread && level.moves.is_empty() {
            // The variable that no read has set is the same mistake over again.
            return;
        }
        let unlucky = self.investigator.tester.without_luck(level, &attempt).await;
        if unlucky.is_none() {
            for finding in attempt.findings {
                let is_same =
                    |old: &Finding| (old.code, old.place) == (finding.code, finding.place);
                if !self.harmless.iter().any(is_same) {
                    self.harmless.push(finding);
                }
            }
        }
        self.count(Topic::Safety, unlucky);
    }

    fn count(&mut self, topic: Topic, failure: Option<Attempt>) {
        let tally = &mut self.tallies[topic as usize];
        tally.cases += 1;
        tally.passed += usize::from(failure.is_none());
        *tally.kinds.entry(self.kind).or_insert(true) &= failure.is_none();
        // A level with a move shows more than one with none, unless even that one is wrong.
        let has_no_moves = |old: &Attempt| {
            old.fault
                .as_ref()
                .is_some_and(|fault| fault.play.is_empty())
        };
        let is_replaced = topic == Topic::Reading
            && self.broken_from_the_start.is_none()
            && tally.first_failure.as_ref().is_some_and(has_no_moves);
        if failure.is_some() && (tally.first_failure.is_none() || is_replaced) {
            tally.first_failure = failure;
        }
    }

    fn lacks_count_of(&self, topic: Topic) -> bool {
        (self.investigator.own_form.as_ref()).is_some_and(|form| form.lacks_count_of(topic))
    }

    /// The part to fix first, if this one has passed nothing because of it.
    fn cause(&self, topic: Topic) -> Option<Topic> {
        let tally = &self.tallies[topic as usize];
        if self.lacks_count_of(topic) && tally.cases > 0 && !self.has_failed(topic) {
            return Some(Topic::Report);
        }
        if tally.cases == 0 {
            let first_failing = Topic::ALL.into_iter().find(|&other| self.has_failed(other));
            return self.broken_from_the_start.or(first_failing);
        }
        (self.broken_from_the_start).filter(|&first| first != topic && tally.passed == 0)
    }

    async fn part(&mut self, topic: Topic, code: &Code, why: Option<&Explanation>) -> Part {
        let cause = self.cause(topic);
        let tally = &self.tallies[topic as usize];
        let cases = match tally.cases {
            0 => tally.unjudged.max(1),
            cases => cases,
        };
        let passed = if self.lacks_count_of(topic) {
            0
        } else {
            tally.passed
        };
        let passing_kinds = tally.kinds.values().filter(|&&is_passed| is_passed);
        let kinds = Kinds {
            passed: if passed == 0 {
                0
            } else {
                passing_kinds.count()
            },
            all: tally.kinds.len().max(1),
        };
        let mut failure = None;
        if let Some(mut attempt) = tally.first_failure.clone() {
            if cause.is_none() {
                attempt = self.investigator.shrink(topic, attempt).await;
            }
            if let Some(form) = self
                .investigator
                .own_form
                .as_ref()
                .filter(|_| topic != Topic::Report)
            {
                let has_wrong_values = |Fault { comparison, .. }: &Fault| {
                    !comparison.squares.is_empty() || !comparison.counts.is_empty()
                };
                attempt.fault = form
                    .reread(&attempt)
                    .filter(has_wrong_values)
                    .or(attempt.fault);
            }
            let evidence = Evidence {
                code,
                topic,
                attempt: &attempt,
                explanation: why,
                harmless: &self.harmless,
            };
            failure = evidence.failure();
        }
        Part {
            name: topic.name().into(),
            about: topic.about().into(),
            status: if passed == cases {
                Status::Pass
            } else {
                Status::Fail
            },
            case_noun: "case".into(),
            cases,
            tried: cases,
            passed,
            kinds,
            cause: cause.map(|cause| cause.name().into()),
            failure,
            warnings: Vec::new(),
        }
    }
}
