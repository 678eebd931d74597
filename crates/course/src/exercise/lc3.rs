//! Runs an LC-3 subroutine, or a whole program, on a case.

use gridstep_grid::quote;
use gridstep_lc3::isa::USER_MEMORY;
use gridstep_lc3::machine::{Console, Writer};
use gridstep_lc3::{Debugger, Edit, Finding, Goal, Location, Machine, Reg, SavedState, Stop};
use gridstep_marking::{QuotedLine, Status, Value};

use super::base::Base;
use super::part::{OwnCase, OwnPart, Setting, Target, Word};
use super::runner::{Outcome, Problem, input, too_much_output, wrong_output};
use super::{MAX_OUTPUT, Options};
use crate::simba::checker::blame::{Blame, Clue, Why};
use crate::simba::checker::call::{self, number};
use crate::simba::checker::{SLICE, harness};
use crate::simba::is_stub;
use crate::slices::pause;
use crate::{Code, Layout, SourceFile};

/// What `HALT` prints, which is no part of a program's own output.
const HALTING_LINE: &str = "\n----- Halting the processor -----\n";
/// The most words of one list that a report shows.
const MOST_SHOWN: usize = 32;

pub(super) struct Runner {
    pub debugger: Debugger,
    /// Where a program for a jungle assignment keeps its jungle.
    pub layout: Option<Layout>,
    /// The machine that each call starts from.
    ready: SavedState,
    /// The registers that the main program of a jungle assignment points at memory.
    pointers: Vec<(Reg, u16)>,
    seed: u32,
}

/// A register or a word, and what it should hold at the end.
struct Wanted {
    name: String,
    location: Location,
    value: u16,
}

impl Runner {
    pub fn new(code: &Code, base: Option<Base>, options: &Options) -> Result<Runner, String> {
        let harness::Callable {
            mut debugger,
            layout,
            pointers,
        } = match base.and_then(|base| base.jungle_options(options)) {
            Some(options) => harness::callable_jungle(code, &options),
            None => harness::callable(code, options.second_edition),
        }?;
        Ok(Runner {
            ready: debugger.save(),
            debugger,
            layout,
            pointers,
            seed: options.seed,
        })
    }

    pub fn missing(&self, label: &str) -> Option<Status> {
        match self.address_of(label) {
            Ok(address) => is_stub(self.machine().program(), address)
                .then_some(Status::Missing { has_label: true }),
            Err(_) => Some(Status::Missing { has_label: false }),
        }
    }

    /// Sets a case up and pauses at its first instruction, where the history then begins.
    pub fn enter(&mut self, part: &OwnPart, case: &OwnCase) -> Result<(), String> {
        let mut edits = Vec::new();
        match &part.call {
            Some(label) => {
                self.debugger.restore(&self.ready);
                edits.push(Edit::Call(self.address_of(label)?));
            }
            None => self.debugger.reset(),
        }
        // The garbage differs between cases, and is the same in every copy of the file.
        let seed = self.seed.wrapping_add(case.size() as u32);
        harness::scramble(&mut edits, seed);
        for &(register, value) in self.pointers.iter().filter(|_| part.call.is_some()) {
            edits.push(Edit::Set(Location::Register(register), value));
        }
        edits.extend(
            (self.resolve(&case.set)?.iter()).map(|one| Edit::Set(one.location, one.value)),
        );
        self.debugger.edit_all(&edits);
        self.debugger.type_keys(case.input.as_bytes());
        let start = self.debugger.save();
        self.debugger.restore(&start);
        Ok(())
    }

    pub async fn run(&mut self, part: &OwnPart, case: &OwnCase, limit: u64) -> Outcome {
        let mut outcome = Outcome {
            values: case.set.iter().map(given).collect(),
            ..Outcome::default()
        };
        if let Err(words) = self.judge(part, case, limit, &mut outcome).await {
            outcome.problem = Some(Problem::new(words));
        }
        outcome
    }

    /// The words that the last run left at a place. The error is the end of a sentence.
    pub fn words_at(&self, target: &Target, count: usize) -> Result<Vec<u16>, String> {
        let word = |offset| {
            let location = self.location(target, offset)?;
            match self.machine().is_set(location) {
                true => Ok(self.machine().value(location)),
                false => Err(format!(
                    "it leaves no known value in {}",
                    target.name(offset)
                )),
            }
        };
        (0..count).map(word).collect()
    }

    /// An error says what keeps the case from being run.
    async fn judge(
        &mut self,
        part: &OwnPart,
        case: &OwnCase,
        limit: u64,
        outcome: &mut Outcome,
    ) -> Result<(), String> {
        self.enter(part, case)?;
        let expected = self.resolve(&case.expect)?;
        let kept = Vec::from_iter(part.keeps.iter().map(|&register| Wanted {
            name: register.to_string(),
            location: Location::Register(register),
            value: self.machine().register(register),
        }));
        let (from, printed) = (self.machine().steps(), self.machine().console().total());
        let is_flood = |machine: &Machine| {
            machine.console().total() - printed > (MAX_OUTPUT + HALTING_LINE.len()) as u64
        };
        let mut left = limit;
        let stop = loop {
            let budget = left.min(SLICE);
            let stop = self.debugger.run(budget);
            left -= budget;
            pause().await;
            if stop != Stop::Budget || left == 0 || is_flood(self.machine()) {
                break stop;
            }
        };
        let output = Console::decode(self.machine().console().since(printed));
        outcome.output = output.strip_suffix(HALTING_LINE).unwrap_or(&output).into();
        outcome.is_endless = stop == Stop::Budget;
        let findings = Vec::from_iter(
            self.machine()
                .findings()
                .filter(|one| one.step >= from)
                .cloned(),
        );
        let mut problem = match (&stop, &part.call) {
            _ if is_flood(self.machine()) => {
                Some(call::Problem::new(too_much_output(), Clue::None))
            }
            (Stop::Halted, None) => {
                // The code of `HALT` changes registers, so they are read as they were before it.
                self.debugger.set_goal(Goal::StepBack);
                while self.debugger.run(SLICE) == Stop::Budget {}
                None
            }
            _ => call::runaway(self.machine(), &stop, from, limit),
        };
        if let (Some(problem), Stop::Input, None) = (&mut problem, &stop, &part.call) {
            problem.words = "it waits for another key when the input has run out".into();
        }
        outcome.has_finished = problem.is_none();
        if outcome.has_finished {
            let is_changed = |one: &&Wanted| self.machine().value(one.location) != one.value;
            let wrong = expected
                .iter()
                .filter(|one| expected.len() <= MOST_SHOWN || is_changed(one));
            let shown = wrong.take(MOST_SHOWN).chain(kept.iter().filter(is_changed));
            outcome.values.extend(shown.map(|one| Value {
                name: one.name.clone(),
                expected: Some(number(one.value)),
                actual: number(self.machine().value(one.location)),
            }));
            let subject = part.call.as_ref().map_or("program", |_| "routine");
            let wrong_value = |one: &Wanted| {
                call::wrong_value(
                    self.machine(),
                    (&one.name, one.location),
                    one.value,
                    subject,
                )
            };
            let lost = |one: &Wanted| {
                let words = format!("it changes {} and does not restore it", one.name);
                call::Problem::new(words, Clue::Value(one.location))
            };
            problem = (expected.iter().find_map(wrong_value))
                .or_else(|| kept.iter().find(is_changed).map(lost));
        }
        outcome.problem = (problem.map(|problem| self.placed(problem, from)))
            .or_else(|| wrong_output(case, &outcome.output));
        if let (Some(problem), Some(finding)) = (&mut outcome.problem, findings.first()) {
            problem
                .help
                .get_or_insert_with(|| format!("{}; {}", noticed(finding), finding.help));
            problem.line =
                (problem.line.take()).or_else(|| self.quote(finding.address, Why::Noticed));
        }
        outcome.warnings = Vec::from_iter(
            findings
                .iter()
                .map(|one| (one.place.map(|place| place.line), noticed(one))),
        );
        Ok(())
    }

    /// A problem with the line that its clue leads to, in a run that began at step `from`.
    fn placed(&self, problem: call::Problem, from: u64) -> Problem {
        let line = match problem.clue {
            Clue::Event { address, why, .. } => self.quote(address, why),
            Clue::Value(location) => {
                (self.machine().last_write(location)).and_then(|write| match write.by {
                    Writer::Instruction(address) if write.step > from => {
                        self.quote(address, Why::Wrote)
                    }
                    _ => None,
                })
            }
            _ => None,
        };
        Problem {
            words: problem.words,
            help: problem.help,
            line,
        }
    }

    fn quote(&self, address: u16, why: Why) -> Option<QuotedLine> {
        let is_call = false;
        Blame {
            address,
            why,
            is_call,
        }
        .quoted(self.machine().program())
    }

    fn machine(&self) -> &Machine {
        self.debugger.machine()
    }

    fn address_of(&self, label: &str) -> Result<u16, String> {
        let symbol = self.machine().program().symbol(label);
        (symbol.map(|symbol| symbol.address))
            .ok_or_else(|| format!("the program has no label {}", quote(label)))
    }

    fn location(&self, target: &Target, offset: usize) -> Result<Location, String> {
        let start = match target {
            Target::Register(register) => return Ok(Location::Register(*register)),
            Target::Address(address) => *address,
            Target::Label(label) => self.address_of(label)?,
        };
        let address = u16::try_from(usize::from(start) + offset).ok();
        (address
            .filter(|&address| address < USER_MEMORY.end)
            .map(Location::Memory))
        .ok_or_else(|| format!("{} is past the end of user memory", target.name(offset)))
    }

    fn resolve(&self, settings: &[Setting]) -> Result<Vec<Wanted>, String> {
        let mut resolved = Vec::new();
        for Setting { target, words } in settings {
            for (offset, word) in words.iter().enumerate() {
                resolved.push(Wanted {
                    name: target.name(offset),
                    location: self.location(target, offset)?,
                    value: match word {
                        Word::Value(value) => *value,
                        Word::AddressOf(label) => self.address_of(label)?,
                    },
                });
            }
        }
        Ok(resolved)
    }
}

/// Puts a stub before the first `.END` for each subroutine that the file lacks.
pub(super) fn add_stubs(file: &mut SourceFile, parts: &[OwnPart]) {
    for (part, label) in parts
        .iter()
        .filter_map(|part| Some((part, part.call.as_ref()?)))
    {
        if file.unit().assembly.symbols.get(label).is_none() {
            let lines = file.text.split_inclusive('\n');
            let end = lines
                .take_while(|line| line.trim() != ".END")
                .map(str::len)
                .sum();
            let stub = format!(
                "; {}\n{label}\n        ; Your code goes here.\n        RET\n\n",
                part.about
            );
            file.text.insert_str(end, &stub);
        }
    }
}

fn given(setting: &Setting) -> Value {
    let word = |word: &Word| match word {
        Word::Value(value) => number(*value),
        Word::AddressOf(label) => label.clone(),
    };
    let mut words = Vec::from_iter(setting.words.iter().take(MOST_SHOWN).map(word));
    words.extend((setting.words.len() > MOST_SHOWN).then(|| "…".into()));
    input(&setting.target.name(0), words.join(", "))
}

fn noticed(finding: &Finding) -> String {
    match finding.place {
        Some(place) => format!("line {}: {}", place.line, finding.message),
        None => finding.message.clone(),
    }
}
