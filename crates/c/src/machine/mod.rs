//! The checked machine.
//!
//! `quick` runs instructions for as long as nothing is unusual. At the first that is, it stops
//! with that instruction not begun, and `careful` runs it, making any finding.

mod access;
mod careful;
mod decode;
mod finding;
mod host;
mod layout;
mod leftover;
mod lookout;
mod memory;
mod quick;
mod stack;
mod unset;

pub use decode::{Listing, Marks, PAUSE};
pub use finding::site;
pub use layout::{Shape, Type};
pub use lookout::{Lookout, Touch, overlap};
pub use memory::{Kind, Memory, Object};
pub use stack::{StackFrame, Statement, Word};

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use gridstep_language::{Finding, Place};

use crate::library::{self, Argument, Interruption, Library};
use crate::program::{Op, Pc, Program, Static};
use stack::Stack;

/// Handling this many bytes takes one step from a budget, so that large copies cannot hang a page.
const BYTES_PER_STEP: u64 = 1024;

/// What a run is given, apart from its standard input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The files that the program can open, by name.
    pub files: Vec<(String, Vec<u8>)>,
    /// `argv`, after the program's name.
    pub arguments: Vec<String>,
    /// With a seed, memory that was never set holds garbage in place of zeros.
    pub garbage_seed: Option<u64>,
    /// `argv[0]`, in place of `./a.out`.
    pub command: Option<String>,
    /// What the first this many sources print is [told from the rest](crate::Debugger::own_printing).
    pub own_files: usize,
}

/// Some of the output, and the line that began to print it.
#[derive(Clone, Debug)]
pub struct Printing {
    pub bytes: std::ops::Range<usize>,
    pub place: Place,
}

/// Names a variable or a block of the heap. It is the same in every run of one program and setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectKey(pub(crate) u64);

pub struct Machine {
    pub state: State,
    pub library: Library,
}

/// All that a run changes, apart from the library.
#[derive(Clone)]
pub struct State {
    pub program: Arc<Program>,
    pub pc: Pc,
    /// How many steps have begun.
    pub steps: u64,
    /// The statement that the innermost call is in, or has just finished.
    pub statement: Statement,
    pub stack: Stack,
    pub memory: Memory,
    pub findings: Vec<Finding>,
    pub end: Option<End>,
    /// As in [`Setup`], and what those files have printed.
    own_files: usize,
    pub own_printing: Vec<Printing>,
    /// The instructions that have made a warning, in order, so that a repeat costs little.
    warned: Vec<(Pc, &'static str)>,
    /// What each instruction that has read unset memory last read.
    unset_reads: BTreeMap<Pc, unset::Read>,
    /// The run of reads outside an object that each instruction is on.
    strays: BTreeMap<Pc, access::Straying>,
    /// The newline that a `%c` has taken, until a test depends on it.
    leftover: Option<leftover::Leftover>,
    /// The latest call of the library that has returned.
    last_call: Pc,
    /// A step, and how often the prelude's loops have turned in it.
    turns: (u64, u32),
    /// The bytes that the current instruction has handled.
    effort: usize,
    /// The bytes that all earlier instructions have handled.
    handled: u64,
    /// Empty between calls of the library. It is kept so that a call need not allocate.
    arguments: Vec<Argument>,
    /// Where the heap last had no room for a block, and the block's size.
    pub refused_block: Option<(Place, u64)>,
    /// If a full heap is to drop old blocks: those that each instruction asked for, oldest first.
    pub droppable: Option<BTreeMap<Pc, VecDeque<u64>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exit(i32),
    /// The last finding says why.
    Fault,
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// Between two steps.
    Step,
    /// After an instruction that made a warning.
    Warning,
    /// Inside a step, where the lookout has seen something.
    Sight,
    Input,
    End,
}

pub struct Snapshot {
    pub state: State,
    library: library::Snapshot,
}

impl Machine {
    /// A machine that has set the globals and come to the first step.
    pub fn new(program: Arc<Program>, setup: Setup) -> Machine {
        let mut memory = Memory::new(setup.garbage_seed);
        for object in &program.statics {
            match *object {
                Static::Variable { variable, size } => {
                    memory.add_lasting(Kind::Variable(variable), vec![0; size as usize])
                }
                Static::Text(ref bytes) => memory.add_lasting(Kind::Text, bytes.clone()),
            };
        }
        if let Some(address) = program.arguments {
            let command = setup.command.unwrap_or("./a.out".into());
            let given = (std::iter::once(&command).chain(&setup.arguments))
                .map(|word| program.encoding.encode(word));
            pass_arguments(&mut memory, address, given);
        }
        let state = State {
            program,
            pc: 0,
            steps: 0,
            statement: Statement::default(),
            stack: Stack::new(),
            memory,
            findings: Vec::new(),
            end: None,
            own_files: setup.own_files,
            own_printing: Vec::new(),
            warned: Vec::new(),
            unset_reads: BTreeMap::new(),
            strays: BTreeMap::new(),
            leftover: None,
            last_call: 0,
            turns: (0, 0),
            effort: 0,
            handled: 0,
            arguments: Vec::new(),
            refused_block: None,
            droppable: None,
        };
        let library = Library::new(setup.files, state.program.encoding)
            .with_seed(setup.garbage_seed.unwrap_or(0));
        let mut machine = Machine { state, library };
        while machine.run(0, &mut 0, &mut Lookout::default()) == Pause::Warning {}
        machine
    }

    /// Runs until `steps` steps are done, the budget is spent, or the lookout has seen something.
    /// A mark on the first instruction is passed, so that a run can leave the one that it paused at.
    pub fn run(&mut self, steps: u64, budget: &mut u64, lookout: &mut Lookout) -> Pause {
        let program = Arc::clone(&self.state.program);
        self.state.memory.watch(lookout);
        let mut is_resuming = true;
        while self.state.end.is_none() {
            let state = &mut self.state;
            let (before, findings) = (state.steps, state.findings.len());
            let limit = steps.min(before.saturating_add(*budget));
            let is_marked = state.run_quickly(lookout, std::mem::take(&mut is_resuming), limit);
            *budget -= state.steps - before;
            let op = match state.program.code[state.pc as usize] {
                Op::Step => return Pause::Step,
                _ if is_marked => return Pause::Sight,
                Op::Return { .. } if state.stack.calls.len() <= lookout.floor => {
                    return Pause::Sight;
                }
                op => op,
            };
            let outcome = state.run_carefully(op, &program, &mut self.library);
            lookout.seen = (state.memory.touch.take()).map(|touch| (touch, state.statement));
            match outcome {
                Ok(()) => {}
                Err(Interruption::NeedsInput) => return Pause::Input,
                Err(Interruption::Exit(status)) => {
                    self.library.flush_files();
                    state.end = Some(End::Exit(status));
                }
                Err(Interruption::Fault(problem)) => state.fault(*problem),
            }
            let work = state.work();
            state.handled += std::mem::take(&mut state.effort) as u64;
            *budget = budget.saturating_sub(state.work() - work);
            if state.findings.len() > findings && state.end.is_none() {
                return Pause::Warning;
            }
            if lookout.seen.is_some() && state.end.is_none() {
                return Pause::Sight;
            }
        }
        Pause::End
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            state: self.state.clone(),
            library: self.library.snapshot(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.state.clone();
        self.library.restore(&snapshot.library);
    }
}

/// Makes `argv` and its strings, each an object of its own, where the call of `main` finds them.
fn pass_arguments(memory: &mut Memory, address: u64, words: impl Iterator<Item = Vec<u8>>) {
    let add = |word| memory.add_lasting(Kind::Library("argv[…]"), [word, vec![0]].concat());
    let pointers = Vec::from_iter(words.map(add));
    let list = pointers
        .iter()
        .chain(&[0])
        .flat_map(|one| one.to_le_bytes());
    let list = memory.add_lasting(Kind::Library("argv"), list.collect());
    memory.store(address, (pointers.len() as u64).to_le_bytes());
    memory.store(address + 8, list.to_le_bytes());
}

impl State {
    /// The steps so far, and one more for each kB that they have handled.
    pub fn work(&self) -> u64 {
        self.steps + self.handled / BYTES_PER_STEP
    }

    pub fn is_between_steps(&self) -> bool {
        self.end.is_none() && matches!(self.program.code[self.pc as usize], Op::Step)
    }

    /// About how much memory a copy takes.
    pub fn size(&self) -> usize {
        self.memory.size() + self.stack.size()
    }
}
