//! A second opinion on a mutant: it runs beside the original on many more inputs than the checker
//! tries. Only the machine is shared with the checker.

use fastrand::Rng;
use gridstep_language::Stop;
use gridstep_lc3::machine::{Console, Writer};
use gridstep_lc3::{Debugger, Edit, Location, Machine, Program, Reg, Settings, Unit, WordKind};

use super::inputs::{self, Input};
use super::mutants::Mutant;

/// The worst way in which a mutant differs from its original.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    None,
    /// A game prints other text, in a way that no contract fixes.
    FreeText,
    /// A routine changes a register, prints unasked, misses a call or writes outside the data.
    Untidy,
    /// A result, the jungle, a fixed text or the course of a game.
    Wrong,
}

pub struct Oracle {
    has_lives: bool,
    subjects: Vec<Subject>,
}

/// A routine or the games, with inputs and what the original made of them.
struct Subject {
    label: Option<&'static str>,
    address: u16,
    inputs: Vec<Input>,
    outcomes: Vec<Outcome>,
}

#[derive(Default)]
struct Outcome {
    /// Whether it returned or halted.
    has_ended: bool,
    /// The results and the jungle; in a game, the jungle at each prompt.
    words: Vec<u16>,
    fixed_text: String,
    other_registers: Vec<u16>,
    other_text: String,
    called: Vec<u16>,
    has_strayed: bool,
}

/// Each routine's label, its result registers, and how many calls of it a full run makes.
const ROUTINES: [(&str, &[usize], usize); 9] = [
    ("GRID_ADDRESS", &[0], 5_000),
    ("DISPLAY_JUNGLE", &[], 1_000),
    ("LOAD_JUNGLE", &[], 2_000),
    ("IS_INPUT_VALID", &[2], 5_000),
    ("SAFE_MOVE", &[1, 2], 20_000),
    ("CAN_MOVE", &[1, 2], 20_000),
    ("APPLY_MOVE", &[], 20_000),
    ("IS_SIMBA_HOME", &[2], 50_000),
    ("SIMBA_STATUS", &[2], 50_000),
];
const GAMES: usize = 200;
const CALLS_IN_ONE_MACHINE: usize = 10;
const LIMIT: u64 = 1_000_000;

impl Oracle {
    /// Makes one in `thinning` of a full run's calls and games.
    pub fn new(source: &str, thinning: usize) -> Oracle {
        let mut debugger = debugger(source);
        let program = debugger.machine().program().clone();
        let has_lives = program.symbol("LIFE_COUNT").is_some();
        let routines = ROUTINES.iter().filter_map(|&(label, _, count)| {
            Some((Some(label), program.symbol(label)?.address, count))
        });
        let mut random = Rng::with_seed(1);
        let mut subjects = Vec::new();
        for (label, address, count) in routines.chain([(None, program.entry(), GAMES)]) {
            let inputs =
                (0..count / thinning).map(|_| inputs::random(label, has_lives, &mut random));
            let mut subject = Subject {
                label,
                address,
                inputs: inputs.collect(),
                outcomes: Vec::new(),
            };
            subject.outcomes = subject.run(&mut debugger, has_lives).collect();
            assert!(subject.outcomes.iter().all(|outcome| outcome.has_ended));
            subjects.push(subject);
        }
        Oracle {
            has_lives,
            subjects,
        }
    }

    /// Runs the routine that was changed, those that call it, and the games.
    pub fn compare(&self, mutant: &Mutant) -> Difference {
        let starts = self.subjects.iter().map(|subject| subject.address);
        let changed = starts
            .filter(|&start| start <= mutant.address)
            .max()
            .unwrap();
        let mut debugger = debugger(&mutant.source);
        let mut worst = Difference::None;
        for subject in self
            .subjects
            .iter()
            .filter(|subject| subject.reaches(changed))
        {
            let outcomes = subject.run(&mut debugger, self.has_lives);
            for (outcome, original) in outcomes.zip(&subject.outcomes) {
                worst = worst.max(outcome.difference(original, subject.label.is_none()));
                if worst == Difference::Wrong {
                    return worst;
                }
            }
        }
        worst
    }
}

impl Subject {
    fn reaches(&self, routine: u16) -> bool {
        let calls = |outcome: &Outcome| outcome.called.contains(&routine);
        self.label.is_none() || self.address == routine || self.outcomes.iter().any(calls)
    }

    fn run(&self, debugger: &mut Debugger, has_lives: bool) -> impl Iterator<Item = Outcome> {
        self.inputs.iter().enumerate().map(move |(index, input)| {
            if self.label.is_none() || index % CALLS_IN_ONE_MACHINE == 0 {
                debugger.reset();
            }
            set_up(debugger, input);
            match self.label {
                Some(label) => call(debugger, label, input, has_lives),
                None => play(debugger, input),
            }
        })
    }
}

impl Outcome {
    fn difference(&self, original: &Outcome, is_game: bool) -> Difference {
        let misses_a_call = original.called.iter().any(|one| !self.called.contains(one));
        if !self.has_ended || self.words != original.words || self.fixed_text != original.fixed_text
        {
            Difference::Wrong
        } else if self.other_registers != original.other_registers
            || misses_a_call
            || self.has_strayed
        {
            Difference::Untidy
        } else if self.other_text == original.other_text {
            Difference::None
        } else if is_game {
            Difference::FreeText
        } else {
            Difference::Untidy
        }
    }
}

/// Without the program's own list.
fn debugger(source: &str) -> Debugger {
    let mut unit = Unit::from_source("mutant.asm", source);
    unit.retain_blocks(|block| block.holds_code());
    let program = Program::link(vec![unit]).unwrap();
    Debugger::new(program, Settings::default())
}

fn address(debugger: &Debugger, label: &str) -> u16 {
    debugger.machine().program().symbol(label).unwrap().address
}

fn set_up(debugger: &mut Debugger, input: &Input) {
    debugger.set_words(address(debugger, "GRID"), &input.jungle);
    for (node, words) in &input.list {
        debugger.set_words(*node, words);
    }
    if let Some(&(first, _)) = input.list.first() {
        let head = debugger.machine().peek(address(debugger, "BLOCKS"));
        debugger.set_words(head, &[first]);
    }
    for (register, value) in Reg::ALL.into_iter().zip(input.registers) {
        debugger.edit(Edit::Set(Location::Register(register), value));
    }
}

fn jungle(debugger: &Debugger, input: &Input) -> Vec<u16> {
    let mut words = vec![0; input.jungle.len()];
    debugger
        .machine()
        .peek_into(address(debugger, "GRID"), &mut words);
    words
}

/// Without blank lines, NULs and trailing spaces.
fn text_since(debugger: &Debugger, total: u64) -> String {
    let text = Console::decode(debugger.machine().console().since(total)).replace('\0', "");
    let lines = text.split(['\n', '\r']).map(str::trim_end);
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n")
}

/// Whether the program has written, since a step, to a word that is none of its variables.
fn has_strayed(machine: &Machine, step: u64) -> bool {
    machine.writes_since(step).any(|(address, write)| {
        let kind = machine.program().kind_at(address);
        write.by != Writer::System && matches!(kind, None | Some(WordKind::Instruction))
    })
}

fn call(debugger: &mut Debugger, label: &str, input: &Input, has_lives: bool) -> Outcome {
    let printed = debugger.machine().console().total();
    let start = debugger.machine().steps();
    debugger.call(address(debugger, label), &[]);
    // The main program loads the list's address just before this call. Other callers promise nothing.
    let codes = match label {
        "LOAD_JUNGLE" if input.registers[0] < 0x8000 => 0b001,
        "LOAD_JUNGLE" => 0b100,
        _ => 1 << (input.registers[6] % 3),
    };
    debugger.edit(Edit::Psr(debugger.machine().cpu().psr() & !7 | codes));
    let mut outcome = Outcome {
        has_ended: debugger.run(LIMIT) == Stop::Returned,
        words: jungle(debugger, input),
        called: debugger.machine().called().to_vec(),
        has_strayed: has_strayed(debugger.machine(), start),
        ..Outcome::default()
    };
    let registers = debugger.machine().cpu().registers();
    let is_refusal = matches!(label, "SAFE_MOVE" | "CAN_MOVE") && registers[1] == u16::MAX;
    let results = ROUTINES.iter().find(|row| row.0 == label).unwrap().1;
    for (index, &value) in registers[..7].iter().enumerate() {
        match index {
            2 if is_refusal && !has_lives => {}
            2 if is_refusal => outcome.other_registers.push(value),
            _ if results.contains(&index) => outcome.words.push(value),
            _ => outcome.other_registers.push(value),
        }
    }
    let text = text_since(debugger, printed);
    match label {
        "DISPLAY_JUNGLE" => outcome.fixed_text = text,
        "APPLY_MOVE" if !has_lives => outcome.words.push(text.is_empty().into()),
        "APPLY_MOVE" | "SIMBA_STATUS" => outcome.fixed_text = text.trim().to_lowercase(),
        _ => outcome.other_text = text,
    }
    outcome
}

fn play(debugger: &mut Debugger, input: &Input) -> Outcome {
    let mut outcome = Outcome::default();
    let mut keys = input.keys.iter();
    loop {
        let stop = debugger.run(LIMIT);
        outcome.words.extend(jungle(debugger, input));
        match keys.next() {
            Some(&key) if stop == Stop::Input => debugger.type_keys(&[key]),
            _ => {
                outcome.has_ended = stop == Stop::Halted;
                outcome.other_text = text_since(debugger, 0);
                return outcome;
            }
        }
    }
}
