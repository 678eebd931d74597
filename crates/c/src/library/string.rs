//! `string.h` and `strings.h`.

use super::Argument::{self, Int, Long, Pointer};
use super::call::{CallResult, LibraryCall, NULL, advance};
use super::stdlib::allocate;

/// A pointer into the first argument, or `NULL`.
fn found(call: &LibraryCall, offset: Option<usize>) -> CallResult {
    Ok(offset.map_or(NULL, |offset| Pointer(advance(call.pointer(0), offset))))
}

/// glibc gives the difference of the first bytes that differ, and not just its sign.
fn difference(left: &[u8], right: &[u8]) -> Argument {
    let same = left
        .iter()
        .zip(right)
        .take_while(|(left, right)| left == right)
        .count();
    let byte = |text: &[u8]| i32::from(text.get(same).copied().unwrap_or(0));
    Int(byte(left) - byte(right))
}

/// The bytes of a string argument, as a table that is quick to ask.
fn byte_set(call: &mut LibraryCall, index: usize) -> CallResult<impl Fn(u8) -> bool + use<>> {
    let mut members = [false; 256];
    for byte in call.string(index)? {
        members[usize::from(byte)] = true;
    }
    Ok(move |byte| members[usize::from(byte)])
}

pub(super) fn memmove(call: &mut LibraryCall) -> CallResult {
    let (to, from, count) = (call.pointer(0), call.pointer(1), call.size(2));
    if count > 0 {
        call.need_room(to, count)?;
        call.readable(from, count)?;
        call.host.copy(to, from, count as usize)?;
    }
    Ok(Pointer(to))
}

pub(super) fn memcpy(call: &mut LibraryCall) -> CallResult {
    let result = memmove(call)?;
    check_copy(call, call.limit(2), call.limit(2));
    Ok(result)
}

/// A copy onto itself changes nothing, and a sort that swaps an item with itself makes one.
fn check_copy(call: &mut LibraryCall, written: usize, read: usize) {
    let (to, from) = (call.pointer(0), call.pointer(1));
    if to != from {
        call.warn_of_overlap((to, written), (from, read));
    }
}

pub(super) fn fill(call: &mut LibraryCall, byte: u8, count: u64) -> CallResult {
    let to = call.pointer(0);
    if count > 0 {
        call.need_room(to, count)?;
        call.store(to, &vec![byte; count as usize])?;
    }
    Ok(Pointer(to))
}

/// Goes a byte at a time, since what lies after the first difference need not be set.
pub(super) fn memcmp(call: &mut LibraryCall) -> CallResult {
    let (left, right, count) = (call.pointer(0), call.pointer(1), call.size(2));
    if count > 0 {
        for offset in 0..call
            .readable(left, count)?
            .min(call.readable(right, count)?)
        {
            let (left, right) = (byte_at(call, left, offset)?, byte_at(call, right, offset)?);
            if left != right {
                return Ok(difference(&[left], &[right]));
            }
        }
    }
    Ok(Int(0))
}

fn byte_at(call: &mut LibraryCall, pointer: u64, offset: usize) -> CallResult<u8> {
    /// Reading one byte by itself takes as long as copying this many.
    const COST: usize = 256;
    call.host.spend(COST);
    let mut byte = [0];
    call.host.read(advance(pointer, offset), &mut byte)?;
    Ok(byte[0])
}

pub(super) fn memchr(call: &mut LibraryCall) -> CallResult {
    let (start, wanted, count) = (call.pointer(0), call.int(1) as u8, call.size(2));
    if count > 0 {
        for offset in 0..call.readable(start, count)? {
            if byte_at(call, start, offset)? == wanted {
                return found(call, Some(offset));
            }
        }
    }
    Ok(NULL)
}

pub(super) fn length(call: &mut LibraryCall, limit: usize) -> CallResult {
    Ok(Long(call.string_at(call.pointer(0), limit)?.len() as i64))
}

pub(super) fn stpcpy(call: &mut LibraryCall) -> CallResult {
    let text = call.string(1)?;
    let length = text.len();
    call.store_string(call.pointer(0), text)?;
    check_copy(call, length + 1, length + 1);
    found(call, Some(length))
}

pub(super) fn strncpy(call: &mut LibraryCall) -> CallResult {
    let text = call.string_up_to(1, call.limit(2))?;
    if call.size(2) > 0 {
        call.need_text_room(call.pointer(0), call.size(2))?;
    }
    let result = fill(call, 0, call.size(2))?;
    call.store(call.pointer(0), &text)?;
    check_copy(call, call.limit(2), call.limit(2).min(text.len() + 1));
    Ok(result)
}

pub(super) fn append(call: &mut LibraryCall, limit: usize) -> CallResult {
    let start = call.pointer(0);
    let length = call.string_at(start, usize::MAX)?.len();
    let mut text = call.string_up_to(1, limit)?;
    call.need_string_room(start, (length + text.len()) as u64)?;
    let read = (call.pointer(1), limit.min(text.len() + 1));
    call.warn_of_overlap((advance(start, length), text.len() + 1), read);
    text.push(0);
    call.host.write(advance(start, length), &text)?;
    Ok(Pointer(start))
}

pub(super) fn duplicate(call: &mut LibraryCall, limit: usize) -> CallResult {
    let text = call.string_up_to(0, limit)?;
    let copy = allocate(call, text.len() as u64 + 1, false)?;
    if copy != 0 {
        call.store_string(copy, text)?;
    }
    Ok(Pointer(copy))
}

pub(super) fn compare(call: &mut LibraryCall, limit: usize, ignore_case: bool) -> CallResult {
    let left = call.string_up_to(0, limit)?;
    let right = call.string_at(call.pointer(1), limit)?;
    Ok(match ignore_case {
        true => difference(&left.to_ascii_lowercase(), &right.to_ascii_lowercase()),
        false => difference(&left, right),
    })
}

pub(super) fn strchr(call: &mut LibraryCall) -> CallResult {
    let wanted = call.int(1) as u8;
    let (before, next) = call.span(call.pointer(0), |byte| byte != wanted)?;
    found(call, (next == wanted).then_some(before.len()))
}

pub(super) fn strrchr(call: &mut LibraryCall) -> CallResult {
    let (mut text, wanted) = (call.string(0)?, call.int(1) as u8);
    text.push(0);
    found(call, text.iter().rposition(|&byte| byte == wanted))
}

pub(super) fn strstr(call: &mut LibraryCall) -> CallResult {
    let (text, wanted) = (call.string(0)?, call.string(1)?);
    found(call, memchr::memmem::find(&text, &wanted))
}

/// The length of the start of a string whose bytes are all in a set, or all out of it.
pub(super) fn span(call: &mut LibraryCall, inside: bool) -> CallResult {
    let is_member = byte_set(call, 1)?;
    Ok(Long(
        call.span(call.pointer(0), |byte| is_member(byte) == inside)?
            .0
            .len() as i64,
    ))
}

pub(super) fn strpbrk(call: &mut LibraryCall) -> CallResult {
    let is_member = byte_set(call, 1)?;
    let (before, next) = call.span(call.pointer(0), |byte| !is_member(byte))?;
    found(call, (next != 0).then_some(before.len()))
}

/// Ends a string at its first separator. Gives the length of what is left, and where the rest
/// starts if there was a separator.
fn cut(call: &mut LibraryCall, start: u64) -> CallResult<(usize, Option<u64>)> {
    let is_separator = byte_set(call, 1)?;
    let (field, next) = call.span(start, |byte| !is_separator(byte))?;
    let end = advance(start, field.len());
    if next != 0 {
        call.store(end, &[0])?;
    }
    Ok((field.len(), (next != 0).then(|| advance(end, 1))))
}

/// The next token, and where to go on from.
fn token(call: &mut LibraryCall, text: u64) -> CallResult<(Argument, u64)> {
    let is_separator = byte_set(call, 1)?;
    let start = advance(text, call.span(text, is_separator)?.0.len());
    let (length, rest) = cut(call, start)?;
    Ok((
        if length == 0 { NULL } else { Pointer(start) },
        rest.unwrap_or(advance(start, length)),
    ))
}

pub(super) fn strtok(call: &mut LibraryCall) -> CallResult {
    let text = match call.pointer(0) {
        0 => call.state.rest_of_tokens,
        text => text,
    };
    let (token, rest) = token(call, text)?;
    call.state.rest_of_tokens = rest;
    Ok(token)
}

pub(super) fn strtok_r(call: &mut LibraryCall) -> CallResult {
    let text = match call.pointer(0) {
        0 => call.load_word(call.pointer(2))?,
        text => text,
    };
    let (token, rest) = token(call, text)?;
    call.store(call.pointer(2), &rest.to_le_bytes())?;
    Ok(token)
}

pub(super) fn strsep(call: &mut LibraryCall) -> CallResult {
    let start = call.load_word(call.pointer(0))?;
    if start != 0 {
        let (_, rest) = cut(call, start)?;
        call.store(call.pointer(0), &rest.unwrap_or(0).to_le_bytes())?;
    }
    Ok(Pointer(start))
}
