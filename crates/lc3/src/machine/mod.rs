//! The computer. Look at it here; run and change it through a [`Debugger`](crate::Debugger).
//!
//! It is deterministic: the same program, settings, keys and edits give the same states.

mod calls;
mod checks;
mod console;
mod cpu;
mod devices;
mod edit;
mod execute;
mod explain;
mod finding;
mod keyboard;
mod memory;
mod op;
mod quick;
mod slow_devices;
mod stack;
mod stand_in;
mod system;
mod transfer;

use std::sync::Arc;

use gridstep_language::Finding;

pub use calls::{Frame, FrameKind};
pub use console::Console;
pub use cpu::{Cpu, Write, Writer};
pub use edit::{Edit, Location};
pub use finding::{FindingCode, MAX_WARNINGS};
pub(crate) use keyboard::KeyLog;
pub use stand_in::StandIn;

use crate::isa::USER_MEMORY;
use crate::{Edition, Program, Reg};
use calls::CallStack;
use cpu::Word;
use keyboard::Keyboard;
use memory::{Flags, Image, Memory};
use slow_devices::SlowDevices;
use system::System;

/// How a machine behaves and starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub edition: Edition,
    /// Lets user mode touch system memory and the devices, as the 2nd edition always does.
    pub ignore_privilege: bool,
    /// Fills the registers and free memory with random values, in place of zeros.
    pub seed: Option<u64>,
    /// Where to start, in place of [`Program::entry`].
    pub entry: Option<u16>,
}

impl From<gridstep_language::Settings> for Settings {
    fn from(settings: gridstep_language::Settings) -> Self {
        Self {
            edition: match settings.second_edition {
                true => Edition::Second,
                false => Edition::Third,
            },
            ignore_privilege: settings.ignore_privilege,
            seed: settings.random_seed.map(u64::from),
            entry: settings.start,
        }
    }
}

/// An LC-3 with a program in it. Nothing that reads it has a side effect.
pub struct Machine {
    state: State,
    memory: Memory,
    pub(crate) keys: KeyLog,
    program: Arc<Program>,
    settings: Settings,
    system: Option<&'static System>,
    stand_ins: Vec<(u16, StandIn)>,
    fault: Option<Finding>,
    /// The run under way. An instruction ends it early by lowering `until`.
    run: RunLimits,
    /// The flags that take a fetch, or a load or store, off the fast path in the present mode.
    fetch_mask: Flags,
    access_mask: Flags,
}

/// Everything that changes in a run, but for memory.
#[derive(Clone)]
struct State {
    cpu: Cpu,
    steps: u64,
    /// The address of the last instruction.
    previous: u16,
    halted: bool,
    keyboard: Keyboard,
    console: Console,
    slow_devices: Option<Box<SlowDevices>>,
    calls: CallStack,
    /// Shared, since every checkpoint holds it and it seldom changes.
    warnings: Arc<Vec<Finding>>,
    /// Counts of conditional branches and of stores that changed a word, to tell waiting from work.
    branches_run: u64,
    changes: u64,
}

/// A machine at one moment. Snapshots share the pages of memory that did not change between them.
#[derive(Clone)]
pub(crate) struct Snapshot {
    state: State,
    image: Image,
}

/// How far [`Machine::run`] may go.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunLimits {
    pub until: u64,
    /// Ends the run when a return leaves fewer calls open than this.
    pub below_depth: usize,
    /// Marked addresses are passed over before this step.
    pub marks_from: u64,
}

/// Why the next instruction was not executed. It has had no effect, and can be tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)] // With an address beside it, a result then fits two registers.
pub(crate) enum Event {
    Halted,
    Input,
    Fault,
    /// A new warning is the last of [`Machine::findings`]. The next try passes it.
    Warning,
    Mark,
    /// The step went to entering a handler instead. This never leaves the machine.
    EnteredHandler,
}

impl Machine {
    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// How many instructions have run, trap code included. Entering a handler counts as one.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    pub fn is_halted(&self) -> bool {
        self.state.halted
    }

    /// The processor as it is.
    pub fn cpu(&self) -> &Cpu {
        &self.state.cpu
    }

    /// The processor as the program left it: inside a built-in trap, as it was at the `TRAP`.
    pub fn program_cpu(&self) -> &Cpu {
        self.state
            .calls
            .system_trap()
            .map_or(&self.state.cpu, |trap| &trap.cpu)
    }

    /// Short for `cpu().register(…)`.
    pub fn register(&self, register: Reg) -> u16 {
        self.state.cpu.register(register)
    }

    /// A word of memory, or what a device register would give.
    pub fn peek(&self, address: u16) -> u16 {
        self.peek_word(address).value()
    }

    /// Fills `words` as [`Machine::peek`] would from `start` on, but several times as fast.
    pub fn peek_into(&self, start: u16, words: &mut [u16]) {
        match self.plain_words(start, words.len()) {
            Some(held) => (words.iter_mut().zip(held)).for_each(|(word, own)| *word = own.value()),
            None => (words.iter_mut().enumerate())
                .for_each(|(offset, word)| *word = self.peek(start.wrapping_add(offset as u16))),
        }
    }

    /// Whether [`Machine::peek`] would give these words from `start` on.
    pub fn holds(&self, start: u16, words: &[u16]) -> bool {
        let mut is_same = true;
        self.each_difference(start, words, |_, _| is_same = false);
        is_same
    }

    /// Visits each of these words that memory does not hold, with its address from `start` on.
    pub(crate) fn each_difference(
        &self,
        start: u16,
        words: &[u16],
        mut visit: impl FnMut(u16, u16),
    ) {
        const GROUP: usize = 16;
        let mut compare = |offset: usize, held: u16| {
            if words[offset] != held {
                visit(start.wrapping_add(offset as u16), words[offset]);
            }
        };
        let held = self.plain_words(start, words.len()).unwrap_or_default();
        let groups = held.as_chunks::<GROUP>().0;
        for (index, (held, words)) in groups.iter().zip(words.as_chunks::<GROUP>().0).enumerate() {
            // With no early exit, a group is compared at once.
            if (0..GROUP).fold(0, |bits, at| bits | (held[at].value() ^ words[at])) != 0 {
                // A branch for each word would be mispredicted for each that differs.
                let bit = |at: usize| u32::from(held[at].value() != words[at]) << at;
                let mut differing = (0..GROUP).fold(0, |bits, at| bits | bit(at));
                while differing != 0 {
                    let at = differing.trailing_zeros() as usize % GROUP;
                    compare(index * GROUP + at, held[at].value());
                    differing &= differing - 1;
                }
            }
        }
        for offset in groups.len() * GROUP..words.len() {
            compare(offset, self.peek(start.wrapping_add(offset as u16)));
        }
    }

    /// A stretch of memory, unless it reaches the devices.
    fn plain_words(&self, start: u16, count: usize) -> Option<&[Word]> {
        let is_plain = usize::from(start) + count <= USER_MEMORY.end.into();
        is_plain.then(|| self.memory.words(start, count))
    }

    pub fn value(&self, location: Location) -> u16 {
        self.word(location).value()
    }

    /// False while the value is one that the program never set, or comes from one.
    pub fn is_set(&self, location: Location) -> bool {
        self.word(location).is_set()
    }

    /// What last wrote a register or word, found without a replay. `None` if nothing has.
    pub fn last_write(&self, location: Location) -> Option<Write> {
        self.last_write_in(&self.state.cpu, location)
    }

    /// As [`Machine::last_write`], with the registers of this processor.
    pub(crate) fn last_write_in(&self, cpu: &Cpu, location: Location) -> Option<Write> {
        let stamp = match location {
            Location::Register(register) => cpu.stamp(register),
            Location::Memory(address) => self.memory.stamp(address),
        };
        stamp.write(|address| self.is_system_code(address))
    }

    /// The last write of each word that an instruction after `step` wrote, by address.
    pub fn writes_since(&self, step: u64) -> impl Iterator<Item = (u16, Write)> {
        self.memory
            .written_since(step)
            .into_iter()
            .filter_map(|address| {
                let write = self.last_write(Location::Memory(address))?;
                (write.by != Writer::Edit).then_some((address, write))
            })
    }

    /// The subroutines that `JSR` and `JSRR` have entered since the last [`Edit::Call`], by address.
    pub fn called(&self) -> &[u16] {
        self.state.calls.called()
    }

    /// The open calls, outermost first. Of a very deep stack, only the innermost thousands.
    pub fn call_stack(&self) -> &[Frame] {
        self.state.calls.frames()
    }

    pub fn console(&self) -> &Console {
        &self.state.console
    }

    /// The keys that the program has not read yet.
    pub fn queued_keys(&self) -> impl ExactSizeIterator<Item = u8> {
        self.keys.after(self.state.keyboard.consumed)
    }

    /// The warnings so far, then the fault that the machine is stopped at, if any.
    pub fn findings(&self) -> impl DoubleEndedIterator<Item = &Finding> {
        self.state.warnings.iter().chain(&self.fault)
    }

    /// Whether the machine is running one of the built-in trap routines.
    pub fn in_system_trap(&self) -> bool {
        self.state.calls.system_trap().is_some()
    }

    pub fn is_system_code(&self, address: u16) -> bool {
        self.system
            .is_some_and(|system| system.code.contains(&address))
    }

    /// The built-in trap routines, with their source, for stepping into.
    pub fn system_program(&self) -> Option<&'static Program> {
        self.system.map(|system| &system.program)
    }

    pub(crate) fn new(program: Program, settings: Settings) -> Machine {
        let system = System::for_program(settings.edition, &program);
        let mut random = settings.seed.map(fastrand::Rng::with_seed);
        let mut junk = || random.as_mut().map_or(0, |random| random.u16(..));
        let entry = settings.entry.unwrap_or(program.entry());
        let state = State {
            cpu: Cpu::new(entry, &mut junk),
            steps: 0,
            previous: entry,
            halted: false,
            keyboard: Keyboard::default(),
            console: Console::default(),
            slow_devices: None,
            calls: CallStack::default(),
            warnings: Arc::default(),
            branches_run: 0,
            changes: 0,
        };
        let mut machine = Machine {
            state,
            memory: Memory::new(system.map(|system| &system.program), &program, junk),
            keys: KeyLog::default(),
            program: Arc::new(program),
            settings,
            system,
            stand_ins: Vec::new(),
            fault: None,
            run: RunLimits::default(),
            fetch_mask: 0,
            access_mask: 0,
        };
        machine.refresh_masks();
        machine
    }

    pub(crate) fn snapshot(&mut self) -> Snapshot {
        Snapshot {
            state: self.state.clone(),
            image: self.memory.image(),
        }
    }

    pub(crate) fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.state.clone();
        self.memory.restore(&snapshot.image);
        self.fault = None;
        self.refresh_masks();
    }

    /// Makes a run stop, with [`Event::Mark`], before the instruction at an address.
    pub(crate) fn set_mark(&mut self, address: u16, is_marked: bool) {
        self.memory.set_flag(address, memory::MARK, is_marked);
    }

    /// How many calls are open.
    pub(crate) fn depth(&self) -> usize {
        self.state.calls.depth()
    }

    /// The step at which the built-in trap that is running was about to be called.
    pub fn system_trap_start(&self) -> Option<u64> {
        self.state.calls.system_trap().map(|trap| trap.step)
    }

    /// Whether the last instruction returned from an [`Edit::Call`].
    pub(crate) fn has_just_returned(&self) -> bool {
        self.state.calls.returned_at == Some(self.state.steps)
    }

    fn word(&self, location: Location) -> Word {
        match location {
            Location::Register(register) => self.state.cpu.word(register),
            Location::Memory(address) => self.peek_word(address),
        }
    }

    /// Call after a change of mode or of the interrupt enable.
    fn refresh_masks(&mut self) {
        let is_guarded = self.settings.edition == Edition::Third && !self.settings.ignore_privilege;
        let guard = if is_guarded && self.state.cpu.is_user() {
            memory::PROTECTED
        } else {
            0
        };
        let check_keyboard_interrupt = if self.state.keyboard.interrupts_enabled {
            memory::ANY
        } else {
            0
        };
        self.access_mask = guard | memory::DEVICE;
        self.fetch_mask = guard | check_keyboard_interrupt | memory::DATA | memory::MARK;
    }
}

impl Snapshot {
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    /// The heap that a run of snapshots holds, counting what neighbours share once.
    pub fn bytes<'a>(snapshots: impl Iterator<Item = &'a Snapshot>) -> usize {
        let mut before: Option<&Image> = None;
        let sizes = snapshots.map(|Snapshot { state, image }| {
            let rest = size_of::<Snapshot>()
                + state.console.tail().len()
                + size_of_val(state.calls.frames());
            rest + image.bytes_beyond(before.replace(image))
        });
        sizes.sum()
    }
}
