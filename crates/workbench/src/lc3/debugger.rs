//! The LC-3 machine behind the debugger's face.

use gridstep_course::{Feed, Loaded, Scene};
use gridstep_document::{Settings, SourceFile};
use gridstep_grid::Piece;
use gridstep_lc3::debugger::condition_hint;
use gridstep_lc3::isa::trap_name;
use gridstep_lc3::machine::{self, Console, Cpu, FrameKind, Writer};
use gridstep_lc3::{
    self as lc3, Condition, Edit, FindingCode, Location, Machine, Place, Program, Reg,
};
use gridstep_text::sentence;

use crate::language::{
    Debugger, Finding, Frame, Goal, LastWrite, LiveBoard, Mismatch, Site, SourceLine, Stop, Stops,
    Timeline,
};

pub struct Lc3Debugger {
    loaded: Loaded,
    settings: Settings,
    /// The routines that are only stubs. The run stops the first time that it reaches each.
    unmet_stubs: Vec<(&'static str, u16)>,
    has_met_stub: bool,
    /// Memory and then the registers, as they were when the machine last set off.
    before: Vec<u16>,
}

pub fn hex(word: u16) -> String {
    format!("x{word:04X}")
}

impl Lc3Debugger {
    pub(crate) fn new(
        mut loaded: Loaded,
        settings: Settings,
        stubs: Vec<(&'static str, u16)>,
    ) -> Self {
        loaded.debugger.pause_on_warnings = true;
        if let Feed::Fed(referee) = &mut loaded.feed {
            referee.pause_on_mismatch = false;
        }
        Self {
            loaded,
            settings,
            unmet_stubs: stubs,
            has_met_stub: false,
            before: Vec::new(),
        }
    }

    pub fn machine(&self) -> &Machine {
        self.loaded.debugger.machine()
    }

    /// The processor as the person sees it, in which a trap that is passed over leaves no trace.
    pub fn cpu(&self) -> &Cpu {
        match self.loaded.debugger.step_into_traps {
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

    /// The name by which requests know a value: a word's label, where it has one.
    pub fn name_of(&self, location: Location) -> String {
        match location {
            Location::Memory(address) => self
                .program()
                .label_at(address)
                .map_or(hex(address), String::from),
            Location::Register(register) => register.to_string(),
        }
    }

    fn location(&self, name: &str) -> Option<Location> {
        let address = || self.program().address(name).map(Location::Memory);
        Reg::parse(name).map(Location::Register).or_else(address)
    }

    fn program(&self) -> &Program {
        self.machine().program()
    }

    /// The person's program, and then the system's.
    fn programs(&self) -> impl Iterator<Item = &Program> {
        [self.program()]
            .into_iter()
            .chain(self.machine().system_program())
    }

    fn site_of(&self, address: u16) -> Site {
        let program = match self.machine().is_system_code(address) {
            true => self.machine().system_program(),
            false => Some(self.program()),
        };
        let line = program.and_then(|program| {
            let Place { file, line } = program.place_of(address)?;
            Some(SourceLine {
                file: program.units()[file].name.clone(),
                number: line,
            })
        });
        Site {
            line,
            address: hex(address),
        }
    }

    fn address_of(&self, name: &str, line: usize) -> Option<u16> {
        self.programs().find_map(|program| {
            let file = program.units().iter().position(|unit| unit.name == name)?;
            program.address_of(Place { file, line })
        })
    }

    fn remember_values(&mut self) {
        self.before.resize(0x1_0000, 0);
        self.loaded
            .debugger
            .machine()
            .peek_into(0, &mut self.before);
        let registers = self.cpu().registers();
        self.before.extend(registers);
    }

    fn translate(&mut self, stop: lc3::Stop) -> Option<Stop> {
        Some(match stop {
            lc3::Stop::Budget => return None,
            lc3::Stop::Done => Stop::Paused,
            lc3::Stop::Halted => Stop::Halted,
            lc3::Stop::Input => Stop::Input,
            lc3::Stop::Returned => Stop::Returned,
            lc3::Stop::Breakpoint(address) => {
                match self.unmet_stubs.iter().position(|&(_, at)| at == address) {
                    Some(index) => {
                        self.has_met_stub = true;
                        Stop::Unwritten(self.unmet_stubs.remove(index).0)
                    }
                    None => Stop::Breakpoint,
                }
            }
            lc3::Stop::Watchpoint { location, old, new } => Stop::Watch {
                name: self.name_of(location),
                old: hex(old),
                new: hex(new),
                writer: match self.machine().last_write(location).map(|write| write.by) {
                    Some(Writer::Instruction(address)) => Some(self.site_of(address)),
                    _ => None,
                },
            },
            // A stub sets no result, and the line that then uses the result is not to blame.
            lc3::Stop::Warning(found)
                if found.code == FindingCode::UnsetValue && self.has_met_stub =>
            {
                return None;
            }
            lc3::Stop::Warning(found) => Stop::Warning(self.finding(&found)),
            lc3::Stop::Fault(found) => Stop::Fault(self.finding(&found)),
        })
    }

    fn finding(&self, found: &lc3::Finding) -> Finding {
        let privileged = Settings {
            ignore_privilege: true,
            ..self.settings
        };
        Finding {
            code: found.code.as_str(),
            site: self.site_of(found.address),
            text: format!("{} {}", sentence(&found.message), sentence(&found.help)),
            cure: found
                .needs_privilege
                .then_some(("Ignore privilege", privileged)),
        }
    }

    fn frame(&self, frame: &machine::Frame) -> Frame {
        let call = frame.return_to.wrapping_sub(1);
        let trap =
            trap_name(self.machine().peek(call) & 0xFF).filter(|_| frame.kind == FrameKind::Trap);
        let (relation, from) = match frame.kind {
            FrameKind::Subroutine | FrameKind::Trap => ("called from", Some(call)),
            FrameKind::Interrupt => ("interrupting", Some(frame.return_to)),
            FrameKind::Exception => ("handling an exception at", Some(frame.return_to)),
            FrameKind::Manual => ("called by the checker", None),
        };
        Frame {
            name: (self.program().label_at(frame.target).or(trap))
                .map_or(hex(frame.target), String::from),
            relation,
            from: from.map(|address| self.site_of(address)),
        }
    }
}

impl Debugger for Lc3Debugger {
    fn aim(&mut self, goal: Goal) -> Result<(), String> {
        let goal = match goal {
            Goal::Continue => lc3::Goal::Continue,
            Goal::StepInto => lc3::Goal::StepInto,
            Goal::StepOver => lc3::Goal::StepOver,
            Goal::StepOut => lc3::Goal::StepOut,
            Goal::StepBack => lc3::Goal::StepBack,
            Goal::RunBack => lc3::Goal::RunBack,
            Goal::Seek(step) => lc3::Goal::Seek(step),
            Goal::RunTo(SourceLine { file, number }) => {
                let nothing = || format!("There is no instruction on or after line {number}.");
                lc3::Goal::RunTo(self.address_of(&file, number).ok_or_else(nothing)?)
            }
        };
        self.remember_values();
        self.loaded.debugger.set_goal(goal);
        Ok(())
    }

    fn run(&mut self, budget: u64) -> Option<Stop> {
        let Loaded { debugger, feed, .. } = &mut self.loaded;
        let stop = match feed {
            Feed::Fed(referee) => referee.run(debugger, budget),
            _ => debugger.run(budget),
        };
        self.translate(stop)
    }

    fn run_one_step(&mut self) -> Option<Stop> {
        /// A trap that is passed over counts as one step, unless it takes longer than this.
        const LONGEST_TRAP: usize = 2000;
        for _ in 0..LONGEST_TRAP {
            let stop = self.run(1);
            if stop.is_some()
                || self.loaded.debugger.step_into_traps
                || !self.machine().in_system_trap()
            {
                return stop;
            }
        }
        None
    }

    /// A breakpoint whose condition cannot be read always stops.
    fn set_stops(&mut self, stops: &Stops) {
        let stubs = self.unmet_stubs.iter().map(|&(_, address)| (address, None));
        let chosen = stops.breakpoints.iter().filter_map(|point| {
            let condition = Condition::parse(&point.condition, self.program()).ok();
            Some((self.address_of(&point.file, point.line)?, condition))
        });
        let breakpoints: Vec<_> = chosen.chain(stubs).collect();
        let watches: Vec<_> = stops
            .watches
            .iter()
            .filter_map(|name| self.location(name))
            .collect();
        let muted: Vec<_> = (stops.muted.iter())
            .filter_map(|finding| {
                let code = FindingCode::ALL
                    .into_iter()
                    .find(|code| code.as_str() == finding.code)?;
                Some((code, self.program().address(&finding.site.address)?))
            })
            .collect();

        let debugger = &mut self.loaded.debugger;
        debugger.step_into_traps = stops.steps_into_system;
        while let Some(address) = debugger.breakpoints().last().map(|old| old.address) {
            debugger.remove_breakpoint(address);
        }
        while let Some(&location) = debugger.watchpoints().last() {
            debugger.unwatch(location);
        }
        for (address, condition) in breakpoints {
            debugger.set_breakpoint(address, condition);
        }
        watches
            .into_iter()
            .for_each(|location| debugger.watch(location));
        muted
            .into_iter()
            .for_each(|(code, address)| debugger.mute(code, address));
    }

    fn doubt_condition(&self, condition: &str) -> Option<String> {
        let error = || {
            Some(sentence(
                &Condition::parse(condition, self.program()).err()?.message,
            ))
        };
        condition_hint(condition, self.program()).or_else(error)
    }

    fn timeline(&self) -> Timeline {
        let debugger = &self.loaded.debugger;
        Timeline {
            first: debugger.first_step(),
            now: self.machine().steps(),
            last: debugger.furthest_step(),
        }
    }

    fn site(&self) -> Site {
        self.site_of(self.cpu().pc())
    }

    fn frames(&self, most: usize) -> (Vec<Frame>, usize) {
        let stack = self.machine().call_stack();
        let shown = stack.iter().rev().take(most).map(|frame| self.frame(frame));
        (shown.collect(), stack.len().saturating_sub(most))
    }

    fn system_file(&self, name: &str) -> Option<SourceFile> {
        let unit = self
            .machine()
            .system_program()?
            .units()
            .iter()
            .find(|unit| unit.name == name)?;
        Some(SourceFile {
            name: unit.name.clone(),
            text: unit.text.clone(),
        })
    }

    fn gutter(&self, file: &str) -> Vec<(usize, String)> {
        let mut units = self.programs().flat_map(Program::units);
        let Some(assembly) = units
            .find(|unit| unit.name == file)
            .map(|unit| &unit.assembly)
        else {
            return Vec::new();
        };
        let entry = |line: &lc3::asm::Line| {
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
            _ => Edit::Set(
                self.location(name)
                    .ok_or_else(|| format!("The program has no {name}."))?,
                word,
            ),
        };
        self.remember_values();
        self.loaded.debugger.edit(edit);
        Ok(())
    }

    fn last_write(&self, name: &str) -> LastWrite {
        match self
            .location(name)
            .and_then(|location| self.machine().last_write(location))
        {
            None => LastWrite::Never,
            Some(write) if write.by == Writer::Edit => LastWrite::ByHand,
            Some(write) => LastWrite::After(write.step - 1),
        }
    }

    fn type_keys(&mut self, keys: &str) {
        self.remember_values();
        self.loaded.debugger.type_keys(keys.as_bytes());
    }

    fn queued_keys(&self) -> Vec<u8> {
        self.machine().queued_keys().collect()
    }

    fn drop_keys(&mut self) {
        self.loaded.debugger.edit(Edit::DropKeys(usize::MAX));
    }

    fn console(&self, most: usize) -> (u64, String) {
        let console = self.machine().console();
        let tail = console.tail();
        (
            console.total(),
            Console::decode(&tail[tail.len().saturating_sub(most)..]),
        )
    }

    fn board(&self) -> Option<LiveBoard> {
        let scene = Scene::read(self.machine(), self.loaded.layout.as_ref()?);
        let mismatch = match &self.loaded.feed {
            Feed::Fed(referee) => referee.mismatch(self.machine()),
            _ => None,
        };
        let first = mismatch.and_then(|mismatch| mismatch.differences.first());
        let picture = scene.picture_marking(first.map(|difference| difference.spot).into_iter());
        let mut caption = String::from("This is `GRID` in the program's memory.");
        if let Some(cell) = scene
            .position()
            .filter(|&cell| picture.board[cell] == Piece::Simba)
        {
            caption += &format!(" Simba is at {cell}.");
        }
        if let Some(lives) = scene.lives() {
            caption += &format!(" Lives: {lives}.");
        }
        let write = first.and_then(|difference| difference.write);
        let mismatch = mismatch.map(|mismatch| Mismatch {
            text: match mismatch.keys {
                0 => format!("After loading, {}.", mismatch.words),
                keys => format!("After key {keys}, {}.", mismatch.words),
            },
            step: write.map_or(mismatch.step, |write| write.step - 1),
            is_write: write.is_some(),
        });
        Some(LiveBoard {
            picture,
            caption,
            moves_played: None,
            mismatch,
        })
    }

    fn level_refusal(&self) -> Option<&str> {
        match &self.loaded.feed {
            Feed::Withheld(reason) => Some(reason),
            _ => None,
        }
    }
}
