//! Runs one case in either language, and judges what it printed.

use gridstep_judge::lc3::is_stub;
use gridstep_judge::output::{shortened, wrong_line};
use gridstep_judge::{
    Assignment, Build, Displays, Exhibit, Loaded, Options, QuotedLine, Status, Unchecked, Value, c,
    lc3,
};
use gridstep_language::{Finding, Language};
use gridstep_text::{counted, quote};

use super::Exercise;
use super::part::{OutputMatch, OwnCase, OwnPart};

/// A program that is ready to have cases run on it.
pub(super) struct Subject<'a> {
    pub build: &'a Build,
    pub machine: InHarness,
    seed: u32,
}

pub(super) enum InHarness {
    Lc3(Box<lc3::Harness>),
    C(c::Harness),
}

/// What came of one case.
#[derive(Default)]
pub(super) struct Outcome {
    pub complaint: Option<Complaint>,
    /// Whether it ended as it should, by returning or halting.
    pub has_finished: bool,
    /// Whether it used up its limit.
    pub is_endless: bool,
    pub output: String,
    /// The inputs, and then the results.
    pub values: Vec<Value>,
    /// There is one where a picture is wrong.
    pub displays: Option<Displays>,
    pub findings: Vec<Finding>,
    /// There is one where a C program was run with garbage in the memory that it never set.
    pub garbage_seed: Option<u64>,
}

#[derive(Default)]
pub(super) struct Complaint {
    /// The end of a sentence: "R2 should be 0, but is -1".
    pub words: String,
    pub help: Option<String>,
    pub line: Option<QuotedLine>,
}

impl<'a> Subject<'a> {
    pub fn new(exercise: &Exercise, build: &'a Build, options: Options) -> Result<Self, Unchecked> {
        let of_base = || exercise.base()?.lc3_harness(build, options);
        let machine = match exercise.language() {
            Language::Lc3 => {
                let mut harness =
                    of_base().unwrap_or_else(|| Ok(lc3::Harness::new(build, options)?))?;
                harness.provided_files = exercise.makeup().provided.len();
                InHarness::Lc3(harness.into())
            }
            Language::C => InHarness::C(c::Harness::new(build)?),
        };
        let seed = options.seed;
        Ok(Subject {
            build,
            machine,
            seed,
        })
    }

    /// The status of a part whose subroutine has not been written.
    pub fn missing(&self, part: &OwnPart) -> Option<Status> {
        let InHarness::Lc3(harness) = &self.machine else {
            return None;
        };
        match harness.routine(part.call.as_ref()?) {
            Ok(address) => is_stub(harness.machine().program(), address)
                .then_some(Status::Missing { has_label: true }),
            Err(_) => Some(Status::Missing { has_label: false }),
        }
    }

    pub async fn run(&mut self, part: &OwnPart, case: &OwnCase, limit: u64) -> Outcome {
        let Subject { build, seed, .. } = *self;
        match &mut self.machine {
            InHarness::Lc3(harness) => {
                super::lc3::run(harness, build, (part, case), seed, limit).await
            }
            InHarness::C(harness) => super::c::run(harness, build, case, seed, limit).await,
        }
    }

    /// Sets a case up as it was for an outcome. The error is the end of a sentence.
    pub fn debug(
        self,
        part: &OwnPart,
        case: &OwnCase,
        outcome: &Outcome,
    ) -> Result<Loaded, String> {
        Ok(match self.machine {
            InHarness::Lc3(mut harness) => {
                harness.enter(&super::lc3::entry(part, case, self.seed))?;
                harness.debug()
            }
            InHarness::C(harness) => harness.debug(
                c::setup(
                    &case.files,
                    harness.program().encoding,
                    outcome.garbage_seed,
                ),
                &case.input,
            ),
        })
    }
}

impl Outcome {
    /// The case and what went wrong in it, without a capital or a full stop.
    pub fn in_words(&self, case: &OwnCase) -> Option<String> {
        Some(format!(
            "{}: {}",
            self.situation(case),
            self.complaint.as_ref()?.words
        ))
    }

    /// The case in a few words: "with R0 = 3 and the input `Ann⏎`".
    pub fn situation(&self, case: &OwnCase) -> String {
        const MOST_NAMED: usize = 4;
        let set = self.values.iter().take(case.set.len());
        let mut given = Vec::from_iter(set.map(|value| {
            let (name, words) = (value.name.trim_end_matches(INPUT), &value.actual);
            match words.contains(',') && !words.starts_with('"') {
                true => format!("{} at {name}", quote(words)),
                false => format!("{name} = {words}"),
            }
        }));
        if !case.input.is_empty() {
            given.push(format!("the input {}", quote(&one_line(&case.input))));
        }
        given.extend(
            case.files
                .iter()
                .map(|file| format!("the file {}", quote(&file.name))),
        );
        if given.len() > MOST_NAMED {
            given.truncate(MOST_NAMED - 1);
            given.push("more".into());
        }
        given.extend(self.garbage_seed.map(|_| "garbage in unset memory".into()));
        match &given[..] {
            [] => "with no input".into(),
            [only] => format!("with {only}"),
            [rest @ .., last] => format!("with {} and {last}", rest.join(", ")),
        }
    }

    pub fn exhibits(&self, case: &OwnCase) -> Vec<Exhibit> {
        let typed = (!case.input.is_empty()).then_some(("keyboard", &case.input));
        let files = case
            .files
            .iter()
            .map(|file| (file.name.as_str(), &file.text));
        let texts = (typed.into_iter().chain(files)).map(|(name, text)| match text.is_empty() {
            true => input(name, "empty".into()),
            false => input(name, one_line(&shortened(text))),
        });
        let values = Vec::from_iter(texts.chain(self.values.iter().cloned()));
        let has_output = wrong_output(case, &self.output).is_some()
            || !self.has_finished && !self.output.is_empty();
        let output = has_output.then(|| Exhibit::Output {
            expected: case.output.as_deref().map(shortened),
            actual: shortened(&self.output),
        });
        let values = (!values.is_empty()).then_some(Exhibit::Values(values));
        let displays = self.displays.clone().map(Exhibit::Displays);
        values.into_iter().chain(displays).chain(output).collect()
    }
}

impl Complaint {
    pub fn new(words: impl Into<String>) -> Complaint {
        Complaint {
            words: words.into(),
            ..Complaint::default()
        }
    }
}

/// What follows the name of an input in a table of values.
const INPUT: &str = " (input)";

pub(super) fn input(name: &str, actual: String) -> Value {
    Value {
        name: format!("{name}{INPUT}"),
        expected: None,
        actual,
    }
}

/// What is wrong with what a case printed.
pub(super) fn wrong_output(case: &OwnCase, actual: &str) -> Option<Complaint> {
    if let Some(pattern) = &case.matches {
        return pattern.complaint(actual, case.compare);
    }
    let expected = case
        .output
        .as_deref()
        .filter(|&expected| expected != actual)?;
    let wrong = wrong_line(&case.compare.lines(expected), &case.compare.lines(actual));
    if case.compare != OutputMatch::Exact {
        return wrong.map(Complaint::new);
    }
    let ending = |text: &str| match text.len() - text.trim_end_matches('\n').len() {
        0 => "no new line".into(),
        count => counted(count, "new line"),
    };
    let words = wrong.unwrap_or_else(|| {
        format!(
            "its output should end with {}, but ends with {}",
            ending(expected),
            ending(actual)
        )
    });
    Some(Complaint::new(words))
}

fn one_line(text: &str) -> String {
    text.replace('\n', "⏎")
}
