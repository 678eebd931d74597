//! Opening files, seeking, and reading and writing characters, lines and blocks.

use std::sync::Arc;

use super::Argument::{Int, Long, Pointer};
use super::call::{CallResult, EOF, LibraryCall, NOTHING, NULL};
use super::errno::Errno;
use super::files::{
    BUFFER_SIZE, Buffering, Device, FILE_COUNT_LIMIT, File, Mode, STDIN, STDOUT, Stream, plain_name,
};
use super::stdlib::allocate;
use super::streams::StreamIndex;

/// Linux refuses a longer name.
const LONGEST_NAME: usize = 255;
const PUSH_BACK_LIMIT: usize = 4096;

/// Finds or makes the file that a mode such as `"w+"` asks for. With no name it is temporary.
fn find_for_opening(
    call: &mut LibraryCall,
    name: Option<&str>,
    letters: &[u8],
) -> Result<(usize, Mode), Errno> {
    let Some(kind @ (b'r' | b'w' | b'a')) = letters.first().copied() else {
        return Err(Errno::Invalid);
    };
    let both = letters.contains(&b'+');
    let mode = Mode {
        reads: both || kind == b'r',
        writes: both || kind != b'r',
        appends: kind == b'a',
    };
    let files = &mut call.state.files;
    if files.streams.len() >= FILE_COUNT_LIMIT {
        return Err(Errno::TooManyFiles);
    }
    let index = match name.and_then(|name| files.find(name)) {
        Some(_) if kind != b'r' && letters.contains(&b'x') => return Err(Errno::Exists),
        Some(index) => index,
        None if kind == b'r' || name.is_some_and(|name| !is_fit_name(name)) => {
            return Err(Errno::NoSuchFile);
        }
        None => files.create(name).ok_or(Errno::NoSpace)?,
    };
    if kind == b'w' {
        files.empty(index);
    }
    Ok((index, mode))
}

fn is_fit_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&plain_name(name).len())
}

/// Opens a stream, under `handle` if one is being used again.
fn open(
    call: &mut LibraryCall,
    name: Option<&str>,
    letters: &[u8],
    handle: Option<u64>,
) -> CallResult {
    let (index, mode) = match find_for_opening(call, name, letters) {
        Ok(found) => found,
        Err(error) => {
            let shown = name.map(|name| &name[..name.floor_char_boundary(LONGEST_NAME)]);
            call.state.files.failed_open = shown.map(|name| (Arc::from(name), error));
            call.state.files.ran_short |= matches!(error, Errno::TooManyFiles | Errno::NoSpace);
            return call.fail(error, NULL);
        }
    };
    let files = &mut call.state.files;
    let handle = handle.unwrap_or_else(|| {
        files.next_handle += 1;
        files.next_handle - 1
    });
    let File { bytes, read_to, .. } = &mut files.files[index];
    let mut stream = Stream::new(handle, Device::File(index), mode);
    if mode.appends && !mode.reads {
        stream.position = bytes.len();
    }
    *read_to = Some(0);
    files.streams.push(stream);
    Ok(Pointer(handle))
}

pub(super) fn fopen(call: &mut LibraryCall) -> CallResult {
    let (name, letters) = (call.text(0)?, call.string(1)?);
    open(call, Some(&name), &letters, None)
}

pub(super) fn freopen(call: &mut LibraryCall) -> CallResult {
    let (stream, handle) = (call.stream(2)?, call.pointer(2));
    // With no name it only switches between text and binary, which are the same on Linux.
    if call.pointer(0) == 0 {
        return Ok(Pointer(handle));
    }
    let (name, letters) = (call.text(0)?, call.string(1)?);
    close(call, stream)?;
    open(call, Some(&name), &letters, Some(handle))
}

pub(super) fn tmpfile(call: &mut LibraryCall) -> CallResult {
    open(call, None, b"w+", None)
}

pub(super) fn fclose(call: &mut LibraryCall) -> CallResult {
    close(call, call.stream(0)?)
}

fn close(call: &mut LibraryCall, stream: StreamIndex) -> CallResult {
    let is_written = call.flush(stream)?;
    call.state.files.streams.remove(stream);
    Ok(if is_written { Int(0) } else { EOF })
}

pub(super) fn remove(call: &mut LibraryCall) -> CallResult {
    let name = call.text(0)?;
    let Some(index) = call.state.files.find(&name) else {
        return call.fail(Errno::NoSuchFile, Int(-1));
    };
    call.state.files.files[index].name = None;
    Ok(Int(0))
}

pub(super) fn rename(call: &mut LibraryCall) -> CallResult {
    let (old, new) = (call.text(0)?, call.text(1)?);
    let files = &mut call.state.files;
    let Some(index) = files.find(&old).filter(|_| is_fit_name(&new)) else {
        return call.fail(Errno::NoSuchFile, Int(-1));
    };
    if let Some(replaced) = files.find(&new) {
        files.files[replaced].name = None;
    }
    files.files[index].name = Some(plain_name(&new).into());
    Ok(Int(0))
}

pub(super) fn fflush(call: &mut LibraryCall) -> CallResult {
    let streams = match call.pointer(0) {
        0 => 0..call.state.files.streams.len(),
        _ => call.stream(0).map(|stream| stream..stream + 1)?,
    };
    let mut result = Int(0);
    for stream in streams {
        if !call.flush(stream)? {
            result = EOF;
        }
    }
    Ok(result)
}

/// `mode` is `_IOFBF`, `_IOLBF` or `_IONBF`. Only the size of the program's own buffer is used.
pub(super) fn setvbuf(call: &mut LibraryCall, mode: i32, size: usize) -> CallResult {
    let stream = call.stream(0)?;
    call.state.files.streams[stream].buffering = match mode {
        0 if call.pointer(1) == 0 => Buffering::Blocks(BUFFER_SIZE),
        0 => Buffering::Blocks(size.max(1)),
        1 => Buffering::Lines,
        2 => Buffering::Unbuffered,
        _ => return Ok(EOF),
    };
    fflush(call)
}

pub(super) fn setbuf(call: &mut LibraryCall) -> CallResult {
    const BUFSIZ: usize = 8192;
    setvbuf(call, if call.pointer(1) == 0 { 2 } else { 0 }, BUFSIZ)
}

fn stream_state<'a>(call: &'a mut LibraryCall) -> CallResult<&'a mut Stream> {
    let index = call.stream(0)?;
    Ok(&mut call.state.files.streams[index])
}

pub(super) fn feof(call: &mut LibraryCall) -> CallResult {
    Ok(Int(stream_state(call)?.at_end.into()))
}

pub(super) fn ferror(call: &mut LibraryCall) -> CallResult {
    Ok(Int(stream_state(call)?.failed.into()))
}

pub(super) fn clearerr(call: &mut LibraryCall) -> CallResult {
    let stream = stream_state(call)?;
    (stream.at_end, stream.failed) = (false, false);
    Ok(NOTHING)
}

fn told_position(stream: &Stream) -> i64 {
    (stream.position + stream.waiting.len()) as i64 - stream.pushed_back.len() as i64
}

pub(super) fn ftell(call: &mut LibraryCall) -> CallResult {
    match stream_state(call)? {
        stream @ Stream {
            device: Device::File(_),
            ..
        } => Ok(Long(told_position(stream))),
        _ => call.fail(Errno::IllegalSeek, Long(-1)),
    }
}

fn seek(call: &mut LibraryCall, offset: i64, whence: i32) -> CallResult {
    let index = call.stream(0)?;
    call.flush(index)?;
    let files = &mut call.state.files;
    let stream = &mut files.streams[index];
    let Device::File(file) = stream.device else {
        return call.fail(Errno::IllegalSeek, Int(-1));
    };
    let origins = [
        0,
        told_position(stream),
        files.files[file].bytes.len() as i64,
    ];
    let target = origins
        .get(whence as usize)
        .and_then(|origin| origin.checked_add(offset));
    let Some(position @ 0..0x8000_0000) = target else {
        return call.fail(Errno::Invalid, Int(-1));
    };
    stream.position = position as usize;
    stream.pushed_back.clear();
    stream.at_end = false;
    Ok(Int(0))
}

pub(super) fn fseek(call: &mut LibraryCall) -> CallResult {
    seek(call, call.long(1), call.int(2))
}

pub(super) fn fgetpos(call: &mut LibraryCall) -> CallResult {
    match ftell(call)? {
        Long(-1) => Ok(Int(-1)),
        position => call
            .store(call.pointer(1), &position.bits().to_le_bytes())
            .map(|()| Int(0)),
    }
}

pub(super) fn fsetpos(call: &mut LibraryCall) -> CallResult {
    let position = call.load_word(call.pointer(1))?;
    seek(call, position as i64, 0)
}

pub(super) fn rewind(call: &mut LibraryCall) -> CallResult {
    seek(call, 0, 0)?;
    clearerr(call)
}

pub(super) fn get_character(call: &mut LibraryCall, handle: u64) -> CallResult {
    let byte = call.read(call.stream_of(handle)?, |reader| reader.take())?;
    Ok(byte.map_or(EOF, |byte| Int(byte.into())))
}

pub(super) fn ungetc(call: &mut LibraryCall) -> CallResult {
    let (character, index) = (call.int(0), call.stream(1)?);
    let stream = &mut call.state.files.streams[index];
    if character == -1 || stream.pushed_back.len() == PUSH_BACK_LIMIT {
        return Ok(EOF);
    }
    stream.pushed_back.insert(0, character as u8);
    stream.at_end = false;
    Ok(Int(character & 0xFF))
}

pub(super) fn fgets(call: &mut LibraryCall) -> CallResult {
    let (buffer, stream) = (call.pointer(0), call.stream(2)?);
    let Ok(limit) = usize::try_from(i64::from(call.int(1)) - 1) else {
        return Ok(NULL);
    };
    let line = call.read(stream, |reader| reader.take_through(limit, b'\n'))?;
    if line.is_empty() && limit > 0 {
        return Ok(NULL);
    }
    call.store_string(buffer, line)?;
    Ok(Pointer(buffer))
}

pub(super) fn gets(call: &mut LibraryCall) -> CallResult {
    let mut line = call.read(call.stream_of(STDIN)?, |reader| {
        reader.take_through(usize::MAX, b'\n')
    })?;
    if line.is_empty() {
        return Ok(NULL);
    }
    line.pop_if(|last| *last == b'\n');
    call.store_string(call.pointer(0), line)?;
    Ok(Pointer(call.pointer(0)))
}

pub(super) fn getdelim(call: &mut LibraryCall, last: u8, file_index: usize) -> CallResult {
    const FIRST_CAPACITY: u64 = 120;
    let line = call.read(call.stream(file_index)?, |reader| {
        reader.take_through(usize::MAX, last)
    })?;
    let (buffer_at, capacity_at, length) = (call.pointer(0), call.pointer(1), line.len() as u64);
    let mut buffer = call.load_word(buffer_at)?;
    let capacity = if buffer == 0 {
        0
    } else {
        call.load_word(capacity_at)?
    };
    if capacity <= length {
        let capacity = (length + 1).max(capacity * 2).max(FIRST_CAPACITY);
        let larger = allocate(call, capacity, false)?;
        if larger == 0 {
            return Ok(Long(-1));
        }
        if buffer != 0 {
            call.host.free(buffer)?;
        }
        buffer = larger;
        call.store(buffer_at, &buffer.to_le_bytes())?;
        call.store(capacity_at, &capacity.to_le_bytes())?;
    }
    if length == 0 {
        return Ok(Long(-1));
    }
    call.store_string(buffer, line)?;
    Ok(Long(length as i64))
}

pub(super) fn fread(call: &mut LibraryCall) -> CallResult {
    let (size, count) = (call.limit(1), call.limit(2));
    let bytes = call.read(call.stream(3)?, |reader| {
        reader.take_while(size.saturating_mul(count), |_| true)
    })?;
    call.store(call.pointer(0), &bytes)?;
    Ok(Long(bytes.len().checked_div(size).unwrap_or(0) as i64))
}

/// Writes `bytes`, and gives `result` if that succeeds.
fn put(call: &mut LibraryCall, handle: u64, bytes: &[u8], result: i32) -> CallResult {
    let written = call.write(call.stream_of(handle)?, bytes)?;
    Ok(if written { Int(result) } else { EOF })
}

pub(super) fn put_character(call: &mut LibraryCall, handle: u64) -> CallResult {
    let byte = call.int(0) as u8;
    put(call, handle, &[byte], byte.into())
}

pub(super) fn puts(call: &mut LibraryCall) -> CallResult {
    let mut line = call.string(0)?;
    line.push(b'\n');
    put(call, STDOUT, &line, line.len() as i32)
}

pub(super) fn fputs(call: &mut LibraryCall) -> CallResult {
    let text = call.string(0)?;
    put(call, call.pointer(1), &text, 1)
}

pub(super) fn fwrite(call: &mut LibraryCall) -> CallResult {
    let stream = call.stream(3)?;
    let (from, count) = (call.pointer(0), call.size(1).saturating_mul(call.size(2)));
    if count == 0 {
        return Ok(Long(0));
    }
    let mut bytes = vec![0; call.readable(from, count)?];
    match call.state.files.streams[stream].device {
        Device::File(_) => call.host.read_to_copy(from, &mut bytes)?,
        _ => call.host.read(from, &mut bytes)?,
    }
    let written = call.write(stream, &bytes)?;
    Ok(Long(if written { call.long(2) } else { 0 }))
}
