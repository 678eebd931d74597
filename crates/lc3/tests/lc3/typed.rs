//! What people type: values, addresses, conditions and typos.

use gridstep_lc3::debugger::condition_hint;
use gridstep_lc3::{Condition, Debugger, Program, Settings, Unit};

fn program(lines: &str) -> Program {
    let unit = Unit::from_source("a.asm", &format!(".ORIG x3000\n{lines}\n.END"));
    Program::link(vec![unit]).unwrap()
}

#[test]
fn a_typed_word_is_read_as_an_operand_is() {
    let program = program("B1 .FILL B1\nFACE .FILL b1\n.FILL face\n.FILL B10\n.FILL #-1");
    let assembled = &program.blocks().next().unwrap().words;
    assert_eq!(assembled, &[0x3000, 1, 0x3001, 2, 0xFFFF]);
    let typed = ["B1", "b1", " face ", "B10", "#-1"].map(|text| program.word(text).unwrap());
    assert_eq!(assembled, &typed);
    let characters = ["' '", r"'\n'", r"'\''", "'''", "'q'"].map(|text| program.word(text));
    assert_eq!(characters, [32, 10, 39, 39, 113].map(Some));
    for text in ["", "q", "'é'", r"'\q'", "'ab'", "65536"] {
        assert_eq!(program.word(text), None, "{text}");
    }
}

#[test]
fn four_bare_hex_digits_are_an_address_unless_they_are_a_label() {
    let program = program("HALT\nFACE .FILL 0");
    let addresses = ["3000", "fe00", "B101", "FACE", "#3000", "12288", "+123"];
    assert_eq!(
        addresses.map(|text| program.address(text)),
        [0x3000, 0xFE00, 0xB101, 0x3001, 3000, 0x3000, 123].map(Some)
    );
    assert_eq!(program.word("3000"), Some(3000));
}

#[test]
fn a_condition_takes_the_same_words() {
    let program = program("B1 .FILL x20\nEND .FILL x0A");
    let condition = Condition::parse(r"[B1] == ' ' && [END]=='\n'", &program).unwrap();
    assert!(condition.holds(Debugger::new(program, Settings::default()).machine()));
}

#[test]
fn a_condition_that_misleads_gets_a_hint() {
    let program = program("LOOP HALT\nN .FILL 3\nCOUNT .BLKW 1");
    for sound in [
        "[N] == 3",
        "R1 == COUNT",
        "PC == LOOP",
        "LOOP == 3",
        "[N] ==",
        "",
    ] {
        assert_eq!(condition_hint(sound, &program), None, "{sound}");
    }
    let hints = ["N == 3", "R0 > 0 && 3 < count", "Z == 1", "R0 == 1 || p"]
        .map(|text| format!("{text}\n  {}\n", condition_hint(text, &program).unwrap()));
    insta::assert_snapshot!(hints.concat());
}

/// The help of the first diagnostic, and the replacement in each of its fixes.
fn offered(lines: &str) -> (String, String) {
    let unit = Unit::from_source("a.asm", &format!(".ORIG x3000\n{lines}\n.END"));
    let diagnostic = &unit.assembly.diagnostics[0];
    let replacements = Vec::from_iter(diagnostic.fixes.iter().map(|fix| &*fix.replacement));
    (diagnostic.help.clone(), replacements.join(" "))
}

#[test]
fn every_equally_near_name_is_offered() {
    let (help, names) = offered("BR SM_DOEN\nSM_UPEN RET\nSM_DOWN RET\nSM_DONE RET\nSM_DOWN RET");
    assert_eq!(help, "did you mean `SM_DOWN` or `SM_DONE`?");
    assert_eq!(names, "SM_DOWN SM_DONE");
    let (help, names) = offered("BR L\nL1 RET\nL2 RET\nL3 RET\nL4 RET\nL5 RET");
    assert_eq!(help, "did you mean `L1`, `L2`, `L3` or `L4`?");
    assert_eq!(names, "L1 L2 L3 L4");
    assert_eq!(offered("A LDX R0, A").1, "LD LDI LDR");
    assert_eq!(offered("OUTS").1, "OUT PUTS");
    assert_eq!(offered("ADD R1 R1, R1").1, ",");
    assert_eq!(offered("BR NOWHERE").1, "");
}
