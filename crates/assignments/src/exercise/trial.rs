//! Runs a lecturer's solution on every case, and writes the missing answers into the file.

use gridstep_judge::lc3::number;
use gridstep_judge::output::MAX_OUTPUT;
use gridstep_judge::slices::Sliced;
use gridstep_judge::{Build, Options, Status, Unchecked};
use gridstep_language::{Code, SourceFile};
use gridstep_text::sentence;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::Exercise;
use super::c::CaseFile;
use super::examiner::Examiner;
use super::outcome::{Outcome, Subject};
use super::part::{OwnCase, OwnPart};

/// What came of trying a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// The file with the answers filled in, and its comments and layout as they were.
    pub text: String,
    /// How many cases were given answers.
    pub filled: usize,
    /// The lines of those whose only answer is that the program prints nothing.
    pub silent: Vec<usize>,
    /// Hidden cases too. Nothing is filled in for a case that fails.
    pub failures: Vec<FailedCase>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailedCase {
    pub part: String,
    /// The case's line before any was filled in. `None` for a part of a built-in assignment.
    pub line: Option<usize>,
    pub sentence: String,
}

/// What a case lacked, as the solution gives it.
#[derive(Default)]
struct Answers {
    output: Option<String>,
    prints: Option<String>,
    expect: Vec<(String, Vec<u16>)>,
    writes: Vec<CaseFile>,
}

impl Trial {
    /// What a lecturer must agree to before the answers are kept, as a sentence or two.
    pub fn doubt(&self) -> Option<String> {
        let (first, rest) = self.silent.split_first()?;
        let others = match rest.len() {
            0 => String::new(),
            count => format!(" and in {count} more"),
        };
        Some(format!(
            "The solution prints nothing in the case on line {first}{others}. \
             With that as the only answer, a program that does nothing would pass."
        ))
    }
}

impl Exercise {
    /// Starts to try a solution. The error is a sentence on why it could not be run at all.
    pub fn try_solution(&self, solution: Code, options: Options) -> Sliced<Result<Trial, String>> {
        let (whole, options) = (
            self.makeup().complete(&solution),
            self.makeup().options(options),
        );
        Sliced::new(self.clone().trial(Build::new(whole), options))
    }

    async fn trial(self, solution: Build, options: Options) -> Result<Trial, String> {
        let refusal = |Unchecked { reason, .. }| {
            sentence(&format!("the solution cannot be run, because {reason}"))
        };
        let examiner = Examiner::new(&self);
        let mut subject = Subject::new(&examiner, &solution, options).map_err(refusal)?;
        let built_in = (examiner.parts_of_base(&solution, options).await).map_err(refusal)?;
        let failing = built_in.iter().filter(|part| part.status != Status::Pass);
        let mut failures = Vec::from_iter(failing.map(|part| FailedCase {
            part: part.name.clone(),
            line: None,
            sentence: part.explanation(),
        }));
        let (mut document, mut filled, mut silent) = (self.document(), 0, Vec::new());
        for part in &self.0.parts {
            for (index, case) in part.cases.iter().enumerate() {
                let line = || self.line_of(case);
                let outcome = subject.machine.run(part, case, part.limit).await;
                if let Some(error) = &outcome.code_error {
                    let failure = FailedCase {
                        part: part.name.clone(),
                        line: Some(error.line),
                        sentence: sentence(&format!("{}; {}", error.message, error.help)),
                    };
                    // A mistake in `support` is met by every case.
                    failures.extend((!failures.contains(&failure)).then_some(failure));
                    continue;
                }
                match answers(&mut subject, part, case, outcome).await {
                    Ok(answers) if answers.is_empty() => {}
                    Ok(answers) => {
                        let is_silent = answers.output.as_deref() == Some("");
                        silent.extend((is_silent && !part.judges_silently(case)).then(line));
                        answers.write(&mut document["part"][part.index]["case"][index]);
                        filled += 1;
                    }
                    Err(words) => failures.push(FailedCase {
                        part: part.name.clone(),
                        line: Some(line()),
                        sentence: sentence(&words),
                    }),
                }
            }
            if failures.iter().all(|failure| failure.part != part.name) {
                failures.extend(self.rule_broken_by(&mut subject, part).await);
            }
        }
        let text = document.to_string();
        Exercise::read(&text).map_err(|error| {
            sentence(&format!(
                "the answers do not fit, because {}",
                error.message
            ))
        })?;
        Ok(Trial {
            text,
            filled,
            silent,
            failures,
        })
    }

    /// Students have only the visible cases, so the solution must be seen to recurse in those.
    async fn rule_broken_by(
        &self,
        solution: &mut Subject<'_>,
        part: &OwnPart,
    ) -> Option<FailedCase> {
        let first = part.cases.first()?;
        let all = Vec::from_iter(&part.cases);
        let visible = Vec::from_iter(part.cases.iter().filter(|case| !case.is_hidden));
        let words = match solution.broken_rule(part, &all).await {
            Some(rule) => rule.with_line(),
            None if visible.is_empty() || visible.len() == all.len() => return None,
            None => {
                let rule = solution.broken_rule(part, &visible).await?;
                format!(
                    "{} in a visible case, so no student's own check could pass",
                    rule.words
                )
            }
        };
        Some(FailedCase {
            part: part.name.clone(),
            line: Some(self.line_of(first)),
            sentence: sentence(&words),
        })
    }

    /// The file with this as its solution, or as one file of that, and with its comments and layout as they were.
    pub fn with_solution(&self, solution: &SourceFile) -> String {
        let mut document = self.document();
        let names = &self.makeup().submitted;
        let slot = (self.makeup().slot_of(&solution.name)).or((names.len() == 1).then_some(0));
        let name = slot.map_or(&solution.name, |slot| &names[slot]);
        let mut files = self.0.solution.clone();
        files.retain(|file| names.len() > 1 && file.name != *name);
        files.push(SourceFile::new(name, &solution.text));
        let table =
            |file: &SourceFile| Table::from_iter([("name", &file.name), ("text", &file.text)]);
        match (&files[..], &mut document["solution"]) {
            ([only], Item::Table(old)) => old.extend([("name", &only.name), ("text", &only.text)]),
            ([only], old) => *old = table(only).into(),
            (_, old) => *old = ArrayOfTables::from_iter(files.iter().map(table)).into(),
        }
        document.to_string()
    }

    /// The file as TOML that can be edited.
    pub(super) fn document(&self) -> DocumentMut {
        self.text()
            .parse()
            .expect("the same parser has read this text")
    }
}

/// The error says how the solution fails the case.
async fn answers(
    subject: &mut Subject<'_>,
    part: &OwnPart,
    case: &OwnCase,
    mut outcome: Outcome,
) -> Result<Answers, String> {
    let writes = std::mem::take(&mut outcome.written);
    if let Some(complaint) = outcome.in_words(case) {
        return Err(
            match outcome.findings.iter().any(|one| one.needs_privilege) {
                true => format!(
                    "{complaint}. To allow that, add `privileged = true` at the top of the file"
                ),
                false => complaint,
            },
        );
    }
    let failed = |words: &str| format!("{}: {words}", outcome.situation(case));
    let mut answers = Answers {
        writes,
        expect: results(subject, part, case).map_err(|words| failed(&words))?,
        ..Answers::default()
    };
    // Printing nothing is an answer only for a whole program that is judged by nothing else.
    let needs_output = part.call.is_none() && !case.is_judged() && part.results.is_empty();
    // How far a program gets before it is stopped depends on its speed, which no case may judge.
    let mut keeps_printing = false;
    if outcome.was_stopped {
        let later = subject.machine.run(part, case, 2 * part.limit).await;
        keeps_printing = later.output != outcome.output || later.output.len() >= MAX_OUTPUT;
        if keeps_printing && (needs_output || case.output.is_some()) {
            return Err(failed(
                "it is still printing when the case ends, so no exact `output` is fair. Give the case `matches` or `expect` instead",
            ));
        }
        if later.complaint.is_some() || results(subject, part, case).as_ref() != Ok(&answers.expect)
        {
            return Err(failed(
                "its results are still changing when the case ends. Judge others, or raise the part's `limit`",
            ));
        }
    }
    if !case.judges_output() && !keeps_printing && (needs_output || !outcome.output.is_empty()) {
        answers.output = Some(outcome.output.clone());
    }
    if let Some(shares) = &outcome.shares {
        answers.prints = subject.machine.prints_to_fill(part, case, shares);
    }
    match answers.is_empty() && !part.is_answered(case) {
        true => Err(failed(
            "there is nothing to fill in, so list the part's `results`",
        )),
        false => Ok(answers),
    }
}

/// What the last run left in each of the part's results that a case lacks.
fn results(
    subject: &Subject,
    part: &OwnPart,
    case: &OwnCase,
) -> Result<Vec<(String, Vec<u16>)>, String> {
    (part.missing_results(case))
        .map(|(target, count)| Ok((target.name(0), subject.machine.words_at(target, *count)?)))
        .collect()
}

impl Answers {
    fn is_empty(&self) -> bool {
        self.output.is_none()
            && self.prints.is_none()
            && self.expect.is_empty()
            && self.writes.is_empty()
    }

    fn write(self, case: &mut Item) {
        for (name, words) in self.expect {
            let value = match words[..] {
                [only] => word(only),
                _ => list(&words),
            };
            if case.get("expect").is_none() {
                add(case, "expect", InlineTable::new().into());
            }
            add(&mut case["expect"], &name, value);
        }
        if !self.writes.is_empty() {
            let files = self.writes.iter().map(|file| (&file.name, file.to_toml()));
            let mut files = Value::from(InlineTable::from_iter(files));
            if let Some(names) = case["writes"].as_value() {
                *files.decor_mut() = names.decor().clone();
            }
            case["writes"] = files.into();
        }
        if let Some(output) = self.output {
            add(case, "output", on_one_line(&output));
        }
        if let Some(prints) = self.prints {
            add(case, "prints", on_one_line(&prints));
        }
    }
}

fn add(table: &mut Item, name: &str, value: Value) {
    if let Some(inline) = table.as_inline_table_mut() {
        // The space before the closing brace would otherwise come before the new comma.
        for (_, earlier) in inline.iter_mut() {
            if earlier.decor().suffix().and_then(|own| own.as_str()) == Some(" ") {
                earlier.decor_mut().set_suffix("");
            }
        }
    }
    table[name] = Item::Value(value);
}

/// A long run of one word is written once, so that a picture fits the file.
fn list(words: &[u16]) -> Value {
    const SHORTEST_RUN: usize = 8;
    let items = |run: &[u16]| match run.len() {
        ..SHORTEST_RUN => vec![word(run[0]); run.len()],
        times => {
            let fields = [("value", word(run[0])), ("times", (times as i64).into())];
            vec![InlineTable::from_iter(fields).into()]
        }
    };
    Value::Array(words.chunk_by(PartialEq::eq).flat_map(items).collect())
}

/// A small value as a number, and any other in hex, as reports show them.
fn word(value: u16) -> Value {
    let text = number(value);
    text.parse::<i64>()
        .map_or_else(|_| text.as_str().into(), Value::from)
}

/// Text with its new lines written as `\n`, so that no editor trims a space from a line's end.
pub(super) fn on_one_line(text: &str) -> Value {
    let written = TomlStringBuilder::new(text).as_basic().to_toml_value();
    written
        .parse()
        .expect("TOML can read the strings that it writes")
}
