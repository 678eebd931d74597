//! The past of a run: a few snapshots, and the edits to make again when replaying from one.
//!
//! Input needs no log, as the library keeps all that was typed and a program waits for it.

use super::cell::Cell;
use crate::machine::{Lookout, Machine, Pause, Snapshot};

const SNAPSHOT_LIMIT: usize = 48;
const BYTE_LIMIT: usize = 64 << 20;

/// Snapshots are at least this many steps apart, and further for a large program, so that taking
/// them costs a small part of the run.
const LEAST_GAP: u64 = 50_000;

/// A value that was set by hand, just before a step.
pub struct Edit {
    step: u64,
    pub cell: Cell,
    value: u64,
}

pub struct History {
    /// In order. Each is from between two steps, and the first is from the start.
    snapshots: Vec<Snapshot>,
    edits: Vec<Edit>,
    pub furthest: u64,
}

impl History {
    pub fn new(machine: &Machine) -> History {
        History {
            snapshots: vec![machine.snapshot()],
            edits: Vec::new(),
            furthest: 0,
        }
    }

    /// The last snapshot from `step` or before.
    pub fn before(&self, step: u64) -> &Snapshot {
        &self.snapshots[self.count_to(step) - 1]
    }

    fn count_to(&self, step: u64) -> usize {
        self.snapshots
            .partition_point(|snapshot| snapshot.state.steps <= step)
    }

    pub fn bytes(&self) -> usize {
        self.snapshots
            .iter()
            .map(|snapshot| snapshot.state.size())
            .sum()
    }

    pub fn restore(&self, machine: &mut Machine, step: u64) {
        machine.restore(self.before(step));
        self.redo_edits(machine);
    }

    /// Runs towards `step` as the run first went. It may pause early, at an edit.
    pub fn replay(
        &self,
        machine: &mut Machine,
        step: u64,
        budget: &mut u64,
        lookout: &mut Lookout,
    ) -> Pause {
        let now = machine.state.steps;
        let first = now + u64::from(machine.state.is_between_steps());
        let edit = self
            .edits
            .get(self.edits.partition_point(|edit| edit.step < first));
        let pause = machine.run(
            edit.map_or(step, |edit| step.min(edit.step)),
            budget,
            lookout,
        );
        if machine.state.is_between_steps() {
            self.redo_edits(machine);
        }
        pause
    }

    /// Those that were made just before this step.
    pub fn edits_at(&self, step: u64) -> &[Edit] {
        let later = &self.edits[self.edits.partition_point(|edit| edit.step < step)..];
        &later[..later.partition_point(|edit| edit.step == step)]
    }

    /// Making an edit twice does no harm.
    fn redo_edits(&self, machine: &mut Machine) {
        for edit in self.edits_at(machine.state.steps) {
            machine.state.set_number(edit.cell, edit.value);
        }
    }

    /// As [`History::replay`], and takes a snapshot when one is due.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        step: u64,
        budget: &mut u64,
        lookout: &mut Lookout,
    ) -> Pause {
        let state = &machine.state;
        let gap = LEAST_GAP.max(state.size() as u64 / 2);
        let due = self.before(state.steps).state.steps + gap;
        let pause = self.replay(machine, step.min(due.max(state.steps + 1)), budget, lookout);
        let now = machine.state.steps;
        self.furthest = self.furthest.max(now);
        let is_due = now >= due && now >= self.before(now).state.steps + gap;
        if machine.state.is_between_steps() && is_due && machine.state.size() <= BYTE_LIMIT / 2 {
            self.snapshots
                .insert(self.count_to(now), machine.snapshot());
            self.thin_out(now);
        }
        pause
    }

    /// Drops those that leave the smallest gaps for their distance, so that the near past is quick.
    fn thin_out(&mut self, now: u64) {
        while self.snapshots.len() > SNAPSHOT_LIMIT || self.bytes() > BYTE_LIMIT {
            let step = |index: usize| {
                self.snapshots
                    .get(index)
                    .map_or(self.furthest, |it| it.state.steps)
            };
            let loss = |&index: &usize| {
                let gap = u128::from(step(index + 1) - step(index - 1));
                (gap << 32) / u128::from(step(index).abs_diff(now) + 1)
            };
            match (1..self.snapshots.len()).min_by_key(loss) {
                Some(index) => drop(self.snapshots.remove(index)),
                None => return,
            }
        }
    }

    /// Discards the future, which a change now would contradict.
    pub fn cut(&mut self, machine: &Machine) {
        let now = machine.state.steps;
        let last = now.saturating_sub((!machine.state.is_between_steps()).into());
        self.snapshots.truncate(self.count_to(last));
        self.edits.retain(|edit| edit.step <= last);
        self.furthest = now;
    }

    /// The machine must be between steps.
    pub fn edit(&mut self, machine: &mut Machine, cell: Cell, value: u64) {
        self.cut(machine);
        let step = machine.state.steps;
        self.edits.push(Edit { step, cell, value });
        self.redo_edits(machine);
    }
}
