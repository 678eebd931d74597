//! What the formats of `printf` and `scanf` have in common.

use super::streams::Reader;
use crate::front::squeezed;

/// A run of digits in a format, such as a width. It stops growing past what an `int` holds.
pub(super) fn number(format: &mut Reader) -> Option<usize> {
    let digits = format.take_while(usize::MAX, |byte| byte.is_ascii_digit());
    let value = digits.iter().fold(0, |sum: u64, digit| {
        (sum * 10 + u64::from(digit - b'0')).min(1 << 31)
    });
    (!digits.is_empty()).then_some(value as usize)
}

/// The argument that a `2$` chooses, counted from 0.
pub(super) fn chosen_argument(format: &mut Reader) -> Option<usize> {
    let start = format.taken;
    let chosen = number(format).and_then(|number| number.checked_sub(1));
    let chosen = chosen.filter(|_| format.take_if(|byte| byte == b'$').is_some());
    if chosen.is_none() {
        format.taken = start;
    }
    chosen
}

/// The size in bytes of the integer that a length such as `hh` or `l` asks for.
pub(super) fn integer_size(format: &mut Reader) -> usize {
    let Some(letter) = format.take_if(|byte| b"hlLqjzZt".contains(&byte)) else {
        return 4;
    };
    let doubled = b"hl".contains(&letter) && format.take_if(|byte| byte == letter).is_some();
    match (letter, doubled) {
        (b'h', true) => 1,
        (b'h', false) => 2,
        _ => 8,
    }
}

/// Whether a conversion of a floating-point number is for a `long double`.
pub(super) fn is_extended(directive: &[u8]) -> bool {
    matches!(directive, [.., b'L' | b'q', _] | [.., b'l', b'l', _])
}

/// A piece of a format as text for a message, without the line end that may follow a stray `%`.
pub(super) fn directive_text(directive: &[u8]) -> String {
    squeezed(&String::from_utf8_lossy(directive))
}
