//! The kinds of case, which partial credit counts.

use super::*;

/// A part's cause, and how many of how many kinds pass.
fn kinds<'a>(report: &'a Report, name: &str) -> (Option<&'a str>, usize, usize) {
    let Part { cause, kinds, .. } = verdict(report, name);
    (cause.as_deref(), kinds.passed, kinds.all)
}

#[test]
fn a_callee_s_fault_costs_its_caller_no_kind() {
    let report = check(&edit(SIMBA, "BRnp SM_DONE", "BR SM_DONE"));
    assert_eq!(kinds(&report, "GRID_ADDRESS"), (None, 5, 5));
    // The hyena in each direction fails, and so do the calls in a row.
    assert_eq!(kinds(&report, "SAFE_MOVE"), (None, 12, 17));
    assert_eq!(kinds(&report, "APPLY_MOVE"), (Some("SAFE_MOVE"), 17, 17));
    assert_eq!(kinds(&report, "game"), (Some("SAFE_MOVE"), 3, 3));
}

#[test]
fn a_fault_of_its_own_costs_the_same_whatever_the_callees_do() {
    let own = edit(SIMBA, "STR R3, R0, #18", "STR R3, R0, #-18");
    for source in [
        own.clone(),
        edit(&own, "ADD R0, R0, #4", "ADD R0, R0, #2"),
        starting_with(&own, "SAFE_MOVE", "RET"),
    ] {
        assert_eq!(kinds(&check(&source), "APPLY_MOVE"), (None, 14, 17));
    }
}

#[test]
fn what_is_unwritten_passes_no_kind_and_nor_does_the_game() {
    let report = check(&starting_with(SIMBA, "SAFE_MOVE", "RET"));
    assert_eq!(kinds(&report, "SAFE_MOVE"), (None, 0, 17));
    assert_eq!(kinds(&report, "APPLY_MOVE"), (Some("SAFE_MOVE"), 17, 17));
    assert_eq!(kinds(&report, "game"), (Some("SAFE_MOVE"), 0, 3));
}

/// This also shows that every kind has a case, since one without would pass.
#[test]
fn skipped_cases_pass_no_kind() {
    for source in [SIMBA, LIVES, PROGRAM_3] {
        let halting = source.replace("RET\n", "HALT\n");
        let halting = halting.replacen("JSR DISPLAY_JUNGLE", "HALT", 1);
        for part in check(&halting).parts {
            assert_eq!(part.kinds.passed, 0, "{}", part.name);
        }
    }
}

#[test]
fn a_changed_register_that_breaks_a_caller_costs_the_callee_and_not_the_caller() {
    let report = check(&edit(
        SIMBA,
        "LD R3, GA_R3",
        "LD R3, GA_R3 | ADD R2, R2, R2",
    ));
    assert_eq!(verdict(&report, "GRID_ADDRESS").status, Status::Fail);
    assert_says(&report.headline(), "GRID_ADDRESS: It changes R2");
    assert_eq!(
        verdict(&report, "GRID_ADDRESS").summary(),
        "passes by itself, but breaks SAFE_MOVE"
    );
    assert_eq!(kinds(&report, "APPLY_MOVE"), (Some("GRID_ADDRESS"), 17, 17));
    assert_eq!(kinds(&report, "game"), (Some("GRID_ADDRESS"), 3, 3));
}

#[test]
fn strict_adds_a_kind_only_to_a_part_that_otherwise_passes() {
    let untidy = edit(SIMBA, "LD R3, GA_R3", "");
    let wrong = edit(&untidy, "ADD R0, R0, #4", "ADD R0, R0, #2");
    for (source, passed, all) in [(untidy, 5, 6), (wrong, 0, 5)] {
        let report = report_on("jungle", code(&source), STRICT);
        assert!(!verdict(&report, "GRID_ADDRESS").warnings.is_empty());
        assert_eq!(kinds(&report, "GRID_ADDRESS"), (None, passed, all));
    }
}
