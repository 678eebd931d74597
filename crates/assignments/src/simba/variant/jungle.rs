//! Program 3: show the jungle, and load it from a linked list.

use gridstep_grid::{Cell, Rules};
use gridstep_lc3::Reg::{R0, R1, R2};

use super::Variant;
use crate::simba::Spot;
use crate::simba::checker::{
    Expected, ExpectedOutput, Input, Random, Routine, Sorting, TestCase, boards,
};

pub static VARIANT: Variant = Variant {
    id: "jungle",
    name: "The jungle",
    labels: &["LOAD_JUNGLE"],
    rules: Rules::SIMBA,
    starter: include_str!("../../../../../levels/programs/06-jungle-starter.asm"),
    is_played: false,
    routines: &[&GRID_ADDRESS, &DISPLAY_JUNGLE, &LOAD_JUNGLE],
};

pub static GRID_ADDRESS: Routine = Routine {
    name: "GRID_ADDRESS",
    about: "Gives in R0 the address of the cell in row R1 and column R2.",
    inputs: &[(R1, Input::Row), (R2, Input::Column)],
    calls: &[],
    limit: 20_000,
    cases: |_, _| {
        let case = |cell: Cell| {
            let case = TestCase::new(boards::plain(Cell::default(), boards::last_cell()));
            case.with(R1, cell.row() as u16)
                .with(R2, cell.column() as u16)
        };
        Cell::all().map(case).collect()
    },
    kinds: Sorting::CELLS,
    expect: |case, layout| {
        let cell = Cell::new(case.register(R1).into(), case.register(R2).into());
        Expected::results(&[(R0, layout.address(Spot::cell(cell.unwrap_or_default())))])
    },
    describe: |case| {
        format!(
            "for row {}, column {}",
            case.register(R1),
            case.register(R2)
        )
    },
};

pub static DISPLAY_JUNGLE: Routine = Routine {
    name: "DISPLAY_JUNGLE",
    about: "Prints GRID as it is now, with row and column numbers.",
    inputs: &[],
    calls: &[],
    limit: 100_000,
    cases: displays,
    kinds: Sorting::DISPLAYS,
    expect: |case, layout| Expected {
        output: ExpectedOutput::Lines(case.before(layout).display()),
        ..Expected::results(&[])
    },
    describe: |case| match case.is_loaded {
        true => format!("with {}", case.whereabouts()),
        false => "with an empty grid".into(),
    },
};

pub static LOAD_JUNGLE: Routine = Routine {
    name: "LOAD_JUNGLE",
    about: "Draws the list at R0 in GRID, and notes where Simba and his home are.",
    inputs: &[(R0, Input::List)],
    calls: &[],
    limit: 500_000,
    cases: lists,
    kinds: Sorting::LISTS,
    expect: |_, _| Expected::results(&[]),
    describe: TestCase::list_in_words,
};

/// The empty grid, a plain one, and then grids that have been played in.
fn displays(rules: Rules, random: &mut Random) -> Vec<TestCase> {
    let plain = TestCase::new(boards::plain(Cell::default(), boards::last_cell()));
    let mut cases = vec![plain.clone().unloaded(), plain];
    for _ in 0..14 {
        let mut case = TestCase::new(boards::crowded(rules, 20, random));
        boards::wander(rules, &mut case.position, 60, random);
        boards::open_walls(&mut case.position, random);
        cases.push(case);
    }
    cases
}

/// Simba and his home in every cell, and then lists of every length up to a full board.
fn lists(rules: Rules, random: &mut Random) -> Vec<TestCase> {
    let next = Cell::all().cycle().skip(19);
    let pairs = Cell::all()
        .zip(next)
        .map(|(simba, home)| boards::plain(simba, home));
    let longer = (1..=62).map(|others| boards::crowded(rules, others, random));
    let case = |(index, position)| TestCase {
        has_low_list: index % 4 == 3,
        ..TestCase::new(position).unloaded()
    };
    pairs.chain(longer).enumerate().map(case).collect()
}
