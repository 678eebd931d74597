//! The display.

/// What the program has printed. Only the end is kept, so an endless loop fills no memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Console {
    tail: Vec<u8>,
    dropped: u64,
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

    pub(super) fn print(&mut self, byte: u8) {
        if self.tail.len() == 2 * Console::KEPT {
            self.tail.drain(..Console::KEPT);
            self.dropped += Console::KEPT as u64;
        }
        self.tail.push(byte);
    }
}
