//! Calling a subroutine of a program that has no board.

use gridstep_judge::lc3::{Called, HandCall};

use super::*;

fn make(call: HandCall, code: &Code) -> Result<Called, String> {
    call.make(&Build::new(code.clone()), Options::default())
}

fn call(subroutine: &str, set: &[(&str, &str)]) -> HandCall {
    let words = |text: &str| text.split(' ').map(String::from).collect();
    HandCall {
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
        make(sum, &read(SUM).solution().unwrap()).unwrap().words,
        "It returns with R2 = -1, writes 3 words of memory, and prints nothing."
    );
    let source = ".ORIG x3000\nHALT\nECHO ST R7, SAVE\nPUTS\nGETC\nOUT\nLD R7, SAVE\nRET\nSAVE .BLKW 1\nHI .STRINGZ \"hi\"\n.END";
    let echo = HandCall {
        keys: "k".into(),
        ..call("ECHO", &[("R0", "HI")])
    };
    let outcome = make(echo, &code("echo.asm", source)).unwrap();
    assert!(
        outcome.words.contains("R0 = 107") && outcome.words.contains("prints `hik`"),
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
    let refusal = |call: HandCall| make(call, &program).unwrap_err();
    assert_eq!(
        refusal(call("NOPE", &[])),
        "The program has no label `NOPE`."
    );
    assert!(refusal(call("SPIN", &[("R0", "1.5")])).ends_with("labels, and not `1.5`."));
    assert!(refusal(call("SPIN", &[("xFDFF", "1 2")])).contains("not all in user memory"));
    let endless = make(call("SPIN", &[("R0", "0")]), &program).unwrap();
    assert_eq!(endless.is_right, Some(false));
    assert!(endless.words.contains("loop forever"), "{}", endless.words);
}

#[test]
fn a_quotation_is_cut_at_48_characters() {
    let refusal = |length| {
        make(
            call(&"A".repeat(length), &[]),
            &read(SUM).solution().unwrap(),
        )
        .unwrap_err()
    };
    let shown = "A".repeat(48);
    assert_eq!(refusal(48), format!("The program has no label `{shown}`."));
    assert_eq!(refusal(49), format!("The program has no label `{shown}…`."));
}
