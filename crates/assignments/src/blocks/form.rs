//! Learns how a program writes its report, so that a fault of form hides none of its values.

use gridstep_grid::{Level, Play, Rules, SIZE};

use super::counts::{COUNTS, OwnCounts, Sample};
use super::parts::Topic;
use super::symbols::OwnSymbols;
use super::tester::LevelRun;
use super::{Fault, FaultKind, IS_PLAYABLE};

/// The form of a program's report, where that is not the exercise's.
pub struct OwnForm {
    symbols: Option<OwnSymbols>,
    /// `None` leaves it to the comparison to find the board.
    rows: Option<Rows>,
    counts: OwnCounts,
}

/// Which of the board's rows stand on lines of their own.
#[derive(Clone, Copy)]
enum Rows {
    All,
    AllBut(usize),
}

impl OwnForm {
    /// Goes by the run with no moves, where no move can have gone wrong or left a trace. `None` if
    /// that run is right or did not finish, or if the comparison finds every run's values right.
    pub fn learn(cases: &[(Level, LevelRun)]) -> Option<OwnForm> {
        let is_wrong = |fault: &Fault| fault.kind() == FaultKind::WrongReport;
        let mut faults = cases.iter().filter_map(|(_, one)| one.fault.as_ref());
        faults.find(|fault| is_wrong(fault))?;
        let (level, still) = cases.iter().find(|(level, _)| level.moves.is_empty())?;
        let fault = still.fault.as_ref().filter(|_| still.has_exited())?;
        let finished = cases.iter().filter(|(_, attempt)| attempt.has_exited());
        let samples = Vec::from_iter(finished.map(|(level, attempt)| Sample {
            play: Play::of(level).expect(IS_PLAYABLE),
            output: &attempt.ran.output,
        }));
        let rows = match rows_in(&still.ran.output).count() {
            SIZE => Some(Rows::All),
            rows if rows + 1 == SIZE => (0..SIZE).map(Rows::AllBut).max_by_key(|rows| {
                let fits = |one: &&Sample| rows.board(one) == Some(right_rows(&one.play));
                samples.iter().filter(fits).count()
            }),
            _ => None,
        };
        Some(OwnForm {
            symbols: OwnSymbols::learn(level, &still.ran.output),
            rows,
            counts: OwnCounts::learn(&fault.play, &still.ran.output, &samples),
        })
    }

    pub fn has_own_symbols(&self) -> bool {
        self.symbols.is_some()
    }

    /// Whether the report lacks a count that this part needs.
    pub fn lacks_count_of(&self, topic: Topic) -> bool {
        let mut missing = (0..COUNTS).filter(|&count| self.counts.lacks(count));
        match topic {
            // The total is the sum of the other counts, so one that is missing can be worked out.
            Topic::LongScripts => missing.count() > 1,
            _ => missing.any(|count| Topic::OF_COUNTS[count] == topic),
        }
    }

    /// The fault of a run, with the values read from this form. What the form leaves out is taken to be
    /// right, and so the comparison's slips mean nothing.
    pub fn reread(&self, attempt: &LevelRun) -> Option<Fault> {
        let (fault, output) = (attempt.fault.as_ref()?, &attempt.ran.output);
        if fault.kind() != FaultKind::WrongReport {
            return Some(fault.clone());
        }
        let mut output = match &self.symbols {
            Some(symbols) => symbols.translate(output),
            None => output.to_vec(),
        };
        let sample = Sample {
            play: fault.play.clone(),
            output: &output,
        };
        // Of a line that is printed twice, the comparison takes the last.
        let mut tidy = String::from("\n");
        if let Some(board) = self.rows.and_then(|rows| rows.board(&sample)) {
            tidy += &format!("Final layout:\n{}\n", board.join("\n"));
        }
        let right = (Rules::BLOCKS.counts)(&fault.play.position(fault.play.len()));
        for ((name, _), value) in right.into_iter().zip(self.counts.read(&sample)) {
            tidy.extend(value.map(|value| format!("{name}: {value}\n")));
        }
        output.extend(tidy.bytes());
        Fault::in_run(&fault.level, &fault.end, &output)
    }
}

impl Rows {
    /// The last board of the output, with the right row in place of one that is left out.
    fn board(self, Sample { play, output }: &Sample) -> Option<Vec<String>> {
        let printed = SIZE - usize::from(matches!(self, Rows::AllBut(_)));
        let rows = rows_in(output).rev().take(printed);
        let mut rows = Vec::from_iter(rows.map(|row| String::from_utf8_lossy(row).into_owned()));
        if rows.len() < printed {
            return None;
        }
        rows.reverse();
        if let Rows::AllBut(row) = self {
            rows.insert(row, right_rows(play).swap_remove(row));
        }
        Some(rows)
    }
}

fn rows_in(output: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let is_row = |line: &&[u8]| line.len() == SIZE && line.iter().all(|one| b".O@".contains(one));
    output.split(|&byte| byte == b'\n').filter(is_row)
}

fn right_rows(play: &Play) -> Vec<String> {
    let board = play.position(play.len()).board.to_string();
    board.lines().map(String::from).collect()
}
