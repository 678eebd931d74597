//! A submission in a machine, made ready to have its routines called.

use gridstep_grid::{Board, Cell, quote};
use gridstep_lc3::isa::{Instruction, USER_MEMORY};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Debugger, Edit, Goal, Location, Machine, Reg, SavedState, Stop, Unit};

use super::free_memory::FreeMemory;
use super::owners::Owners;
use super::{Options, Random, Routine, TestCase, boards};
use crate::scene::GRID_WORDS;
use crate::simba::load;
use crate::{Code, FileError, Layout, Scene, Settings, SourceFile, list};

pub(super) struct Harness {
    pub debugger: Debugger,
    pub layout: Layout,
    pub free_memory: FreeMemory,
    pub owners: Owners,
    /// The machine as the main program is about to make its first call.
    ready: SavedState,
    /// Registers that the main program points at memory, such as the stack pointer. Every call
    /// gets them, since a routine may rely on them.
    pub pointers: Vec<(Reg, u16)>,
}

/// The instructions that a main program may take to show and load a jungle of two nodes.
const BOOT_LIMIT: u64 = 300_000;

/// The seed of a game that starts with zeros, as Run does. Garbage can hide a fault too, by
/// happening to be a usable address.
pub(super) const NO_GARBAGE: u32 = 0;

impl Harness {
    /// The error is a sentence without its capital and full stop.
    pub fn new(
        mut units: Vec<Unit>,
        start: Option<u16>,
        options: &Options,
    ) -> Result<Harness, String> {
        let names: Vec<String> = units.iter().map(|unit| unit.name.clone()).collect();
        let in_words = |errors: Vec<FileError>| does_not_assemble(&names, &errors);
        load::errors_in(&units).map_err(in_words)?;
        let layout = Layout::find(&units, options.assignment)?;
        load::drop_lists(&mut units, layout.head);
        let program = load::link(units).map_err(in_words)?;
        let free_memory = FreeMemory::new(&program, layout.head)
            .ok_or("it uses so much memory that there is no room for a jungle's list")?;
        let settings = Settings {
            second_edition: options.second_edition,
            start,
            ..Settings::default()
        };
        let mut debugger = Debugger::new(program, settings.into());
        let mut harness = Harness {
            ready: debugger.save(),
            owners: Owners::new(debugger.machine(), &layout),
            debugger,
            layout,
            free_memory,
            pointers: Vec::new(),
        };
        harness.boot();
        Ok(harness)
    }

    pub fn machine(&self) -> &Machine {
        self.debugger.machine()
    }

    pub fn address_of(&self, label: &str) -> Option<u16> {
        self.layout.address_of(self.machine().program(), label)
    }

    /// The address of a label that is about to be called. An error is a sentence.
    pub fn entry(&self, label: &str) -> Result<u16, String> {
        let missing = || format!("The program has no label {}.", quote(label));
        self.address_of(label).ok_or_else(missing)
    }

    /// Refuses a board that has a piece from another game. An error is a sentence.
    pub fn accepts(&self, board: &Board) -> Result<(), String> {
        let assignment = self.layout.assignment;
        let mut pieces = Cell::all().map(|cell| board[cell]);
        match pieces.find(|&piece| !assignment.rules.allows(piece)) {
            None => Ok(()),
            Some(piece) => Err(format!(
                "The board has a {}, which is not part of {}. Choose another board.",
                piece.name(),
                assignment.name
            )),
        }
    }

    /// Puts the machine back as it was before the first call.
    pub fn forget_calls(&mut self) {
        self.debugger.restore(&self.ready);
    }

    /// Sets a case up, and pauses at the routine's first instruction. Returns the jungle it starts with.
    pub fn enter(&mut self, address: u16, case: &TestCase) -> Scene {
        let before = case.before(&self.layout);
        let mut edits = list_edits(case, self.layout.head);
        self.write_scene(&before, &mut edits);
        edits.push(Edit::Call(address));
        scramble(&mut edits, case.seed);
        let first_node = case.list.first().filter(|_| !case.is_loaded);
        let list = first_node.map(|&(address, _)| (Reg::R0, address));
        for &(register, value) in self.pointers.iter().chain(&list).chain(&case.registers) {
            edits.push(Edit::Set(Location::Register(register), value));
        }
        self.debugger.edit_all(&edits);
        // The main program loads R0 just before a call, so the condition codes follow R0.
        self.set_codes_by(Reg::R0);
        before
    }

    /// Writes a scene's grid, and adds the edits that write its variables.
    pub fn write_scene(&mut self, scene: &Scene, edits: &mut Vec<Edit>) {
        self.debugger.set_words(self.layout.grid, scene.grid());
        for spot in self.layout.variables() {
            edits.push(Edit::Set(
                Location::Memory(self.layout.address(spot)),
                scene[spot],
            ));
        }
    }

    /// Sets the condition codes as a load of the register would.
    pub fn set_codes_by(&mut self, register: Reg) {
        let sign = self.machine().register(register) as i16;
        let codes = 1 << (u16::from(sign <= 0) + u16::from(sign < 0));
        (self.debugger).edit(Edit::Psr(self.machine().cpu().psr() & !7 | codes));
    }

    /// Sets a game up, and pauses before the main program's first instruction.
    pub fn start_game(&mut self, case: &TestCase) {
        self.debugger.reset();
        let mut edits = list_edits(case, self.layout.head);
        if case.seed != NO_GARBAGE {
            scramble(&mut edits, case.seed);
        }
        self.debugger.edit_all(&edits);
    }

    /// Whether the last write of an address was a push, by `STR` through R6.
    pub fn is_pushed(&self, address: u16) -> bool {
        let machine = self.machine();
        let write = machine.last_write(Location::Memory(address));
        matches!(write.map(|write| write.by), Some(Writer::Instruction(at))
            if matches!(Instruction::decode(machine.peek(at)), Instruction::Str(_, Reg::R6, _)))
    }

    /// Runs on, and stops at a breakpoint on entering one of the chosen routines.
    pub fn run_to_entry(&mut self, is_chosen: fn(&Routine) -> bool, limit: u64) -> Stop {
        let routines = self.layout.assignment.routines.iter();
        let chosen = routines.filter(|routine| is_chosen(routine));
        let entries: Vec<u16> = chosen.filter_map(|r| self.address_of(r.name)).collect();
        for &entry in &entries {
            self.debugger.set_breakpoint(entry, None);
        }
        self.debugger.yield_on_keys = false;
        let stop = self.debugger.run(limit);
        for &entry in &entries {
            self.debugger.remove_breakpoint(entry);
        }
        stop
    }

    /// Runs the main program, to learn what it sets up for the routines.
    fn boot(&mut self) {
        let mut case = TestCase::new(boards::plain(Cell::default(), boards::last_cell()));
        self.free_memory.lay_list(&mut case, &mut Random::new(0));
        self.debugger.edit_all(&list_edits(&case, self.layout.head));
        let stop = self.run_to_entry(|_| true, BOOT_LIMIT);
        if !matches!(stop, Stop::Breakpoint(_)) {
            return;
        }
        self.debugger.set_goal(Goal::StepBack);
        self.debugger.run(BOOT_LIMIT);
        self.ready = self.debugger.save();
        self.pointers = [Reg::R4, Reg::R5, Reg::R6]
            .map(|r| self.pointer(r))
            .into_iter()
            .flatten()
            .collect();
        if self.pointer(Reg::R6).is_none() {
            let stack = self.stack_of_routines();
            self.pointers.extend(stack);
        }
        for &(_, address) in &self.pointers {
            self.free_memory.avoid(address);
        }
    }

    /// Finds a stack pointer that a routine sets up, since the starter's main program has no room
    /// to do it. A few moves are played, because the routines for moves may be the only ones to push.
    fn stack_of_routines(&mut self) -> Option<(Reg, u16)> {
        self.debugger.run(BOOT_LIMIT);
        let (register, top) = self.pointer(Reg::R6)?;
        self.debugger.type_keys(b"lii");
        self.debugger.run(BOOT_LIMIT);
        let is_in_grid = usize::from(top.wrapping_sub(self.layout.grid)) <= GRID_WORDS;
        (!is_in_grid && (self.is_pushed(top - 1) || self.is_pushed(top))).then_some((register, top))
    }

    /// A register that the program has pointed at user memory, or just past its end.
    fn pointer(&self, register: Reg) -> Option<(Reg, u16)> {
        let value = self.machine().program_cpu().register(register);
        (USER_MEMORY.start..=USER_MEMORY.end)
            .contains(&value)
            .then_some((register, value))
    }

    pub fn set(&mut self, address: u16, word: u16) {
        (self.debugger).edit(Edit::Set(Location::Memory(address), word));
    }
}

/// A program in a machine, from which any of its subroutines can be called.
pub(crate) struct Callable {
    pub debugger: Debugger,
    /// Where it keeps its jungle, if it has one.
    pub layout: Option<Layout>,
    /// See [`Harness::pointers`].
    pub pointers: Vec<(Reg, u16)>,
}

/// A jungle program, as its main program is about to make its first call.
pub(crate) fn callable_jungle(code: &Code, options: &Options) -> Result<Callable, String> {
    let mut harness = super::harness_for(code, options)?;
    harness.forget_calls();
    Ok(Callable {
        debugger: harness.debugger,
        layout: Some(harness.layout),
        pointers: harness.pointers,
    })
}

/// A program that has no jungle, before its first instruction. An error is as for [`Harness::new`].
pub(crate) fn callable(code: &Code, second_edition: bool) -> Result<Callable, String> {
    let units = Vec::from_iter(code.files.iter().map(SourceFile::unit));
    let names = Vec::from_iter(units.iter().map(|unit| unit.name.clone()));
    let program = (load::errors_in(&units).and_then(|()| load::link(units)))
        .map_err(|errors| does_not_assemble(&names, &errors))?;
    let settings = Settings {
        second_edition,
        start: code.settings.start,
        ..Settings::default()
    };
    Ok(Callable {
        debugger: Debugger::new(program, settings.into()),
        layout: None,
        pointers: Vec::new(),
    })
}

/// The edits that write a case's list, with room for those that set the rest up.
fn list_edits(case: &TestCase, head: u16) -> Vec<Edit> {
    let mut edits = Vec::with_capacity(case.list.len() * usize::from(list::NODE_WORDS) + 24);
    let mut next = 0;
    for &(address, cell) in case.list.iter().rev() {
        let [link, row, column, symbol] = list::node(next, cell, case.position.board[cell]);
        edits.extend_from_slice(&[
            Edit::Set(Location::Memory(address), link),
            Edit::Set(Location::Memory(address + 1), row),
            Edit::Set(Location::Memory(address + 2), column),
            Edit::Set(Location::Memory(address + 3), symbol),
        ]);
        next = address;
    }
    edits.push(Edit::Set(Location::Memory(head), next));
    edits
}

/// Adds the edits that fill every register but R7 with garbage, which is never zero.
pub(crate) fn scramble(edits: &mut Vec<Edit>, seed: u32) {
    let mut random = Random::new(seed);
    for &register in &Reg::ALL[..7] {
        let garbage = (random.next_u32() as u16).max(1);
        edits.push(Edit::Scramble(Location::Register(register), garbage));
    }
}

fn does_not_assemble(names: &[String], errors: &[FileError]) -> String {
    let FileError { file, diagnostic } = &errors[0];
    let mut words = String::from("it does not assemble: ");
    if names.len() > 1 {
        words += &format!("{}, ", names[*file]);
    }
    words += &format!("line {}: {}", diagnostic.line, diagnostic.message);
    if errors.len() > 1 {
        words += &format!(" (the first of {} errors)", errors.len());
    }
    words
}
