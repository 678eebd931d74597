//! The digits of a finite number that is not negative, in each of `printf`'s styles.

/// No `double` has a digit other than 0 further than this from its point.
const EXACT_DIGITS: usize = 1100;

/// A number's text in three parts, so that a huge precision needs no memory.
#[derive(Default)]
pub(super) struct Digits {
    pub digits: String,
    pub trailing_zeros: usize,
    pub exponent: String,
}

/// `style` is `f`, `e`, `g` or `a`. With `keep_point` the point stays even with no digit after it.
pub(super) fn digits(value: f64, style: u8, precision: Option<usize>, keep_point: bool) -> Digits {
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

fn fixed(value: f64, places: usize) -> Digits {
    let exact = places.min(EXACT_DIGITS);
    Digits {
        digits: format!("{value:.exact$}"),
        trailing_zeros: places - exact,
        exponent: String::new(),
    }
}

fn scientific(value: f64, places: usize) -> (Digits, i64) {
    let exact = places.min(EXACT_DIGITS);
    let text = format!("{value:.exact$e}");
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    let power: i64 = power.parse().unwrap_or(0);
    (
        Digits {
            digits: digits.to_owned(),
            trailing_zeros: places - exact,
            exponent: format!("e{power:+03}"),
        },
        power,
    )
}

fn shortest(value: f64, significant: usize, keep_zeros: bool) -> Digits {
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

fn hexadecimal(value: f64, precision: Option<usize>) -> Digits {
    const FRACTION_DIGITS: usize = 13;
    let (biased, fraction) = (value.to_bits() >> 52, value.to_bits() & ((1 << 52) - 1));
    let (mantissa, power) = match (biased, fraction) {
        (0, 0) => (0, 0),
        (0, _) => (fraction, -1022),
        _ => (fraction | 1 << 52, biased as i64 - 1023),
    };
    let needed = FRACTION_DIGITS.saturating_sub(fraction.trailing_zeros() as usize / 4);
    let places = precision.unwrap_or(needed);
    let exact = places.min(FRACTION_DIGITS);
    let unit = 1u64 << (4 * (FRACTION_DIGITS - exact));
    let (kept, dropped) = (mantissa / unit, mantissa % unit);
    let rounded = kept + u64::from(dropped * 2 + kept % 2 > unit);
    let mut digits = format!("{rounded:0width$x}", width = exact + 1);
    if places > 0 {
        digits.insert(1, '.');
    }
    Digits {
        digits,
        trailing_zeros: places - exact,
        exponent: format!("p{power:+}"),
    }
}
