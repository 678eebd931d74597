//! `math.h`. A function on `float`s, such as `sqrtf`, is its `double` twin with the result rounded.

use rustc_apfloat::Float as _;

use super::Argument::{Float, Int, Long};
use super::call::{CallResult, LibraryCall};
use super::errno::Errno;

/// Sets `errno` as glibc does. Machines differ in the sign of a NaN that they make, and `printf`
/// shows it, so it is chosen here.
fn checked(call: &mut LibraryCall, inputs: &[f64], result: f64) -> CallResult {
    let result = if call.single {
        f64::from(result as f32)
    } else {
        result
    };
    if result.is_nan() {
        if let Some(&given) = inputs.iter().find(|input| input.is_nan()) {
            return Ok(Float(given));
        }
        let sign = if matches!(call.name, "asin" | "acos" | "log10" | "tgamma") {
            1.0
        } else {
            -1.0
        };
        return call.fail(Errno::Domain, Float(f64::NAN.copysign(sign)));
    }
    let vanished = result == 0.0 && matches!(call.name, "exp" | "exp2" | "pow") && inputs[0] != 0.0;
    if (vanished || result.is_infinite()) && inputs.iter().all(|input| input.is_finite()) {
        call.set_errno(Errno::Range)?;
    }
    Ok(Float(result))
}

pub(super) fn unary(call: &mut LibraryCall, function: fn(f64) -> f64) -> CallResult {
    let x = call.float(0);
    checked(call, &[x], function(x))
}

pub(super) fn binary(call: &mut LibraryCall, function: fn(f64, f64) -> f64) -> CallResult {
    let (x, y) = (call.float(0), call.float(1));
    checked(call, &[x, y], function(x, y))
}

pub(super) fn test(call: &LibraryCall, test: fn(f64) -> bool) -> CallResult {
    Ok(Int(test(call.float(0)).into()))
}

pub(super) fn isinf(call: &mut LibraryCall) -> CallResult {
    let x = call.extended(0);
    Ok(Int(
        i32::from(x.is_pos_infinity()) - i32::from(x.is_neg_infinity())
    ))
}

pub(super) fn to_long(call: &LibraryCall, round: fn(f64) -> f64) -> CallResult {
    let rounded = round(call.float(0));
    Ok(Long(if rounded.abs() < -(i64::MIN as f64) {
        rounded as i64
    } else {
        i64::MIN
    }))
}

pub(super) fn ldexp(call: &mut LibraryCall) -> CallResult {
    let x = call.float(0);
    checked(call, &[x], libm::ldexp(x, call.int(1)))
}

pub(super) fn frexp(call: &mut LibraryCall) -> CallResult {
    let (fraction, power) = libm::frexp(call.float(0));
    call.store(call.pointer(1), &power.to_le_bytes())?;
    Ok(Float(fraction))
}

pub(super) fn modf(call: &mut LibraryCall) -> CallResult {
    let (fraction, whole) = libm::modf(call.float(0));
    if call.single {
        call.store(call.pointer(1), &(whole as f32).to_le_bytes())?;
    } else {
        call.store(call.pointer(1), &whole.to_le_bytes())?;
    }
    Ok(Float(fraction))
}
