//! One call of a routine, judged by its contract.

use gridstep_judge::lc3::{Clue, Symptom, Why, runaway, wrong_value};
use gridstep_language::{Place, Stop};
use gridstep_lc3::isa::{USER_MEMORY, device_name};
use gridstep_lc3::machine::{Console, Writer};
use gridstep_lc3::{Debugger, Location, Machine, Reg, WordKind};

use super::free_memory::REACH;
use super::replay::CALL_LIMIT;
use super::rig::Rig;
use super::stand_ins::StandIns;
use super::warnings::WarningLog;
use super::{Expected, Routine, TestCase, printed};
use crate::simba::Scene;
use crate::simba::list::NODE_WORDS;

/// What came of a call, or of a game.
pub(super) struct CaseResult {
    /// The step at which it began, and the one at which it ended.
    pub steps: (u64, u64),
    pub symptom: Option<Symptom>,
    /// Whether it looped, faulted or halted when it should have returned or waited for a key.
    pub is_runaway: bool,
    /// How many of a game's keys were typed.
    pub keys: usize,
    /// The registers that a call started with. `None` for a game.
    pub entry_registers: Option<[u16; 8]>,
    /// What a call should have done. `None` for a game, and where no contract applies.
    pub contract: Option<Expected>,
    /// A register that the main program needs, and that the call changed.
    pub lost_register: Option<Reg>,
    /// An address in the list that it wrote to. If it then failed, the list may have been in its way.
    pub wrote_in_list: Option<u16>,
    pub before: Scene,
    pub expected: Scene,
    pub output: String,
}

impl Rig {
    /// Calls a routine or, without one, plays a game.
    pub fn try_case(
        &mut self,
        subject: Option<(u16, &Routine)>,
        case: &TestCase,
        stand_ins: StandIns,
        log: &mut WarningLog,
    ) -> CaseResult {
        match subject {
            Some(subject) => self.call(subject, case, stand_ins, log),
            None => self.play(case, stand_ins, log),
        }
    }

    /// Calls a routine in the machine as it is, and adds what is untidy about it to the log.
    pub fn call(
        &mut self,
        (address, routine): (u16, &Routine),
        case: &TestCase,
        stand_ins: StandIns,
        log: &mut WarningLog,
    ) -> CaseResult {
        let mut result = self.run_call(address, case, stand_ins, self.limit(routine.limit));
        let expected = (routine.expect)(case, &self.layout);
        if let Some(position) = routine.leaves(case, &expected) {
            result.expected = Scene::of(&position, case.home, self.layout.variant.has_lives());
        }
        let system_write = self.inspect_writes(case, &mut result, log);
        let machine = self.machine();
        result.symptom = (result.symptom.take().or(system_write))
            .or_else(|| wrong_result(machine, &expected))
            .or_else(|| self.wrong_memory(&expected, &result))
            .or_else(|| {
                let words = printed::complaint(&expected.output, &result.output)?;
                Some(Symptom::new(words, Clue::Text))
            });
        if !result.is_runaway && self.trial.is_none() {
            let is_changed = |needed: &Reg| result.changed_registers(machine).any(|r| r == *needed);
            result.lost_register = expected.needed.filter(is_changed);
            log.note_call(self, routine, &expected, &result);
        }
        result.contract = Some(expected);
        result
    }

    /// Calls an address. Whatever it does is accepted, as long as it returns.
    pub fn call_without_contract(&mut self, address: u16, case: &TestCase) -> CaseResult {
        let result = self.run_call(address, case, &[], CALL_LIMIT);
        CaseResult {
            expected: Scene::read(self.machine(), &self.layout),
            ..result
        }
    }

    /// Makes a call that is expected to return and to leave the jungle as it was.
    fn run_call(
        &mut self,
        address: u16,
        case: &TestCase,
        stand_ins: StandIns,
        limit: u64,
    ) -> CaseResult {
        let before = self.enter(address, case);
        let (from, printed) = (self.machine().steps(), self.machine().console().total());
        let entry_registers = Some(self.machine().cpu().registers());
        let stop = self.run_standing_in(stand_ins, |_| case.clone(), limit, Debugger::run);
        CaseResult {
            steps: (from, self.machine().steps()),
            symptom: runaway(self.machine(), &stop, from, limit),
            is_runaway: stop != Stop::Returned,
            keys: 0,
            entry_registers,
            contract: None,
            lost_register: None,
            wrote_in_list: None,
            expected: before.clone(),
            before,
            output: Console::decode(self.machine().console().since(printed)),
        }
    }

    /// Looks at where a run wrote. A write to system memory fails the case.
    pub fn inspect_writes(
        &mut self,
        case: &TestCase,
        result: &mut CaseResult,
        log: &mut WarningLog,
    ) -> Option<Symptom> {
        let machine = self.harness.debugger.machine();
        let mut system_write = None;
        for (address, write) in machine.writes_since(result.steps.0) {
            let Writer::Instruction(by) = write.by else {
                continue;
            };
            let is_node = |&(node, _): &(u16, _)| address.wrapping_sub(node) < NODE_WORDS;
            match machine.program().kind_at(address) {
                Some(WordKind::Instruction) => log.note_write(address, by),
                Some(_) => {}
                None if address == self.layout.head || device_name(address).is_some() => {}
                None if case.list.iter().any(is_node) => result.wrote_in_list = Some(address),
                None if !USER_MEMORY.contains(&address) => {
                    system_write = system_write.or(Some((address, by, write.step - 1)));
                }
                None if self.trial.is_some() => {}
                None => {
                    self.free_memory.avoid(address);
                    if !log.has_write() && !self.is_scratch(address) {
                        log.note_write(address, by);
                    }
                }
            }
        }
        system_write.map(|(address, by, step)| {
            Symptom::new(
                format!("it writes to x{address:04X}, which is system memory"),
                Clue::Event {
                    address: by,
                    step,
                    why: Why::WroteSystemMemory,
                },
            )
        })
    }

    /// Whether a word outside the program's blocks is its stack, or a variable that it points to.
    fn is_scratch(&self, address: u16) -> bool {
        let machine = self.machine();
        let is_near = |pointer: u16| pointer.abs_diff(address) <= REACH;
        // A register that was never set may point anywhere, R6 included.
        (self.is_pushed(address) && machine.is_set(Location::Register(Reg::R6)))
            || self
                .harness
                .pointers
                .iter()
                .any(|&(_, pointer)| is_near(pointer))
            || self.free_memory.is_pointed_at(address)
    }

    fn wrong_memory(&self, contract: &Expected, result: &CaseResult) -> Option<Symptom> {
        let CaseResult {
            before, expected, ..
        } = result;
        if expected.is_in(self.machine(), &self.layout) {
            return None;
        }
        let actual = Scene::read(self.machine(), &self.layout);
        // A word that was changed wrongly comes first, since it has a line to show. One that the
        // routine forgot to change has none.
        let spot = actual
            .differences(expected)
            .min_by_key(|&spot| actual[spot] == before[spot])?;
        let location = Location::Memory(self.layout.address(spot));
        // Where a move should be refused, the fault is in the decision to make it.
        let is_refusal = contract.results.is_empty() && expected == before;
        let clue = match expected[spot] == before[spot] && !is_refusal {
            true => Clue::Stray(location),
            false => Clue::Value(location),
        };
        Some(Symptom::new(
            spot.complaint(expected[spot], actual[spot]),
            clue,
        ))
    }
}

impl CaseResult {
    /// Those of R0 to R6 that a call left different from how it found them.
    pub fn changed_registers(&self, machine: &Machine) -> impl Iterator<Item = Reg> {
        let is_changed = move |register: &Reg| {
            let at_entry = self.entry_registers.as_ref();
            at_entry.is_some_and(|values| values[register.index()] != machine.register(*register))
        };
        Reg::ALL[..7].iter().copied().filter(is_changed)
    }

    pub fn lost_register_symptom(&self) -> Option<Symptom> {
        let register = self.lost_register?;
        Some(Symptom::new(
            format!("it changes {register}, which the main program still needs"),
            Clue::Value(Location::Register(register)),
        ))
    }
}

pub(super) fn place_of(machine: &Machine, address: Option<u16>) -> Option<Place> {
    machine.program().place_of(address?)
}

fn wrong_result(machine: &Machine, expected: &Expected) -> Option<Symptom> {
    let mut results = expected.results.iter();
    let &(register, value) = results.find(|&&(r, value)| machine.register(r) != value)?;
    let place = (&*register.to_string(), Location::Register(register));
    wrong_value(machine, place, value, "routine")
}
