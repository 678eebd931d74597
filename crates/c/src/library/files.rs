//! Files, which live in memory, and the streams that are open on them.

use std::ops::Range;
use std::sync::Arc;

use super::errno::{self, Errno};

/// The most bytes that a program may add to its files, all together.
pub const FILE_LIMIT: usize = 2 << 20;
/// The most files that can exist, and the most streams that can be open at once.
pub const FILE_COUNT_LIMIT: usize = 256;

/// The size of the buffer that glibc gives a file.
pub(super) const BUFFER_SIZE: usize = 4096;

/// A `FILE *` is this plus a serial number. It points at no object, as `FILE` has no members to reach.
const FIRST_HANDLE: u64 = 0xF1E0_0000_0000_0000;
pub(super) const STDIN: u64 = FIRST_HANDLE;
pub(super) const STDOUT: u64 = FIRST_HANDLE + 1;
pub(super) const STDERR: u64 = FIRST_HANDLE + 2;

#[derive(Clone, Debug)]
pub(super) struct File {
    /// `None` for a temporary file, and for one that was removed while open.
    pub name: Option<Arc<str>>,
    pub bytes: Arc<Vec<u8>>,
    /// Where the last read left off; `None` until the file is opened.
    pub read_to: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Device {
    Keyboard,
    Output,
    Errors,
    File(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mode {
    pub reads: bool,
    pub writes: bool,
    pub appends: bool,
}

/// When what is written to a stream reaches its file.
#[derive(Clone, Copy, Debug)]
pub(super) enum Buffering {
    Blocks(usize),
    Lines,
    Unbuffered,
}

#[derive(Clone, Debug)]
pub(super) struct Stream {
    pub handle: u64,
    pub device: Device,
    pub mode: Mode,
    pub position: usize,
    pub buffering: Buffering,
    /// What was written from `position` on, and is not yet in the file.
    pub waiting: Vec<u8>,
    /// What `ungetc` gave back, with the next byte to read first.
    pub pushed_back: Vec<u8>,
    pub at_end: bool,
    pub failed: bool,
    pub scans: super::scanf::Scans,
}

impl Stream {
    pub fn new(handle: u64, device: Device, mode: Mode) -> Self {
        Self {
            handle,
            device,
            mode,
            position: 0,
            buffering: Buffering::Blocks(BUFFER_SIZE),
            waiting: Vec::new(),
            pushed_back: Vec::new(),
            at_end: false,
            failed: false,
            scans: Default::default(),
        }
    }

    /// How many of the waiting bytes the buffer does not keep.
    pub fn due(&self) -> usize {
        let waiting = self.waiting.len();
        let past_blocks = |size| {
            if waiting > size {
                waiting - waiting % size
            } else {
                0
            }
        };
        match self.buffering {
            Buffering::Blocks(size) => past_blocks(size),
            Buffering::Lines => {
                let lines = memchr::memrchr(b'\n', &self.waiting).map_or(0, |last| last + 1);
                lines.max(past_blocks(BUFFER_SIZE))
            }
            Buffering::Unbuffered => waiting,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    pub files: Vec<File>,
    pub streams: Vec<Stream>,
    pub next_handle: u64,
    /// How many more bytes the files may hold.
    pub room: usize,
    /// Whether a write or an `fopen` has failed at one of the limits.
    pub ran_short: bool,
    /// The name given to the last `fopen` that failed, and why it did.
    pub failed_open: Option<(Arc<str>, Errno)>,
}

/// A name without the `./` that may start it.
pub(super) fn plain_name(name: &str) -> &str {
    name.trim_start_matches("./")
}

impl Files {
    pub fn new(given: Vec<(String, Vec<u8>)>) -> Self {
        let reading = Mode {
            reads: true,
            ..Mode::default()
        };
        let writing = Mode {
            writes: true,
            ..Mode::default()
        };
        let file = |(name, bytes): (String, Vec<u8>)| File {
            name: Some(plain_name(&name).into()),
            bytes: Arc::new(bytes),
            read_to: None,
        };
        Self {
            files: given.into_iter().map(file).collect(),
            streams: vec![
                Stream::new(STDIN, Device::Keyboard, reading),
                Stream::new(STDOUT, Device::Output, writing),
                Stream::new(STDERR, Device::Errors, writing),
            ],
            next_handle: STDERR + 1,
            room: FILE_LIMIT,
            ran_short: false,
            failed_open: None,
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.files
            .iter()
            .position(|file| file.name.as_deref() == Some(plain_name(name)))
    }

    /// Makes an empty file, in the place of one that nothing can reach any more if there is one.
    pub fn create(&mut self, name: Option<&str>) -> Option<usize> {
        let is_open = |index| {
            self.streams
                .iter()
                .any(|stream| stream.device == Device::File(index))
        };
        let unreachable = (0..self.files.len())
            .find(|&index| self.files[index].name.is_none() && !is_open(index));
        let file = File {
            name: name.map(|name| plain_name(name).into()),
            bytes: Arc::default(),
            read_to: None,
        };
        if let Some(index) = unreachable {
            self.empty(index);
            self.files[index] = file;
            return Some(index);
        }
        (self.files.len() < FILE_COUNT_LIMIT).then(|| {
            self.files.push(file);
            self.files.len() - 1
        })
    }

    pub fn empty(&mut self, index: usize) {
        self.room += std::mem::take(&mut self.files[index].bytes).len();
    }

    /// Where a stream's waiting bytes will go in its file, and how many bytes there is room for there.
    pub fn destination(&self, stream: &Stream, file: usize) -> (usize, usize) {
        let length = self.files[file].bytes.len();
        let start = if stream.mode.appends {
            length
        } else {
            stream.position
        };
        (start, (length + self.room).saturating_sub(start))
    }

    /// Moves a stream's first `count` waiting bytes to its file. They are lost if they do not fit.
    pub fn send(&mut self, index: usize, count: usize) -> bool {
        let (Device::File(file), 1..) = (self.streams[index].device, count) else {
            return true;
        };
        let (start, room) = self.destination(&self.streams[index], file);
        let stream = &mut self.streams[index];
        let bytes = stream.waiting.drain(..count);
        if count > room {
            return false;
        }
        let contents = Arc::make_mut(&mut self.files[file].bytes);
        stream.position = start + count;
        self.room -= stream.position.saturating_sub(contents.len());
        contents.resize(contents.len().max(stream.position), 0);
        contents[start..stream.position].copy_from_slice(bytes.as_slice());
        true
    }

    /// Whether a read of these bytes of a file misses some that are waiting in a buffer.
    pub fn misses_waiting(&self, file: usize, read: Range<usize>) -> bool {
        let streams = self.streams.iter();
        streams
            .filter(|stream| stream.device == Device::File(file) && !stream.waiting.is_empty())
            .any(|stream| {
                let (start, _) = self.destination(stream, file);
                start < read.end && read.start < start + stream.waiting.len()
            })
    }

    pub fn stream_index(&self, handle: u64) -> Option<usize> {
        self.streams
            .iter()
            .position(|stream| stream.handle == handle)
    }

    /// Whether `pointer` is a stream now or was one before.
    pub fn is_handle(&self, pointer: u64) -> bool {
        (FIRST_HANDLE..self.next_handle).contains(&pointer)
    }

    pub fn name_of(&self, device: Device) -> &str {
        match device {
            Device::Keyboard => "stdin",
            Device::Output => "stdout",
            Device::Errors => "stderr",
            Device::File(index) => self.files[index]
                .name
                .as_deref()
                .unwrap_or("a temporary file"),
        }
    }

    /// Says which `fopen` failed last, and which files there are.
    pub fn explain_failed_open(&self) -> Option<String> {
        let (wanted, error) = self.failed_open.as_ref()?;
        if !matches!(error, Errno::NoSuchFile) {
            return Some(format!(
                "`fopen` could not open \"{wanted}\" ({})",
                errno::words(*error as i32)
            ));
        }
        let names: Vec<String> = self
            .files
            .iter()
            .filter_map(|file| file.name.as_ref())
            .take(8)
            .map(|name| format!("\"{name}\""))
            .collect();
        let existing = match names.as_slice() {
            [] => "this program has no files".to_owned(),
            [only] => format!("the only file is {only}"),
            _ => format!("the files are {}", names.join(", ")),
        };
        Some(format!(
            "`fopen` could not open \"{wanted}\", and {existing}"
        ))
    }
}
