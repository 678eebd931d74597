//! The debugger as a person drives it.

use gridstep_language::{Call, Goal, LastWrite, Place, Site, SourceFile, Stop, Stops, Timeline};
use gridstep_text::sentence;

use super::transcript::Transcript;
use super::{Condition, Debugger, condition_hint};
use crate::asm::{Line, parse_word};
use crate::isa::trap_name;
use crate::machine::{Cpu, Frame, FrameKind, Writer};
use crate::{Edit, FindingCode, Location, Machine, Program, Reg, hex};

/// A debugger that takes values by name, and remembers what the last run changed.
pub struct Interactive {
    pub debugger: Debugger,
    /// Memory and then the registers, as they were when the machine last set off.
    before: Vec<u16>,
    /// Whether the program had drawn at any of the moments when the machine set off.
    had_drawn: bool,
    transcript: Transcript,
    /// What the person has set, and at which step. Other edits are those that set the run up.
    pub(super) set_by_hand: Vec<(Location, u64)>,
}

impl Interactive {
    /// The run stops at each new warning.
    pub fn new(mut debugger: Debugger) -> Self {
        debugger.pause_on_warnings = true;
        Self {
            debugger,
            before: Vec::new(),
            had_drawn: false,
            transcript: Transcript::default(),
            set_by_hand: Vec::new(),
        }
    }

    pub fn machine(&self) -> &Machine {
        self.debugger.machine()
    }

    /// The processor as the person sees it, in which a trap that is passed over leaves no trace.
    pub fn cpu(&self) -> &Cpu {
        match self.debugger.step_into_traps {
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
        (self.before.get(index)).is_some_and(|&before| before != self.value(location))
    }

    /// Whether the program has drawn on the bitmap display. Going back in time does not take that back.
    pub fn has_drawn(&self) -> bool {
        self.had_drawn || self.machine().has_drawn()
    }

    /// The address that a person means by typed text: what a register or the PC holds, a label or a
    /// number, perhaps with an offset, as in `R5-2`.
    pub fn address(&self, text: &str) -> Option<u16> {
        let plain = |text: &str| match Reg::parse(text.trim()) {
            Some(register) => Some(self.cpu().register(register)),
            None if text.trim().eq_ignore_ascii_case("PC") => Some(self.cpu().pc()),
            None => self.program().address(text),
        };
        plain(text).or_else(|| {
            let (base, offset) = text.split_at(text.rfind(['+', '-'])?);
            Some(plain(base)?.wrapping_add(parse_word(&offset.replace(' ', ""))?))
        })
    }

    /// The name by which a value is watched or set: a word's label, where it has one.
    pub fn name_of(&self, location: Location) -> String {
        self.machine().name_of(location)
    }

    fn location(&self, name: &str) -> Result<Location, String> {
        let address = || self.program().address(name).map(Location::Memory);
        let found = Reg::parse(name).map(Location::Register).or_else(address);
        found.ok_or_else(|| format!("The program has no {name}."))
    }

    fn program(&self) -> &Program {
        self.machine().program()
    }

    fn remember_values(&mut self) {
        self.had_drawn = self.has_drawn();
        self.before.resize(0x1_0000, 0);
        self.debugger.machine().peek_into(0, &mut self.before);
        let registers = self.cpu().registers();
        self.before.extend(registers);
    }

    pub(super) fn call(&self, frame: &Frame) -> Call {
        let call = frame.return_to.wrapping_sub(1);
        let trap =
            trap_name(self.machine().peek(call) & 0xFF).filter(|_| frame.kind == FrameKind::Trap);
        let (relation, from) = match frame.kind {
            FrameKind::Subroutine | FrameKind::Trap => ("called from", Some(call)),
            FrameKind::Interrupt => ("interrupting", Some(frame.return_to)),
            FrameKind::Exception => ("handling an exception at", Some(frame.return_to)),
            FrameKind::Manual => ("called by the checker", None),
        };
        Call {
            name: (self.program().label_at(frame.target).or(trap))
                .map_or(hex(frame.target), String::from),
            relation,
            from: from.map(|address| self.machine().site_of(address)),
        }
    }
}

impl gridstep_language::Debugger for Interactive {
    fn aim(&mut self, goal: Goal) -> Result<(), String> {
        if let Goal::RunTo(place) = goal
            && self.machine().address_of(place).is_none()
        {
            let line = place.line;
            return Err(format!("There is no instruction on or after line {line}."));
        }
        self.remember_values();
        self.debugger.set_goal(goal);
        Ok(())
    }

    fn run(&mut self, budget: u64) -> Stop {
        let furthest = self.debugger.furthest_step();
        let printed = self.machine().console().total();
        let stop = self.debugger.run(budget);
        let machine = self.debugger.machine();
        if machine.steps() > furthest {
            self.transcript.follow(printed, machine.console());
        }
        stop
    }

    fn is_mid_step(&self) -> bool {
        self.debugger.is_in_hidden_trap()
    }

    /// A breakpoint whose condition cannot be read always stops.
    fn set_stops(&mut self, stops: &Stops) {
        self.debugger.step_into_traps = stops.steps_into_system;
        while let Some(old) = self.debugger.breakpoints.last() {
            self.debugger.remove_breakpoint(old.address);
        }
        for (place, condition) in &stops.breakpoints {
            if let Some(address) = self.machine().address_of(*place) {
                let condition = Condition::parse(condition, self.program()).ok();
                self.debugger.set_breakpoint(address, condition);
            }
        }
        self.debugger.watchpoints.clear();
        for name in stops.watches {
            if let Ok(location) = self.location(name) {
                self.debugger.watch(location);
            }
        }
        for finding in stops.muted {
            let code = (FindingCode::ALL.into_iter()).find(|code| code.as_str() == finding.code);
            if let Some((code, address)) = code.zip(finding.site.address) {
                self.debugger.mute(code, address);
            }
        }
    }

    fn doubt_condition(&self, _: Place, condition: &str) -> Option<String> {
        let error = || {
            Some(sentence(
                &Condition::parse(condition, self.program()).err()?,
            ))
        };
        condition_hint(condition, self.program()).or_else(error)
    }

    fn timeline(&self) -> Timeline {
        let debugger = &self.debugger;
        Timeline {
            first: debugger.first_step(),
            now: self.machine().steps(),
            last: debugger.furthest_step(),
        }
    }

    fn site(&self) -> Site {
        self.machine().site_of(self.cpu().pc())
    }

    fn calls(&self, most: usize) -> (Vec<Call>, usize) {
        let stack = self.machine().call_stack();
        let shown = stack.iter().rev().take(most).map(|frame| self.call(frame));
        (shown.collect(), stack.len().saturating_sub(most))
    }

    fn system_file(&self) -> Option<SourceFile> {
        let unit = self.machine().unit(Place::SYSTEM_FILE)?;
        Some(SourceFile::new(unit.name.clone(), unit.text.clone()))
    }

    fn gutter(&self, file: usize) -> Vec<(usize, String)> {
        let Some(assembly) = self.machine().unit(file).map(|unit| &unit.assembly) else {
            return Vec::new();
        };
        let entry = |line: &Line| {
            let first_word = assembly.words(line).first().copied().unwrap_or(0);
            (
                line.number,
                format!("{} {first_word:04X}", hex(line.address)),
            )
        };
        assembly.lines.iter().map(entry).collect()
    }

    fn set_value(&mut self, name: &str, text: &str) -> Result<(), String> {
        let help = "Write a number such as x1F or #-5, a character such as 'i', or a label.";
        let word = self.program().word(text.trim()).ok_or(help)?;
        let edit = match name {
            "PC" => Edit::Pc(word),
            _ => Edit::Set(self.location(name)?, word),
        };
        self.remember_values();
        self.debugger.edit(edit);
        if let Edit::Set(location, _) = edit {
            self.set_by_hand.push((location, self.machine().steps()));
        }
        Ok(())
    }

    /// Each word knows its last write, so there is nothing to search.
    fn last_write(&mut self, name: &str, _: u64) -> Result<LastWrite, String> {
        let location = self.location(name)?;
        Ok(match self.machine().last_write_in(self.cpu(), location) {
            Some(write) if write.by != Writer::Edit => LastWrite::After(write.step - 1),
            Some(write) if self.set_by_hand.contains(&(location, write.step)) => LastWrite::ByHand,
            _ => LastWrite::Never,
        })
    }

    fn type_keys(&mut self, keys: &str) {
        self.remember_values();
        self.debugger.type_keys(keys.as_bytes());
    }

    fn queued_keys(&self) -> Vec<u8> {
        self.machine().queued_keys().collect()
    }

    fn drop_keys(&mut self) {
        self.debugger.edit(Edit::DropKeys(usize::MAX));
    }

    fn console(&self, most: usize) -> (u64, String) {
        let console = self.machine().console();
        (console.total(), self.transcript.text(console, most))
    }
}
