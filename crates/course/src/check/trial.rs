//! One call of a routine, judged by its contract.

use gridstep_lc3::isa::{USER_MEMORY, device_name};
use gridstep_lc3::machine::{Console, Writer};
use gridstep_lc3::{Edit, Location, Machine, Place, Reg, Stop, WordKind};

use super::remarks::Remarks;
use super::rig::Rig;
use super::room::REACH;
use super::{Case, Expected, Routine, printed};
use crate::Scene;
use crate::list::NODE_WORDS;

/// What came of a call, or of a game.
pub(super) struct Trial {
    /// The step at which it began, and the one at which it ended.
    pub steps: (u64, u64),
    pub problem: Option<Problem>,
    /// Whether it ended some other way than it should have, which may have taken long.
    pub is_runaway: bool,
    /// How many of a game's keys were typed.
    pub keys: usize,
    /// A register that the main program needs, and that the call changed.
    pub lost: Option<Reg>,
    /// Whether it wrote into the list. If it then failed, the list may have been in its way.
    pub wrote_in_list: Option<u16>,
    pub before: Scene,
    pub expected: Scene,
    pub expected_output: Option<String>,
    pub output: String,
}

pub(super) struct Problem {
    /// The end of a sentence: "R2 should be 0, but is -1".
    pub words: String,
    /// The instruction to look at.
    pub address: Option<u16>,
}

/// Routines that the checker plays itself, by address, to learn whether they cause a failure.
pub(super) type StandIns<'a> = &'a [(u16, &'static Routine)];

impl Rig {
    /// Calls a routine in the machine as it is, and adds to the remarks on it.
    pub fn call(
        &mut self,
        (address, routine): (u16, &Routine),
        case: &Case,
        stand_ins: StandIns,
        remarks: &mut Remarks,
    ) -> Trial {
        let before = self.enter(address, case);
        let (from, printed) = (self.machine().steps(), self.machine().console().total());
        let registers = self.machine().cpu().registers();
        let stop = self.run_with(stand_ins, case, routine.limit);
        let expected = (routine.expect)(case, &self.layout);
        let after = match expected
            .position
            .or(routine.loads().then_some(case.position))
        {
            Some(position) => Scene::of(&position, case.home, self.layout.assignment.has_lives()),
            None => before.clone(),
        };
        let mut trial = Trial {
            steps: (from, self.machine().steps()),
            problem: None,
            is_runaway: stop != Stop::Returned,
            keys: 0,
            lost: None,
            wrote_in_list: None,
            before,
            expected: after,
            expected_output: printed::in_full(&expected.output),
            output: Console::decode(self.machine().console().since(printed)),
        };
        let trespass = self.inspect_writes(case, &mut trial, remarks);
        let machine = self.machine();
        trial.problem = (runaway(machine, &stop, routine.limit).or(trespass))
            .or_else(|| wrong_result(machine, &expected))
            .or_else(|| self.wrong_memory(&trial))
            .or_else(|| printed::complaint(&expected.output, &trial.output).map(Problem::from));
        if !trial.is_runaway {
            let is_changed = |r: &Reg| machine.register(*r) != registers[r.index()];
            trial.lost = expected.needed.filter(is_changed);
            remarks.note_call(machine, &expected, &registers, &trial.output);
        }
        trial
    }

    /// Looks at where a trial wrote. A write to system memory is a problem.
    pub fn inspect_writes(
        &mut self,
        case: &Case,
        trial: &mut Trial,
        remarks: &mut Remarks,
    ) -> Option<Problem> {
        let machine = self.debugger.machine();
        let mut trespass = None;
        for (address, write) in machine.writes_since(trial.steps.0) {
            let Writer::Instruction(by) = write.by else {
                continue;
            };
            let is_node = |&(node, _): &(u16, _)| address.wrapping_sub(node) < NODE_WORDS;
            match machine.program().kind_at(address) {
                Some(WordKind::Instruction) => remarks.note_write(address, by),
                Some(_) => {}
                None if address == self.layout.head || device_name(address).is_some() => {}
                None if case.list.iter().any(is_node) => trial.wrote_in_list = Some(address),
                None if !USER_MEMORY.contains(&address) => {
                    trespass = trespass.or(Some((address, by)));
                }
                None => {
                    self.room.avoid(address);
                    if !remarks.has_write() && !self.is_scratch(address) {
                        remarks.note_write(address, by);
                    }
                }
            }
        }
        trespass.map(|(address, by)| Problem {
            words: format!("it writes to x{address:04X}, which is system memory"),
            address: Some(by),
        })
    }

    /// Whether a word outside the program's blocks is its stack, or a variable that it points to.
    fn is_scratch(&self, address: u16) -> bool {
        let machine = self.machine();
        let is_near = |pointer: u16| pointer.abs_diff(address) <= REACH;
        // A register that was never set may point anywhere, R6 included.
        (self.is_pushed(address) && machine.is_set(Location::Register(Reg::R6)))
            || self.pointers.iter().any(|&(_, pointer)| is_near(pointer))
            || self.room.is_pointed_at(address)
    }

    fn wrong_memory(&self, trial: &Trial) -> Option<Problem> {
        let actual = Scene::read(self.machine(), &self.layout);
        let spot = actual.differences(&trial.expected).next()?;
        Some(Problem {
            words: spot.complaint(trial.expected[spot], actual[spot]),
            address: writer(self.machine(), Location::Memory(self.layout.address(spot))),
        })
    }

    fn run_with(&mut self, stand_ins: StandIns, case: &Case, limit: u64) -> Stop {
        for &(address, _) in stand_ins {
            self.debugger.set_breakpoint(address, None);
        }
        let mut stop = self.debugger.run(limit);
        // No routine needs more calls than a few for each word of the grid.
        for _ in 0..1_000 {
            let Stop::Breakpoint(at) = stop else { break };
            let Some(&(_, callee)) = stand_ins.iter().find(|&&(address, _)| address == at) else {
                break;
            };
            let mut inner = case.clone();
            let given = callee
                .inputs
                .iter()
                .map(|&(r, _)| (r, self.machine().register(r)));
            inner.registers = given.collect();
            if !callee.covers(&inner) {
                break;
            }
            for (register, value) in (callee.expect)(&inner, &self.layout).results {
                (self.debugger).edit(Edit::Set(Location::Register(register), value));
            }
            (self.debugger).edit(Edit::Pc(self.machine().register(Reg::R7)));
            stop = self.debugger.run(limit / 100);
        }
        for &(address, _) in stand_ins {
            self.debugger.remove_breakpoint(address);
        }
        stop
    }
}

impl From<String> for Problem {
    fn from(words: String) -> Problem {
        Problem {
            words,
            address: None,
        }
    }
}

/// What went wrong, if a run stopped for any reason but a return.
pub(super) fn runaway(machine: &Machine, stop: &Stop, limit: u64) -> Option<Problem> {
    let mut address = machine.program_cpu().pc();
    let words = match stop {
        Stop::Returned => return None,
        Stop::Halted => "it halts the machine instead of returning".into(),
        Stop::Input => "it waits for a key instead of returning".into(),
        Stop::Fault(fault) => {
            address = fault.address;
            format!("it stops with a fault: {}", fault.message)
        }
        _ => format!(
            "it is still running after {},000 instructions, so it seems to loop for ever",
            limit / 1000
        ),
    };
    Some(Problem {
        words,
        address: Some(address),
    })
}

/// A register's value as a student thinks of it: a small number, or else an address.
pub(super) fn number(value: u16) -> String {
    match value as i16 {
        small @ -999..=999 => small.to_string(),
        _ => format!("x{value:04X}"),
    }
}

pub(super) fn place_of(machine: &Machine, address: Option<u16>) -> Option<Place> {
    machine.program().place_of(address?)
}

pub(super) fn writer(machine: &Machine, location: Location) -> Option<u16> {
    match machine.last_write(location)?.by {
        Writer::Instruction(address) => Some(address),
        Writer::System | Writer::Edit => None,
    }
}

fn wrong_result(machine: &Machine, expected: &Expected) -> Option<Problem> {
    let mut results = expected.results.iter();
    let &(register, value) = results.find(|&&(r, value)| machine.register(r) != value)?;
    let (location, actual) = (
        Location::Register(register),
        number(machine.register(register)),
    );
    let address = writer(machine, location);
    let found = match address {
        None => "the routine never sets it".into(),
        Some(_) if machine.is_set(location) => format!("is {actual}"),
        Some(_) => format!("is {actual}, which comes from a value that the routine never set"),
    };
    Some(Problem {
        words: format!("{register} should be {}, but {found}", number(value)),
        address,
    })
}
