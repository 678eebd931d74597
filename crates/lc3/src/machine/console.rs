//! The display.

use std::mem::replace;

/// What the program has printed. Only the end is kept, so an endless loop fills no memory.
///
/// x0D is kept as a new line, x0A, and so is the pair x0D x0A.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Console {
    tail: Vec<u8>,
    dropped: u64,
    follows_carriage_return: bool,
}

impl Console {
    /// At least this many of the last bytes are kept, and at most twice as many.
    ///
    /// A step prints a byte at most, so a reader that looks after each run of no more steps than
    /// this misses nothing.
    pub const KEPT: usize = 64 * 1024;

    /// How many bytes have been printed in all. It goes down when the machine goes back.
    pub fn total(&self) -> u64 {
        self.dropped + self.tail.len() as u64
    }

    /// The bytes that are kept.
    pub fn tail(&self) -> &[u8] {
        &self.tail
    }

    /// What is kept of the bytes printed since [`Console::total`] was `total`.
    pub fn since(&self, total: u64) -> &[u8] {
        let start = total
            .saturating_sub(self.dropped)
            .min(self.tail.len() as u64);
        &self.tail[start as usize..]
    }

    /// The tail as text.
    pub fn text(&self) -> String {
        Console::decode(&self.tail)
    }

    /// Reads printed bytes as UTF-8, and any that are not as Latin-1, so that none is lost.
    pub fn decode(bytes: &[u8]) -> String {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().copied().map(char::from));
        }
        text
    }

    /// Whether a byte can be printed without finding or freeing memory.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        self.tail.len() != self.tail.capacity() && self.tail.len() != 2 * Console::KEPT
    }

    // Inlined after a test of `has_room`, it makes no call, which would cost the quick loop registers.
    #[inline(always)]
    pub(super) fn print(&mut self, byte: u8) {
        let is_carriage_return = byte == b'\r';
        if replace(&mut self.follows_carriage_return, is_carriage_return) && byte == b'\n' {
            return;
        }
        if self.tail.len() == 2 * Console::KEPT {
            self.tail.drain(..Console::KEPT);
            self.dropped += Console::KEPT as u64;
        }
        self.tail
            .push(if is_carriage_return { b'\n' } else { byte });
    }
}
