//! The report: what it leads with, what it shows, and running its cases again.

use gridstep_grid::Rules;
use gridstep_lc3::Reg::{R0, R1, R2};

use super::replay::{call, jungle};
use super::*;

fn first_failure(source: &str) -> Failure {
    check(source)
        .first_to_fix()
        .unwrap()
        .failure
        .clone()
        .unwrap()
}

fn retry(source: &str, case: &Case) -> String {
    debug(source, case, Options::default())
        .unwrap()
        .verdict
        .unwrap()
}

/// A line for each board, value and output.
fn shown(exhibits: &[Exhibit]) -> Vec<String> {
    let lines = |exhibit: &Exhibit| match exhibit {
        Exhibit::Boards(figures) => Vec::from_iter(
            figures
                .iter()
                .map(|figure| format!("{}: {} marks", figure.caption, figure.picture.faults.len())),
        ),
        Exhibit::Displays(_) => panic!("no jungle is on the bitmap display"),
        Exhibit::Values(values) => {
            Vec::from_iter(values.iter().map(|value| match &value.expected {
                Some(expected) => format!("{} = {}, expected {expected}", value.name, value.actual),
                None => format!("{} = {}", value.name, value.actual),
            }))
        }
        Exhibit::Text { caption, .. } => vec![caption.clone()],
        Exhibit::Output { expected, .. } => vec![format!("output, fixed: {}", expected.is_some())],
    };
    exhibits.iter().flat_map(lines).collect()
}

#[test]
fn a_real_failure_comes_before_routines_that_are_not_written() {
    let starter = check(SIMBA_STARTER);
    assert_eq!(starter.part("game").unwrap().status, Status::Fail);
    assert_eq!(starter.first_to_fix().unwrap().name, "IS_INPUT_VALID");

    let source = edit(SIMBA, "BRz SH_DONE", "AND R2, R2, #0 | BR SH_DONE");
    let mixed = check(&starting_with(&source, "SAFE_MOVE", "RET"));
    assert_eq!(mixed.lead().unwrap().name, "SAFE_MOVE");
    assert_eq!(mixed.first_to_fix().unwrap().name, "IS_SIMBA_HOME");
    assert_eq!(check(PROGRAM_3).first_to_fix(), None);
}

#[test]
fn stubs_are_found_without_a_check() {
    let unwritten = |source| {
        let loaded = running::load(&code(source), &jungle(Rules::SIMBA, "*H......"));
        let (program, stubs) = (machine(&loaded).program(), loaded.unwritten.clone());
        let place_of = |name| program.place_of(program.symbol(name).unwrap().address);
        assert!(
            stubs
                .iter()
                .all(|&(name, place)| place_of(name) == Some(place))
        );
        Vec::from_iter(stubs.into_iter().map(|(name, _)| name))
    };
    assert_eq!(
        unwritten(SIMBA_STARTER),
        ["IS_INPUT_VALID", "SAFE_MOVE", "APPLY_MOVE", "IS_SIMBA_HOME"]
    );
    assert!(unwritten(SIMBA).is_empty());
}

#[test]
fn exhibits_show_what_is_wrong_and_each_case_passes_once_it_is_fixed() {
    let mut text = String::new();
    for (title, old, new) in [
        (
            "a register, with no board",
            "ADD R2, R2, #-3",
            "ADD R2, R2, #-4",
        ),
        ("a register, on a board", "BRnp SM_DONE", "BR SM_DONE"),
        ("a variable", "STI R2, LJ_HOME_COL", ""),
        (
            "the grid",
            "AM_DOWN STR R3, R0, #18",
            "AM_DOWN STR R3, R0, #-18",
        ),
        ("the output", ".FILL #8", ".FILL #7"),
        (
            "a later call",
            "BRn DJ_DONE",
            "ST R3, DJ_ROWS | BRn DJ_DONE",
        ),
        (
            "the key lost",
            "BRp IV_NO               ; after l",
            "BRp IV_NO | AND R0, R0, #0",
        ),
        ("a game", "BRnp NEXT_MOVE", "BR NEXT_MOVE"),
    ] {
        let source = edit(SIMBA, old, new);
        let failure = first_failure(&source);
        let (again, fixed) = (retry(&source, &failure.case), retry(SIMBA, &failure.case));
        assert_says(&again, "fails this case");
        assert_says(&fixed, "passes this case now");
        let shown = shown(&failure.exhibits).join("\n");
        text += &format!("# {title}\n{shown}\n{}\n{}\n\n", again, fixed);
    }
    insta::assert_snapshot!(text);
}

#[test]
fn spaces_that_differ_are_drawn() {
    let failure = first_failure(&LIVES.replace("Cannot Move", "Cannot  Move"));
    assert_says(
        &failure.sentence,
        "should be `Cannot␣Move`, but is `Cannot␣␣Move`",
    );
    let failure = first_failure(&edit(SIMBA, "   0 1 2 3", "  0\\t1 2 3"));
    assert_says(
        &failure.sentence,
        "should be `␣␣␣0␣1␣2␣3␣4␣5␣6␣7`, but is `␣␣0\\t1␣2␣3␣4␣5␣6␣7`",
    );
}

#[test]
fn a_report_survives_json_and_its_case_still_opens() {
    let source = edit(SIMBA, "AM_DOWN STR R3, R0, #18", "AM_DOWN STR R3, R0, #-18");
    let made = check(&source);
    let read: Report = serde_json::from_str(&serde_json::to_string(&made).unwrap()).unwrap();
    assert_eq!(read, made);
    let failure = read.first_to_fix().unwrap().failure.as_ref().unwrap();
    let line = failure.line.as_ref().unwrap();
    assert_eq!(
        (&*line.file, &*line.text),
        ("Program4.asm", "AM_DOWN STR R3, R0, #-18")
    );
    let mut loaded = debug(&source, &failure.case, Options::default()).unwrap();
    assert_eq!(run(&mut loaded), Stop::Returned);

    let foreign = debug(SIMBA, &Case::new(&"level 7"), Options::default());
    assert_says(&foreign.err().unwrap(), "cannot be read");
}

#[test]
fn a_call_by_hand_shows_its_board_and_obeys_strict() {
    let untidy = edit(SIMBA, "LD R3, GA_R3", "");
    let board = jungle(Rules::SIMBA, "#*.H....");
    let call = |label, registers: &[_], strict| {
        let options = Options {
            strict,
            ..Options::default()
        };
        call(&untidy, label, &board, registers, options).unwrap()
    };
    for strict in [false, true] {
        let outcome = call("GRID_ADDRESS", &[(R1, 2), (R2, 5)], strict);
        assert_eq!(outcome.is_right, Some(!strict));
        assert_says(&outcome.words, "Warning: it changes R3");
        let Some(Exhibit::Boards(figures)) = outcome.exhibits.last() else {
            panic!("no board")
        };
        assert_eq!(figures[0].picture.board, board.board);
        assert_says(&retry(SIMBA, &outcome.case), "passes this case now");
    }
    let space = call("IS_INPUT_VALID", &[(R0, b' '.into())], true);
    assert_eq!(
        shown(&space.exhibits)[..2],
        ["R0 (input) = x0020 (a space)", "R2 = -1, expected -1"]
    );
    let unjudged = call("IV_NO", &[], true);
    assert_eq!(unjudged.is_right, None);
    assert_says(
        &retry(SIMBA, &unjudged.case),
        "IV_NO, called by hand: It returns with R2 = -1",
    );
}
