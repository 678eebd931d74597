//! When a program counts as drawing on the bitmap display.

use gridstep_language::{Debugger as _, Goal, Stop};
use gridstep_lc3::{Interactive, bitmap};

use crate::debugger;

fn halted(lines: &str) -> Interactive {
    let data = "FIRST .FILL xC000 | LAST .FILL xFDFF | BASE .FILL xFE00 | BELOW .FILL xBFFF";
    let mut run = Interactive::new(debugger(&format!("{lines} | HALT | {data}")));
    assert_eq!(run.run(100_000), Stop::Halted);
    run
}

#[test]
fn a_word_has_five_bits_of_each_colour() {
    let colours = [0x7C00, 0x03E0, 0x001F, 0x8000, 0x7FFF].map(bitmap::colour);
    assert_eq!(
        colours,
        [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0; 3], [255; 3]]
    );
}

#[test]
fn a_pixel_is_a_drawing_and_a_stack_is_not() {
    let push = "LD R6, BASE | ADD R6, R6, #-9 | STR R0, R6, #0";
    for (lines, is_drawing) in [
        ("STI R0, FIRST", true),
        ("STI R0, LAST", true),
        ("STI R0, BELOW", false),
        ("LD R6, FIRST | STR R0, R6, #0 | ADD R6, R6, #1", true),
        (push, false),
        (&format!("{push} | ADD R1, R6, #3 | STR R0, R1, #0"), false),
        (
            &format!("{push} | ADD R5, R6, #0 | STR R0, R5, #1 | LD R6, FIRST"),
            false,
        ),
        (&format!("{push} | LD R5, FIRST | STR R0, R5, #0"), true),
    ] {
        assert_eq!(halted(lines).has_drawn(), is_drawing, "{lines}");
    }
}

#[test]
fn the_display_stays_when_time_goes_back() {
    let mut run = halted("LD R0, LAST | STI R0, FIRST");
    run.aim(Goal::Seek(0)).unwrap();
    run.run(1_000);
    assert_eq!((run.has_drawn(), run.machine().peek(0xC000)), (true, 0));
}
