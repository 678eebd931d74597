//! Typical mistakes, and what a student reads about each.

use std::fmt::Write;

use super::*;

/// All that is not a clean pass. A line is shown by its text, which outlives its number.
fn told(title: &str, source: &str, report: &Report) -> String {
    let mut text = format!("# {title}\n");
    if report.error.is_some() {
        writeln!(text, "{}", report.headline()).unwrap();
    }
    for verdict in &report.parts {
        if verdict.status != Status::Pass {
            writeln!(text, "{}: {}", verdict.name, verdict.summary()).unwrap();
        }
        if verdict.status == Status::Fail {
            writeln!(text, "    {}", verdict.explanation()).unwrap();
        }
        if let Some(failure) = verdict.failure.as_ref().filter(|_| verdict.cause.is_none()) {
            if let Some(quoted) = &failure.line {
                let line = source.lines().nth(quoted.number - 1).unwrap();
                let words = line.split(';').next().unwrap().split_whitespace();
                writeln!(text, "    at: {}", Vec::from_iter(words).join(" ")).unwrap();
            }
            text.extend(
                failure
                    .help
                    .iter()
                    .map(|help| format!("    help: {help}\n")),
            );
        }
        text.extend(
            verdict
                .warnings
                .iter()
                .map(|w| format!("{} warning: {w}\n", verdict.name)),
        );
    }
    text + "\n"
}

/// A mistake is a title, the text that it replaces, and the new text.
fn all_told(source: &str, check: fn(&str) -> Report, mistakes: &[(&str, &str, &str)]) -> String {
    let tell = |&(title, old, new)| {
        let source = edit(source, old, new);
        told(title, &source, &check(&source))
    };
    mistakes.iter().map(tell).collect()
}

#[test]
fn showing_and_loading() {
    let mistakes = [
        (
            "an address one too small",
            "ADD R0, R0, #4",
            "ADD R0, R0, #3",
        ),
        (
            "a register that is not cleared",
            "ADD R0, R1, R1",
            "ADD R0, R0, R1 | ADD R0, R0, R1",
        ),
        (
            "a callee that loses the caller's register",
            "LD R3, GA_R3",
            "",
        ),
        ("a row too few", ".FILL #8", ".FILL #7"),
        ("no row numbers", "LD R2, DJ_ZERO", "AND R2, R2, #0"),
        ("Simba drawn as I", "LD R4, LJ_SIMBA", ""),
        ("home's column not noted", "STI R2, LJ_HOME_COL", ""),
        (
            "addresses taken to be positive",
            "BRnp LJ_LOOP",
            "BRp LJ_LOOP",
        ),
        (
            "nodes taken to be neighbours",
            "LDR R3, R3, #0",
            "ADD R3, R3, #4 | LDR R0, R3, #-4",
        ),
        (
            "the last node left out",
            "LDR R3, R3, #0",
            "LDR R3, R3, #0 | LDR R0, R3, #0",
        ),
        (
            "a line left in from debugging",
            "LD R3, GA_R3",
            "ST R0, GA_R0 | LD R0, LJ_SIMBA | OUT | LD R0, GA_R0 | LD R3, GA_R3 | RET | GA_R0 .BLKW 1",
        ),
    ];
    insta::assert_snapshot!(all_told(SIMBA, check_part_one, &mistakes));
}

#[test]
fn moving() {
    let mistakes = [
        ("m taken for a move", "ADD R2, R2, #-3", "ADD R2, R2, #-4"),
        (
            "no edge on the right",
            "AND R3, R2, #-8",
            "AND R3, R2, #-16",
        ),
        ("hyenas ignored", "BRnp SM_DONE", "BR SM_DONE"),
        (
            "SAFE_MOVE makes the move",
            "\nSM_DONE\n",
            "\nBR SM_END | SM_DONE STI R1, SM_ROW | SM_END\n",
        ),
        (
            "the wrong wall",
            "AM_DOWN STR R3, R0, #18",
            "AM_DOWN STR R3, R0, #-18",
        ),
        ("the old cell not blanked", "STR R3, R0, #0 ", ""),
        (
            "home by the row alone",
            "BRz SH_DONE",
            "AND R2, R2, #0 | BR SH_DONE",
        ),
        (
            "a stub that another routine calls",
            "\nSAFE_MOVE\n",
            "\nSAFE_MOVE JMP R7\n",
        ),
        ("R7 lost to a call that saves its own", "LD R7, AM_R7", ""),
        (
            "a main program that never asks if Simba is home",
            "BRnp NEXT_MOVE",
            "BR NEXT_MOVE",
        ),
    ];
    insta::assert_snapshot!(all_told(SIMBA, check, &mistakes));
}

#[test]
fn lives() {
    let mistakes = [
        (
            "friends give nothing",
            "BRnp AM_NO_FRIEND",
            "BR AM_NO_FRIEND",
        ),
        ("no X", "LD R3, AM_DEAD", ""),
        ("R2 changed on a refusal", "LD R2, CM_R2", ""),
        ("home in silence", "LEA R0, SS_HOME_TEXT", "BR SS_DONE"),
    ];
    insta::assert_snapshot!(all_told(LIVES, check, &mistakes));
}

#[test]
fn loops_and_faults() {
    let mistakes = [
        ("an endless loop", "LDR R3, R3, #0", "ADD R3, R3, #0"),
        ("endless printing", "ADD R3, R3, #-1", "LD R1, DJ_GRID"),
        ("R7 lost to a call", "LD R7, LJ_R7", ""),
        ("no RET", "LD R3, GA_R3\n        RET", "LD R3, GA_R3"),
        (
            "a read through the null pointer",
            "LDR R3, R3, #0",
            "LDR R3, R3, #0 | LDR R0, R3, #1",
        ),
        ("HALT for RET", "LD R7, DJ_R7\n        RET", "HALT"),
        ("a key is read", "LD R7, DJ_R7", "GETC"),
        ("endless recursion", "LD R3, GA_GRID", "JSR GRID_ADDRESS"),
        ("an endless main program", "LDI R0, BLOCKS", "SPIN BR SPIN"),
    ];
    insta::assert_snapshot!(all_told(SIMBA, check_part_one, &mistakes));
}

#[test]
fn labels_and_layouts() {
    let grid_line = format!("        .STRINGZ \"{}+\"\n\nCURRENT_ROW", "+-".repeat(8));
    let (opening, rest) = PROGRAM_3.split_once("GRID:\n").unwrap();
    let small = format!(
        "{opening}GRID .BLKW 90\n{}",
        &rest[rest.find("CURRENT_ROW").unwrap()..]
    );
    let sources = [
        (
            "a routine under another name",
            SIMBA.replace("IS_SIMBA_HOME", "AT_HOME"),
        ),
        (
            "a variable under another name",
            SIMBA.replace("HOME_COL", "HOME_COLUMN"),
        ),
        ("no routine", PROGRAM_3.replace("LOAD_JUNGLE", "LOAD")),
        (
            "a line of GRID lost",
            edit(SIMBA, &grid_line, "CURRENT_ROW"),
        ),
        ("the 4×4 version", small),
        ("no head pointer", edit(SIMBA, ".FILL x5000", ".FILL #0")),
        (
            "no room",
            format!("{PROGRAM_3}.ORIG x3200\n.BLKW #26000\n.BLKW #26100\n.END"),
        ),
        ("another program", ".ORIG x3000\nHALT\n.END".into()),
        (
            "a slip of the keys",
            edit(SIMBA, "JSR SAFE_MOVE", "JSR SAFE_MOV"),
        ),
    ];
    let mut text = String::new();
    for (title, source) in sources {
        text += &told(title, &source, &check(&source));
    }
    for id in ["simba", "simba-lives"] {
        text += &told(
            &format!("Program 3 as {id}"),
            PROGRAM_3,
            &check_as(id, PROGRAM_3),
        );
    }
    insta::assert_snapshot!(text);
}

#[test]
fn two_mistakes_are_not_taken_for_one() {
    let source = edit(SIMBA, "BRnp SM_DONE", "BR SM_DONE");
    let report = check(&edit(&source, "STR R3, R0, #0 ", ""));
    assert_eq!(wrong(&report), ["SAFE_MOVE", "APPLY_MOVE", "game"]);
    assert_eq!(verdict(&report, "APPLY_MOVE").cause, None);
}

#[test]
fn a_cause_is_followed_to_its_root() {
    let report = check(&edit(SIMBA, "ADD R0, R0, #4", "ADD R0, R0, #2"));
    assert_eq!(report.lead().map(|lead| &*lead.name), Some("GRID_ADDRESS"));
    for name in ["LOAD_JUNGLE", "SAFE_MOVE", "APPLY_MOVE", "game"] {
        assert_eq!(
            verdict(&report, name).cause.as_deref(),
            Some("GRID_ADDRESS"),
            "{name}"
        );
    }
}
