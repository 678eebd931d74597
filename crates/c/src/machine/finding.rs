//! What the machine has to say about a run.

use gridstep_language::{Finding, FindingKind, Place, Site};

use super::{End, State};
use crate::library::RawFinding;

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

    pub(super) fn fault(&mut self, mut problem: RawFinding) {
        if let Some((place, _)) = self
            .refused_block
            .filter(|_| problem.message.contains("`NULL`"))
        {
            problem.help += &format!(
                "; the request for memory on {} gave `NULL`, as the heap holds only 64 MB",
                self.program.line_in_words(place)
            );
        }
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
            self.record(FindingKind::Warning, RawFinding::new(code, message, help));
        }
    }

    fn record(&mut self, kind: FindingKind, problem: RawFinding) {
        self.findings.push(Finding {
            code: problem.code,
            kind,
            site: site(self.program.place(self.written_pc())),
            step: self.statement.step,
            message: problem.message,
            help: problem.help,
            needs_privilege: false,
        });
    }
}
