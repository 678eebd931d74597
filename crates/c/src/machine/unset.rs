//! Values that were never set, and what to call the place that one came from.

use gridstep_text::quote;

use super::{State, Word};
use crate::program::{Op, Pc};

/// The flaw with which memory is marked as never set, so that whatever reads it is its origin.
pub const NEVER_SET: u32 = Word::ASTRAY;

/// An instruction's latest read of unset memory.
#[derive(Clone)]
pub struct Read {
    address: u64,
    size: usize,
    step: u64,
    indexes: Vec<i64>,
    /// Whether the instruction has read no other unset place.
    is_only: bool,
}

impl State {
    pub(super) fn note_unset_read(&mut self, address: u64, size: usize) {
        let earlier = self.unset_reads.get(&self.pc);
        let read = Read {
            address,
            size,
            step: self.statement.step,
            indexes: self.indexes(),
            is_only: earlier.is_none_or(|read| read.is_only && read.address == address),
        };
        self.unset_reads.insert(self.pc, read);
    }

    /// The flaw that a value has once it is stored. After `count[i]++` an unset cell is as it was.
    pub(super) fn stored_flaw(&self, word: Word, address: u64) -> u32 {
        match word.origin().and_then(|origin| self.unset_read(origin)) {
            Some(read) if read.address == address => NEVER_SET,
            _ if word.flaw == Word::LEFTOVER => 0,
            _ => word.flaw,
        }
    }

    /// The read that gave a value, unless it could be any of several.
    fn unset_read(&self, origin: Pc) -> Option<&Read> {
        let read = self.unset_reads.get(&origin);
        read.filter(|read| read.is_only || read.step == self.statement.step)
    }

    /// The element or member that an instruction read, in backticks.
    fn unset_cell(&self, origin: Pc) -> Option<String> {
        let read = self.unset_read(origin)?;
        let cell = self.cell_name(read.address, read.size);
        cell.map(|cell| quote(&cell)).or_else(|| {
            let access = self.program.accesses.get(&origin)?;
            (!read.indexes.is_empty())
                .then(|| super::access::with_values(&access.parts, &read.indexes))
        })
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
            let cell = this.unset_cell(origin);
            let name = cell.as_ref().unwrap_or(&written);
            let place = program.place(origin);
            let on_line = place.map(|place| format!(" on {}", program.line_in_words(place)));
            let on_line = on_line.unwrap_or_default();
            let is_declaration = matches!(program.code[origin as usize], Op::Unset { .. });
            let help = match is_declaration {
                true => format!("give {name} a value where it is declared,{on_line}"),
                false => format!("give {name} a value first: local variables and memory from `malloc` do not start as 0"),
            };
            // An expression from elsewhere, such as `cells[i]`, means little without its line.
            let is_clear = is_declaration || cell.is_some() || place == program.place(this.written_pc());
            let on_line = if is_clear { "" } else { &on_line };
            let usage = usage.replacen(&format!("{name} depends on it"), "this test depends on it", 1);
            (format!("{name}{on_line} was never given a value, but {usage}"), help)
        });
    }
}
