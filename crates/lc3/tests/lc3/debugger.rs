//! Going forward: steps, breakpoints, watchpoints, edits and calls.

use gridstep_language::{Goal, Stop};
use gridstep_lc3::machine::{Console, FrameKind, Writer};
use gridstep_lc3::{Condition, Debugger, Edit, FindingCode, Location, Reg, Settings};

use crate::{address, breakpoint, change, debugger, observe, program};

const NESTED: &str = "LD R0, CH | CALL JSR OUTER | AFTER OUT | DONE HALT | OUTER ST R7, SAVE | JSR INNER | BACK LD R7, SAVE | RET | INNER ADD R0, R0, #1 | RET | CH .FILL x40 | SAVE .BLKW 1";
const COUNT: &str = "AND R1, R1, #0 | LOOP ADD R1, R1, #1 | ST R1, N | NEXT ADD R2, R1, #-5 | BRn LOOP | DONE HALT | N .FILL 0";

/// Reaches a goal one instruction at a time, to show that goals last, and gives the label there.
fn reach(debugger: &mut Debugger, goal: Goal) -> Option<&str> {
    debugger.set_goal(goal);
    let stop = std::iter::repeat_with(|| debugger.run(1)).find(|stop| *stop != Stop::Budget);
    assert_eq!(stop, Some(Stop::Done));
    debugger
        .machine()
        .program()
        .label_at(debugger.machine().cpu().pc())
}

#[test]
fn steps_into_over_and_out() {
    let mut debugger = debugger(NESTED);
    assert_eq!(reach(&mut debugger, Goal::StepOver), Some("CALL"));
    assert_eq!(reach(&mut debugger, Goal::StepOver), Some("AFTER"));
    assert_eq!(reach(&mut debugger, Goal::StepInto), Some("DONE"));
    assert_eq!(debugger.machine().console().text(), "A");

    debugger.reset();
    let inner = address(&debugger, "INNER");
    let line = debugger.machine().program().place_of(inner).unwrap();
    assert_eq!(reach(&mut debugger, Goal::RunTo(line)), Some("INNER"));
    let targets: Vec<_> = debugger
        .machine()
        .call_stack()
        .iter()
        .map(|frame| frame.target)
        .collect();
    assert_eq!(targets, [address(&debugger, "OUTER"), inner]);
    assert_eq!(reach(&mut debugger, Goal::StepOut), Some("BACK"));
    debugger.set_goal(Goal::StepOut);
    assert_eq!(
        (debugger.run(1_000), debugger.machine().cpu().pc()),
        (Stop::Done, address(&debugger, "AFTER"))
    );
}

#[test]
fn steps_into_a_trap_when_asked() {
    let mut debugger = debugger("GETC | DONE HALT");
    debugger.step_into_traps = true;
    debugger.type_keys(b"a");
    reach(&mut debugger, Goal::StepInto);
    let machine = debugger.machine();
    assert_eq!(
        machine
            .system_program()
            .unwrap()
            .label_at(machine.cpu().pc()),
        Some("DO_GETC")
    );
    assert_eq!(
        (machine.call_stack()[0].kind, machine.program_cpu().pc()),
        (FrameKind::Trap, 0x3000)
    );
    assert_eq!(reach(&mut debugger, Goal::StepOut), Some("DONE"));
}

#[test]
fn a_step_waits_for_its_key_and_burns_no_time() {
    let mut debugger = debugger("GETC | DONE HALT");
    debugger.set_goal(Goal::StepOver);
    assert_eq!(debugger.run(1_000), Stop::Input);
    let waiting = observe(&debugger);
    assert_eq!(debugger.run(1_000), Stop::Input);
    assert_eq!(observe(&debugger), waiting);
    debugger.type_keys(b"ab");
    assert_eq!(debugger.machine().peek(0xFE02), u16::from(b'a'));
    assert_eq!(
        (debugger.run(1_000), debugger.machine().cpu().pc()),
        (Stop::Done, 0x3001)
    );
    assert!(debugger.machine().queued_keys().eq(*b"b"));
    debugger.reset();
    assert_eq!(debugger.machine().queued_keys().len(), 0);
}

#[test]
fn breakpoints_stop_each_time_their_condition_holds() {
    let mut debugger = debugger(COUNT);
    let next = address(&debugger, "NEXT");
    let condition = Condition::parse(
        "r1 == 2 || [N] >= #4 && R2 < 0",
        debugger.machine().program(),
    )
    .unwrap();
    debugger.set_breakpoint(0x3000, None);
    debugger.set_breakpoint(next, Some(condition));
    assert_eq!(breakpoint(debugger.run(1_000), &debugger), Some(0x3000));
    for count in [2, 4, 5] {
        assert_eq!(
            (
                breakpoint(debugger.run(1_000), &debugger),
                debugger.machine().register(Reg::R1)
            ),
            (Some(next), count)
        );
    }
    debugger.reset();
    debugger.remove_breakpoint(0x3000);
    debugger.remove_breakpoint(next);
    assert_eq!(debugger.run(1_000), Stop::Halted);
}

#[test]
fn a_bad_condition_says_what_was_expected() {
    let program = program(COUNT);
    let problem = |text: &str| Condition::parse(text, &program).unwrap_err();
    assert_eq!(
        problem("R1"),
        "expected `==`, `!=`, `<`, `<=`, `>` or `>=`, but found the end"
    );
    assert_eq!(
        problem("R1 = M"),
        "expected a register, a label, or a 16-bit number, but found `M`"
    );
    assert_eq!(problem("[N == 1"), "expected `]`, but found `=`");
    assert_eq!(
        problem("R0 == 'q' and"),
        "expected `&&` or `||`, but found `and`"
    );
}

#[test]
fn watchpoints_stop_after_a_change() {
    let mut debugger = debugger(COUNT);
    let location = Location::Memory(address(&debugger, "N"));
    debugger.watch(location);
    debugger.set_breakpoint(address(&debugger, "NEXT"), None);
    assert_eq!(debugger.run(1_000), change(&debugger, "N", [0, 1], 0x3002));
    assert_eq!(
        breakpoint(debugger.run(1_000), &debugger),
        Some(address(&debugger, "NEXT"))
    );
    assert_eq!(debugger.run(1_000), change(&debugger, "N", [1, 2], 0x3002));
}

#[test]
fn a_trap_borrowing_a_register_is_no_change_and_no_write() {
    let mut debugger = debugger("AND R1, R1, #0 | GETC | OUT | HALT");
    debugger.type_keys(b"a");
    for register in [Reg::R0, Reg::R1, Reg::R6] {
        debugger.watch(Location::Register(register));
    }
    assert_eq!(
        debugger.run(1_000),
        change(&debugger, "R0", [0, 97], 0x3001)
    );
    assert_eq!(debugger.run(1_000), Stop::Halted);
    let writer = |register| {
        debugger
            .machine()
            .last_write(Location::Register(register))
            .map(|write| write.by)
    };
    assert_eq!(
        [Reg::R0, Reg::R1, Reg::R6].map(writer),
        [
            Some(Writer::Instruction(0x3001)),
            Some(Writer::Instruction(0x3000)),
            None
        ]
    );
}

#[test]
fn a_warning_pauses_before_its_instruction_unless_muted() {
    let mut debugger = debugger("ADD R4, R4, #1 | BRp E | E HALT");
    debugger.pause_on_warnings = true;
    let Stop::Warning(warning) = debugger.run(1_000) else {
        panic!()
    };
    assert_eq!(
        (warning.code, debugger.machine().cpu().pc()),
        (FindingCode::UnsetValue.as_str(), 0x3001)
    );
    assert_eq!(debugger.run(1_000), Stop::Halted);
    debugger.mute(FindingCode::UnsetValue, warning.site.address.unwrap());
    debugger.reset();
    assert_eq!(
        (debugger.run(1_000), debugger.machine().findings().count()),
        (Stop::Halted, 1)
    );
}

#[test]
fn a_fault_stays_until_an_edit_mends_it() {
    let mut debugger = debugger("LDI R1, P | HALT | P .FILL xFE00");
    for _ in 0..2 {
        assert!(matches!(debugger.run(1_000), Stop::Fault(fault) if fault.needs_privilege));
    }
    debugger.edit(Edit::Set(Location::Memory(0x3002), 0x3001));
    assert_eq!(
        (debugger.run(1_000), debugger.machine().register(Reg::R1)),
        (Stop::Halted, 0xF025)
    );
    assert_eq!(debugger.machine().findings().count(), 0);
}

#[test]
fn an_edit_while_waiting_is_to_the_programs_register() {
    let mut debugger = debugger("GETC | HALT");
    assert_eq!(debugger.run(1_000), Stop::Input);
    debugger.edit(Edit::Set(Location::Register(Reg::R6), 7));
    debugger.type_keys(b"a");
    assert_eq!(
        (debugger.run(1_000), debugger.machine().register(Reg::R6)),
        (Stop::Halted, 7)
    );
}

#[test]
fn a_call_reports_its_writes_and_calls_and_can_be_undone() {
    let mut debugger = debugger(NESTED);
    assert_eq!(debugger.run(1_000), Stop::Halted);
    let (saved, before, start) = (
        debugger.save(),
        observe(&debugger),
        debugger.machine().steps(),
    );
    let [outer, inner, save] = ["OUTER", "INNER", "SAVE"].map(|label| address(&debugger, label));
    for input in [5, 9] {
        debugger.call(outer, &[(Reg::R0, input)]);
        assert_eq!(debugger.run(1_000), Stop::Returned);
        let machine = debugger.machine();
        assert_eq!(
            (machine.register(Reg::R0), machine.called()),
            (input + 1, &[inner][..])
        );
        let writes: Vec<_> = machine
            .writes_since(start)
            .map(|(address, write)| (address, write.by))
            .collect();
        assert_eq!(writes, [(save, Writer::Instruction(outer))]);
        debugger.restore(&saved);
        assert_eq!(observe(&debugger), before);
    }
}

#[test]
fn a_call_returns_after_a_breakpoint_and_tells_trap_writes_apart() {
    let mut debugger = debugger("GETC | HALT | SAY OUT | RET");
    assert_eq!(debugger.run(1_000), Stop::Input);
    debugger.set_breakpoint(0x3002, None);
    debugger.call(0x3002, &[]);
    debugger.edit(Edit::Scramble(Location::Register(Reg::R0), 0x41));
    assert_eq!(breakpoint(debugger.run(1_000), &debugger), Some(0x3002));
    assert_eq!(debugger.run(1_000), Stop::Returned);
    let machine = debugger.machine();
    assert_eq!(
        (machine.console().text().as_str(), machine.cpu().pc()),
        ("A", 0x3000)
    );
    assert_eq!(
        machine.findings().next().unwrap().code,
        FindingCode::UnsetValue.as_str()
    );
    let writers: Vec<_> = machine.writes_since(0).map(|(_, write)| write.by).collect();
    assert_eq!(writers, [Writer::System; 4]);
}

#[test]
fn a_seed_fills_what_the_program_leaves_free() {
    let start = |seed| {
        let debugger = Debugger::new(
            program("HALT | .BLKW 1"),
            Settings {
                seed,
                ..Settings::default()
            },
        );
        let machine = debugger.machine();
        assert_eq!((machine.peek(0x3001), machine.cpu().psr()), (0, 0x8002));
        (machine.cpu().registers(), machine.peek(0x4000))
    };
    assert_eq!(start(None), ([0; 8], 0));
    assert_eq!(start(Some(1)), start(Some(1)));
    assert!(start(Some(1)).0 != start(Some(2)).0 && start(Some(1)).1 != start(Some(2)).1);
}

#[test]
fn the_console_keeps_a_bounded_tail() {
    let mut debugger = debugger("LD R0, C | L OUT | BR L | C .FILL x2A");
    debugger.run(3_000_000);
    let console = debugger.machine().console();
    assert!(
        console.total() > 250_000
            && (Console::KEPT..=2 * Console::KEPT).contains(&console.tail().len())
    );
    assert_eq!(
        (console.since(console.total() - 2), console.since(0)),
        (&b"**"[..], console.tail())
    );
}

#[test]
fn rewritten_code_runs_as_it_stands_at_each_step() {
    let mut debugger = debugger(
        "AND R0, R0, #0 | LD R1, NEW | AGAIN ADD R0, R0, #1 | ST R1, AGAIN | BR AGAIN | NEW ADD R0, R0, #10",
    );
    for _ in 0..2 {
        assert_eq!(debugger.run(10), Stop::Budget);
        assert_eq!(debugger.machine().register(Reg::R0), 21);
        debugger.reset();
    }
}

#[test]
fn no_jump_from_user_mode_runs_code_in_system_memory() {
    for jump in ["BR #-2", "BRz #-2", "JSR #-2", "LEA R7, #-2 | RET"] {
        let mut debugger = Debugger::new(
            program(&format!(
                ".ORIG x2FFF | ADD R0, R0, #1 | {jump} | HALT | .END"
            )),
            Settings {
                entry: Some(0x3000),
                ..Settings::default()
            },
        );
        let stop = debugger.run(100);
        let is_refused = matches!(&stop, Stop::Fault(fault) if fault.code == FindingCode::AccessViolation.as_str());
        assert!(is_refused, "{jump}: {stop:?}");
        assert_eq!(debugger.machine().register(Reg::R0), 0, "{jump}");
    }
}

#[test]
fn edits_made_together_do_what_they_do_one_by_one() {
    let edits = [
        Edit::Set(Location::Memory(0x4000), 7),
        Edit::Set(Location::Register(Reg::R1), 3),
        Edit::Set(Location::Memory(0xFE06), b'!'.into()),
        Edit::Pc(0x3001),
        Edit::Scramble(Location::Register(Reg::R4), 9),
        Edit::Set(Location::Memory(0x3004), 0),
    ];
    let (mut together, mut singly) = (debugger(COUNT), debugger(COUNT));
    together.edit_all(&edits);
    edits.into_iter().for_each(|edit| singly.edit(edit));
    for goal in [Goal::Continue, Goal::Seek(0)] {
        for debugger in [&mut together, &mut singly] {
            debugger.set_goal(goal);
            debugger.run(1_000);
        }
        assert_eq!(observe(&together), observe(&singly));
    }
}

#[test]
fn words_are_compared_and_set_wherever_they_differ() {
    // The second stretch reaches the device page.
    for start in [0x4000, 0xFDDA] {
        for index in 0..38 {
            let (mut debugger, mut words) = (debugger(COUNT), [0; 40]);
            assert!(debugger.machine().holds(start, &words));
            words[index] = 5;
            assert!(!debugger.machine().holds(start, &words));
            debugger.set_words(start, &words);
            assert_eq!(debugger.machine().peek(start + index as u16), 5);
            assert!(debugger.machine().holds(start, &words));
        }
    }
}
