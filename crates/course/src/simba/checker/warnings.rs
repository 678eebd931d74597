//! What a routine does that is untidy but not wrong, gathered over all its cases.

use gridstep_grid::quote;
use gridstep_lc3::{Location, Machine, Reg, WordKind};

use super::call::{CaseResult, place_of, writer};
use super::harness::Harness;
use super::{Expected, ExpectedOutput, Routine, printed};

#[derive(Default)]
pub(super) struct WarningLog {
    /// For each register that was changed, the instruction that changed it.
    changed: [Option<Option<u16>>; 7],
    /// The addresses of the routines that it has called, sorted.
    called: Vec<u16>,
    /// An address that is not the routine's to write, and the instruction that wrote it.
    write: Option<(u16, u16)>,
    printed: Option<String>,
}

impl WarningLog {
    /// Call this when a routine has returned.
    pub fn note_call(&mut self, machine: &Machine, expected: &Expected, result: &CaseResult) {
        for register in result.changed_registers(machine) {
            let is_result = expected.results.iter().any(|&(own, _)| own == register);
            if !is_result && expected.free != Some(register) {
                self.changed[register.index()]
                    .get_or_insert_with(|| writer(machine, Location::Register(register)));
            }
        }
        for address in machine.called() {
            if let Err(index) = self.called.binary_search(address) {
                self.called.insert(index, *address);
            }
        }
        if matches!(expected.output, ExpectedOutput::Unstated) && self.printed.is_none() {
            self.printed = printed::lines(&result.output)
                .first()
                .map(|line| quote(line));
        }
    }

    pub fn note_write(&mut self, address: u16, by: u16) {
        self.write.get_or_insert((address, by));
    }

    pub fn has_write(&self) -> bool {
        self.write.is_some()
    }

    /// `routine` is given only if it passed: one that fails early has no chance to make its calls.
    pub fn warnings(&self, harness: &Harness, routine: Option<&Routine>) -> Vec<String> {
        let machine = harness.machine();
        let line = |address| match place_of(machine, address) {
            Some(place) => format!(" (line {})", place.line),
            None => String::new(),
        };
        let mut warnings = Vec::new();
        for (changed, register) in self.changed.iter().zip(Reg::ALL) {
            if let Some(by) = *changed {
                warnings.push(format!(
                    "it changes {register}{} and does not restore it",
                    line(by)
                ));
            }
        }
        for callee in routine.map_or(&[][..], |routine| routine.calls) {
            if !harness
                .address_of(callee)
                .is_some_and(|at| self.called.contains(&at))
            {
                warnings.push(format!("it should call {callee}, but never does"));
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
            warnings.push(format!(
                "it prints {text}, but the assignment does not ask it to print"
            ));
        }
        warnings
    }
}
