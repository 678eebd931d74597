//! What the machine has to say about a run.

use gridstep_language::{Finding, FindingKind, Place, Site};
use gridstep_text::quote;

use super::{End, State, Word};
use crate::library::RawFinding;
use crate::program::Op;

/// No more warnings are kept than this.
const WARNING_LIMIT: usize = 200;

/// A point in a C program is only a line.
pub fn site(place: Option<Place>) -> Site {
    Site {
        place,
        address: None,
    }
}

impl State {
    /// The expression under way, in backticks.
    pub(super) fn expression(&self) -> String {
        let span = self.program.span(self.written_pc());
        self.program.quote_span(span, "the program")
    }

    pub(super) fn fault(&mut self, problem: RawFinding) {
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
        let is_repeat = |known: &Finding| known.code == code && known.site.place == place;
        if self.findings.len() < WARNING_LIMIT && !self.findings.iter().any(is_repeat) {
            let (message, help) = words(self);
            self.record(
                FindingKind::Warning,
                RawFinding {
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
        RawFinding {
            code,
            message,
            help,
        }: RawFinding,
    ) {
        self.findings.push(Finding {
            code,
            kind,
            site: site(self.program.place(self.written_pc())),
            step: self.statement.step,
            message,
            help,
            needs_privilege: false,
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
            let written = program.quote_span(span, "a value");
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
