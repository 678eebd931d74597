//! `errno`, and the words for its values.

use super::Argument;
use super::call::{CallResult, LibraryCall, NOTHING};
use super::files::STDERR;

#[derive(Clone, Copy, Debug)]
pub(super) enum Errno {
    NoSuchFile = 2,
    BadFile = 9,
    NoMemory = 12,
    Exists = 17,
    Invalid = 22,
    TooManyFiles = 24,
    NoSpace = 28,
    IllegalSeek = 29,
    Domain = 33,
    Range = 34,
    Overflow = 75,
    IllegalSequence = 84,
}

pub(super) fn words(number: i32) -> String {
    let words = match number {
        0 => "Success",
        1 => "Operation not permitted",
        2 => "No such file or directory",
        4 => "Interrupted system call",
        5 => "Input/output error",
        9 => "Bad file descriptor",
        11 => "Resource temporarily unavailable",
        12 => "Cannot allocate memory",
        13 => "Permission denied",
        17 => "File exists",
        22 => "Invalid argument",
        24 => "Too many open files",
        28 => "No space left on device",
        29 => "Illegal seek",
        32 => "Broken pipe",
        33 => "Numerical argument out of domain",
        34 => "Numerical result out of range",
        75 => "Value too large for defined data type",
        84 => "Invalid or incomplete multibyte or wide character",
        _ => return format!("Unknown error {number}"),
    };
    words.to_owned()
}

impl LibraryCall<'_> {
    fn errno_object(&mut self) -> u64 {
        self.static_object("errno", 4)
    }

    pub fn errno(&mut self) -> CallResult<i32> {
        let (object, mut bytes) = (self.errno_object(), [0; 4]);
        self.host.read(object, &mut bytes)?;
        Ok(i32::from_le_bytes(bytes))
    }

    pub fn set_errno(&mut self, error: Errno) -> CallResult<()> {
        let object = self.errno_object();
        self.store(object, &(error as i32).to_le_bytes())
    }
}

pub(super) fn location(call: &mut LibraryCall) -> CallResult {
    Ok(Argument::Pointer(call.errno_object()))
}

pub(super) fn strerror(call: &mut LibraryCall) -> CallResult {
    let object = call.static_object("the message from strerror", 64);
    call.store_string(object, words(call.int(0)).into_bytes())?;
    Ok(Argument::Pointer(object))
}

pub(super) fn perror(call: &mut LibraryCall) -> CallResult {
    let mut line = if call.pointer(0) == 0 {
        Vec::new()
    } else {
        call.string(0)?
    };
    if !line.is_empty() {
        line.extend(b": ");
    }
    line.extend(words(call.errno()?).bytes().chain([b'\n']));
    if let Some(stream) = call.state.files.stream_index(STDERR) {
        call.write(stream, &line)?;
    }
    Ok(NOTHING)
}
