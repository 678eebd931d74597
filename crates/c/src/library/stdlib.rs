//! The heap and `rand`.

use super::Argument::{Int, Pointer};
use super::call::{CallResult, LibraryCall, NOTHING, NULL};
use super::errno::Errno;

pub(super) fn allocate(call: &mut LibraryCall, size: u64, zeroed: bool) -> CallResult<u64> {
    match call.host.allocate(size, zeroed) {
        0 => call.fail(Errno::NoMemory, 0),
        pointer => Ok(pointer),
    }
}

pub(super) fn malloc(call: &mut LibraryCall) -> CallResult {
    allocate(call, call.size(0), false).map(Pointer)
}

pub(super) fn calloc(call: &mut LibraryCall) -> CallResult {
    allocate(call, call.size(0).saturating_mul(call.size(1)), true).map(Pointer)
}

/// The memory always moves, so that a use of the old pointer is always found.
pub(super) fn realloc(call: &mut LibraryCall) -> CallResult {
    let (old, size) = (call.pointer(0), call.size(1));
    if old == 0 {
        return allocate(call, size, false).map(Pointer);
    }
    let Some(old_size) = call.host.room(old).filter(|_| size > 0) else {
        call.host.free(old)?;
        return Ok(NULL);
    };
    let new = allocate(call, size, false)?;
    if new != 0 {
        call.host.copy(new, old, old_size.min(size as usize))?;
        call.host.free(old)?;
    }
    Ok(Pointer(new))
}

pub(super) fn free(call: &mut LibraryCall) -> CallResult {
    if call.pointer(0) != 0 {
        call.host.free(call.pointer(0))?;
    }
    Ok(NOTHING)
}

/// glibc's generator: each word is the sum of those 31 and 3 before it.
#[derive(Clone, Debug)]
pub(super) struct Random {
    words: [u32; 31],
    oldest: usize,
}

impl Random {
    fn new(seed: u32) -> Self {
        let mut words = [seed.max(1); 31];
        for index in 1..words.len() {
            words[index] =
                (i64::from(words[index - 1] as i32) * 16807).rem_euclid(i32::MAX.into()) as u32;
        }
        let mut random = Self { words, oldest: 3 };
        for _ in 0..310 {
            random.next();
        }
        random
    }

    fn next(&mut self) -> i32 {
        let word = self.words[self.oldest].wrapping_add(self.words[(self.oldest + 28) % 31]);
        self.words[self.oldest] = word;
        self.oldest = (self.oldest + 1) % 31;
        (word >> 1) as i32
    }
}

pub(super) fn rand(call: &mut LibraryCall) -> CallResult {
    Ok(Int(call
        .state
        .random
        .get_or_insert_with(|| Random::new(1))
        .next()))
}

pub(super) fn srand(call: &mut LibraryCall) -> CallResult {
    call.state.random = Some(Random::new(call.int(0) as u32));
    Ok(NOTHING)
}
