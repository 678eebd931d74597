//! A `%c` that takes the newline which the `scanf` before it left.
//!
//! Many right programs read that newline and pass over it. So there is a warning only if a test
//! depends on it, in a program that never looks for a newline, and a question has gone
//! unanswered or there is no loop to read again.

use super::{State, Word};
use crate::program::Pc;

/// Calls that go deeper than this are taken for a recursion, which reads again as a loop does.
const DEPTH_LIMIT: usize = 8;

#[derive(Clone, Copy)]
pub struct Leftover {
    call: Pc,
    is_prompted: bool,
}

impl State {
    /// Marks the `char` variable to which the current call has given such a newline.
    pub(super) fn note_leftover(&mut self, address: u64, follows_prompt: bool) {
        let (program, call) = (&self.program, self.pc);
        let is_variable = (self.memory.live(address)).is_some_and(|it| it.bytes.len() == 1);
        let text = program
            .place(call)
            .and_then(|place| program.texts.get(place.file));
        let is_aware = |text: &String| {
            self.effort += text.len();
            text.contains("'\\n'") || text.contains("isspace")
        };
        if !is_variable || text.is_none_or(is_aware) {
            return;
        }
        // A loop that reads again and does not ask again loses no answer.
        let entry = program.functions[self.stack.top().function as usize].entry;
        let innermost = program.loops_around(call).next();
        let retries = innermost.is_some_and(|it| (entry..it.code.start).contains(&self.last_call));
        let is_prompted = follows_prompt && !retries;
        self.leftover = Some(Leftover { call, is_prompted });
        self.memory.write(address, 1, Word::LEFTOVER, |_| {});
    }

    /// A test depends on the newline.
    pub(super) fn warn_of_leftover(&mut self) {
        let Some(Leftover { call, is_prompted }) = self.leftover.take() else {
            return;
        };
        let is_in_loop = |depth| {
            self.program
                .loops_around(self.pc_at(depth))
                .next()
                .is_some()
        };
        let depth = self.stack.calls.len();
        let is_harmful = is_prompted || depth <= DEPTH_LIMIT && !(0..depth).any(is_in_loop);
        let test = self.expression();
        let looks_for_it = test.contains("10") || test.contains("' '");
        let Some(place) = self
            .program
            .place(call)
            .filter(|_| is_harmful && !looks_for_it)
        else {
            return;
        };
        self.warn("leftover-newline", |this| {
            let line = this.program.line_in_words(place);
            (
                format!("`%c` on {line} took the newline that the `scanf` before it left, and {test} depends on it"),
                "write `\" %c\"`, with a space in front, which skips the newline".to_owned(),
            )
        });
    }
}
