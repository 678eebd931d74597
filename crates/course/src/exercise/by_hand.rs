//! Calls any subroutine of any LC-3 program with inputs of the person's own, and says what it did.

use gridstep_grid::quote;
use gridstep_lc3::asm::{parse_character, parse_word};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Location, Reg};
use gridstep_marking::{Case, Exhibit, Value};
use gridstep_text::{counted, sentence};
use serde::{Deserialize, Serialize};

use super::lc3::Runner;
use super::part::{OwnCase, OwnPart, Setting, Word};
use super::{Options, memory};
use crate::simba::Outcome;
use crate::simba::checker::call::number;
use crate::slices::finish;
use crate::{Code, Feed, Loaded};

/// A call is not made in slices, so it must be over before anyone notices the wait.
const LIMIT: u64 = 1_000_000;
/// The most changed words that are listed.
const MOST_SHOWN: usize = 32;

/// Values are kept as they were typed, so that a label follows the code when that is edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub subroutine: String,
    /// Each register, address or label, with the words that go there and on from it. A word is an
    /// LC-3 literal, or a label for its address.
    pub set: Vec<(String, Vec<String>)>,
    pub keys: String,
}

impl Call {
    /// The registers that are not set hold garbage. An error is a sentence.
    pub fn make(&self, code: &Code) -> Result<Outcome, String> {
        let (mut runner, part, case) = self.enter(code)?;
        let machine = runner.debugger.machine();
        let (before, from) = (machine.cpu().registers(), machine.steps());
        let outcome = finish(runner.run(&part, &case, LIMIT));
        let machine = runner.debugger.machine();
        let registers = Vec::from_iter(
            (Reg::ALL[..7].iter())
                .filter(|register| machine.register(**register) != before[register.index()])
                .map(|&register| format!("{register} = {}", number(machine.register(register)))),
        );
        let is_by_program = |(address, write): (u16, gridstep_lc3::machine::Write)| {
            matches!(write.by, Writer::Instruction(_)).then_some(address)
        };
        let written = Vec::from_iter(machine.writes_since(from).filter_map(is_by_program));
        let mut words = match &outcome.problem {
            Some(problem) => sentence(&problem.words),
            None => format!(
                "It returns with {}, writes {}, and prints {}.",
                match registers.is_empty() {
                    true => "no register changed".into(),
                    false => registers.join(", "),
                },
                match written.len() {
                    0 => "to no memory".into(),
                    count => counted(count, "word") + " of memory",
                },
                match outcome.output.chars().count() {
                    0 => "nothing".into(),
                    count => counted(count, "character"),
                },
            ),
        };
        for (_, warning) in outcome.warnings.iter().take(1) {
            words += &format!(" Warning: {warning}.");
        }
        let values = Vec::from_iter(written.iter().take(MOST_SHOWN).map(|&address| {
            Value {
                name: (machine.program().label_at(address))
                    .map_or(format!("x{address:04X}"), String::from),
                expected: None,
                actual: number(machine.value(Location::Memory(address))),
            }
        }));
        let output = (!outcome.output.is_empty()).then(|| Exhibit::Output {
            expected: None,
            actual: crate::simba::checker::shortened(&outcome.output),
        });
        let values = (!values.is_empty()).then_some(Exhibit::Values(values));
        Ok(Outcome {
            words,
            is_right: outcome.problem.map(|_| false),
            exhibits: values.into_iter().chain(output).collect(),
            case: Case::new(self),
        })
    }

    /// Sets the call up, paused at its first instruction. An error is a sentence.
    pub fn debug(&self, code: &Code) -> Result<Loaded, String> {
        Ok(Loaded {
            debugger: self.enter(code)?.0.debugger,
            layout: None,
            feed: Feed::Unrelated,
        })
    }

    fn enter(&self, code: &Code) -> Result<(Runner, OwnPart, OwnCase), String> {
        let part = OwnPart {
            call: Some(self.subroutine.clone()),
            ..OwnPart::default()
        };
        let case = OwnCase {
            set: self.set.iter().map(setting).collect::<Result<_, _>>()?,
            input: self.keys.clone(),
            ..OwnCase::default()
        };
        let options = Options {
            second_edition: code.settings.second_edition,
            ..Options::default()
        };
        let mut runner = Runner::new(code, None, &options).map_err(|reason| sentence(&reason))?;
        (runner.enter(&part, &case)).map_err(|reason| sentence(&reason))?;
        Ok((runner, part, case))
    }
}

fn setting((place, words): &(String, Vec<String>)) -> Result<Setting, String> {
    let word = |text: &String| match parse_word(text).or_else(|| parse_character(text)) {
        Some(value) => Ok(Word::Value(value)),
        None if memory::is_label(text) => Ok(Word::AddressOf(text.clone())),
        None => Err(format!(
            "{} is no value for {place}. Write a number such as -3 or x1F, a character such as 'i', or a label.",
            quote(text)
        )),
    };
    Ok(Setting {
        target: memory::target(place, words.len())
            .map_err(|(message, help)| format!("{} {}", sentence(&message), sentence(help)))?,
        words: words.iter().map(word).collect::<Result<_, _>>()?,
    })
}
