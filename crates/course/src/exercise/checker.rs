//! The verdict on code: the parts of the exercise's base, and then its own.

use std::collections::BTreeMap;

use gridstep_marking::{Case, Check, Failure, Kinds, Part, Report, Status};
use gridstep_text::sentence;
use serde::{Deserialize, Serialize};

use super::part::{OwnCase, OwnPart};
use super::runner::{Outcome, Runner};
use super::{Exercise, Options};
use crate::slices::{Sliced, finish, pause};
use crate::{Code, Feed, Loaded, blocks, simba};

/// A case of a report, ready for a debugger.
pub struct CaseSetup {
    /// The case, and whether it passes now.
    pub words: String,
    pub start: Start,
}

pub enum Start {
    /// Paused at the first instruction, with the keys queued: see [`simba::debug`].
    Lc3(Box<Loaded>),
    /// Give a debugger the setup, type the input, and end the input.
    C {
        setup: gridstep_c::Setup,
        input: String,
        /// The board, for a case of Blocks' own.
        level: Option<Box<gridstep_grid::Level>>,
    },
}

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
/// A retry is not done in slices, so it must be over before anyone notices the wait.
const STEPS_FOR_A_RETRY: u64 = 60_000;

impl Exercise {
    /// Starts to check one program. What keeps it from being checked comes out as the report's error.
    pub fn check(&self, code: &Code, options: &Options) -> Box<dyn Check> {
        self.check_after(
            self.0.base.map(|base| base.check(code, options)),
            code,
            options,
        )
    }

    /// Sets up a failing case of an earlier report, and tries it on the code as it is now. This
    /// shows a hidden case too, since only the lecturer's copy has one. An error is a sentence.
    pub fn retry(&self, code: &Code, case: &Case, options: &Options) -> Result<CaseSetup, String> {
        let unknown = || "This case is not one of this exercise. Press Check again.".to_owned();
        let Some(saved) = case.read::<SavedCase>() else {
            let base = self.0.base.ok_or_else(unknown)?;
            return retry_built_in(code, case, base.jungle_options(options));
        };
        let part = (self
            .0
            .parts
            .iter()
            .find(|part| part.name == saved.exercise_part))
        .ok_or_else(unknown)?;
        let case = part.cases.get(saved.index).ok_or_else(unknown)?;
        let mut runner = Runner::new(self, code, options).map_err(|reason| sentence(&reason))?;
        let outcome = finish(runner.run(part, case, part.limit.min(STEPS_FOR_A_RETRY)));
        let verdict = match &outcome.problem {
            None => "It passes now.".into(),
            Some(_) if outcome.is_endless => {
                "It is still running after a short try. Press Check to see whether it finishes."
                    .into()
            }
            Some(problem) => format!("It still fails: {}", problem.words),
        };
        let start = match runner {
            Runner::Lc3(mut runner) => {
                runner
                    .enter(part, case)
                    .map_err(|reason| sentence(&reason))?;
                Start::Lc3(Box::new(Loaded {
                    debugger: runner.debugger,
                    layout: runner.layout,
                    feed: Feed::Unrelated,
                }))
            }
            Runner::C(runner) => Start::C {
                setup: runner.setup(case, outcome.has_garbage),
                input: case.input.clone(),
                level: None,
            },
        };
        let words = format!(
            "{} {}",
            sentence(&outcome.situation(case)),
            sentence(&verdict)
        );
        Ok(CaseSetup { words, start })
    }

    /// `built_in` is the base's check of the same code.
    pub(super) fn check_after(
        &self,
        built_in: Option<Box<dyn Check>>,
        code: &Code,
        options: &Options,
    ) -> Box<dyn Check> {
        let work = self.clone().report(built_in, code.clone(), *options);
        Box::new(Sliced::Working(Box::pin(work)))
    }

    async fn report(
        self,
        built_in: Option<Box<dyn Check>>,
        code: Code,
        options: Options,
    ) -> Report {
        if let Err(error) = self.ready() {
            return Report::refused(format!("the exercise file cannot be used: {error}"));
        }
        let mut report = report_of(built_in).await;
        if report.error.is_some() {
            return report;
        }
        let mut runner = match Runner::new(&self, &code, &options) {
            Ok(runner) => runner,
            Err(reason) => return Report::refused(reason),
        };
        for own in self.checked_parts() {
            let mut part = verdict(&mut runner, own).await;
            // Blocks has a part for the compiler's warnings. Otherwise the first part takes them.
            if let (Runner::C(runner), []) = (&runner, &report.parts[..]) {
                part.warnings
                    .extend(runner.warnings.iter().take(MOST_WARNINGS).cloned());
            }
            if options.strict && part.status == Status::Pass && !part.warnings.is_empty() {
                // Warnings that count as failing are one kind more.
                (part.status, part.kinds.all) = (Status::Fail, part.kinds.all + 1);
            }
            report.parts.push(part);
        }
        if report.parts.is_empty() {
            return Report::refused(
                "every case of this exercise is hidden, so it is checked only when it is marked",
            );
        }
        let is_stub = |part: &Part| part.status == Status::Missing { has_label: true };
        let mut own_parts = report.parts.iter().rev().take(self.checked_parts().count());
        Report {
            assignment: Some(self.name()),
            is_starter: report.is_starter && own_parts.all(is_stub)
                || words(&code) == words(&self.starter()),
            ..report
        }
    }
}

/// Waits for a check. Without one, the report has no parts.
pub(super) async fn report_of(check: Option<Box<dyn Check>>) -> Report {
    let Some(mut check) = check else {
        return Report::default();
    };
    loop {
        match check.advance() {
            Some(report) => return report,
            None => pause().await,
        }
    }
}

async fn verdict(runner: &mut Runner, own: &OwnPart) -> Part {
    let missing = runner.missing(own);
    let mut order = Vec::from_iter(0..own.cases.len());
    order.sort_by_key(|&index| (own.cases[index].is_hidden, own.cases[index].size()));
    let (mut tried, mut passed, mut endless) = (0, 0, 0);
    let (mut failure, mut warnings, mut kinds) = (None, BTreeMap::new(), BTreeMap::new());
    for index in order {
        let case = &own.cases[index];
        let mut has_passed = false;
        if missing.is_none() && endless < MAX_ENDLESS {
            let outcome = runner.run(own, case, own.limit).await;
            has_passed = outcome.problem.is_none();
            tried += 1;
            passed += usize::from(has_passed);
            endless += usize::from(outcome.is_endless);
            // A warning quotes the values that the program was working on.
            for (line, words) in outcome
                .warnings
                .iter()
                .filter(|_| has_passed && !case.is_hidden)
            {
                warnings.entry(*line).or_insert_with(|| words.clone());
            }
            let saved = || {
                Case::new(&SavedCase {
                    exercise_part: own.name.clone(),
                    index,
                })
            };
            failure = failure.or_else(|| failure_of(outcome, case, saved()));
        }
        *kinds
            .entry(case.kind.as_deref().ok_or(index))
            .or_insert(true) &= has_passed;
    }
    Part {
        name: own.name.clone(),
        about: own.about.clone(),
        status: missing.unwrap_or(if failure.is_none() {
            Status::Pass
        } else {
            Status::Fail
        }),
        case_noun: "case".into(),
        cases: own.cases.len(),
        tried,
        passed,
        kinds: Kinds {
            passed: kinds.values().filter(|&&has_passed| has_passed).count(),
            all: kinds.len(),
        },
        cause: None,
        failure,
        warnings: warnings.into_values().take(MOST_WARNINGS).collect(),
    }
}

/// Nothing of a hidden case's run is told, since a program can put its input in any of it.
fn failure_of(outcome: Outcome, own: &OwnCase, case: Case) -> Option<Failure> {
    let complaint = outcome.complaint(own)?;
    if own.is_hidden {
        return Some(Failure {
            sentence: "It fails a hidden case.".into(),
            help: Some("read the brief again, and try inputs of your own, such as the smallest and the largest".into()),
            line: None,
            exhibits: Vec::new(),
            case,
        });
    }
    let exhibits = outcome.exhibits(own);
    let problem = outcome.problem?;
    Some(Failure {
        sentence: sentence(&complaint),
        help: problem.help,
        line: problem.line,
        exhibits,
        case,
    })
}

/// Without a jungle assignment's options, the case is one of Blocks.
fn retry_built_in(
    code: &Code,
    case: &Case,
    jungle: Option<simba::Options>,
) -> Result<CaseSetup, String> {
    Ok(match jungle {
        Some(options) => CaseSetup {
            words: simba::retry(code, case, &options)?.words,
            start: Start::Lc3(simba::debug(code, case, &options)?.into()),
        },
        None => {
            let blocks::CaseSetup {
                level,
                setup,
                words,
            } = blocks::retry(code, case)?;
            let (input, level) = (String::new(), Some(level.into()));
            CaseSetup {
                words,
                start: Start::C {
                    setup,
                    input,
                    level,
                },
            }
        }
    })
}

/// The code without its spacing.
fn words(code: &Code) -> String {
    (code
        .files
        .iter()
        .flat_map(|file| file.text.split_whitespace()))
    .collect()
}
