//! Calls any subroutine of any LC-3 program with inputs of the person's own, and says what it did.

use gridstep_lc3::asm::{parse_character, parse_word};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Location, Machine, Reg, hex};
use gridstep_text::{counted, quote, sentence};
use serde::{Deserialize, Serialize};

use super::{Entry, Harness, Setting, Target, Word, number};
use crate::output::{OutputMatch, lines, shortened};
use crate::slices::finish;
use crate::{Build, Case, Exhibit, Loaded, Options, Value};

/// A call is not made in slices, so it must be over before anyone notices the wait.
const LIMIT: u64 = 1_000_000;
/// The most changed words that are listed.
const MOST_SHOWN: usize = 32;

/// Values are kept as they were typed, so that a label follows the code when that is edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HandCall {
    pub subroutine: String,
    /// Each register, address or label, with the words that go there and on from it. A word is an
    /// LC-3 literal, or a label for its address.
    pub set: Vec<(String, Vec<String>)>,
    pub keys: String,
}

/// What came of a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Called {
    /// What the code did, whether that is right, and any warnings.
    pub words: String,
    /// `None` where nothing says what the call should give.
    pub is_right: Option<bool>,
    pub exhibits: Vec<Exhibit>,
    pub case: Case,
}

/// A subroutine that an assignment sets, and what a person gives it.
pub struct Signature {
    pub name: &'static str,
    pub parameters: Vec<Parameter>,
}

pub struct Parameter {
    pub register: Reg,
    /// What it holds, such as "row".
    pub meaning: &'static str,
    /// The value that an empty field stands for. With none, the register gets garbage.
    pub example: &'static str,
}

impl HandCall {
    /// The registers that are not set hold garbage. An error is a sentence.
    pub fn make(&self, build: &Build, options: Options) -> Result<Called, String> {
        let set = self.settings(build)?;
        let mut harness = self.enter(build, &set, options)?;
        let before = harness.machine().cpu().registers();
        let ran = finish(harness.run(&self.entry(&set), LIMIT));
        let machine = harness.machine();
        let writes = machine.writes_since(ran.from);
        let own_writes = writes.filter(|(_, write)| matches!(write.by, Writer::Instruction(_)));
        let written = Vec::from_iter(own_writes.map(|(address, _)| address));
        let memory = match written.len() {
            0 => "writes to no memory".into(),
            count => format!("writes {} of memory", counted(count, "word")),
        };
        let mut words = match &ran.symptom {
            Some(symptom) => sentence(&symptom.words),
            None => effects(machine, before, &memory, &ran.output),
        };
        if let Some(first) = ran.findings.first() {
            words += &format!(
                " Warning: {}.",
                build.placed(first.site.place, &first.message)
            );
        }
        let values = Vec::from_iter(written.iter().take(MOST_SHOWN).map(|&address| Value {
            name: (machine.program().label_at(address)).map_or(hex(address), String::from),
            expected: None,
            actual: number(machine.value(Location::Memory(address))),
        }));
        let values = (!values.is_empty()).then_some(Exhibit::Values(values));
        let output = (!ran.output.is_empty()).then(|| Exhibit::Output {
            expected: None,
            actual: shortened(&ran.output),
            compare: OutputMatch::Lines,
        });
        Ok(Called {
            words,
            is_right: ran.symptom.map(|_| false),
            exhibits: values.into_iter().chain(output).collect(),
            case: Case::new(self),
        })
    }

    /// Sets the call up, paused at its first instruction. An error is a sentence.
    pub fn debug(&self, build: &Build, options: Options) -> Result<Loaded, String> {
        let words = self.make(build, options)?.words;
        let mut loaded = self.enter(build, &self.settings(build)?, options)?.debug();
        loaded.verdict = Some(format!("{}, called by hand: {words}", self.subroutine));
        Ok(loaded)
    }

    /// An error is a sentence.
    pub fn settings(&self, build: &Build) -> Result<Vec<Setting>, String> {
        self.set.iter().map(|typed| setting(build, typed)).collect()
    }

    fn entry<'a>(&'a self, set: &'a [Setting]) -> Entry<'a> {
        Entry {
            call: Some(&self.subroutine),
            set,
            keys: &self.keys,
            halts: true,
            limit: LIMIT,
            seed: 0,
        }
    }

    fn enter(&self, build: &Build, set: &[Setting], options: Options) -> Result<Harness, String> {
        let mut harness = Harness::new(build, options).map_err(|reason| sentence(&reason))?;
        (harness.enter(&self.entry(set))).map_err(|reason| sentence(&reason))?;
        Ok(harness)
    }
}

/// What a call that has returned did, in a sentence. `before` are the registers that it began with.
pub fn effects(machine: &Machine, before: [u16; 8], memory: &str, output: &str) -> String {
    let changed = (Reg::ALL[..7].iter().copied())
        .filter(|&register| machine.register(register) != before[register.index()])
        .map(|register| format!("{register} = {}", number(machine.register(register))));
    let registers = match Vec::from_iter(changed) {
        changed if changed.is_empty() => "no register changed".into(),
        changed => changed.join(", "),
    };
    let printed = match &lines(output)[..] {
        [] if output.is_empty() => "nothing".into(),
        [] => "only white space".into(),
        [line] => quote(line),
        lines => counted(lines.len(), "line"),
    };
    format!("It returns with {registers}, {memory}, and prints {printed}.")
}

fn setting(build: &Build, (place, words): &(String, Vec<String>)) -> Result<Setting, String> {
    let has_label =
        |name: &str| (build.units().iter()).any(|unit| unit.assembly.symbols.get(name).is_some());
    let word = |text: &String| match parse_word(text).or_else(|| parse_character(text)) {
        Some(value) => Ok(Word::Value(value)),
        None if has_label(text) => Ok(Word::AddressOf(text.clone())),
        None => Err(format!(
            "For {place}, write a number such as -3 or x1F, a character such as 'i', or one of the program's labels, and not {}.",
            quote(text)
        )),
    };
    Ok(Setting {
        target: Target::parse(place, words.len(), build.code().settings.ignore_privilege)
            .map_err(|(message, help)| format!("{} {}", sentence(&message), sentence(help)))?,
        words: words.iter().map(word).collect::<Result<_, _>>()?,
    })
}
