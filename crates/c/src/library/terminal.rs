//! Standard input, output and error.
//!
//! The text is kept once, and a snapshot holds only positions in it, so that a program that prints
//! a great deal does not make its history large.

/// The most bytes kept of standard output, and of the console.
pub const OUTPUT_LIMIT: usize = 4 << 20;

/// One write to standard error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorWrite {
    /// How much standard output came before it.
    pub after_output: usize,
    /// Where its text is in the console.
    pub in_console: std::ops::Range<usize>,
}

/// How far a run has come in each text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Positions {
    output: usize,
    console: usize,
    error_writes: usize,
    /// The next byte of input to read.
    input: usize,
    /// The end of the last line of input that the console shows.
    echoed: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Terminal {
    output: Vec<u8>,
    console: Vec<u8>,
    error_writes: Vec<ErrorWrite>,
    input: Vec<u8>,
    /// The end of the last whole line of input.
    whole_lines: usize,
    input_ended: bool,
    pub(super) at: Positions,
}

/// Writes at `end`, over what a run that has since gone back wrote there.
fn record(text: &mut Vec<u8>, end: &mut usize, bytes: &[u8]) {
    let kept = &bytes[..bytes.len().min(OUTPUT_LIMIT - *end)];
    let new_end = *end + kept.len();
    if text.len() < new_end {
        text.resize(new_end, 0);
    }
    text[*end..new_end].copy_from_slice(kept);
    *end = new_end;
}

impl Terminal {
    pub fn output(&self) -> &[u8] {
        &self.output[..self.at.output]
    }

    pub fn console(&self) -> &[u8] {
        &self.console[..self.at.console]
    }

    pub fn print(&mut self, bytes: &[u8]) {
        self.show(bytes);
        record(&mut self.output, &mut self.at.output, bytes);
    }

    /// Writes to the console alone.
    fn show(&mut self, bytes: &[u8]) {
        record(&mut self.console, &mut self.at.console, bytes);
    }

    pub fn error_writes(&self) -> &[ErrorWrite] {
        &self.error_writes[..self.at.error_writes]
    }

    pub fn print_error(&mut self, bytes: &[u8]) {
        let start = self.at.console;
        self.show(bytes);
        if self.at.console == start {
            return;
        }
        let write = ErrorWrite {
            after_output: self.at.output,
            in_console: start..self.at.console,
        };
        match self.error_writes.get_mut(self.at.error_writes) {
            Some(old) => *old = write,
            None => self.error_writes.push(write),
        }
        self.at.error_writes += 1;
    }

    pub fn output_room(&self) -> usize {
        OUTPUT_LIMIT - self.at.output
    }

    pub fn console_room(&self) -> usize {
        OUTPUT_LIMIT - self.at.console
    }

    /// Adds to standard input, unless that has ended. The program is given whole lines only.
    pub fn type_input(&mut self, bytes: &[u8]) {
        if self.input_ended {
            return;
        }
        if let Some(last) = bytes.iter().rposition(|&byte| byte == b'\n') {
            self.whole_lines = self.input.len() + last + 1;
        }
        self.input.extend_from_slice(bytes);
    }

    pub fn end_input(&mut self) {
        self.input_ended = true;
    }

    pub fn queued_input(&self) -> &[u8] {
        self.input.get(self.at.echoed..).unwrap_or_default()
    }

    /// Forgets the queued input and its end. Later snapshots no longer hold after this.
    pub fn drop_input(&mut self) {
        self.input.truncate(self.at.echoed);
        self.whole_lines = self.input.len();
        self.input_ended = false;
    }

    /// The input that can be read now, and whether more may come.
    pub fn unread(&self) -> (&[u8], bool) {
        let end = if self.input_ended {
            self.input.len()
        } else {
            self.whole_lines
        };
        (
            self.input.get(self.at.input..end).unwrap_or_default(),
            !self.input_ended,
        )
    }

    /// Takes `count` bytes of input. A line is echoed whole when its first byte is taken, which is
    /// how it looks on a terminal.
    pub fn consume(&mut self, count: usize) {
        self.at.input += count;
        if self.at.input > self.at.echoed {
            let rest = &self.input[self.at.input - 1..];
            let line = rest
                .iter()
                .position(|&byte| byte == b'\n')
                .unwrap_or(rest.len() - 1);
            let end = self.at.input + line;
            record(
                &mut self.console,
                &mut self.at.console,
                &self.input[self.at.echoed..end],
            );
            self.at.echoed = end;
        }
    }
}
