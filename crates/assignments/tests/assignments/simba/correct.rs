//! Correct code passes however it is written, and a stub is not called wrong.

use gridstep_assignments::simba::list;

use super::*;

const PART_ONE: &str = "; ---- Part I:";
const PART_TWO: &str = "; ---- Part II:";

pub fn with_stack() -> String {
    let main = edit(
        up_to(SIMBA_STARTER, PART_ONE),
        ".ORIG x4000",
        ".ORIG x4000 | LD R6, STACK",
    );
    edit(&main, "\nMINUS_Q ", "\nSTACK .FILL x8000\nMINUS_Q ") + include_str!("programs/stack.asm")
}

pub fn with_fixed_addresses() -> String {
    up_to(SIMBA_STARTER, PART_ONE).to_owned() + include_str!("programs/fixed-addresses.asm")
}

pub fn with_far_variables() -> String {
    edit(up_to(LIVES, PART_TWO), "x5500", "x6000")
        + include_str!("programs/lives-far-variables.asm")
}

/// Passes without a warning, on the usual cases and on others.
#[track_caller]
fn assert_correct(source: &str, id: &str) {
    for seed in [0, 2024] {
        let report = check_with(
            source,
            Options {
                seed,
                ..Options::default()
            },
        );
        assert_clean(&report);
        assert_eq!(report.assignment.as_ref().unwrap().id, id);
        assert!(
            report
                .parts
                .iter()
                .all(|v| v.passed == v.cases && v.cases > 0)
        );
    }
}

#[test]
fn the_worked_solutions_pass() {
    assert_correct(SIMBA, "simba");
    assert_correct(LIVES, "simba-lives");
}

#[test]
fn the_first_part_of_the_worked_solution_passes_as_program_3() {
    let (opening, rest) = SIMBA.split_once("NEXT_MOVE\n").unwrap();
    let data_and_routines = up_to(rest.split_once("HALT\n").unwrap().1, PART_TWO);
    assert_correct(&format!("{opening}HALT\n{data_and_routines}.END"), "jungle");
}

#[test]
fn a_stack_tables_and_recursion_pass() {
    assert_correct(&with_stack(), "simba");
}

#[test]
fn a_stack_that_the_first_routine_sets_up_passes() {
    let routines = include_str!("programs/stack.asm");
    let routines = starting_with(routines, "DISPLAY_JUNGLE", "LD R6, STACK");
    let routines = edit(&routines, "\nHEADING ", "\nSTACK .FILL xFE00\nHEADING ");
    assert_correct(
        &(up_to(SIMBA_STARTER, PART_ONE).to_owned() + &routines),
        "simba",
    );
}

#[test]
fn a_stack_that_one_routine_sets_up_for_those_of_a_move_passes() {
    let source = with_pushing_move("LD R6, STACK | BR LOADING | STACK .FILL xFE00 | LOADING");
    assert_eq!(wrong(&check(&source)), [""; 0]);
}

#[test]
fn a_stack_that_nothing_sets_up_fails_the_game_too() {
    let report = check(&with_pushing_move(""));
    assert_eq!(wrong(&report), ["SAFE_MOVE", "APPLY_MOVE", "game"]);
    let failure = verdict(&report, "SAFE_MOVE").failure.as_ref().unwrap();
    assert_says(failure.help.as_ref().unwrap(), "if R6 is a stack pointer");
}

fn with_pushing_move(loading: &str) -> String {
    let push_and_pop = "ADD R6, R6, #-1 | STR R7, R6, #0 | ADD R6, R6, #1";
    let source = starting_with(SIMBA, "SAFE_MOVE", push_and_pop);
    starting_with(&source, "LOAD_JUNGLE", loading)
}

#[test]
fn fixed_addresses_and_a_list_in_ten_blocks_pass() {
    assert_correct(&with_fixed_addresses(), "simba");
}

#[test]
fn lives_with_far_variables_and_a_jump_table_passes() {
    assert_correct(&with_far_variables(), "simba-lives");
}

#[test]
fn program_3_at_x3000_passes() {
    assert_correct(PROGRAM_3, "jungle");
}

#[test]
fn a_list_in_a_file_of_its_own_is_replaced() {
    let mut code = code(PROGRAM_3);
    code.files
        .insert(0, list::file(&level("simba-sample"), Some(0x5000)).unwrap());
    assert_clean(&report_on("jungle", code, Options::default()));
}

#[test]
fn the_starters_are_not_written_yet() {
    for starter in [SIMBA_STARTER, LIVES_STARTER] {
        let report = check(starter);
        assert_eq!(report.headline(), "IS_INPUT_VALID: Not written yet.");
        let statuses = Vec::from_iter(report.parts.iter().map(|v| v.status));
        assert_eq!(statuses[..7], [Status::Missing { has_label: true }; 7]);
        assert_eq!(
            verdict(&report, "game").cause.as_deref(),
            Some("LOAD_JUNGLE")
        );
    }
}

#[test]
fn slices_and_repetition_change_nothing() {
    let source = edit(SIMBA, "BRnp LJ_LOOP", "BRp LJ_LOOP");
    let (sliced, slices) = check_counting("simba", code(&source), Options::default());
    assert_eq!(wrong(&sliced), ["LOAD_JUNGLE", "game"]);

    let build = Arc::new(Build::new(code(&source)));
    let whole = gridstep_judge::check(assignment(&build), build, Options::default()).finish();
    assert!(sliced == whole && slices > whole.parts.len(), "{slices}");

    let other = check_with(
        &source,
        Options {
            seed: 1,
            ..Options::default()
        },
    );
    assert_ne!(other.headline(), whole.headline());
}
