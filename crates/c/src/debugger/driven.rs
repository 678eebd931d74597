//! What a checker asks of a run: whether it recurses, and whether it let its driver do the judging.

use gridstep_language::{Place, SourceFile};

use super::Debugger;
use crate::machine::Printing;
use crate::program::{Op, Pc, Program};

/// A function that is this many calls away from itself is not taken to have called itself.
const LONGEST_CYCLE: usize = 64;

impl Debugger {
    /// Whether one of the innermost calls is of this function, and is inside another call of it.
    pub fn is_in_recursion(&self, function: &str) -> bool {
        let state = &self.machine.state;
        let calls = state.stack.calls.iter().rev().take(LONGEST_CYCLE);
        let mut own =
            calls.filter(|call| state.program.functions[call.function as usize].name == function);
        own.nth(1).is_some()
    }

    /// The line of the program's own at which it ended the run before its driver had finished.
    pub fn early_exit(&self) -> Option<Place> {
        let (state, driver) = (&self.machine.state, self.program().driver?);
        let place = state.program.place(state.written_pc());
        place.filter(|place| place.file != driver && self.exit_code().is_some())
    }

    /// What the [own files](crate::Setup::own_files) have printed, by themselves or through any library.
    pub fn own_printing(&self) -> &[Printing] {
        &self.machine.state.own_printing
    }
}

impl Program {
    /// The line of the first step of the function with this name.
    pub fn entry_of(&self, function: &str) -> Option<Place> {
        let own = (self.functions.iter()).find(|own| own.is_visible && own.name == function)?;
        let steps = self.code[own.entry as usize..]
            .iter()
            .position(|op| matches!(op, Op::Step));
        self.place(own.entry + steps? as Pc)
    }

    /// The driver that it was compiled with.
    pub(super) fn driver_file(&self) -> Option<SourceFile> {
        let file = self.driver?;
        Some(SourceFile::new(&self.file_names[file], &self.texts[file]))
    }
}
