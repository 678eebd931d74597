//! Reading the values that a call packed for a `...`. A `va_list` holds the address of the next.

use rustc_apfloat::Float as _;

use super::Argument::{self, Float, Int, Long, Pointer};
use super::RawFinding;
use super::call::{CallResult, LibraryCall, advance, bad_pointer};
use super::catalogue::Body;
use crate::program::Passing;
use crate::program::extended::{self, Extended};

const SIZE: usize = Passing::PACKED_SIZE as usize;

/// The classes of `__builtin_classify_type`.
const REAL: i32 = 8;
const STRUCT: i32 = 12;
const UNION: i32 = 13;

fn passing_at(call: &mut LibraryCall, value: u64) -> CallResult<Passing> {
    let number = call.load_word(value)?;
    let mut known = [
        Passing::Int,
        Passing::Long,
        Passing::Float,
        Passing::Extended,
        Passing::Record,
    ]
    .into_iter();
    Ok(known
        .find(|&passing| passing as u64 == number)
        .unwrap_or(Passing::Pointer))
}

/// How many values there are from this one on.
fn count_from(call: &LibraryCall, value: u64) -> CallResult<usize> {
    let room = call.host.room(value).ok_or_else(|| {
        let message = "this `va_list` was never started, or its function has ended".to_owned();
        bad_pointer(
            message,
            "call `va_start` first, in the function that takes `...`",
        )
    })?;
    Ok(room / SIZE)
}

/// Runs `body` with the first `named` arguments, and then the values from `first` on.
pub(super) fn spread(call: &mut LibraryCall, named: usize, first: u64, body: Body) -> CallResult {
    let mut arguments: Vec<_> = call.arguments.iter().copied().take(named).collect();
    for index in 0..count_from(call, first)? {
        let value = advance(first, index * SIZE);
        let bits = call.load_word(advance(value, 8))?;
        arguments.push(match passing_at(call, value)? {
            Passing::Int => Int(bits as i32),
            Passing::Long => Long(bits as i64),
            Passing::Float => Float(f64::from_bits(bits)),
            Passing::Extended => {
                let mut bytes = [0; extended::SIZE];
                call.host.read(bits, &mut bytes[..extended::USED])?;
                Argument::Extended(Extended::from_bits(u128::from_le_bytes(bytes)))
            }
            _ => Pointer(bits),
        });
    }
    body(&mut LibraryCall {
        arguments: &arguments,
        host: call.host,
        state: call.state,
        terminal: call.terminal,
        ..*call
    })
}

/// As [`spread`], with the `va_list` that follows the named arguments, which is then used up.
pub(super) fn with_list(call: &mut LibraryCall, named: usize, body: Body) -> CallResult {
    let list = call.pointer(named);
    let first = call.load_word(list)?;
    let end = advance(first, count_from(call, first)? * SIZE);
    let result = spread(call, named, first, body)?;
    call.store(list, &end.to_le_bytes())?;
    Ok(result)
}

fn in_words(passing: Passing) -> &'static str {
    match passing {
        Passing::Float => "a `double`",
        Passing::Extended => "a `long double`",
        Passing::Record => "a struct",
        _ => "a whole number or a pointer",
    }
}

/// The address from which `va_arg` reads, given the list and its type's size and class.
pub(super) fn next(call: &mut LibraryCall) -> CallResult {
    let wanted = match (call.int(2), call.size(1)) {
        (STRUCT | UNION, _) => Passing::Record,
        (REAL, 8) => Passing::Float,
        (REAL, 16) => Passing::Extended,
        (REAL, _) | (_, ..4) => {
            let message = "`va_arg` asks for a type that `...` never holds";
            let help =
                "ask for `int` in place of `char` or `short`, and `double` in place of `float`";
            return Err(RawFinding::new("va-arg", message, help).into());
        }
        _ => Passing::Long,
    };
    let list = call.pointer(0);
    let value = call.load_word(list)?;
    if count_from(call, value)? == 0 {
        let message = "`va_arg` asks for more values than the call gave".to_owned();
        return zero(
            call,
            message,
            "check the count, or the value that marks the end",
        );
    }
    call.store(list, &advance(value, SIZE).to_le_bytes())?;
    let (asked, given) = (in_words(wanted), in_words(passing_at(call, value)?));
    match wanted {
        _ if asked != given => {
            let message = format!("`va_arg` asks for {asked}, but the call gave {given}");
            zero(
                call,
                message,
                "give a value of the type that it asks for: `2.0` is a `double`, and `2` is not",
            )
        }
        _ if wanted.is_by_address() => call.load_word(advance(value, 8)).map(Pointer),
        _ => Ok(Pointer(advance(value, 8))),
    }
}

fn zero(call: &mut LibraryCall, message: String, help: &str) -> CallResult {
    call.warn("va-arg", message, help);
    Ok(Pointer(call.static_object("the value from va_arg", SIZE)))
}
