//! The stack as a person reads it, and registers as addresses.

use gridstep_language::{Debugger as _, Goal, Stop};
use gridstep_lc3::{Interactive, Reg};

use crate::{address, debugger};

/// Runs to the label `HERE`, as often as it takes to have reached it `times` times.
fn stopped(lines: &str, times: usize) -> Interactive {
    let mut debugger = debugger(lines);
    debugger.set_breakpoint(address(&debugger, "HERE"), None);
    for _ in 0..times {
        assert_eq!(debugger.run(1_000_000), Stop::Breakpoint);
    }
    Interactive::new(debugger)
}

/// A line for each frame, as `NAME: ADDRESS ROLE, …`.
fn frames(run: &Interactive) -> Vec<String> {
    let frames = run.stack(100).frames.into_iter().map(|frame| {
        let words = frame.words.iter();
        let words = Vec::from_iter(words.map(|word| format!("{:04X} {}", word.address, word.role)));
        let name = frame.call.map_or("main".into(), |call| call.name);
        format!("{name}: {}", words.join(", "))
    });
    frames.collect()
}

const PUSH_R0: &str = "ADD R6, R6, #-1 | STR R0, R6, #0";

/// The book's convention: an argument, room for the result, R7, R5, and one local.
const BOOK: &str = "LD R6, BASE | ADD R5, R6, #-1 | AND R0, R0, #0 | ADD R0, R0, #2 \
    | ADD R6, R6, #-1 | STR R0, R6, #0 | JSR F | HALT \
    | F ADD R6, R6, #-4 | STR R7, R6, #2 | STR R5, R6, #1 | ADD R5, R6, #0 \
    | LDR R1, R5, #4 | ADD R1, R1, #-1 | HERE BRz DONE | STR R1, R5, #0 \
    | ADD R6, R6, #-1 | STR R1, R6, #0 | JSR F | ADD R6, R6, #2 \
    | DONE LDR R7, R6, #2 | LDR R5, R6, #1 | ADD R6, R6, #3 | RET | BASE .FILL xFE00";

#[test]
fn each_call_has_the_words_that_it_pushed() {
    let mut run = stopped(BOOK, 2);
    let deepest = [
        "F: FDF6 not written yet, FDF7 saved R5, FDF8 saved R7, FDF9 not written yet",
        "F: FDFA from R1, FDFB from R1, FDFC saved R5, FDFD saved R7, FDFE not written yet",
        "main: FDFF from R0",
    ];
    assert_eq!(frames(&run), deepest);
    let writer = run.stack(100).frames[0].words[2].writer.unwrap();
    assert_eq!(writer.place.unwrap().line, 11);

    let step = run.machine().steps();
    run.aim(Goal::Seek(0)).unwrap();
    run.run(1_000);
    assert_eq!(frames(&run), ["main: "]);
    run.aim(Goal::Seek(step)).unwrap();
    run.run(1_000);
    assert_eq!(frames(&run), deepest);
    run.set_value("xFDF6", "7").unwrap();
    assert!(frames(&run)[0].starts_with("F: FDF6 set by hand"));
    run.debugger.set_words(0xFDFF, &[9]);
    assert_eq!(frames(&run)[2], "main: FDFF given by the case");
}

#[test]
fn a_word_left_by_an_earlier_call_is_not_this_ones() {
    let lines = "LD R6, BASE | JSR F | JSR F | HALT \
        | F ADD R6, R6, #-1 | HERE STR R7, R6, #0 | ADD R6, R6, #1 | RET | BASE .FILL x4000";
    assert_eq!(
        frames(&stopped(lines, 2)),
        ["F: 3FFF not written yet", "main: "]
    );
}

#[test]
fn a_stack_is_found_however_it_was_set_up() {
    for (lines, expected) in [
        (
            format!("JSR F | HALT | F LD R6, BASE | {PUSH_R0} | HERE RET | BASE .FILL x4000"),
            &["F: 3FFF from R0", "main: "][..],
        ),
        (
            format!("LEA R6, ROOM | ADD R6, R6, #9 | {PUSH_R0} | HERE HALT | ROOM .BLKW 9"),
            &["main: 300D from R0"],
        ),
        (
            format!(
                "LD R6, BASE | JSR PUSH | JSR POP | HALT | PUSH {PUSH_R0} | RET | POP ADD R6, R6, #1 | HERE RET | BASE .FILL x4000"
            ),
            &["POP: ", "main: "],
        ),
        (
            "LD R6, N | JSR F | HALT | F ADD R6, R6, #-3 | HERE RET | N .FILL #10".into(),
            &["F: ", "main: "],
        ),
    ] {
        assert_eq!(frames(&stopped(&lines, 1)), expected, "{lines}");
    }
}

#[test]
fn a_trap_has_its_frame_on_the_supervisor_stack() {
    let lines = format!(
        ".ORIG x3000 | LD R6, BASE | {PUSH_R0} | TRAP x26 | HALT | BASE .FILL x4000 \
        | OWN {PUSH_R0} | HERE RTI | .END | .ORIG x26 | .FILL OWN | .END"
    );
    let expected = [
        "OWN: 2FFD from R0, 2FFE saved PC, 2FFF saved PSR",
        "main: 3FFF from R0",
    ];
    assert_eq!(frames(&stopped(&lines, 1)), expected);
}

#[test]
fn a_trap_that_is_passed_over_leaves_no_trace() {
    let lines = format!("LD R6, BASE | {PUSH_R0} | HERE GETC | HALT | BASE .FILL x4000");
    let mut run = stopped(&lines, 1);
    assert_eq!(run.run(1_000), Stop::Input);
    assert_eq!(frames(&run), ["main: 3FFF from R0"]);
    assert_eq!(run.address("R6"), Some(0x3FFF));
}

#[test]
fn a_deep_stack_is_given_a_part_at_a_time() {
    let lines = "LD R6, BASE | F ADD R6, R6, #-1 | STR R7, R6, #0 | HERE JSR F | BASE .FILL xFE00";
    let stack = stopped(lines, 1_000).stack(11);
    assert_eq!((stack.frames.len(), stack.rows_left_out), (6, 1_989));
    // The outermost calls are forgotten, and their words are not given to the main program.
    let stack = stopped(lines, 9_000).stack(usize::MAX);
    assert!(
        stack
            .frames
            .iter()
            .all(|frame| frame.call.is_some() && frame.words.len() == 1)
    );
}

#[test]
fn an_address_may_be_a_register_with_an_offset() {
    let run = stopped(BOOK, 1);
    assert_eq!(run.cpu().register(Reg::R5), 0xFDFB);
    for (text, expected) in [
        ("r5", Some(0xFDFB)),
        (" R5 + 4", Some(0xFDFF)),
        ("R5-#2", Some(0xFDF9)),
        ("PC", run.address("HERE")),
        ("F+x10", Some(0x3018)),
        ("3000", Some(0x3000)),
        ("R8", None),
        ("R5+", None),
        ("R5+R1", None),
        ("-", None),
    ] {
        assert_eq!(run.address(text), expected, "{text}");
    }
}
