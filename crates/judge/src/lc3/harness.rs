//! An LC-3 program in a machine, ready to be run or to have its subroutines called.

use std::collections::BTreeSet;
use std::ops::Range;

use gridstep_language::{Finding, Goal, Settings, Stop};
use gridstep_lc3::machine::{Console, FrameKind, Writer};
use gridstep_lc3::{
    Debugger, Edit, Interactive, Location, Machine, Reg, SavedState, Unit, WordKind,
};
use gridstep_text::quote;

use super::{Blame, Clue, Setting, Symptom, Why, does_not_assemble, link, runaway, word_at};
use crate::output::{MAX_OUTPUT, too_much_output};
use crate::slices::pause;
use crate::{Build, Loaded, Options};

/// The instructions in a slice of a few milliseconds.
pub const SLICE: u64 = 200_000;

/// What `HALT` prints, which is no part of a program's own output.
const HALTING_LINE: &str = "\n----- Halting the processor -----\n";

/// A call's garbage in R6 lies here, below the display, so that a stack which the main program would
/// have set up does not pass or crash by luck.
const STACKS: Range<u16> = 0xB800..0xBF00;

pub struct Harness {
    pub debugger: Debugger,
    /// The machine that each call starts from.
    ready: SavedState,
    /// Registers that the main program points at memory, such as the stack pointer. Every call
    /// gets them, since a subroutine may rely on them.
    pub pointers: Vec<(Reg, u16)>,
    /// How many of the last files are the lecturer's.
    pub provided_files: usize,
}

/// How a case begins.
pub struct Entry<'a> {
    /// The subroutine's label. Without one, the whole program is run.
    pub call: Option<&'a str>,
    pub set: &'a [Setting],
    pub keys: &'a str,
    /// Whether the program must halt. Otherwise it may wait for another key, or be stopped at a limit.
    pub halts: bool,
    /// The steps that the case is allowed, which its keys are spread over. One run may be given fewer or more.
    pub limit: u64,
    /// Chooses the garbage in the registers that are not set.
    pub seed: u32,
}

/// What happened in a run.
pub struct Ran {
    /// The step at which it began.
    pub from: u64,
    pub output: String,
    /// Why it did not end as it should, by returning or halting.
    pub symptom: Option<Symptom>,
    /// Whether it used up its limit.
    pub is_endless: bool,
    pub findings: Vec<Finding>,
}

impl Harness {
    /// The program has the privilege that its settings give it. The error is the end of a sentence.
    pub fn new(build: &Build, options: Options) -> Result<Harness, String> {
        let is_privileged = build.code().settings.ignore_privilege;
        Harness::load(build, build.units().to_vec(), options, is_privileged)
    }

    /// For a built-in assignment, which changes what the files load and gives no privilege.
    pub fn with_units(
        build: &Build,
        units: Vec<Unit>,
        options: Options,
    ) -> Result<Harness, String> {
        Harness::load(build, units, options, false)
    }

    fn load(
        build: &Build,
        units: Vec<Unit>,
        options: Options,
        ignore_privilege: bool,
    ) -> Result<Harness, String> {
        let program =
            link(units).map_err(|errors| does_not_assemble(build, &errors).unwrap_or_default())?;
        let settings = Settings {
            second_edition: options.second_edition,
            ignore_privilege,
            start: build.code().settings.start,
            ..Settings::default()
        };
        let mut debugger = Debugger::new(program, settings.into());
        Ok(Harness {
            ready: debugger.save(),
            debugger,
            pointers: Vec::new(),
            provided_files: 0,
        })
    }

    pub fn machine(&self) -> &Machine {
        self.debugger.machine()
    }

    /// The error is the end of a sentence.
    pub fn address_of(&self, label: &str) -> Result<u16, String> {
        (self.addresses_of(label).next())
            .ok_or_else(|| format!("the program has no label {}", quote(label)))
    }

    /// As [`Harness::address_of`]. Another file may keep the subroutine's address under the same label.
    pub fn routine(&self, label: &str) -> Result<u16, String> {
        let program = self.machine().program();
        let is_code = |&address: &u16| program.kind_at(address) == Some(WordKind::Instruction);
        (self.addresses_of(label).find(is_code)).map_or_else(|| self.address_of(label), Ok)
    }

    /// The lecturer's files come first, since a student may happen to use one of their labels.
    fn addresses_of(&self, label: &str) -> impl Iterator<Item = u16> {
        let (own, provided) = self.own_and_provided();
        (provided.iter().chain(own))
            .filter_map(|unit| Some(unit.assembly.symbols.get(label)?.address))
    }

    fn own_and_provided(&self) -> (&[Unit], &[Unit]) {
        let units = self.machine().program().units();
        units.split_at(units.len().saturating_sub(self.provided_files))
    }

    /// Makes the machine as it is now the one that each call starts from.
    pub fn start_calls_here(&mut self) {
        self.ready = self.debugger.save();
    }

    /// Puts the machine back as it was before the first call.
    pub fn forget_calls(&mut self) {
        self.debugger.restore(&self.ready);
    }

    /// Adds the edits that call an address, with garbage in every register but the pointers.
    pub fn add_call(&self, edits: &mut Vec<Edit>, address: u16, seed: u32) {
        edits.push(Edit::Call(address));
        scramble(edits, seed);
        let point =
            |&(register, value): &(Reg, u16)| Edit::Set(Location::Register(register), value);
        edits.extend(self.pointers.iter().map(point));
    }

    /// Sets a case up, and pauses at its first instruction. The error is the end of a sentence.
    pub fn enter(&mut self, entry: &Entry) -> Result<(), String> {
        let mut edits = Vec::new();
        match entry.call {
            Some(label) => {
                self.forget_calls();
                self.add_call(&mut edits, self.routine(label)?, entry.seed);
                if self.pointers.iter().all(|&(own, _)| own != Reg::R6) {
                    let top = STACKS.start + (entry.seed % STACKS.len() as u32) as u16;
                    edits.push(Edit::Scramble(Location::Register(Reg::R6), top));
                }
            }
            None => {
                self.debugger.reset();
                scramble(&mut edits, entry.seed);
            }
        }
        let words = self.resolve(entry.set)?;
        edits.extend(words.iter().map(|one| Edit::Set(one.location, one.value)));
        self.debugger.edit_all(&edits);
        self.debugger.type_keys(entry.keys.as_bytes());
        self.debugger.spread_keys(entry.limit);
        self.debugger.begin_case();
        Ok(())
    }

    /// Runs the case that has been entered, for at most `limit` instructions, and leaves the machine where it stopped.
    pub async fn run_forwards(&mut self, entry: &Entry<'_>, limit: u64) -> Stop {
        let (printed, mut left) = (self.machine().console().total(), limit);
        // Output that is cut short is judged by its start, which the console must still have.
        let slice = match entry.halts {
            true => SLICE,
            false => Console::KEPT as u64,
        };
        loop {
            let stop = self.debugger.run(left.min(slice));
            left -= left.min(slice);
            pause().await;
            if stop != Stop::Budget || left == 0 || self.is_flooded_since(printed) {
                return stop;
            }
        }
    }

    /// Whether the case that has been entered comes to one of these addresses in a state that is sought.
    pub async fn run_to(
        &mut self,
        addresses: &BTreeSet<u16>,
        limit: u64,
        is_sought: impl Fn(&Machine) -> bool,
    ) -> bool {
        let (mut next_pause, end) = (self.machine().steps(), self.machine().steps() + limit);
        for &address in addresses {
            self.debugger.set_breakpoint(address, None);
        }
        let is_found = loop {
            let now = self.machine().steps();
            if now >= next_pause {
                next_pause = now + SLICE / 10;
                pause().await;
            }
            match self.debugger.run(SLICE.min(end - now)) {
                Stop::Breakpoint if is_sought(self.machine()) => break true,
                Stop::Breakpoint | Stop::Budget if self.machine().steps() < end => {}
                _ => break false,
            }
        };
        for &address in addresses {
            self.debugger.remove_breakpoint(address);
        }
        is_found
    }

    fn is_flooded_since(&self, printed: u64) -> bool {
        self.machine().console().total() - printed > (MAX_OUTPUT + HALTING_LINE.len()) as u64
    }

    /// As [`Harness::run_forwards`], but it leaves the program's own registers, and tells what happened.
    pub async fn run(&mut self, entry: &Entry<'_>, limit: u64) -> Ran {
        let (from, printed) = (self.machine().steps(), self.machine().console().total());
        let stop = self.run_forwards(entry, limit).await;
        let output = self.machine().console().since(printed);
        let most = if entry.halts { usize::MAX } else { MAX_OUTPUT };
        let output = Console::decode(&output[..output.len().min(most)]);
        let findings = self.machine().findings().filter(|one| one.step >= from);
        let findings = findings.cloned().collect();
        let mut symptom = match (&stop, entry.call) {
            (Stop::Input | Stop::Budget, None) if !entry.halts => {
                if let Some(trap) = self.machine().system_trap_start() {
                    self.go_back(Goal::Seek(trap));
                }
                None
            }
            _ if self.is_flooded_since(printed) => {
                Some(Symptom::new(too_much_output(), Clue::None))
            }
            (Stop::Halted, None) => {
                self.go_back(Goal::StepBack);
                // As when a case makes the call, a subroutine may not end the run for its caller.
                let is_early = entry.halts && self.is_called_by_provided_file();
                runaway(self.machine(), &stop, from, limit).filter(|_| is_early)
            }
            _ => runaway(self.machine(), &stop, from, limit),
        };
        if let (Some(symptom), Stop::Input, None) = (&mut symptom, &stop, entry.call) {
            symptom.words = "it waits for another key when the input has run out".into();
        }
        Ran {
            from,
            output: output.strip_suffix(HALTING_LINE).unwrap_or(&output).into(),
            symptom,
            is_endless: stop == Stop::Budget,
            findings,
        }
    }

    /// The instruction that a clue leads to, in a run that began at step `from`.
    pub fn blame(&self, clue: Clue, from: u64) -> Option<Blame> {
        let (address, why) = match clue {
            Clue::Event { address, why, .. } => (address, why),
            Clue::Value(location) => {
                let write = self.machine().last_write(location)?;
                match write.by {
                    Writer::Instruction(address) if write.step > from => (address, Why::Wrote),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(Blame {
            address,
            why,
            is_call: false,
        })
    }

    /// Hands the case that has been set up to a person, who cannot step back past its start.
    pub fn debug(mut self) -> Loaded {
        self.debugger.begin_case();
        Loaded::new(Interactive::new(self.debugger))
    }

    /// The code of a trap changes registers, so they are read as they were before it.
    fn go_back(&mut self, goal: Goal) {
        self.debugger.set_goal(goal);
        while self.debugger.run(SLICE) == Stop::Budget {}
    }

    /// Whether the machine is in the student's code, inside a call that a provided file made.
    fn is_called_by_provided_file(&self) -> bool {
        let machine = self.machine();
        !self.is_provided(machine.program_cpu().pc())
            && machine.call_stack().iter().any(|call| {
                call.kind == FrameKind::Subroutine
                    && self.is_provided(call.return_to.wrapping_sub(1))
            })
    }

    fn is_provided(&self, address: u16) -> bool {
        (self.own_and_provided().1.iter()).any(|unit| word_at(&unit.assembly, address).is_some())
    }

    /// Whether one of the student's files loads a word at an address.
    pub fn is_own(&self, address: u16) -> bool {
        self.machine().program().kind_at(address).is_some() && !self.is_provided(address)
    }
}

/// Adds the edits that fill every register but R7 with garbage, which is never zero.
pub fn scramble(edits: &mut Vec<Edit>, seed: u32) {
    let mut random = fastrand::Rng::with_seed(seed.into());
    for &register in &Reg::ALL[..7] {
        let garbage = (random.u32(..) as u16).max(1);
        edits.push(Edit::Scramble(Location::Register(register), garbage));
    }
}
