//! Program 4 as set in later years: friends give lives, and hyenas take them.

use gridstep_grid::rules::lives::life_count;
use gridstep_grid::{Piece, Rules};
use gridstep_lc3::Reg::{R0, R1, R2};

use super::{Variant, jungle, simba};
use crate::simba::checker::{
    Expected, ExpectedOutput, Input, MINUS_ONE, Random, Routine, Sorting, TestCase, boards,
};

pub static VARIANT: Variant = Variant {
    id: "simba-lives",
    name: "Simba with lives",
    labels: &["CAN_MOVE", "SIMBA_STATUS"],
    rules: Rules::LIVES,
    starter: include_str!("../../../../../levels/programs/04-lives-starter.asm"),
    is_played: true,
    routines: &[
        &jungle::GRID_ADDRESS,
        &jungle::DISPLAY_JUNGLE,
        &jungle::LOAD_JUNGLE,
        &simba::IS_INPUT_VALID,
        &CAN_MOVE,
        &APPLY_MOVE,
        &SIMBA_STATUS,
    ],
};

static CAN_MOVE: Routine = Routine {
    name: "CAN_MOVE",
    about: "Gives in R1 and R2 the cell that the key in R0 leads to, or R1 = -1 at the edge.",
    inputs: &[(R0, Input::Move)],
    calls: &[],
    limit: 20_000,
    cases: boards::moves,
    kinds: Sorting::MOVES_WITH_FRIENDS,
    expect: |case, _| match case.after_move(Rules::LIVES) {
        Some(after) => Expected::cell(after.player),
        None => Expected::results(&[(R1, MINUS_ONE)]),
    },
    describe: TestCase::move_in_words,
};

static APPLY_MOVE: Routine = Routine {
    name: "APPLY_MOVE",
    about: "Makes the move for the key in R0 and counts lives, or prints `Cannot Move`.",
    inputs: &[(R0, Input::Move)],
    calls: &["CAN_MOVE", "GRID_ADDRESS"],
    limit: 50_000,
    cases: boards::moves,
    kinds: Sorting::MOVES_WITH_FRIENDS,
    expect: |case, _| {
        Expected::of_move(
            case.after_move(Rules::LIVES),
            ExpectedOutput::Message("Cannot Move"),
        )
    },
    describe: |case| format!("{}, {}", case.move_in_words(), lives_in_words(case)),
};

static SIMBA_STATUS: Routine = Routine {
    name: "SIMBA_STATUS",
    about: "Gives R2 = 0 if Simba is home or -1 if he is dead, and says so; otherwise R2 = 1.",
    inputs: &[],
    calls: &[],
    limit: 20_000,
    cases: statuses,
    kinds: Sorting::PLACES_AND_DEATH,
    expect: |case, _| {
        let (status, output) = match life_count(&case.position) {
            0 => (MINUS_ONE, ExpectedOutput::Message("Simba is Dead")),
            _ if case.is_home() => (0, ExpectedOutput::Message("Simba is Home")),
            _ => (1, ExpectedOutput::Nothing),
        };
        Expected {
            output,
            ..Expected::results(&[(R2, status)])
        }
    },
    describe: |case| format!("with {}, {}", case.whereabouts(), lives_in_words(case)),
};

/// Every pair with one life, and then a sample with more or none. Simba is never dead at home.
fn statuses(_: Rules, random: &mut Random) -> Vec<TestCase> {
    let mut cases = boards::pairs();
    for index in 0..cases.len() {
        if cases[index].is_home() || random.below(8) == 0 {
            let mut case = cases[index].clone();
            if case.is_home() || random.below(2) == 0 {
                boards::meet(&mut case.position, Piece::Friend, 1 + random.below(20));
            } else {
                boards::meet(&mut case.position, Piece::Hyena, 1);
            }
            cases.push(case);
        }
    }
    cases
}

fn lives_in_words(case: &TestCase) -> String {
    format!("and LIFE_COUNT at {}", life_count(&case.position))
}
