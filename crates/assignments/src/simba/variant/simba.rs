//! Program 4: move Simba home, around hyenas that block his way.

use gridstep_grid::{Cell, Rules};
use gridstep_lc3::Reg::{R0, R1, R2};

use super::{Variant, jungle};
use crate::simba::checker::{
    Expected, ExpectedOutput, Input, MINUS_ONE, Routine, Sorting, TestCase, boards,
};
use crate::simba::scene::describe;

pub static VARIANT: Variant = Variant {
    id: "simba",
    name: "Save Simba",
    labels: &["SAFE_MOVE", "APPLY_MOVE", "IS_SIMBA_HOME"],
    rules: Rules::SIMBA,
    starter: include_str!("../../../../../levels/programs/01-simba-starter.asm"),
    is_played: true,
    routines: &[
        &jungle::GRID_ADDRESS,
        &jungle::DISPLAY_JUNGLE,
        &jungle::LOAD_JUNGLE,
        &IS_INPUT_VALID,
        &SAFE_MOVE,
        &APPLY_MOVE,
        &IS_SIMBA_HOME,
    ],
};

pub static IS_INPUT_VALID: Routine = Routine {
    name: "IS_INPUT_VALID",
    about: "Gives R2 = 0 if the key in R0 is i, j, k or l, and -1 if not.",
    inputs: &[(R0, Input::Key)],
    calls: &[],
    limit: 20_000,
    cases: |_, _| {
        let plain = TestCase::new(boards::plain(Cell::default(), boards::last_cell()));
        // The moves come first and then the other visible keys, so that a failure shows a familiar one.
        let keys = (0..=u8::MAX).map(|offset| b'i'.wrapping_add(offset));
        let (typed, others): (Vec<u8>, Vec<u8>) = keys.partition(u8::is_ascii_graphic);
        let case = |key: u8| plain.clone().with(R0, key.into());
        typed.into_iter().chain(others).map(case).collect()
    },
    kinds: Sorting::KEYS,
    expect: |case, _| match Input::Move.accepts(case.register(R0)) {
        true => Expected {
            needed: Some(R0),
            ..Expected::results(&[(R2, 0)])
        },
        false => Expected::results(&[(R2, MINUS_ONE)]),
    },
    describe: |case| format!("for the key {}", describe(case.register(R0))),
};

static SAFE_MOVE: Routine = Routine {
    name: "SAFE_MOVE",
    about: "Gives in R1 and R2 the cell that the key in R0 leads to, or R1 = -1 if that is unsafe.",
    inputs: &[(R0, Input::Move)],
    calls: &["GRID_ADDRESS"],
    limit: 20_000,
    cases: boards::moves,
    kinds: Sorting::MOVES,
    expect: |case, _| match case.after_move(Rules::SIMBA) {
        Some(after) => Expected::cell(after.player),
        None => Expected {
            free: Some(R2),
            ..Expected::results(&[(R1, MINUS_ONE)])
        },
    },
    describe: TestCase::move_in_words,
};

static APPLY_MOVE: Routine = Routine {
    name: "APPLY_MOVE",
    about: "Makes the move for the key in R0, or prints a message if it is unsafe.",
    inputs: &[(R0, Input::Move)],
    calls: &["SAFE_MOVE", "GRID_ADDRESS"],
    limit: 50_000,
    cases: boards::moves,
    kinds: Sorting::MOVES,
    expect: |case, _| Expected::of_move(case.after_move(Rules::SIMBA), ExpectedOutput::AnyMessage),
    describe: TestCase::move_in_words,
};

static IS_SIMBA_HOME: Routine = Routine {
    name: "IS_SIMBA_HOME",
    about: "Gives R2 = 0 if Simba is home, and -1 if not.",
    inputs: &[],
    calls: &[],
    limit: 20_000,
    cases: |_, _| boards::pairs(),
    kinds: Sorting::PLACES,
    expect: |case, _| Expected::results(&[(R2, if case.is_home() { 0 } else { MINUS_ONE })]),
    describe: |case| format!("with {}", case.whereabouts()),
};
