//! The program's end, its clock and its surroundings.

use gridstep_text::quote;

use super::Argument::{Int, Long, Pointer};
use super::call::{CallResult, LibraryCall, NULL};
use super::{Interruption, RawFinding};

/// The first second of 2025, when the clock of a run with no seed starts.
const START_TIME: u64 = 1_735_689_600;
const SECONDS_IN_A_YEAR: u64 = 365 * 24 * 60 * 60;
/// A step takes one tick, and this is `CLOCKS_PER_SEC`.
pub(super) const TICKS_IN_A_SECOND: u64 = 1_000_000;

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

pub(super) fn time(call: &mut LibraryCall) -> CallResult {
    let ticks = call.host.steps().saturating_add(call.state.ticks_slept);
    let now = START_TIME + call.state.seed % SECONDS_IN_A_YEAR + ticks / TICKS_IN_A_SECOND;
    if call.pointer(0) != 0 {
        call.store(call.pointer(0), &now.to_le_bytes())?;
    }
    Ok(Long(now as i64))
}

/// Moves the clock on by the argument, in units of `ticks`, and does not wait.
pub(super) fn sleep(call: &mut LibraryCall, ticks: u64) -> CallResult {
    let slept = u64::from(call.int(0) as u32) * ticks;
    call.state.ticks_slept = call.state.ticks_slept.saturating_add(slept);
    Ok(Int(0))
}
