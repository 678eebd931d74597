//! The `long double` functions of `math.h`. Each is worked out with 113 bits and then rounded to 64.

use std::ops::{Add, Div, Mul, Neg, Sub};

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};

use super::call::{CallResult, LibraryCall};
use super::catalogue::Body;
use super::errno::Errno;
use super::{Argument, RawFinding};
use crate::program::Scalar;
use crate::program::extended::{self, Extended, convert};

pub(super) const FUNCTIONS: &[(&str, Body)] = &[
    ("fabsl", |c| exact(c, |x, _| x.abs())),
    ("copysignl", |c| exact(c, Extended::copy_sign)),
    ("fminl", |c| exact(c, Float::min)),
    ("fmaxl", |c| exact(c, Float::max)),
    ("floorl", |c| {
        exact(c, |x, _| rounded(x, Round::TowardNegative))
    }),
    ("ceill", |c| {
        exact(c, |x, _| rounded(x, Round::TowardPositive))
    }),
    ("truncl", |c| exact(c, |x, _| rounded(x, Round::TowardZero))),
    ("roundl", |c| {
        exact(c, |x, _| rounded(x, Round::NearestTiesToAway))
    }),
    ("rintl", |c| {
        exact(c, |x, _| rounded(x, Round::NearestTiesToEven))
    }),
    ("nearbyintl", |c| {
        exact(c, |x, _| rounded(x, Round::NearestTiesToEven))
    }),
    ("lroundl", lround),
    ("llroundl", lround),
    ("ldexpl", |c| {
        Ok(Argument::Extended(c.extended(0).scalbn(c.int(1))))
    }),
    ("frexpl", frexp),
    ("modfl", modf),
    ("fmodl", fmod),
    ("sqrtl", |c| worked(c, |x, _| sqrt(x))),
    ("cbrtl", |c| {
        worked(c, |x, _| exp(log(x.abs()) / whole(3)).signed_as(x))
    }),
    ("hypotl", |c| worked(c, hypot)),
    ("powl", |c| worked(c, pow)),
    ("expl", |c| worked(c, |x, _| exp(x))),
    ("exp2l", |c| worked(c, |x, _| exp(x * ln_2()))),
    ("expm1l", |c| worked(c, |x, _| expm1(x))),
    ("logl", |c| worked(c, |x, _| log(x))),
    ("log2l", |c| worked(c, |x, _| log(x) / ln_2())),
    ("log10l", |c| worked(c, |x, _| log(x) / log(whole(10)))),
    ("log1pl", |c| worked(c, |x, _| log1p(x))),
    ("sinl", |c| of_angle(c, |x, _| sine(x, 0))),
    ("cosl", |c| of_angle(c, |x, _| sine(x, 1))),
    ("tanl", |c| of_angle(c, |x, _| sine(x, 0) / sine(x, 1))),
    ("asinl", |c| worked(c, |x, _| atan(x / other_side(x)))),
    ("acosl", |c| worked(c, |x, _| atan2(other_side(x), x))),
    ("atanl", |c| worked(c, |x, _| atan(x))),
    ("atan2l", |c| worked(c, atan2)),
    ("sinhl", |c| {
        worked(c, |x, _| (expm1(x) - expm1(-x)).scaled(-1))
    }),
    ("coshl", |c| worked(c, |x, _| (exp(x) + exp(-x)).scaled(-1))),
    ("tanhl", |c| worked(c, |x, _| tanh(x))),
];

/// Summing a series counts as handling this many bytes.
const EFFORT: usize = 100 << 10;

fn exact(call: &LibraryCall, function: fn(Extended, Extended) -> Extended) -> CallResult {
    Ok(Argument::Extended(function(
        call.extended(0),
        call.extended(1),
    )))
}

fn rounded(x: Extended, direction: Round) -> Extended {
    x.round_to_integral(direction).value
}

fn lround(call: &mut LibraryCall) -> CallResult {
    let nearest = rounded(call.extended(0), Round::NearestTiesToAway);
    Ok(Argument::Long(extended::narrow(nearest, Scalar::I64) as i64))
}

fn frexp(call: &mut LibraryCall) -> CallResult {
    let mut power = 0;
    let fraction = call.extended(0).frexp(&mut power);
    let power = if fraction.is_finite() { power } else { 0 };
    call.store(call.pointer(1), &power.to_le_bytes())?;
    Ok(Argument::Extended(fraction))
}

fn modf(call: &mut LibraryCall) -> CallResult {
    let x = call.extended(0);
    let whole = rounded(x, Round::TowardZero);
    call.store(call.pointer(1), &whole.to_bits().to_le_bytes())?;
    let fraction = if x.is_infinite() {
        Extended::ZERO
    } else {
        (x - whole).value
    };
    Ok(Argument::Extended(fraction.copy_sign(x)))
}

fn fmod(call: &mut LibraryCall) -> CallResult {
    // It subtracts once for each bit of the quotient.
    let bits = call
        .extended(0)
        .ilogb()
        .saturating_sub(call.extended(1).ilogb());
    call.host.spend((bits.clamp(0, 1 << 15) as usize) << 10);
    worked(call, |x, y| Wide(x.0.c_fmod(y.0).value))
}

/// Sets `errno` as glibc does. A function of one argument is given 0 as its second.
fn worked(call: &mut LibraryCall, function: fn(Wide, Wide) -> Wide) -> CallResult {
    call.host.spend(EFFORT);
    let [x, y] = [0, 1].map(|index| Wide(convert(call.extended(index))));
    let result: Extended = convert(function(x, y).0);
    if result.is_nan() && !x.0.is_nan() && !y.0.is_nan() {
        let is_negative = !matches!(call.name, "asinl" | "acosl" | "logl" | "log2l" | "log10l");
        return call.fail(
            Errno::Domain,
            Argument::Extended(if is_negative {
                -Extended::NAN
            } else {
                Extended::NAN
            }),
        );
    }
    if result.is_infinite() && x.0.is_finite() && y.0.is_finite() {
        call.set_errno(Errno::Range)?;
    }
    Ok(Argument::Extended(result))
}

fn of_angle(call: &mut LibraryCall, function: fn(Wide, Wide) -> Wide) -> CallResult {
    let angle = call.extended(0);
    if angle.is_finite() && angle.ilogb() >= 100 {
        let message = format!(
            "`{}` is given a larger angle than Gridstep allows",
            call.name
        );
        return Err(RawFinding::new("limit", message, "keep the angle below 1e30").into());
    }
    worked(call, function)
}

/// A number of 113 bits, with operators that give no status.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Wide(Quad);

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Wide {
            type Output = Wide;
            fn $method(self, other: Wide) -> Wide {
                Wide(self.0.$method(other.0).value)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Wide {
    type Output = Wide;
    fn neg(self) -> Wide {
        Wide(-self.0)
    }
}

impl Wide {
    fn abs(self) -> Wide {
        Wide(self.0.abs())
    }

    fn signed_as(self, other: Wide) -> Wide {
        Wide(self.0.copy_sign(other.0))
    }

    fn scaled(self, power: i32) -> Wide {
        Wide(self.0.scalbn(power))
    }

    fn nearest_whole(self) -> i128 {
        self.0
            .to_i128_r(128, Round::NearestTiesToEven, &mut false)
            .value
    }
}

fn whole(number: i128) -> Wide {
    Wide(Quad::from_i128(number).value)
}

fn ln_2() -> Wide {
    Wide(Quad::from_bits(0x3ffe_62e4_2fef_a39e_f357_93c7_6730_07e6))
}

/// Half of pi, and what that leaves out.
fn right_angle() -> [Wide; 2] {
    [
        0x3fff_921f_b544_42d1_8469_898c_c517_01b8,
        0x3f8c_cd12_9024_e088_a67c_c740_20bb_ea64,
    ]
    .map(|bits| Wide(Quad::from_bits(bits)))
}

/// Adds terms until they change nothing. `next` makes term number `n` from the one before.
fn series(first: Wide, next: impl Fn(Wide, i128) -> Wide) -> Wide {
    let (mut sum, mut term) = (first, first);
    for n in 1.. {
        term = next(term, n);
        if sum + term == sum || !term.0.is_finite() {
            break;
        }
        sum = sum + term;
    }
    sum
}

/// With `x * x` as `square` this is `atanh`, and with its negative `atan`.
fn odd_powers(x: Wide, square: Wide) -> Wide {
    series(x, |term, n| {
        term * square * whole(2 * n - 1) / whole(2 * n + 1)
    })
}

fn sqrt(x: Wide) -> Wide {
    match x {
        _ if x < whole(0) => Wide(Quad::NAN),
        _ if !x.0.is_finite_non_zero() => x,
        // Each step of Newton's method doubles the right digits.
        _ => (0..7).fold(whole(1).scaled(x.0.ilogb() / 2), |root, _| {
            (root + x / root).scaled(-1)
        }),
    }
}

fn hypot(x: Wide, y: Wide) -> Wide {
    let power = Float::max(x.0.abs(), y.0.abs())
        .ilogb()
        .clamp(-20_000, 20_000);
    let (x, y) = (x.scaled(-power), y.scaled(-power));
    match x.0.is_infinite() || y.0.is_infinite() {
        true => Wide(Quad::INFINITY),
        false => sqrt(x * x + y * y).scaled(power),
    }
}

fn exp(x: Wide) -> Wide {
    if x.abs() > whole(20_000) {
        return exp(whole(20_000).signed_as(x));
    }
    let power = (x / ln_2()).nearest_whole();
    (whole(1) + expm1(x - whole(power) * ln_2())).scaled(power as i32)
}

fn expm1(x: Wide) -> Wide {
    match x.abs() > whole(1) {
        true => exp(x) - whole(1),
        false => series(x, |term, n| term * x / whole(n + 1)),
    }
}

fn tanh(x: Wide) -> Wide {
    let t = expm1(-x.abs().scaled(1));
    (t / (t + whole(2))).signed_as(x)
}

fn log(x: Wide) -> Wide {
    match x {
        _ if x.0.is_zero() => Wide(-Quad::INFINITY),
        _ if x < whole(0) => Wide(Quad::NAN),
        _ if !x.0.is_finite() => x,
        _ => {
            let power = (x / whole(3)).0.ilogb() + 2;
            whole(power.into()) * ln_2() + log1p(x.scaled(-power) - whole(1))
        }
    }
}

fn log1p(x: Wide) -> Wide {
    if x.abs() > whole(3).scaled(-2) {
        return log(whole(1) + x);
    }
    let ratio = x / (x + whole(2));
    odd_powers(ratio, ratio * ratio).scaled(1)
}

fn pow(x: Wide, y: Wide) -> Wide {
    if y.0.is_zero() || x == whole(1) || x == whole(-1) && y.0.is_infinite() {
        return whole(1);
    }
    // Whole powers are multiplied out, so that a result half-way between two numbers is exact.
    let size = match y.nearest_whole() {
        count @ 1..=64 if y.0.is_integer() => {
            (0..count).fold(whole(1), |product, _| product * x.abs())
        }
        _ => exp(y * log(x.abs())),
    };
    match y.0.is_integer() {
        true if !y.scaled(-1).0.is_integer() => size.signed_as(x),
        false if x < whole(0) && x.0.is_finite() && y.0.is_finite() => Wide(Quad::NAN),
        _ => size,
    }
}

/// The sine of `x` and this many right angles.
fn sine(x: Wide, right_angles: i128) -> Wide {
    if !x.0.is_finite() {
        return x * whole(0);
    }
    let turns = (x / right_angle()[0]).nearest_whole();
    let reduce = |rest: Wide, part: Wide| Wide(whole(-turns).0.mul_add(part.0, rest.0).value);
    let rest = if turns == 0 {
        x
    } else {
        right_angle().into_iter().fold(x, reduce)
    };
    let quarter = (turns + right_angles).rem_euclid(4);
    let (first, power) = if quarter % 2 == 0 {
        (rest, 1)
    } else {
        (whole(1), 0)
    };
    let size = series(first, |term, n| {
        -term * rest * rest / whole((2 * n + power) * (2 * n + power - 1))
    });
    if quarter < 2 { size } else { -size }
}

/// Of a right triangle whose long side is 1.
fn other_side(x: Wide) -> Wide {
    sqrt((whole(1) - x) * (whole(1) + x))
}

fn atan(x: Wide) -> Wide {
    match x.abs() {
        size if size > whole(1) => right_angle()[0].signed_as(x) - atan(whole(1) / x),
        size if size > whole(1).scaled(-2) => atan(x / (whole(1) + hypot(x, whole(1)))).scaled(1),
        _ => odd_powers(x, -x * x),
    }
}

fn atan2(y: Wide, x: Wide) -> Wide {
    let angle = atan(match y.abs() == x.abs() {
        true => whole((!y.0.is_zero()).into()),
        false => (y / x).abs(),
    });
    if x.0.is_negative() {
        right_angle()[0].scaled(1) - angle
    } else {
        angle
    }
    .signed_as(y)
}
