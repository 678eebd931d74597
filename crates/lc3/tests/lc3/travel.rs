//! Going back.

use gridstep_language::{Goal, Stop};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Condition, Debugger, Edit, Location, Reg};

use crate::{address, breakpoint, change, debugger, observe};

const ECHO: &str = "L GETC | OUT | BR L";
/// Counts in N, with 60,000 steps between counts.
const SLOW: &str = "AND R1, R1, #0 | L ADD R1, R1, #1 | PUT ST R1, N | LD R2, WAIT | W ADD R2, R2, #-1 | BRp W | BR L | N .FILL 0 | WAIT .FILL 30000";

fn go(debugger: &mut Debugger, goal: Goal) -> Stop {
    debugger.set_goal(goal);
    std::iter::repeat_with(|| debugger.run(10_007))
        .find(|stop| *stop != Stop::Budget)
        .unwrap()
}

fn console_and_queue(debugger: &Debugger) -> String {
    let machine = debugger.machine();
    format!(
        "{}/{}",
        machine.console().text(),
        String::from_iter(machine.queued_keys().map(char::from))
    )
}

#[test]
fn going_back_takes_back_output_and_returns_keys() {
    let mut debugger = debugger(ECHO);
    for key in [b"a", b"b"] {
        debugger.type_keys(key);
        assert_eq!(debugger.run(1_000), Stop::Input);
    }
    let end = observe(&debugger);
    for expected in ["ab/", "a/", "a/b", "a/b", "/b", "/ab", "/ab"] {
        assert_eq!(go(&mut debugger, Goal::StepBack), Stop::Done);
        assert_eq!(console_and_queue(&debugger), expected);
    }
    assert_eq!(debugger.run(1_000), Stop::Input);
    assert_eq!(observe(&debugger), end);
}

#[test]
fn a_step_back_from_the_halt_is_before_it() {
    let mut debugger = debugger("NOP | HALT");
    assert_eq!(debugger.run(1_000), Stop::Halted);
    go(&mut debugger, Goal::StepBack);
    assert_eq!(
        (
            debugger.machine().steps(),
            debugger.machine().console().total()
        ),
        (1, 0)
    );
    assert_eq!(go(&mut debugger, Goal::Seek(u64::MAX)), Stop::Done);
    assert!(debugger.machine().is_halted());
}

#[test]
fn keys_can_be_dropped_and_retyped_in_the_past() {
    let mut debugger = debugger(ECHO);
    debugger.type_keys(b"ab");
    debugger.run(1_000);
    go(&mut debugger, Goal::Seek(0));
    debugger.edit(Edit::DropKeys(usize::MAX));
    debugger.type_keys(b"z");
    assert_eq!(debugger.furthest_step(), 0);
    for _ in 0..2 {
        debugger.run(1_000);
        assert_eq!(console_and_queue(&debugger), "z/");
        go(&mut debugger, Goal::Seek(0));
    }
}

#[test]
fn edits_are_replayed_and_one_in_the_past_cuts_the_future() {
    let mut debugger = debugger(SLOW);
    debugger.run(300_000);
    debugger.edit(Edit::Set(Location::Register(Reg::R1), 100));
    debugger.run(700_000);
    let end = observe(&debugger);
    go(&mut debugger, Goal::Seek(299_999));
    assert_eq!(
        (
            debugger.machine().register(Reg::R1),
            debugger.furthest_step()
        ),
        (5, 1_000_000)
    );
    debugger.run(700_001);
    assert_eq!(observe(&debugger), end);

    go(&mut debugger, Goal::Seek(100));
    debugger.edit(Edit::Set(Location::Register(Reg::R3), 1));
    assert_eq!(debugger.furthest_step(), 100);
    debugger.run(999_900);
    go(&mut debugger, Goal::StepBack);
    assert_eq!(
        (
            debugger.machine().register(Reg::R1),
            debugger.machine().register(Reg::R3)
        ),
        (17, 1)
    );
}

#[test]
fn runs_back_to_breakpoints_and_watched_changes_then_the_start() {
    let mut debugger = debugger(SLOW);
    debugger.run(3_000_000);
    let (put, location) = (
        address(&debugger, "PUT"),
        Location::Memory(address(&debugger, "N")),
    );
    debugger.watch(location);
    for new in [50, 49] {
        assert_eq!(
            go(&mut debugger, Goal::RunBack),
            change(&debugger, "N", [new - 1, new], put)
        );
    }
    debugger.unwatch(location);
    let condition = Condition::parse("R1 < 3 || R1 == 30", debugger.machine().program()).unwrap();
    debugger.set_breakpoint(put, Some(condition));
    for count in [30, 2, 1] {
        assert_eq!(
            breakpoint(go(&mut debugger, Goal::RunBack), &debugger),
            Some(put)
        );
        assert_eq!(debugger.machine().register(Reg::R1), count);
    }
    assert_eq!(
        (go(&mut debugger, Goal::RunBack), debugger.machine().steps()),
        (Stop::Done, 0)
    );
}

#[test]
fn the_last_writer_is_a_seek_away() {
    let mut debugger = debugger(SLOW);
    debugger.run(1_000_000);
    let (put, n) = (address(&debugger, "PUT"), address(&debugger, "N"));
    let write = debugger.machine().last_write(Location::Memory(n)).unwrap();
    assert_eq!(write.by, Writer::Instruction(put));
    go(&mut debugger, Goal::Seek(write.step - 1));
    assert_eq!(
        (debugger.machine().cpu().pc(), debugger.machine().peek(n)),
        (put, 16)
    );
    assert!(
        debugger
            .machine()
            .last_write(Location::Memory(n))
            .unwrap()
            .step
            < write.step
    );
}

#[test]
fn history_is_bounded_when_all_memory_keeps_changing() {
    let mut debugger = debugger(
        "AND R0, R0, #0 | A LD R1, FROM | LD R2, SIZE | ADD R0, R0, #1 | L STR R0, R1, #0 | ADD R1, R1, #1 | ADD R2, R2, #-1 | BRnp L | BR A | FROM .FILL x3100 | SIZE .FILL xCD00",
    );
    debugger.run(5_000_001);
    let early = observe(&debugger);
    debugger.run(35_000_000);
    assert!((20_000_000..64_000_000).contains(&debugger.history_bytes()));
    debugger.set_goal(Goal::StepBack);
    assert_eq!(
        debugger.run(1_000_000),
        Stop::Done,
        "a step back replays little"
    );
    debugger.set_goal(Goal::Seek(5_000_001));
    assert_eq!(
        (debugger.run(10), debugger.is_travelling()),
        (Stop::Budget, true)
    );
    assert_eq!(debugger.run(u64::MAX), Stop::Done);
    assert_eq!(observe(&debugger), early);
}
