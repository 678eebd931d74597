//! What a checker asks of a run: whether it recurses, and whether it let its driver do the judging.

use std::collections::BTreeSet;

use gridstep_language::{Place, SourceFile};

use super::Debugger;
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

    /// The lines outside the driver that have printed.
    pub fn own_printing(&self) -> impl Iterator<Item = Place> {
        let state = &self.machine.state;
        let places = state
            .printers
            .iter()
            .filter_map(|&pc| state.program.place(pc));
        places.filter(|place| Some(place.file) != state.program.driver)
    }

    /// For each call in the driver that could have printed and has not, the inside of its string. It
    /// is `None` where none is written there.
    pub fn unprinted_formats(&self) -> Vec<Option<&str>> {
        let (state, program) = (&self.machine.state, &**self.program());
        let format = |pc: Pc| {
            let Op::CallPointer { call, .. } = program.code[pc as usize] else {
                return None;
            };
            let (name, _) = program.text(program.span(pc)?).split_once('(')?;
            let prints = matches!(name.trim(), "printf" | "puts" | "putchar");
            let arguments = program.calls[call as usize].arguments.iter();
            let mut texts = arguments.filter_map(|(_, span)| Some(program.text((*span)?)));
            prints.then(|| {
                texts
                    .next()?
                    .strip_prefix(['"', '\''])?
                    .strip_suffix(['"', '\''])
            })
        };
        let code = program.driver_code().into_iter();
        (code
            .filter(|pc| !state.printers.contains(pc))
            .filter_map(format))
        .collect()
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

    /// The instructions of the driver's `main`, and of the helpers of its own that it may call.
    fn driver_code(&self) -> Vec<Pc> {
        let with_code = self.functions.iter().filter(|own| own.library.is_none());
        let entries = BTreeSet::from_iter(with_code.map(|own| own.entry));
        let (mut pending, mut seen, mut code) = (vec![0], BTreeSet::new(), Vec::new());
        while let Some(entry) = pending.pop() {
            let end = entries.range(entry + 1..).next().copied();
            for pc in entry..end.unwrap_or(self.code.len() as Pc) {
                if self
                    .place(pc)
                    .is_some_and(|place| Some(place.file) != self.driver)
                {
                    continue;
                }
                code.push(pc);
                if let Op::Call { function, .. } = self.code[pc as usize]
                    && seen.insert(function)
                {
                    pending.push(self.functions[function as usize].entry);
                }
            }
        }
        code
    }
}
