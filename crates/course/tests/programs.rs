//! The programs in `levels/` do what they say, on the board that the page gives them.

use gridstep_course::{Code, Feed, Referee, Scene, Spot, Variable, gallery, list, load, simba};
use gridstep_grid::{Cell, Direction, Level, Piece, Play, Rules};
use gridstep_lc3::machine::Writer;
use gridstep_lc3::{Debugger, Edit, Goal, Location, Stop, Unit, object};

const HALTING: &str = "\n----- Halting the processor -----\n";
const PLENTY: u64 = 100_000_000;

fn code(id: &str) -> Code {
    gallery::program(id).unwrap().code()
}

fn level(id: &str) -> Level {
    gallery::level(id).unwrap().document.level
}

fn keys_of(level: &Level) -> String {
    let script = level.script();
    script
        .commands()
        .iter()
        .map(|&c| level.rules.key_for(c))
        .collect()
}

fn start(code: &Code, level: &Level) -> (Debugger, Referee) {
    let loaded = load(code, level).ok().unwrap();
    match loaded.feed {
        Feed::Fed(referee) => (loaded.debugger, *referee),
        _ => panic!("the board was not fed"),
    }
}

fn edited(id: &str, from: &str, to: &str) -> Code {
    let mut code = code(id);
    assert!(code.files[0].text.contains(from), "{from}");
    code.files[0].text = code.files[0].text.replace(from, to);
    code
}

#[test]
fn every_program_has_its_header_and_assembles_without_remark() {
    assert!(gallery::programs().count() >= 9);
    for example in gallery::programs() {
        assert!(!example.title.is_empty() && !example.about.is_empty());
        assert_eq!(gallery::program(example.id), Some(example), "a shared id");
        let unit = example.code().files[0].unit();
        assert_eq!(unit.assembly.diagnostics, [], "{}", example.id);
        let own_jungle = list::read(&unit).ok();
        assert_eq!(own_jungle.map(|level| level.rules), example.rules);
    }
}

#[test]
fn the_jungle_programs_keep_the_handouts_addresses() {
    for example in gallery::programs() {
        let Some(rules) = example.rules else { continue };
        let symbols = example.code().files[0].unit().assembly.symbols;
        let found = ["BLOCKS", "GRID", "CURRENT_ROW", "HOME_COL", "LIFE_COUNT"]
            .map(|label| symbols.get(label).map_or(0, |symbol| symbol.address));
        let expected = match rules == Rules::LIVES {
            true => [0x40AA, 0x40AB, 0x41DD, 0x41E0, 0x41E1],
            false => [0x40A3, 0x40A4, 0x41D6, 0x41D9, 0],
        };
        assert_eq!(found, expected, "{}", example.id);
    }
}

#[test]
fn the_solutions_print_what_the_engine_prints_in_both_editions() {
    let mut played = 0;
    for mut level in gallery::levels().map(|entry| entry.document.level) {
        for (id, rules) in [
            ("simba-solution", Rules::SIMBA),
            ("lives-solution", Rules::LIVES),
        ] {
            if rules.or_variant(level.rules) != Ok(rules) {
                continue;
            }
            level.rules = rules;
            level.moves += "\nq";
            let expected = Play::of(&level).unwrap().output(usize::MAX) + HALTING;
            for second_edition in [false, true] {
                let mut code = code(id);
                code.settings.second_edition = second_edition;
                code.settings.random_seed = Some(7);
                let (mut debugger, mut referee) = start(&code, &level);
                debugger.type_keys(keys_of(&level).as_bytes());
                assert_eq!(referee.run(&mut debugger, PLENTY), Stop::Halted);
                let machine = debugger.machine();
                assert_eq!(machine.console().text(), expected, "{id} {}", level.title);
                assert_eq!(machine.findings().next(), None);
                assert_eq!(referee.mismatch(machine), None);
                played += 1;
            }
        }
    }
    assert!(played >= 20);
}

#[test]
fn the_solution_with_its_own_list_prints_the_handouts_run() {
    let loaded = load(&code("simba-solution"), &level("blocks-sample"))
        .ok()
        .unwrap();
    assert!(matches!(loaded.feed, Feed::Withheld(why) if why.contains("the board is for Blocks")));
    let mut debugger = loaded.debugger;
    debugger.type_keys(b"ijkkllillilllkk");
    assert_eq!(debugger.run(PLENTY), Stop::Halted);
    let handout = include_str!("../../grid/tests/cases/simba-sample.out");
    assert_eq!(
        debugger.machine().console().text(),
        format!("{handout}{HALTING}")
    );
}

#[test]
fn the_small_examples_run_without_findings() {
    let hanoi = "A to C\nA to B\nC to B\nA to C\nB to A\nB to C\nA to C\n";
    for (id, output) in [
        ("hello", "Hello, LC-3!\n"),
        ("echo", "Type a line: ab\n"),
        ("interrupt", "Type a line, and see double: aabb\n\n"),
        ("recursion", hanoi),
    ] {
        for second_edition in [false, true] {
            let mut code = code(id);
            code.settings.second_edition = second_edition;
            let loaded = load(&code, &level("simba-sample")).ok().unwrap();
            assert!(matches!(loaded.feed, Feed::Unrelated) && loaded.layout.is_none());
            let mut debugger = loaded.debugger;
            debugger.type_keys(b"ab\n");
            assert_eq!(debugger.run(PLENTY), Stop::Halted, "{id}");
            assert_eq!(
                debugger.machine().console().text(),
                format!("{output}{HALTING}")
            );
            assert_eq!(debugger.machine().findings().next(), None, "{id}");
        }
    }
}

#[test]
fn the_planted_bug_is_found_at_its_move_and_traced_to_its_line() {
    let (code, level) = (code("simba-bug"), level("simba-sample"));
    for budget in [PLENTY, 997] {
        let (mut debugger, mut referee) = start(&code, &level);
        debugger.type_keys(keys_of(&level).as_bytes());
        while referee.run(&mut debugger, budget) == Stop::Budget {}
        let mismatch = referee.mismatch(debugger.machine()).unwrap();
        assert_eq!(mismatch.keys, 3);
        let [wrong, missing] = &mismatch.differences[..] else {
            panic!()
        };
        assert_eq!(
            mismatch.words,
            "the wall below row 1, column 0 should be closed"
        );
        assert_eq!(
            missing.words,
            "the wall below row 2, column 0 should be open"
        );
        assert_eq!(
            missing.spot,
            Spot::wall(Cell::new(2, 0).unwrap(), Direction::Down)
        );
        assert_eq!(missing.write, None);
        let Writer::Instruction(address) = wrong.write.unwrap().by else {
            panic!()
        };
        let line = debugger.machine().program().place_of(address).unwrap().line;
        assert!(
            code.files[0]
                .text
                .lines()
                .nth(line - 1)
                .unwrap()
                .starts_with("AM_DOWN")
        );
    }
}

#[test]
fn the_referee_follows_time_travel_new_keys_edits_and_reset() {
    let (mut debugger, mut referee) = start(&code("simba-bug"), &level("simba-sample"));
    let mut go = |debugger: &mut Debugger, goal, keys: &str| {
        debugger.type_keys(keys.as_bytes());
        debugger.set_goal(goal);
        referee.run(debugger, PLENTY);
        let machine = debugger.machine();
        (
            referee.keys_read(machine),
            referee.mismatch(machine).map(|m| m.keys),
        )
    };
    assert_eq!(go(&mut debugger, Goal::Continue, "j"), (1, None));
    let before = debugger.machine().steps();
    assert_eq!(go(&mut debugger, Goal::Continue, "kl"), (3, Some(2)));
    assert_eq!(go(&mut debugger, Goal::Seek(before), ""), (1, None));
    assert_eq!(go(&mut debugger, Goal::Seek(u64::MAX), ""), (3, Some(2)));
    assert_eq!(go(&mut debugger, Goal::Seek(0), ""), (0, None));
    assert_eq!(go(&mut debugger, Goal::Continue, ""), (3, Some(2)));
    go(&mut debugger, Goal::Seek(before), "");
    debugger.edit(Edit::DropKeys(2));
    assert_eq!(go(&mut debugger, Goal::Continue, "il"), (3, None));
    debugger.edit(Edit::Set(Location::Memory(0x41D8), 5));
    assert_eq!(go(&mut debugger, Goal::Continue, ""), (3, Some(3)));
    debugger.edit(Edit::Set(Location::Memory(0x41D8), 4));
    assert_eq!(go(&mut debugger, Goal::Continue, ""), (3, None));
    debugger.reset();
    assert_eq!(go(&mut debugger, Goal::Continue, "k"), (1, Some(1)));
}

#[test]
fn a_mismatch_can_pause_the_queued_keys() {
    let (mut debugger, mut referee) = start(&code("simba-bug"), &level("simba-sample"));
    referee.pause_on_mismatch = true;
    debugger.type_keys(b"jkllq");
    assert_eq!(referee.run(&mut debugger, PLENTY), Stop::Done);
    assert_eq!(debugger.machine().queued_keys().len(), 2);
    assert_eq!(referee.run(&mut debugger, PLENTY), Stop::Halted);
}

#[test]
fn a_game_must_end_when_the_engines_does() {
    for (branch, words) in [
        (
            "BR NEXT_MOVE\nGAME_OVER",
            "Simba is home, but the program asks for a move",
        ),
        (
            "NOP\nGAME_OVER",
            "the program halted, but the game is not over",
        ),
    ] {
        let level = level("simba-sample");
        let code = edited("simba-solution", "BRnp NEXT_MOVE\nGAME_OVER", branch);
        let (mut debugger, mut referee) = start(&code, &level);
        debugger.type_keys(keys_of(&level).as_bytes());
        referee.run(&mut debugger, PLENTY);
        assert_eq!(referee.mismatch(debugger.machine()).unwrap().words, words);
    }
}

#[test]
fn the_board_replaces_a_list_wherever_the_files_keep_it() {
    let level = level("one-way-home");
    let mut twice = code("simba-solution");
    twice.files.push(gridstep_course::SourceFile {
        name: list::FILE_NAME.into(),
        text: list::write(&self::level("no-way-home").board, 0x5000),
    });
    let with_other_data = edited("simba-solution", "the head pointer\n", "\n.FILL #77\n");
    for (code, kept) in [(twice, None), (with_other_data, Some(77))] {
        let loaded = load(&code, &level).ok().unwrap();
        let mut debugger = loaded.debugger;
        assert_eq!(debugger.run(PLENTY), Stop::Input);
        let scene = Scene::read(debugger.machine(), &loaded.layout.unwrap());
        assert!(Cell::all().all(|cell| scene.piece(cell) == Some(level.board[cell])));
        assert_eq!(scene.position(), level.board.find(Piece::Simba).next());
        assert_eq!(scene.lives(), None);
        assert!(kept.is_none_or(|word| debugger.machine().peek(0x5001) == word));
    }
}

#[test]
fn a_board_that_is_not_fed_says_why() {
    let mut homeless = level("simba-sample");
    homeless.board[Cell::new(4, 7).unwrap()] = Piece::Empty;
    let small = ".ORIG x3000\nLOAD_JUNGLE HALT\nGRID .BLKW 90\nCURRENT_ROW .BLKW 1\n.END";
    let mut four_by_four = code("hello");
    four_by_four.files[0].text = small.into();
    for (code, level, reason) in [
        (
            code("simba-starter"),
            level("friend-in-need"),
            "the board has friends",
        ),
        (code("simba-starter"), homeless, "the board has no home"),
        (four_by_four, level("simba-sample"), "4×4"),
    ] {
        let feed = load(&code, &level).ok().unwrap().feed;
        assert!(
            matches!(feed, Feed::Withheld(why) if why.contains(reason)),
            "{reason}"
        );
    }
}

#[test]
fn an_object_file_alone_says_that_it_needs_a_jungle() {
    for id in ["simba-starter", "lives-starter", "jungle-starter"] {
        let blocks = code(id).files[0].unit().assembly.blocks;
        let feed = |count| {
            let objects = blocks[..count].iter().map(object::write_obj);
            let units = objects.map(|bytes| Unit::read("a.obj", &bytes)).collect();
            let loaded = simba::load_units(units, code(id).settings, &level("simba-sample"));
            loaded.ok().unwrap().feed
        };
        assert!(matches!(feed(1), Feed::Withheld(why) if why.contains("needs a jungle")));
        assert!(matches!(feed(2), Feed::Unrelated));
    }
}

#[test]
fn the_program_3_starter_is_a_jungle_to_write_and_passes_once_written() {
    let report = |code: &Code| {
        let mut check = simba::check(code, &simba::Options::default());
        std::iter::repeat_with(|| check.advance())
            .flatten()
            .next()
            .unwrap()
    };
    let mut starter = code("jungle-starter");
    let loaded = load(&starter, &level("simba-sample")).ok().unwrap();
    let layout = loaded.layout.unwrap();
    assert_eq!(layout.assignment.id, "jungle");
    assert_eq!(
        simba::unwritten(loaded.debugger.machine().program(), &layout).len(),
        3
    );
    assert!(report(&starter).headline().contains("Not written yet"));

    let between = |text: &str, end| text.find("; ---- Part I:").unwrap()..text.find(end).unwrap();
    let program_4 = gallery::program("simba-starter").unwrap().source;
    let text = &mut starter.files[0].text;
    text.replace_range(
        between(text, ".END"),
        &program_4[between(program_4, "; ---- Part II")],
    );
    assert!(report(&starter).passed());
    let (mut debugger, mut referee) = start(&starter, &level("simba-sample"));
    assert_eq!(referee.run(&mut debugger, PLENTY), Stop::Halted);
    let whole_game = Play::of(&level("simba-sample")).unwrap().output(usize::MAX);
    let (first_step, _) = whole_game.split_once("\nEnter Move").unwrap();
    assert_eq!(
        debugger.machine().console().text(),
        format!("{first_step}{HALTING}")
    );
}

#[test]
fn errors_name_their_file() {
    let mut code = code("hello");
    code.files.push(code.files[0].clone());
    let places = |code: &Code| {
        let errors = load(code, &level("simba-sample")).err().unwrap();
        Vec::from_iter(errors.iter().map(|e| (e.file, e.diagnostic.code.as_str())))
    };
    assert_eq!(places(&code), [(1, "overlapping-blocks")]);
    code.files[0].text = ".ORIG x4000\nBR NOWHERE\nADD R1, R1, #99\n.END".into();
    assert_eq!(places(&code), [(0, "unknown-label"), (0, "out-of-range")]);
}

#[test]
fn every_kind_of_word_has_its_complaint() {
    let at = |line, column| Spot::Grid { line, column };
    let complaints = [
        (at(0, 1), b'-', b' '),
        (at(3, 0), b'|', b'*'),
        (at(3, 4), b' ', b'|'),
        (at(16, 16), b'+', b' '),
        (at(5, 3), b' ', 0),
        (at(2, 17), 0, b' '),
        (Spot::Variable(Variable::Lives), 2, 1),
    ]
    .map(|(spot, expected, actual)| spot.complaint(expected.into(), actual.into()));
    insta::assert_snapshot!(complaints.join("\n"), @r"
    the wall above row 0, column 0 should be closed
    the wall left of row 1, column 0 should hold `|`, but holds `*`
    the wall right of row 1, column 1 should be open
    the corner below and right of row 7, column 7 should hold `+`, but holds a space
    the cell at row 2, column 1 should hold a space, but holds x0000
    line 2 of GRID should end in a zero, but ends in a space
    LIFE_COUNT should be 2, but is 1
    ");
}
