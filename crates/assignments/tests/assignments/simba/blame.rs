//! Which line a failure names, and which routine a failed game names.

use gridstep_judge::QuotedLine;

use super::*;

const TERSE: &str = include_str!("programs/terse.asm");
const EVERY_CASE: &str = "can make every case pass";

fn line(report: &Report, name: &str) -> Option<QuotedLine> {
    failure(report, name).line
}

#[track_caller]
fn assert_names(report: &Report, name: &str, text: &str, reason: &str) -> usize {
    let line = line(report, name).expect("a line is named");
    assert_says(&line.text, text);
    assert_says(&line.reason.unwrap(), reason);
    line.number
}

#[test]
fn the_unchanged_file_passes() {
    assert_clean(&check(TERSE));
}

#[test]
fn a_game_names_the_routine_that_breaks_it_and_not_the_first_to_fail() {
    let crooked = edit(TERSE, "\\n   0 1", "\\n  0 1");
    let report = check(&edit(&crooked, "BRnp NODE", "BRp NODE"));
    assert_eq!(wrong(&report), ["DISPLAY_JUNGLE", "LOAD_JUNGLE", "game"]);
    assert_eq!(
        verdict(&report, "game").cause.as_deref(),
        Some("LOAD_JUNGLE")
    );
    assert_eq!(line(&report, "game"), None);
}

#[test]
fn a_fault_in_the_main_program_is_not_put_down_to_a_routine() {
    let crooked = edit(TERSE, "\\n   0 1", "\\n  0 1");
    let report = check(&edit(&crooked, "LDI R0, BLOCKS", "LD R0, BLOCKS"));
    assert_eq!(wrong(&report), ["DISPLAY_JUNGLE", "game"]);
    assert_eq!(verdict(&report, "game").cause, None);
}

#[test]
fn a_link_that_tests_as_negative_is_named_at_its_branch() {
    for seed in 0..8 {
        let options = Options {
            seed,
            ..Options::default()
        };
        let report = check_with(&edit(TERSE, "BRnp NODE", "BRp NODE"), options);
        assert_eq!(
            assert_names(&report, "LOAD_JUNGLE", "BRp NODE", EVERY_CASE),
            88
        );
        let failure = verdict(&report, "LOAD_JUNGLE").failure.as_ref().unwrap();
        assert_says(
            failure.help.as_ref().unwrap(),
            "from x8000 up tests as negative",
        );
    }
}

#[test]
fn stray_text_is_named_at_the_trap_that_printed_it() {
    let report = check(&edit(TERSE, "SHOWN LD", "SHOWN LEA R0, BAR | PUTS | LD"));
    assert_eq!(
        assert_names(&report, "DISPLAY_JUNGLE", "PUTS", EVERY_CASE),
        61
    );
}

#[test]
fn missing_text_is_not_put_down_to_the_next_trap() {
    let report = check(&edit(TERSE, "ADD R0, R0, R2\nOUT", ""));
    assert_eq!(line(&report, "DISPLAY_JUNGLE"), None);
}

#[test]
fn a_register_that_a_callee_changes_is_named_at_the_call() {
    let report = check(&edit(TERSE, "BRnp NODE\nLD R0, S0", "BRnp NODE"));
    let warnings = &verdict(&report, "LOAD_JUNGLE").warnings;
    assert_eq!(
        warnings,
        &["it changes R0 (line 85) and does not restore it"]
    );
}

#[test]
fn a_register_that_a_callee_only_puts_back_is_named_where_it_changed() {
    let source = edit(TERSE, "LDR R3, R3, #0", "ADD R4, R3, #0");
    let source = edit(&source, "DRAW JSR", "DRAW LDR R3, R3, #0 | JSR");
    let report = check(&edit(&source, "LD R3, S3\n", ""));
    let warnings = &verdict(&report, "LOAD_JUNGLE").warnings;
    assert_eq!(
        warnings,
        &["it changes R3 (line 85) and does not restore it"]
    );
}

#[test]
fn wall_lines_from_a_constant_pass_with_a_warning_until_the_game_is_played() {
    let fixed = edit(TERSE, "ADD R0, R1, #0 ; the wall line", "LEA R0, BAR");
    let report = check(&fixed);
    assert_eq!(report.headline(), "Everything passes, with 1 warning.");
    assert_says(
        &verdict(&report, "DISPLAY_JUNGLE").warnings[0],
        "Program 4 will need",
    );

    assert_eq!(
        verdict(&check_as("simba", &fixed), "DISPLAY_JUNGLE").status,
        Status::Fail
    );
    let all_fixed = edit(&fixed, "ADD R0, R1, #0\n", "LEA R0, BAR\n");
    assert_eq!(wrong(&check(&all_fixed)), ["DISPLAY_JUNGLE"]);
}

#[test]
fn a_branch_that_lacks_its_condition_is_named_and_its_callers_get_no_line() {
    let report = check(&edit(SIMBA, "BRnp SM_DONE", "BR SM_DONE"));
    assert_names(&report, "SAFE_MOVE", "BR SM_DONE", EVERY_CASE);
    for name in ["APPLY_MOVE", "game"] {
        assert_eq!(line(&report, name), None, "{name}");
    }
}

#[test]
fn a_write_to_a_word_that_should_not_change_is_named() {
    // With the second, the wall that was left shut comes before the corner that was written.
    for (right, wrong) in [
        ("STR R3, R0, #18", "STR R3, R0, #-18"),
        ("STR R3, R0, #-18", "STR R3, R0, #-17"),
    ] {
        let report = check(&edit(SIMBA, right, wrong));
        assert_names(&report, "APPLY_MOVE", wrong, EVERY_CASE);
    }
}

#[test]
fn a_crash_inside_a_routine_that_passes_is_named_at_the_call() {
    let report = check(&edit(TERSE, "LDI R0, BLOCKS", "AND R0, R0, #0"));
    assert_names(&report, "game", "JSR LOAD_JUNGLE", "inside this call");
}

#[test]
fn a_missing_write_names_no_line() {
    let report = check(&edit(SIMBA, "STR R3, R0, #0 ", ""));
    assert_eq!(line(&report, "APPLY_MOVE"), None);
}

#[test]
fn a_caller_that_relies_on_a_changed_register_is_told_only_of_its_own_fault() {
    let source = edit(SIMBA, "LD R3, GA_R3", "LD R3, GA_R3 | ADD R5, R0, #0");
    let source = edit(
        &source,
        "LDR R0, R0, #0          ; what stands there",
        "LDR R0, R5, #0",
    );
    let report = check(&edit(&source, "BRnp SM_DONE", "BR SM_DONE"));
    assert_eq!(wrong(&report), ["SAFE_MOVE", "APPLY_MOVE", "game"]);
    assert_says(&report.headline(), "facing a hyena: R1 should be -1");

    assert_eq!(report.part("SAFE_MOVE").unwrap().kinds.passed, 12);
}

#[test]
fn the_branches_of_inner_loops_are_not_named_for_a_link_that_tests_as_negative() {
    let loops = "DRAW LD R0, GP | ADD R0, R0, #10 | ADD R0, R0, #9 | ADD R1, R1, #0 | BRz ACROSS | \
        DOWN ADD R0, R0, #12 | ADD R0, R0, #12 | ADD R0, R0, #12 | ADD R1, R1, #-1 | BRp DOWN | \
        ACROSS ADD R2, R2, #0 | BRz PUT | RIGHT ADD R0, R0, #2 | ADD R2, R2, #-1 | BRp RIGHT | PUT";
    let source = edit(TERSE, "DRAW JSR GRID_ADDRESS", loops);
    let report = check(&edit(&source, "BRnp NODE", "BRp NODE"));
    assert_names(&report, "LOAD_JUNGLE", "BRp NODE", EVERY_CASE);
    assert_says(&failure(&report, "LOAD_JUNGLE").help.unwrap(), "x8000");

    let report = check(&edit(&source, "BRp RIGHT", "BRzp RIGHT"));
    assert_names(&report, "LOAD_JUNGLE", "BRzp RIGHT", EVERY_CASE);
    assert_eq!(failure(&report, "LOAD_JUNGLE").help, None);
}

#[test]
fn a_wrong_constant_is_named_and_not_the_line_that_loads_it() {
    for (right, wrong, name) in [
        (".FILL x30", ".FILL #30", "DISPLAY_JUNGLE"),
        (".FILL #-72", ".FILL #72", "LOAD_JUNGLE"),
    ] {
        let report = check_part_one(&edit(SIMBA, right, wrong));
        assert_names(&report, name, wrong, EVERY_CASE);
    }
}

#[test]
fn the_first_of_two_mistakes_in_a_routine_is_named_without_a_promise_for_the_other() {
    let source = edit(SIMBA, "AM_DOWN STR R3, R0, #18", "AM_DOWN STR R3, R0, #17");
    let report = check(&edit(&source, "STR R3, R0, #-18", "STR R3, R0, #-17"));
    assert_names(&report, "APPLY_MOVE", "AM_DOWN", "break no other");
}

#[test]
fn a_crash_keeps_its_place_in_the_sentence_when_the_line_to_change_is_another() {
    let report = check_part_one(&edit(SIMBA, "BRnp LJ_LOOP", "BR LJ_LOOP"));
    assert_names(&report, "LOAD_JUNGLE", "BR LJ_LOOP", EVERY_CASE);
    let crashed = SIMBA.lines().position(|line| line.starts_with("LJ_LOOP"));
    assert_says(
        &failure(&report, "LOAD_JUNGLE").sentence,
        &format!("The run went wrong at line {}.", crashed.unwrap() + 1),
    );
}

#[test]
fn a_mistake_in_the_main_program_is_named() {
    let report = check(&edit(TERSE, "LDI R0, BLOCKS", "LD R0, BLOCKS"));
    assert_names(&report, "game", "LD R0, BLOCKS", EVERY_CASE);
}

#[test]
fn a_line_is_confirmed_with_right_answers_in_place_of_a_wrong_callee() {
    let source = edit(SIMBA, "ADD R0, R0, #4", "ADD R0, R0, #2");
    let report = check_part_one(&edit(&source, "BRnp LJ_LOOP", "BRp LJ_LOOP"));
    assert_names(
        &report,
        "LOAD_JUNGLE",
        "BRp LJ_LOOP",
        "once the other subroutines are right",
    );
}
