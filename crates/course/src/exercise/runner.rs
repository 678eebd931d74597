//! Runs one case in either language, and judges what it printed.

use gridstep_grid::quote;
use gridstep_marking::{Exhibit, QuotedLine, Status, Value};
use gridstep_text::{counted, grouped};

use super::part::{Compare, OwnCase, OwnPart};
use super::{Exercise, Language, MAX_OUTPUT, Options, c, lc3};
use crate::Code;
use crate::simba::checker::{printed, shortened};

/// A program that is ready to have cases run on it.
pub(super) enum Runner {
    Lc3(Box<lc3::Runner>),
    C(c::Runner),
}

/// What came of one case.
#[derive(Default)]
pub(super) struct Outcome {
    pub problem: Option<Problem>,
    /// Whether it ended as it should, by returning or halting.
    pub has_finished: bool,
    /// Whether it used up its limit.
    pub is_endless: bool,
    pub output: String,
    /// The inputs, and then the results.
    pub values: Vec<Value>,
    /// What the machine noticed, each after its line's number.
    pub warnings: Vec<(Option<usize>, String)>,
    /// Whether a C program was run with garbage in the memory that it never set.
    pub has_garbage: bool,
}

#[derive(Default)]
pub(super) struct Problem {
    /// The end of a sentence: "R2 should be 0, but is -1".
    pub words: String,
    pub help: Option<String>,
    pub line: Option<QuotedLine>,
}

impl Runner {
    /// The error is a sentence without its capital and full stop.
    pub fn new(exercise: &Exercise, code: &Code, options: &Options) -> Result<Runner, String> {
        Ok(match exercise.language() {
            Language::Lc3 => Runner::Lc3(lc3::Runner::new(code, exercise.0.base, options)?.into()),
            Language::C => Runner::C(c::Runner::new(code, options)?),
        })
    }

    /// The status of a part whose subroutine has not been written.
    pub fn missing(&self, part: &OwnPart) -> Option<Status> {
        match self {
            Runner::Lc3(runner) => runner.missing(part.call.as_ref()?),
            Runner::C(_) => None,
        }
    }

    pub async fn run(&mut self, part: &OwnPart, case: &OwnCase, limit: u64) -> Outcome {
        match self {
            Runner::Lc3(runner) => runner.run(part, case, limit).await,
            Runner::C(runner) => runner.run(case, limit).await,
        }
    }
}

impl Outcome {
    /// The case and what went wrong in it, without a capital or a full stop.
    pub fn complaint(&self, case: &OwnCase) -> Option<String> {
        Some(format!(
            "{}: {}",
            self.situation(case),
            self.problem.as_ref()?.words
        ))
    }

    /// The case in a few words: "with R0 = 3 and the input `Ann⏎`".
    pub fn situation(&self, case: &OwnCase) -> String {
        const MOST_NAMED: usize = 4;
        let set = self.values.iter().take(case.set.len());
        let mut given = Vec::from_iter(set.map(|value| {
            let (name, words) = (value.name.trim_end_matches(INPUT), &value.actual);
            match words.contains(',') {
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
                .map(|(name, _)| format!("the file {}", quote(name))),
        );
        if given.len() > MOST_NAMED {
            given.truncate(MOST_NAMED - 1);
            given.push("more".into());
        }
        given.extend(self.has_garbage.then(|| "garbage in unset memory".into()));
        match &given[..] {
            [] => "with no input".into(),
            [only] => format!("with {only}"),
            [rest @ .., last] => format!("with {} and {last}", rest.join(", ")),
        }
    }

    pub fn exhibits(&self, case: &OwnCase) -> Vec<Exhibit> {
        let typed = (!case.input.is_empty()).then_some(("keyboard", &case.input));
        let files = case.files.iter().map(|(name, text)| (name.as_str(), text));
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
        values.into_iter().chain(output).collect()
    }
}

impl Problem {
    pub fn new(words: impl Into<String>) -> Problem {
        Problem {
            words: words.into(),
            ..Problem::default()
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

pub(super) fn too_much_output() -> String {
    format!(
        "it prints more than {} characters, so it seems to loop forever",
        grouped(MAX_OUTPUT as u64)
    )
}

/// What is wrong with what a case printed.
pub(super) fn wrong_output(case: &OwnCase, actual: &str) -> Option<Problem> {
    let expected = case
        .output
        .as_deref()
        .filter(|&expected| expected != actual)?;
    if case.compare == Compare::Lines {
        return printed::wrong_line(&printed::lines(expected), &printed::lines(actual))
            .map(Problem::new);
    }
    let lines = |text: &str| {
        Vec::from_iter(
            text.trim_end_matches('\n')
                .split_terminator('\n')
                .map(String::from),
        )
    };
    let ending = |text: &str| match text.len() - text.trim_end_matches('\n').len() {
        0 => "no new line".into(),
        count => counted(count, "new line"),
    };
    let words = printed::wrong_line(&lines(expected), &lines(actual)).unwrap_or_else(|| {
        format!(
            "its output should end with {}, but ends with {}",
            ending(expected),
            ending(actual)
        )
    });
    Some(Problem::new(words))
}

fn one_line(text: &str) -> String {
    text.replace('\n', "⏎")
}
