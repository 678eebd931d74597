//! The digits of a floating-point number, in each of `printf`'s styles.

use std::fmt::Write;

use rustc_apfloat::Float;

use crate::program::extended::Extended;

/// A number whose size is `mantissa` times 2 to the `power`.
pub(super) struct Binary {
    pub is_negative: bool,
    /// What is printed for one that is not finite.
    pub name: Option<&'static str>,
    mantissa: u64,
    power: i64,
    /// How many of the mantissa's hexadecimal digits `%a` puts after the point.
    fraction_digits: usize,
}

impl Binary {
    pub fn of_double(value: f64) -> Binary {
        let (biased, fraction) = (value.abs().to_bits() >> 52, value.to_bits() % (1 << 52));
        Binary {
            is_negative: value.is_sign_negative(),
            name: name(value.is_nan(), value.is_infinite()),
            mantissa: fraction | biased.min(1) << 52,
            power: biased.max(1) as i64 - 1023 - 52,
            fraction_digits: 13,
        }
    }

    pub fn of_extended(value: Extended) -> Binary {
        let bits = value.abs().to_bits();
        Binary {
            is_negative: value.is_negative(),
            name: name(value.is_nan(), value.is_infinite()),
            mantissa: bits as u64,
            power: (bits >> 64).max(1) as i64 - 16383 - 63,
            fraction_digits: 15,
        }
    }

    /// The work of finding its digits, as a number of bytes handled.
    pub fn effort(&self) -> usize {
        let has_digits = self.mantissa != 0 && self.name.is_none();
        if has_digits {
            self.power.pow(2) as usize / 32
        } else {
            0
        }
    }

    /// Every digit, and how many of them come after the point.
    fn decimal(&self) -> Decimal {
        const BASE: u64 = 1_000_000_000;
        if self.mantissa == 0 {
            return Decimal {
                digits: vec![b'0'],
                places: 0,
            };
        }
        // Halving is multiplying by 5 and moving the point.
        let factor: u64 = if self.power < 0 { 5 } else { 2 };
        let (mut parts, mut carry, mut left) =
            (Vec::new(), self.mantissa, self.power.unsigned_abs());
        loop {
            while carry > 0 {
                parts.push(carry % BASE);
                carry /= BASE;
            }
            if left == 0 {
                break;
            }
            let times = left.min(14);
            let multiplier = factor.pow(times as u32);
            for part in &mut parts {
                carry += *part * multiplier;
                (*part, carry) = (carry % BASE, carry / BASE);
            }
            left -= times;
        }
        let mut text = String::new();
        for part in parts.iter().rev() {
            let _ = write!(text, "{part:09}");
        }
        Decimal {
            digits: text.trim_start_matches('0').into(),
            places: (-self.power).max(0),
        }
    }
}

fn name(is_nan: bool, is_infinite: bool) -> Option<&'static str> {
    is_nan.then_some("nan").or(is_infinite.then_some("inf"))
}

struct Decimal {
    digits: Vec<u8>,
    places: i64,
}

impl Decimal {
    /// Keeps at most this many places, with a tie going to the even digit.
    fn round(&mut self, places: i64) {
        let Ok(dropped @ 1..) = usize::try_from(self.places - places) else {
            return;
        };
        self.pad(dropped + 1);
        let rest = self.digits.split_off(self.digits.len() - dropped);
        self.places = places;
        let is_odd = self.digits.last().is_some_and(|digit| digit % 2 == 1);
        let breaks_tie = is_odd || rest[1..].iter().any(|&digit| digit != b'0');
        if rest[0] + u8::from(breaks_tie) > b'5' {
            let nines = self
                .digits
                .iter()
                .rev()
                .take_while(|&&digit| digit == b'9')
                .count();
            self.pad(nines + 1);
            let raised = self.digits.len() - nines - 1;
            self.digits[raised] += 1;
            self.digits[raised + 1..].fill(b'0');
        }
    }

    fn pad(&mut self, length: usize) {
        let zeros = length.saturating_sub(self.digits.len());
        self.digits.splice(..0, std::iter::repeat_n(b'0', zeros));
    }

    /// The power of 10 of its first digit.
    fn power(&self) -> i64 {
        self.digits.len() as i64 - 1 - self.places
    }

    /// Puts the point before the last `present` digits, and fills the `places` after it.
    fn written(mut self, present: usize, places: usize, exponent: String) -> Digits {
        self.pad(present + 1);
        if places > 0 {
            self.digits.insert(self.digits.len() - present, b'.');
        }
        Digits {
            digits: self.digits.into_iter().map(char::from).collect(),
            trailing_zeros: places - present,
            exponent,
        }
    }
}

/// A number's text in three parts, so that a huge precision needs no memory.
#[derive(Default)]
pub(super) struct Digits {
    pub digits: String,
    pub trailing_zeros: usize,
    pub exponent: String,
}

/// `style` is `f`, `e`, `g` or `a`. With `keep_point` the point stays even with no digit after it.
pub(super) fn digits(
    value: &Binary,
    style: u8,
    precision: Option<usize>,
    keep_point: bool,
) -> Digits {
    let places = precision.unwrap_or(6);
    let mut text = match style {
        b'f' => fixed(value, places),
        b'e' => scientific(value, places).0,
        b'g' => shortest(value, places.max(1), keep_point),
        _ => hexadecimal(value, precision),
    };
    if keep_point && !text.digits.contains('.') {
        text.digits.push('.');
    }
    text
}

fn fixed(value: &Binary, places: usize) -> Digits {
    let mut decimal = value.decimal();
    decimal.round(places as i64);
    let present = decimal.places as usize;
    decimal.written(present, places, String::new())
}

fn scientific(value: &Binary, places: usize) -> (Digits, i64) {
    let mut decimal = value.decimal();
    decimal.round(places as i64 - decimal.power());
    let power = decimal.power();
    // Rounding 9.99 up gives one digit too many.
    decimal.digits.truncate(places + 1);
    let present = decimal.digits.len() - 1;
    (
        decimal.written(present, places, format!("e{power:+03}")),
        power,
    )
}

fn shortest(value: &Binary, significant: usize, keep_zeros: bool) -> Digits {
    let (mut text, power) = scientific(value, significant - 1);
    if (-4..significant as i64).contains(&power) {
        text = fixed(value, (significant as i64 - 1 - power) as usize);
    }
    if !keep_zeros && text.digits.contains('.') {
        text.digits.truncate(
            text.digits
                .trim_end_matches('0')
                .trim_end_matches('.')
                .len(),
        );
        text.trailing_zeros = 0;
    }
    text
}

fn hexadecimal(value: &Binary, precision: Option<usize>) -> Digits {
    let Binary {
        mantissa,
        fraction_digits,
        ..
    } = *value;
    let mut power = if mantissa == 0 {
        0
    } else {
        value.power + 4 * fraction_digits as i64
    };
    let needed = fraction_digits.saturating_sub(mantissa.trailing_zeros() as usize / 4);
    let places = precision.unwrap_or(needed);
    let exact = places.min(fraction_digits);
    let unit = 1u64 << (4 * (fraction_digits - exact));
    let (kept, dropped) = (mantissa / unit, mantissa % unit);
    let rounded = kept + u64::from(dropped * 2 + kept % 2 > unit);
    let mut digits = format!("{rounded:0width$x}", width = exact + 1);
    if digits.len() > exact + 1 {
        digits.pop();
        power += 4;
    }
    if places > 0 {
        digits.insert(1, '.');
    }
    Digits {
        digits,
        trailing_zeros: places - exact,
        exponent: format!("p{power:+}"),
    }
}
