//! The program's end, its clock and its surroundings.

use gridstep_text::quote;

use super::Argument::{Int, Long, Pointer};
use super::call::{CallResult, LibraryCall, NULL, advance};
use super::errno::Errno;
use super::{Interruption, RawFinding};

/// The first second of 2025, when the clock of a run with no seed starts.
const START_TIME: u64 = 1_735_689_600;
const SECONDS_IN_A_YEAR: u64 = 365 * 24 * 60 * 60;
/// A step takes one tick, and this is `CLOCKS_PER_SEC`.
pub(super) const TICKS_IN_A_SECOND: u64 = 1_000_000;
const NANOSECONDS_IN_A_TICK: u64 = 1000;

pub(super) fn exit(call: &mut LibraryCall) -> CallResult {
    Err(Interruption::Exit(call.int(0)))
}

pub(super) fn abort(_: &mut LibraryCall) -> CallResult {
    let help = "look at the test just before it, to see why the program gave up";
    Err(RawFinding::new("assertion", "the program called `abort`", help).into())
}

pub(super) fn failed_assertion(call: &mut LibraryCall) -> CallResult {
    let condition = call.text(0)?;
    let message = format!("the assertion {} is false", quote(&condition));
    Err(RawFinding::new(
        "assertion",
        message,
        "look at the values that it tests, and find where they were set",
    )
    .into())
}

pub(super) fn system(call: &mut LibraryCall) -> CallResult {
    if call.pointer(0) != 0 {
        let message =
            "`system` does nothing here, because a program cannot run other programs".to_owned();
        call.warn("system", message, "remove the call");
    }
    Ok(Int(0))
}

/// Acts as on a computer that has no locale but "C".
pub(super) fn setlocale(call: &mut LibraryCall) -> CallResult {
    if call.pointer(1) != 0 && !matches!(&*call.text(1)?, "" | "C" | "POSIX") {
        return Ok(NULL);
    }
    let name = call.static_object("the name from setlocale", 2);
    call.store_string(name, b"C".to_vec())?;
    Ok(Pointer(name))
}

pub(super) fn clock(call: &mut LibraryCall) -> CallResult {
    Ok(Long(call.host.steps() as i64))
}

/// The ticks since 1970.
fn now(call: &LibraryCall) -> u64 {
    let start = (START_TIME + call.state.seed % SECONDS_IN_A_YEAR) * TICKS_IN_A_SECOND;
    (start + call.host.steps()).saturating_add(call.state.ticks_slept)
}

pub(super) fn time(call: &mut LibraryCall) -> CallResult {
    let seconds = now(call) / TICKS_IN_A_SECOND;
    if call.pointer(0) != 0 {
        call.store(call.pointer(0), &seconds.to_le_bytes())?;
    }
    Ok(Long(seconds as i64))
}

/// Stores whole seconds and then the rest, in units of which a tick has `parts`.
fn store_ticks(call: &mut LibraryCall, to: u64, ticks: u64, parts: u64) -> CallResult<()> {
    let members = [ticks / TICKS_IN_A_SECOND, ticks % TICKS_IN_A_SECOND * parts];
    call.store(to, members.map(u64::to_le_bytes).as_flattened())
}

pub(super) fn timespec_get(call: &mut LibraryCall) -> CallResult {
    const TIME_UTC: i32 = 1;
    if call.int(1) != TIME_UTC {
        return Ok(Int(0));
    }
    store_ticks(call, call.pointer(0), now(call), NANOSECONDS_IN_A_TICK)?;
    Ok(Int(TIME_UTC))
}

pub(super) fn clock_gettime(call: &mut LibraryCall) -> CallResult {
    let ticks = match call.int(0) {
        0 | 1 | 4..=7 => now(call),
        // These two count only the time for which the program has run.
        2 | 3 => call.host.steps(),
        _ => return call.fail(Errno::Invalid, Int(-1)),
    };
    store_ticks(call, call.pointer(1), ticks, NANOSECONDS_IN_A_TICK)?;
    Ok(Int(0))
}

pub(super) fn gettimeofday(call: &mut LibraryCall) -> CallResult {
    if call.pointer(0) != 0 {
        store_ticks(call, call.pointer(0), now(call), 1)?;
    }
    Ok(Int(0))
}

pub(super) fn nanosleep(call: &mut LibraryCall) -> CallResult {
    let seconds = call.load_word(call.pointer(0))?;
    let ticks = call.load_word(advance(call.pointer(0), 8))? / NANOSECONDS_IN_A_TICK;
    if (seconds as i64) < 0 || ticks >= TICKS_IN_A_SECOND {
        return call.fail(Errno::Invalid, Int(-1));
    }
    pass(
        call,
        seconds
            .saturating_mul(TICKS_IN_A_SECOND)
            .saturating_add(ticks),
    )
}

/// Moves the clock on by the argument, in units of `ticks`, and does not wait.
pub(super) fn sleep(call: &mut LibraryCall, ticks: u64) -> CallResult {
    pass(call, u64::from(call.int(0) as u32) * ticks)
}

fn pass(call: &mut LibraryCall, ticks: u64) -> CallResult {
    call.state.ticks_slept = call.state.ticks_slept.saturating_add(ticks);
    Ok(Int(0))
}
