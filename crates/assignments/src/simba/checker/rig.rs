//! The LC-3 harness, with all that it takes to put a jungle in the program's memory.

use gridstep_grid::{Board, Cell};
use gridstep_judge::lc3::{Harness, errors_in_words, scramble};
use gridstep_judge::{Build, Options, Unchecked};
use gridstep_language::{Goal, Stop};
use gridstep_lc3::isa::{Instruction, USER_MEMORY};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Edit, Location, Machine, Reg};
use gridstep_text::quote;

use super::changes::Change;
use super::free_memory::FreeMemory;
use super::owners::Owners;
use super::{Random, Routine, TestCase, boards};
use crate::simba::scene::GRID_WORDS;
use crate::simba::{JungleLayout, Scene, Variant, list, load};

/// A program under test: its harness, and what is known of where it keeps things.
pub(super) struct Rig {
    pub harness: Harness,
    pub layout: JungleLayout,
    pub free_memory: FreeMemory,
    pub owners: Owners,
    /// The change that is being tried on the program, if any. Such a run leaves no trace in the
    /// report, and is given up sooner.
    pub trial: Option<Change>,
}

/// The instructions that a main program may take to show and load a jungle of two nodes.
const BOOT_LIMIT: u64 = 300_000;

/// The seed of a game that starts with zeros, as Run does. Garbage can hide a fault too, by
/// happening to be a usable address.
pub(super) const NO_GARBAGE: u32 = 0;

impl Rig {
    pub fn new(
        variant: &'static Variant,
        build: &Build,
        options: Options,
    ) -> Result<Rig, Unchecked> {
        errors_in_words(build).map_or(Ok(()), Err)?;
        let mut units = build.units().to_vec();
        let layout = JungleLayout::find(&units, variant)?;
        load::drop_lists(&mut units, layout.head);
        let harness = Harness::with_units(build, units, options)?;
        let mut rig = Rig {
            free_memory: FreeMemory::new(harness.machine().program(), layout.head).ok_or(
                Unchecked::by_gridstep(
                    "it uses so much memory that there is no room for a jungle's list",
                ),
            )?,
            owners: Owners::new(harness.machine(), &layout),
            trial: None,
            harness,
            layout,
        };
        rig.boot();
        Ok(rig)
    }

    pub fn machine(&self) -> &Machine {
        self.harness.machine()
    }

    /// The instructions that a run may take. Many trials never end, and sane code needs far fewer.
    pub fn limit(&self, usual: u64) -> u64 {
        self.trial.map_or(usual, |_| usual / 8)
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
        let variant = self.layout.variant;
        let mut pieces = Cell::all().map(|cell| board[cell]);
        match pieces.find(|&piece| !variant.rules.allows(piece)) {
            None => Ok(()),
            Some(piece) => Err(format!(
                "The board has a {}, which is not part of {}. Choose another board.",
                piece.name(),
                variant.name
            )),
        }
    }

    /// Sets a case up, and pauses at the routine's first instruction. Returns the jungle it starts with.
    pub fn enter(&mut self, address: u16, case: &TestCase) -> Scene {
        let before = case.before(&self.layout);
        let mut edits = list_edits(case, self.layout.head);
        self.write_scene(&before, &mut edits);
        self.harness.add_call(&mut edits, address, case.seed);
        let first_node = case.list.first().filter(|_| !case.is_loaded);
        let list = first_node.map(|&(address, _)| (Reg::R0, address));
        for &(register, value) in list.iter().chain(&case.registers) {
            edits.push(Edit::Set(Location::Register(register), value));
        }
        self.harness.debugger.edit_all(&edits);
        // The main program loads R0 just before a call, so the condition codes follow R0.
        self.set_codes_by(Reg::R0);
        before
    }

    /// Writes a scene's grid, and adds the edits that write its variables.
    pub fn write_scene(&mut self, scene: &Scene, edits: &mut Vec<Edit>) {
        self.harness
            .debugger
            .set_words(self.layout.grid, scene.grid());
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
        (self.harness.debugger).edit(Edit::Psr(self.machine().cpu().psr() & !7 | codes));
    }

    /// Sets a game up, and pauses before the main program's first instruction.
    pub fn start_game(&mut self, case: &TestCase) {
        self.harness.debugger.reset();
        if let Some(Change { address, word }) = self.trial {
            self.set(address, word);
        }
        let mut edits = list_edits(case, self.layout.head);
        if case.seed != NO_GARBAGE {
            scramble(&mut edits, case.seed);
        }
        self.harness.debugger.edit_all(&edits);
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
        let routines = self.layout.variant.routines.iter();
        let chosen = routines.filter(|routine| is_chosen(routine));
        let entries: Vec<u16> = chosen.filter_map(|r| self.address_of(r.name)).collect();
        for &entry in &entries {
            self.harness.debugger.set_breakpoint(entry, None);
        }
        self.harness.debugger.yield_on_keys = false;
        let stop = self.harness.debugger.run(limit);
        for &entry in &entries {
            self.harness.debugger.remove_breakpoint(entry);
        }
        stop
    }

    /// Runs the main program, to learn what it sets up for the routines.
    fn boot(&mut self) {
        let mut case = TestCase::new(boards::plain(Cell::default(), boards::last_cell()));
        self.free_memory.lay_list(&mut case, &mut Random::new(0));
        self.harness
            .debugger
            .edit_all(&list_edits(&case, self.layout.head));
        let stop = self.run_to_entry(|_| true, BOOT_LIMIT);
        if !matches!(stop, Stop::Breakpoint) {
            return;
        }
        self.harness.debugger.set_goal(Goal::StepBack);
        self.harness.debugger.run(BOOT_LIMIT);
        self.harness.start_calls_here();
        self.harness.pointers = [Reg::R4, Reg::R5, Reg::R6]
            .map(|r| self.pointer(r))
            .into_iter()
            .flatten()
            .collect();
        if self.pointer(Reg::R6).is_none() {
            let stack = self.stack_of_routines();
            self.harness.pointers.extend(stack);
        }
        for &(_, address) in &self.harness.pointers {
            self.free_memory.avoid(address);
        }
    }

    /// Finds a stack pointer that a routine sets up, since the starter's main program has no room
    /// to do it. A few moves are played, because the routines for moves may be the only ones to push.
    fn stack_of_routines(&mut self) -> Option<(Reg, u16)> {
        self.harness.debugger.run(BOOT_LIMIT);
        let (register, top) = self.pointer(Reg::R6)?;
        self.harness.debugger.type_keys(b"lii");
        self.harness.debugger.run(BOOT_LIMIT);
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
        (self.harness.debugger).edit(Edit::Set(Location::Memory(address), word));
    }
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
