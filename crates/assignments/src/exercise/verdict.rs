//! The verdict on code: the parts of the exercise's base, and then its own.

use std::collections::BTreeMap;

use gridstep_judge::c::Harness;
use gridstep_judge::slices::finish;
use gridstep_judge::{
    Assignment, Build, Case, Failure, Loaded, Options, Part, Shortfall, Status, Tally, Unchecked,
};
use gridstep_language::{Diagnostic, Language};
use gridstep_text::{quote, sentence};
use serde::{Deserialize, Serialize};

use super::examiner::Examiner;
use super::outcome::{Complaint, Outcome, Subject};
use super::part::{OwnCase, OwnPart};

/// What a [`Case`] holds. It only points into the file, so a report never carries a hidden case.
#[derive(Serialize, Deserialize)]
struct SavedCase {
    exercise_part: String,
    index: usize,
}

/// A case that never ends costs its whole limit, so a part is given up after this many.
const MAX_ENDLESS: usize = 3;
/// More warnings than this would bury a part's verdict.
const MOST_WARNINGS: usize = 5;

impl Examiner {
    pub(super) async fn judge_parts(
        &self,
        build: &Build,
        options: Options,
    ) -> Result<Vec<Part>, Unchecked> {
        (self.exercise.checkable()).map_err(|error| {
            Unchecked::by_gridstep(format!("the exercise file cannot be used: {error}"))
        })?;
        let mut parts = self.parts_of_base(build, options).await?;
        let mut subject = Subject::new(self, build, options)?;
        for own in self.exercise.checked_parts() {
            let mut part = verdict(&mut subject, own).await;
            if let Some(doubt) = self.failure_of_solution(own, &part, options).await {
                return Err(Unchecked::by_gridstep(format!(
                    "{doubt}. Whoever set it can see why with `gridstep exercise try`"
                )));
            }
            // A base has a part for the compiler's warnings. Otherwise the first part takes them.
            if parts.is_empty() {
                let warnings = subject.machine.warnings().into_iter();
                part.warnings.extend(warnings.take(MOST_WARNINGS));
            }
            parts.push(part);
        }
        let has_passed = parts.iter().all(|part| part.status == Status::Pass);
        subject.machine.check_fairness(has_passed)?;
        // No case has met a function that is missing, but a real compiler would not build this.
        if has_passed && let Some(first) = parts.first_mut() {
            first.warnings.extend(subject.machine.unwritten_function());
        }
        match parts.is_empty() {
            true => Err(Unchecked::by_gridstep(
                "every case of this exercise is hidden, so it is checked only when it is marked",
            )),
            false => Ok(parts),
        }
    }

    /// How the file's own solution fails where a program has, which is then no fault of the student's.
    /// It gives only a line, since more might quote a hidden case.
    async fn failure_of_solution(
        &self,
        own: &OwnPart,
        part: &Part,
        options: Options,
    ) -> Option<String> {
        let build = (self.exercise.built_solution()).filter(|_| part.status != Status::Pass)?;
        let mut solution = Subject::new(self, &build, options).ok()?;
        let saved = (part.failure.as_ref()).and_then(|failure| failure.case.read::<SavedCase>());
        let case = &own.cases[saved.map_or(0, |saved| saved.index)];
        let outcome = solution.machine.run(own, case, own.limit).await;
        let words = if let Some(Diagnostic { line, .. }) = outcome.code_error {
            format!("code does not compile, on line {line} of its file")
        } else if outcome.complaint.is_some() {
            format!(
                "solution fails the case on line {} of its file",
                self.exercise.line_of(case)
            )
        } else {
            (part.shortfall == Shortfall::BreaksRule).then_some(())?;
            solution
                .broken_rule(own, &Vec::from_iter(&own.cases))
                .await?;
            format!("solution breaks a rule of the part {}", quote(&own.name))
        };
        Some(format!("the exercise's own {words}"))
    }

    pub(super) async fn parts_of_base(
        &self,
        build: &Build,
        options: Options,
    ) -> Result<Vec<Part>, Unchecked> {
        match self.base() {
            Some(base) => base.judge(build, options).await,
            None => Ok(Vec::new()),
        }
    }

    /// This shows a hidden case too, since only the lecturer's copy has one.
    pub(super) fn debug_case(
        &self,
        build: &Build,
        case: &Case,
        options: Options,
    ) -> Result<Loaded, String> {
        let unknown = || "This case is not one of this exercise. Press Check again.".to_owned();
        let Some(saved) = case.read::<SavedCase>() else {
            return self.base().ok_or_else(unknown)?.debug(build, case, options);
        };
        let mut parts = self.exercise.0.parts.iter();
        let part = (parts.find(|part| part.name == saved.exercise_part)).ok_or_else(unknown)?;
        let case = part.cases.get(saved.index).ok_or_else(unknown)?;
        let mut subject = Subject::new(self, build, options).map_err(Unchecked::sentence)?;
        let outcome = finish(subject.machine.run(
            part,
            case,
            part.limit.min(Harness::STEPS_FOR_A_RETRY),
        ));
        let verdict = match &outcome.complaint {
            None if !part.constraints.is_empty() => {
                "It gives the right result. Press Check to see whether it keeps the rules.".into()
            }
            None => "It passes now.".into(),
            Some(_) if outcome.is_endless => {
                "It is still running after a short try. Press Check to see whether it finishes."
                    .into()
            }
            Some(complaint) => sentence(&format!("It still fails: {}", complaint.words)),
        };
        let mut loaded =
            (subject.machine.debug(part, case, &outcome)).map_err(|reason| sentence(&reason))?;
        let situation = outcome.situation(case);
        loaded.verdict = Some(format!("This run is {situation}. {verdict}"));
        // The case has no level, but the program may still keep the board of the base's game.
        if let (Some(base), Language::Lc3) = (self.base(), self.language()) {
            loaded.follower = base
                .load(build, None, &[])
                .ok()
                .and_then(|own| own.follower);
        }
        Ok(loaded)
    }
}

async fn verdict(subject: &mut Subject<'_>, own: &OwnPart) -> Part {
    let missing = subject.machine.missing(own);
    let mut order = Vec::from_iter(0..own.cases.len());
    order.sort_by_key(|&index| (own.cases[index].is_hidden, own.cases[index].size()));
    let (mut tally, mut endless) = (Tally::default(), 0);
    let (mut failure, mut warnings) = (None, BTreeMap::new());
    let (mut has_hidden_warning, mut tried) = (false, Vec::new());
    let saved = |index| {
        let exercise_part = own.name.clone();
        Case::new(&SavedCase {
            exercise_part,
            index,
        })
    };
    let first = order[0];
    for index in order {
        let case = &own.cases[index];
        let kind = case.kind.as_deref().ok_or(index);
        if missing.is_some() || endless == MAX_ENDLESS {
            tally.skip(kind);
            continue;
        }
        let limit = match endless {
            0 => own.limit,
            _ => own.limit_after_endless,
        };
        let outcome = subject.machine.run(own, case, limit).await;
        let has_passed = outcome.complaint.is_none();
        tally.add(kind, has_passed);
        tried.push(case);
        endless += usize::from(outcome.is_endless);
        // A warning quotes the values that the program was working on, so a hidden case's is not told.
        has_hidden_warning |= has_passed && case.is_hidden && !outcome.findings.is_empty();
        for finding in (outcome.findings.iter()).filter(|_| has_passed && !case.is_hidden) {
            let place = finding.site.place;
            (warnings.entry(place))
                .or_insert_with(|| subject.build.placed(place, &finding.message));
        }
        failure = failure.or_else(|| failure_of(outcome, case, saved(index)));
    }
    let mut warnings = Vec::from_iter(warnings.into_values().take(MOST_WARNINGS));
    if has_hidden_warning && warnings.is_empty() {
        warnings.push("it has a warning in a hidden case".into());
    }
    let part = tally.part(&own.name, &own.about);
    let mut part = Part {
        status: missing.unwrap_or(part.status),
        failure,
        warnings,
        hidden_cases: own.cases.iter().filter(|case| case.is_hidden).count(),
        ..part
    };
    // Where no case passes, the work is not far enough along to be told of a rule.
    if part.passed > 0
        && let Some(rule) = subject.broken_rule(own, &tried).await
    {
        fail_by_rule(&mut part, rule, saved(first));
    }
    part
}

/// A case that fails is still told first, since it may be why a routine never got to call itself.
fn fail_by_rule(part: &mut Part, rule: Complaint, case: Case) {
    (part.status, part.shortfall) = (Status::Fail, Shortfall::BreaksRule);
    part.kinds.passed = 0;
    match part.failure {
        Some(_) => part.warnings.insert(0, rule.with_line()),
        None => {
            part.failure = Some(Failure {
                sentence: sentence(&rule.words),
                help: rule.help,
                line: rule.line,
                exhibits: Vec::new(),
                case,
                in_full: None,
            });
        }
    }
}

/// Nothing of a hidden case's run is told, since a program can put its input in any of it.
fn failure_of(outcome: Outcome, own: &OwnCase, case: Case) -> Option<Failure> {
    let (words, exhibits) = (outcome.in_words(own)?, outcome.exhibits(own));
    let complaint = outcome.complaint?;
    let failure = Failure {
        sentence: sentence(&words),
        help: complaint.help,
        line: complaint.line,
        exhibits,
        case,
        in_full: None,
    };
    Some(match own.is_hidden {
        false => failure,
        true => Failure {
            sentence: "It fails a hidden case.".into(),
            help: Some("read the brief again, and try inputs of your own, such as the smallest and the largest".into()),
            line: None,
            exhibits: Vec::new(),
            case: failure.case.clone(),
            in_full: Some(failure.into()),
        },
    })
}
