//! The rules, against the exercises' own samples and case by case.

use gridstep_grid::script::{self, MAX_PROBLEMS};
use gridstep_grid::{Command, Direction, Ending, Level, MAX_MOVES, Play, Rules, Script, read};

/// Plays `moves` on a board whose first row is `row`, with the rest empty.
fn play(rules: Rules, row: &str, moves: &str) -> Play {
    let file = format!("{row}\n{}{moves}", "........\n".repeat(7));
    Play::of(&read::level(&file, Some(rules)).unwrap()).unwrap()
}

fn words(play: &Play) -> Vec<&'static str> {
    play.steps(0..play.len())
        .map(|step| step.outcome.words)
        .collect()
}

#[test]
fn the_blocks_sample_gives_its_report_and_its_file_back() {
    let file = include_str!("../cases/blocks1.txt");
    let level = read::level(file, None).unwrap();
    assert_eq!(
        Play::of(&level).unwrap().output(11),
        include_str!("../cases/blocks1.out")
    );
    assert_eq!(level.exercise_file().unwrap(), file);
}

#[test]
fn the_simba_sample_gives_its_console() {
    let level = Level {
        moves: "ijkkllillilllkk".into(),
        ..read::level(include_str!("../cases/simba-sample.txt"), None).unwrap()
    };
    assert_eq!(
        Play::of(&level).unwrap().output(15),
        include_str!("../cases/simba-sample.out")
    );
}

#[test]
fn blocks_explains_each_outcome() {
    assert_eq!(
        words(&play(Rules::BLOCKS, "O@.O.O..", "1 2 3 3 3")),
        [
            "invalid push: the block would leave the board",
            "invalid move: the man would leave the board",
            "valid move",
            "valid push",
            "invalid push: another block is behind it",
        ]
    );
}

#[test]
fn simba_stops_at_home_and_leaves_later_keys_unused() {
    let play = play(Rules::SIMBA, "#*.H....", "j i L l l k k");
    assert_eq!(
        words(&play),
        [
            "unsafe move: a hyena is in the way",
            "unsafe move: Simba would leave the jungle",
            "invalid input: the keys are i, j, k, l and q",
            "safe move",
            "Simba is home!",
        ]
    );
}

#[test]
fn invalid_keys_and_quitting_show_no_grid() {
    let play = play(Rules::SIMBA, "*..H....", "xql");
    assert_eq!(
        play.output(3).strip_prefix(&play.output(0)).unwrap(),
        "x\nInvalid Input (ijkl)\n\nEnter Move \n\t(up(i) left(j),down(k),right(l)): \
         q\nYou Saved Simba !Goodbye!\n"
    );
}

#[test]
fn friends_and_hyenas_are_met_once() {
    let play = play(Rules::LIVES, "*F##H...", "i l l j l l l");
    let lives: Vec<u32> = (0..=6)
        .map(|n| (Rules::LIVES.counts)(&play.position(n))[0].1)
        .collect();
    assert_eq!(lives, [1, 1, 2, 1, 1, 1, 0]);
    assert_eq!(play.position(7).ending, Some(Ending::Dead));
    let console = play.output(7);
    assert!(console.contains("right(l): i\nCannot Move\n   0 1 2"));
    assert!(
        console
            .contains("+\n\n LIFE_COUNT is 2\nEnter Move up(i) \n left(j),down(k),right(l): l\n")
    );
    assert!(console.contains("\n0 |      X|H| | | |\n"));
    assert!(console.ends_with("+\n\nSimba is Dead\n!Goodbye!\n"));
}

#[test]
fn lives_has_its_own_endings() {
    assert!(
        play(Rules::LIVES, "*H......", "l")
            .output(1)
            .ends_with("+\n\nSimba is Home\n!Goodbye!\n")
    );
    assert!(
        play(Rules::LIVES, "*H......", "q")
            .output(1)
            .ends_with("(l): q\n!Goodbye!\n")
    );
}

#[test]
fn scripts_take_codes_words_and_arrows() {
    let plain = |rules, text| script::write(rules, Script::parse(rules, text).commands());
    assert_eq!(
        plain(Rules::BLOCKS, "12,3;4 LEFT Up // 5 x\n→↓"),
        "1 2 3 4 1 2 3 4"
    );
    assert_eq!(
        plain(Rules::SIMBA, "ij,kl LEFT ↑ // q\nlefty;"),
        "i j k l j i l e f t y ;"
    );
}

#[test]
fn a_blocks_script_stops_at_its_first_error_and_lists_the_rest() {
    let text = "3 4\n2 l 3 lefty 5";
    let script = Script::parse(Rules::BLOCKS, text);
    assert_eq!(script.commands().len(), 3);
    let marked: Vec<&str> = script
        .problems()
        .iter()
        .map(|p| &text[p.range.clone()])
        .collect();
    assert_eq!(marked, ["l", "lefty", "5"]);
    let error = script.error(text).unwrap();
    assert_eq!(error.place, Some((2, 3)));
    assert!(error.help.contains("Sokoban"));
}

#[test]
fn a_capital_key_is_a_step_with_a_hint() {
    let script = Script::parse(Rules::SIMBA, "iK");
    assert_eq!(script.commands()[1], Command::Key('K'));
    assert_eq!(script.error("iK"), None);
    assert!(
        script.problems()[0]
            .explain("iK")
            .help
            .ends_with("write `k`")
    );
}

#[test]
fn a_recorded_move_never_lands_in_a_comment_or_a_word() {
    for (before, after) in [
        ("", "l"),
        ("up", "up l"),
        ("i // go", "i // go\nl"),
        ("i\n", "i\nl"),
    ] {
        let mut text = before.to_string();
        script::append(&mut text, Rules::SIMBA, Command::Go(Direction::Right));
        assert_eq!(text, after);
    }
}

#[test]
fn the_limit_on_moves_is_exact_however_many_hints_come_first() {
    for (rules, key) in [(Rules::BLOCKS, "3"), (Rules::SIMBA, "x")] {
        let mut text = key.repeat(MAX_MOVES);
        assert_eq!(Script::parse(rules, &text).error(&text), None);
        text += key;
        let script = Script::parse(rules, &text);
        assert_eq!(script.error(&text).unwrap().place, Some((1, MAX_MOVES + 1)));
        assert!(script.problems().len() <= MAX_PROBLEMS + 1);
    }
}
