//! Kinds of character, in the C locale.

use super::Argument::Int;
use super::call::{CallResult, LibraryCall};

/// Unlike Rust's test, C's takes the vertical tab.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// A character that passes `test` gives `truth`, which is the bit that glibc has for its kind.
pub(super) fn classify(call: &LibraryCall, truth: i32, test: fn(&u8) -> bool) -> CallResult {
    let passes = u8::try_from(call.int(0)).is_ok_and(|byte| test(&byte));
    Ok(Int(if passes { truth } else { 0 }))
}

pub(super) fn change_case(call: &LibraryCall, change: fn(&u8) -> u8) -> CallResult {
    // glibc takes a negative `char` as its byte, but leaves `EOF` alone.
    Ok(Int(match call.int(0) {
        character @ (-128..=-2 | 0..=255) => change(&(character as u8)).into(),
        other => other,
    }))
}
