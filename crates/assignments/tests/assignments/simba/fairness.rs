//! What real submissions do, and the verdict that each deserves.

use super::*;

#[test]
fn the_victory_line_proves_nothing() {
    let source = starting_with(SIMBA, "IS_SIMBA_HOME", "AND R2, R2, #0 | RET");
    let mut loaded = running::load(&code(&source), &level("simba-sample"));
    loaded.debugger.type_keys("j");
    assert_eq!(run(&mut loaded), Stop::Halted);
    assert_says(&machine(&loaded).console().text(), "You Saved Simba");
    assert_eq!(wrong(&check(&source)), ["IS_SIMBA_HOME", "game"]);
}

#[test]
fn blank_lines_nuls_and_trailing_spaces_do_not_count_but_leading_spaces_do() {
    let loose = edit(
        SIMBA,
        "DJ_LOOP LEA",
        "DJ_LOOP LEA R0, GAP | PUTS | AND R0, R0, #0 | OUT | LEA",
    );
    assert_clean(&check_part_one(&edit(
        &loose,
        "\nDJ_LINE ",
        "\nGAP .STRINGZ \"  \\n\\n\"\nDJ_LINE ",
    )));
    let shifted = edit(SIMBA, ".STRINGZ \"  \"", ".STRINGZ \" \"");
    assert_eq!(wrong(&check_part_one(&shifted)), ["DISPLAY_JUNGLE"]);
}

#[test]
fn any_unsafe_message_will_do_but_white_space_is_none() {
    let saying = |text| check(&edit(SIMBA, r#".STRINGZ "\nUnSafe Move""#, text));
    assert_clean(&saying(r#".STRINGZ "!""#));
    assert_eq!(wrong(&saying(r#".STRINGZ "\n \t\n""#)), ["APPLY_MOVE"]);
}

#[test]
fn a_safe_move_may_print_white_space_and_nothing_else() {
    let printing = |word| {
        check(&edit(
            SIMBA,
            "\nAM_ARRIVE\n",
            &format!("\nAM_ARRIVE LD R0, {word} | OUT\n"),
        ))
    };
    assert_clean(&printing("AM_SPACE"));
    assert_eq!(wrong(&printing("AM_SIMBA")), ["APPLY_MOVE"]);
}

#[test]
fn the_lives_messages_are_fixed_but_for_case() {
    let source = edit(
        LIVES,
        r#".STRINGZ "\nCannot Move""#,
        r#".STRINGZ "cannot MOVE\n""#,
    );
    let source = edit(
        &source,
        r#".STRINGZ "\nSimba is Dead""#,
        r#".STRINGZ "\nSimba died""#,
    );
    assert_eq!(wrong(&check(&source)), ["SIMBA_STATUS"]);
}

#[test]
fn a_display_may_share_its_first_line_with_the_prompt() {
    assert_clean(&check(&edit(SIMBA, r#""\n   0 1"#, r#""   0 1"#)));
}

#[test]
fn a_game_is_judged_after_each_move_and_not_only_at_its_end() {
    // The main program hides HOME_ROW while it waits for a key, and then puts it back.
    let flip = "LD R3, FAR | LDR R4, R3, #0 | NOT R4, R4 | STR R4, R3, #0";
    let source = edit(SIMBA, "GETC", &format!("{flip} | GETC | {flip}"));
    let report = check(&edit(
        &source,
        "\nMINUS_Q ",
        "\nFAR .FILL HOME_ROW\nMINUS_Q ",
    ));
    assert_eq!(wrong(&report), ["game"]);
    assert_says(
        &report.headline(),
        "before the first key: HOME_ROW should be 3, but is -4",
    );
}

#[test]
fn load_jungle_may_read_the_head_pointer_and_spoil_the_list() {
    let source = edit(
        SIMBA,
        "ADD R3, R0, #0          ; R3: this node",
        "LDI R3, HEAD",
    );
    let source = edit(&source, "\nLJ_SIMBA ", "\nHEAD .FILL x5000\nLJ_SIMBA ");
    let source = edit(
        &source,
        "STR R4, R0, #0",
        "STR R4, R0, #0 | STR R0, R3, #1 | STR R0, R3, #3",
    );
    assert_clean(&check_part_one(&source));
}

#[test]
fn a_changed_register_is_a_warning_that_strict_makes_fail() {
    let source = edit(SIMBA, "LD R1, SH_R1", "NOP");
    let report = check(&source);
    assert!(report.passed());
    assert_says(
        &verdict(&report, "IS_SIMBA_HOME").warnings.concat(),
        "it changes R1",
    );
    assert_eq!(wrong(&check_with(&source, STRICT)), ["IS_SIMBA_HOME"]);
}

#[test]
fn losing_the_key_fails_only_if_it_breaks_the_game() {
    let source = edit(
        SIMBA,
        "BRp IV_NO               ; after l",
        "BRp IV_NO | AND R0, R0, #0",
    );
    let report = check(&source);
    assert_eq!(wrong(&report), ["IS_INPUT_VALID", "game"]);
    assert_says(
        &report.headline(),
        "it changes R0, which the main program still needs",
    );

    let saved = edit(
        &source,
        "JSR IS_INPUT_VALID",
        "ADD R5, R0, #0 | JSR IS_INPUT_VALID | ADD R0, R5, #0",
    );
    assert_eq!(
        check(&saved).headline(),
        "Everything passes, with 1 warning."
    );
    // Nor is it to blame for a game that something else breaks.
    let report = check(&edit(&saved, "AM_UP   STR R3, R0, #-18", "AM_UP NOP"));
    assert_eq!(wrong(&report), ["APPLY_MOVE", "game"]);
}

#[test]
fn a_missed_call_is_a_warning() {
    let source = edit(SIMBA, "JSR SAFE_MOVE", "JSR OWN_COPY");
    let report = check(&starting_with(&source, "SAFE_MOVE", "NOP | OWN_COPY"));
    assert!(report.passed());
    let warnings = &verdict(&report, "APPLY_MOVE").warnings;
    assert_eq!(warnings, &["it should call SAFE_MOVE, but never does"]);
}

#[test]
fn printing_without_saving_r7_passes_except_under_the_2nd_edition() {
    let second = Options {
        second_edition: true,
        ..Options::default()
    };
    let source = edit(SIMBA, "LD R7, DJ_R7", "");
    assert_clean(&check(&source));
    assert_eq!(
        wrong(&check_with(&source, second)),
        ["DISPLAY_JUNGLE", "game"]
    );
    assert_clean(&check_with(SIMBA, second));
    assert_clean(&check_with(LIVES, second));
}

#[test]
fn code_that_takes_a_register_for_zero_fails() {
    for register in ["R0", "R3", "R4", "R5", "R6"] {
        let first = format!("ADD R0, {register}, R1 | ADD R0, R0, R1");
        let report = check_part_one(&edit(SIMBA, "ADD R0, R1, R1", &first));
        assert_eq!(
            report.lead().map(|v| &*v.name),
            Some("GRID_ADDRESS"),
            "{register}"
        );
    }
}

#[test]
fn code_that_works_only_once_fails() {
    let source = edit(SIMBA, "BRn DJ_DONE", "ST R3, DJ_ROWS | BRn DJ_DONE");
    let report = check_part_one(&source);
    assert_eq!(wrong(&report), ["DISPLAY_JUNGLE"]);
    assert_says(&report.headline(), "On call 2 in a row");
}

/// `LOAD_JUNGLE` first runs these lines, with an address in R4.
fn writing(lines: &str, address: &str) -> String {
    let lines = format!("ST R7, LJ_R7 | LD R4, PLACE | {lines}");
    let source = edit(SIMBA, "ST R7, LJ_R7", &lines);
    edit(
        &source,
        "\nLJ_SIMBA ",
        &format!("\nPLACE .FILL {address}\nLJ_SIMBA "),
    )
}

#[test]
fn lists_keep_clear_of_the_program() {
    // A table that takes most of memory. LOAD_JUNGLE halts if a word of it has changed.
    let guard = "LD R3, COUNT | LOOK LDR R1, R4, #0 | BRz SAME | HALT | \
        SAME ADD R4, R4, #4 | ADD R3, R3, #-1 | BRp LOOK";
    let source = edit(
        &writing(guard, "x5100"),
        "\nPLACE ",
        "\nCOUNT .FILL #10000\nPLACE ",
    );
    assert_clean(&check_part_one(
        &(source + ".ORIG x5100\n.BLKW #20000\n.BLKW #20000\n.END\n"),
    ));
}

#[test]
fn lists_keep_clear_of_what_the_program_writes() {
    let wipe = "LD R3, COUNT | WIPE STR R3, R4, #0 | ADD R4, R4, #1 | ADD R3, R3, #-1 | BRp WIPE";
    for (address, count) in [("x8000", 200), ("x6000", 4_000), ("x9000", 20_000)] {
        let source = writing(wipe, address);
        let source = edit(
            &source,
            "\nPLACE ",
            &format!("\nCOUNT .FILL #{count}\nPLACE "),
        );
        let report = check_part_one(&source);
        assert!(report.passed(), "{count}: {}", report.headline());
    }
}

#[test]
fn a_write_is_judged_by_where_it_goes() {
    let store = "STR R4, R4, #0";
    assert_clean(&check_part_one(&writing(store, "x7000")));

    let astray = check_part_one(&writing(&format!("ADD R4, R4, R4 | {store}"), "x3800"));
    assert!(astray.passed());
    assert_says(
        &verdict(&astray, "LOAD_JUNGLE").warnings.concat(),
        "it writes to x7000",
    );

    // The 2nd edition has no access control, so there the machine lets a write through.
    for (touch, second_edition) in [(store, false), (store, true), ("LDR R4, R4, #0", false)] {
        let options = Options {
            second_edition,
            ..Options::default()
        };
        let report = check_with(&writing(touch, "x2FF0"), options);
        assert_eq!(wrong(&report), ["LOAD_JUNGLE", "game"], "{touch}");
        assert_says(&report.headline(), "x2FF0");
    }
}
