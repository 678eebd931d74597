//! Reading numbers from text, for `strtol`, `strtod` and `scanf`.

use rustc_apfloat::Float as _;

use super::Argument::{self, Float, Int, Long};
use super::call::{CallResult, LibraryCall, advance};
use super::ctype::is_space;
use super::errno::Errno;
use crate::program::extended::{self, Extended};

/// A number at the start of a text. With no number there, its length is 0.
#[derive(Default)]
pub(super) struct Parsed<T> {
    pub value: T,
    pub length: usize,
    pub out_of_range: bool,
}

/// Whether the text is negative, and what follows its sign.
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

pub(super) fn digit_value(byte: u8, base: u32) -> Option<u32> {
    char::from(byte).to_digit(base)
}

fn count_digits(text: &[u8], base: u32) -> usize {
    text.iter()
        .map_while(|&byte| digit_value(byte, base))
        .count()
}

/// `base` is from 2 to 36, or 0 to go by the prefix.
pub(super) fn integer(text: &[u8], base: u32, signed: bool) -> Parsed<i64> {
    let (negative, unsigned) = split_sign(text);
    let (base, digits) = match (base, unsigned) {
        (0 | 16, [b'0', b'x' | b'X', rest @ ..]) if count_digits(rest, 16) > 0 => (16, rest),
        (0, [b'0', ..]) => (8, unsigned),
        (0, _) => (10, unsigned),
        _ => (base, unsigned),
    };
    let count = count_digits(digits, base);
    if count == 0 {
        return Parsed::default();
    }
    let values = digits.iter().map_while(|&byte| digit_value(byte, base));
    let magnitude = values.fold(0, |sum: i128, digit| {
        (sum * i128::from(base) + i128::from(digit)).min(1 << 64)
    });
    let exact = if negative { -magnitude } else { magnitude };
    let value = match signed {
        true => exact.clamp(i64::MIN.into(), i64::MAX.into()),
        false if magnitude > u64::MAX.into() => u64::MAX.into(),
        false => exact,
    };
    Parsed {
        value: value as i64,
        length: text.len() - digits.len() + count,
        out_of_range: value != exact,
    }
}

/// A number's digits with their point, and its exponent.
struct Notation<'a> {
    mantissa: &'a [u8],
    exponent: i64,
    length: usize,
}

fn notation(text: &[u8], base: u32, exponent_letter: u8) -> Option<Notation<'_>> {
    let whole = count_digits(text, base);
    let fraction = (text.get(whole) == Some(&b'.')).then(|| count_digits(&text[whole + 1..], base));
    if whole + fraction.unwrap_or(0) == 0 {
        return None;
    }
    let (mantissa, rest) = text.split_at(whole + fraction.map_or(0, |digits| digits + 1));
    let exponent = match rest {
        [letter, power @ ..] if letter.to_ascii_lowercase() == exponent_letter => {
            integer(power, 10, true)
        }
        _ => Parsed::default(),
    };
    let length = mantissa.len() + exponent.length + usize::from(exponent.length > 0);
    Some(Notation {
        mantissa,
        exponent: exponent.value,
        length,
    })
}

fn hexadecimal_value(number: &Notation) -> f64 {
    let (mut bits, mut power, mut after_point) = (0u64, number.exponent, false);
    for &byte in number.mantissa {
        match digit_value(byte, 16).map(u64::from) {
            None => after_point = true,
            Some(digit) if bits >> 60 == 0 => {
                bits = bits << 4 | digit;
                power = power.saturating_sub(if after_point { 4 } else { 0 });
            }
            // A digit with no room still decides which way a tie rounds.
            Some(digit) => {
                bits |= u64::from(digit != 0);
                power = power.saturating_add(if after_point { 0 } else { 4 });
            }
        }
    }
    libm::scalbn(bits as f64, power.clamp(-9999, 9999) as i32)
}

fn decimal_value(text: &[u8], single: bool) -> Option<f64> {
    let text = str::from_utf8(text).ok()?;
    if single {
        text.parse::<f32>().ok().map(f64::from)
    } else {
        text.parse().ok()
    }
}

fn named_float(text: &[u8]) -> Option<(f64, usize)> {
    let names = [
        ("infinity", f64::INFINITY),
        ("inf", f64::INFINITY),
        ("nan", f64::NAN.abs()),
    ];
    let starts_text = |name: &str| {
        text.get(..name.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
    };
    names
        .into_iter()
        .find(|(name, _)| starts_text(name))
        .map(|(name, value)| (value, name.len()))
}

/// With `single` the value is rounded to a `float`.
pub(super) fn float(text: &[u8], single: bool) -> Parsed<f64> {
    let (negative, rest) = split_sign(text);
    let hexadecimal = match rest {
        [b'0', b'x' | b'X', digits @ ..] => notation(digits, 16, b'p'),
        _ => None,
    };
    let (value, length, mantissa) = if let Some(number) = hexadecimal {
        let value = hexadecimal_value(&number);
        (
            if single {
                f64::from(value as f32)
            } else {
                value
            },
            2 + number.length,
            number.mantissa,
        )
    } else if let Some(number) = notation(rest, 10, b'e') {
        (
            decimal_value(&rest[..number.length], single).unwrap_or(0.0),
            number.length,
            number.mantissa,
        )
    } else if let Some((value, length)) = named_float(rest) {
        (value, length, &[][..])
    } else {
        return Parsed::default();
    };
    let is_normal = if single {
        (value as f32).is_normal()
    } else {
        value.is_normal()
    };
    Parsed {
        value: if negative { -value } else { value },
        length: text.len() - rest.len() + length,
        out_of_range: !is_normal && mantissa.iter().any(|byte| !b"0.".contains(byte)),
    }
}

pub(super) fn long_double(text: &[u8]) -> Parsed<Extended> {
    let rough = float(text, false);
    let value = extended::parse(&String::from_utf8_lossy(&text[..rough.length]), rough.value);
    Parsed {
        value,
        length: rough.length,
        out_of_range: rough.out_of_range && !value.is_normal(),
    }
}

pub(super) fn strtold(call: &mut LibraryCall) -> CallResult {
    convert(call, call.pointer(1), long_double).map(Argument::Extended)
}

/// Parses the string in the first argument, and stores where the number ended at `end` unless that is `NULL`.
fn convert<T>(
    call: &mut LibraryCall,
    end: u64,
    parse: impl Fn(&[u8]) -> Parsed<T>,
) -> CallResult<T> {
    let start = call.pointer(0);
    let spaces = call.span(start, is_space)?.0.len();
    let (word, _) = call.span(advance(start, spaces), |byte| {
        byte.is_ascii_alphanumeric() || b"+-.".contains(&byte)
    })?;
    let parsed = parse(&word);
    if end != 0 {
        let length = if parsed.length == 0 {
            0
        } else {
            spaces + parsed.length
        };
        call.store(end, &advance(start, length).to_le_bytes())?;
    }
    if parsed.out_of_range {
        call.set_errno(Errno::Range)?;
    }
    Ok(parsed.value)
}

pub(super) fn strtol(call: &mut LibraryCall, signed: bool) -> CallResult {
    match call.int(2) {
        base @ (0 | 2..=36) => convert(call, call.pointer(1), |text| {
            integer(text, base as u32, signed)
        })
        .map(Long),
        _ => call.fail(Errno::Invalid, Long(0)),
    }
}

pub(super) fn atol(call: &mut LibraryCall) -> CallResult {
    convert(call, 0, |text| integer(text, 10, true)).map(Long)
}

pub(super) fn atoi(call: &mut LibraryCall) -> CallResult {
    Ok(Int(atol(call)?.bits() as i32))
}

pub(super) fn strtod(call: &mut LibraryCall, end: u64, single: bool) -> CallResult {
    convert(call, end, |text| float(text, single)).map(Float)
}
