//! The past, as a few checkpoints and a log of edits. Any step is reached by restoring
//! the checkpoint before it and running forward.

use crate::machine::Snapshot;
use crate::{Edit, Machine};

/// Steps between new checkpoints: about a millisecond, which is all that a step back replays.
const CHECKPOINT_INTERVAL: u64 = 1 << 18;
/// A checkpoint holds about 1 MB even when all of memory changed, so this keeps to about 64 MB.
const MAX_CHECKPOINTS: usize = 60;

pub(super) struct History {
    /// In the order of their steps. The first is never dropped.
    checkpoints: Vec<Checkpoint>,
    edits: Vec<(u64, Edit)>,
    /// How many of the edits the machine has had: all those up to its step.
    applied: usize,
    pub furthest: u64,
}

struct Checkpoint {
    snapshot: Snapshot,
    applied: usize,
}

impl History {
    pub fn new(snapshot: Snapshot) -> History {
        let furthest = snapshot.steps();
        History {
            checkpoints: vec![Checkpoint {
                snapshot,
                applied: 0,
            }],
            edits: Vec::new(),
            applied: 0,
            furthest,
        }
    }

    /// As [`History::new`], in the room that this one has.
    pub fn restart(&mut self, snapshot: Snapshot) {
        (self.furthest, self.applied) = (snapshot.steps(), 0);
        self.edits.clear();
        self.checkpoints.clear();
        self.checkpoints.push(Checkpoint {
            snapshot,
            applied: 0,
        });
    }

    pub fn first_step(&self) -> u64 {
        self.step_of(0)
    }

    pub fn bytes(&self) -> usize {
        Snapshot::bytes(
            self.checkpoints
                .iter()
                .map(|checkpoint| &checkpoint.snapshot),
        ) + size_of_val(&*self.edits)
    }

    /// The next step after `now` at which [`History::catch_up`] has something to do.
    pub fn next_checkpoint_or_edit(&self, now: u64) -> u64 {
        let checkpoint = (now / CHECKPOINT_INTERVAL + 1) * CHECKPOINT_INTERVAL;
        self.edits
            .get(self.applied)
            .map_or(checkpoint, |&(step, _)| step.min(checkpoint))
    }

    /// Applies the edits and takes the checkpoint that are due at the machine's step. Call it after
    /// every run, and never run past [`History::next_checkpoint_or_edit`].
    pub fn catch_up(&mut self, machine: &mut Machine) {
        let now = machine.steps();
        self.furthest = self.furthest.max(now);
        while let Some(&(_, edit)) = self
            .edits
            .get(self.applied)
            .filter(|(step, _)| *step == now)
        {
            machine.apply(edit);
            self.applied += 1;
        }
        if now.is_multiple_of(CHECKPOINT_INTERVAL) && self.checkpoint_before(now) < now {
            let checkpoint = Checkpoint {
                snapshot: machine.snapshot(),
                applied: self.applied,
            };
            self.checkpoints.insert(self.count_up_to(now), checkpoint);
            self.drop_spare_checkpoint(now);
        }
    }

    /// Logs an edit that the machine is having now, at the end of the timeline.
    pub fn record(&mut self, now: u64, edit: Edit) {
        self.edits.push((now, edit));
        self.applied += 1;
    }

    /// Ends the timeline at the machine's step.
    pub fn cut(&mut self, now: u64) {
        self.checkpoints.truncate(self.count_up_to(now));
        self.edits.truncate(self.applied);
        self.furthest = now;
    }

    /// The step of the last checkpoint at or before `step`.
    pub fn checkpoint_before(&self, step: u64) -> u64 {
        self.step_of(self.count_up_to(step) - 1)
    }

    /// Puts the machine at the last checkpoint at or before `step`.
    pub fn rewind(&mut self, machine: &mut Machine, step: u64) {
        let checkpoint = &self.checkpoints[self.count_up_to(step) - 1];
        machine.restore(&checkpoint.snapshot);
        self.applied = checkpoint.applied;
        self.catch_up(machine);
    }

    /// Drops the checkpoint that will be missed least, so gaps grow with the distance from `now`.
    fn drop_spare_checkpoint(&mut self, now: u64) {
        if self.checkpoints.len() <= MAX_CHECKPOINTS {
            return;
        }
        let loss = |&index: &usize| {
            let gap = u128::from(self.step_of(index + 1) - self.step_of(index - 1));
            gap * gap / u128::from(self.step_of(index).abs_diff(now) + 1)
        };
        if let Some(index) = (1..MAX_CHECKPOINTS).min_by_key(loss) {
            self.checkpoints.remove(index);
        }
    }

    fn count_up_to(&self, step: u64) -> usize {
        self.checkpoints
            .partition_point(|checkpoint| checkpoint.snapshot.steps() <= step)
    }

    fn step_of(&self, index: usize) -> u64 {
        self.checkpoints[index].snapshot.steps()
    }
}
