//! Calling a subroutine of a program that has no board.

use gridstep_course::exercise::Call;

use super::{SUM, code, read};

fn call(subroutine: &str, set: &[(&str, &str)]) -> Call {
    let words = |text: &str| text.split(' ').map(String::from).collect();
    Call {
        subroutine: subroutine.into(),
        set: set
            .iter()
            .map(|&(place, text)| (place.into(), words(text)))
            .collect(),
        keys: String::new(),
    }
}

#[test]
fn a_call_tells_of_registers_memory_and_output() {
    let sum = call("sum", &[("R0", "x4000"), ("R1", "3"), ("x4000", "1 2 -4")]);
    assert_eq!(
        sum.make(&read(SUM).solution().unwrap()).unwrap().words,
        "It returns with R2 = -1, writes 3 words of memory, and prints nothing."
    );
    let source = ".ORIG x3000\nHALT\nECHO ST R7, SAVE\nPUTS\nGETC\nOUT\nLD R7, SAVE\nRET\nSAVE .BLKW 1\nHI .STRINGZ \"hi\"\n.END";
    let echo = Call {
        keys: "k".into(),
        ..call("ECHO", &[("R0", "HI")])
    };
    let outcome = echo.make(&code("echo.asm", source)).unwrap();
    assert!(
        outcome.words.contains("R0 = 107") && outcome.words.contains("3 characters"),
        "{}",
        outcome.words
    );
    assert!(format!("{:?}", outcome.exhibits).contains("hik"));
}

#[test]
fn a_call_that_cannot_be_made_or_never_ends_says_why() {
    let program = code(
        "a.asm",
        ".ORIG x3000\nHALT\nSPIN ADD R0, R0, #1\nBR SPIN\n.END",
    );
    let refusal = |call: Call| call.make(&program).unwrap_err();
    assert_eq!(
        refusal(call("NOPE", &[])),
        "The program has no label `NOPE`."
    );
    assert!(refusal(call("SPIN", &[("R0", "1.5")])).starts_with("`1.5` is no value for R0."));
    assert!(refusal(call("SPIN", &[("xFDFF", "1 2")])).contains("not all in user memory"));
    let endless = call("SPIN", &[("R0", "0")]).make(&program).unwrap();
    assert_eq!(endless.is_right, Some(false));
    assert!(endless.words.contains("loop forever"), "{}", endless.words);
}
