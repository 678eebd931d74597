//! Opening a failure in the debugger, and calling a routine by hand.

use gridstep_grid::{Command, Direction, Picture, Rules, read};
use gridstep_judge::Figure;
use gridstep_judge::lc3::{Called, HandCall};
use gridstep_language::Goal;
use gridstep_lc3::Reg::{self, R0, R1, R2};

use super::*;

fn open(source: &str, case: &Case) -> Loaded {
    debug(source, case, Options::default()).unwrap()
}

/// The board with the first of these captions that there is.
#[track_caller]
pub fn figure<'a>(exhibits: &'a [Exhibit], captions: &[&str]) -> &'a Figure {
    let boards = exhibits.iter().find_map(|exhibit| match exhibit {
        Exhibit::Boards(figures) => figures.iter().find(|one| captions.contains(&&*one.caption)),
        _ => None,
    });
    boards.unwrap_or_else(|| panic!("no board is called {captions:?}"))
}

/// Compares `GRID` and the variables in memory with a board of a report.
#[track_caller]
fn assert_holds(loaded: &Loaded, figure: &Figure) {
    let unmarked = |picture| Picture {
        faults: Vec::new(),
        ..picture
    };
    assert_eq!(
        unmarked(loaded.board().unwrap().picture),
        unmarked(figure.picture.clone())
    );
    for variable in figure.note.split(", ") {
        let (label, value) = variable.split_once(" = ").unwrap();
        let address = machine(loaded).program().symbol(label).unwrap().address;
        assert_eq!(
            Ok(machine(loaded).peek(address) as i16),
            value.parse(),
            "{label}"
        );
    }
}

#[track_caller]
fn assert_paused_at(loaded: &Loaded, label: &str) {
    let machine = machine(loaded);
    assert_eq!(machine.program().label_at(machine.cpu().pc()), Some(label));
}

#[test]
fn a_failure_opens_at_the_first_instruction_and_happens_again() {
    let source = edit(SIMBA, "AM_DOWN STR R3, R0, #18", "AM_DOWN STR R3, R0, #-18");
    let failure = failure(&check(&source), "APPLY_MOVE");
    let mut loaded = open(&source, &failure.case);
    assert_paused_at(&loaded, "APPLY_MOVE");
    assert_eq!(machine(&loaded).register(R0), u16::from(b'k'));
    assert_holds(&loaded, figure(&failure.exhibits, &["Before"]));
    assert_eq!(run(&mut loaded), Stop::Returned);
    assert_holds(&loaded, figure(&failure.exhibits, &["What happened"]));
    assert!(
        !figure(&failure.exhibits, &["What happened"])
            .picture
            .faults
            .is_empty()
    );

    loaded.debugger.aim(Goal::RunBack).unwrap();
    run(&mut loaded);
    assert_paused_at(&loaded, "APPLY_MOVE");
    assert_holds(&loaded, figure(&failure.exhibits, &["Before"]));

    let mut fixed = open(SIMBA, &failure.case);
    assert_eq!(run(&mut fixed), Stop::Returned);
    assert_holds(&fixed, figure(&failure.exhibits, &["Expected"]));
}

#[test]
fn a_failure_on_a_later_call_opens_after_the_earlier_ones() {
    let source = edit(SIMBA, "BRn DJ_DONE", "ST R3, DJ_ROWS | BRn DJ_DONE");
    let failure = failure(&check_part_one(&source), "DISPLAY_JUNGLE");
    let mut loaded = open(&source, &failure.case);
    assert_paused_at(&loaded, "DISPLAY_JUNGLE");
    let printed = machine(&loaded).console().total();
    assert_eq!(run(&mut loaded), Stop::Returned);
    let Some(Exhibit::Output { actual, .. }) = failure.exhibits.last() else {
        panic!("no output")
    };
    assert_eq!(machine(&loaded).console().since(printed), actual.as_bytes());
}

#[test]
fn a_list_moves_out_of_the_way_of_code_that_has_grown() {
    let failure = failure(
        &check_part_one(&edit(SIMBA, "LD R4, LJ_SIMBA", "")),
        "LOAD_JUNGLE",
    );
    let first_node = machine(&open(SIMBA, &failure.case)).register(R0);
    let grown = format!("{SIMBA}.ORIG x{first_node:04X}\nADDED RET\n.END");
    let mut loaded = open(&grown, &failure.case);
    assert_eq!(machine(&loaded).peek(first_node), 0xC1C0);
    assert_eq!(run(&mut loaded), Stop::Returned);
    assert_holds(&loaded, figure(&failure.exhibits, &["Expected"]));
}

#[test]
fn a_failed_game_opens_with_its_keys_and_a_referee() {
    let source = edit(SIMBA, "AM_LEFT STR R3, R0, #-1", "AM_LEFT NOP");
    let failure = failure(&check(&source), "game");
    let mut loaded = open(&source, &failure.case);
    assert_eq!(machine(&loaded).cpu().pc(), 0x4000);
    run(&mut loaded);
    let misplay = loaded.board().unwrap().misplay.unwrap().text;
    assert_says(&failure.sentence, misplay.split_once(", ").unwrap().1);
    assert_holds(&loaded, figure(&failure.exhibits, &["What happened"]));
}

#[test]
fn a_replay_says_why_it_cannot_open() {
    let failure = failure(
        &check_part_one(&edit(SIMBA, ".FILL #8", ".FILL #7")),
        "DISPLAY_JUNGLE",
    );
    let refusal = |source: &str| {
        debug(source, &failure.case, Options::default())
            .err()
            .unwrap()
    };
    assert_eq!(
        refusal(&SIMBA.replace("DISPLAY_JUNGLE", "SHOW")),
        "The program has no label `DISPLAY_JUNGLE`."
    );
    assert_says(&refusal("HALT"), "It does not assemble");
}

/// The first row is given, and the others are empty.
pub fn jungle(rules: Rules, row: &str) -> Level {
    let mut rows = ["........"; 8];
    rows[0] = row;
    Level::new(rules, read::picture(rules, &rows).unwrap())
}

fn hand_call(label: &str, registers: &[(Reg, u16)]) -> HandCall {
    let set = |(register, value): &(Reg, u16)| (register.to_string(), vec![format!("x{value:X}")]);
    HandCall {
        subroutine: label.into(),
        set: registers.iter().map(set).collect(),
        keys: String::new(),
    }
}

pub fn call(
    source: &str,
    label: &str,
    level: &Level,
    registers: &[(Reg, u16)],
    options: Options,
) -> Result<Called, String> {
    let build = Build::new(code(source));
    assignment(&build)
        .call(&build, &hand_call(label, registers), level, options)
        .unwrap()
}

fn by_hand(source: &str, label: &str, level: &Level, registers: &[(Reg, u16)]) -> Called {
    call(source, label, level, registers, Options::default()).unwrap()
}

#[test]
fn a_call_by_hand_says_what_happened_and_whether_that_is_right() {
    let start = jungle(Rules::SIMBA, "#*.H....");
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

        let mut loaded = open(source, &called.case);
        assert_paused_at(&loaded, &label.to_uppercase());
        const GIVEN: &str = "The board it was given";
        match label {
            "LOAD_JUNGLE" => assert_eq!(
                loaded.board().unwrap().picture.board,
                gridstep_grid::Board::EMPTY
            ),
            _ => assert_holds(&loaded, figure(&called.exhibits, &["Before", GIVEN])),
        }
        run(&mut loaded);
        assert_holds(
            &loaded,
            figure(&called.exhibits, &["After", "At the end", GIVEN]),
        );
    }
    insta::assert_snapshot!(text);
}

#[test]
fn no_contract_covers_a_move_after_the_end_of_the_game() {
    for (source, rules, row, status) in [
        (SIMBA, Rules::SIMBA, "*H......", "IS_SIMBA_HOME"),
        (LIVES, Rules::LIVES, "*#.....H", "SIMBA_STATUS"),
    ] {
        let level = jungle(rules, row);
        let mut ended = rules.start(&level.board).unwrap();
        (rules.step)(&mut ended, Command::Go(Direction::Right));
        // A call by hand starts at the level's start, so its case is edited to start later.
        let verdict = |label, registers: &[_]| {
            let mut case: serde_json::Value = by_hand(source, label, &level, registers)
                .case
                .read()
                .unwrap();
            case["case"]["position"] = serde_json::to_value(ended).unwrap();
            open(source, &Case::new(&case)).verdict.unwrap()
        };
        assert_says(&verdict(status, &[]), "passes this case now");
        assert_says(
            &verdict("APPLY_MOVE", &[(R0, b'k'.into())]),
            "APPLY_MOVE, called by hand",
        );
    }
}

#[test]
fn a_call_by_hand_says_why_it_cannot_be_made() {
    let refusal = |label, level| {
        call(SIMBA, label, &level, &[], Options::default())
            .err()
            .unwrap()
    };
    assert_eq!(
        refusal("NOWHERE", jungle(Rules::SIMBA, "*H......")),
        "The program has no label `NOWHERE`."
    );
    assert_eq!(
        refusal("LOAD_JUNGLE", jungle(Rules::LIVES, "*HF.....")),
        "The board has a friend, which is not part of Save Simba. Choose another board."
    );
}

#[test]
fn a_call_words_what_was_printed_the_same_with_and_without_a_board() {
    let board = jungle(Rules::SIMBA, "#*.H....");
    for (text, words) in [
        ("", "nothing"),
        (" \\n", "only white space"),
        ("hi\\n", "`hi`"),
        ("a\\nb", "2 lines"),
    ] {
        let say = format!("SAY LEA R0, SAID\nPUTS\nRET\nSAID .STRINGZ \"{text}\"\n.END");
        let source = PROGRAM_3.replacen(".END", &say, 1);
        let alone = hand_call("SAY", &[]).make(&Build::new(code(&source)), Options::default());
        for called in [by_hand(&source, "SAY", &board, &[]), alone.unwrap()] {
            assert_says(&called.words, &format!(", and prints {words}."));
        }
    }
}
