//! The start of a long output. The machine keeps only the end, so that its snapshots stay small.

use gridstep_text::grouped;

use crate::machine::Console;

const MOST_BYTES: usize = 4 << 20;

/// What was printed up to the furthest step. An earlier step has printed a prefix of it.
#[derive(Default)]
pub(super) struct Transcript(Vec<u8>);

impl Transcript {
    /// Takes up a run that has gone past the furthest step, and had printed `before` bytes when it set off.
    pub fn follow(&mut self, before: u64, console: &Console) {
        self.0.truncate(before.min(MOST_BYTES as u64) as usize);
        let kept = self.0.len();
        let new = console.since(kept as u64);
        if (kept + new.len()) as u64 == console.total() {
            self.0.extend(&new[..new.len().min(MOST_BYTES - kept)]);
        }
    }

    /// At most this many bytes from the end. The whole of a huge output has a line in place of its middle.
    pub fn text(&self, console: &Console, most: usize) -> String {
        let tail = console.tail();
        let before_tail = console.total() - tail.len() as u64;
        let start = &self.0[..before_tail.min(self.0.len() as u64) as usize];
        let lost = before_tail - start.len() as u64;
        let tail = &tail[tail.len().saturating_sub(most)..];
        if lost == 0 {
            let start = &start[start.len().saturating_sub(most - tail.len())..];
            Console::decode(&[start, tail].concat())
        } else if most >= start.len() + console.tail().len() {
            let gap = format!("\n[{} characters were not kept]\n", grouped(lost));
            Console::decode(&[start, gap.as_bytes(), tail].concat())
        } else {
            Console::decode(tail)
        }
    }
}
