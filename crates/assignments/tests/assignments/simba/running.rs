//! The programs in `levels/` do what they say, on the board that the page gives them.

use std::any::Any;

use gridstep_assignments::simba::list;
use gridstep_grid::{Cell, Piece, Play, Rules};
use gridstep_judge::{Misplay, lc3};
use gridstep_language::Goal;
use gridstep_lc3::{Debugger, Edit, Interactive, Location, Unit, object};

use super::*;

const HALTING: &str = "\n----- Halting the processor -----\n";

fn keys_of(level: &Level) -> String {
    let script = level.script();
    script
        .commands()
        .iter()
        .map(|&c| level.rules.key_for(c))
        .collect()
}

fn try_to_load(code: &Code, level: &Level) -> Result<Loaded, Vec<gridstep_language::Diagnostic>> {
    let build = Build::new(code.clone());
    assignment(&build).load(&build, Some(level), &[])
}

pub fn load(code: &Code, level: &Level) -> Loaded {
    try_to_load(code, level).ok().unwrap()
}

/// Loads a program that is given the board, and types the level's keys.
pub fn start(code: &Code, level: &Level) -> Loaded {
    let mut loaded = load(code, level);
    assert_eq!(loaded.level_refusal, None);
    loaded.debugger.type_keys(&keys_of(level));
    loaded
}

fn debugger(loaded: &mut Loaded) -> &mut Debugger {
    let any: &mut dyn Any = &mut *loaded.debugger;
    &mut any.downcast_mut::<Interactive>().unwrap().debugger
}

fn misplay(loaded: &Loaded) -> Option<Misplay> {
    loaded.board().unwrap().misplay
}

fn edited(id: &str, from: &str, to: &str) -> Code {
    let mut code = program(id);
    assert!(code.files[0].text.contains(from), "{from}");
    code.files[0].text = code.files[0].text.replace(from, to);
    code
}

#[test]
fn every_program_has_its_header_and_assembles_without_remark() {
    assert!(programs().len() >= 9);
    for (id, example) in programs() {
        assert!(!example.title.is_empty() && !example.about.is_empty());
        assert_eq!(program(&id), example.code, "a shared id");
        let unit = Unit::of(&example.code.files[0]);
        assert_eq!(unit.assembly.diagnostics, [], "{id}");
        let own_jungle = list::read(&unit).ok();
        assert_eq!(own_jungle.map(|level| level.rules), example.rules);
    }
}

#[test]
fn the_jungle_programs_keep_the_handouts_addresses() {
    for (id, example) in programs() {
        let Some(rules) = example.rules else { continue };
        let symbols = Unit::of(&example.code.files[0]).assembly.symbols;
        let found = ["BLOCKS", "GRID", "CURRENT_ROW", "HOME_COL", "LIFE_COUNT"]
            .map(|label| symbols.get(label).map_or(0, |symbol| symbol.address));
        let expected = match rules == Rules::LIVES {
            true => [0x40AA, 0x40AB, 0x41DD, 0x41E0, 0x41E1],
            false => [0x40A3, 0x40A4, 0x41D6, 0x41D9, 0],
        };
        assert_eq!(found, expected, "{id}");
    }
}

#[test]
fn the_solutions_print_what_the_engine_prints_in_both_editions() {
    let mut played = 0;
    for mut level in gallery::levels().map(|entry| entry.level) {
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
                let mut code = program(id);
                code.settings.second_edition = second_edition;
                code.settings.random_seed = Some(7);
                let mut loaded = start(&code, &level);
                assert_eq!(run(&mut loaded), Stop::Halted);
                let machine = machine(&loaded);
                assert_eq!(machine.console().text(), expected, "{id} {}", level.title);
                assert_eq!(machine.findings().next(), None);
                assert!(misplay(&loaded).is_none());
                played += 1;
            }
        }
    }
    assert!(played >= 20);
}

#[test]
fn the_solution_with_its_own_list_prints_the_handouts_run() {
    let mut loaded = load(&program("simba-solution"), &level("blocks-sample"));
    assert_says(
        loaded.level_refusal.as_ref().unwrap(),
        "the board is for Blocks",
    );
    loaded.debugger.type_keys("ijkkllillilllkk");
    assert_eq!(run(&mut loaded), Stop::Halted);
    let handout = include_str!("../../../../grid/tests/cases/simba-sample.out");
    assert_eq!(
        machine(&loaded).console().text(),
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
            let mut code = program(id);
            code.settings.second_edition = second_edition;
            let build = Build::new(code);
            assert!(meant_by(&build, &in_lc3()).is_none());
            let mut loaded = lc3::load(build.units().to_vec(), build.code().settings)
                .ok()
                .unwrap();
            assert!(loaded.level_refusal.is_none() && loaded.board().is_none());
            loaded.debugger.type_keys("ab\n");
            assert_eq!(run(&mut loaded), Stop::Halted, "{id}");
            assert_eq!(
                machine(&loaded).console().text(),
                format!("{output}{HALTING}")
            );
            assert_eq!(machine(&loaded).findings().next(), None, "{id}");
        }
    }
}

#[test]
fn the_planted_bug_is_found_at_its_move_and_traced_to_its_line() {
    let (code, level) = (program("simba-bug"), level("simba-sample"));
    for budget in [u64::MAX, 997] {
        let mut loaded = start(&code, &level);
        while loaded.run(budget) == Stop::Budget {}
        let wrong = misplay(&loaded).unwrap();
        assert_eq!(
            wrong.text,
            "After key 3, the wall below row 1, column 0 should be closed."
        );
        assert!(wrong.is_write);
        loaded.debugger.aim(Goal::Seek(wrong.step)).unwrap();
        run(&mut loaded);
        let line = loaded.debugger.site().place.unwrap().line;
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
fn a_write_that_never_came_is_marked_and_has_no_line() {
    let code = edited("simba-solution", "AM_DOWN STR R3, R0, #18", "AM_DOWN NOP");
    let mut loaded = start(&code, &level("simba-sample"));
    run(&mut loaded);
    let missing = misplay(&loaded).unwrap();
    assert_eq!(
        missing.text,
        "After key 3, the wall below row 2, column 0 should be open."
    );
    assert!(!missing.is_write);
    assert_eq!(loaded.board().unwrap().picture.faults, [(6, 1)]);
}

#[test]
fn the_referee_follows_time_travel_new_keys_edits_and_reset() {
    let mut loaded = load(&program("simba-bug"), &level("simba-sample"));
    // It gives how many keys have been answered, and the first that was played wrongly.
    let go = |loaded: &mut Loaded, goal, keys: &str| {
        loaded.debugger.type_keys(keys);
        debugger(loaded).set_goal(goal);
        run(loaded);
        let prompts = machine(loaded)
            .console()
            .text()
            .matches("Enter Move")
            .count();
        let key = |wrong: Misplay| {
            wrong
                .text
                .split([' ', ','])
                .nth(2)
                .unwrap()
                .parse::<usize>()
                .unwrap()
        };
        (prompts.saturating_sub(1), misplay(loaded).map(key))
    };
    assert_eq!(go(&mut loaded, Goal::Continue, "j"), (1, None));
    let before = machine(&loaded).steps();
    assert_eq!(go(&mut loaded, Goal::Continue, "kl"), (3, Some(2)));
    assert_eq!(go(&mut loaded, Goal::Seek(before), ""), (1, None));
    assert_eq!(go(&mut loaded, Goal::Seek(u64::MAX), ""), (3, Some(2)));
    assert_eq!(go(&mut loaded, Goal::Seek(0), ""), (0, None));
    assert_eq!(go(&mut loaded, Goal::Continue, ""), (3, Some(2)));
    go(&mut loaded, Goal::Seek(before), "");
    debugger(&mut loaded).edit(Edit::DropKeys(2));
    assert_eq!(go(&mut loaded, Goal::Continue, "il"), (3, None));
    debugger(&mut loaded).edit(Edit::Set(Location::Memory(0x41D8), 5));
    assert_eq!(go(&mut loaded, Goal::Continue, ""), (3, Some(3)));
    debugger(&mut loaded).edit(Edit::Set(Location::Memory(0x41D8), 4));
    assert_eq!(go(&mut loaded, Goal::Continue, ""), (3, None));
    debugger(&mut loaded).reset();
    assert_eq!(go(&mut loaded, Goal::Continue, "k"), (1, Some(1)));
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
        let mut loaded = start(&code, &level);
        run(&mut loaded);
        assert!(
            misplay(&loaded)
                .unwrap()
                .text
                .ends_with(&format!(", {words}."))
        );
    }
}

#[test]
fn the_board_replaces_a_list_wherever_the_files_keep_it() {
    let level = level("one-way-home");
    let mut twice = program("simba-solution");
    twice
        .files
        .extend(list::file(&crate::level("no-way-home"), Some(0x5000)));
    let with_other_data = edited("simba-solution", "the head pointer\n", "\n.FILL #77\n");
    for (code, kept) in [(twice, None), (with_other_data, Some(77))] {
        let mut loaded = load(&code, &level);
        assert_eq!(run(&mut loaded), Stop::Input);
        let (board, simba) = (
            loaded.board().unwrap(),
            level.board.find(Piece::Simba).next().unwrap(),
        );
        assert_eq!(board.picture.board, level.board);
        // It would go on to tell of lives, if the program had any.
        assert!(board.caption.ends_with(&format!("Simba is at {simba}.")));
        assert!(kept.is_none_or(|word| machine(&loaded).peek(0x5001) == word));
    }
}

#[test]
fn another_game_in_the_same_jungle_gets_the_board_and_is_not_held_to_the_rules() {
    let labels = format!(
        "BLOCKS .FILL x5000\n{}",
        up_to(&SIMBA[SIMBA.find("\nGRID ").unwrap()..], "; ----")
    );
    let own = format!(".ORIG x3000\nGETC\nHALT\n{labels}\n.END");
    let renamed = SIMBA
        .replace("APPLY_MOVE", "JUMP")
        .replace("AM_DOWN STR R3, R0, #18", "AM_DOWN");
    for source in [own, renamed] {
        let mut loaded = start(&code(&source), &level("simba-sample"));
        assert_eq!(run(&mut loaded), Stop::Halted);
        assert_eq!(misplay(&loaded), None);
    }
}

#[test]
fn a_board_that_is_not_fed_says_why() {
    let mut homeless = level("simba-sample");
    homeless.board[Cell::new(4, 7).unwrap()] = Piece::Empty;
    let small = ".ORIG x3000\nLOAD_JUNGLE HALT\nGRID .BLKW 90\nCURRENT_ROW .BLKW 1\n.END";
    let mut four_by_four = program("hello");
    four_by_four.files[0].text = small.into();
    for (code, level, reason) in [
        (
            program("simba-starter"),
            level("friend-in-need"),
            "the board has friends",
        ),
        (program("simba-starter"), homeless, "the board has no home"),
        (four_by_four, level("simba-sample"), "4×4"),
    ] {
        assert_says(&load(&code, &level).level_refusal.unwrap(), reason);
    }
}

#[test]
fn an_object_file_alone_says_that_it_needs_a_jungle() {
    for id in ["simba-starter", "lives-starter", "jungle-starter"] {
        let blocks = Unit::of(&program(id).files[0]).assembly.blocks;
        let refusal = |count| {
            let objects = blocks[..count].iter().map(object::write_obj);
            let files = objects
                .flat_map(|bytes| lc3::read("a.obj", &bytes).unwrap())
                .collect();
            load(
                &Code {
                    files,
                    ..program(id)
                },
                &level("simba-sample"),
            )
            .level_refusal
        };
        assert_says(&refusal(1).unwrap(), "needs a jungle");
        assert_eq!(refusal(2), None);
    }
}

#[test]
fn the_program_3_starter_is_a_jungle_to_write_and_passes_once_written() {
    let report = |code: &Code| check(&code.files[0].text);
    let mut starter = program("jungle-starter");
    assert_eq!(assignment(&Build::new(starter.clone())).name().id, "jungle");
    assert_eq!(load(&starter, &level("simba-sample")).unwritten.len(), 3);
    assert!(report(&starter).headline().contains("Not written yet"));

    let between = |text: &str, end| text.find("; ---- Part I:").unwrap()..text.find(end).unwrap();
    let program_4 = SIMBA;
    let text = &mut starter.files[0].text;
    text.replace_range(
        between(text, ".END"),
        &program_4[between(program_4, "; ---- Part II")],
    );
    assert!(report(&starter).passed());
    let mut loaded = start(&starter, &level("simba-sample"));
    assert_eq!(run(&mut loaded), Stop::Halted);
    let whole_game = Play::of(&level("simba-sample")).unwrap().output(usize::MAX);
    let (first_step, _) = whole_game.split_once("\nEnter Move").unwrap();
    assert_eq!(
        machine(&loaded).console().text(),
        format!("{first_step}{HALTING}")
    );
}

#[test]
fn errors_name_their_file() {
    let mut code = program("hello");
    code.files.push(code.files[0].clone());
    let places = |code: &Code| {
        let errors = try_to_load(code, &level("simba-sample")).err().unwrap();
        Vec::from_iter(errors.iter().map(|e| (e.file, e.code)))
    };
    assert_eq!(places(&code), [(1, "overlapping-blocks")]);
    code.files[0].text = ".ORIG x4000\nBR NOWHERE\nADD R1, R1, #99\n.END".into();
    assert_eq!(places(&code), [(0, "unknown-label"), (0, "out-of-range")]);
}
