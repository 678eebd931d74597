//! Reading and writing the bytes of a stream, whatever lies behind it.

use super::call::{CallResult, LibraryCall, bad_pointer};
use super::errno::Errno;
use super::files::{Device, FILE_LIMIT};
use super::{Interruption, OUTPUT_LIMIT};

/// In bytes of work. The commonest endless loop reads on at the end of its input, and should soon meet its limit.
const COST_OF_EMPTY_READ: usize = 32 << 10;

/// An open stream, by its position among them all.
pub(super) type StreamIndex = usize;

/// Text to read a byte at a time, which notes whether anyone looked past its end.
#[derive(Default)]
pub(super) struct Reader<'a> {
    pushed_back: &'a [u8],
    rest: &'a [u8],
    pub taken: usize,
    met_end: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            rest: text,
            ..Self::default()
        }
    }

    pub fn peek(&mut self) -> Option<u8> {
        let byte = match self.taken.checked_sub(self.pushed_back.len()) {
            Some(index) => self.rest.get(index).copied(),
            None => Some(self.pushed_back[self.taken]),
        };
        self.met_end |= byte.is_none();
        byte
    }

    /// The next byte, without that counting as a look past the end.
    pub fn next_if_there(&self) -> Option<u8> {
        Reader { ..*self }.peek()
    }

    pub fn take_if(&mut self, wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        let byte = self.peek().filter(|&byte| wanted(byte))?;
        self.taken += 1;
        Some(byte)
    }

    pub fn take(&mut self) -> Option<u8> {
        self.take_if(|_| true)
    }

    /// Takes at most `limit` bytes, for as long as they are `wanted`.
    pub fn take_while(&mut self, limit: usize, wanted: impl Fn(u8) -> bool) -> Vec<u8> {
        std::iter::from_fn(|| self.take_if(&wanted))
            .take(limit)
            .collect()
    }

    /// Takes at most `limit` bytes, up to and with the first `last`.
    pub fn take_through(&mut self, limit: usize, last: u8) -> Vec<u8> {
        let mut line = self.take_while(limit, |byte| byte != last);
        if line.len() < limit {
            line.extend(self.take());
        }
        line
    }
}

impl LibraryCall<'_> {
    /// The stream that a `FILE *` argument stands for.
    pub fn stream(&self, index: usize) -> CallResult<StreamIndex> {
        self.stream_of(self.pointer(index))
    }

    pub fn stream_of(&self, handle: u64) -> CallResult<StreamIndex> {
        let files = &self.state.files;
        if let Some(stream) = files.stream_index(handle) {
            return Ok(stream);
        }
        let (what, help) = match files.explain_failed_open() {
            Some(why) if handle == 0 => (
                format!("`NULL` in place of a file: {why}"),
                "check the file's name, and test whether `fopen` gave `NULL` before you use the file",
            ),
            None if handle == 0 => (
                "`NULL` in place of a file".to_owned(),
                "open the file with `fopen` first",
            ),
            _ if files.is_handle(handle) => (
                "a file that is already closed".to_owned(),
                "call `fclose` once, after the last use of the file",
            ),
            _ => (
                "something that is not a file".to_owned(),
                "give it the `FILE *` that `fopen` returned, and check the order of the arguments",
            ),
        };
        Err(bad_pointer(
            format!("`{}` was given {what}", self.name),
            help,
        ))
    }

    /// Lets `read` take bytes from a stream. If it looks past the lines typed so far, nothing is
    /// taken and the call waits, so `read` itself must change nothing.
    pub fn read<T>(
        &mut self,
        index: StreamIndex,
        read: impl FnOnce(&mut Reader) -> T,
    ) -> CallResult<T> {
        if self.state.files.streams[index].mode.reads {
            self.flush(index)?;
        }
        let files = &mut self.state.files;
        let stream = &mut files.streams[index];
        if !stream.mode.reads {
            self.refuse_direction(index, "reading", "r")?;
            return Ok(read(&mut Reader::default()));
        }
        let (rest, more_may_come) = match stream.device {
            _ if stream.at_end => (&[][..], false),
            Device::File(file) => (
                files.files[file]
                    .bytes
                    .get(stream.position..)
                    .unwrap_or_default(),
                false,
            ),
            _ => self.terminal.unread(),
        };
        let mut reader = Reader {
            pushed_back: &stream.pushed_back,
            ..Reader::new(rest)
        };
        let result = read(&mut reader);
        let Reader { taken, met_end, .. } = reader;
        if met_end && more_may_come {
            return Err(Interruption::NeedsInput);
        }
        if taken > 0 {
            self.host.spend(taken);
            stream.scans = Default::default();
        } else {
            self.host.spend(COST_OF_EMPTY_READ);
        }
        let taken_again = taken.min(stream.pushed_back.len());
        stream.pushed_back.drain(..taken_again);
        stream.at_end |= met_end;
        if let Device::File(file) = stream.device {
            let start = stream.position;
            stream.position += taken - taken_again;
            files.files[file].read_to = Some(stream.position);
            let end = if met_end { usize::MAX } else { stream.position };
            if files.misses_waiting(file, start..end) {
                self.warn_of_waiting(file);
            }
        } else {
            self.terminal.consume(taken - taken_again);
        }
        Ok(result)
    }

    /// The most bytes that a write to this stream could keep.
    pub fn stream_room(&self, index: StreamIndex) -> usize {
        let files = &self.state.files;
        let stream = &files.streams[index];
        match stream.device {
            Device::Keyboard => 0,
            Device::Output => self.terminal.output_room(),
            Device::Errors => self.terminal.console_room(),
            Device::File(file) => {
                let (_, room) = files.destination(stream, file);
                room.saturating_sub(stream.waiting.len())
            }
        }
    }

    /// Says whether the write succeeded. Output past the limit is dropped with a warning, and
    /// counts as written, as a terminal never fills up.
    pub fn write(&mut self, index: StreamIndex, bytes: &[u8]) -> CallResult<bool> {
        self.host.spend(bytes.len());
        let fits = bytes.len() <= self.stream_room(index);
        let files = &mut self.state.files;
        let stream = &mut files.streams[index];
        match stream.device {
            _ if !stream.mode.writes => {
                self.refuse_direction(index, "writing", "w")?;
                return Ok(false);
            }
            _ if bytes.is_empty() => {}
            Device::File(_) if !fits => return self.refuse_for_space(index),
            Device::File(file) => {
                if stream.mode.appends {
                    stream.position = files.files[file].bytes.len();
                }
                stream.waiting.extend_from_slice(bytes);
                let due = stream.due();
                return self.send(index, due);
            }
            Device::Output => self.terminal.print(bytes),
            Device::Errors | Device::Keyboard => self.terminal.print_error(bytes),
        }
        if !fits {
            self.warn_of_limit("the output is", OUTPUT_LIMIT);
        }
        Ok(true)
    }

    /// Empties a stream's buffer into its file, and says whether that succeeded.
    pub fn flush(&mut self, index: StreamIndex) -> CallResult<bool> {
        self.send(index, self.state.files.streams[index].waiting.len())
    }

    fn send(&mut self, index: StreamIndex, count: usize) -> CallResult<bool> {
        let room = self.state.files.room;
        if !self.state.files.send(index, count) {
            return self.refuse_for_space(index);
        }
        self.host.spend(room - self.state.files.room);
        Ok(true)
    }

    fn refuse_for_space(&mut self, index: StreamIndex) -> CallResult<bool> {
        self.state.files.streams[index].failed = true;
        self.state.files.ran_short = true;
        self.warn_of_limit("the program's files are", FILE_LIMIT);
        self.fail(Errno::NoSpace, false)
    }

    fn warn_of_waiting(&mut self, file: usize) {
        let message = format!(
            "`{}` does not see all that was written to {}, because some is still waiting in a buffer",
            self.name,
            self.state.files.name_of(Device::File(file))
        );
        let help =
            "call `fclose` or `fflush` on the `FILE *` that wrote it, before you read the file";
        self.warn("unflushed-file", message, help);
    }

    fn warn_of_limit(&mut self, subject: &str, limit: usize) {
        if !std::mem::replace(&mut self.state.warned_of_limit, true) {
            let message = format!(
                "{subject} over the limit of {} MB, so the rest is not kept",
                limit >> 20
            );
            self.warn(
                "output-limit",
                message,
                "look for a loop that prints and never ends",
            );
        }
    }

    fn refuse_direction(
        &mut self,
        index: StreamIndex,
        direction: &str,
        mode: &str,
    ) -> CallResult<()> {
        let files = &mut self.state.files;
        files.streams[index].failed = true;
        let file = files.name_of(files.streams[index].device);
        let message = format!(
            "`{}` fails, because {file} is not open for {direction}",
            self.name
        );
        self.warn(
            "file-mode",
            message,
            format!("give it a file that `fopen` opened with \"{mode}\""),
        );
        self.set_errno(Errno::BadFile)
    }
}
