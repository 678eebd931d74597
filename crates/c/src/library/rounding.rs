//! The functions whose last digit glibc does not round correctly, worked out in the same order so
//! that they err in the same way. For the others, the correctly rounded result is nearly always its own.

use std::f64::consts::{LN_2, LOG10_E};

use libm::{expm1, log1p};
use pxfm::{f_exp, f_log};

/// From here on, `e` to the power `-x` is too small to change a sum.
const LARGE: f64 = 22.0;
/// From here on, 1 is too small to change a sum with `x * x`.
const HUGE: f64 = (1 << 28) as f64;

pub(super) fn log10(x: f64) -> f64 {
    const LOG10_2: [f64; 2] = [0.301_029_995_663_611_77, 3.694_239_077_158_931e-13];
    if x <= 0.0 || !x.is_finite() {
        return f_log(x);
    }
    let (fraction, power) = match libm::frexp(x) {
        (fraction, power @ 1..) => (fraction * 2.0, power - 1),
        below_one => below_one,
    };
    let power = f64::from(power);
    power * LOG10_2[1] + LOG10_E * f_log(fraction) + power * LOG10_2[0]
}

/// Half of `e` to the power `x`, which may fit even when the whole does not.
fn half_exp(x: f64) -> f64 {
    match f_exp(x) {
        f64::INFINITY => 0.5 * f_exp(0.5 * x) * f_exp(0.5 * x),
        whole => 0.5 * whole,
    }
}

pub(super) fn sinh(x: f64) -> f64 {
    let t = expm1(x.abs());
    let size = match x.abs() {
        ..1.0 => 0.5 * (2.0 * t - t * t / (t + 1.0)),
        ..LARGE => 0.5 * (t + t / (t + 1.0)),
        size => half_exp(size),
    };
    size.copysign(x)
}

pub(super) fn cosh(x: f64) -> f64 {
    match x.abs() {
        size if size < 0.5 * LN_2 => {
            let t = expm1(size);
            1.0 + t * t / (2.0 * (1.0 + t))
        }
        size @ ..LARGE => half_exp(size) + 0.5 / f_exp(size),
        size => half_exp(size),
    }
}

pub(super) fn tanh(x: f64) -> f64 {
    let size = match x.abs() {
        LARGE.. => 1.0,
        size @ 1.0.. => 1.0 - 2.0 / (expm1(2.0 * size) + 2.0),
        size => -expm1(-2.0 * size) / (expm1(-2.0 * size) + 2.0),
    };
    size.copysign(x)
}

pub(super) fn asinh(x: f64) -> f64 {
    let root = (x * x + 1.0).sqrt();
    let size = match x.abs() {
        size @ HUGE.. => f_log(size) + LN_2,
        size @ ..=2.0 => log1p(size + x * x / (1.0 + root)),
        size => f_log(2.0 * size + 1.0 / (root + size)),
    };
    size.copysign(x)
}

pub(super) fn acosh(x: f64) -> f64 {
    let t = x - 1.0;
    match x {
        ..1.0 => f64::NAN,
        HUGE.. => f_log(x) + LN_2,
        ..=2.0 => log1p(t + (2.0 * t + t * t).sqrt()),
        _ => f_log(2.0 * x - 1.0 / (x + (x * x - 1.0).sqrt())),
    }
}

/// A polynomial's guess, and one step of Halley's method.
pub(super) fn cbrt(x: f64) -> f64 {
    const GUESS: [f64; 7] = [
        -0.14526389938548637,
        0.7849323449766392,
        -1.8346927748361308,
        2.4469312256353444,
        -2.114994941673713,
        1.508191937815849,
        0.35489576504391984,
    ];
    const ROOTS: [f64; 3] = [1.0, 1.2599210498948732, 1.5874010519681996];
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    let (fraction, power) = libm::frexp(x.abs());
    let guess = GUESS.iter().fold(0.0, |sum, term| sum * fraction + term);
    let cube = guess * guess * guess;
    let root = ROOTS[(power % 3).unsigned_abs() as usize];
    let factor = if power < 0 { 1.0 / root } else { root };
    let size = guess * (cube + 2.0 * fraction) / (2.0 * cube + fraction) * factor;
    libm::ldexp(size.copysign(x), power / 3)
}
