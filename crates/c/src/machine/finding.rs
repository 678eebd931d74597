//! What the machine has to say about a run.

use super::{End, State, Word};
use crate::Place;
use crate::diagnostic::quote;
use crate::library::Problem;
use crate::program::Op;

/// No more warnings are kept than this.
const WARNING_LIMIT: usize = 200;

/// A mistake that showed while the program ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// A fixed name for its kind, such as `out-of-bounds`.
    pub code: &'static str,
    pub kind: FindingKind,
    pub place: Option<Place>,
    /// The step to seek to, so that the next step is the one that made the mistake.
    pub step: u64,
    /// What happened, with the expression and its values.
    pub message: String,
    /// What to try.
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// The run cannot go on.
    Fault,
    /// The run goes on as it would under gcc. It comes once for each line.
    Warning,
}

impl FindingKind {
    pub fn as_str(self) -> &'static str {
        match self {
            FindingKind::Fault => "fault",
            FindingKind::Warning => "warning",
        }
    }
}

impl State {
    /// The expression under way, in backticks.
    pub(super) fn expression(&self) -> String {
        let span = self.program.span(self.written_pc());
        self.program.quote(span, "the program")
    }

    pub(super) fn fault(&mut self, problem: Problem) {
        self.record(FindingKind::Fault, problem);
        self.end = Some(End::Fault);
    }

    /// Warns, unless this line has had such a warning. `words` gives the message and the help.
    pub(super) fn warn(
        &mut self,
        code: &'static str,
        words: impl FnOnce(&State) -> (String, String),
    ) {
        let pc = self.written_pc();
        let Err(position) = self.warned.binary_search(&(pc, code)) else {
            return;
        };
        self.warned.insert(position, (pc, code));
        let place = self.program.place(pc);
        let is_repeat = |known: &Finding| known.code == code && known.place == place;
        if self.findings.len() < WARNING_LIMIT && !self.findings.iter().any(is_repeat) {
            let (message, help) = words(self);
            self.record(
                FindingKind::Warning,
                Problem {
                    code,
                    message,
                    help,
                },
            );
        }
    }

    fn record(
        &mut self,
        kind: FindingKind,
        Problem {
            code,
            message,
            help,
        }: Problem,
    ) {
        self.findings.push(Finding {
            code,
            kind,
            place: self.program.place(self.written_pc()),
            step: self.statement.step,
            message,
            help,
        });
    }

    /// Warns if a value that now matters was never set. `usage` says how it matters.
    pub(super) fn check_set(&mut self, word: Word, usage: impl FnOnce(&State) -> String) {
        let Some(origin) = word.origin() else {
            return;
        };
        self.warn("unset-value", |this| {
            let program = &this.program;
            let (span, usage) = (program.span(origin), usage(this));
            let written = program.quote(span, "a value");
            if let [Op::Unset { .. }, Op::Return { .. }, ..] = program.code[origin as usize..] {
                let message = format!("{written} ended without returning a value, but {usage}");
                return (message, format!("end every path through {written} with a `return`"));
            }
            let latest = this.unset_read.filter(|&(pc, ..)| pc == origin);
            let cell = latest.and_then(|(_, address, size)| this.cell_name(address, size));
            let name = cell.map_or(written, |cell| quote(&cell));
            let help = match program.code[origin as usize] {
                Op::Unset { .. } => {
                    let line = span.map_or(0, |span| span.place().line);
                    format!("give {name} a value where it is declared, on line {line}")
                }
                _ => format!("give {name} a value first: local variables and memory from `malloc` do not start as 0"),
            };
            let usage = usage.replacen(&format!("{name} depends on it"), "this test depends on it", 1);
            (format!("{name} was never given a value, but {usage}"), help)
        });
    }
}
