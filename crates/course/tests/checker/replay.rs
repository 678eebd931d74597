//! Opening a failure in the debugger, and calling a routine by hand.

use gridstep_course::check::{Called, Failure, Options, call};
use gridstep_course::{Feed, Loaded, Scene};
use gridstep_grid::{Command, Direction, Position, Rules, read};
use gridstep_lc3::Reg::{self, R0, R1, R2};
use gridstep_lc3::{Goal, Stop};

use crate::*;

fn failure(report: &Report, name: &str) -> Failure {
    *verdict(report, name).failure.clone().unwrap()
}

fn scene(loaded: &Loaded) -> Scene {
    Scene::read(loaded.debugger.machine(), &loaded.layout.unwrap())
}

#[track_caller]
fn assert_paused_at(loaded: &Loaded, label: &str) {
    let machine = loaded.debugger.machine();
    assert_eq!(machine.program().label_at(machine.cpu().pc()), Some(label));
}

#[test]
fn a_failure_opens_at_the_first_instruction_and_happens_again() {
    let source = edit(SIMBA, "AM_DOWN STR R3, R0, #18", "AM_DOWN STR R3, R0, #-18");
    let failure = failure(&check(&source), "APPLY_MOVE");
    let mut loaded = failure.replay.debug(&code(&source)).unwrap();
    assert_paused_at(&loaded, "APPLY_MOVE");
    assert_eq!(loaded.debugger.machine().register(R0), u16::from(b'k'));
    assert_eq!(scene(&loaded), failure.before);
    assert_eq!(loaded.debugger.run(100_000), Stop::Returned);
    assert_eq!(scene(&loaded), failure.actual);
    assert_ne!(failure.actual, failure.expected);

    loaded.debugger.set_goal(Goal::RunBack);
    loaded.debugger.run(100_000);
    assert_paused_at(&loaded, "APPLY_MOVE");
    assert_eq!(scene(&loaded), failure.before);

    let mut fixed = failure.replay.debug(&code(SIMBA)).unwrap();
    assert_eq!(fixed.debugger.run(100_000), Stop::Returned);
    assert_eq!(scene(&fixed), failure.expected);
}

#[test]
fn a_failure_on_a_later_call_opens_after_the_earlier_ones() {
    let source = edit(SIMBA, "BRn DJ_DONE", "ST R3, DJ_ROWS | BRn DJ_DONE");
    let failure = failure(&check_part_one(&source), "DISPLAY_JUNGLE");
    let mut loaded = failure.replay.debug(&code(&source)).unwrap();
    assert_paused_at(&loaded, "DISPLAY_JUNGLE");
    let printed = loaded.debugger.machine().console().total();
    assert_eq!(loaded.debugger.run(100_000), Stop::Returned);
    assert_eq!(
        loaded.debugger.machine().console().since(printed),
        failure.output.as_bytes()
    );
}

#[test]
fn a_list_moves_out_of_the_way_of_code_that_has_grown() {
    let failure = failure(
        &check_part_one(&edit(SIMBA, "LD R4, LJ_SIMBA", "")),
        "LOAD_JUNGLE",
    );
    let first_node = failure
        .replay
        .debug(&code(SIMBA))
        .unwrap()
        .debugger
        .machine()
        .register(R0);
    let grown = format!("{SIMBA}.ORIG x{first_node:04X}\nADDED RET\n.END");
    let mut loaded = failure.replay.debug(&code(&grown)).unwrap();
    assert_eq!(loaded.debugger.machine().peek(first_node), 0xC1C0);
    assert_eq!(loaded.debugger.run(100_000), Stop::Returned);
    assert_eq!(scene(&loaded), failure.expected);
}

#[test]
fn a_failed_game_opens_with_its_keys_and_a_referee() {
    let source = edit(SIMBA, "AM_LEFT STR R3, R0, #-1", "AM_LEFT NOP");
    let failure = failure(&check(&source), "game");
    let mut loaded = failure.replay.debug(&code(&source)).unwrap();
    assert_eq!(loaded.debugger.machine().cpu().pc(), 0x4000);
    let Feed::Fed(referee) = &mut loaded.feed else {
        panic!("no referee")
    };
    referee.run(&mut loaded.debugger, 1_000_000);
    assert_says(
        &failure.sentence,
        &referee.mismatch(loaded.debugger.machine()).unwrap().words,
    );
    assert_eq!(scene(&loaded), failure.actual);
}

#[test]
fn a_replay_says_why_it_cannot_open() {
    let failure = failure(
        &check_part_one(&edit(SIMBA, ".FILL #8", ".FILL #7")),
        "DISPLAY_JUNGLE",
    );
    let refusal = |source: &str| failure.replay.debug(&code(source)).err().unwrap();
    assert_eq!(
        refusal(&SIMBA.replace("DISPLAY_JUNGLE", "SHOW")),
        "The program has no label `DISPLAY_JUNGLE`."
    );
    assert_says(&refusal("HALT"), "It does not assemble");
}

/// The first row is given, and the others are empty.
pub fn position(rules: Rules, row: &str) -> Position {
    let mut rows = ["........"; 8];
    rows[0] = row;
    rules.start(&read::picture(rules, &rows).unwrap()).unwrap()
}

fn by_hand(source: &str, label: &str, position: &Position, registers: &[(Reg, u16)]) -> Called {
    call(
        &code(source),
        label,
        position,
        registers,
        &Options::default(),
    )
    .unwrap()
}

#[test]
fn a_call_by_hand_says_what_happened_and_whether_that_is_right() {
    let start = position(Rules::SIMBA, "#*.H....");
    let key = |key: u8| [(R0, key.into())];
    let broken = edit(SIMBA, "BRnp SM_DONE", "BR SM_DONE");
    let calls = [
        (SIMBA, "GRID_ADDRESS", &[(R1, 2), (R2, 5)][..], Some(true)),
        (SIMBA, "GRID_ADDRESS", &[(R1, 8), (R2, 0)], None),
        (SIMBA, "DISPLAY_JUNGLE", &[], Some(true)),
        (SIMBA, "LOAD_JUNGLE", &[], Some(true)),
        (SIMBA, "safe_move", &key(b'j'), Some(true)),
        (&broken, "SAFE_MOVE", &key(b'j'), Some(false)),
        (SIMBA, "APPLY_MOVE", &key(b'l'), Some(true)),
        (SIMBA, "APPLY_MOVE", &key(b'i'), Some(true)),
        (SIMBA, "APPLY_MOVE", &key(b'x'), None),
        (SIMBA, "IV_NO", &[], None),
        (SIMBA, "GAME_OVER", &[], None),
        (SIMBA_STARTER, "IS_SIMBA_HOME", &[], Some(false)),
    ];
    let mut text = String::new();
    for (source, label, registers, is_right) in calls {
        let called = by_hand(source, label, &start, registers);
        assert_eq!(called.is_right, is_right, "{label}: {}", called.words);
        text += &format!("{label} {registers:?}: {}\n", called.words);

        let mut loaded = called.replay.debug(&code(source)).unwrap();
        assert_paused_at(&loaded, &label.to_uppercase());
        assert_eq!(scene(&loaded), called.before);
        loaded.debugger.run(100_000);
        assert_eq!(scene(&loaded), called.after);
    }
    insta::assert_snapshot!(text);
}

#[test]
fn no_contract_covers_a_move_after_the_end_of_the_game() {
    for (source, rules, row, status) in [
        (SIMBA, Rules::SIMBA, "*H......", "IS_SIMBA_HOME"),
        (LIVES, Rules::LIVES, "*#.....H", "SIMBA_STATUS"),
    ] {
        let mut ended = position(rules, row);
        (rules.step)(&mut ended, Command::Go(Direction::Right));
        assert_eq!(by_hand(source, status, &ended, &[]).is_right, Some(true));
        assert_eq!(
            by_hand(source, "APPLY_MOVE", &ended, &[(R0, b'k'.into())]).is_right,
            None
        );
    }
}

#[test]
fn a_call_by_hand_says_why_it_cannot_be_made() {
    let refusal = |label, position| {
        call(&code(SIMBA), label, &position, &[], &Options::default())
            .err()
            .unwrap()
    };
    assert_eq!(
        refusal("NOWHERE", position(Rules::SIMBA, "*H......")),
        "The program has no label `NOWHERE`."
    );
    assert_eq!(
        refusal("LOAD_JUNGLE", position(Rules::LIVES, "*HF.....")),
        "The board has a friend, which is not part of Save Simba. Choose another board."
    );
}
