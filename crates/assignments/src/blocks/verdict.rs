//! The verdict on `blocks.c`, in parts, so that one mistake costs one part.

use std::cmp::Reverse;

use gridstep_grid::marking::{self, DEFAULT_SEED, Diagnosis, Explanation, level_of};
use gridstep_grid::{Command, Level, Play};
use gridstep_judge::slices::pause;
use gridstep_judge::{Build, Makeup, Part, Shortfall, Status, Tally, Unchecked, c};
use gridstep_language::Finding;

use super::blame::{Investigator, Values};
use super::failure::Evidence;
use super::form::OwnForm;
use super::orientation::{self, Reflection};
use super::parts::Topic;
use super::tester::{LevelRun, Tester};
use super::{Fault, FaultKind, IS_PLAYABLE};

/// More warnings than this would bury the verdict.
const MOST_WARNINGS: usize = 20;
/// The moves that the search for a misreading plays in one slice.
const DIAGNOSIS_SLICE: usize = 50_000;

/// The seed 0 gives the levels of `gridstep test` and `gridstep cases`.
pub(super) async fn parts(build: &Build, seed: u32) -> Result<Vec<Part>, Unchecked> {
    let mut tester = Tester::new(build)?;
    pause().await;
    let test_set = marking::test_set(seed.wrapping_add(DEFAULT_SEED));
    let mut cases = tester
        .attempt_all(test_set.into_iter().map(|case| case.level).collect())
        .await;
    let within_limits = tester.harness.check_limits(build);
    let misread = orientation::correct(&mut tester, &mut cases)
        .await
        .zip(tester.reflection);
    let own_form = OwnForm::learn(&cases);
    let explanation = diagnose(&cases, own_form.as_ref()).await;
    let mut ledger = Ledger {
        investigator: Investigator::new(tester, own_form, explanation.as_ref()),
        accounts: Default::default(),
        harmless: Vec::new(),
        broken_from_the_start: None,
        kind: 0,
    };
    for (level, attempt) in cases {
        ledger.judge(level, attempt).await;
    }
    let mut parts = Vec::new();
    for topic in Topic::ALL {
        parts.push(ledger.part(topic, build, explanation.as_ref()).await);
    }
    if let Some((run, reflection)) = misread {
        charge_reflection(&mut parts[Topic::Reading as usize], build, &run, reflection);
    }
    if parts.iter().any(|part| part.status != Status::Pass) {
        within_limits?;
    }
    let found = (ledger.harmless.iter()).map(|one| build.placed(one.site.place, &one.message));
    let warnings = found
        .chain(c::warnings(build, Makeup::OPEN))
        .take(MOST_WARNINGS);
    parts[Topic::Safety as usize].warnings = warnings.collect();
    Ok(parts)
}

/// Fails every case of the part for reading, since the program misreads the board in each.
fn charge_reflection(part: &mut Part, build: &Build, attempt: &LevelRun, reflection: Reflection) {
    let evidence = Evidence {
        build,
        topic: Topic::Reading,
        attempt,
        explanation: None,
        harmless: &[],
    };
    (part.status, part.passed, part.kinds.passed) = (Status::Fail, 0, 0);
    (part.cause, part.shortfall) = (None, Shortfall::FailsCases);
    part.failure = evidence.failure().map(|mut failure| {
        failure.sentence += &format!(
            " It seems that the program reads the board {}.",
            reflection.words
        );
        failure.help = Some("The file gives the top row first, from left to right.".into());
        failure
    });
}

/// Many misreadings agree on a short script, so this goes by the longest wrong reports. It looks at
/// a few, since another mistake may have spoiled the very longest.
async fn diagnose(cases: &[(Level, LevelRun)], form: Option<&OwnForm>) -> Option<Explanation> {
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
                Some(Some(why)) => return Some(why),
                Some(None) => break,
                None => pause().await,
            }
        }
    }
    None
}

/// A case's kind is the direction of its last move, or 0 if it has none. In a short script, the
/// earlier moves only bring the man to where that move is tried.
fn kind_of(play: &Play) -> usize {
    match play.commands().last() {
        Some(&Command::Go(direction)) => 1 + direction as usize,
        _ => 0,
    }
}

/// Charges each case to the one part that is at fault in it.
struct Ledger {
    investigator: Investigator,
    /// In the order of [`Topic::ALL`].
    accounts: [Account; Topic::ALL.len()],
    /// The warnings of the runs that came out right, once for each place.
    harmless: Vec<Finding>,
    /// The part that fails even with no moves, which may be why the others do.
    broken_from_the_start: Option<Topic>,
    /// The kind of the case that is being judged.
    kind: usize,
}

#[derive(Default)]
struct Account {
    tally: Tally<usize>,
    /// The cases that could not be judged, because a mistake of another part spoils most of their moves.
    unjudged: usize,
    first_failure: Option<LevelRun>,
}

impl Ledger {
    /// Counts one case. Its `home` is the part that it was made to test.
    ///
    /// The set has the simplest cases first, so the kinds of move that the program gets wrong are
    /// known before any script is judged. A long script that fails is run again without those
    /// moves, so that a mistake which has cost one part does not cost another.
    async fn judge(&mut self, mut level: Level, mut attempt: LevelRun) {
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
                self.accounts[home as usize].unjudged += 1;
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
        self.accounts[topic as usize].first_failure.is_some()
    }

    fn has_wrong_moves(&self, play: &Play) -> bool {
        self.investigator.without_wrong_moves(play).len() < play.len()
    }

    /// Counts a case whose moves were played by the rules, for its own part and for those that
    /// every case tries.
    async fn judge_played(&mut self, home: Topic, level: &Level, attempt: LevelRun) {
        let is_misread = self.investigator.values(&attempt) == Values::Misread;
        let is_badly_written = self.investigator.has_wrong_form(&attempt);
        if home != Topic::Reading {
            self.count(home, None);
        }
        self.count(Topic::Reading, is_misread.then(|| attempt.clone()));
        self.count(Topic::Report, is_badly_written.then(|| attempt.clone()));
        if is_misread && level.moves.is_empty() {
            // A program that plays its last command twice uses an unset variable when there is no
            // command at all. That has cost it the `reading` part, so it must not cost `safety` too.
            return;
        }
        let unlucky = self.investigator.tester.without_luck(level, &attempt).await;
        if unlucky.is_none() {
            for finding in attempt.ran.findings {
                let is_same = |old: &Finding| {
                    (old.code, old.site.place) == (finding.code, finding.site.place)
                };
                if !self.harmless.iter().any(is_same) {
                    self.harmless.push(finding);
                }
            }
        }
        self.count(Topic::Safety, unlucky);
    }

    fn count(&mut self, topic: Topic, failure: Option<LevelRun>) {
        let account = &mut self.accounts[topic as usize];
        account.tally.add(self.kind, failure.is_none());
        // The first failure is the one to show. But a misread command is clearer on a level that
        // has a move, so such a failure replaces one on a level with none.
        let has_no_moves = |old: &LevelRun| {
            old.fault
                .as_ref()
                .is_some_and(|fault| fault.play.is_empty())
        };
        let is_replaced = topic == Topic::Reading
            && self.broken_from_the_start.is_none()
            && account.first_failure.as_ref().is_some_and(has_no_moves);
        if failure.is_some() && (account.first_failure.is_none() || is_replaced) {
            account.first_failure = failure;
        }
    }

    fn lacks_count_of(&self, topic: Topic) -> bool {
        (self.investigator.own_form.as_ref()).is_some_and(|form| form.lacks_count_of(topic))
    }

    /// The part to fix first, if this one has passed nothing because of it.
    fn cause(&self, topic: Topic) -> Option<Topic> {
        let tally = &self.accounts[topic as usize].tally;
        if self.lacks_count_of(topic) && tally.cases > 0 && !self.has_failed(topic) {
            return Some(Topic::Report);
        }
        if tally.cases == 0 {
            let first_failing = Topic::ALL.into_iter().find(|&other| self.has_failed(other));
            return self.broken_from_the_start.or(first_failing);
        }
        (self.broken_from_the_start).filter(|&first| first != topic && tally.passed == 0)
    }

    async fn part(&mut self, topic: Topic, build: &Build, why: Option<&Explanation>) -> Part {
        let cause = self.cause(topic);
        let account = &self.accounts[topic as usize];
        let mut part = account.tally.part(topic.name(), topic.about());
        part.cause = cause.map(|cause| cause.name().into());
        if part.cases == 0 || self.lacks_count_of(topic) {
            (part.status, part.passed, part.kinds.passed) = (Status::Fail, 0, 0);
            if account.first_failure.is_none() {
                part.shortfall = Shortfall::NotJudged;
            }
        }
        if part.cases == 0 {
            (part.cases, part.tried) = (account.unjudged.max(1), account.unjudged.max(1));
        }
        if let Some(mut attempt) = account.first_failure.clone() {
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
                build,
                topic,
                attempt: &attempt,
                explanation: why,
                harmless: &self.harmless,
            };
            part.failure = evidence.failure();
        }
        part
    }
}
