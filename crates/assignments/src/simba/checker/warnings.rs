//! What a routine does that is untidy but not wrong, gathered over all its cases.

use gridstep_judge::lc3::Clue;
use gridstep_judge::output::lines;
use gridstep_lc3::{Location, Reg, WordKind};
use gridstep_text::quote;

use super::call::{CaseResult, place_of};
use super::rig::Rig;
use super::{Expected, ExpectedOutput, Routine};

#[derive(Default)]
pub(super) struct WarningLog {
    /// For each register that was changed, the routine's instruction or call that changed it.
    changed: [Option<Option<u16>>; 7],
    /// The addresses of the routines that it has called, sorted.
    called: Vec<u16>,
    /// An address that is not the routine's to write, and the instruction that wrote it.
    write: Option<(u16, u16)>,
    printed: Option<String>,
}

impl WarningLog {
    /// Call this when a routine has returned.
    pub fn note_call(
        &mut self,
        rig: &mut Rig,
        routine: &Routine,
        expected: &Expected,
        result: &CaseResult,
    ) {
        let is_news = |&register: &Reg| {
            let is_result = expected.results.iter().any(|&(own, _)| own == register);
            !is_result
                && expected.free != Some(register)
                && self.changed[register.index()].is_none()
        };
        for register in Vec::from_iter(result.changed_registers(rig.machine()).filter(is_news)) {
            let clue = Clue::Value(Location::Register(register));
            let blame = rig.blame(Some(routine), clue, result);
            self.changed[register.index()] = Some(blame.map(|blame| blame.address));
        }
        let machine = rig.machine();
        for address in machine.called() {
            if let Err(index) = self.called.binary_search(address) {
                self.called.insert(index, *address);
            }
        }
        if matches!(expected.output, ExpectedOutput::Unstated) && self.printed.is_none() {
            self.printed = lines(&result.output).first().map(|line| quote(line));
        }
    }

    pub fn note_write(&mut self, address: u16, by: u16) {
        self.write.get_or_insert((address, by));
    }

    pub fn has_write(&self) -> bool {
        self.write.is_some()
    }

    /// Only a routine that passed is warned of a missing call: one that fails early has no chance.
    pub fn warnings(&self, rig: &Rig, routine: &Routine, has_passed: bool) -> Vec<String> {
        let machine = rig.machine();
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
        for callee in routine.calls.iter().filter(|_| has_passed) {
            if !rig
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
                line(rig.owners.is_own(Some(routine), by).then_some(by))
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
