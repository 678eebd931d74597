//! A game's starter holds no answer to Program 3. Gridstep stands in until the student brings in their own.

use gridstep_grid::Play;
use gridstep_judge::BroughtIn;
use gridstep_judge::lc3::HandCall;
use gridstep_language::Goal;

use super::correct::{with_far_variables, with_fixed_addresses, with_stack};
use super::running::{load, start};
use super::*;

const ROUTINES: [&str; 3] = ["DISPLAY_JUNGLE", "LOAD_JUNGLE", "GRID_ADDRESS"];

/// A starter with Part II of a solution, and Part I still to write.
fn with_only_part_two(starter: &str, solution: &str) -> String {
    let part_two = "; ---- Part II";
    up_to(starter, part_two).to_owned() + &solution[solution.find(part_two).unwrap()..]
}

fn bring_in(source: &str, earlier: &str) -> Option<BroughtIn> {
    let build = Build::new(code(source));
    assignment(&build).bring_in(&build, &Build::new(code(earlier)))
}

#[test]
fn the_game_runs_without_program_3_and_does_not_pass() {
    for (starter, solution, id) in [
        (SIMBA_STARTER, SIMBA, "simba-sample"),
        (LIVES_STARTER, LIVES, "friend-in-need"),
    ] {
        let (source, level) = (with_only_part_two(starter, solution), level(id));
        let mut loaded = start(&code(&source), &level);
        assert_eq!(
            (&loaded.stood_in[..], loaded.unwritten.len()),
            (&ROUTINES[..], 0)
        );
        assert_eq!(run(&mut loaded), Stop::Halted);
        let printed = machine(&loaded).console().text();
        assert!(
            printed.starts_with(&Play::of(&level).unwrap().output(usize::MAX)),
            "{printed}"
        );
        assert_eq!(loaded.board().unwrap().misplay, None);
        assert_eq!(loaded.debugger.passed_warnings(), []);

        loaded.debugger.aim(Goal::Seek(0)).unwrap();
        run(&mut loaded);
        assert_eq!(machine(&loaded).console().text(), "");
        assert_eq!(run(&mut loaded), Stop::Halted);
        assert_eq!(machine(&loaded).console().text(), printed);

        let report = check(&source);
        assert_eq!(report.headline(), "GRID_ADDRESS: Not written yet.");
        assert_eq!(verdict(&report, "game").status, Status::Fail);
    }
}

#[test]
fn nothing_stands_in_for_program_3_itself_or_for_a_routine_that_is_written() {
    let stood_in = |code: &Code| load(code, &level("simba-sample")).stood_in;
    assert!(stood_in(&program("jungle-starter")).is_empty());
    assert!(stood_in(&code(SIMBA)).is_empty());
    let begun = edit(
        SIMBA_STARTER,
        "\nGRID_ADDRESS\n",
        "\nGRID_ADDRESS ADD R0, R1, R2\n",
    );
    assert_eq!(stood_in(&code(&begun)), ROUTINES[..2]);
}

#[test]
fn a_call_by_hand_has_stand_ins_for_all_but_the_routine_that_is_called() {
    let build = Build::new(code(&with_only_part_two(SIMBA_STARTER, SIMBA)));
    let call = |subroutine: &str, set: &[(&str, &str)]| {
        let call = HandCall {
            subroutine: subroutine.into(),
            keys: Default::default(),
            set: (set
                .iter()
                .map(|&(place, value)| (place.into(), vec![value.into()])))
            .collect(),
        };
        let called =
            assignment(&build).call(&build, &call, &level("simba-sample"), Options::default());
        called.unwrap().unwrap()
    };
    let safe = call("SAFE_MOVE", &[("R0", "'i'")]);
    assert_eq!(safe.is_right, Some(true));
    assert_says(
        &safe.words,
        "Gridstep stands in for your `DISPLAY_JUNGLE`, `LOAD_JUNGLE` and `GRID_ADDRESS`.",
    );
    assert_eq!(
        call("grid_address", &[("R1", "1"), ("R2", "2")]).is_right,
        Some(false)
    );
}

#[test]
fn routines_are_brought_in_however_they_were_written() {
    let source = with_only_part_two(SIMBA_STARTER, SIMBA);
    let with_clashes = SIMBA
        .replace("DJ_LOOP", "next_move")
        .replace("GA_R3", "SM_R3_OLD")
        .replace('\n', "\r\n");
    for earlier in [
        PROGRAM_3,
        SIMBA,
        &with_fixed_addresses(),
        &with_far_variables(),
        &with_clashes,
    ] {
        let brought = bring_in(&source, earlier).unwrap();
        assert_eq!(brought.routines, ROUTINES);
        let text = &brought.code.files[0].text;
        assert_eq!(check(text).headline(), "Everything passes.", "{text}");
        assert!(!text.contains("goes here"), "{text}");
    }
    let text = bring_in(SIMBA_STARTER, &with_stack())
        .unwrap()
        .code
        .files
        .remove(0)
        .text;
    assert_eq!(
        load(&code(&text), &level("simba-sample")).unwritten.len(),
        4,
        "{text}"
    );
}

#[test]
fn only_a_stub_is_replaced_and_only_by_a_routine_that_is_written() {
    let begun = edit(
        SIMBA_STARTER,
        "\nGRID_ADDRESS\n",
        "\nGRID_ADDRESS ADD R0, R1, R2 ; mine\n",
    );
    let brought = bring_in(&begun, PROGRAM_3).unwrap();
    assert_eq!(brought.routines, ROUTINES[..2]);
    assert!(brought.code.files[0].text.contains("; mine"));

    let broken = edit(PROGRAM_3, ".END", "ADD R9 | .END");
    for earlier in [&program("jungle-starter").files[0].text, "", &broken] {
        assert!(bring_in(SIMBA_STARTER, earlier).is_none());
    }
    assert!(bring_in(SIMBA, PROGRAM_3).is_none());
}
