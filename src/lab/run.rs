//! One machine, from loading to its last step.

use gridstep_course::{Code, Feed, Layout, Loaded, Mismatch, SourceFile};
use gridstep_grid::{Board, Level};
use gridstep_lc3::machine::Cpu;
use gridstep_lc3::{Condition, Debugger, Edit, FindingCode, Goal, Location, Machine, Reg, Stop};

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// Loaded, and untouched.
    Ready,
    Running,
    /// Never with [`Stop::Budget`]. A pause is [`Stop::Done`].
    Stopped(Stop),
}

pub struct Run {
    loaded: Loaded,
    pub status: Status,
    /// Whether the goal is a run, which keeps to the chosen speed, and not a step or a journey.
    pub is_paced: bool,
    files: Vec<SourceFile>,
    board: Board,
    /// Memory and then the registers, when the machine last set off.
    before: Vec<u16>,
}

impl Run {
    pub fn new(mut loaded: Loaded, code: &Code, level: &Level) -> Self {
        loaded.debugger.pause_on_warnings = true;
        if let Feed::Fed(referee) = &mut loaded.feed {
            referee.pause_on_mismatch = false;
        }
        Self {
            loaded,
            status: Status::Ready,
            is_paced: false,
            files: code.files.clone(),
            board: level.board,
            before: Vec::new(),
        }
    }

    pub fn debugger(&self) -> &Debugger {
        &self.loaded.debugger
    }

    pub fn machine(&self) -> &Machine {
        self.debugger().machine()
    }

    /// The processor as the person sees it: a trap that is passed over leaves no trace.
    pub fn cpu(&self) -> &Cpu {
        match self.debugger().step_into_traps {
            true => self.machine().cpu(),
            false => self.machine().program_cpu(),
        }
    }

    pub fn value(&self, location: Location) -> u16 {
        match location {
            Location::Register(register) => self.cpu().register(register),
            Location::Memory(address) => self.machine().peek(address),
        }
    }

    /// Whether a value differs from when the machine last set off.
    pub fn has_changed(&self, location: Location) -> bool {
        let index = match location {
            Location::Memory(address) => usize::from(address),
            Location::Register(register) => 0x1_0000 + register.index(),
        };
        self.before
            .get(index)
            .is_some_and(|&before| before != self.value(location))
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.loaded.layout.as_ref()
    }

    pub fn feed(&self) -> &Feed {
        &self.loaded.feed
    }

    pub fn mismatch(&self) -> Option<&Mismatch> {
        match self.feed() {
            Feed::Fed(referee) => referee.mismatch(self.machine()),
            _ => None,
        }
    }

    /// Whether it is running, or would be if it had a key.
    pub fn is_going(&self) -> bool {
        matches!(self.status, Status::Running | Status::Stopped(Stop::Input))
    }

    pub fn is_built_from(&self, code: &Code, level: &Level) -> bool {
        self.files == code.files && (self.layout().is_none() || self.board == level.board)
    }

    pub(super) fn aim(&mut self, goal: Goal, is_paced: bool) {
        self.loaded.debugger.set_goal(goal);
        self.is_paced = is_paced;
        self.set_off();
    }

    pub(super) fn pause(&mut self) {
        self.loaded.debugger.set_goal(Goal::Continue);
        self.status = Status::Stopped(Stop::Done);
    }

    pub(super) fn type_keys(&mut self, keys: &[u8]) {
        self.loaded.debugger.type_keys(keys);
        match self.status {
            Status::Stopped(Stop::Input) => self.set_off(),
            Status::Ready => self.pause(),
            _ => {}
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.remember();
        self.loaded.debugger.edit(edit);
        match self.is_going() {
            true => self.status = Status::Running,
            false => self.pause(),
        }
    }

    pub(super) fn advance(&mut self, budget: u64) {
        let Loaded { debugger, feed, .. } = &mut self.loaded;
        let stop = match feed {
            Feed::Fed(referee) => referee.run(debugger, budget),
            _ => debugger.run(budget),
        };
        if stop != Stop::Budget {
            self.status = Status::Stopped(stop);
        }
    }

    /// One of the program's instructions: a trap that is passed over counts as one.
    pub(super) fn advance_one(&mut self) {
        const LONGEST_TRAP: usize = 2000;
        for _ in 0..LONGEST_TRAP {
            if self.status == Status::Running {
                self.advance(1);
            }
            if self.debugger().step_into_traps || !self.machine().in_system_trap() {
                break;
            }
        }
    }

    /// A breakpoint whose condition cannot be read always stops.
    pub(super) fn arm(
        &mut self,
        breakpoints: &[(u16, String)],
        watches: &[Location],
        muted: &[(FindingCode, u16)],
        steps_into_traps: bool,
    ) {
        let debugger = &mut self.loaded.debugger;
        debugger.step_into_traps = steps_into_traps;
        while let Some(address) = debugger.breakpoints().last().map(|old| old.address) {
            debugger.remove_breakpoint(address);
        }
        for (address, condition) in breakpoints {
            let condition = Condition::parse(condition, debugger.machine().program());
            debugger.set_breakpoint(*address, condition.ok());
        }
        while let Some(&location) = debugger.watchpoints().last() {
            debugger.unwatch(location);
        }
        watches
            .iter()
            .for_each(|&location| debugger.watch(location));
        muted
            .iter()
            .for_each(|&(code, address)| debugger.mute(code, address));
    }

    fn set_off(&mut self) {
        self.remember();
        self.status = Status::Running;
    }

    fn remember(&mut self) {
        let memory = (0..=u16::MAX).map(Location::Memory);
        let locations = memory.chain(Reg::ALL.map(Location::Register));
        self.before = locations.map(|location| self.value(location)).collect();
    }
}
