//! Which assignment a file is taken for.

use super::*;

fn id_of(source: &str) -> Option<&'static str> {
    let id = meant_by(&Build::new(code(source)), &in_lc3())?.name().id;
    ["jungle", "simba", "simba-lives"]
        .into_iter()
        .find(|&own| own == id)
}

#[test]
fn a_branch_label_is_no_routine() {
    for label in ["CAN_MOVE", "SIMBA_STATUS"] {
        assert_eq!(id_of(&SIMBA.replace("SM_DONE", label)), Some("simba"));
    }
    assert_clean(&check(&SIMBA.replace("SM_DONE", "CAN_MOVE")));
    assert_eq!(
        id_of(".ORIG x3000\nBR SAFE_MOVE\nSAFE_MOVE HALT\n.END"),
        None
    );
    assert_eq!(
        id_of(".ORIG x3000\nHALT ; JSR SAFE_MOVE\nCAN_MOVE .FILL 1\n.END"),
        None
    );
}

#[test]
fn a_helper_may_have_a_name_from_the_other_game() {
    let helper = |source: &str, name| source.replacen(".END", &format!("{name} RET\n.END"), 1);
    assert_eq!(id_of(&helper(SIMBA, "CAN_MOVE")), Some("simba"));
    assert_eq!(id_of(&helper(LIVES, "SAFE_MOVE")), Some("simba-lives"));
}

#[test]
fn a_game_with_misspelt_routines_is_still_a_game() {
    let misspelt = SIMBA
        .replace("_MOVE", "MOVE")
        .replace("IS_SIMBA_HOME", "AT_HOME");
    assert_eq!(
        wrong(&check(&misspelt)),
        ["SAFE_MOVE", "APPLY_MOVE", "IS_SIMBA_HOME"]
    );
    assert_eq!(
        id_of(&misspelt.replace("IS_INPUT_VALID", "VALID")),
        Some("simba")
    );
    let lives = LIVES
        .replace("_MOVE", "MOVE")
        .replace("SIMBA_STATUS", "STATUS");
    assert_eq!(id_of(&lives), Some("simba-lives"));
}

#[test]
fn errors_and_a_misspelt_grid_do_not_change_the_answer() {
    for (source, id) in [
        (PROGRAM_3, "jungle"),
        (SIMBA, "simba"),
        (SIMBA_STARTER, "simba"),
        (LIVES, "simba-lives"),
        (LIVES_STARTER, "simba-lives"),
    ] {
        assert_eq!(id_of(source), Some(id));
        assert_eq!(id_of(&source.replace("\nGRID ", "\nGIRD ")), Some(id));
        assert_eq!(id_of(&source.replace("ST R", "ST Q")), Some(id));
    }
    assert_eq!(
        id_of(".ORIG x3000\nJSR LOAD_JUNGLE\nJSR DISPLAY_JUNGLE\n.END"),
        Some("jungle")
    );
}

#[test]
fn one_label_or_one_routine_s_name_does_not_make_a_program_save_simba() {
    for lines in [
        "HALT\nGRID .BLKW 9",
        "JSR APPLY_MOVE\nHALT\nAPPLY_MOVE RET",
        "JSR LOAD_JUNGLE",
    ] {
        assert_eq!(
            id_of(&format!(".ORIG x3000\n{lines}\n.END")),
            None,
            "{lines}"
        );
    }
}
