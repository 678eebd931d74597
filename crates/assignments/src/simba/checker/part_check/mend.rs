//! Finds the line that is at fault by experiment: it is the one where a small change makes the
//! cases pass. A student is told the line, and never the change.

use std::ops::Range;

use gridstep_judge::lc3::SLICE;
use gridstep_judge::slices::pause;
use gridstep_lc3::WordKind;
use gridstep_lc3::isa::Instruction;

use super::{PartCheck, SET_UP};
use crate::simba::checker::changes::{self, Change};
use crate::simba::checker::rig::Rig;
use crate::simba::checker::warnings::WarningLog;
use crate::simba::checker::{Random, TestCase};

/// The instructions that one search may take. One that needs more names no line.
const BUDGET: u64 = 60_000_000;

/// The indices of cases that are run in one machine, one after another.
type Row = Range<usize>;

/// A line at which a change has been tried, and has worked.
pub(super) struct Mend {
    pub address: u16,
    /// What the change does, as a sentence.
    pub reason: String,
}

const MENDS_ALL: &str = "every case pass";
const MENDS_SOME: &str = "this case pass, and break no other";

struct Search<'a> {
    check: &'a PartCheck,
    rig: &'a mut Rig,
    spent: u64,
}

impl PartCheck {
    /// The one line at which the case at `index` can be mended. Where there are several, only the
    /// `suspect`, at which the run was seen to go wrong, has more against it than the others.
    pub(super) async fn line_to_mend(
        &self,
        rig: &mut Rig,
        index: usize,
        suspect: Option<u16>,
    ) -> Option<Mend> {
        let mut search = Search {
            check: self,
            rig,
            spent: 0,
        };
        let mut mends = search
            .changes_that_pass(index.min(self.first_repeat)..index + 1)
            .await?;
        mends.sort_by_key(|mend| Some(mend.address) != suspect);
        let mut every = Vec::from_iter((0..self.first_repeat).map(|at| at..at + 1));
        every.push(self.first_repeat..self.cases.len());
        let some = self.rows_but_for_other_faults(search.rig, index, &every);
        let proviso = match self.stand_ins[..] {
            [] => "",
            _ => ", once the other subroutines are right",
        };
        for (rows, effect) in [(Some(every), MENDS_ALL), (some, MENDS_SOME)] {
            match search.lines_that_pass(&mends, rows?, suspect).await?[..] {
                [] => {}
                [address] => {
                    let reason = format!("A small change to this line can make {effect}{proviso}.");
                    return Some(Mend { address, reason });
                }
                _ => break,
            }
        }
        None
    }

    /// The rows that pass, and those of the same kind as the case at `index`, since a second mistake
    /// may spoil the other kinds. `None` where too little is known to pass for that to prove anything.
    fn rows_but_for_other_faults(&self, rig: &Rig, index: usize, rows: &[Row]) -> Option<Vec<Row>> {
        let is_kept = |row: &&Row| {
            self.kind_of(rig, row.start) == self.kind_of(rig, index)
                || (row.start..row.end).all(|at| self.has_passed(at))
        };
        (self.outcomes.len() == self.cases.len() && self.outcomes.contains(&true))
            .then(|| rows.iter().filter(is_kept).cloned().collect())
    }

    /// Whether the case at `index` fails at a branch only because its list lies from x8000 up.
    pub(super) fn trips_on_high_address(&self, rig: &mut Rig, index: usize, at: u16) -> bool {
        let case = &self.cases[index];
        rig.harness.forget_calls();
        let tests_sign = matches!(
            Instruction::decode(rig.machine().peek(at)),
            Instruction::Br(0b001 | 0b011 | 0b100 | 0b110, _)
        );
        let is_high = case.list.iter().any(|&(node, _)| node >= 0x8000);
        if !tests_sign || !is_high || index >= self.first_repeat {
            return false;
        }
        let mut low = TestCase {
            has_low_list: true,
            ..case.clone()
        };
        (rig.free_memory).lay_list(&mut low, &mut Random::new(case.seed));
        for (node, &(_, cell)) in low.list.iter_mut().zip(&case.list) {
            node.1 = cell;
        }
        let result = rig.try_case(
            self.subject,
            &low,
            &self.stand_ins,
            &mut WarningLog::default(),
        );
        result.symptom.is_none()
    }
}

/// Each method gives `None` once the budget is spent.
impl Search<'_> {
    /// The changes to the part's own words with which a row passes.
    async fn changes_that_pass(&mut self, row: Row) -> Option<Vec<Change>> {
        let routine = self.check.subject.map(|(_, routine)| routine);
        let mut mends = Vec::new();
        for address in self.rig.owners.words_of(routine) {
            self.rig.harness.forget_calls();
            let word = self.rig.machine().peek(address);
            if !self
                .may_matter(Change { address, word }, row.clone())
                .await?
            {
                continue;
            }
            for change in changes::of(self.rig.machine().program(), address, word) {
                if self.passes(change, row.clone()).await? {
                    mends.push(change);
                }
            }
        }
        Some(mends)
    }

    /// False for an instruction that a row never reaches.
    async fn may_matter(&mut self, unchanged: Change, row: Row) -> Option<bool> {
        let address = unchanged.address;
        if self.rig.machine().program().kind_at(address) != Some(WordKind::Instruction) {
            return Some(true);
        }
        self.rig.harness.debugger.set_breakpoint(address, None);
        let outcome = self.passes(unchanged, row).await;
        self.rig.harness.debugger.remove_breakpoint(address);
        outcome.map(|_| self.rig.machine().cpu().pc() == address)
    }

    /// The addresses at which one of the changes makes every row pass. It stops at the suspect's,
    /// or at the second.
    async fn lines_that_pass(
        &mut self,
        changes: &[Change],
        mut rows: Vec<Row>,
        suspect: Option<u16>,
    ) -> Option<Vec<u16>> {
        let mut lines = Vec::new();
        for &change in changes {
            if !lines.contains(&change.address) && self.passes_all(change, &mut rows).await? {
                lines.push(change.address);
                if lines.len() > 1 || Some(change.address) == suspect {
                    break;
                }
            }
        }
        Some(lines)
    }

    async fn passes_all(&mut self, change: Change, rows: &mut [Row]) -> Option<bool> {
        for at in 0..rows.len() {
            if !self.passes(change, rows[at].clone()).await? {
                // A row that refutes one change is likely to refute the next, so it goes first.
                rows[..=at].rotate_right(1);
                return Some(false);
            }
        }
        Some(true)
    }

    async fn passes(&mut self, change: Change, row: Row) -> Option<bool> {
        let (check, before) = (self.check, self.spent);
        self.rig.harness.forget_calls();
        self.rig.set(change.address, change.word);
        self.rig.trial = Some(change);
        let has_passed = check.cases[row].iter().all(|case| {
            let log = &mut WarningLog::default();
            let result = self
                .rig
                .try_case(check.subject, case, &check.stand_ins, log);
            self.spent += SET_UP + result.steps.1 - result.steps.0;
            result.symptom.is_none()
        });
        self.rig.trial = None;
        if self.spent / SLICE > before / SLICE {
            pause().await;
        }
        (self.spent < BUDGET).then_some(has_passed)
    }
}
