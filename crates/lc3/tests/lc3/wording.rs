//! Snapshots of what each diagnostic and finding says.

use std::fmt::Write;

use gridstep_lc3::{
    Debugger, DiagnosticCode, Edition, FindingCode, MAX_DIAGNOSTICS, MAX_FILE_BYTES, Settings,
    Unit, assemble,
};
use gridstep_text::RawFile;

use crate::{program, source};

const MISTAKES: &[&str] = &[
    "SUB R1, R1, R2",
    "MOV R1, R2",
    "MUL R1, R1, R2",
    "OR R1, R1, R2",
    "ADDD R1, R1, #1",
    "L BRpn L",
    "N FILL 3",
    "N .WORD 3",
    "Prints the grid",
    "x41",
    "\"hi\"",
    "NOP // wait",
    ": NOP",
    "ADD R1, R1",
    ".BLKW",
    "HALT now",
    "NOT R1, R1, R2",
    "ADD R8, R1, #1",
    "LD R1, R2",
    "ST R1, R2",
    "JSR R2",
    "L JMP L",
    "L JSRR L",
    "N ADD R1, R1, N",
    ".STRINGZ hi",
    ".FILL 'a'",
    ".FILL #x1F",
    "ADD R1, R1, #–1",
    ".FILL 12ab",
    "ADD R1, R0, #-105",
    "LDR R1, R0, #40",
    "BR #300",
    "TRAP x100",
    ".FILL 70000",
    ".FILL 1111000011110000",
    "LEA R1, x5000",
    "LDI R0, xFE00",
    "LD R1, FAR | .BLKW 306 | FAR .FILL 1",
    "TOP .BLKW 300 | BRz TOP",
    "JSR FAR | .BLKW 2000 | FAR RET",
    "LOOP BR LOPP",
    "BR NOWHERE",
    "BR HALT",
    "A .FILL A+1",
    ".ORIG x3000 | LD R0, N | .END | N .FILL 1",
    "Row .FILL row | ROW .FILL 0",
    "A NOP | A NOP",
    "R1 .FILL 0",
    "OUT .FILL 0",
    "1ST NOP",
    ".STRINGZ “hi”",
    ".STRINGZ \"hi",
    "NOP | .ORIG x3000 | .END",
    ".ORIG x3000 | .END | NOP | .ORIG x4000 | .END",
    ".ORIG x3000 | .BLKW 5 | .END | .ORIG x3004 | NOP | .END",
    ".BLKW xF000",
    "ADD R1, R1 #2",
    "NOT R1, R1,",
    "MY-LOOP NOP",
    "X1 NOP",
    "AND R1, R1, x1F",
    ".ORIG x3000 | HALT",
    ".STRINGZ \"a\\qb\"",
    ".STRINGZ \"é\"",
    "HALTT",
    "RTT",
    "JMPT R7",
    ".FILL 'k' | .FILL ';' | ADD R1, R1, '\\n'",
    ".FILL ‘k’",
    ".FILL -'q'",
    ".FILL 'ok'",
    "LD R0, 'k'",
    "ADD R1 R1 #2 | NOT R1, R1, | ADD,R1,,R1 R2",
    "ADD R1，R1，＃1；one，two",
    "HALT ；done",
    "L BR ZP, L",
    "L brp n L",
    "ADD\u{A0}R1, R1,\u{A0}#1 ;\u{A0}",
    ".STRINGZ\"a\"",
    ".FILL 0x1F | .FILL #+5 | .FILL -x10",
    r#".STRINGZ "\e[2J\a""#,
    r#".STRINGZ "/\\""#,
    r#".STRINGZ "5\" tall" ; inches"#,
    ".STRINGZ \"R1\"",
    ".BLKW 2 #7",
    ".BLKW 0",
    "PUTC RET",
    "B1 .FILL 0",
    "ROW NOP | Row NOP",
    "A: C: NOP",
    ".ORIG x3000 | .FILL LAST | LAST .END",
    ".ORIG xFDFF | NOP | NOP | .END",
    ".ORIG x0180 | .FILL 0 | .END | .ORIG x3000 | HALT | .END",
    ".STRINGZ \"one | and \\\"two\\\" \\ | three\" ; done",
];

const RUNS: &[&str] = &[
    "LD R0, K | STR R0, R0, #0 | HALT | K .FILL x69",
    "LDI R0, KBSR | HALT | KBSR .FILL xFE00",
    "LDR R0, R1, #0",
    "AND R1, R1, #0 | JMP R1",
    "NOP | .FILL xD000",
    "RTI",
    "NOP | .FILL x8000",
    "TRAP 25",
    "TRAP x40",
    ".ORIG x0700 | HALT | .END",
    "LEA R0, M | PUTS | M .STRINGZ \"hi\"",
    "BR N | N .FILL 0 | HALT",
    "BR N | HALT | N .FILL 0 | HALT",
    ".FILL 0 | HALT",
    "JSR A | HALT | A JSR B | RET | B RET",
    "JSR A | HALT | B HALT | A LEA R7, B | RET",
    "JSR A | HALT | A ST R7, S | JSR B | LD R7, S | RET | B ST R7, S | RET | S .BLKW 1",
    ".ORIG x26 | .FILL T | .END | .ORIG x3000 | LEA R7, E | TRAP x26 | NOP | E HALT | T RET | .END",
    "ADD R4, R4, #1 | BRp E | E HALT",
    "LD R0, N | OUT | HALT | N .BLKW 1",
    "PUTS | HALT",
    "LEA R0, M | PUTS | HALT | M .FILL x41",
    "LEA R1, L | STR R1, R1, #0 | HALT | L RET",
    "LD R0, T | PUTS | HALT | T .STRINGZ \"ok\"",
    "LEA R1, T | PUTS | HALT | T .STRINGZ \"ok\"",
    "AND R0, R0, #0 | LEA R1, T | PUTSP | HALT | T .STRINGZ \"ok\"",
    "AND R0, R0, #0 | ADD R0, R0, #-1 | PUTS | HALT",
    "LDI R0, P | LDR R1, R0, #1 | HALT | P .FILL x5000",
    "LDI R0, P | PUTS | HALT | P .FILL x5000",
    "LD R0, P | PUTS | HALT | P .FILL x5000",
    "LD R0, N | JSR F | HALT | F ST R7, S | ADD R0, R0, #-1 | BRz E | JSR F | E LD R7, S | RET | S .BLKW 1 | N .FILL 3",
    "LD R0, N | LEA R6, S | JSR F | HALT | F STR R7, R6, #0 | ADD R0, R0, #-1 | BRz E | JSR F | E LDR R7, R6, #0 | RET | S .BLKW 1 | N .FILL 3",
    "JSR A | HALT | A JSR B | ST R7, S | LD R7, S | RET | B RET | S .BLKW 1",
    "JSR A | E HALT | Z HALT | A ST R7, S | LEA R1, Z | ST R1, S | LD R7, S | RET | S .BLKW 1",
    "JSR A | E HALT | Z HALT | A ST R7, S | LEA R1, Z | ST R1, T | LD R7, T | RET | S .BLKW 1 | T .BLKW 1",
];

#[test]
fn diagnostics() {
    let mut units: Vec<_> = MISTAKES
        .iter()
        .map(|&lines| Unit::from_source(lines, &source(lines)))
        .collect();
    let files: [(&str, &[u8]); 9] = [
        ("no-origin.asm", b"HALT"),
        ("empty.asm", b""),
        ("odd.obj", b"\x30\x00\xF0"),
        ("text.obj", b"v 1.0 2.0"),
        ("long.obj", b"\xFF\xFF\x00\x01\x00\x02"),
        ("short.hex", b"3000\nF02"),
        ("short.bin", b"0011000000000000\n1111"),
        ("photo.png", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"),
        ("huge.asm", &vec![b' '; MAX_FILE_BYTES + 1]),
    ];
    units.extend(files.map(|(name, bytes)| Unit::read(name, &RawFile::new(bytes))));
    let mut flood = Unit::from_source("a flood", &source(&"RET R1\n".repeat(MAX_DIAGNOSTICS + 3)));
    flood.assembly.diagnostics.drain(..MAX_DIAGNOSTICS);
    units.push(flood);

    let (mut text, mut seen) = (String::new(), Vec::new());
    for unit in &units {
        writeln!(text, "{}", unit.name).unwrap();
        for d in &unit.assembly.diagnostics {
            let (severity, code, marked) =
                (d.severity.as_str(), d.code, &unit.text[d.range.clone()]);
            writeln!(
                text,
                "  {}:{} {marked:?} {severity}[{code}]: {}\n  help: {}",
                d.line, d.column, d.message, d.help
            )
            .unwrap();
            if let Some(fix) = d.fixes.first() {
                writeln!(
                    text,
                    "  fix: {:?} to {:?}",
                    &unit.text[fix.range.clone()],
                    fix.replacement
                )
                .unwrap();
            }
            seen.push(d.code);
        }
    }
    let missing: Vec<_> = DiagnosticCode::ALL
        .iter()
        .filter(|code| !seen.contains(&code.as_str()))
        .collect();
    assert!(missing.is_empty(), "no example of {missing:?}");
    insta::assert_snapshot!(text);
}

#[test]
fn each_fix_leaves_a_clean_file() {
    let texts = MISTAKES
        .iter()
        .map(|lines| source(lines))
        .chain(["HALT\n.END".into()]);
    let mut fixed = 0;
    for mut text in texts {
        if let Some(fix) = assemble(&text).diagnostics[0].fixes.first() {
            text.replace_range(fix.range.clone(), &fix.replacement);
            assert_eq!(assemble(&text).diagnostics, [], "{text}");
            fixed += 1;
        }
    }
    assert!(fixed > 15);
}

#[test]
fn the_one_fix_for_a_habit_keeps_the_words_and_the_comments() {
    let mut text = source(&"ADD R1 R1 '\\t' ; a, b 'c'\nRET,\n".repeat(MAX_DIAGNOSTICS));
    let words = assemble(&text).blocks.remove(0).words;
    for left in [2, 1] {
        let found = assemble(&text).diagnostics;
        assert_eq!(found.len(), left);
        let fix = &found[0].fixes[0];
        text.replace_range(fix.range.clone(), &fix.replacement);
    }
    assert_eq!(
        text,
        source(&"ADD R1, R1, x09 ; a, b 'c'\nRET \n".repeat(MAX_DIAGNOSTICS))
    );
    assert_eq!(assemble(&text).blocks[0].words, words);
}

#[test]
fn findings() {
    let second = (
        "JSR A | HALT | A LD R0, C | OUT | RET | C .FILL x41",
        Edition::Second,
    );
    let (mut text, mut seen) = (String::new(), Vec::new());
    for (lines, edition) in RUNS
        .iter()
        .map(|&lines| (lines, Edition::Third))
        .chain([second])
    {
        let mut debugger = Debugger::new(
            program(lines),
            Settings {
                edition,
                ..Settings::default()
            },
        );
        debugger.run(100_000);
        writeln!(text, "{lines}").unwrap();
        for f in debugger.machine().findings() {
            let (line, kind, code) = (f.site.place.unwrap().line, f.kind.as_str(), f.code);
            writeln!(
                text,
                "  {line} {kind}[{code}]: {}\n  help: {}",
                f.message, f.help
            )
            .unwrap();
            seen.push(f.code);
        }
    }
    assert!(
        FindingCode::ALL
            .iter()
            .all(|code| seen.contains(&code.as_str()))
    );
    insta::assert_snapshot!(text);
}

#[test]
fn the_manual_has_an_entry_for_each_code() {
    let manual = include_str!("../../../../docs/reference/lc3-messages.md");
    let codes = DiagnosticCode::ALL
        .iter()
        .map(|code| code.as_str())
        .chain(FindingCode::ALL.map(FindingCode::as_str));
    for code in codes {
        assert!(manual.contains(&format!("| `{code}` |")), "{code}");
    }
}
