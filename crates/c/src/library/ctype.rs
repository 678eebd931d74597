//! Kinds of character, in the C locale.

use super::Argument::Int;
use super::call::{CallResult, LibraryCall};

/// A function of `ctype.h`. These need no memory and cannot fail, so the machine may call them itself.
pub type OfCharacter = fn(i32) -> i32;

pub fn of_character(name: &str) -> Option<OfCharacter> {
    Some(match name {
        "isalpha" => |c| classify(c, 1024, u8::is_ascii_alphabetic),
        "isdigit" => |c| classify(c, 2048, u8::is_ascii_digit),
        "isalnum" => |c| classify(c, 8, u8::is_ascii_alphanumeric),
        "isxdigit" => |c| classify(c, 4096, u8::is_ascii_hexdigit),
        "isupper" => |c| classify(c, 256, u8::is_ascii_uppercase),
        "islower" => |c| classify(c, 512, u8::is_ascii_lowercase),
        "isspace" => |c| classify(c, 8192, |&byte| is_space(byte)),
        "isblank" => |c| classify(c, 1, |byte| b" \t".contains(byte)),
        "ispunct" => |c| classify(c, 4, u8::is_ascii_punctuation),
        "isgraph" => |c| classify(c, 32768, u8::is_ascii_graphic),
        "isprint" => |c| classify(c, 16384, |byte| (b' '..=b'~').contains(byte)),
        "iscntrl" => |c| classify(c, 2, u8::is_ascii_control),
        "isascii" => |c| classify(c, 1, u8::is_ascii),
        "toascii" => |c| c & 0x7F,
        "toupper" => |c| change_case(c, u8::to_ascii_uppercase),
        "tolower" => |c| change_case(c, u8::to_ascii_lowercase),
        _ => return None,
    })
}

pub(super) fn by_name(call: &mut LibraryCall) -> CallResult {
    let function = of_character(call.name).expect("the catalogue lists the same names");
    Ok(Int(function(call.int(0))))
}

/// Unlike Rust's test, C's takes the vertical tab.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// A character that passes `test` gives `truth`, which is the bit that glibc has for its kind.
fn classify(character: i32, truth: i32, test: impl Fn(&u8) -> bool) -> i32 {
    let passes = u8::try_from(character).is_ok_and(|byte| test(&byte));
    if passes { truth } else { 0 }
}

fn change_case(character: i32, change: impl Fn(&u8) -> u8) -> i32 {
    // glibc takes a negative `char` as its byte, but leaves `EOF` alone.
    match character {
        -128..=-2 | 0..=255 => change(&(character as u8)).into(),
        other => other,
    }
}
