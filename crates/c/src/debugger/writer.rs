//! Finding the statement that last wrote a cell.
//!
//! A spare machine replays one stretch between snapshots after another, the latest first.

use std::collections::BTreeMap;

use gridstep_language::LastWrite;

use super::Debugger;
use super::cell::{Cell, Position};
use super::history::History;
use crate::machine::{Listing, Lookout, Machine, PAUSE, Pause, State, Touch};
use crate::program::{Op, Pc, Reg};

pub struct WriterSearch {
    path: String,
    cell: Cell,
    /// The function and the register of a cell that is not in memory.
    home: Option<(u32, Reg)>,
    machine: Machine,
    lookout: Lookout,
    present: Moment,
    /// The stretch is the steps from `start` up to `end`.
    start: u64,
    end: u64,
    /// The instruction under way in the cell's call, if that will write its register.
    writing: Option<Pc>,
    found: Option<LastWrite>,
}

/// A point in a run, which may be inside a step.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    steps: u64,
    depth: usize,
    pc: Pc,
    findings: usize,
}

impl Moment {
    fn of(state: &State) -> Moment {
        Moment {
            steps: state.steps,
            depth: state.stack.calls.len(),
            pc: state.pc,
            findings: state.findings.len(),
        }
    }
}

impl Debugger {
    /// What last wrote the memory that `path` names now, by whatever name, even if that changed
    /// nothing. It replays about `budget` steps. Asked again, it goes on from where it was.
    pub fn last_write(&mut self, path: &str, budget: u64) -> Result<LastWrite, String> {
        let mut search = match self.writer_search.take() {
            Some(search) if search.path == path => search,
            _ => Box::new(WriterSearch::new(path, &self.machine, &self.history)?),
        };
        let answer = search.advance(&self.history, budget);
        self.writer_search = matches!(answer, LastWrite::Searching { .. }).then_some(search);
        Ok(answer)
    }
}

impl WriterSearch {
    fn new(path: &str, present: &Machine, history: &History) -> Result<WriterSearch, String> {
        let (state, program) = (&present.state, &present.state.program);
        let cell = state.find(path)?;
        // A step can end before a return, where nothing else would pause the replay.
        let mut marks = Vec::from_iter(state.is_returning().then_some(state.pc));
        let mut home = None;
        if let Position::Register(index) = cell.at {
            let call = state.stack.calls[cell.of.depth];
            let register = (index - call.base as usize) as Reg;
            let function = &program.functions[call.function as usize];
            let writes = (function.entry..function.end)
                .filter(|&pc| program.code[pc as usize].result() == Some(register));
            marks.extend(writes.flat_map(|pc| [pc, pc + 1]).chain([function.entry]));
            home = Some((call.function, register));
        }
        let marks = BTreeMap::from_iter(
            marks
                .into_iter()
                .map(|pc| (pc, vec![Op::Jump { target: PAUSE }])),
        );
        let mut search = WriterSearch {
            path: path.to_owned(),
            cell,
            home,
            machine: Machine {
                state: history.before(0).state.clone(),
                library: present.library.clone(),
            },
            lookout: Lookout {
                marked: Some(Listing::new(program, &marks)),
                sees_rewrites: true,
                addresses: Vec::from_iter(state.addresses_of(cell)),
                ..Lookout::default()
            },
            present: Moment::of(state),
            start: 0,
            end: 0,
            writing: None,
            found: None,
        };
        search.begin_stretch_before(state.steps, history);
        Ok(search)
    }

    fn begin_stretch_before(&mut self, end: u64, history: &History) {
        history.restore(&mut self.machine, end.saturating_sub(1));
        (self.start, self.end, self.writing) = (self.machine.state.steps, end, None);
        self.look(history);
    }

    fn advance(&mut self, history: &History, mut budget: u64) -> LastWrite {
        let mut pause = Pause::Step;
        loop {
            let state = &self.machine.state;
            let is_between = state.is_between_steps();
            let is_over = matches!(pause, Pause::Input | Pause::End)
                || is_between && state.steps >= self.end
                || Moment::of(state) == self.present;
            if !is_over && is_between && budget == 0 {
                let searched = self.present.steps - self.end + state.steps - self.start;
                return LastWrite::Searching { searched };
            } else if !is_over {
                pause = history.replay(&mut self.machine, self.end, &mut budget, &mut self.lookout);
                self.look(history);
            } else if self.found.is_some() || self.start == 0 {
                return self.found.unwrap_or(LastWrite::Never);
            } else {
                self.begin_stretch_before(self.start, history);
                pause = Pause::Step;
            }
        }
    }

    /// Notes any write since the last look.
    fn look(&mut self, history: &History) {
        if let Some((touch, statement)) = self.lookout.seen.take()
            && !self.is_of_another_field(&touch)
        {
            self.found = Some(match touch.is_write {
                true => LastWrite::After(statement.step),
                false => LastWrite::Never,
            });
        }
        self.look_at_register();
        let state = &self.machine.state;
        let mut edits = history.edits_at(state.steps).iter();
        if state.is_between_steps() && edits.any(|edit| state.cells_overlap(edit.cell, self.cell)) {
            self.found = Some(LastWrite::ByHand);
        }
    }

    /// Whether a store that has just been made was to a bit-field that only shares a byte with the cell.
    fn is_of_another_field(&self, touch: &Touch) -> bool {
        let state = &self.machine.state;
        let Some(&Op::StoreBits { bits, .. }) =
            state.program.code.get(state.pc.wrapping_sub(1) as usize)
        else {
            return false;
        };
        let at = Position::Bits(touch.addresses.start, bits);
        !state.cells_overlap(Cell { at, ..self.cell }, self.cell)
    }

    /// A register is written once its call has gone from an instruction that sets it to the next.
    fn look_at_register(&mut self) {
        let (state, depth) = (&self.machine.state, self.cell.of.depth);
        let written = self.writing.take();
        let function = state.stack.calls.get(depth).map(|call| call.function);
        let Some((function, register)) = self.home.filter(|home| Some(home.0) == function) else {
            return;
        };
        let (program, pc) = (&state.program, state.pc_at(depth));
        let by_statement = LastWrite::After(state.statement.step);
        if let Some(written) = written.filter(|written| written + 1 == pc) {
            let is_declaration = matches!(program.code[written as usize], Op::Unset { .. });
            self.found = Some(if is_declaration {
                LastWrite::Never
            } else {
                by_statement
            });
        } else if pc == program.functions[function as usize].entry
            && state.is_new_call(depth)
            && state.steps > 0
        {
            // A parameter is written by the statement that makes the call.
            self.found = Some(by_statement);
        }
        self.writing = (program.code[pc as usize].result() == Some(register)).then_some(pc);
    }
}
