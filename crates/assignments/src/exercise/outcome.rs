//! Runs one case in either language, and judges what it printed.

use gridstep_judge::output::{OutputMatch, shortened, wrong_line};
use gridstep_judge::{Build, Displays, Exhibit, Options, QuotedLine, Unchecked, Value};
use gridstep_language::{Diagnostic, Finding};
use gridstep_text::{counted, quote};

use super::c::{CaseFile, Shares};
use super::engine::InHarness;
use super::examiner::Examiner;
use super::part::OwnCase;

/// A program that is ready to have cases run on it.
pub(super) struct Subject<'a> {
    pub build: &'a Build,
    pub machine: Box<dyn InHarness + 'a>,
}

/// What came of one case.
#[derive(Default)]
pub(super) struct Outcome {
    pub complaint: Option<Complaint>,
    /// Whether it ended as it should, by returning or halting.
    pub has_finished: bool,
    /// Whether it used up its limit.
    pub is_endless: bool,
    /// Whether a program that need not halt was stopped at a limit.
    pub was_stopped: bool,
    pub output: String,
    /// There is one where a C program has exited whose `main` is the lecturer's.
    pub shares: Option<Shares>,
    /// The inputs, and then the results.
    pub values: Vec<Value>,
    /// There is one where a picture is wrong.
    pub displays: Option<Displays>,
    pub findings: Vec<Finding>,
    /// There is one where a C program was run with garbage in the memory that it never set.
    pub garbage_seed: Option<u64>,
    /// The files that the case names, but whose contents it does not give yet.
    pub written: Vec<CaseFile>,
    /// For the lecturer, why the case's code does not compile. Its line is one of the exercise's file.
    pub code_error: Option<Diagnostic>,
}

#[derive(Default)]
pub(super) struct Complaint {
    /// The end of a sentence: "R2 should be 0, but is -1".
    pub words: String,
    pub help: Option<String>,
    pub line: Option<QuotedLine>,
    pub exhibits: Vec<Exhibit>,
}

impl<'a> Subject<'a> {
    pub fn new(examiner: &Examiner, build: &'a Build, options: Options) -> Result<Self, Unchecked> {
        let machine = (examiner.engine.harness)(examiner, build, options)?;
        Ok(Subject { build, machine })
    }
}

impl Outcome {
    /// For a case that could not be run.
    pub fn failed(complaint: Complaint) -> Outcome {
        Outcome {
            complaint: Some(complaint),
            ..Outcome::default()
        }
    }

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
        given.extend(case.c.in_words());
        if !case.input.is_empty() {
            given.push(format!("the input {}", quote(&one_line(&case.input))));
        }
        given.extend(
            case.c
                .files
                .iter()
                .map(|file| format!("the file {}", quote(&file.name))),
        );
        if given.len() > MOST_NAMED {
            given.truncate(MOST_NAMED - 1);
            given.push("more".into());
        }
        given.extend(self.garbage_seed.map(|_| "garbage in unset memory".into()));
        match &given[..] {
            [] if case.c.exit.is_some() => "with no arguments or input".into(),
            [] => "with no input".into(),
            [only] => format!("with {only}"),
            [rest @ .., last] => format!("with {} and {last}", rest.join(", ")),
        }
    }

    pub fn exhibits(&self, case: &OwnCase) -> Vec<Exhibit> {
        let arguments = case
            .c
            .command_line()
            .map(|line| ("arguments", shortened(&line)));
        let typed = (!case.input.is_empty()).then(|| ("keyboard", shortened(&case.input)));
        let files = case
            .c
            .files
            .iter()
            .map(|file| (&*file.name, file.preview()));
        let texts = (arguments.into_iter().chain(typed).chain(files))
            .map(|(name, text)| input(name, one_line(&text)));
        let values = Vec::from_iter(texts.chain(self.values.iter().cloned()));
        let has_output = wrong_output(case, &self.output).is_some() && self.code_error.is_none()
            || !self.has_finished && !self.output.is_empty();
        let output = has_output.then(|| Exhibit::Output {
            expected: case.output.as_deref().map(shortened),
            actual: shortened(&self.output),
            compare: case.compare,
        });
        let values = (!values.is_empty()).then_some(Exhibit::Values(values));
        let displays = self.displays.clone().map(Exhibit::Displays);
        let code = case.c.code.iter().map(|code| Exhibit::Text {
            caption: "The case's code".into(),
            text: shortened(&code.text),
        });
        let own = self.complaint.iter().flat_map(|own| own.exhibits.clone());
        code.chain(displays)
            .chain(values)
            .chain(output)
            .chain(own)
            .collect()
    }
}

impl Complaint {
    /// Its words, and then the line that they are about.
    pub fn with_line(&self) -> String {
        match &self.line {
            Some(line) => format!("{} ({}, line {})", self.words, line.file, line.number),
            None => self.words.clone(),
        }
    }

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
    wrong_text(case.output.as_deref()?, actual, case.compare).map(Complaint::new)
}

/// How an output differs from what it should be, as the end of a sentence.
pub(super) fn wrong_text(expected: &str, actual: &str, compare: OutputMatch) -> Option<String> {
    let wrong = wrong_line(&compare.lines(expected), &compare.lines(actual));
    if compare != OutputMatch::Exact || expected == actual {
        return wrong;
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
    Some(words)
}

fn one_line(text: &str) -> String {
    text.replace('\n', "⏎")
}
