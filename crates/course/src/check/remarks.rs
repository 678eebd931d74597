//! What a routine does that is untidy but not wrong, gathered over all its cases.

use gridstep_grid::quote;
use gridstep_lc3::{Location, Machine, Reg, WordKind};

use super::rig::Rig;
use super::trial::{place_of, writer};
use super::{Expected, Output, Routine, printed};

#[derive(Default)]
pub(super) struct Remarks {
    /// For each register that was changed, the instruction that changed it.
    changed: [Option<Option<u16>>; 7],
    /// Sorted.
    called: Vec<u16>,
    /// An address that is not the routine's to write, and the instruction that wrote it.
    write: Option<(u16, u16)>,
    printed: Option<String>,
}

impl Remarks {
    /// Call when a routine has returned. `registers` are those that it was entered with.
    pub fn note_call(
        &mut self,
        machine: &Machine,
        expected: &Expected,
        registers: &[u16; 8],
        output: &str,
    ) {
        for (changed, register) in self.changed.iter_mut().zip(Reg::ALL) {
            let is_result = expected.results.iter().any(|&(own, _)| own == register);
            if machine.register(register) != registers[register.index()]
                && !is_result
                && expected.free != Some(register)
            {
                changed.get_or_insert_with(|| writer(machine, Location::Register(register)));
            }
        }
        for address in machine.called() {
            if let Err(index) = self.called.binary_search(address) {
                self.called.insert(index, *address);
            }
        }
        if matches!(expected.output, Output::Unstated) && self.printed.is_none() {
            self.printed = printed::lines(output).first().map(|line| quote(line));
        }
    }

    pub fn note_write(&mut self, address: u16, by: u16) {
        self.write.get_or_insert((address, by));
    }

    pub fn has_write(&self) -> bool {
        self.write.is_some()
    }

    /// `routine` is given only if it passed: one that fails early has no chance to make its calls.
    pub fn warnings(&self, rig: &Rig, routine: Option<&Routine>) -> Vec<String> {
        let machine = rig.machine();
        let line = |address| match place_of(machine, address) {
            Some(place) => format!(" (line {})", place.line),
            None => String::new(),
        };
        let mut warnings = Vec::new();
        for (changed, register) in self.changed.iter().zip(Reg::ALL) {
            if let Some(by) = *changed {
                warnings.push(format!(
                    "it changes {register}{} and does not put it back",
                    line(by)
                ));
            }
        }
        for callee in routine.map_or(&[][..], |routine| routine.calls) {
            if !rig
                .address_of(callee)
                .is_some_and(|at| self.called.contains(&at))
            {
                warnings.push(format!("it is meant to call {callee}, but never does"));
            }
        }
        if let Some((address, by)) = self.write {
            let what = match machine.program().kind_at(address) {
                Some(WordKind::Instruction) => "one of the program's instructions",
                _ => "not one of the program's variables",
            };
            warnings.push(format!(
                "it writes to x{address:04X}{}, which is {what}",
                line(Some(by))
            ));
        }
        if let Some(text) = &self.printed {
            warnings.push(format!("it prints {text}, which it is not asked to"));
        }
        warnings
    }
}
