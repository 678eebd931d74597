//! Between the machine's addresses and the source's lines, and which line the editor shows.

use gridstep_lc3::{Place, Stop, Unit};

use super::{Lab, Status, lines};

/// A line for the editor to scroll to. The count tells one wish from the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Reveal {
    pub count: u32,
    pub line: usize,
    pub focus: bool,
}

impl Lab {
    /// The file in the editor, and whether it is the system's own.
    pub fn shown(&self) -> (&Unit, bool) {
        let system = self
            .run
            .as_ref()
            .and_then(|run| run.machine().system_program());
        let system =
            system.and_then(|program| program.units().iter().find(|u| u.name == self.shown));
        match (self.sources.unit(&self.shown), system) {
            (Some(unit), _) => (unit, false),
            (None, Some(unit)) => (unit, true),
            (None, None) => (&self.sources.units()[0], false),
        }
    }

    /// The file and line that made an address, where that line is now.
    pub fn line_of(&self, address: u16) -> Option<(&str, usize)> {
        let machine = self.run.as_ref()?.machine();
        if machine.is_system_code(address) {
            let system = machine.system_program()?;
            let place = system.place_of(address)?;
            return Some((&system.units()[place.file].name, place.line));
        }
        let Place { file, line } = machine.program().place_of(address)?;
        let built = &machine.program().units()[file];
        let now = self.sources.unit(&built.name)?;
        Some((&now.name, lines::follow(&built.text, &now.text, line)?))
    }

    /// The address of the next instruction, as the person sees it.
    pub fn next_address(&self) -> Option<u16> {
        Some(self.run.as_ref()?.cpu().pc())
    }

    /// The address, in the running program, of a line as it is now.
    pub(super) fn address_of(&self, name: &str, line: usize) -> Option<u16> {
        let machine = self.run.as_ref()?.machine();
        let programs = [Some(machine.program()), machine.system_program()];
        programs.into_iter().flatten().find_map(|program| {
            let file = program.units().iter().position(|unit| unit.name == name)?;
            let line = match self.sources.unit(name) {
                Some(now) => lines::follow(&now.text, &program.units()[file].text, line)?,
                None => line,
            };
            program.address_of(Place { file, line })
        })
    }

    /// Waiting for a key is no reason to scroll away from what the person is reading.
    pub(super) fn show_stop(&mut self) {
        match self.run.as_ref().map(|run| &run.status) {
            Some(Status::Stopped(Stop::Warning(finding) | Stop::Fault(finding))) => {
                self.show_address(finding.address, false);
            }
            Some(Status::Stopped(stop)) if *stop != Stop::Input => self.show_next(),
            _ => {}
        }
    }

    pub(super) fn show_next(&mut self) {
        if let Some(address) = self.next_address() {
            self.show_address(address, false);
        }
    }

    pub(super) fn show_address(&mut self, address: u16, focus: bool) {
        if let Some((name, line)) = self.line_of(address) {
            self.show(name.into(), line, focus);
        }
    }

    pub(super) fn show(&mut self, name: String, line: usize, focus: bool) {
        self.shown = name;
        self.reveal = Reveal {
            count: self.reveal.count.wrapping_add(1),
            line,
            focus,
        };
    }
}
